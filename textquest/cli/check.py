"""The `check` command, which validates files."""

import re
import warnings
from pathlib import Path

import click

from textquest.app.file_checks import FileReport, inspect_file, previous_version_note
from textquest.bots.missing_extra import MissingExtra, needs_extra
from textquest.cli.options import json_option
from textquest.cli.output import print_error, print_json, print_line
from textquest.core.errors import BadFile
from textquest.core.game import Json

KEY_FILE = re.compile(r".*authori[sz]ed.?keys.*|.*\.(keys|pub)", re.IGNORECASE)


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate files by loading them as the games would.

    It knows levels, quests, parties, characters, settings, saves, replays, bots and a server's
    authorized_keys, and edited copies of the built-in tables, templates, art and sounds.
    """
    reports: list[Json] = []
    for path in files:
        try:
            found = _inspect_keys(path) if KEY_FILE.fullmatch(path.name) else inspect_file(path)
        except BadFile as error:
            details = {"line": error.line, "error": str(error)}
            reports.append({"file": str(path), "ok": False, **details})
            for line in filter(None, (str(error), previous_version_note(error))):
                print_error(line)
        else:
            reports.append({"file": str(path), "ok": True, **found._asdict()})
            if not as_json:
                print_line(f"{path}: ok, {found.kind}: {found.summary}")
    if as_json:
        print_json(reports)
    if not all(report["ok"] for report in reports):
        raise SystemExit(1)


def _inspect_keys(path: Path) -> FileReport:
    try:
        # Importing asyncssh gives warnings about the old ciphers that it still names.
        with needs_extra("server"), warnings.catch_warnings(action="ignore"):
            from textquest.remote.ssh_keys import AuthorizedKeys
    except MissingExtra as error:
        raise BadFile(path, str(error)) from None
    AuthorizedKeys(path)
    return FileReport("keys", "for `serve --authorized-keys`")

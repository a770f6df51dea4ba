"""The `check` command, which validates files."""

import re
import warnings
from pathlib import Path

import click
from tqdm import tqdm

from textquest.app.file_checks import FileReport, deep_reports, inspect_file, previous_version_note
from textquest.bots.missing_extra import MissingExtra, needs_extra
from textquest.cli.options import INPUT_PATH, json_option
from textquest.cli.output import print_error, print_json, print_line, step_counter
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.text import counted, printable
from textquest.remote.server.database import count_players

PLAYABLE = ("pack", "level", "quest")
KEY_FILE = re.compile(r".*authori[sz]ed.?keys.*|.*\.(keys|pub)", re.IGNORECASE)
SERVER_DATABASE = re.compile(r".*server.*\.sqlite.*", re.IGNORECASE)


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--deep", is_flag=True, help="Also search levels for dead ends, and let bots play.")
@json_option
def command(files: tuple[Path, ...], deep: bool, as_json: bool) -> None:
    """Validate files by loading them as the games would.

    It knows packs, levels, quests, parties, characters, settings, saves, replays, bots, a server's
    database and keys, and edited copies of the built-in tables, templates, art and sounds.
    """
    reports: list[Json] = []
    for path in files:
        try:
            found = _inspect(path)
        except BadFile as error:
            details = {"line": error.line, "error": str(error)}
            reports.append({"file": str(path), "ok": False, **details})
            for line in filter(None, (str(error), previous_version_note(error))):
                print_error(line)
        else:
            reports.append({"file": str(path), "ok": True, **found._asdict()})
            if not as_json:
                line = f"{path}: ok, {found.kind}: {found.summary}"
                first, *others = line.split("; warning: ") if found.kind == "pack" else [line]
                for each in (first, *(f"  warning: {other}" for other in others)):
                    print_line(each)
            if deep and found.kind in PLAYABLE:
                levels = _check_deeply(path, as_json)
                reports[-1] |= {"ok": not any(each["faults"] for each in levels), "levels": levels}
    if as_json:
        print_json(reports)
    if not all(report["ok"] for report in reports):
        raise SystemExit(1)


def _check_deeply(path: Path, as_json: bool) -> list[Json]:
    """Print each level's report as soon as it is ready, unless they are wanted as JSON."""
    levels = []
    with step_counter("The bots are playing") as on_step:
        kit, reports = deep_reports(path, on_step)
        for report in reports:
            levels.append(report.to_json())
            for line in () if as_json else report.lines(kit):
                tqdm.write(printable(f"  {report.level}: {line}"))
    return levels


def _inspect(path: Path) -> FileReport:
    if SERVER_DATABASE.fullmatch(path.name):
        return FileReport("server's database", counted(count_players(path), "player"))
    return _inspect_keys(path) if KEY_FILE.fullmatch(path.name) else inspect_file(path)


def _inspect_keys(path: Path) -> FileReport:
    try:
        # Importing asyncssh gives warnings about the old ciphers that it still names.
        with needs_extra("server"), warnings.catch_warnings(action="ignore"):
            from textquest.remote.ssh.ssh_keys import AuthorizedKeys
    except MissingExtra as error:
        raise BadFile(path, str(error)) from None
    AuthorizedKeys(path)
    return FileReport("keys", "for `serve --authorized-keys`")

"""`textquest check`."""

from pathlib import Path

import click

from textquest.app.inspection import inspect_file
from textquest.cli.options import json_option, print_json
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.text import printable


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate levels, quests, parties, saves, replays and settings."""
    reports: list[Json] = []
    for path in files:
        try:
            found = inspect_file(path)
        except BadFile as fault:
            reports.append(
                {"file": str(path), "ok": False, "line": fault.line, "error": str(fault)}
            )
            click.echo(printable(str(fault)), err=True)
        else:
            reports.append({"file": str(path), "ok": True, **found._asdict()})
            if not as_json:
                click.echo(printable(f"{path}: ok, {found.kind}: {found.summary}"))
    if as_json:
        print_json(reports)
    if not all(report["ok"] for report in reports):
        raise SystemExit(1)

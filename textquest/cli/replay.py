"""The `replay` command, which shows, verifies or exports a replay."""

import os
from pathlib import Path

import click

from textquest.app.replay import verification
from textquest.app.replay.frames import draw_frames, load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.bots.scripts.export import script_text
from textquest.canvas.appearance import Appearance
from textquest.cli import options
from textquest.cli.options import ScreenOptions
from textquest.cli.output import print_json, print_line
from textquest.core.replay import Replay
from textquest.store.atomic_files import write_atomically
from textquest.store.output_checks import check_cast_output, check_script_output
from textquest.store.replay_files import read_replay


@click.command("replay")
@click.argument("file", type=options.INPUT_PATH)
@click.option("--verify", is_flag=True, help="Check the replay, with no terminal.")
@click.option("--exit", "leave", is_flag=True, help="Exit when the replay ends.")
@click.option("--cast", type=options.FILE_PATH, metavar="OUT", help="Export as asciicast v2.")
@click.option("--to-script", type=options.FILE_PATH, metavar="OUT", help="Write it as a script.")
@options.json_option
@options.screen_options
def command(
    screen: ScreenOptions,
    file: Path,
    verify: bool,
    leave: bool,
    cast: Path | None,
    to_script: Path | None,
    as_json: bool,
) -> None:
    """Watch, verify or export a replay."""
    if as_json and not verify:
        raise click.UsageError("--json goes with --verify")
    replay = read_replay(file)
    if cast and os.path.realpath(cast) == os.path.realpath(file):
        raise click.UsageError("--cast names the replay itself, which would be lost")
    if cast:
        check_cast_output(cast)
    if to_script:
        check_script_output(to_script)
    if verify:
        print_verification(verification.verify(file, replay), as_json)
    if cast:
        _export(screen, file, replay, cast)
    if to_script:
        write_atomically(to_script, script_text(file, replay).encode())
    if not (verify or cast or to_script):
        source = load_frames(file, replay)
        with options.interactive_shell(screen) as shell:
            shell.push(ReplayViewer(shell, source, leave))


def print_verification(found: verification.Verification, as_json: bool) -> None:
    """Print how a run ended, and then raise its error if it has one."""
    if as_json:
        print_json(found.to_json())
    elif not found.error:
        print_line(found.to_text())
    if found.error:
        raise found.error


def _export(screen: ScreenOptions, file: Path, replay: Replay, out: Path) -> None:
    from tqdm import tqdm

    from textquest.app.replay.asciicast import to_asciicast

    settings = options.make_shell(screen).settings
    appearance = Appearance(settings.theme, unicode=not settings.ascii)
    source = load_frames(file, replay)
    total = (source.length + 1) * source.pace
    frames = draw_frames(source, appearance)
    shown = tqdm(frames, total=total, unit="frame", disable=None, leave=False)
    write_atomically(out, to_asciicast(shown, appearance).encode())

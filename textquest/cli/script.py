"""The `script` command, which plays a run that a person wrote."""

import sys
from pathlib import Path

import click

from textquest.api import Recorder
from textquest.api_files import save_replay
from textquest.app.replay.frames import load_frames
from textquest.app.replay.verification import Verification
from textquest.app.replay.viewer import ReplayViewer
from textquest.bots.scripts.runner import play_steps
from textquest.bots.scripts.script_file import read_script
from textquest.cli import options
from textquest.cli.bot import INTERRUPTED_STATUS, timeout_option
from textquest.cli.replay import print_verification
from textquest.replays import make_replay
from textquest.store.output_checks import check_replay_output


@click.command("script")
@click.argument("file", type=options.INPUT_PATH)
@click.option("--record", type=options.FILE_PATH, metavar="OUT", help="Write the run as a replay.")
@click.option("--watch", is_flag=True, help="Watch the run, up to any failure.")
@timeout_option
@options.json_option
@options.screen_options
def command(
    screen: options.ScreenOptions,
    file: Path,
    record: Path | None,
    watch: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Play a script of inputs, bots and expectations. `textquest help scripts` has its keys."""
    game, steps = read_script(file)
    if record:
        check_replay_output(record)
    recorder = Recorder(game)
    try:
        failure = play_steps(recorder, steps, timeout)
    except KeyboardInterrupt:
        if record:  # The game may have stopped in the middle of a step, so it is played again.
            again = Recorder(recorder.first)
            again.play_all(recorder.replay().actions())
            save_replay(again, record)
        sys.exit(INTERRUPTED_STATUS)
    if record:
        save_replay(recorder, record)
    if watch:
        with options.interactive_shell(screen) as shell:
            frames = load_frames(file, make_replay(recorder))
            shell.push(ReplayViewer(shell, frames, leave_at_end=False))
    print_verification(Verification(recorder.run, failure), as_json)

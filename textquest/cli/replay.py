"""`textquest replay`."""

import os
from pathlib import Path

import click

from textquest.app.replay.frames import draw_frames, load_frames
from textquest.app.replay.verification import verify
from textquest.app.replay.viewer import ReplayViewer
from textquest.canvas.appearance import Appearance
from textquest.cli.options import (
    ScreenOptions,
    json_option,
    make_shell,
    open_shell,
    print_json,
    run,
    screen_options,
)
from textquest.core.replay import Replay
from textquest.core.text import clock_time, printable
from textquest.store.atomic_files import write_atomically
from textquest.store.output_checks import check_cast_output
from textquest.store.replay_files import read_replay


@click.command("replay")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--verify", "verifying", is_flag=True, help="Check it, with no terminal.")
@click.option("--exit", "leave", is_flag=True, help="Leave when it ends.")
@click.option(
    "--cast",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Write it as asciicast v2.",
)
@json_option
@screen_options
def command(
    screen: ScreenOptions,
    file: Path,
    verifying: bool,
    leave: bool,
    cast: Path | None,
    as_json: bool,
) -> None:
    """Watch, verify or export a replay."""
    if as_json and not verifying:
        raise click.UsageError("--json goes with --verify")
    replay = read_replay(file)
    if cast and os.path.realpath(cast) == os.path.realpath(file):
        raise click.UsageError("--cast names the replay itself, which would be lost")
    if cast:
        check_cast_output(cast)
    if verifying:
        _verify(file, replay, as_json)
    if cast:
        _export(screen, file, replay, cast)
    if not verifying and not cast:
        source = load_frames(file, replay)
        shell, terminal = open_shell(screen)
        shell.push(ReplayViewer(shell, source, leave))
        run(shell, terminal)


def _verify(file: Path, replay: Replay, as_json: bool) -> None:
    kit, game, error = verify(file, replay)
    setup = game.setup
    password = None if error else kit.password(kit.next_setup(game))
    if as_json:
        names = {"game": setup.game, "level": setup.level, "difficulty": setup.difficulty}
        outcome = {"status": game.status, "ticks": game.tick, "score": game.score}
        problem = {"error": str(error)} if error else {}
        print_json({**names, **outcome, "digest": game.digest(), "password": password, **problem})
    elif not error:
        line = f"{setup.game} {setup.level} on {setup.difficulty}: {game.status} after "
        line += f"{clock_time(game.tick)}, with {game.score:,} points"
        click.echo(printable(line + (f"; the next password is {password}" if password else "")))
    if error:
        raise error


def _export(screen: ScreenOptions, file: Path, replay: Replay, out: Path) -> None:
    from tqdm import tqdm

    from textquest.app.replay.asciicast import asciicast

    settings = make_shell(screen).settings
    appearance = Appearance(settings.theme, unicode=not settings.ascii)
    source = load_frames(file, replay)
    shown = tqdm(
        draw_frames(source, appearance),
        total=(source.length + 1) * source.pace,
        unit="frame",
        disable=None,
        leave=False,
    )
    write_atomically(out, asciicast(shown, appearance).encode())

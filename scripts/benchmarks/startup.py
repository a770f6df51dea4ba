"""Time each game's first frame, beside Python importing only the libraries that it needs.

A new player has no files. A returning one has a settings file, saves and drafts. Exits with 1 if a
first frame takes over 130 ms, or if play takes over 50 MB.
"""

import shutil
import tempfile
from pathlib import Path

import click

from textquest.core.game import Setup
from textquest.games import LISTINGS, load_kit
from textquest.store import settings

from .start_times import Command, measure, peak_bytes_in_play, profile

MOST_MILLISECONDS, MOST_MEGABYTES = 130, 50
LIBRARIES = ("attrs", "click", "json", "platformdirs", "tomllib")
PEER = "Python and our libraries"
PEERS = {"Python alone": Command.importing(), PEER: Command.importing(*LIBRARIES)}
SAMPLE_PLAYER = Path(__file__).parents[2] / "saves" / "formats" / "v1" / "player"
LEARNED_SETTINGS = "format = 1\nrepeat_delay = 400\nrepeat_interval = 40\n"


def commands(returning: Path) -> dict[str, Command]:
    found = {"launcher": Command.textquest()}
    for game in LISTINGS:
        play = "play", game, "--level", load_kit(game).level_ids()[0]
        found[f"{game}, new player"] = Command.textquest(*play)
        found[f"{game}, returning"] = Command.textquest(*play, saves=returning)
    kit = load_kit("crystal")
    play_on = "play", "--password", str(kit.password(Setup(kit.name, kit.level_ids()[0])))
    found["crystal, by password"] = Command.textquest(*play_on)
    found["the same with curses"] = Command.textquest(*play_on, "--display", "curses")
    return found


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(min=1), default=9, help="Starts to take the median of.")
def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        returning = shutil.copytree(SAMPLE_PLAYER, Path(folder, "player"))
        (returning / settings.FILE_NAME).write_text(LEARNED_SETTINGS, encoding="utf-8")
        ours = commands(returning)
        every = PEERS | ours
        starts = dict(zip(every, measure([*every.values()], runs), strict=True))
        peaks = dict(zip(ours, peak_bytes_in_play([*ours.values()]), strict=True))
    heading = f"Median of {runs} starts"
    click.echo(f"{heading:<26}{'first frame ms':>14}{'ratio':>8}{'reads keys ms':>15}{'MB':>6}")
    for name, start in starts.items():
        row = f"{name:<26}{start.drawn * 1000:14.0f}{start.drawn / starts[PEER].drawn:8.2f}"
        click.echo(
            row + (f"{start.ready * 1000:15.0f}{peaks[name] / 1e6:6.0f}" if name in ours else "")
        )
    click.echo(f"\n{'Profile, ms':<26}{'other imports':>14}{'ours':>8}{'the rest':>15}")
    for game in LISTINGS:
        parts = profile(ours[f"{game}, new player"], runs)
        click.echo("{:<26}{:14.0f}{:8.0f}{:15.0f}".format(game, *parts))
    targets = [
        (
            "slowest first frame, ms",
            max(starts[name].drawn for name in ours) * 1000,
            MOST_MILLISECONDS,
        ),
        ("peak memory, MB", max(peaks.values()) / 1e6, MOST_MEGABYTES),
    ]
    click.echo()
    for what, measured, limit in targets:
        verdict = "met" if measured <= limit else "MISSED"
        click.echo(f"{verdict:<8}{what}: {measured:.0f}, at most {limit}")
    raise SystemExit(any(measured > limit for _, measured, limit in targets))


if __name__ == "__main__":
    main()

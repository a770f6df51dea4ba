"""Racing the ghosts of replays."""

from collections.abc import Sequence
from functools import partial

from textquest.core.replay import Replay
from textquest.kit import G
from textquest.play.ghosts import HeroPlace
from textquest.play.race.race import Race, RaceStart
from textquest.play.race.rival import Rival
from textquest.play.race.standings import Standing, run_race
from textquest.replays import start_replay
from textquest.ui.background_jobs import ProgressPopup, ReportProgress
from textquest.ui.shell import Shell

COUNTDOWN_SECONDS = 3

Runs = list[tuple[Standing, list[HeroPlace]]]


def race_replays(shell: Shell, start: RaceStart[G], replays: Sequence[tuple[str, Replay]]) -> None:
    """Play each named replay through to find its trail, and then start a race against them."""

    def trace(report: ReportProgress) -> Runs:
        runs = []
        for number, (name, replay) in enumerate(replays):
            first = start_replay(start.rules.kit, "the replay", replay)
            on_step = partial(report, number / len(replays), name)
            runs.append(run_race(start.rules, name, first, replay.actions(), start.depths, on_step))
        return runs

    def begin(runs: Runs) -> None:
        rivals = [Rival(*run) for run in runs]
        Race(shell, start, rivals, partial(begin, runs)).open(COUNTDOWN_SECONDS)

    shell.push(ProgressPopup(shell, "Calling the ghosts", trace, begin))

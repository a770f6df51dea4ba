"""The slow check of levels: a search for dead ends and stranded things, and play by the bots."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from textquest.core.game import Bot, Game, Json
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.pack import Pack
from textquest.core.replay import NEXT_LEVEL, TO_TOWN
from textquest.core.text import clock_time, counted
from textquest.kit import G, Kit
from textquest.packs.checks import begin_level
from textquest.playthrough import Playthrough

MAX_TICKS = 10 * 60 * TICKS_PER_SECOND  # A bot is stopped after this long in one level.
STUCK_TICKS = 3 * 60 * TICKS_PER_SECOND  # It is also stopped after this long with no points.
OUTCOMES = {"playing": "was stopped", "left": "gave up"}


class LevelReport(NamedTuple):
    level: str
    faults: list[str]
    bots: dict[str, Game]  # This holds each bot's game, as it ended.

    def to_json(self) -> Json:
        bots = {
            name: {"status": game.status, "ticks": game.tick, "score": game.score}
            for name, game in self.bots.items()
        }
        return {"level": self.level, "faults": self.faults, "bots": bots}

    def lines(self, kit: Kit[Any]) -> Iterator[str]:
        yield from (f"fault: {fault}" for fault in self.faults)
        if not self.faults:
            yield "no dead end, and nothing out of reach"
        for name, game in self.bots.items():
            real_time = kit.ticks_per_step == 1
            length = clock_time(game.tick) if real_time else counted(game.tick, "command")
            yield f"the {name} bot {OUTCOMES.get(game.status, game.status)} after {length}"


def check_level(kit: Kit[G], game: G, on_step: Callable[[], object] = lambda: None) -> LevelReport:
    runs = {name: Playthrough(kit, game.clone()) for name in kit.bots()}
    return _report(kit, game, runs, on_step)


def check_levels(
    kit: Kit[G], pack: Pack, on_step: Callable[[], object] = lambda: None
) -> Iterator[LevelReport]:
    """Yield a report on each level. A bot brings what it won, or starts afresh after a loss."""
    runs: dict[str, Playthrough[G]] = {}
    for level in pack.levels:
        fresh = begin_level(kit, pack, level)
        for name in kit.bots():
            if name in runs and runs[name].status == "won":
                runs[name].play(NEXT_LEVEL)
            else:
                runs[name] = Playthrough(kit, fresh.clone())
        yield _report(kit, fresh, runs, on_step)


def _report(
    kit: Kit[G], fresh: G, runs: dict[str, Playthrough[G]], on_step: Callable[[], object]
) -> LevelReport:
    faults = kit.faults(fresh, on_step)
    for name, run in runs.items():
        if kit.has_town and not run.town:
            run.play(TO_TOWN)
        if run.town:
            run.town.outfit()
            run.play(NEXT_LEVEL)
        _let_bot_play(kit, run, kit.bots()[name](run.game.setup.seed), on_step)
    return LevelReport(fresh.setup.level, faults, {name: run.game for name, run in runs.items()})


def _let_bot_play(
    kit: Kit[G], run: Playthrough[G], bot: Bot, on_step: Callable[[], object]
) -> None:
    game, deadline = run.game, STUCK_TICKS
    while game.status == "playing" and game.tick * kit.ticks_per_step < min(deadline, MAX_TICKS):
        on_step()
        score = game.score
        run.step(bot.act(game))
        if game.score != score:
            deadline = game.tick * kit.ticks_per_step + STUCK_TICKS

"""Bots playing Crystal's levels on one life, for the content report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from textquest.bots import Bot, RandomBot, make_bot, play
from textquest.core.text import clock_time
from textquest.games.crystal.bots.hold_and_jump import HoldAndJumpBot
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.game import Crystal

MAX_TICKS = 9000


class Trial(NamedTuple):
    bot: str
    game: Crystal  # This is the game as it ended.
    lost: Counter[str]  # It counts the hearts lost to each cause.

    def __str__(self) -> str:
        game, body = self.game, self.game.world.hero.body
        where = f" in map {game.world.map_number + 1} at x={body.x} y={body.y}"
        outcome = game.status + ("" if game.status == "won" else where)
        return (
            f"{self.bot} on {game.setup.difficulty}: {outcome} after {clock_time(game.tick)}; "
            f"hearts lost: {dict(self.lost) or 'none'}"
        )


def trial(level: str, bot_name: str, difficulty: str, seed: int = 0) -> Trial:
    game, bot = KIT.new_game(level, seed, difficulty), make_bot("crystal", bot_name, seed)
    lost: Counter[str] = Counter()
    while game.status == "playing" and game.tick < MAX_TICKS:
        before = game.world.hero.hearts
        for event in game.step(bot.act(game)):
            if event.kind == "hurt":
                lost[event.what] += max(before - game.world.hero.hearts, 1)
                before = game.world.hero.hearts
    return Trial(bot_name, game, lost)


def wins_without_skill(level: str) -> dict[str, bool]:
    bots: dict[str, Bot] = {
        "Mashing": RandomBot(),
        "Hopping right": HoldAndJumpBot("right"),
        "Hopping left": HoldAndJumpBot("left"),
    }
    return {
        way: play(KIT.new_game(level, 0, "normal"), bot, MAX_TICKS).game.status == "won"
        for way, bot in bots.items()
    }


def difficulty_by_act(trials: Sequence[Trial]) -> Iterator[str]:
    """Describe each act's wins, the seeds that won all of it, and the hearts lost."""
    for act in sorted({run.game.world.level.act for run in trials}):
        runs = [run for run in trials if run.game.world.level.act == act]
        seeds = {run.game.setup.seed for run in runs}
        failures = [run.game.setup.seed for run in runs if run.game.status != "won"]
        yield (
            f"Clumsy in act {act}: wins {len(runs) - len(failures)} of {len(runs)} runs, "
            f"the whole act on {len(seeds - set(failures))} of {len(seeds)} seeds, "
            f"and loses {mean(run.lost.total() for run in runs):.1f} hearts a level"
        )

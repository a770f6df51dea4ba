"""How much of a quest's treasure a new party can take, by fighting or by a rush."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from attrs import evolve

from textquest.core.game import Bot
from textquest.games.tactics.bots.expert import RAIDS, Expert
from textquest.games.tactics.bots.navigator import Navigator
from textquest.games.tactics.bots.threats import WalkCache
from textquest.games.tactics.bots.turn_plan import TurnPlan, next_hero_commands
from textquest.games.tactics.bots.unit_values import UnitValues
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Goal, Quest, Treasure

from .tactics_runs import outfitted

MOST_TURNS = 60


class Haul(NamedTuple):
    whole: int  # The quest's boxes and reward are worth this much gold.
    unguarded: int  # This much is in boxes with no guard, which all count as taken.
    taken: int  # Some new party beat the guard of this much, or met the goal that pays it.


class Rusher:
    """A bot that runs for the boss, the token or its guard, whatever that costs."""

    def __init__(self, game: Battle) -> None:
        self._start(game)

    def _start(self, game: Battle) -> None:
        self._navigator, self._walks = Navigator(game.field), WalkCache(game.field.terrain)
        self._queue: list[str] = []
        self._terrain = game.field.terrain

    def act(self, game: Battle) -> str:
        if game.field.terrain is not self._terrain:
            self._start(game)
        if not self._queue:
            field, values = game.field, UnitValues(game.field)
            course = self._navigator.raid(field, values) or self._navigator.course(
                field, values, False
            )
            plan = TurnPlan(RAIDS[-1], course, values)
            self._queue = next_hero_commands(field, plan, self._walks)
        return self._queue.pop(0)


@cache
def new_parties() -> list[Party]:
    """Return each equipped party as it is, and each other one after hiring and shopping."""
    included = ((name, parties.built_in_party(name)) for name in parties.party_ids())
    first = quests.quest_ids()[0]
    return [outfitted(first, p).party if name.endswith("_UN") else p for name, p in included]


def haul(quest: Quest, seeds: int) -> Haul:
    """Try each guard and the goal. Beating one is enough: the party needn't get home."""
    by_guard: dict[int | None, int] = {}
    for box in quest.boxes:
        guard = quest.guards.get(box.cell)
        by_guard[guard] = by_guard.get(guard, 0) + _worth(box.treasure)
    unguarded = by_guard.pop(None, 0)
    prizes = [(with_boss(quest, n), gold) for n, gold in by_guard.items() if n is not None]
    prizes.append((quest, _worth(quest.reward or Treasure())))
    taken = sum(gold for posed, gold in prizes if any(_attempts(posed, seeds)))
    return Haul(unguarded + sum(gold for _, gold in prizes), unguarded, taken)


def with_boss(quest: Quest, number: int) -> Quest:
    """Return the quest with the goal of beating one enemy, so that the bots make for it."""
    enemies = tuple(placed._replace(boss=n == number) for n, placed in enumerate(quest.enemies))
    return evolve(quest, enemies=enemies, goal=Goal("boss"))


def _attempts(quest: Quest, seeds: int) -> Iterator[bool]:
    for seed in range(seeds):
        for party in new_parties():
            game = Progress("./thief", quest, party).set_out(seed)
            if quest.goal.kind != "all":
                yield meets_goal(game.clone(), Rusher(game))
            yield meets_goal(game, Expert())


def meets_goal(game: Battle, bot: Bot) -> bool:
    field = game.field
    while game.status == "playing" and field.phase == "seeking" and field.turn <= MOST_TURNS:
        game.step(bot.act(game))
    return field.phase != "seeking"


def _worth(treasure: Treasure) -> int:
    return treasure.gold + (treasure.item.price if treasure.item else 0)

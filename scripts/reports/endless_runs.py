"""Playing whole endless runs for the report, and the bots that show what skill and choice do."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from textquest.bots.single_run import MAX_STEPS
from textquest.core.game import Bot, Setup
from textquest.core.rng import Rng
from textquest.games.dungeon.bots.endless_bots import EndlessClumsy, EndlessExpert, EndlessSkilled
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import offers
from textquest.games.dungeon.rules.actions import LEAVE
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.rules.level import ALTAR, Place
from textquest.games.dungeon.rules.reachability import find_unreachable
from textquest.games.dungeon.rules.weapons import ARROW, damage_rate
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.table_loader import load_tables


class RandomChooser(EndlessExpert):
    """The expert, choosing at random. It may leave only an offer that has a price."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._rng = Rng.seeded(seed)
        self._coin = self._rng.next()

    def answer(self, game: Dungeon) -> str:
        world = game.world
        answers = [choice.action for choice in offers.choices(world) if not choice.problem]
        free = answers and world.here.things[world.hero.x, world.hero.y] == ALTAR
        return self._rng.choice(answers if free else [*answers, LEAVE])

    def staircase(self, world: World) -> Place:
        return world.level.staircases[self._coin % len(world.level.staircases)]


class NeverDodger(EndlessClumsy):
    """The clumsy bot, never stepping out of a tile that a creature has marked."""

    miss_odds = 1


BOTS: dict[str, Callable[[int], Bot]] = {
    "expert": EndlessExpert,
    "random-choices": RandomChooser,
    "skilled": EndlessSkilled,
    "clumsy": EndlessClumsy,
    "never-dodges": NeverDodger,
}


class Run(NamedTuple):
    seed: int
    hero: str
    status: str  # This is "playing" if the bot ran out of time on a depth.
    depth: int
    ticks: int
    bane: str
    relics: frozenset[str]  # These are all that the hero had at the end.
    offered: frozenset[str]
    taken: frozenset[str]
    wounds: Counter[tuple[int, str]]  # Each depth and cause has the health that it took.
    attacks: int  # Creatures made this many attacks,
    blows: int  # and this many hurt the hero.


def first_setup(seed: int) -> Setup:
    """Return the start of a seed's run. The heroes take turns."""
    heroes = list(load_tables().heroes)
    return Setup(KIT.name, ENDLESS, seed, carry={"hero": heroes[seed % len(heroes)]})


def play_run(bot_name: str, seed: int) -> Run:
    game, ticks, wounds = KIT.begin(first_setup(seed)), 0, Counter[tuple[int, str]]()
    offered, taken, attacks, blows = set[str](), set[str](), 0, 0
    while True:
        world, depth = game.world, game.inventory.depth
        bot = BOTS[bot_name](seed * 100 + depth)
        while game.status == "playing" and game.tick < MAX_STEPS:
            last = ""
            for event in game.step(bot.act(game)):
                if event.kind == "hurt":
                    wounds[depth, world.bane] += event.amount
                    blows += last == "struck"
                elif event.kind == "struck":
                    attacks += 1
                elif event.kind == "chose":
                    taken.add(event.what)
                last = event.kind
            if world.choosing:
                offered.update(choice.item for choice in offers.choices(world))
        ticks += game.tick
        if game.wins_run or not (setup := KIT.next_setup(game)):
            break
        game = KIT.begin(setup)
    relics = frozenset(world.hero.gear).intersection(world.level.tables.relics)
    outcome = game.inventory.hero, game.status, depth, ticks, world.bane
    return Run(seed, *outcome, relics, frozenset(offered), frozenset(taken), wounds, attacks, blows)


def unfinishable_depths(seed: int) -> list[int]:
    """Return a seed's depths that, by some route, its hero's first weapons couldn't finish."""
    setup, found = first_setup(seed), []
    routes, last = {""}, KIT.begin(setup).world.level.run.last_depth
    for depth in range(1, last + 1):
        carries = ({**setup.carry, "depth": depth, "route": route} for route in routes)
        worlds = [KIT.begin(setup._replace(carry=carry)).world for carry in carries]
        if any(find_unreachable(world.level) or not _can_slay_guards(world) for world in worlds):
            found.append(depth)
        routes = {route for world in worlds for route in world.level.run.routes}
    return found


def _can_slay_guards(world: World) -> bool:
    """Return whether a weapon that needs no arrows hurts every form of each boss and guardian."""
    tables = world.level.tables
    weapons = [
        w for w in tables.weapons.values() if w.name in world.hero.gear and w.flight != ARROW
    ]
    placed = (kind for cavern in world.level.caverns for kind, _, _ in cavern.creatures)
    guards = [kind for kind in placed if kind.boss or kind.guardian]
    for kind in guards:  # The list grows as later forms are found.
        guards += [tables.creatures[kind.becomes]] if kind.becomes else []
    return all(any(damage_rate(weapon, kind) for weapon in weapons) for kind in guards)

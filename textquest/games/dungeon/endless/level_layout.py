"""The layout of an endless level: how its caverns join, and what each must hold.

A zone is a group of caverns with no lock between them. Each gate's key lies in the zone from which
the gate is first met, so no order of using keys leaves anything out of reach. Slabs and their
switches are placed in the same way.
"""

from typing import NamedTuple

from attrs import Factory, define

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import MAX_CAVERNS, EndlessConfig
from textquest.games.dungeon.endless.item_schedule import DepthItems
from textquest.games.dungeon.rules.terrain import CRACKED, FALSE_WALL, GATE, SLAB

FEWEST_CAVERNS = 3
LEFT, RIGHT = -1, 1
MOST_DOORS = 3  # This is the limit for one side of a cavern.
PIECE, CHALICE, POTION, ITEM, STAIRS, UNSEALED = "q", "u", "p", "i", ">", "."


class Doorway(NamedTuple):
    digit: str  # The digit is also the name of the door's slab.
    side: int
    lock: str = ""


class Vault(NamedTuple):
    seal: str
    prize: str
    name: str = ""  # A prize that is a lasting item has a name.
    fork: bool = False  # The staircase has another beside it.


@define(eq=False)
class CavernPlan:
    """The doors and contents that a cavern must have, decided before it is drawn."""

    doorways: list[Doorway] = Factory(list)  # The main path's doors come first.
    vaults: list[Vault] = Factory(list)
    switches: list[str] = Factory(list)
    keys: int = 0
    gift: str = ""  # This names a lasting item that lies on the way through.
    start: bool = False
    boss: bool = False
    guardian: str = ""  # This is the mark of the boss, or of the creature that wards the staircase.

    def has_room(self, side: int) -> bool:
        doors = sum(doorway.side == side for doorway in self.doorways)
        return doors + (self.start and side == LEFT) < MOST_DOORS


def plan_level(rng: Rng, config: EndlessConfig, depth: int, items: DepthItems) -> list[CavernPlan]:
    apart = config.depths_a_cavern
    count = min(FEWEST_CAVERNS + (depth - 1 + rng.below(apart)) // apart, MAX_CAVERNS)
    path = [CavernPlan() for _ in range(max(FEWEST_CAVERNS, count // 2 + 1))]
    planner = _LayoutPlanner(rng, path)
    path[0].start, path[0].gift = True, items.gift
    path[-1].boss = depth % config.boss_every == 0
    planner.link_main_path()
    planner.add_shortcut()
    while len(planner.plans) < count:
        planner.add_branch()
    planner.place_keys_and_switches()
    planner.add_vaults(items.secret, hurried=config.run is not None)
    return planner.plans


class _LayoutPlanner:
    def __init__(self, rng: Rng, path: list[CavernPlan]) -> None:
        self.rng, self.path, self.plans = rng, path, path.copy()
        self.zones = [[path[0]]]
        self.locks: list[tuple[Doorway, list[CavernPlan]]] = []  # Each has the zone before it.
        self.treasuries: list[CavernPlan] = []
        self.doors = 0

    def link_main_path(self) -> None:
        """Join the caverns of the main path by doors, at least one of which has a gate."""
        locks = [GATE, *self.rng.shuffled(["", "", SLAB, GATE])][: len(self.path) - 1]
        for number, lock in enumerate(self.rng.shuffled(locks)):
            here, there = self.path[number : number + 2]
            self._link(here, there, RIGHT, lock)
            if lock:
                self.zones.append([])
            self.zones[-1].append(there)

    def add_shortcut(self) -> None:
        """Add a door that skips part of the main path, behind a slab whose switch is beyond it."""
        if (furthest := len(self.path) - 1 - self.path[-1].boss) < 2:
            return
        far = self.rng.between(2, furthest)
        here, there = self.path[self.rng.below(far - 1)], self.path[far]
        self._link(here, there, RIGHT, SLAB, opened_from=[there])

    def add_branch(self) -> None:
        """Add a cavern off the main path: a second route, a dead end or a locked treasury."""
        rng, branch = self.rng, CavernPlan()
        self.plans.append(branch)
        forks = [plan for plan in self.path if not plan.boss]
        walls = [(plan, side) for plan in forks for side in (LEFT, RIGHT) if plan.has_room(side)]
        here, side = min(rng.choice(walls), rng.choice(walls), key=lambda w: len(w[0].doorways))
        zone = self._zone_of(here)
        beyond = forks[forks.index(here) :: side][1:]
        onward = [plan for plan in beyond if plan in zone and plan.has_room(-side)]
        if onward and self.doors <= len(self.plans):  # A file has only ten digits for doors.
            self._link(here, branch, side)
            self._link(branch, rng.choice(onward), side)
            zone.append(branch)
        elif not self.treasuries and rng.one_in(2):
            self._link(here, branch, side, GATE)
            self.treasuries.append(branch)
        else:
            self._link(here, branch, side)
            zone.append(branch)

    def place_keys_and_switches(self) -> None:
        """Give each lock its key or switch, preferably in a branch, to reward exploring."""
        for doorway, zone in self.locks:
            plan = min(
                self.rng.shuffled(plan for plan in zone if not plan.boss),
                key=lambda plan: plan.keys + len(plan.switches) - 2 * (plan not in self.path),
            )
            if doorway.lock == GATE:
                plan.keys += 1
            else:
                plan.switches.append(doorway.digit)

    def add_vaults(self, secret: str, hurried: bool) -> None:
        """Add the shrine and the secrets. A `hurried` hero has fewer, and no hidden shrine."""
        rng, last = self.rng, self.path[-1]
        in_the_open = hurried or last.boss or rng.below(3)
        last.vaults.append(Vault(UNSEALED if in_the_open else FALSE_WALL, STAIRS))
        seals = rng.shuffled([CRACKED, FALSE_WALL])
        vaults = [Vault(seal, PIECE) for seal in seals[hurried:]]
        vaults.append(Vault(seals[0], ITEM, secret) if secret else Vault(seals[0], POTION))
        vaults += [Vault(seals[1], CHALICE)] * (len(self.plans) // 4)
        for treasury in self.treasuries:
            treasury.vaults.append(Vault(UNSEALED, CHALICE))
        hosts = [plan for plan in rng.shuffled(self.plans) if not plan.boss]
        hosts.sort(key=lambda plan: (plan not in self.treasuries, plan in self.path, plan is last))
        for number, vault in enumerate(vaults):
            hosts[number % len(hosts)].vaults.append(vault)

    def _link(
        self,
        here: CavernPlan,
        there: CavernPlan,
        side: int,
        lock: str = "",
        opened_from: list[CavernPlan] | None = None,
    ) -> None:
        doorway = Doorway(str(self.doors), side, lock)
        self.doors += 1
        here.doorways.append(doorway)
        there.doorways.append(Doorway(doorway.digit, -side))
        if lock:
            self.locks.append((doorway, opened_from or self._zone_of(here)))

    def _zone_of(self, plan: CavernPlan) -> list[CavernPlan]:
        return next(zone for zone in self.zones if plan in zone)

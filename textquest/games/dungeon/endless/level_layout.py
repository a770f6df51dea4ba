"""How a level's caverns join, and what each must hold.

No order of using keys strands anything, because every key lies in the stretch of the level in
which its gate is first met, and behind no other gate of that stretch. So a hero who can walk up
to some gates can always fetch a key for each of them. The same goes for slabs and their switches.
"""

from typing import NamedTuple

from attrs import Factory, define

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import MOST_CAVERNS, Recipe
from textquest.games.dungeon.endless.item_schedule import Share, shuffled
from textquest.games.dungeon.rules.terrain import CRACKED, FALSE_WALL, GATE, SLAB

FEWEST = 3
LEFT, RIGHT = -1, 1
MOST_DOORS = 3  # In one wall.
PIECE, CHALICE, POTION, ITEM, STAIRS, UNSEALED = "q", "u", "p", "i", ">", "."


class Doorway(NamedTuple):
    digit: str  # Also the name of its slab.
    side: int
    lock: str = ""


class Vault(NamedTuple):
    seal: str
    prize: str
    name: str = ""  # Of a lasting item.


@define(eq=False)
class Site:
    """A cavern that is yet to be drawn."""

    doorways: list[Doorway] = Factory(list)  # Those of the main path come first.
    vaults: list[Vault] = Factory(list)
    switches: list[str] = Factory(list)
    keys: int = 0
    gift: str = ""  # A lasting item that lies on the way through.
    start: bool = False
    boss: bool = False

    def has_room(self, side: int) -> bool:
        doors = sum(doorway.side == side for doorway in self.doorways)
        return doors + (self.start and side == LEFT) < MOST_DOORS


def plan_level(rng: Rng, recipe: Recipe, depth: int, share: Share) -> list[Site]:
    apart = recipe.depths_a_cavern
    count = min(FEWEST + (depth - 1 + rng.below(apart)) // apart, MOST_CAVERNS)
    planner = _Planner(rng, [Site() for _ in range(max(FEWEST, count // 2 + 1))])
    path = planner.path
    path[0].start, path[0].gift = True, share.gift
    path[-1].boss = depth % recipe.boss_every == 0
    planner.lay_path()
    planner.add_shortcut()
    while len(planner.sites) < count:
        planner.add_branch()
    planner.leave_keys()
    planner.hide(share.secret)
    return planner.sites


class _Planner:
    def __init__(self, rng: Rng, path: list[Site]) -> None:
        self.rng, self.path, self.sites = rng, path, path.copy()
        self.stretches = [[path[0]]]  # Caverns with no lock between them.
        self.locks: list[tuple[Doorway, list[Site]]] = []  # Each with the stretch before it.
        self.treasuries: list[Site] = []
        self.doors = 0

    def lay_path(self) -> None:
        """At least one of its doors has a gate."""
        locks = [GATE, *shuffled(self.rng, ["", "", SLAB, GATE])][: len(self.path) - 1]
        for number, lock in enumerate(shuffled(self.rng, locks)):
            here, there = self.path[number : number + 2]
            self._link(here, there, RIGHT, lock)
            if lock:
                self.stretches.append([])
            self.stretches[-1].append(there)

    def add_shortcut(self) -> None:
        """A slab that is passed early, and lifted from the far side."""
        far = self.rng.between(2, len(self.path) - 1 - self.path[-1].boss)
        here, there = self.path[self.rng.below(far - 1)], self.path[far]
        self._link(here, there, RIGHT, SLAB, opened_from=[there])

    def add_branch(self) -> None:
        """A second way between two caverns, or a dead end, which may be a locked treasury."""
        rng, branch = self.rng, Site()
        self.sites.append(branch)
        forks = [site for site in self.path if not site.boss]
        walls = [(site, side) for site in forks for side in (LEFT, RIGHT) if site.has_room(side)]
        here, side = min(rng.choice(walls), rng.choice(walls), key=lambda w: len(w[0].doorways))
        stretch = self._stretch_of(here)
        beyond = forks[forks.index(here) :: side][1:]
        onward = [site for site in beyond if site in stretch and site.has_room(-side)]
        if onward and self.doors <= len(self.sites):  # A file has only ten digits for doors.
            self._link(here, branch, side)
            self._link(branch, rng.choice(onward), side)
            stretch.append(branch)
        elif not self.treasuries and rng.one_in(2):
            self._link(here, branch, side, GATE)
            self.treasuries.append(branch)
        else:
            self._link(here, branch, side)
            stretch.append(branch)

    def leave_keys(self) -> None:
        """Off the main path, where there is anywhere else, so that branches are worth taking."""
        for doorway, stretch in self.locks:
            site = min(
                shuffled(self.rng, (site for site in stretch if not site.boss)),
                key=lambda site: site.keys + len(site.switches) - 2 * (site not in self.path),
            )
            if doorway.lock == GATE:
                site.keys += 1
            else:
                site.switches.append(doorway.digit)

    def hide(self, secret: str) -> None:
        rng, last = self.rng, self.path[-1]
        last.vaults.append(Vault(UNSEALED if last.boss or rng.below(3) else FALSE_WALL, STAIRS))
        seals = shuffled(rng, [CRACKED, FALSE_WALL])
        vaults = [Vault(seal, PIECE) for seal in seals]
        vaults.append(Vault(seals[0], ITEM, secret) if secret else Vault(seals[0], POTION))
        vaults += [Vault(seals[1], CHALICE)] * (len(self.sites) // 4)
        for treasury in self.treasuries:
            treasury.vaults.append(Vault(UNSEALED, CHALICE))
        hosts = [site for site in shuffled(rng, self.sites) if not site.boss]
        hosts.sort(key=lambda site: (site not in self.treasuries, site in self.path, site is last))
        for number, vault in enumerate(vaults):
            hosts[number % len(hosts)].vaults.append(vault)

    def _link(
        self,
        here: Site,
        there: Site,
        side: int,
        lock: str = "",
        opened_from: list[Site] | None = None,
    ) -> None:
        doorway = Doorway(str(self.doors), side, lock)
        self.doors += 1
        here.doorways.append(doorway)
        there.doorways.append(Doorway(doorway.digit, -side))
        if lock:
            self.locks.append((doorway, opened_from or self._stretch_of(here)))

    def _stretch_of(self, site: Site) -> list[Site]:
        return next(stretch for stretch in self.stretches if site in stretch)

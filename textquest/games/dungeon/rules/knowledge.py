"""What the hero sees or remembers of his cavern. The JSON and the arrays are both made of it."""

from functools import lru_cache

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules import flasks, traps
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.dungeon.rules.wards import guards, warded_in_sight
from textquest.games.dungeon.rules.world import HIDDEN, World

SPIKES_RANGE = 2  # Only the spikes this near to the hero are listed with their timing.
SIGN_RANGE = 2
UNSEEN = " "
_BIT_MASKS = bytes.maketrans(b"01", b"\x00\xff")

Rows = tuple[str, ...]
# An object is a kind, an x and a y, the ticks until it strikes if it does, and a flask's name.
KnownObject = tuple[str, int, int, int | None, str]


class Scenery:
    """The part of the hero's knowledge that lasts until he moves, or a thing comes or goes."""

    __slots__ = ("key", "rows", "signs", "spikes", "stairs", "things", "warded")

    def __init__(self, world: World, key: tuple[object, ...]) -> None:
        self.key = key  # It is all that the scenery was found from.
        self.rows = rows = _known_rows(world.here.terrain, world.here.seen)
        self.things = _known_things(world, rows)
        self.stairs = _known_stairs(world, rows)
        self.signs = _known_signs(world, rows) if world.cavern.signs else []
        self.spikes = _known_spikes(world, rows) if world.cavern.spikes else []
        self.warded = warded_in_sight(world)


class Knowledge:
    """The scenery, and the creatures and objects that the hero knows of in this tick."""

    __slots__ = ("creatures", "guard_ids", "objects", "scenery")

    def __init__(self, world: World, earlier: Scenery | None) -> None:
        hero, state = world.hero, world.here
        place = state.terrain, state.seen, world.sight, hero.x, hero.y, world.stairs
        key = place, hero.gear, hero.known, [*state.things], [*state.things.values()]
        self.scenery = scenery = earlier if earlier and earlier.key == key else Scenery(world, key)
        self.objects = _known_objects(world, scenery)
        in_sight, warded = world.creatures_in_sight(), scenery.warded
        for creature in in_sight:
            if creature.post and creature.post not in warded:
                warded = [*warded, creature.post]
        guard_ids = [guard.id for cell in warded for guard in guards(world, cell)] if warded else []
        self.guard_ids = guard_ids
        self.creatures: list[Creature] = []
        for creature in state.creatures:
            if creature.winding or creature in in_sight or creature.id in guard_ids:
                self.creatures.append(creature)


def sign_nearby(world: World) -> Point | None:
    """Return the tile of the sign that the hero is reading, if any."""
    hero, near = world.hero, []
    for x, y in world.cavern.signs:
        if abs(x - hero.x) <= SIGN_RANGE and abs(y - hero.y) <= SIGN_RANGE and world.in_view(x, y):
            near.append((max(abs(x - hero.x), abs(y - hero.y)), (x, y)))
    return min(near)[1] if near else None


def known_ground(world: World, rows: Rows) -> list[tuple[int, int, str]]:
    """Return the x, y and kind of each patch that is in sight, or is lasting and has been seen."""
    return [
        (x, y, patch.kind)
        for (x, y), patch in world.here.ground.items()
        if rows[y][x] != UNSEEN and (not patch.until or world.sees(x, y))
    ]


def known_post(world: World, guard: Creature) -> Point | None:
    return guard.post if guard.post and world.here.has_seen(*guard.post) else None


def known_body(world: World, creature: Creature) -> list[Point]:
    return [cell for cell in creature.body if world.in_view(*cell)] if creature.body else []


def _known_signs(world: World, rows: Rows) -> list[tuple[int, int, str]]:
    """Return the x, y and text of each known sign. Only the one that is being read has text."""
    read, found = sign_nearby(world), []
    for (x, y), text in world.cavern.signs.items():
        if read and read == (x, y):
            found.append((x, y, text))
        elif rows[y][x] != UNSEEN:
            found.append((x, y, ""))
    return found


def _known_things(world: World, rows: Rows) -> list[KnownObject]:
    found: list[KnownObject] = []
    for (x, y), thing in world.here.things.items():
        if rows[y][x] == UNSEEN:
            continue
        if thing in world.level.tables.consumables:
            found.append(("flask", x, y, None, flasks.shown_name(world, thing)))
        else:
            found.append((thing, x, y, None, ""))
    return found


def _known_stairs(world: World, rows: Rows) -> list[KnownObject]:
    found: list[KnownObject] = []
    for number, x, y in world.level.staircases:
        if number == world.cavern_index and rows[y][x] != UNSEEN:
            found.append(("draught" if world.stairs == HIDDEN else "stairs", x, y, None, ""))
    return found


def _known_spikes(world: World, rows: Rows) -> list[Point]:
    near = filter(world.cavern.spikes.__contains__, _tiles_near(world.hero.x, world.hero.y))
    return [(x, y) for x, y in near if rows[y][x] != UNSEEN]


@lru_cache(maxsize=256)
def _tiles_near(x: int, y: int) -> list[Point]:
    return [(x + dx, y + dy) for dx, dy in disc(SPIKES_RANGE)]


def _known_objects(world: World, scenery: Scenery) -> list[KnownObject]:
    """Return the things, bombs, traps and stairs that the hero knows of."""
    cavern, tick, found = world.cavern, world.tick, scenery.things.copy()
    for bomb in world.bombs:
        found.append(("bomb", bomb.x, bomb.y, bomb.bursts_at - tick, ""))
    for cell in scenery.spikes:
        ticks = traps.SPIKES_RISE - traps.spike_phase(cavern, cell, tick)
        found.append(("spikes", cell[0], cell[1], ticks if ticks > 0 else 0, ""))
    for run in cavern.darts:
        if (dart := traps.dart_at(run, tick)) and world.sees(*dart):
            found.append(("dart", dart[0], dart[1], None, ""))
    return found + scenery.stairs


@lru_cache(maxsize=8)
def _known_rows(terrain: Terrain, seen: int) -> Rows:
    """Return the terrain's rows, with `UNSEEN` for each tile that hasn't been seen."""
    width, size = terrain.width, terrain.width * terrain.height
    # The mask has a byte for each bit, so that one `&` clears all the unseen tiles.
    mask = int.from_bytes(f"{seen:b}".encode().translate(_BIT_MASKS), "big")
    tiles = int.from_bytes("".join(terrain.rows).encode(), "little")
    known = (tiles & mask).to_bytes(size, "little").decode().replace("\0", UNSEEN)
    return tuple([known[start : start + width] for start in range(0, size, width)])

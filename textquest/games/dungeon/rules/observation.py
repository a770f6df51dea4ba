"""The observation that a bot is given, which has only what the hero sees or remembers."""

from functools import lru_cache

from textquest.core.game import Event, Json
from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules import aiming, flasks, offers, pressure, traps
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.alertness import alertness
from textquest.games.dungeon.rules.hits import is_braced, is_shielded
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.dungeon.rules.wards import wards
from textquest.games.dungeon.rules.world import HIDDEN, World

SPIKES_RANGE = 2  # Only the spikes this near to the hero are listed with their timing.
SIGN_RANGE = 2
# Each of these names a creature or a thing, and may happen where the hero can't see.
SIGHT_EVENTS = frozenset(
    ("awoke", "spawned", "vanished", "appeared", "followed", "grew", "afflicted")
)
UNSEEN = " "
_BIT_MASKS = bytes.maketrans(b"01", b"\x00\xff")

# An object is a kind, an x and a y, the ticks until it strikes if it does, and a flask's name.
KnownObject = tuple[str, int, int, int | None, str]


def observe(world: World, depth: int | None = None) -> Json:
    hero, state = world.hero, world.here
    on_guard = guard_ids(world)
    return {
        "level": world.level.id,
        "map": world.cavern_index,
        "depth": depth,
        "hero": {
            "x": hero.x,
            "y": hero.y,
            "facing": [hero.dx, hero.dy],
            "hp": hero.hp,
            "max_hp": hero.full_hp,
            "hearts": hero.hearts,
            "pieces": hero.pieces,
            "weapon": hero.weapon,
            "arrows": hero.arrows,
            "bombs": hero.bombs,
            "keys": hero.keys,
            "can_step": hero.stride <= 1,
            "can_attack": hero.recovery <= 1,
            "cursor": list(aiming.cursor(world)) if hero.aiming else None,
            "immune": hero.immune > 0,
            "poisoned": hero.poison > 0,
            "afraid": hero.fear > 0,
            "step_ticks": hero.stride,
            "attack_ticks": hero.recovery,
            "aiming_ticks": hero.aiming,
            "immune_ticks": hero.immune,
            "poison_ticks": hero.poison,
            "fear_ticks": hero.fear,
            "pursuers": len(world.pursuers),
            "gold": hero.gold,
            "belt": [flasks.shown_name(world, name) for name in hero.belt],
            "guard": hero.guard,
            "charge": hero.charge,
            "conditions": dict(hero.conditions),
            "hunted_in": pressure.ticks_left(world),
        },
        "actors": [
            *[_creature(world, c, c.id in on_guard) for c in known_creatures(world, on_guard)],
            *map(_object, known_objects(world)),
        ],
        "signs": [{"x": x, "y": y, "text": text} for x, y, text in known_signs(world)],
        "tiles": list(known_rows(state.terrain, state.seen)),
        "inventory": list(hero.gear),
        "ground": [{"kind": kind, "x": x, "y": y} for x, y, kind in known_ground(world)],
        "choices": [*map(choice_record, offers.choices(world))],
    }


def choice_record(choice: offers.Choice) -> Json:
    _, gold, hearts, ambush = choice.option
    return {
        "action": choice.action,
        "item": choice.item,
        "about": choice.about,
        "gold": gold,
        "hearts": hearts,
        "ambush": [{"kind": kind, "elite": elite} for kind, elite in ambush],
        "problem": choice.problem,
    }


def observe_events(world: World, events: list[Event]) -> list[Event]:
    return [e for e in events if e.kind not in SIGHT_EVENTS or world.sees(e.x, e.y)]


def sign_nearby(world: World) -> Point | None:
    """Return the tile of the sign that the hero is reading, if any."""
    hero, near = world.hero, []
    for x, y in world.cavern.signs:
        across, down = abs(x - hero.x), abs(y - hero.y)
        if across <= SIGN_RANGE and down <= SIGN_RANGE and world.in_view(x, y):
            near.append((max(across, down), (x, y)))
    return min(near)[1] if near else None


def known_signs(world: World) -> list[tuple[int, int, str]]:
    """Return the x, y and text of each known sign. Only the one that is being read has text."""
    read, found = sign_nearby(world), []
    for cell, text in world.cavern.signs.items():
        if cell == read or world.here.has_seen(*cell):
            found.append((cell[0], cell[1], text if cell == read else ""))
    return found


def known_ground(world: World) -> list[tuple[int, int, str]]:
    """Return the x, y and kind of each patch that is in sight, or is lasting and has been seen."""
    return [
        (x, y, patch.kind)
        for (x, y), patch in world.here.ground.items()
        if world.sees(x, y) or (not patch.until and world.here.has_seen(x, y))
    ]


def guard_ids(world: World) -> list[int]:
    """Return the ids of the creatures that the hero knows to be guarding something."""
    found = wards(world)
    return [guard.id for some in found.values() for guard in some] if found else []


def known_creatures(world: World, on_guard: list[int]) -> list[Creature]:
    return [
        c for c in world.here.creatures if c.winding or world.sees(c.x, c.y) or c.id in on_guard
    ]


def known_post(world: World, guard: Creature) -> Point | None:
    return guard.post if guard.post and world.here.has_seen(*guard.post) else None


def known_body(world: World, creature: Creature) -> list[Point]:
    return [cell for cell in creature.body if world.in_view(*cell)] if creature.body else []


def is_protected(world: World, creature: Creature) -> bool:
    return is_braced(world, creature) or is_shielded(world, creature)


def _creature(world: World, creature: Creature, on_guard: bool) -> Json:
    post = known_post(world, creature) if on_guard else None
    return {
        "kind": creature.kind.name,
        "id": creature.id,
        "x": creature.x,
        "y": creature.y,
        "hp": creature.hp,
        "max_hp": world.full_hp(creature.kind),
        "strikes_in": creature.winding,
        "exposed": creature.exposed > 0,
        "guard": on_guard,
        "guards": list(post) if post else None,
        "braced": is_protected(world, creature),
        "elite": creature.elite,
        "conditions": dict(creature.conditions),
        "alertness": alertness(creature, world),
        "marks": [*map(list, creature.marks)],
        "body": [*map(list, known_body(world, creature))],
    }


def _object(known: KnownObject) -> Json:
    kind, x, y, strikes_in, name = known
    record = {"kind": kind, "x": x, "y": y}
    if strikes_in is not None:
        record["strikes_in"] = strikes_in
    if name:
        record["name"] = name
    return record


def known_objects(world: World) -> list[KnownObject]:
    """Return the things, bombs, traps and stairs that the hero knows of in his cavern."""
    state, cavern, tick = world.here, world.cavern, world.tick
    rows = known_rows(state.terrain, state.seen)
    found: list[KnownObject] = []
    for (x, y), thing in state.things.items():
        if rows[y][x] == UNSEEN:
            continue
        if thing in world.level.tables.consumables:
            found.append(("flask", x, y, None, flasks.shown_name(world, thing)))
        else:
            found.append((thing, x, y, None, ""))
    for bomb in world.bombs:
        found.append(("bomb", bomb.x, bomb.y, bomb.bursts_at - tick, ""))
    if spikes := cavern.spikes:
        for x, y in filter(spikes.__contains__, _tiles_near(world.hero.x, world.hero.y)):
            if rows[y][x] != UNSEEN:
                ticks = max(traps.SPIKES_RISE - traps.spike_phase(cavern, (x, y), tick), 0)
                found.append(("spikes", x, y, ticks, ""))
    for run in cavern.darts:
        if (dart := traps.dart_at(run, tick)) and world.sees(*dart):
            found.append(("dart", dart[0], dart[1], None, ""))
    for number, x, y in world.level.staircases:
        if number == world.cavern_index and rows[y][x] != UNSEEN:
            found.append(("draught" if world.stairs == HIDDEN else "stairs", x, y, None, ""))
    return found


@lru_cache(maxsize=256)
def _tiles_near(x: int, y: int) -> list[Point]:
    return [(x + dx, y + dy) for dx, dy in disc(SPIKES_RANGE)]


@lru_cache(maxsize=8)
def known_rows(terrain: Terrain, seen: int) -> tuple[str, ...]:
    """Return the terrain's rows, with `UNSEEN` for each tile that hasn't been seen."""
    width, size = terrain.width, terrain.width * terrain.height
    # The mask has a byte for each bit, so that one `&` clears all the unseen tiles.
    mask = int.from_bytes(f"{seen:b}".encode().translate(_BIT_MASKS), "big")
    tiles = int.from_bytes("".join(terrain.rows).encode(), "little")
    known = (tiles & mask).to_bytes(size, "little").decode().replace("\0", UNSEEN)
    return tuple([known[start : start + width] for start in range(0, size, width)])

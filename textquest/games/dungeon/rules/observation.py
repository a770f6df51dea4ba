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


def observe(world: World, depth: int | None = None) -> Json:
    hero = world.hero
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
        "actors": [*_creatures(world), *_objects(world)],
        "signs": _signs(world),
        "tiles": list(_known_rows(world.here.terrain, world.here.seen)),
        "inventory": list(hero.gear),
        "ground": [
            {"kind": patch.kind, "x": x, "y": y}
            for (x, y), patch in world.here.ground.items()
            if world.sees(x, y) or (not patch.until and world.here.has_seen(x, y))
        ],
        "choices": [_choice(choice) for choice in offers.choices(world)],
    }


def _choice(choice: offers.Choice) -> Json:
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
    hero = world.hero
    near = [
        (distance, (x, y))
        for x, y in world.cavern.signs
        if (distance := max(abs(x - hero.x), abs(y - hero.y))) <= SIGN_RANGE and world.in_view(x, y)
    ]
    return min(near)[1] if near else None


def _signs(world: World) -> list[Json]:
    read = sign_nearby(world)
    return [
        {"x": x, "y": y, "text": text if (x, y) == read else ""}
        for (x, y), text in world.cavern.signs.items()
        if (x, y) == read or world.here.has_seen(x, y)
    ]


def _creatures(world: World) -> list[Json]:
    on_guard = {guard.id for some in wards(world).values() for guard in some}
    return [
        {
            "kind": c.kind.name,
            "id": c.id,
            "x": c.x,
            "y": c.y,
            "hp": c.hp,
            "max_hp": world.full_hp(c.kind),
            "strikes_in": c.winding,
            "exposed": c.exposed > 0,
            "guard": c.id in on_guard,
            "guards": _known_post(world, c) if c.id in on_guard else None,
            "braced": is_braced(world, c) or is_shielded(world, c),
            "elite": c.elite,
            "conditions": dict(c.conditions),
            "alertness": alertness(c, world),
            "marks": [list(cell) for cell in c.marks],
            "body": [list(cell) for cell in c.body if world.in_view(*cell)],
        }
        for c in world.here.creatures
        if c.winding or c.id in on_guard or world.sees(c.x, c.y)
    ]


def _known_post(world: World, guard: Creature) -> list[int] | None:
    return list(guard.post) if guard.post and world.here.has_seen(*guard.post) else None


def _objects(world: World) -> list[Json]:
    state, cavern, tick = world.here, world.cavern, world.tick
    found: list[Json] = [
        {"kind": "flask", "x": x, "y": y, "name": flasks.shown_name(world, thing)}
        if thing in world.level.tables.consumables
        else {"kind": thing, "x": x, "y": y}
        for (x, y), thing in state.things.items()
        if state.has_seen(x, y)
    ]
    found += (
        {"kind": "bomb", "x": bomb.x, "y": bomb.y, "strikes_in": bomb.bursts_at - tick}
        for bomb in world.bombs
    )
    x, y = world.hero.x, world.hero.y
    for dx, dy in disc(SPIKES_RANGE) if cavern.spikes else ():
        if (cell := (x + dx, y + dy)) in cavern.spikes and state.has_seen(*cell):
            ticks = max(traps.SPIKES_RISE - traps.spike_phase(cavern, cell, tick), 0)
            found.append({"kind": "spikes", "x": cell[0], "y": cell[1], "strikes_in": ticks})
    for run in cavern.darts:
        if (dart := traps.dart_at(run, tick)) and world.sees(*dart):
            found.append({"kind": "dart", "x": dart[0], "y": dart[1]})
    kind = "draught" if world.stairs == HIDDEN else "stairs"
    for number, x, y in world.level.staircases:
        if number == world.cavern_index and state.has_seen(x, y):
            found.append({"kind": kind, "x": x, "y": y})
    return found


@lru_cache(maxsize=8)
def _known_rows(terrain: Terrain, seen: int) -> tuple[str, ...]:
    """Return the terrain's rows, with a space for each tile that hasn't been seen."""
    whole = (1 << terrain.width) - 1
    rows = enumerate(terrain.rows)
    return tuple(_known_row(row, seen >> y * terrain.width & whole) for y, row in rows)


@lru_cache(maxsize=1024)
def _known_row(row: str, seen: int) -> str:
    return "".join(tile if seen >> x & 1 else " " for x, tile in enumerate(row))

"""What a bot is told about a level in progress."""

from collections.abc import Iterable
from functools import cache

from textquest.core.game import Json
from textquest.core.geometry import Point, sign
from textquest.games.crystal.rules.actors import Fight, Monster
from textquest.games.crystal.rules.goal import goal
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.terrain import PLATFORM, SOLID, TILES
from textquest.games.crystal.rules.world import World

CRACKED = "w"  # A crumbling ledge that is about to fall is shown as this tile.
HEADING_TICKS = 12  # A platform's heading is the way that it will move within this long.
SIGN_RANGE = (7, 3)  # A sign is read from this many columns and rows away.
# A platform hides every tile but a solid one.
BEHIND_PLATFORM = {ord(tile): tile if flags & SOLID else PLATFORM for tile, flags in TILES.items()}


def observe(world: World) -> Json:
    actors = observe_monsters(world, world.monsters)
    if world.bullets:
        actors += observe_bullets(world)
    actors += _observe_things(world)
    actors += observe_portals(world)
    if world.bombs:
        actors += observe_bombs(world)
    actors += observe_crystal(world)
    return {
        "level": world.level.id,
        "map": world.map_number,
        "hero": observe_hero(world),
        "goal": observe_goal(world),
        "actors": actors,
        "spell": observe_spell(world),
        "signs": observe_signs(world),
        "tiles": shown_rows(world),
        "platforms": observe_platforms(world),
        "fight": observe_fight(world.fight) if world.fight else None,
        "inventory": list(_power_names(world.powers)),
    }


@cache
def _power_names(powers: frozenset[Power]) -> tuple[str, ...]:
    return tuple(sorted(power.value for power in powers))


def observe_goal(world: World) -> Json:
    x, y, distance = goal(world)
    body = world.hero.body
    return {"x": x, "y": y, "dx": sign(x - body.x), "dy": sign(y - body.y), "distance": distance}


def shown_rows(world: World) -> list[str]:
    """Return the map's tiles, with the moving platforms and the cracked ledges among them."""
    rows = list(world.terrain.rows)
    for x, y, tiles in changing_tiles(world):
        rows[y] = rows[y][:x] + tiles + rows[y][x + len(tiles) :]
    return rows


def changing_tiles(world: World) -> list[tuple[int, int, str]]:
    """Return each run of tiles that is a platform or a cracked ledge now, after its left cell."""
    terrain, clock = world.terrain, world.hero.body.clock
    runs = []
    for platform in terrain.platforms:
        left, y = platform.at(clock)
        tiles = terrain.rows[y][left : left + platform.width]
        runs.append((left, y, tiles.translate(BEHIND_PLATFORM)))
    for slab in world.slabs:
        if not slab.fallen:
            runs.append((slab.x, slab.y, CRACKED * slab.width))
    return runs


def observe_platforms(world: World) -> list[Json]:
    clock, records = world.hero.body.clock, []
    for platform in world.terrain.platforms:
        path = platform.path
        x, y = path[clock % len(path)]
        soon_x, soon_y = path[(clock + HEADING_TICKS) % len(path)]
        dx, dy = sign(soon_x - x), sign(soon_y - y)
        records.append({"x": x, "y": y, "width": platform.width, "dx": dx, "dy": dy})
    return records


def observe_hero(world: World) -> Json:
    hero, body = world.hero, world.hero.body
    return {
        "x": body.x,
        "y": body.y,
        "hearts": hero.hearts,
        "breath": hero.breath,
        "airborne": body.airborne,
        "immune": hero.immune > 0,
        "drag": hero.drag,
        "dx": body.dx,
        "jump_ticks": body.jump + 1,
        "fall_ticks": body.fall,
        "immune_ticks": hero.immune,
        "sword_ticks": hero.thrust,
    }


def observe_monsters(world: World, monsters: Iterable[Monster]) -> list[Json]:
    stage = world.level.stage
    return [
        {
            "kind": m.kind.name,
            "id": m.id,
            "x": m.x,
            "y": m.y,
            "hp": m.hp,
            "max_hp": m.kind.full_hp(stage) if m.kind.hp_per_stage else m.kind.hp,
            "mood": m.mood,
        }
        for m in monsters
    ]


def _observe_things(world: World) -> Iterable[Json]:
    """Return new records of the things. Copying a record is quicker than building it."""
    things, records = world.observed_things
    if things is not world.things:
        records = [{"kind": thing, "x": x, "y": y} for (x, y), thing in world.things.items()]
        world.observed_things = world.things, records
    return map(dict.copy, records)


def observe_bullets(world: World) -> list[Json]:
    return [{"kind": "bullet", "x": b.x, "y": b.y, "dx": b.dx, "dy": b.dy} for b in world.bullets]


def observe_portals(world: World) -> list[Json]:
    portals = world.map.portals.items()
    return [{"kind": "portal", "x": x, "y": y, "to": list(place)} for (x, y), place in portals]


def observe_bombs(world: World) -> list[Json]:
    return [{"kind": "bomb", "x": bomb.x, "y": bomb.y} for bomb in world.bombs]


def observe_crystal(world: World) -> list[Json]:
    crystal = world.crystal
    return [{"kind": "crystal", "x": crystal[0], "y": crystal[1]}] if crystal else []


def sign_nearby(world: World) -> Point | None:
    body, signs = world.hero.body, world.map.signs
    across, down = SIGN_RANGE
    nearest = None
    for x, y in signs:
        if abs(x - body.x) <= across and abs(y - body.y) <= down:
            nearest, across = (x, y), abs(x - body.x) - 1  # A later sign must be nearer still.
    return nearest


def observe_signs(world: World) -> list[Json]:
    read, signs = sign_nearby(world), world.map.signs.items()
    return [{"x": x, "y": y, "text": text if (x, y) == read else ""} for (x, y), text in signs]


def observe_spell(world: World) -> Json | None:
    if not (spell := world.spell):
        return None
    areas = [area._asdict() for area in danger_areas(spell, world)]
    return {"name": spell.name, "warning": spell.warning, "areas": areas}


def observe_fight(fight: Fight) -> Json:
    hazards = []
    for hazard in fight.hazards:
        if hazard.marked <= fight.clock:
            warning = max(hazard.start - fight.clock, 0)
            area = hazard.path() if warning else hazard.area(fight.clock)
            motion = {"dx": hazard.dx, "dy": hazard.dy}
            hazards.append({"name": hazard.name, "warning": warning, **area._asdict(), **motion})
    return {"phase": fight.phase, "warded": not fight.exposed, "hazards": hazards}

"""What a bot is told about a level in progress."""

from textquest.core.game import Json
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.world import World


def observe(world: World) -> Json:
    hero, body = world.hero, world.hero.body
    actors: list[Json] = [
        {"kind": m.kind.name, "id": m.id, "x": m.x, "y": m.y, "hp": m.hp, "mood": m.mood}
        for m in world.monsters
    ]
    actors += (
        {"kind": "bullet", "x": b.x, "y": b.y, "dx": b.dx, "dy": b.dy} for b in world.bullets
    )
    actors += [{"kind": thing, "x": x, "y": y} for (x, y), thing in world.things.items()]
    actors += (
        {"kind": "portal", "x": x, "y": y, "to": list(place)}
        for (x, y), place in world.map.portals.items()
    )
    actors += ({"kind": "bomb", "x": bomb.x, "y": bomb.y} for bomb in world.bombs)
    if crystal := world.crystal:
        actors.append({"kind": "crystal", "x": crystal[0], "y": crystal[1]})
    return {
        "level": world.level.id,
        "map": world.map_number,
        "hero": {
            "x": body.x,
            "y": body.y,
            "hearts": hero.hearts,
            "breath": hero.breath,
            "airborne": body.airborne,
            "immune": hero.immune > 0,
            "drag": hero.drag,
        },
        "actors": actors,
        "spell": _spell(world),
        "tiles": list(world.terrain.rows),
        "inventory": sorted(power.value for power in world.powers),
    }


def _spell(world: World) -> Json | None:
    if not (spell := world.spell):
        return None
    areas = [area._asdict() for area in danger_areas(spell, world)]
    return {"name": spell.name, "warning": spell.warning, "areas": areas}

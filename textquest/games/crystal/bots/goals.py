"""What the expert wants just now: air, a blow at the boss, a way opened, or the crystal."""

from textquest.games.crystal.bots.distance_maps import Atlas, Field, atlas_of
from textquest.games.crystal.bots.move_graph import BEAT, BEAT_COST
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actors import BREATH_TICKS, Monster
from textquest.games.crystal.rules.hero_hits import OUT_OF_REACH
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.world import World

SPARE_BREATH = 50  # Ticks.
BOSS_GRID = 3  # A boss's column is rounded to this, so that one field serves for a few moves.


class Aims:
    def __init__(self) -> None:
        self.surfacing = False
        self._atlas: Atlas | None = None

    def field(self, world: World) -> Field:
        atlas = self._atlas_for(world)
        for field in (self._air(atlas, world), _boss(atlas, world), atlas.to_crystal):
            if field and field.cost(world.map_number, world.hero.body) < UNREACHABLE:
                return field
        return atlas.field("openers", atlas.openers)

    def _atlas_for(self, world: World) -> Atlas:
        opened = tuple(room.opened for room in world.all_rooms())
        if self._atlas is None or self._atlas.opened != opened:
            body = world.hero.body
            here = Place(world.map_number, body.x, body.y)
            self._atlas = atlas_of(world.level, world.powers, opened, here)
        return self._atlas

    def _air(self, atlas: Atlas, world: World) -> Field | None:
        """The way to air, from when he has only just enough until he has had his fill."""
        hero, maps = world.hero, world.level.maps
        if hero.breath == BREATH_TICKS:
            self.surfacing = False
            return None
        airy = (at for at in atlas.places if not maps[at.map].terrain.is_airless(at.x, at.y))
        air = atlas.field("air", airy)
        if world.terrain.is_airless(hero.body.x, hero.body.y):
            needed = air.cost(world.map_number, hero.body) * BEAT // BEAT_COST
            self.surfacing |= hero.breath < needed + SPARE_BREATH
        else:
            self.surfacing = True
        return air if self.surfacing else None


def _boss(atlas: Atlas, world: World) -> Field | None:
    boss = world.boss
    if boss is None:
        return None
    x, y = _where_to_meet(boss)
    number, reach = world.map_number, sword.reach(world.powers)
    # First choice is a spot to strike from; second, anywhere near, until it comes within reach.
    for across, rows in ((range(reach, reach + 2), range(-1, 1)), (range(4, 12), range(-3, 7))):
        spots = (Place(number, x + s * dx, y + dy) for s in (-1, 1) for dx in across for dy in rows)
        field = atlas.field((number, x, y, len(rows)), (at for at in spots if at in atlas.places))
        if field.cost(number, world.hero.body) < UNREACHABLE:
            return field
    return None


def _where_to_meet(boss: Monster) -> tuple[int, int]:
    if boss.mood in OUT_OF_REACH:
        return boss.goal_x, boss.goal_y
    if boss.kind.moves in ("haunt", "still"):
        return boss.x, boss.y
    return boss.x - boss.x % BOSS_GRID + BOSS_GRID // 2, boss.y

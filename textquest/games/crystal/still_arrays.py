"""The parts of Crystal's arrays that change only when the hero moves, or the map does."""

from collections.abc import Mapping

from textquest.array_columns import COORDINATE, COUNT, SIGN, SIGNS, Columns, Table, pack_text
from textquest.arrays import ArrayEncoder, PaddedPlane, tile_codes
from textquest.core.geometry import Point
from textquest.games.crystal.legend import TILES
from textquest.games.crystal.rules import observation
from textquest.games.crystal.rules.actors import Monster
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.world import World

CODES = tile_codes(TILES)
GOAL = Columns(x=COORDINATE, y=COORDINATE, dx=SIGN, dy=SIGN, distance=COUNT)
CACHED_GRID_BYTES = 500_000


class StillArrays:
    """A map's arrays without anything that moves, as they are seen from each cell."""

    def __init__(
        self, encoder: ArrayEncoder[Crystal], world: World, kinds: Mapping[str, int], actors: Table
    ) -> None:
        # The rules replace these and never change them, so comparing identities is enough.
        self._map, self._rows, self._things = world.map, world.terrain.rows, world.things
        self._crystal, self._actors = world.crystal, actors
        self._empty = dict.fromkeys(encoder.arrays, b"")
        self._tiles = PaddedPlane(encoder, [row.encode().translate(CODES) for row in self._rows])
        self._objects = PaddedPlane(encoder, _object_rows(world, kinds))
        self._sign_rows = [*map(SIGNS.placed, observation.observe_signs(world))]
        self.portal_rows = [*map(actors.placed, observation.observe_portals(world))]
        self.crystal_rows = [*map(actors.placed, observation.observe_crystal(world))]
        self._most_cells = CACHED_GRID_BYTES // (2 * encoder.width * encoder.height)
        self._by_cell: dict[Point, dict[str, bytes | bytearray]] = {}
        self._monster_fields: dict[tuple[int, str, int, str], bytes] = {}

    def describes(self, world: World) -> bool:
        """Return whether these are still the arrays of the world's map."""
        return (
            world.things is self._things
            and world.terrain.rows is self._rows
            and world.map is self._map
            and world.crystal == self._crystal
        )

    def seen_from(self, cell: Point, world: World) -> dict[str, bytes | bytearray]:
        """Return a new dictionary of all the arrays. The hero must be in the cell."""
        if cell not in self._by_cell:
            if len(self._by_cell) > self._most_cells:
                self._by_cell.clear()
            post = observation.sign_nearby(world)
            self._by_cell[cell] = {
                **self._empty,
                "grid": self._tiles.around(*cell) + self._objects.around(*cell),
                "goal": GOAL.pack(observation.observe_goal(world)),
                "actors": self._actors.arrange(self.portal_rows + self.crystal_rows, *cell),
                "signs": SIGNS.arrange(self._sign_rows, *cell),
                "sign_text": pack_text(world.map.signs[post]) if post else b"",
            }
        return self._by_cell[cell].copy()

    def monster_fields(self, monster: Monster, world: World) -> bytes:
        """Return a monster's row of `actors`, apart from its cell."""
        key = monster.id, monster.kind.name, monster.hp, monster.mood
        if key not in self._monster_fields:
            (record,) = observation.observe_monsters(world, [monster])
            self._monster_fields[key] = self._actors.placed(record)[2]
        return self._monster_fields[key]


def _object_rows(world: World, kinds: Mapping[str, int]) -> list[bytearray]:
    """Return the kind number of the thing, portal or crystal in each cell of the map."""
    objects = world.things | dict.fromkeys(world.map.portals, "portal")
    if crystal := world.crystal:
        objects[crystal] = "crystal"
    rows = [bytearray(world.terrain.width) for _ in world.terrain.rows]
    for (x, y), name in objects.items():
        if world.terrain.contains(x, y):  # A damaged save may have things anywhere.
            rows[y][x] = kinds[name]
    return rows

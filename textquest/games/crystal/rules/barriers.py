"""Gates, which a switch lifts, and rubble, which a bomb clears."""

from collections.abc import Iterable, Iterator

from textquest.core.geometry import Point
from textquest.core.grid import connected_groups
from textquest.games.crystal.rules.level import Barrier, Map
from textquest.games.crystal.rules.terrain import BEHIND, GATE, RUBBLE, SKY, Terrain

KEPT_TERRAINS = 16


def find_barriers(terrain: Terrain, switches: list[Point]) -> tuple[Barrier, ...]:
    """Each connected lump of gate or rubble is one barrier. A switch works the nearest gate."""
    gates = list(_lumps(terrain, GATE))
    worked_by: list[list[Point]] = [[] for _ in gates]
    for x, y in switches if gates else ():
        corners = [abs(min(gate)[0] - x) + 2 * abs(min(gate)[1] - y) for gate in gates]
        worked_by[corners.index(min(corners))].append((x, y))
    return (
        *(Barrier(GATE, gate, tuple(own)) for gate, own in zip(gates, worked_by, strict=True)),
        *(Barrier(RUBBLE, lump, ()) for lump in _lumps(terrain, RUBBLE)),
    )


def terrain_of(drawn: Map, opened: int) -> Terrain:
    """The map's terrain without the barriers whose bits are set in `opened`."""
    if not opened:
        return drawn.terrain
    if opened not in drawn.terrains:
        rows = [list(row) for row in drawn.terrain.rows]
        for bit, barrier in enumerate(drawn.barriers):
            if opened >> bit & 1:
                backdrop = _backdrop(drawn.terrain, barrier)
                for x, y in barrier.cells:
                    rows[y][x] = backdrop
        if len(drawn.terrains) >= KEPT_TERRAINS:
            drawn.terrains.clear()
        drawn.terrains[opened] = Terrain.from_rows(tuple(map("".join, rows)))
    return drawn.terrains[opened]


def reached_by(drawn: Map, cells: Iterable[Point]) -> int:
    """The bits of the barriers whose switch or rubble is in one of these cells."""
    bits = 0
    for cell in cells:
        for bit, barrier in enumerate(drawn.barriers):
            if cell in (barrier.switches if barrier.tile == GATE else barrier.cells):
                bits |= 1 << bit
    return bits


def _lumps(terrain: Terrain, tile: str) -> Iterator[frozenset[Point]]:
    rows = ((y, row) for y, row in enumerate(terrain.rows) if tile in row)
    cells = [(x, y) for y, row in rows for x, found in enumerate(row) if found == tile]
    return map(frozenset, connected_groups(reversed(cells)))


def _backdrop(terrain: Terrain, barrier: Barrier) -> str:
    """What is left where a barrier was: the commonest backdrop around it."""
    around = [
        terrain.rows[y][x]
        for cell in sorted(barrier.cells)
        for x, y in _neighbours(cell)
        if terrain.contains(x, y) and terrain.rows[y][x] in BEHIND
    ]
    return max(BEHIND, key=around.count) if around else SKY


def _neighbours(cell: Point) -> tuple[Point, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)

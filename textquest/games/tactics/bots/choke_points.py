"""Finding a narrow gap that the party can hold against approaching enemies."""

from itertools import pairwise

from textquest.core.geometry import Point
from textquest.games.tactics.bots.routes import ChokePoint
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit
from textquest.games.tactics.rules.terrain import Terrain

MAX_WIDTH = 3
LINES = 3
MIN_DETOUR = 8  # A gap is worth holding if the way round is this much longer.
MAX_STEPS = 14  # The party goes at most this far to hold a gap.


def find_choke_point(field: Battlefield, hunters: list[EnemyUnit]) -> ChokePoint | None:
    """Return the narrowest gap on the nearest hunter's path that the party can reach first."""
    terrain, heroes = field.terrain, field.living_heroes()
    ours = terrain.distances((hero.cell for hero in heroes), blocked=field.boxes)
    hunters = [foe for foe in hunters if foe.cell in ours and foe.combat.movement]
    if not hunters:
        return None
    first = min(hunters, key=lambda foe: ours[foe.cell] / foe.combat.movement)
    pace = max(sum(hero.combat.movement for hero in heroes) // len(heroes), 1)
    way = terrain.path(ours, first.cell)
    gaps = []
    for here, onward in pairwise(way[: MAX_STEPS + 2]):
        our_turns = -(-ours[here] // pace)
        in_time = (our_turns - 1) * first.combat.movement < ours[first.cell] - ours[here]
        if in_time and (gap := _gap_across(terrain, here, onward)):
            gaps.append(gap)
    for gap in sorted(gaps, key=len):
        theirs = terrain.distances(
            [first.cell], ours[first.cell] + MIN_DETOUR, {*gap, *field.boxes}
        )
        if way[0] not in theirs:
            direct = terrain.distances([first.cell], blocked=field.boxes)
            beyond = frozenset(cell for cell, steps in theirs.items() if steps == direct[cell])
            steps = terrain.distances(gap, blocked=field.boxes)
            distances = {cell: 3 * n + 2 if cell in beyond else n for cell, n in steps.items()}
            near = [cell for cell in steps if cell not in beyond]
            lines = [[cell for cell in near if steps[cell] == n] for n in range(LINES)]
            return ChokePoint(distances, beyond, [line for line in lines if len(line) <= MAX_WIDTH])
    return None


def _gap_across(terrain: Terrain, here: Point, onward: Point) -> list[Point]:
    """Return the walkable cells across the line of a step, or none if too wide to hold."""
    dx, dy = onward[1] - here[1], onward[0] - here[0]
    gap = [here]
    for side in (1, -1):
        x, y = here
        while len(gap) <= MAX_WIDTH and terrain.walkable((x + side * dx, y + side * dy)):
            x, y = x + side * dx, y + side * dy
            gap.append((x, y))
    return gap if len(gap) <= MAX_WIDTH else []

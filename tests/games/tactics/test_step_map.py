"""Walking distances across a whole map, held against the plain search."""

import random

import pytest

from textquest.games.tactics.rules.step_map import NO_WAY, StepMap
from textquest.games.tactics.rules.terrain import Terrain


@pytest.mark.parametrize("seed", range(10))
def test_a_step_map_agrees_with_the_plain_search_in_whatever_order_it_is_asked(seed):
    rng = random.Random(seed)
    terrain = Terrain(["".join(rng.choices("....,~#", k=13)) for _ in range(9)])
    cells = [(x, y) for y in range(9) for x in range(13)]
    rng.shuffle(cells)
    starts, blocked = cells[: seed % 4], cells[2:8]
    steps, expected = StepMap(terrain, starts, blocked), terrain.distances(starts, None, blocked)
    assert [steps.to(cell) for cell in cells] == [expected.get(cell, NO_WAY) for cell in cells]

"""How the view follows the hero."""

from hypothesis import given
from hypothesis import strategies as st

from textquest.games.crystal.screens.camera import DEAD_ZONE_COLUMNS, SideViewCamera

VIEW, WORLD = (80, 22), (400, 100)


def follow(path, grounded=True):
    camera = SideViewCamera((200, 50))
    for cell in path:
        camera.follow(cell, grounded)
    return camera


def test_shuffling_and_hopping_leave_the_view_still():
    camera = SideViewCamera((200, 50))
    for x, y in [(201, 49), (202, 47), (203, 46), (201, 48), (199, 50), (197, 50)] * 3:
        camera.follow((x, y), grounded=y == 50)
        assert (camera.x, camera.y) == (200, 50)


def test_the_view_moves_at_the_edge_of_the_dead_zone():
    assert follow((x, 50) for x in range(200, 200 + DEAD_ZONE_COLUMNS + 2)).x == 201


def test_it_looks_ahead_at_any_speed_either_way():
    for step in (1, 2, -1, -2):
        path = [(200 + step * tick, 50) for tick in range(40)]
        assert follow(path).x - path[-1][0] == (5 if step > 0 else -5)


def test_it_eases_up_after_a_landing_and_not_before():
    assert follow([(200, 46)] * 9, grounded=False).y == 50
    assert [follow([(200, 46)] * ticks).y for ticks in (1, 2, 3, 7, 20)] == [49, 49, 48, 46, 46]


def test_the_view_stops_at_the_edges_of_the_world():
    assert SideViewCamera((0, 0)).corner(VIEW, WORLD) == (0, 0)
    assert SideViewCamera((399, 99)).corner(VIEW, WORLD) == (320, 78)


def test_a_small_world_is_centred_and_set_low():
    assert SideViewCamera((3, 3)).corner(VIEW, (40, 10)) == (-20, -9)


legs = st.tuples(st.integers(-3, 3), st.integers(-2, 2), st.booleans(), st.integers(1, 40))


@given(st.lists(legs, max_size=12))
def test_the_smallest_view_shows_24_columns_and_6_rows_round_the_hero(journey):
    x = y = 2000
    camera = SideViewCamera((x, y))
    for dx, dy, grounded, ticks in journey:
        for _ in range(ticks):
            x, y = x + dx, y + dy
            camera.follow((x, y), grounded)
            left, top = camera.corner(VIEW, (4000, 4000))
            assert left + 24 <= x < left + 80 - 24
            assert top + 6 <= y < top + 22 - 6

"""The map of a whole level."""

import pytest

from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import scene
from textquest.canvas.canvas import Canvas
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.screens.level_map import LevelMap


def drawn_map(game, width=76):
    for state in game.world.cavern_states:
        state.seen = (1 << state.terrain.width * state.terrain.height) - 1
    level_map = LevelMap(game.world)
    level_map.draw(canvas := Canvas(width, level_map.height), canvas.area, game.world.cavern_index)
    return "\n".join(line.rstrip() for line in canvas.lines())


def test_a_loop_is_drawn_with_what_is_left_in_each_cavern():
    game = scene("@.1\n..#\nk.2", "1.c3", "3.+\n#.#\n2..")
    assert drawn_map(game, 42).split("\n") == [
        "               ╭──────────╮",
        "             ╭─┤ Cavern 2 ├─╮",
        "╭────@─────╮ │ │          │ │ ╭──────────╮",
        "│ Cavern 1 ├─┤ ╰────$─────╯ ├─┤ Cavern 3 │",
        "│          │ │              │ │          │",
        "╰────k─────╯ │              │ ╰────╬─────╯",
        "             ╰──────────────╯",
        "",
        "",
    ]


def test_doors_that_lead_round_in_a_ring_can_be_drawn():
    text = drawn_map(scene("1@2", "2.3", "3.1"))
    assert all(f"Cavern {number}" in text for number in (1, 2, 3))


@pytest.mark.parametrize("level", KIT.level_ids())
def test_each_level_fits_the_smallest_window(level):
    game = KIT.new_game(level, 0, "normal")
    text = drawn_map(game)
    assert text.count("\n") < 20 and text.count("─╯") >= len(game.world.cavern_states)
    assert all(cavern.name.removeprefix("The ")[:4] in text for cavern in game.world.level.caverns)


def test_it_shows_only_what_is_known(tmp_path):
    player = practising(tmp_path, "@.1", "1.2", "2.")
    player.press("m", "enter")
    assert player.text.count("unexplored") == 1 and "Cavern 2" not in player.text
    player.sees("Enter this cavern")

"""The drawing tools, undo and scrolling, in both real-time games' editors."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.editor.editor_driver import Author, dragged
from tests.support.player import KEYS, clicked
from textquest.editor.undo_history import MapSpot, UndoHistory


def test_a_gesture_is_one_step_and_none_if_it_comes_back():
    history = UndoHistory(0)
    for number in (1, 2, 3):
        history.change(number, "drag", MapSpot(0, number, 0))
    for number in (4, 3):
        history.change(number, "another")
    assert (history.undo(), history.now, history.can_undo) == (MapSpot(0, 1, 0), 0, False)
    history.redo()
    assert (history.now, history.can_redo) == (3, False)


def test_a_quick_drag_leaves_no_gaps_and_is_undone_at_once(author):
    before = author.document
    author.drag((10, 5), (14, 5), (14, 8))
    assert {author.editor.current_map.at(*c) for c in [(11, 5), (13, 5), (14, 6), (14, 8)]} == {"#"}
    author.press("u")
    assert author.document == before
    author.press("y")
    assert author.editor.current_map.at(12, 5) == "#"


def test_a_rectangle_is_the_same_by_keys_by_a_drag_and_by_two_clicks(author):
    author.point(10, 5)
    author.press("r", "enter", "right", "right", "right", "left", "down", "enter")
    by_keys = author.document
    assert [author.editor.current_map.rows[y][9:14].count("#") for y in range(4, 8)] == [0, 3, 3, 0]
    author.press("u")
    author.drag((12, 6), (20, 9), (10, 5))
    assert author.document == by_keys
    author.press("u")
    author.tap((10, 6))
    author.tap((12, 5))
    assert author.document == by_keys


def test_esc_cancels_a_line_and_leaves_nothing_to_undo(author):
    before = author.document
    author.point(10, 5)
    author.press("l", "enter", "right", "right", "esc")
    assert author.document == before
    assert author.shell.stack[-1] is author.editor
    assert not author.editor.opened.history.can_undo


def test_fill_stops_at_a_wall_and_spares_what_stands_in_it(crystal):
    crystal.click("Line")
    crystal.drag((20, 0), (20, 15))
    crystal.take("Water")
    crystal.click("Fill")
    crystal.tap((2, 2))
    assert crystal.editor.current_map.rows[15][:22] == "~~~~~@" + "~" * 14 + "# "


def test_things_are_moved_copied_and_erased(crystal):
    crystal.put("Bird", (20, 5))
    crystal.click("Move")
    crystal.drag((20, 5), (30, 17), (25, 6))
    crystal.take("Earth")
    crystal.click("Copy")
    crystal.tap((25, 6))
    crystal.tap((30, 6))
    crystal.tap((31, 6))
    crystal.tap((30, 6), button=2)
    assert crystal.editor.current_map.find("b") == [(25, 6), (31, 6)]


def test_a_refusal_says_why_and_changes_nothing(crystal):
    before = crystal.document
    crystal.put("Bird", (20, 17))
    assert crystal.sees("That is solid") and crystal.document == before


def test_the_palette_works_by_keys_and_by_mouse(crystal):
    crystal.press("\t", "p", "p", "p", "enter")
    assert crystal.editor.brush.name == "Patroller"
    crystal.click("Palette")
    crystal.click("Ladder")
    assert crystal.editor.brush.name == "Ladder"


def test_typing_any_name_in_the_palette_finds_it(author):
    for brush in author.editor.brushes():
        author.send(f"\t{brush.name}\r")
        assert author.editor.brush.name == brush.name
    assert not author.editor.opened.unsaved


@pytest.mark.parametrize("typed", ["por", "porq", "lpor", "la\x1b[Bpor"])
def test_the_start_of_a_name_is_enough(crystal, typed):
    crystal.send(f"\t{typed}\r")
    assert crystal.editor.brush.name == "Portal"


def test_the_pointer_leaves_the_cursor_where_it_was_on_its_way_to_a_button(crystal):
    crystal.send("\x1b[<35;40;19M")
    assert crystal.editor.cursor == (39, 17)
    crystal.send("\x1b[<35;40;24M")
    assert crystal.editor.cursor == (5, 15)


def test_a_map_grows_and_shrinks_and_the_mouse_can_reach_all_of_it(crystal):
    crystal.put("Sign", (70, 15))
    crystal.press("Far out", "enter", "o")
    crystal.click("This map")
    for label, size in (("Width", "10"), ("Width", "200"), ("Height", "30")):
        crystal.click(label)
        crystal.press(size, "enter")
    crystal.click("Esc done")
    drawn = crystal.level.maps[0]
    assert (drawn.terrain.width, drawn.terrain.height) == (200, 30)
    assert drawn.signs == {(70, 26): "Far out"}
    assert drawn.terrain.rows[-1] == "#" * 200
    for _ in range(30):
        crystal.send(clicked(40, 5, button=65))
    assert crystal.editor.viewport.visible[:2] == (120, 11)
    crystal.click("◂")
    assert crystal.editor.viewport.visible.x == 80


PLACES = st.tuples(st.integers(0, 79), st.integers(1, 19))
PRESSES = [*"dlrfcmexuyvh[],.", *(KEYS[key] for key in ("enter", "delete", "left", "up", "down"))]
EDITS = st.one_of(
    st.sampled_from(PRESSES),
    st.integers(0, 40),
    st.builds(lambda place: clicked(*place), PLACES),
    st.builds(lambda places: dragged(*places), st.lists(PLACES, min_size=2, max_size=4)),
    st.sampled_from(["o\x1b[B\x1b[B\r", "p\x1b[B\x1b[B\x1b[C", "o\x1b[B\r\x1b[B\x1b[B\x1b[6~"]),
)


def test_any_edits_and_as_many_undos_give_back_the_start(saves, game):
    @settings(max_examples=20)
    @given(st.lists(EDITS, min_size=15, max_size=40))
    def check(edits):
        author = Author(saves, game)
        editor, doc_type, first = author.editor, author.doc_type, author.document
        for edit in edits:
            if isinstance(edit, int):
                editor.select_brush(editor.brushes()[edit])
            else:
                author.send(edit)
            editor.close_boxes()
        editor.end_stroke()
        last, undos = author.document, 0
        saved = editor.opened.contents(last).decode()
        assert doc_type.data(doc_type.read("saved", saved)) == doc_type.data(last)
        while editor.opened.history.can_undo:
            editor.undo()
            undos += 1
        assert undos <= len(edits) and author.document == first
        for _ in range(undos):
            editor.redo()
        assert author.document == last

    check()


def test_a_dungeon_levels_form_switches_the_elements_on(dungeon):
    dungeon.press("p")
    dungeon.click("Elements")
    assert dungeon.document.keys["elements"] is True

"""Copying, moving and mirroring a rectangle in the quest editor."""

import pytest

from tests.games.tactics.editor_screen_routes import open_quest
from textquest.editor.undo_history import MapSpot
from textquest.games.tactics.editor import quest_edits
from textquest.games.tactics.files.quests import parse_quest

FIELD = """
################
#..............#
#.@..s~........#
#....1#.....r..#
#..............#
################
"""


@pytest.fixture
def editor(player):
    return open_quest(player, FIELD, "# A note to keep.")


def use(player, editor, *steps):
    """Type each step that is text, and put the cursor on each that is a cell."""
    for step in steps:
        if isinstance(step, str):
            player.send(step)
        else:
            editor.go_to(MapSpot(0, *step))
            player.send("")


def layout(quest):
    return {cell: quest_edits.name_of(o) for cell, o in quest_edits.objects_by_cell(quest).items()}


def test_a_mirror_takes_everything_along_and_is_saved_with_the_comments(player, editor):
    before = editor.document
    use(player, editor, (1, 1), "v\r", (14, 4), "\rhv\r")
    saved = editor.opened.contents(editor.document).decode()
    quest = parse_quest("saved", saved)
    assert layout(quest) == {(15 - x, 5 - y): n for (x, y), n in layout(before.quest).items()}
    assert quest.terrain.tile((9, 3)) + quest.terrain.tile((9, 2)) == "~#"
    assert "# A note to keep." in saved
    player.send("u")
    assert editor.document == before and not editor.opened.history.can_undo


def test_a_copy_has_no_second_portal_or_boss_and_names_what_it_replaces(player, editor):
    slime = quest_edits.objects_by_cell(editor.quest)[5, 2]
    editor.set_quest(quest_edits.replace(editor.quest, (5, 2), slime._replace(boss=True)))
    before = layout(editor.quest)
    use(player, editor, (2, 2), "v\r", (6, 3), "c", (13, 3), "\r")
    assert player.sees(f"It replaces: {before[12, 3]}.") and player.sees("unique: the portal.")
    assert layout(editor.quest) == before | {(12, 2): "Slime", (12, 3): "a box"}
    assert [each.cell for each in editor.quest.enemies if each.boss] == [(5, 2)]


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        (((6, 3), "v\rc", (2, 2)), "bury the portal at 2,2"),
        (((1, 1), "v\r", (3, 3), "m", (15, 5)), None),
        (((2, 2), "v\rm", (0, 0)), "needs 6 free cells"),
    ],
)
def test_the_portal_keeps_its_room(player, editor, steps, problem):
    use(player, editor, *steps, "\r")
    assert editor.opened.unsaved == (problem is None)
    assert player.sees(problem or "Moved.")


def test_copies_stop_at_the_limit_of_enemies(player):
    editor = open_quest(
        player, "\n".join(["." * 30, ".@" + "." * 28, ".." + "s" * 26 + "..", "." * 30])
    )
    use(player, editor, (2, 2), "v\r", (27, 2), "c", (27, 3), "\r")
    assert player.sees("at most 50 enemies") and not editor.opened.unsaved

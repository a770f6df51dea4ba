"""A kill costs the editors and the generator at most ten seconds of work."""

import pytest

from tests.chargen.sample_characters import open_step
from tests.editor.editor_driver import draft_texts
from tests.faults.work_in_progress import WORK, start, was_kept
from tests.support.in_process import InProcessPlayer


@pytest.mark.parametrize("name", [name for name in WORK if "editor" in name])
def test_a_name_half_typed_is_in_a_draft_within_ten_seconds(saves, name):
    player = start(InProcessPlayer(saves), name)
    player.watch(10)
    assert was_kept(saves, name)


def test_the_timed_draft_adds_no_step_to_undo_and_then_the_program_sleeps(dungeon, saves):
    dungeon.press("p", "down", "enter", "Dark")
    dungeon.watch(10)
    assert ['story = "Dark"' in text for text in draft_texts(saves)] == [True]
    assert dungeon.terminal.timeout is None
    dungeon.press(*["\x7f"] * 4, "esc", "esc")
    dungeon.watch(10)
    assert not dungeon.editor.opened.history.can_undo and draft_texts(saves) == []


def test_the_generator_keeps_a_draft_within_a_step(saves):
    player = InProcessPlayer(saves)
    open_step(player, "Save")
    player.press("Bex", "down", "down", "enter", "Owes a debt")
    player.watch(10)
    [text] = draft_texts(saves)
    assert "Bex" in text and "Owes a debt" in text

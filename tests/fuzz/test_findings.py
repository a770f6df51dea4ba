"""The right behaviour, wherever the soak once found the wrong one."""

import pytest

from tests.chargen.sample_characters import edit_table, open_step
from tests.support.in_process import InProcessPlayer
from textquest.app.file_checks import inspect_file
from textquest.audio.notation import read_effects
from textquest.core.errors import BadFile
from textquest.games import load_kit


def test_a_message_quotes_only_a_little_of_a_long_mistake():
    with pytest.raises(BadFile) as refusal:
        read_effects("noise.toml", f"format = 1\n[effects.jump]\nnotes = '{'Q' * 5000}'")
    message = str(refusal.value)
    assert message.startswith("noise.toml:3: 'QQQ") and len(message) < 400
    assert "is not a step; expected a note" in message


@pytest.mark.parametrize("seen", ["", "zz", "-1"])
def test_a_garbled_dungeon_map_is_refused_in_plain_words(seen):
    kit = load_kit("dungeon")
    snapshot = kit.snapshot(kit.new_game(None, 0, "normal"))
    snapshot["rooms"][0]["seen"] = seen
    with pytest.raises(BadFile, match="damaged: the record of what was explored is garbled"):
        kit.restore("slot1.save", snapshot)


def test_a_path_of_magic_can_be_picked_from_its_list(tmp_path):
    player = InProcessPlayer(tmp_path)
    draft = open_step(player, "Magic")
    player.press("home", "enter")
    player.choose("Wizard")
    assert (draft.path, draft.orientation) == ("Wizard", "Law")
    player.sees("▸ Orientation")
    player.quit()


def test_check_finds_a_mistake_that_only_a_lone_sheet_would_meet(tmp_path):
    path, line = edit_table(tmp_path, "sheet.html", "sheets[0].name", "sheets[0].nmae")
    with pytest.raises(BadFile, match=f"sheet.html:{line}: .*there is no field 'nmae'"):
        inspect_file(path)

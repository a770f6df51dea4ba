"""A change in Settings writes its own line of settings.toml, and no other."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.samples import write

MINE = """\
# For the train.
theme = "default"  # Or monochrome.
{speed}  # Faster!

# Left-handed.
[bindings.crystal]
left = ["n"]
"""


@pytest.fixture
def path(saves):
    saves.mkdir()
    return saves / "settings.toml"


def change(player, label):
    player.choose("Settings", label)
    player.press("esc")


def rebind(player, action, key):
    player.choose("Settings", "Crystal keys…", action)
    player.press(key, "esc", "esc")


@pytest.mark.parametrize("bad", ["speed = 110", "speed = 75%", "sped = 75"])
def test_a_bad_line_and_the_comments_stay(saves, path, bad):
    write(path, text := MINE.format(speed=bad))
    change(InProcessPlayer(saves), "Theme")
    assert path.read_text() == text.replace('"default"', '"colour-blind"')


@pytest.mark.parametrize("bad", ["speed = 110", "speed = 75%"])
def test_changing_the_bad_setting_mends_its_line(saves, path, bad):
    write(path, MINE.format(speed=bad))
    change(InProcessPlayer(saves), "Speed")
    assert path.read_text() == MINE.format(speed="speed = 50")


def test_what_a_text_editor_changed_meanwhile_stays(saves, path):
    write(path, MINE.format(speed="speed = 100"))
    player = InProcessPlayer(saves)
    write(path, text := MINE.format(speed="speed = 75") + 'right = ["m"]\n')
    change(player, "Theme")
    change(player, "Theme")
    assert path.read_text() == text.replace('"default"', '"high-contrast"')


def test_two_copies_of_the_program_keep_each_other_s_changes(saves):
    first, second = InProcessPlayer(saves), InProcessPlayer(saves)
    change(first, "Theme")
    rebind(first, "Move right", "p")
    change(second, "Sound effects")
    rebind(second, "Move right", "o")
    rebind(first, "Move left", "i")
    shell = InProcessPlayer(saves).shell
    settings, keys = shell.settings, shell.keymap("crystal").keys
    assert (settings.theme, settings.sound, settings.music) == ("colour-blind", False, True)
    assert {"p", "o", "right"} <= set(keys["right"]) and "i" in keys["left"]


def test_a_change_that_could_not_be_written_goes_with_the_next(saves, path):
    path.mkdir()
    player = InProcessPlayer(saves)
    change(player, "Theme")
    player.sees("Not saved")
    player.choose("Leave anyway")
    path.rmdir()
    change(player, "Music")
    assert InProcessPlayer(saves).shell.settings == player.shell.settings


@pytest.mark.parametrize("answer", ["Try again", "Leave anyway"])
def test_a_change_that_could_not_be_written_is_tried_again(saves, answer):
    saves.write_text("A file is in the folder's way.")
    player = InProcessPlayer(saves)
    change(player, "Theme")
    assert player.sees("a file is in the way") and player.selected() == ["Try again"]
    saves.unlink()
    player.choose(answer)
    assert player.sees("Enter a password")
    assert (saves / "settings.toml").exists() == (answer == "Try again")
    player.quit()
    assert InProcessPlayer(saves).shell.settings.theme == "colour-blind"

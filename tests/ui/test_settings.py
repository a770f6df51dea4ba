"""Changing settings and keys."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.player import write_level


@pytest.fixture
def practise(saves, tmp_path):
    """Start the program afresh, in a level."""
    return lambda: InProcessPlayer(saves, write_level(tmp_path))


def hints(player):
    return player.text.split("\n")[-1]


def walks(player, key):
    before = player.game.world.hero.body.x
    player.press(key)
    player.watch(0.3)
    return player.game.world.hero.body.x - before


def rebind(player, action, key):
    player.choose("Settings", "Crystal keys…", action)
    player.press(key)


@pytest.mark.parametrize(
    ("label", "name", "value"),
    [
        ("Theme", "theme", "colour-blind"),
        ("Colours", "colours", "millions"),
        ("Characters", "ascii", True),
        ("Sound effects", "sound", False),
        ("Music", "music", False),
        ("Speed", "speed", 50),
        ("Held keys", "keys", "flow"),
        ("Key preset", "preset", "wasd"),
        ("Display", "display", "curses"),
    ],
)
def test_a_setting_lasts_and_can_be_put_back(player, saves, label, name, value):
    usual = player.shell.settings
    player.choose("Settings")
    player.select(label)
    player.press("right")
    assert InProcessPlayer(saves).shell.settings == usual._replace(**{name: value})
    player.press("left")
    assert InProcessPlayer(saves).shell.settings == usual


def test_an_option_on_the_command_line_is_obeyed_and_not_stored(saves):
    player = InProcessPlayer(saves, theme="monochrome")
    player.choose("Settings", "Music")
    assert player.terminal.appearance.theme == "monochrome"
    assert InProcessPlayer(saves).shell.settings.theme == "default"


def test_a_preset_changes_the_keys_and_the_hints_in_mid_game(practise):
    player = practise()
    assert "← → move" in hints(player) and walks(player, "d") == 0
    player.press("esc")
    player.choose("Settings", "Key preset")
    player.press("esc")
    player.choose("Resume")
    assert "A D move" in hints(player)
    assert walks(player, "d") > 0 and walks(player, "right") > 0


def test_a_new_key_works_and_is_the_one_in_hints_and_help(player, practise):
    rebind(player, "Move right", "p")
    playing = practise()
    assert "← P move" in hints(playing) and walks(playing, "p") > 0
    playing.press("?")
    assert any(" P" in line for line in playing.text.split("\n") if "Move right" in line)


@pytest.mark.parametrize(
    ("answer", "action"), [("Make it “Move right” instead", "right"), ("Leave it", "thrust_right")]
)
def test_a_key_in_use_is_asked_about(player, answer, action):
    rebind(player, "Move right", "x")
    player.sees("X is already “Thrust right”")
    player.choose(answer)
    keymap = player.shell.keymap("crystal")
    assert keymap.action("x").name == action and not keymap.conflicts()
    assert ("no key (!)" in player.text) == (action == "right")


def test_a_conflict_in_the_file_is_shown_and_can_be_reset(saves):
    saves.mkdir()
    (saves / "settings.toml").write_text('[bindings.crystal]\nleft = ["x"]\n')
    player = InProcessPlayer(saves)
    player.choose("Settings", "Crystal keys…")
    assert player.text.count("X(!)") == 2 and player.sees("X is also “Thrust right”")
    player.choose("Reset all")
    assert not InProcessPlayer(saves).shell.keymap("crystal").conflicts()


@pytest.mark.parametrize("key", ["?", "f1", "f12"])
def test_a_reserved_key_is_refused(player, key):
    rebind(player, "Move right", key)
    player.sees("is always")
    player.press("esc")
    assert player.sees("Move left") and not player.shell.settings.bindings


@pytest.mark.parametrize(
    "key", ["\x00", "\x1b ", "\x1b\r", "\x1b-", "\x1b[Z", "\x1b[5;5~", "İ", "_"]
)
def test_any_key_that_can_be_bound_is_there_at_the_next_start(player, saves, key):
    rebind(player, "Move right", key)
    again = InProcessPlayer(saves).shell
    assert again.settings_error is None and again.settings.bindings["crystal"]["right"]
    assert again.keymap("crystal").keys == player.shell.keymap("crystal").keys


@pytest.mark.parametrize("key", ["\x1f", "\xa0"])
def test_a_key_that_could_not_be_read_back_is_refused(player, saves, key):
    rebind(player, "Move right", key)
    assert player.sees("That key can't be used") and not player.shell.settings.bindings
    assert not (saves / "settings.toml").exists()

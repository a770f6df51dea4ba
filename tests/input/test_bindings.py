import pytest

from textquest.core.errors import UnknownName
from textquest.games import LISTINGS, load_scheme
from textquest.input.bindings import PRESETS, RESERVED, Action, Keymap, KeyScheme, label, read_key

SCHEME = KeyScheme(
    (Action("left", "Left", ("left", "pad:left")), Action("fire", "Fire", ("a", "space"))),
    {"wasd": {"left": ("a",)}},
)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("game", LISTINGS)
def test_a_preset_gives_every_action_a_key_of_its_own(game, preset):
    scheme = load_scheme(game)
    keymap = Keymap(scheme, preset)
    keys = [key for keys in keymap.keys.values() for key in keys]
    assert keymap.conflicts() == {}
    assert not RESERVED.keys() & keys
    assert list(map(read_key, keys)) == keys
    assert "(no key)" not in map(keymap.hint, keymap.keys)
    assert scheme.presets.get(preset, {}).keys() <= keymap.keys.keys()


def test_a_preset_takes_its_keys_from_whatever_had_them():
    assert Keymap(SCHEME, "wasd").keys == {"left": ("a", "left", "pad:left"), "fire": ("space",)}


def test_a_change_replaces_the_keys_of_its_action():
    keymap = Keymap(SCHEME, changes={"fire": ("f",), "gone": ("g",)})
    assert keymap.action("f").name == "fire"
    assert keymap.action("a") is keymap.action("g") is None


def test_a_conflict_is_listed_and_the_first_action_has_the_key():
    keymap = Keymap(SCHEME, changes={"fire": ("left",)})
    assert keymap.conflicts() == {"left": list(SCHEME.actions)}
    assert keymap.action("left").name == "left"


def test_hints_name_a_key_of_the_keyboard():
    assert (Keymap(SCHEME).hint("left"), Keymap(SCHEME).hint("left", False)) == ("←", "Left")
    assert Keymap(SCHEME, changes={"left": ("pad:left",)}).hint("left") == "(no key)"
    assert [label(key) for key in ("z", "page-up", "pad:a")] == ["Z", "PgUp", "Pad A"]


def test_keys_are_read_as_people_write_them():
    written = ["Z", "Page Up", "page_up", "Ctrl+X", "PAD:A", "_"]
    assert list(map(read_key, written)) == ["z", "page-up", "page-up", "ctrl+x", "pad:a", "_"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Esc", "always back"), ("Ctrl+C", "always quit"), ("spcae", "did you mean 'space'")],
)
def test_a_key_that_cannot_be_bound_says_why(text, reason):
    with pytest.raises(UnknownName, match=reason):
        read_key(text)


@pytest.mark.parametrize(
    ("game", "key", "own", "newer"),
    [("crystal", ".", "thrust_right", "step_right"), ("tactics", "z", "trade", "whole_field")],
)
def test_a_newer_action_neither_takes_nor_shows_a_players_own_key(game, key, own, newer):
    keymap = Keymap(load_scheme(game), changes={own: (key,)})
    assert keymap.action(key).name == own
    assert keymap.hint(newer) == "(no key)" and not keymap.conflicts()

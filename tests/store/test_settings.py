"""Reading and changing the settings file."""

import re

import pytest

from tests.support.samples import SAVED_AS, write
from textquest.core.errors import BadFile, NewerFile
from textquest.games import load_scheme
from textquest.store.settings import Settings, load_settings, read_settings, write_changes

TEXT = """\
# Mes réglages
Theme = "High Contrast" # For the train.
speed = 75

# Left-handed.
[bindings.Crystal]
# Under the thumb.
Jump-Left = ["A", "Page Up"]
left = ["é"] # AZERTY.
"""
KEYS = {"jump_left": ("a", "page-up"), "left": ("é",)}
MINE = Settings(theme="high-contrast", speed=75, bindings={"crystal": KEYS})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def read(path):
    return read_settings(path, load_scheme)


def write_settings(path, settings):
    """Change to `settings` from whatever the file gives."""
    write_changes(path, load_settings(path, load_scheme)[0], settings, load_scheme)


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_settings_load_and_keep_their_comments_however_they_were_saved(path, saved_as):
    path.write_bytes(SAVED_AS[saved_as](TEXT))
    assert read(path) == MINE
    keys = {**KEYS, "left": ("h",), "right": ()}
    changed = MINE._replace(theme="monochrome", sound=False, bindings={"crystal": keys})
    write_settings(path, changed)
    assert read(path) == changed
    for comment in ("Mes réglages", "For the train.", "Left-handed.", "Under the thumb.", "AZERTY"):
        assert f"# {comment}" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "",
        TEXT,
        "bindings = {}",
        "[bindings]",
        '"theme" = "monochrome"\n"speed" = 50',
        'theme = """\nmonochrome"""',
        'Bindings.Crystal.down = ["n"]',
        'bindings = {dungeon = {down = ["n"]}}',
        '[bindings.dungeon]\ndown = [\n  "n", # One.\n  "m"\n]',
        '[Bindings]\n[bindings.crystal]\ndown = ["n"]',
        'bindings.crystal.down = ["n"]',
        'bindings.crystal.down = ["n"]\nspeed = 50\nbindings.crystal.left = ["m"]',
        'bindings = {crystal = {down = ["n"]}}',
        '[bindings]\ncrystal = {down = ["n"]}',
    ],
)
@pytest.mark.parametrize("settings", [MINE, Settings()], ids=["rebound", "reset"])
def test_what_is_written_is_read_back_whatever_was_there(path, text, settings):
    write_settings(write(path, f"# Mine.\n{text}"), settings)
    assert read(path) == settings
    assert "# Mine.\n" in path.read_text(encoding="utf-8")


def test_the_first_write_makes_the_file(path):
    write_settings(path, MINE)
    assert read(path) == MINE
    assert path.read_text(encoding="utf-8").startswith("format = 1\n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("speed", "sped", "3: unknown key 'sped'; did you mean 'speed'?"),
        ("High Contrast", "monocrome", "2: unknown theme 'monocrome'; did you mean 'monochrome'?"),
        ("75", "49", "3: 'speed' is 49; expected 50 to 100"),
        ("75", "101", "3: 'speed' is 101; expected 50 to 100"),
        (
            "Crystal",
            "cristal",
            "6: unknown game 'cristal'; did you mean 'crystal'? (bindings.cristal)",
        ),
        (
            "left =",
            "lefft =",
            "9: unknown key 'lefft'; did you mean 'left'? "
            "(bindings.crystal.lefft, in the table on line 6)",
        ),
        (
            '"é"',
            '"entr"',
            "9: unknown key 'entr'; did you mean 'enter'? "
            "(bindings.crystal.left, in the table on line 6)",
        ),
        (
            '"é"',
            '"Esc"',
            "9: 'Esc' can't be bound: it is always back "
            "(bindings.crystal.left, in the table on line 6)",
        ),
        (
            '["é"]',
            '"é"',
            "9: 'bindings.crystal.left' is 'é'; expected a list (in the table on line 6)",
        ),
    ],
)
def test_a_mistake_is_reported_and_stays_in_the_file(path, old, new, message):
    write(path, broken := TEXT.replace(old, new))
    with pytest.raises(BadFile) as caught:
        read(path)
    assert str(caught.value) == f"{path}:{message}"
    write_settings(path, load_settings(path, load_scheme)[0]._replace(ascii=True))
    assert path.read_text(encoding="utf-8").replace("ascii = true\n", "") == broken


def test_settings_from_a_later_version_are_untouched(path):
    write(path, newer := "format = 2\nvolume = 11\n")
    with pytest.raises(NewerFile, match="format 2"):
        write_settings(path, MINE)
    assert (path.read_text(), list(path.parent.iterdir())) == (newer, [path])


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("speed", "sped", {"speed": 100}),
        ("75", "101", {"speed": 100}),
        ("75", '"fast"', {"speed": 100}),
        ("75", "75%", {"speed": 100}),
        ("75", "75\nspeed = 50", {}),
        ("75", "75\nsound = False", {}),
        ("75", "75\nremember to feed the cat", {}),
        ('"High Contrast"', "High Contrast", {"theme": "default"}),
        ('"High Contrast"', '"High Contrast', {"theme": "default"}),
        ('"High Contrast"', "“High Contrast”", {"theme": "default"}),
        ('"Page Up"]', '"Page Up"', {"bindings": {"crystal": {"left": ("é",)}}}),
        ('"Page Up"]', '\n  # Or:\n  "Page Up",\n]\nup = 3', {}),
        ('"é"', '"entr"', {"bindings": {"crystal": {"jump_left": ("a", "page-up")}}}),
        ("# AZERTY.", '\n[bindings.dungon]\nright = ["n"]', {}),
        ("# Left-handed.", '[bindings.dungon]\nright = ["n"]', {}),
    ],
)
def test_a_mistake_costs_only_its_own_value(path, old, new, lost):
    settings, error = load_settings(write(path, TEXT.replace(old, new)), load_scheme)
    assert settings == MINE._replace(**lost)
    with pytest.raises(BadFile, match=re.escape(str(error))):
        read(path)
    write_settings(path, settings._replace(ascii=True))
    assert load_settings(path, load_scheme)[0] == settings._replace(ascii=True)
    kept = path.read_text(encoding="utf-8").replace("ascii = true\n", "")
    assert kept == TEXT.replace(old, new).replace(" \n", "\n")
    write_settings(path, MINE)
    assert load_settings(path, load_scheme)[0] == MINE


@pytest.mark.parametrize("data", [b"format = 2\nspeed = 50\n", b"\x89PNG\0\0\0\xff"])
def test_nothing_is_taken_from_a_later_version_or_another_program(path, data):
    path.write_bytes(data)
    settings, error = load_settings(path, load_scheme)
    assert (settings, error.file) == (Settings(), str(path))


def test_a_file_that_is_not_text_is_set_aside(path):
    path.write_bytes(data := b"\x89PNG\0\0\0\xff")
    write_settings(path, MINE)
    assert read(path) == MINE and path.with_suffix(".toml.damaged").read_bytes() == data


def test_windows_line_ends_stay(path):
    path.write_bytes(b"# Mine.\r\nspeed = 50\r\n")
    write_settings(path, Settings(speed=75))
    assert path.read_bytes() == b"# Mine.\r\nspeed = 75\r\n"


@pytest.mark.parametrize("written", ["16", '"16"'])
def test_a_number_of_colours_needs_no_quotes(path, written):
    assert read(write(path, f"colours = {written}")).colours == "16"


def test_an_impossible_number_of_colours_is_told_the_choices(path):
    with pytest.raises(BadFile, match="is 64; expected one of auto, millions, 256, 16, 8, none"):
        read(write(path, "colours = 64"))

"""`textquest check` knows every file that the manual invites people to edit."""

import json
import shutil

import pytest

from tests.support.commands import ROOT, run
from tests.support.samples import SAVED_AS, STROLL, level, write

LEVELS = ROOT / "levels"
# The kind of the files in each folder. A sound's kind is its own name.
KINDS = {
    "acts": "act",
    "art": "art",
    "maps": "level",
    "places": "place",
    "quests": "quest",
    "regions": "region",
    "tables": "table",
    "templates": "template",
    "try-out": "level",
}
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A" * 43


def report(path):
    return json.loads(run("check", path, "--json").stdout)[0]


def samples():
    """Yield each of the games' tables and sounds, and the first file of every other kind."""
    for folder in sorted(LEVELS.glob("*/*/")):
        files = sorted(folder.glob("*.*"))
        if folder.name in ("tables", "sound") and folder.parent.name != "chargen":
            yield from files
        elif folder.name not in ("solutions", "releases", "__pycache__"):
            yield from files[:1]


@pytest.mark.parametrize("path", list(samples()), ids=lambda path: str(path.relative_to(LEVELS)))
def test_a_built_in_file_passes_and_so_does_a_copy_elsewhere(path, tmp_path):
    original, copy = report(path), report(shutil.copy(path, tmp_path))
    assert original["ok"], original
    assert original["kind"] == (
        path.stem if path.parent.name == "sound" else KINDS[path.parent.name]
    )
    assert copy == original | {"file": copy["file"]}


@pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])
def test_a_table_whose_name_is_shared_is_checked_for_its_own_game(game, tmp_path):
    name = "weapons.csv" if game == "dungeon" else "spells.csv"
    text = (LEVELS / game / "tables" / name).read_text(encoding="utf-8")
    (path := tmp_path / name.upper()).write_bytes(SAVED_AS["utf-16"](f"My table\n\n{text}"))
    title = {"crystal": "Crystal", "dungeon": "Caverns of Serpentile", "tactics": "Quest Creator"}
    assert report(path)["summary"] == f"{name}, for {title[game]}"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("crystal/sound/tune.toml", "tempo =", "temp =", "did you mean 'tempo'?"),
        ("dungeon/sound/effects.toml", 'wave = "', 'wave = "x', "unknown wave 'x"),
        ("crystal/tables/monsters.csv", ",green,", ",gren,", "did you mean 'green'?"),
        ("dungeon/tables/weapons.csv", "1d", "xd", "expected dice such as 2d6"),
        ("tactics/tables/heroes.csv", ",Male,", ",Mail,", "did you mean 'male'?"),
        ("crystal/acts/1.toml", "ruggedness = 2", "ruggedness = 99", "'skies.dawn.ruggedness' is"),
        ("crystal/acts/1.toml", 'mark = "%"', 'mark = "#"', "'#' is drawn twice"),
        ("crystal/acts/1.toml", 'stark = "█"', 'stark = "██"', "expected one narrow character"),
        ("crystal/acts/1.toml", 'bands = ["#12335c', 'bands = [] # "', "'skies.day.bands' has no"),
        ("dungeon/regions/caves.toml", 'inks = ["#', 'inks = ["#zz', "(tiles[1].inks, in the"),
        ("tactics/places/cave.toml", 'group = "', 'group = "x', "did you mean 'underground'?"),
        ("tactics/art/enemies.toml", 'kind = "enemy"', 'kind = "enemi"', "did you mean 'enemy'?"),
    ],
)
def test_a_mistake_in_a_copy_gets_its_line(tmp_path, file, old, new, message):
    text = (LEVELS / file).read_text(encoding="utf-8")
    found = report(path := write(tmp_path / (LEVELS / file).name, text.replace(old, new, 1)))
    line = text.count("\n", 0, text.index(old)) + 1
    assert found["error"].startswith(f"{path}:{line}: ") and message in found["error"]


def test_art_that_takes_away_what_other_art_uses_is_refused(tmp_path):
    assert "doesn't fit the other art" in report(write(tmp_path / "hair.toml", "[parts]"))["error"]


def test_a_tune_is_known_under_any_name_and_a_level_under_a_tunes(tmp_path):
    tune = shutil.copy(LEVELS / "crystal/sound/tune.toml", tmp_path / "my song")
    assert report(tune)["kind"] == "tune"
    assert report(write(tmp_path / "tune.toml", level(STROLL)))["kind"] == "level"
    nameless = write(tmp_path / "a.toml", level(STROLL).replace('game = "crystal"', ""))
    assert "'game' is missing" in report(nameless)["error"]


def test_a_table_with_a_mistyped_name_gets_the_nearest(tmp_path):
    assert "mean 'monsters.csv'?" in report(write(tmp_path / "monster.csv", "a,b"))["error"]


def test_a_list_of_keys_is_checked(tmp_path):
    path = tmp_path / "authorized_keys"
    assert report(write(path, f"# Zoë\n{PUBLIC_KEY} zoe\n"))["kind"] == "keys"
    assert report(write(path, f"{PUBLIC_KEY}\n{PUBLIC_KEY[:40]}\n"))["line"] == 2


def test_a_bot_is_compiled_and_not_run(tmp_path):
    assert report(write(tmp_path / "bot.py", "raise SystemExit(3)"))["kind"] == "bot"
    assert report(write(tmp_path / "bot.py", "\ndef act(game)\n"))["line"] == 2


@pytest.mark.parametrize("name", ["a.toml", "tune.toml", "monsters.csv", "a.qst", "sheet.html"])
def test_an_empty_file_and_a_binary_one_are_called_what_they_are(tmp_path, name):
    path = write(tmp_path / name, "")
    assert "empty" in report(path)["error"].removeprefix(str(path))
    path.write_bytes(bytes(range(256)))
    assert any(words in report(path)["error"] for words in ("not a text file", "a binary file"))


@pytest.mark.parametrize(
    "command", [["check"], ["play", "crystal", "--level"], ["bot", "crystal", "--level"]]
)
def test_a_damaged_file_is_reported_with_its_sound_previous_version(tmp_path, command):
    path = write(tmp_path / "mine.toml", level(STROLL)[:-9])
    before = write(tmp_path / "mine.toml.previous", level(STROLL))
    result = run(*command, path)
    assert result.exit_code == 1
    assert result.stderr.endswith(f"\nThe version before it loads, and is kept as {before}\n")
    write(before, "")
    assert "version before" not in run(*command, path).stderr


def test_a_quest_that_cannot_be_won_and_a_mistyped_picture_are_warned_of(tmp_path):
    rows = "rows = '''\n#########\n#.....#.#\n#.@...#*#\n#.....#.#\n#########\n'''\n"
    goal = '[goal]\nname = "the key"\npicture = "keyy"\n'
    quest = write(tmp_path / "a.qst", f'format = 1\nbackground = "forest"\n{rows}{goal}')
    assert report(quest)["summary"].split("; warning: ")[1:] == [
        "the key at [7, 2] can't be reached",
        "unknown picture 'keyy'; did you mean 'key'?",
    ]

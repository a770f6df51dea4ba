"""Opening, saving and drafts."""

import json
import re
import tomllib

import pytest

from tests.editor.commented_level import COMMENTED, WITH_A_SHARD
from tests.editor.editor_driver import Author
from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from tests.support.player import pasted
from textquest.editor.toml_patching import patched
from textquest.games import load_kit
from textquest.store.built_in_content import built_in_path
from textquest.store.drafts import list_drafts
from textquest.store.text_files import read_text


def contents(level):
    maps = getattr(level, "maps", None) or level.caverns
    return level.start, [drawn._replace(terrain=drawn.terrain.rows) for drawn in maps]


def test_every_built_in_level_is_saved_as_it_was_opened(saves, game):
    for level in load_kit(game).level_ids():
        path = built_in_path(game, "maps", f"{level}.toml")
        original = path.read_bytes()
        author = Author(saves, game, path)
        assert author.warnings == []
        author.press("s", level, "enter")
        assert (saves / game / "levels" / f"{level}.toml").read_bytes() == original
        # And not only because nothing was written anew.
        assert (
            author.doc_type.read("anew", author.doc_type.source_of(author.document))
            == author.document
        )
        assert contents(author.level) == contents(author.doc_type.load(read_text(path)))
        retitled = author.editor.opened.contents(author.document.with_key("title", "Mine")).decode()
        assert retitled == original.decode().replace(
            author.doc_type.name_of(author.document), "Mine", 1
        )


def test_a_built_in_file_is_never_overwritten(saves):
    path = built_in_path("crystal", "maps", "1-1.toml")
    author = Author(saves, "crystal", path)
    author.press("s")
    author.send(pasted(str(path)))
    author.press("enter")
    assert author.sees("never overwritten") and author.editor.opened.path is None


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_changes_only_what_it_touches(saves, level_file, ending):
    level_file.write_bytes(COMMENTED.replace("\n", ending).encode())
    author = Author(saves, "crystal", level_file)
    author.put("Sign", (5, 2))
    author.press("Middle", "enter", "p", "Mine", "enter", "esc", "s")
    wanted = COMMENTED.replace("Gift", "Mine").replace("?  ?", "?? ?")
    wanted = wanted.replace('    "Bye"', '    "Middle",\n    "Bye"')
    assert level_file.read_bytes().decode() == wanted.replace("\n", ending)


def test_a_comment_outlives_the_map_that_it_was_in():
    before = {"maps": [{"name": "One"}, {"name": "Two"}]}
    source = '[[maps]]\nname = "One"  # First.\n\n[[maps]]\nname = "Two"  # Second.\n'
    text = patched(source, before, {"maps": [{"name": "Two", "sky": "day"}]})
    assert tomllib.loads(text) == {"maps": [{"name": "Two", "sky": "day"}]}
    assert 'name = "Two"  # Second.' in text and "# First." in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_however_it_was_saved(saves, level_file, encoding):
    text = COMMENTED.replace("Gift", "Café").replace("[[maps]]\n", "[[Maps]]  \n")
    level_file.write_bytes(original := text.replace("\n", "\r\n").encode(encoding))
    author = Author(saves, "crystal", level_file)
    author.press("s")
    assert author.sees("Café") and level_file.read_bytes() == original
    author.put("Shard", (3, 1))
    author.press("s")
    assert "ok, level: Café" in run("check", level_file).output
    assert "# By the start." in level_file.read_text()


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("@ ?", "  ?", "There is no start"),
        ("@ ?", "@\t?", "A tab could be any width"),
        ("@ ?", "@漢?", "Unknown map character '漢'"),
        ('    "Bye",\n', "", "This sign says nothing"),
        ('    "Bye",\n', '    "Bye", "Spare",\n', "has 3 texts"),
        ("format = 1", "format = 1\nact = 'two'\nmade = 2026-01-01", "Unknown key 'made'"),
    ],
)
def test_what_the_game_refuses_can_be_edited_and_saved(saves, level_file, old, new, warning):
    level_file.write_text(COMMENTED.replace(old, new))
    author = Author(saves, "crystal", level_file)
    author.put("Shard", (3, 1))
    author.press("s", "t")
    assert author.sees("It can't be played yet") and warning in author.warnings[0]
    assert level_file.read_text() == COMMENTED.replace(old, new).replace(*WITH_A_SHARD)


def test_a_warning_leads_to_its_place(saves, level_file):
    level_file.write_text(COMMENTED.replace("\n####\n", "\n####\n#\\##\n"))
    author = Author(saves, "crystal", level_file)
    author.press("w", "enter")
    assert author.editor.here == (1, 1, 1)


@pytest.mark.parametrize(
    ("title", "name"), [("../../Über/Ann's .map", "über-anns-map"), ("???", "untitled")]
)
def test_a_title_is_never_a_path(crystal, saves, title, name):
    crystal.press("p", "enter", title, "enter", "esc", "s", "enter")
    assert [path.name for path in saves.rglob("*.toml")] == [f"{name}.toml"]
    listed = json.loads(run("levels", "crystal", "--own", "--json", "--saves", saves).stdout)
    assert listed == [{"file": str(saves / "crystal" / "levels" / f"{name}.toml"), "title": title}]


def test_saving_over_another_file_asks(crystal, level_file):
    crystal.save_as(str(level_file))
    assert crystal.sees("Replace it?") and level_file.read_text() == COMMENTED
    crystal.choose("Replace it")
    assert "My Level" in level_file.read_text()


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("for Ann", "for Ann/my-level.toml"),
        ("for\\ Ann/", "for Ann/my-level.toml"),
        ("new/", "new/my-level.toml"),
        ("for\\ Ann/gift", "for Ann/gift.toml"),
    ],
)
def test_saving_takes_a_folder_or_a_dropped_path(crystal, tmp_path, typed, file):
    (tmp_path / "for Ann").mkdir()
    crystal.press("s")
    crystal.send(pasted(f"{tmp_path}/{typed}"))
    crystal.press("enter")
    assert "My Level" in (tmp_path / file).read_text()


@pytest.mark.parametrize(
    ("answer", "drafts", "shards"),
    [
        ("Save and leave", 0, 1),
        ("Leave, and keep a draft for next time", 1, 0),
        ("Leave, and throw the changes away", 0, 0),
    ],
)
def test_leaving_asks_first(saves, level_file, answer, drafts, shards):
    author = Author(saves, "crystal", level_file)
    author.put("Shard", (3, 1))
    author.press("esc")
    author.choose(answer)
    assert (len(list_drafts(saves)), level_file.read_text().count("$")) == (drafts, shards)
    assert ("Keep editing" in author.text) == bool(drafts)


def test_opening_a_file_finds_its_draft_and_saving_ends_it(saves, level_file):
    author = Author(saves, "crystal", level_file)
    author.put("Shard", (3, 1))
    author.quit()
    author = Author(saves, "crystal", level_file)
    assert author.document.find("$")
    author.press("u")
    assert not author.document.find("$") and not author.editor.opened.unsaved
    author.press("y", "s")
    assert level_file.read_text() == COMMENTED.replace(*WITH_A_SHARD)
    assert list_drafts(saves) == {}


def test_a_story_half_typed_is_in_the_draft(dungeon, saves):
    dungeon.press("p", "down", "enter", "It's '''dark''' \\ here", "enter", "漢字")
    dungeon.quit()
    player = InProcessPlayer(saves)
    player.choose("Keep editing")
    assert player.shell.stack[-1].document.keys["story"] == "It's '''dark''' \\ here\n漢字"


def test_own_levels_are_listed_and_played_and_a_bad_one_hides_none(author, saves, game):
    author.save_as("good")
    (saves / game / "levels" / "bad.toml").write_text("format = ")
    author.press("esc")
    author.choose("Crystal" if game == "crystal" else "Caverns of Serpentile", "Your levels", "bad")
    assert author.sees("ad.toml:1:")
    author.choose("Open it in the editor")
    assert author.sees("This needs a text editor")
    author.choose("OK", "My Level")
    assert author.game.world.level.title == "My Level"


def write_largest(path, game, actors):
    key, air, monster, goal = ("maps", " ", "i", "C") if game == "crystal" else ("caverns", *".z>")
    inner = ("@" + goal + monster * (actors - 2)).ljust(998 * 998, air)
    rows = ["#" * 1000, *(f"#{inner[at : at + 998]}#" for at in range(0, len(inner), 998))]
    rows[10] = "#" * 1000  # The survey of what is in reach need not walk a million cells.
    head = f'format = 1\ngame = "{game}"\ntitle = "Vast"\n[[{key}]]\nname = "Vast"\n'
    path.write_text(head + "rows = '''\n" + "\n".join([*rows, "#" * 1000, "'''\n"]))


def test_the_largest_map_is_checked_and_edited_up_to_the_limit(saves, game, tmp_path):
    write_largest(path := tmp_path / "vast.toml", game, actors=5000)
    assert "ok, level: Vast" in run("check", path).output
    author = Author(saves, game, path)
    assert author.warnings == []
    author.point(990, 990)
    author.put("Start", (991, 990))
    author.put("Bird" if game == "crystal" else "Ghost", (990, 990))
    author.press("s")
    assert author.warnings == ["The map has 5,001 actors; the limit is 5,000."]
    assert "vast.toml:6: the map has 5,001 actors" in run("check", path).stderr


def test_the_examples_in_the_manual_load(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/levels.md").read_text(), re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        (tmp_path / "example.toml").write_text(example)
        assert "ok, level" in run("check", tmp_path / "example.toml").output

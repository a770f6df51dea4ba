"""Saving a file that a text editor, another editor or the generator has changed meanwhile."""

import shutil
import tomllib

import pytest

from tests.chargen.sample_characters import GENERATOR, add_to_roster, npc
from tests.editor.commented_level import COMMENTED, WITH_A_SHARD
from tests.editor.editor_driver import Author, open_in_editor
from tests.support.commands import ROOT
from tests.support.in_process import InProcessPlayer
from textquest.store.drafts import list_drafts
from textquest.store.save_file import dump_save, read_save

SAMPLES = ROOT / "saves/formats/v1/player"
ASKED = "Save mine under another name"
SKY, PAR = "#..........#", "par = 90  # Seconds.\n"
HALL = '''\
format = 1
game = "dungeon"
title = "Hall"

[[caverns]]
name = "The Hall"
rows = """
########
#@....>#
########
"""
'''


def retype(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def add_par(path):
    retype(path, "format = 1\n", f"format = 1\n{PAR}")


def with_a_shard(saves, path):
    author = Author(saves, "crystal", path)
    author.put("Shard", (3, 1))
    return author


def sample(saves, file):
    (saves / file).parent.mkdir(parents=True)
    return shutil.copyfile(SAMPLES / file, saves / file)


def test_a_story_typed_in_a_text_editor_outlives_two_saves(saves, tmp_path):
    (hall := tmp_path / "hall.toml").write_text(HALL)
    author = Author(saves, "dungeon", hall)
    retype(hall, 'title = "Hall"\n', 'title = "Hall"\nstory = "x"\n')
    author.put("Ghost", (3, 1))
    author.press("s")
    assert author.sees("together with the changes")
    author.put("Ghost", (4, 1))
    author.press("s")
    level = tomllib.loads(hall.read_text())
    assert level["story"] == "x" and level["caverns"][0]["rows"].count(".") == 2


def test_a_merge_keeps_their_comments_and_cells_and_undo_takes_back_only_ours(saves, level_file):
    author = with_a_shard(saves, level_file)
    add_par(level_file)
    retype(level_file, "#          #", "#       +  #")
    theirs = level_file.read_text()
    author.press("s")
    assert level_file.read_text() == theirs.replace("#       +  #", "#  $    +  #")
    author.press("u", "s")
    assert level_file.read_text() == theirs


def test_saving_with_no_edits_takes_in_the_file_and_leaves_it_alone(saves, level_file):
    author = Author(saves, "crystal", level_file)
    retype(level_file, "'Gift'", "'Present'")
    theirs = level_file.read_text()
    author.press("s")
    assert author.sees("Present") and level_file.read_text() == theirs


def test_two_editors_each_keep_their_sign(saves, level_file):
    authors = Author(saves, "crystal", level_file), Author(saves, "crystal", level_file)
    for author, x, words in zip(authors, (3, 8), ("First", "Last"), strict=True):
        author.put("Sign", (x, 2))
        author.press(words, "enter", "s")
    assert tomllib.loads(level_file.read_text())["maps"][0]["signs"] == [
        "First",
        "Hello",
        "Bye",
        "Last",
    ]


@pytest.mark.parametrize("when", ["before it is resumed", "after it is resumed"])
def test_an_older_draft_is_merged_with_its_file(saves, level_file, when):
    with_a_shard(saves, level_file).quit()
    if when.startswith("before"):
        add_par(level_file)
    player = InProcessPlayer(saves)
    player.choose("Keep editing")
    if when.startswith("after"):
        add_par(level_file)
    theirs = level_file.read_text()
    player.press("s")
    assert level_file.read_text() == theirs.replace(*WITH_A_SHARD)


def test_a_draft_that_does_not_say_what_its_file_held_asks(saves, level_file):
    with_a_shard(saves, level_file).quit()
    [draft] = list_drafts(saves)
    (save := read_save(draft)).data.pop("base", None)
    draft.write_bytes(dump_save(save))
    add_par(level_file)
    player = InProcessPlayer(saves)
    player.choose("Keep editing")
    player.press("s")
    assert player.sees(ASKED) and PAR in level_file.read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#          #", "#  +       #"),  # The same cell.
        (SKY, f"{SKY}\n{SKY}"),  # Every cell has moved.
        ("[[maps]]  #", "[[maps]  #"),
    ],
)
def test_what_cannot_be_merged_is_asked_about_and_both_can_be_kept(saves, level_file, old, new):
    author = with_a_shard(saves, level_file)
    retype(level_file, old, new)
    author.press("s")
    author.choose(ASKED)
    author.press("mine", "enter")
    assert level_file.read_text() == COMMENTED.replace(old, new)
    assert (saves / "crystal/levels/mine.toml").read_text() == COMMENTED.replace(*WITH_A_SHARD)


def test_changes_that_together_break_the_level_are_asked_about(saves, level_file):
    author = Author(saves, "crystal", level_file)
    author.put("Start", (3, 1))
    retype(level_file, "# @ ?", "#@  ?")
    author.press("s")
    assert author.sees(ASKED) and level_file.read_text().count("@") == 1


def test_replacing_asks_again_if_the_file_changes_under_the_question(saves, level_file):
    author = with_a_shard(saves, level_file)
    retype(level_file, "#          #", "#  +       #")
    author.press("s")
    add_par(level_file)
    author.choose("Replace it with mine")
    assert PAR in level_file.read_text()
    author.choose("Replace it with mine")
    assert level_file.read_text() == COMMENTED.replace(*WITH_A_SHARD)


def test_a_file_that_was_damaged_meanwhile_is_set_aside_when_it_is_replaced(saves, level_file):
    author = with_a_shard(saves, level_file)
    retype(level_file, "[[maps]]", "[[maps]")
    damaged = level_file.read_text()
    author.press("s")
    assert author.sees("can't be read") and level_file.read_text() == damaged
    author.choose("Replace it with mine")
    assert level_file.with_name("gift.toml.damaged").read_text() == damaged
    assert level_file.read_text() == COMMENTED.replace(*WITH_A_SHARD)


def test_a_later_versions_file_is_never_replaced(saves, level_file):
    author = with_a_shard(saves, level_file)
    retype(level_file, "format = 1", "format = 99")
    author.press("s")
    assert author.sees(ASKED) and "Replace it" not in author.text


def test_a_new_file_that_has_appeared_meanwhile_is_asked_about(saves, tmp_path):
    author = Author(saves, "crystal", path := tmp_path / "new.toml")
    path.write_text(COMMENTED)
    author.press("s")
    assert author.sees(ASKED) and path.read_text() == COMMENTED


def test_save_as_replaces_no_file_of_another_kind(crystal, tmp_path):
    (hall := tmp_path / "hall.toml").write_text(HALL)
    crystal.save_as(str(hall))
    assert crystal.sees("isn't a") and "Replace it" not in crystal.text


def test_two_copies_on_one_draft_keep_a_draft_each(saves, level_file):
    with_a_shard(saves, level_file).quit()
    authors = Author(saves, "crystal", level_file), Author(saves, "crystal", level_file)
    for x, author in enumerate(authors, 5):
        author.put("Shard", (x, 1))
        author.quit()
    rows = {draft.text.split(SKY)[1].split("\n")[1] for draft in list_drafts(saves).values()}
    assert rows == {"#  $ $     #", "#  $  $    #"}


def test_a_quest_is_merged(saves):
    path = sample(saves, "tactics/quests/own.qst")
    player = open_in_editor(saves, "tactics", path)
    player.press("q", "enter", "Zoe", "enter", "esc")
    retype(path, "format = 1\n", "# Theirs.\nformat = 1\nparty_size = 3\n")
    player.press("s")
    quest = tomllib.loads(text := path.read_text())
    assert (quest["title"], quest["party_size"]) == ("Zoe", 3) and "# Theirs." in text


def test_the_generator_and_the_party_editor_lose_nothing_of_each_other(saves):
    path = sample(saves, "tactics/parties/own.pty")
    retype(path, "format = 1\n", "# Mine.\nformat = 1\n")
    before = tomllib.loads(path.read_text())
    editor = open_in_editor(saves, "tactics", path)
    editor.press("enter", "Zoe", "enter")
    add_to_roster(saves, npc(name="Bex"))
    generator = InProcessPlayer(saves)
    generator.choose(GENERATOR, "View a character")
    generator.press("enter", "t", "enter")
    assert generator.sees("Bex has joined") and "# Mine." in path.read_text()
    editor.press("s")
    party = tomllib.loads(path.read_text())
    assert (party["name"], party["heroes"][:-1]) == ("Zoe", before["heroes"])
    assert party["heroes"][-1]["name"] == "Bex" and editor.sees("Bex")

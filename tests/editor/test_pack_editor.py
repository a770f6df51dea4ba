"""The pack editor, used as a player would use it."""

import os
import re
from concurrent.futures import CancelledError

import pytest

from tests.editor.pack_driver import PackAuthor, write_pack
from tests.support.full_disk import no_space_left
from tests.support.in_process import InProcessPlayer
from textquest.games import load_kit
from textquest.input.events import Key
from textquest.packs.checks import begin_level
from textquest.store import pack_library
from textquest.store.drafts import list_drafts
from textquest.store.pack_library import open_pack


@pytest.fixture
def folder(saves):
    return write_pack(saves, "dungeon")


@pytest.fixture
def author(saves, folder):
    return PackAuthor(saves, "dungeon", folder)


def test_a_pack_is_made_from_nothing(saves):
    author = PackAuthor(saves, "dungeon")
    author.do("New pack")
    author.answer("Three Cellars")
    assert author.top.folder == saves / "dungeon" / "packs" / "three-cellars"
    author.do("Add a", "A new")
    author.answer("Pack")
    assert author.top.opened.path.stem == "pack-2"
    author.do("esc", "Add a", "A copy of a built-in", "enter", "Story", "cheese", "esc")
    pack = open_pack(author.top.folder)
    assert (pack.title, pack.story, len(pack.levels)) == ("Three Cellars", "cheese", 2)
    assert author.sees("1. Pack") and author.sees("not won") and pack.id != "three cellars"


def test_the_packs_menu_leads_to_a_pack_with_no_levels(saves):
    write_pack(saves, "crystal", ())
    player = InProcessPlayer(saves)
    player.choose("Crystal", "Packs")
    assert "no levels yet" in player.text and "Make a pack" in player.text
    player.choose("Cellars")
    assert player.sees("Add a level")


def test_changes_keep_the_comments_and_the_passwords(author, folder):
    number = open_pack(folder).number
    author.do("]")
    assert "changes what they open" in author.text
    author.do("Title")
    author.answer("Vaults")
    pack, text = open_pack(folder), (folder / "pack.toml").read_text()
    assert (pack.title, pack.number, list(pack.levels)) == ("Vaults", number, ["two", "one"])
    assert text.startswith("# Mine.\n") and '"Vaults"  # For now.' in text


def test_a_pad_takes_a_level_out_and_brings_it_back(author, folder):
    def tap(*buttons):
        for button in buttons:
            author.tell(Key(f"pad:{button}"))
            author.settle()

    tap("x")
    assert author.manifest["levels"] == ["two.toml"] and (folder / "one.toml").exists()
    tap("down", "a", "up", "a")
    assert author.manifest["levels"] == ["two.toml", "one.toml"]
    tap("l")
    assert author.manifest["levels"] == ["one.toml", "two.toml"]


def test_missing_and_broken_levels_can_be_mended(saves, folder):
    (folder / "one.toml").unlink()
    (folder / "two.toml").write_text((folder / "two.toml").read_text().replace("@", "."))
    author = PackAuthor(saves, "dungeon", folder / "pack.toml")
    assert "missing" in author.text and "must fix" in author.text
    author.do("Two", "Edit it")
    assert "Cheese Mite" in [brush.name for brush in author.top.brushes()]
    author.do("esc", "up", "enter", "Make it anew", "s", "esc")
    assert author.sees("1. My Level") and "missing" not in author.text


def test_a_level_outside_the_folder_is_never_opened(saves, folder):
    manifest = folder / "pack.toml"
    manifest.write_text(manifest.read_text().replace("one.toml", "../out.toml"))
    author = PackAuthor(saves, "dungeon", folder)
    author.do("e")
    assert author.sees("leads outside the pack")
    author.do("enter", "delete")
    assert author.sees("1. Two")


def test_an_outside_edit_is_merged_or_asked_about(author, folder):
    manifest = folder / "pack.toml"
    manifest.write_text(manifest.read_text() + 'author = "Me"\n')
    author.do("]")
    assert (author.manifest["author"], author.manifest["levels"][0]) == ("Me", "two.toml")
    manifest.write_text(re.sub('"two.toml", ?', "", manifest.read_text()))
    author.do("[", "Use the other version")
    assert author.manifest["levels"] == author.top.document.levels == ["one.toml"]


def test_a_story_survives_a_hang_up(saves, author, folder):
    author.do("Story", "cheese")
    author.quit()
    player = InProcessPlayer(saves)
    player.choose("Keep editing")
    player.watch(0.3)
    assert open_pack(folder).story == "cheese" and not list_drafts(saves)


def test_a_change_survives_a_full_disk(author, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space_left)
        author.do("]", "Go back")
        assert author.sees("not saved") and author.manifest["levels"][0] == "one.toml"
    author.do("Check", "esc")
    assert author.manifest["levels"][0] == "two.toml"


def test_a_pack_is_checked_written_installed_copied_and_deleted(saves, author, folder, tmp_path):
    author.do("Deep check")
    assert author.sees("2. two.toml") and author.sees("The expert bot won")
    author.do("esc", "Write the")
    author.answer(str(tmp_path / "gift"))
    assert author.sees("isn't proved") and open_pack(tmp_path / "gift.tqpack").title == "Cellars"
    author.do("enter", "Install it", "enter", "Delete the pack", "Delete it")
    assert not folder.exists()
    (installed,) = pack_library.installed_packs(saves, "dungeon").values()
    author = PackAuthor(saves, "dungeon")
    author.do("Start from a copy", "Cellars", "enter")
    copy = open_pack(author.top.folder)
    assert copy.title == "My Cellars" and copy.id != installed.id
    assert list(copy.files) == list(installed.files)


def test_the_deep_check_waits_for_the_servers_allowance_and_can_be_cancelled(author):
    author.shell.job_delay = lambda used: 60
    author.click("Deep check")
    author.watch(0.2)
    job = author.top.job
    assert not job.done()
    author.press("esc")
    assert isinstance(job.exception(10), CancelledError) and author.sees("Play it through")


def test_the_search_for_dead_ends_reports_its_steps(saves):
    kit, steps = load_kit("crystal"), []
    game = begin_level(kit, open_pack(write_pack(saves, "crystal")), "one")
    kit.faults(game, lambda: steps.append(1))
    assert steps


def test_playing_it_through_opens_the_packs_own_title(author):
    author.do("Play it through")
    assert author.top.pack.title == "Cellars"
    author.do("Leave")
    assert author.sees("Deep check")


def test_a_hosted_player_writes_only_in_the_own_folder(saves, author, tmp_path):
    author.shell.hosted = True
    author.do("Write the")
    author.answer(str(tmp_path / "gift"))
    assert [path.parent for path in tmp_path.rglob("*.tqpack")] == [saves / "dungeon" / "exports"]


def test_a_folder_that_was_given_by_its_path_is_not_offered_for_deleting(saves, tmp_path):
    author = PackAuthor(saves, "dungeon", write_pack(tmp_path / "elsewhere", "dungeon"))
    assert "Install it" in author.text and "Delete" not in author.text

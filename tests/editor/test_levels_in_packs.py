"""The level, quest and party editors, on files in a pack's folder."""

import pytest

from tests.editor.pack_driver import PackAuthor, write_pack
from textquest.core.game import Content
from textquest.editor.undo_history import MapSpot
from textquest.games.tactics.files.parties import pack_party
from textquest.store.pack_library import open_pack

GAMES = ["crystal", "dungeon", "tactics"]


def opened(saves, game):
    return PackAuthor(saves, game, write_pack(saves, game, ["one"]))


def from_the_start(author, game):
    author.do(*["t"] if game == "tactics" else ["o", "Play from the start"])
    author.win()


@pytest.mark.parametrize("game", GAMES)
def test_only_a_win_of_the_saved_level_from_its_start_is_proof(saves, game):
    author = opened(saves, game)
    solutions = author.top.folder / "solutions"
    author.do("e")
    editor = author.top
    if game != "tactics":
        author.do("t")
        author.win()
    editor.select_brush(next(b for b in editor.brushes() if b.name == "Cheese Mite"))
    editor.go_to(MapSpot(0, *{"crystal": (7, 1), "dungeon": (1, 3), "tactics": (28, 1)}[game]))
    author.do("enter")
    assert editor.opened.unsaved and not any(warning.fatal for warning in editor.warnings())
    from_the_start(author, game)
    assert author.top is editor and not solutions.exists()
    author.do("s")
    from_the_start(author, game)
    author.do("esc")
    assert author.sees(", 1 proved")


@pytest.mark.parametrize("game", GAMES)
def test_a_level_is_played_alone_for_proof(saves, game):
    author = opened(saves, game)
    assert author.sees(", 0 proved")
    author.do("p")
    author.win()
    assert author.sees(", 1 proved")


def test_the_dungeon_draws_and_offers_the_packs_rows(saves):
    author = opened(saves, "dungeon")
    author.do("e")
    assert author.sees("Qq")
    author.do("p", "Gear", "Cheese Knife", "esc", "esc")
    assert author.top.document.keys["gear"] == ["Cheese Knife"] and not author.top.warnings()


def test_a_level_saved_outside_its_pack_loses_the_packs_rows(saves):
    author = opened(saves, "dungeon")
    author.do("e", "o", "Save as", "enter")
    assert any(warning.fatal for warning in author.top.warnings())


def test_a_quest_that_needs_its_pack_is_not_saved_outside_it(saves):
    author = opened(saves, "tactics")
    author.do("e", "o", "Save as", "enter")
    assert author.sees("must stay in that pack") and not (saves / "tactics" / "quests").exists()


def test_a_packs_party_may_have_the_packs_heroes(saves):
    author = opened(saves, "tactics")
    folder = author.top.folder
    author.do("Party", "An included party", "enter")
    assert pack_party(Content.of(open_pack(folder)))
    author.do("Party", "A new party", "end", "enter")
    assert 'preset = "Brie"' in author.top.opened.path.read_text()
    assert [hero.name for hero in pack_party(Content.of(open_pack(folder))).heroes] == ["Brie"]

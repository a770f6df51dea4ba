"""Which screens watchers may see, and the mark that tells a player of them."""

import re

import pytest

from tests.support.player import FOCUS_LOST, PLAYING, pasted
from tests.support.samples import password_of
from textquest.games import load_frontend
from textquest.remote.messages import Player
from textquest.remote.watching.spectator_view import draw_watched_mark, public_frame


def seen_by_watchers(player):
    return "\n".join(public_frame(player.shell.stack, (80, 24)).canvas.lines())


def test_the_caverns_options_and_equipment_are_private_and_the_map_is_not(player):
    password = password_of("dungeon", "2")
    player.choose("Enter a password")
    player.press(pasted(password), "enter")
    player.sees("♥")
    for key in (FOCUS_LOST, "down", "enter"):
        player.press(key)
        assert password in player.text
        assert "♥" in seen_by_watchers(player) and password not in seen_by_watchers(player)
    player.sees("Pieces of heart")
    player.press("esc")
    player.choose("Map")
    assert seen_by_watchers(player).splitlines()[:10] == player.text.splitlines()[:10]


def test_quest_creator_is_public_in_town_but_a_name_being_typed_is_not(player):
    player.choose("Quest Creator", "New game")
    assert not seen_by_watchers(player)
    player.press("enter", "enter")
    player.sees("is in town")
    player.press("end", "enter", pasted("my secret"))
    player.sees("my secret")
    assert "is in town" in seen_by_watchers(player) and "secret" not in seen_by_watchers(player)


def test_the_generator_is_private(player):
    player.choose("Powers & Perils")
    player.press("enter")
    assert not seen_by_watchers(player)


@pytest.mark.parametrize("game", ["crystal", "dungeon", "tactics"])
def test_an_editor_is_private_and_so_is_a_game_opened_from_it(player, game):

    editor = load_frontend(game).editors()[0]
    editor.open_built_in(player.shell, editor.doc_type.built_in_documents()[0])
    player.practise(game)
    assert not seen_by_watchers(player)


def test_a_new_scene_is_private_even_if_it_extends_a_public_one(player):
    player.start_new_game()
    assert PLAYING in seen_by_watchers(player)
    play = player.shell.stack[-1]
    play.__class__ = type("Later", (type(play),), {})
    assert not seen_by_watchers(player)


def test_the_mark_hides_none_of_the_towns_words_and_a_box_has_every_name(player):
    def marked():
        watchers = [Player(f"{number}", f"watcher{number}") for number in range(3)]
        draw_watched_mark(player.terminal.canvas, watchers, player.shell.stack[-1])
        return player.text

    player.choose("Quest Creator", "New game")
    player.press("enter", "enter")
    words = re.findall(r"\w+", player.text)
    assert "Watched by watcher0 +2" in marked() and set(words) < set(re.findall(r"\w+", marked()))
    player.press("enter")
    assert "Watched by watcher0, watcher1, watcher2" in marked()


@pytest.mark.parametrize("game", ["crystal", "dungeon"])
@pytest.mark.parametrize("name", ["jo", "a-very-long-name-indeed"])
def test_in_play_the_mark_covers_none_of_the_world(player, game, name):
    player.practise(game)
    canvas = player.terminal.canvas
    top_bar, *world, _ = canvas.lines()
    draw_watched_mark(canvas, [Player("1", name)], player.shell.stack[-1])
    assert "Watched" in player.text and canvas.lines()[1:-1] == world
    assert set(top_bar.split()) <= set(canvas.lines()[0].split())

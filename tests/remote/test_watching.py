"""Watchers see games and nothing private, and the player always knows of them."""

import re
import signal
import time
from contextlib import contextmanager

import pytest

from tests.remote.loopback_server import eventually
from tests.support.in_process import InProcessPlayer
from tests.support.player import FOCUS_LOST, LAUNCHER, PAUSED, PLAYING, pasted
from textquest.games import load_frontend, load_kit
from textquest.store.save_file import Save, dump_save


def password_of(game, level):
    kit = load_kit(game)
    return kit.password(kit.new_game(level, 0, "normal").setup)


@contextmanager
def watched(server, name, watcher_name):
    """Yield a player at the launcher, a watcher, and a way to wait while both keep reading."""
    with server.player(name) as player, server.player(watcher_name) as watcher:

        def until(condition):
            eventually(condition, "saw it", player, watcher)

        player.choose("Watch", "Others may watch me")
        player.sees("Yes")
        player.press("esc")
        player.sees(LAUNCHER)
        watcher.choose("Watch", name)
        until(lambda: f"Watching {name}" in watcher.text)
        yield player, watcher, until


def test_a_watcher_gets_the_game_but_no_password_typed_or_shown(server):
    password = password_of("crystal", "1-2")
    with watched(server, "jo", "kim") as (jo, kim, until):
        jo.choose("Enter a password")
        jo.send(pasted(password))
        jo.sees(password)
        pause = time.monotonic() + 0.2  # Time for a leak to arrive.
        until(lambda: time.monotonic() > pause)
        assert password not in kim.text
        jo.press("enter")
        until(lambda: "♥" in kim.text)
        if PAUSED not in jo.text:
            jo.press("esc")
        until(lambda: password in jo.text and "who is in a menu" in kim.text)
        assert "♥" in kim.text
        for private in (*password.split("-"), "Saving in slot"):
            assert private.encode() not in kim.output


def test_a_watched_player_sees_who_for_as_long_as_it_lasts_and_can_end_it(server):
    with watched(server, "lu", "mo") as (lu, mo, until):
        until(lambda: "Watched by mo" in lu.text and "lu isn't in a game" in mo.text)
        lu.choose("Watch")
        lu.sees("Watching you: mo (key ")
        assert "Watched by mo" in lu.text
        mo.press("esc")
        until(lambda: "Watched by" not in lu.text)
        mo.choose("lu")
        until(lambda: "Watched by mo" in lu.text)
        lu.choose("Others may watch me")
        until(lambda: "lu is no longer on show" in mo.text and "Watched by" not in lu.text)


def test_the_permission_ends_with_the_visit_even_if_an_old_server_kept_it(server):
    note = Save("server", "the last visit", 0, {"playing": False, "watchable": True})
    server.saves("nat").mkdir(parents=True)
    (server.saves("nat") / "visit.records").write_bytes(dump_save(note))
    for visit in (1, 2):
        with server.player("nat") as nat:
            nat.choose("Watch")
            nat.sees("Others may watch me")
            assert "Yes" not in nat.text
            nat.press("enter")
            nat.sees("Yes")
            nat.signal(signal.SIGKILL)
            server.logs(f"(?s)('nat' [^\n]* left .*){{{visit}}}")


def seen_by_watchers(player):
    from textquest.remote.watching.spectator_view import public_frame

    return "\n".join(public_frame(player.shell.stack, (80, 24)).canvas.lines())


@pytest.fixture
def player(tmp_path):
    player = InProcessPlayer(tmp_path)
    yield player
    player.quit()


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

    kit = load_kit(game)
    editor = load_frontend(kit.name).editors()[0]
    editor.open_built_in(player.shell, editor.doc_type.built_in_documents()[0])
    load_frontend(kit.name).open_practice(player.shell, kit.new_game(None, 0, "normal"), None)
    assert not seen_by_watchers(player)


def test_a_new_scene_is_private_even_if_it_extends_a_public_one(player):
    player.start_new_game()
    assert PLAYING in seen_by_watchers(player)
    play = player.shell.stack[-1]
    play.__class__ = type("Later", (type(play),), {})
    assert not seen_by_watchers(player)


def test_the_mark_hides_none_of_the_towns_words_and_a_box_has_every_name(player):
    from textquest.remote.watching.spectator_view import draw_watched_mark
    from textquest.remote.watching.spectators import Spectator

    def marked():
        watchers = [Spectator(f"watcher{number}", "") for number in range(3)]
        draw_watched_mark(player.terminal.canvas, watchers, player.shell.stack[-1])
        return player.text

    player.choose("Quest Creator", "New game")
    player.press("enter", "enter")
    words = re.findall(r"\w+", player.text)
    assert "Watched by watcher0 +2" in marked() and set(words) < set(re.findall(r"\w+", marked()))
    player.press("enter")
    assert "Watched by watcher0, watcher1, watcher2" in marked()

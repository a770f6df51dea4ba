"""Watchers see games and nothing private, and the player always knows of them."""

import re
import signal
import zlib
from base64 import b64decode

import pytest

from tests.remote.loopback_server import eventually
from tests.support.player import FOCUS_LOST, LAUNCHER, PAUSED, PLAYING, pasted
from textquest.canvas.canvas import Canvas
from textquest.games import load_frontend, load_kit
from textquest.remote.messages import Player, Preferences
from textquest.remote.protocol import BadMessage, Refused
from textquest.remote.watching.frames import pack_frame, unpack_frame
from textquest.remote.watching.service import MAX_WATCHERS
from textquest.remote.watching.spectator_view import draw_watched_mark, public_frame
from textquest.ui import styles


def password_of(game, level):
    kit = load_kit(game)
    return kit.password(kit.new_game(level, 0, "normal").setup)


def allow_watchers(player):
    player.choose("Account", "Others may watch me")
    player.sees("Yes, on this visit")
    player.press("esc")
    player.sees(LAUNCHER)
    return player


def watch(watcher, player):
    watcher.sees("►")
    watcher.choose(player.shell.player.name)
    watcher.sees("isn't in a game")


def test_a_watcher_gets_the_game_and_a_word_in_but_no_password_typed_or_shown(server):
    password = password_of("crystal", "1-2")
    with server.player("jo") as jo, server.player("kim") as kim:

        def until(condition):
            eventually(condition, "saw it", jo, kim)

        allow_watchers(jo)
        until(lambda: "V watch" in kim.text)
        kim.press("v")
        until(lambda: "Watched by kim" in jo.text and "jo isn't in a game" in kim.text)
        jo.choose("Enter a password")
        jo.send(pasted(password))
        jo.sees(password)
        jo.press("enter")
        until(lambda: "♥" in kim.text)
        kim.press("enter", pasted("jump!"), "enter")
        until(lambda: "kim: jump!" in jo.emulator.lines()[-1])
        jo.press("/", pasted("not yet"), "enter")
        until(lambda: "jo: not yet" in kim.emulator.lines()[-1] and password in jo.text)
        assert PAUSED in jo.text and "♥" in kim.text
        for private in (*password.split("-"), "Saving in slot"):
            assert private.encode() not in kim.output

        def is_refused():
            kim.press("enter")
            kim.send(pasted("again"))
            kim.sees("Say: again")
            kim.press("enter")
            kim.wait_until(lambda: "Not so fast" in kim.text or "Say:" not in kim.text)
            return "the limit is 5 lines" in kim.text

        until(is_refused)
        kim.press("\t")
        kim.choose("Mute or report jo", "Mute")
        kim.sees("jo is muted")
        jo.signal(signal.SIGKILL)
        kim.sees("jo has left.")


def test_a_watched_player_sees_who_for_as_long_as_it_lasts_and_can_end_it(hub):
    lu, mo = hub.player("lu"), hub.player("mo", guest=True)
    with pytest.raises(Refused, match="can't be watched"):
        mo.link.do("watch.start", lu.shell.player.id)
    watch(mo, allow_watchers(lu))
    lu.sees("Watched by mo (guest)")
    mo.press("esc")
    lu.wait_until(lambda: "Watched by" not in lu.text)
    watch(mo, lu)
    lu.choose("Account", "Hide me")
    mo.sees("lu can no longer be watched")
    assert "Watched by" not in lu.text


def test_the_permission_ends_with_the_visit_unless_it_is_for_always(hub):
    allow_watchers(hub.player("nat")).drop()
    nat = hub.player("nat")
    assert "In the lobby" in nat.text and "Open to watchers" not in nat.text
    nat.choose("Account")
    nat.press("left")
    nat.drop()
    hub.player("nat").sees("Open to watchers")


def test_watching_is_not_idleness(hub):
    lu, mo = allow_watchers(hub.player("lu")), hub.player("mo")
    watch(mo, lu)
    last_key = mo.shell.last_active
    lu.choose("Crystal", "New game", "Normal", "Slot 1", "Set out")
    mo.sees("♥")
    assert mo.shell.last_active > last_key


def test_todays_daily_run_is_not_shown_to_one_whose_own_try_is_to_come(hub):
    lu, mo, guest = allow_watchers(hub.player("lu")), hub.player("mo"), hub.player("g", guest=True)
    watch(mo, lu)
    watch(guest, lu)
    lu.choose("Scores", "The daily run", "Play today's run")
    assert guest.sees("Depth 1") and mo.sees("once your own scored try is over")
    assert "Depth 1" not in mo.text


def test_a_larger_picture_is_watched_by_its_middle_with_no_half_characters(hub):
    ann, kim = allow_watchers(hub.player("ann")), hub.player("kim")
    watch(kim, ann)
    picture = Canvas(102, 30)
    picture.text(0, 10, "漢" * 51, styles.TEXT)
    ann.link.do("watch.show", pack_frame(picture), False, "")
    kim.sees("102x30 would show it all")
    assert kim.terminal.canvas.lines()[7] == f" {'漢' * 39} "


def test_a_damaged_frame_is_skipped(hub):
    ann, kim = allow_watchers(hub.player("ann")), hub.player("kim")
    watch(kim, ann)
    one_cell = b'[1, 1, null, [], [["x", %d, 0, false]]]\n\0\0'
    for frame in (b"junk", *map(zlib.compress, (b"7", one_cell % -1, one_cell[:-2] % 0))):
        with pytest.raises(BadMessage):
            unpack_frame(frame)
        ann.link.do("watch.show", frame, False, "")
        kim.watch(0)
    (picture := Canvas(80, 24)).text(0, 5, "Still here", styles.TEXT)
    ann.link.do("watch.show", pack_frame(picture), False, "")
    kim.sees("Still here")


def test_a_watcher_too_many_is_turned_away_and_a_slow_one_gets_the_latest(hub):
    ann = hub.link("ann")
    ann.do("account.prefer", Preferences(watchers="visit"))
    *admitted, extra = (hub.link(f"fan{number}") for number in range(MAX_WATCHERS + 1))
    for link in admitted:
        link.do("watch.start", ann.config.player.id)
    with pytest.raises(Refused, match="has 8 watchers, which is the limit"):
        extra.do("watch.start", ann.config.player.id)
    for number in range(100):
        ann.do("watch.show", b"%d" % number, False, "")
    admitted[0].do("watch.next")
    frames = [values[1] for name, values in admitted[0].take_pushed() if name == "watch.frame"]
    assert [*map(b64decode, frames)] == [b"0", b"99"]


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
    kit = load_kit(game)
    level = kit.new_game(kit.level_ids()[0], 0, "normal")
    load_frontend(game).open_practice(player.shell, level, None)
    player.press("ctrl+l")
    canvas = player.terminal.canvas
    top_bar, *world, _ = canvas.lines()
    draw_watched_mark(canvas, [Player("1", name)], player.shell.stack[-1])
    assert "Watched" in player.text and canvas.lines()[1:-1] == world
    assert set(top_bar.split()) <= set(canvas.lines()[0].split())

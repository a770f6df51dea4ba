"""Watching another player: permission, limits and the frames that are sent."""

import signal
import zlib
from base64 import b64decode

import pytest

from tests.remote.in_process_server import pushed
from tests.remote.watchers import allow_watchers, watch
from tests.support.player import PAUSED, pasted
from tests.support.samples import password_of
from tests.support.waiting import eventually
from textquest.canvas.canvas import Canvas
from textquest.remote.messages import Preferences
from textquest.remote.protocol import BadMessage, Refused
from textquest.remote.watching.frames import pack_frame, unpack_frame
from textquest.remote.watching.service import MAX_WATCHERS
from textquest.ui import styles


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
    ann.link.do("watch.show", pack_frame(picture), "playing", "")
    kim.sees("102x30 would show it all")
    assert kim.terminal.canvas.lines()[7] == f" {'漢' * 39} "


def test_a_watcher_is_told_of_a_death(hub):
    ann, kim = allow_watchers(hub.player("ann")), hub.player("kim")
    ann.start_new_game()
    kim.sees("►")
    kim.press("v")
    ann.watch(0.1)
    ann.shell.stack[-1].session.game.status = "lost"
    ann.watch(0.1)
    kim.sees("ann, who has died")


def test_the_lobby_says_where_watchers_are_allowed(hub):
    ann, _ = hub.player("ann"), hub.player("bob")
    ann.sees("Here now: 2")
    ann.press("v")
    ann.sees("Nobody else here allows watchers. The switch is under Account.")


def test_a_damaged_frame_is_skipped(hub):
    ann, kim = allow_watchers(hub.player("ann")), hub.player("kim")
    watch(kim, ann)
    one_cell = b'[1, 1, null, [], [["x", %d, 0, false]]]\n\0\0'
    for frame in (b"junk", *map(zlib.compress, (b"7", one_cell % -1, one_cell[:-2] % 0))):
        with pytest.raises(BadMessage):
            unpack_frame(frame)
        ann.link.do("watch.show", frame, "playing", "")
        kim.watch(0)
    (picture := Canvas(80, 24)).text(0, 5, "Still here", styles.TEXT)
    ann.link.do("watch.show", pack_frame(picture), "playing", "")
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
        ann.do("watch.show", b"%d" % number, "playing", "")
    admitted[0].do("watch.next")
    frames = [values[1] for values in pushed(admitted[0], "watch.frame")]
    assert [*map(b64decode, frames)] == [b"0", b"99"]

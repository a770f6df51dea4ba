"""Playing on the server, through the real OpenSSH client."""

import json
import signal

import pytest

from tests.remote.loopback_server import playing
from tests.remote.ssh_actions import walk_a_little, walk_until
from tests.support.player import LAUNCHER, PAUSED, PLAYING, RESULTS, pasted, saved_game
from tests.support.samples import password_of
from tests.support.waiting import eventually
from textquest.store.save_file import Save, dump_save


def test_a_stock_client_lands_in_the_lobby_and_its_terminal_is_left_as_found(server):
    with server.player("ann") as ann:
        ann.sees("Welcome, ann")
        ann.sees("╭")
        ann.press("ctrl+z")
        ann.choose("Settings")
        ann.sees("Theme")
        assert ann.quits()
    server.logs(r"'ann' \(\w{12}, 127.0.0.1\) left")
    assert not server.saves("ann").exists(), "someone who saves nothing leaves nothing"
    assert (server.home / "host_key").stat().st_mode & 0o777 == 0o600


def test_the_picture_follows_the_window_up_to_the_servers_limit(server):
    with server.player("bea") as bea:
        bea.sees(LAUNCHER)
        bea.resize(60, 20)
        bea.sees("this one is 60x20")
        bea.resize(100, 30)
        bea.wait_until(lambda: "quit" in bea.emulator.lines()[29])
        bea.resize(130, 50)
        bea.sees("at most 120 columns by 40 rows")
        bea.wait_until(lambda: "quit" in bea.emulator.lines()[44])


def test_a_dropped_link_resumes_at_the_same_tick_paused_under_any_name(server):
    saves = server.saves("cy")
    with playing(server, "cy") as cy:
        walk_a_little(cy)
        cy.signal(signal.SIGKILL)
        server.logs(r"'cy' .* left .* The link was lost")
    dropped = saved_game(saves)
    assert dropped.tick > 1
    with server.player("cy", name="alias") as cy:
        cy.sees(PAUSED)
        assert cy.quits()
        assert b"Your game is saved." in cy.output
    assert (saved_game(saves).tick, saved_game(saves).digest()) == (dropped.tick, dropped.digest())
    with server.player("cy") as cy, server.player("not-cy", name="cy") as namesake:
        cy.sees("Continue")  # Having left by choice, he isn't put back in the game.
        namesake.choose("Play as cy2")
        namesake.sees(LAUNCHER)
        assert "Continue" not in namesake.text


@pytest.mark.parametrize("newer", [True, False])
def test_a_note_of_the_last_visit_that_cannot_be_read_is_never_overwritten(server, newer):
    name = "nia" if newer else "dom"
    whole = json.loads(dump_save(Save("server", "the last visit", 0, {"playing": False})))
    note = json.dumps(whole | {"format": 99}) if newer else "{cut short"
    server.saves(name).mkdir(parents=True)
    (server.saves(name) / "visit.records").write_text(note)
    with server.player(name) as player:
        player.sees("format 99" if newer else "visit.records.damaged")
        player.start_new_game()
        player.signal(signal.SIGKILL)
        server.logs(rf"'{name}' .* left .* The link was lost")
    kept = "visit.records" if newer else "visit.records.damaged"
    assert (server.saves(name) / kept).read_text() == note


def test_a_second_connection_with_the_key_takes_the_game_over(server):
    with playing(server, "di") as first, server.player("di") as second:
        eventually(lambda: PAUSED in second.text, "took over", first, second)
        assert first.ends_cleanly(status=1)
        assert b"connected from somewhere else" in first.output
        second.choose("Resume")
        second.sees(PLAYING)


def test_a_client_that_stops_reading_is_paused_and_holds_up_nobody(server):
    with playing(server, "ed") as frozen:
        frozen.signal(signal.SIGSTOP)
        with playing(server, "flo", length=6) as flo:
            walk_until(flo, lambda: RESULTS in flo.text)
        # Pausing saves, and nothing else in an empty corridor would.
        eventually(lambda: saved_game(server.saves("ed")).tick > 1, "paused")
        frozen.signal(signal.SIGCONT)
        frozen.sees(PAUSED)


def test_a_guest_plays_by_password_and_keeps_nothing_else(server):
    password = password_of("crystal", "1-2")
    keyed = set(server.home.rglob("*.save"))
    with server.player(None) as guest:
        guest.sees("You are a guest")
        guest.choose("Enter a password")
        guest.send(pasted(password))
        guest.sees(password)
        guest.press("enter")
        guest.sees("Saving in slot 1")
        guest.press("esc")
        guest.choose("Save and leave")
        guest.sees("Continue")
        assert guest.quits()
        assert f"your password is {password}".encode() in guest.output
    assert set(server.home.rglob("*.save")) == keyed
    with server.player(None) as guest:
        guest.sees(LAUNCHER)
        assert "Continue" not in guest.text


def test_a_terminal_that_the_host_has_never_heard_of_plays_and_its_locale_is_obeyed(server):
    env = {"TERM": "futureterm-9000", "LANG": "C"}
    with playing(server, "gus", "-oSendEnv=LANG", env=env) as gus:
        assert gus.output.isascii()
        assert gus.quits()


def test_the_curses_display_plays_too(server):
    server.saves("hal").mkdir(parents=True)
    (server.saves("hal") / "settings.toml").write_text('display = "curses"')
    with playing(server, "hal") as hal:
        assert hal.quits()


def test_a_guest_leaves_quest_creator_with_the_password_to_come_back_by(server):
    password = password_of("tactics", "garth03")
    with server.player(None) as guest:
        guest.choose("Enter a password")
        guest.send(pasted(password))
        guest.sees(password)
        guest.press("enter")
        guest.sees("is in town")
        guest.press("esc")
        guest.sees("Continue")
        assert guest.quits()
        assert f"your password is {password}".encode() in guest.output

"""Servers with other options: a list of keys, limits, idling and stopping."""

import socket

import pytest

from tests.remote.admin_commands import admin
from tests.remote.loopback_server import Server, make_key, playing
from tests.remote.ssh_actions import walk_a_little
from tests.support.commands import run
from tests.support.player import LAUNCHER, PAUSED, saved_game
from tests.support.waiting import eventually

STRICT = ("--max-players", "1", "--max-per-address", "2")


def test_only_listed_keys_come_in_and_only_so_many(tmp_path):
    listed = tmp_path / "authorized_keys"
    listed.write_text("# Friends\n" + make_key(tmp_path, "ann").with_suffix(".pub").read_text())
    with Server(tmp_path, "--authorized-keys", listed, *STRICT) as server:
        for stranger in ("bob", None):
            done = server.run(stranger, "-tt", "127.0.0.1")
            assert done.returncode == 255 and "by invitation" in done.stderr
        server.logs("offered the unlisted key SHA256:")
        with listed.open("a") as file:
            file.write("a slip\n" + server.key("bob").with_suffix(".pub").read_text())
        with server.player("ann") as ann:
            ann.sees(LAUNCHER)
            with server.player("bob") as bob:
                bob.sees("The server is full: it takes 1 player.")
                assert bob.wait_for_exit() == 1
            server.logs("authorized_keys:3: expected a public key")
            with socket.create_connection(("127.0.0.1", server.port)) as second:
                assert second.recv(4) == b"SSH-"
                assert (
                    "at most 2 connections from one address"
                    in server.run("bob", "127.0.0.1").stderr
                )


def test_nobody_loses_a_game_when_the_server_is_killed_or_stopped_or_lets_the_idle_go(tmp_path):
    with Server(tmp_path) as server, playing(server, "ann") as ann:
        walk_a_little(ann)
        server.kill()
        assert ann.wait_for_exit() == 255
    eventually((server.saves("ann") / "visit.records").exists, "saved")
    killed = saved_game(server.saves("ann"))
    assert killed.tick > 1 and "on now" not in admin(server.home.parent, "players")
    with Server(tmp_path, "--idle-minutes", "0.04") as server, server.player("ann") as ann:
        assert ann.ends_cleanly(status=1) and PAUSED.encode() in ann.output
        assert b"No key was pressed for 2.4 seconds" in ann.output
    with Server(tmp_path) as server:
        with server.player("ann") as ann:
            ann.sees(PAUSED)
            server.process.terminate()
            assert ann.ends_cleanly(status=1)
            assert b"The server is stopping.\r\nYour game is saved." in ann.output
        server.logs("stopped")
    assert saved_game(server.saves("ann")).digest() == killed.digest()


def test_a_connection_that_never_plays_is_let_go(tmp_path):
    with Server(tmp_path, "--login-seconds", "0.5") as server:
        assert server.run("ann", "-N", "127.0.0.1").returncode == 255
        server.logs("limit of 0.5 seconds")


@pytest.mark.parametrize("size", ["79x24", "401x100", "wide"])
def test_a_window_limit_must_be_one_that_can_be_drawn(size):
    result = run("serve", "--max-window", size)
    assert result.exit_code == 2 and "from 80x24 to 400x150" in result.stderr

"""Logging in: under any name, many at once, and with every refusal in the log."""

import asyncio
import re
import socket
from contextlib import ExitStack

import asyncssh
import pytest

from tests.remote.loopback_server import Server
from tests.support.commands import ROOT
from tests.support.player import LAUNCHER
from textquest.remote.ssh.ssh_keys import load_host_key


def connect(server, name="someone", **options):
    ours = {"config": None, "agent_path": None, "known_hosts": None, "client_keys": None}
    return asyncssh.connect("127.0.0.1", server.port, username=name, password="", **ours | options)


def half_open(server, stack):
    """Open a connection that never logs in, and return the server's first bytes."""
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
    return connection.recv(4)


def test_a_name_with_an_emoji_gets_in(server):
    with server.player("knight", name="knight🙂") as knight:
        knight.sees(LAUNCHER)
    server.logs("'knight🙂' .* arrived")


@pytest.mark.parametrize(
    ("name", "tidied"),
    [
        ("שלוםbob", "שלוםbob"),
        ("a\x07b\u202ec", "a?b?c"),
        ("\u200b", "player"),
        ("z" * 99, "z" * 40),
    ],
    ids=["two directions", "controls", "invisible", "long"],
)
def test_other_names_are_tidied(server, name, tidied):
    assert "Goodbye." in server.run(None, "-T", "-l", name, "127.0.0.1").stdout
    assert f"{tidied!r} (guest" in server.log


@pytest.mark.parametrize("name", ["Zo\udceb", "z" * 1100], ids=["Latin-1", "endless"])
def test_a_name_that_cannot_be_read_gets_our_reason(server, name):
    before = server.log.count("did not log in: That login name")
    assert "Choose another with" in server.run(None, "-l", name, "127.0.0.1").stderr
    server.logs(f"(?s)(did not log in: That login name.*){{{before + 1}}}")


def test_a_client_with_no_cipher_in_common_is_logged(server):
    assert server.run(None, "-c", "aes192-ctr", "127.0.0.1").returncode == 255
    server.logs("127.0.0.1 did not log in: No matching encryption")


def test_every_request_that_is_refused_is_logged(server, tmp_path):
    async def ask():
        async with connect(server) as connection:
            await connection.create_session(asyncssh.SSHClientSession, term_type="xterm")
            for request in (
                connection.create_session(asyncssh.SSHClientSession),
                connection.open_connection("127.0.0.1", server.port),
                connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
                connection.open_unix_connection(str(tmp_path / "a")),
                connection.forward_remote_path(str(tmp_path / "b"), str(tmp_path / "a")),
                connection.open_tun(),
            ):
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await request

    asyncio.run(ask())
    for request in ("port", "remote port", "socket", "remote socket"):
        server.logs(f"127.0.0.1 was refused {request} forwarding")
    server.logs("was refused a second session")
    server.logs("was refused a tunnel")


def test_forwarding_a_display_or_an_agent_is_logged(server, tmp_path):
    async def ask():
        agent = {"agent_path": str(tmp_path / "agent"), "agent_forwarding": True, "client_keys": []}
        display = {"x11_display": "127.0.0.1:99", "x11_auth_path": str(tmp_path / "none")}
        async with connect(server, **agent) as connection:
            await connection.run(x11_forwarding="ignore_failure", input="quit\n", **display)

    asyncio.run(ask())
    server.logs("was refused X11 forwarding")
    server.logs("was refused agent forwarding")


def test_many_can_be_logging_in_at_once(server):
    with ExitStack() as stack:
        assert {half_open(server, stack) for _ in range(45)} == {b"SSH-"}


def test_behind_one_address_a_player_can_take_over_and_a_flood_is_logged(tmp_path):
    listed = tmp_path / "authorized_keys"
    keys = [load_host_key(tmp_path / f"key{number}") for number in range(8)]
    listed.write_bytes(keys[-1].export_public_key())
    options = "--max-per-address", "1", "--authorized-keys", listed

    async def return_twice():
        async with connect(server, client_keys=keys) as first:
            playing = await first.create_process(term_type="xterm", term_size=(80, 24))
            await playing.stdout.readuntil(LAUNCHER)
            async with connect(server, client_keys=keys) as second:
                again = await second.create_process(term_type="xterm", term_size=(80, 24))
                await again.stdout.readuntil(LAUNCHER)

    with Server(tmp_path, *options) as server, ExitStack() as stack:
        asyncio.run(return_twice())
        for _ in range(5):
            half_open(server, stack)
        server.logs("turned away: Far too many connections")


def test_an_old_clients_rsa_key_is_still_a_key_and_not_a_guest(server, tmp_path):
    key = tmp_path / "rsa"
    asyncssh.generate_private_key("ssh-rsa").write_private_key(key)
    key.chmod(0o600)
    old_client = "-oPubkeyAcceptedAlgorithms=ssh-rsa", "-i", key
    server.run(None, *old_client, "-T", "-l", "rsa", "127.0.0.1")
    server.logs(r"'rsa' \(\w+,")
    assert "'rsa' (guest" not in server.log


def test_the_manual_has_no_recipe_that_runs_the_unconfined_game_for_visitors():
    assert not re.search(r"ForceCommand\s+\S*textquest", (ROOT / "docs" / "hosting.md").read_text())

"""Players reach the games and nothing else."""

import contextlib
import select
import socket

import psutil
import pytest

from tests.remote.ssh_actions import save_a_built_in_level_as
from tests.support.player import LAUNCHER
from tests.support.waiting import eventually


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


def test_a_command_is_refused(server, tmp_path):
    done = server.run("max", "127.0.0.1", "touch", tmp_path / "made")
    assert done.returncode == 1 and "runs no commands" in done.stderr
    assert not (tmp_path / "made").exists()


def test_sftp_is_refused(server):
    done = server.run("max", "127.0.0.1", program="sftp")
    assert done.returncode and "subsystem request failed" in done.stderr


def test_forwarding_is_refused_both_ways(server, listener):
    target = f"127.0.0.1:{listener.getsockname()[1]}"
    outward = server.run("max", "-W", target, "127.0.0.1")
    assert outward.returncode and "open failed" in outward.stderr
    inward = server.run(
        "max", "-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}", "127.0.0.1"
    )
    assert inward.returncode and "remote port forwarding failed" in inward.stderr
    assert not select.select([listener], [], [], 0)[0], "nothing reached the listener"


def test_the_environment_sets_colours_but_no_option_of_ours(server, tmp_path):
    sent = f"-oSetEnv=COLORTERM=truecolor TEXTQUEST_ASCII=1 TEXTQUEST_SAVES={tmp_path}"
    with server.player("ned", sent) as ned:
        ned.choose("Settings")
        ned.sees("Theme")
        assert b"48;2;" in ned.output and "╭" in ned.text
        ned.press("right")
        eventually((server.saves("ned") / "settings.toml").exists, "saved", ned)
    assert not list(tmp_path.iterdir())


def test_a_key_that_is_offered_but_not_proved_is_only_a_guest(server, tmp_path):
    public_half = tmp_path / "alone.pub"
    public_half.write_text(server.key("olga").with_suffix(".pub").read_text())
    with server.player("olga", key=public_half) as someone:
        someone.sees("You are a guest")


def test_an_editor_saves_in_the_players_own_folder_whatever_is_typed(server, tmp_path):
    with server.player("pia") as pia:
        save_a_built_in_level_as(pia, f"{tmp_path}/out.toml")
        eventually(lambda: list(server.saves("pia").glob("crystal/*/*.toml")), "saved", pia)
    assert not list(tmp_path.iterdir())


def test_one_players_process_dying_touches_nobody_else(server):
    with server.player("quin") as quin, server.player("rae") as rae:
        quin.sees(LAUNCHER)
        rae.sees(LAUNCHER)
        (fork_server,) = psutil.Process(server.process.pid).children()

        def is_quins(process):
            with contextlib.suppress(psutil.Error):  # An earlier test's player may be leaving.
                return process.cwd() == str(server.saves("quin").resolve())

        (process,) = filter(is_quins, fork_server.children())
        assert "SECRET" not in process.environ()
        process.kill()
        assert quin.ends_cleanly(status=1) and b"stopped unexpectedly" in quin.output
        rae.choose("Settings")
        rae.sees("Theme")

"""The server's folder: an old one, a full one, and paths kept from players."""

import re
import shutil
import signal
from pathlib import Path

import pytest

from tests.remote.loopback_server import Server, fill
from tests.remote.ssh_actions import save_a_built_in_level_as
from tests.support.commands import ROOT
from tests.support.player import PLAYING, saved_game
from tests.support.samples import contents
from textquest.remote.messages import Player, PlayerConfig, ServerLimits
from textquest.remote.player.hosted_shell import without_host_paths
from textquest.term.pacing import CURSOR_QUERY

SAMPLES = ROOT / "saves" / "formats"
MORGUE = "2027-01-01-depth1-62bec1.txt"


def shows_no_path(player, server):
    """A long path may be broken across lines, so this looks for its parts."""
    return not any(part.encode() in player.output for part in ("players/", server.folder.name))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A server with the default limits, on a nearly full folder from the first release."""
    server = Server(tmp_path_factory.mktemp("crowded"))
    shutil.copytree(SAMPLES / "server-v1", server.home)
    shutil.copytree(SAMPLES / "v1" / "player", server.saves("ann"), dirs_exist_ok=True)
    for number in range(95):
        fill(server.home / "players" / f"{number:064x}", 20_000_000)
    fill(server.home / "guests" / "guest-0", 1)
    with server:
        yield server


def test_a_folder_of_the_first_release_opens_whole(crowded):
    before = contents(crowded.saves("ann"))
    with crowded.player("ann", name="root") as ann:
        ann.sees("Continue")
        assert "Welcome, ann" in ann.text and "new here" not in ann.text
        ann.choose("Scores", "The endless caverns")
        for row in (r"ann.*\(you\) +4,321", "ann.* 1,200", "Bob.* 900", r"visitor \(guest\) +0"):
            ann.wait_until(lambda row=row: re.search(row, ann.text), row)
        assert ann.quits()
    assert "Slain by poison" in crowded.run("ann", "127.0.0.1", "get", MORGUE).stdout
    with crowded.player("namesake", name="ann") as second:
        second.sees("The name ann belongs to another key.")
        assert "new here" not in second.text
    assert before.items() <= contents(crowded.saves("ann")).items()


def test_a_full_server_refuses_new_players_saves_and_keeps_old_ones(crowded):
    with crowded.player("new") as new:
        new.start_new_game()
        new.sees("Not saved")
        new.signal(signal.SIGKILL)
        crowded.logs("'new' .* left")
    crowded.logs("'new' .* was refused saves")
    assert not crowded.saves("new").exists() and not list(crowded.home.glob("guests/*"))
    tick = saved_game(crowded.saves("bob")).tick
    with crowded.player("bob") as bob:
        bob.choose("Resume")  # He is put back in the game that was cut off.
        bob.sees(PLAYING)
        frames = bob.output.count(CURSOR_QUERY)
        bob.press("right")
        bob.wait_until(lambda: bob.output.count(CURSOR_QUERY) > frames + 1)
        assert bob.quits() and b"Your game is saved." in bob.output
    assert saved_game(crowded.saves("bob")).tick > tick


def test_a_player_with_no_room_for_saves_leaves_with_a_password(crowded):
    with crowded.player("newer") as new:
        new.sees("no room for new saves")
        new.start_new_game()
        new.sees("Not saved")
        new.press("ctrl+c")
        new.wait_for_exit()
        assert b"your password is " in new.output and b"Your game is saved" not in new.output


def test_a_guest_on_a_full_server_gets_on_the_board_and_is_not_asked_to_try_again(crowded):
    with crowded.player(None) as guest:
        guest.choose("Caverns of Serpentile", "Endless caverns", "New run")
        guest.sees("Depth 1 ")
        guest.press("o")
        guest.choose("Give up this run")
        guest.sees("scored as it stands")
        guest.press("down", "enter")
        guest.sees("Here the run ends")
        guest.sees("of 5 on the board")
        assert "Try again" not in guest.text and guest.quits()


def test_a_file_that_cannot_be_written_is_named_without_the_hosts_path(server):
    folder = server.saves("pat") / "crystal"
    folder.mkdir(parents=True)
    (folder / "levels").write_text("A file is in the folder's way.")
    with server.player("pat") as pat:
        save_a_built_in_level_as(pat, "hall")
        pat.sees("hall.toml")
        pat.sees("Could not be written: a file is in the way")
        assert shows_no_path(pat, server)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/srv/tq/players/ab/crystal/x.toml: it is gone", "crystal/x.toml: it is gone"),
        ("kept as /srv/tq/scores.sqlite.damaged", "kept as scores.sqlite.damaged"),
        (f"/old/place/players/{'c' * 64}/drafts/a.draft", "drafts/a.draft"),
        (f"{ROOT}/levels/crystal/maps/1-1.toml:3", "levels/crystal/maps/1-1.toml:3"),
        ("Wait.../and/or 1/2", "Wait.../and/or 1/2"),
    ],
)
def test_the_hosts_folders_are_taken_out_of_messages(text, shown):
    places = Path("/srv/tq/players/ab"), Path("/srv/tq")
    assert (
        without_host_paths(text, PlayerConfig(Player("ab", "ann"), *places, {}, ServerLimits(), 1))
        == shown
    )

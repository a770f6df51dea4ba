"""Races and boards on the real server, with real OpenSSH clients."""

import re
import shutil
import signal
from contextlib import ExitStack

import pytest

from tests.games.dungeon.player import TITLE
from tests.remote.loopback_server import Server
from tests.support.commands import ROOT
from tests.support.player import PAUSED, write_level
from tests.support.waiting import eventually
from textquest.play.ghosts import GHOST_GLYPH


@pytest.fixture
def short_first_level(tmp_path, monkeypatch):
    """Have servers run a checkout whose level 1-1 is won by walking a few cells to the right."""
    root = tmp_path / "checkout"
    shutil.copytree(ROOT / "levels", root / "levels", ignore=shutil.ignore_patterns("solutions"))
    for name in ("textquest", "saves", "docs", "setup.cfg"):
        (root / name).symlink_to(ROOT / name)
    write_level(root, 6).replace(root / "levels" / "crystal" / "maps" / "1-1.toml")
    monkeypatch.setattr(Server, "root", root)


def all_see(pattern, *players):
    """Wait until each player's screen matches, resuming any race that has paused."""

    def sees(player):
        if "Leave the race" in player.text:  # On a busy machine the link may seem to stall.
            player.press("enter")
            player.wait_until(lambda: "Leave the race" not in player.text)
        return re.search(pattern, player.text)

    eventually(lambda: all([*map(sees, players)]), pattern, *players)


def all_racing(*players):
    all_see("Starts in", *players)
    eventually(lambda: all("Starts in" not in each.text for each in players), "begun", *players)
    # Besides the list of rivals, each sees a ghost once one of them has left the start.
    players[0].press("right")
    all_see(f"(?s){GHOST_GLYPH}.*{GHOST_GLYPH}", *players)


def race_until(words, player, *others):
    def arrived():
        all_see("", player)
        return words in player.text or player.press("right")

    eventually(arrived, words, player, *others)


def ask_for_a_rematch(player):
    """The results ignore keys until the player has stopped pressing them, so pause before each."""

    def has_asked():
        player.watch(0.4)
        return "Rematch" not in player.text or player.send("r")

    eventually(has_asked, "the results to close")


def test_a_race_outlasts_a_dropped_player_and_its_games_and_boards_a_killed_server(
    tmp_path, short_first_level
):
    with Server(tmp_path) as server, ExitStack() as stack:
        ann, bob, cy = (stack.enter_context(server.player(name)) for name in ("ann", "bob", "cy"))
        cy.choose(TITLE, "Endless caverns", "Daily run")
        cy.sees("your one scored try")
        assert cy.quits()
        cy = stack.enter_context(server.player("cy"))
        ann.choose("Race")
        all_see("Press Y: Join ann's race", bob, cy)
        for player in (bob, cy):
            player.press("y")
            player.sees("Difficulty")
        all_see("ann, bob and cy", ann, bob, cy)
        bob.press("enter")
        all_racing(ann, bob, cy)
        cy.signal(signal.SIGKILL)
        race_until("Rematch", ann, bob)
        race_until("Rematch", bob, ann)
        all_see(r"(?s)1st  (You|ann) +0:.*2nd  (You|bob) +0:.*cy +left", ann, bob)
        for player in (ann, bob):
            ask_for_a_rematch(player)
        all_racing(ann, bob)
        server.kill()
        for player in (ann, bob):
            player.wait_for_exit()
        eventually(lambda: not [*server.home.glob("players/*/*/slot*.lock")], "saved every game")

    with Server(tmp_path) as server, ExitStack() as stack:
        bob, cy = (stack.enter_context(server.player(name)) for name in ("bob", "cy"))
        all_see(PAUSED, bob, cy)
        cy.choose("Resume")
        race_until(" of 3 on the board", cy, bob)
        assert cy.quits()

        bob.press("esc")
        bob.choose("Scores", "Crystal", "1-1")
        all_see(r"(?s)1 (ann|bob|cy) .*2 (ann|bob|cy) .*3 (ann|bob|cy) ", bob)
        bob.press("enter")
        bob.choose("Watch the replay")
        bob.sees("End")
        bob.press("esc")
        bob.sees("other boards")
        bob.press("enter")
        bob.choose("Race this ghost")
        bob.sees("Starts in")

        cy = stack.enter_context(server.player("cy"))
        cy.choose("Scores", "The daily run")
        cy.sees("Your scored try has been begun")
        cy.press("enter")
        cy.choose("Give up this run")
        cy.sees("scored as it stands")
        cy.press("down", "enter")
        cy.sees("You are 1st of 1 on the board")
        assert bob.quits() and cy.quits()

"""A shared party and the shelf on the real server, with real OpenSSH clients, across a kill."""

import re
import signal

from tests.remote.loopback_server import Server
from tests.remote.ssh_actions import walk_until
from tests.support.player import PAUSED, PLAYING, RESULTS, pasted, write_level
from tests.support.waiting import eventually

STORY_WITH_ESCAPE = "Hall \\u001b]0;x\\u0007"  # TOML reads this as a command to a terminal.


def everyone_sees(words, *players):
    eventually(lambda: all(words in each.text for each in players), f"saw {words!r}", *players)


def publish_a_level(server, ann):
    """Win a level in its editor, publish it, and return its code."""
    ann.choose("Editors", "Crystal levels")
    ann.click("Test")
    ann.sees("No warnings")
    ann.press("o")
    ann.click("Publish to the shelf")
    ann.choose("Play it now")
    walk_until(ann, lambda: "You won it" in ann.text)
    ann.press("o")
    ann.click("Publish to the shelf")
    ann.choose("Publish it")
    ann.sees("its code is")
    return re.search(r"its code is (\w+)", ann.text)[1]


def test_a_party_and_the_shelf_survive_a_drop_and_a_killed_server(tmp_path):
    server = Server(tmp_path)
    (levels := server.saves("ann") / "crystal" / "levels").mkdir(parents=True)
    level = write_level(levels, 12)
    level.write_text(
        level.read_text().replace("[[maps]]", f'story = "{STORY_WITH_ESCAPE}"\n[[maps]]')
    )
    with server, server.player("ann") as ann, server.player("bob") as bob:
        code = publish_a_level(server, ann)
        ann.press("enter", "esc", "esc", "esc")
        ann.choose("Quest together", "Start a party")
        ann.press("right", "enter", "enter")
        ann.sees("Waiting for a second player")
        bob.sees("Press Y: Join ann's party")
        bob.press("y")
        everyone_sees("Not ready to set out: you and", ann, bob)
        for player in (ann, bob):
            player.click("Play the quest")
            player.choose("Set out")
        everyone_sees("Waiting for you and", ann, bob)

        bob.press("right", "enter")
        bob.sees("Vallene has moved")
        ann.press("t")
        ann.sees("Waiting for bob.")
        bob.signal(signal.SIGKILL)
        ann.sees("bob is away")
        ann.sees("Vallene has moved")
        ann.press("s")
        ann.sees("Alexander: pick")
        with server.player("bob") as bob:  # He is taken straight back in.
            bob.sees("Alexander: pick")
            ann.sees("Waiting for bob.")
            bob.press("s")
            bob.sees("Maria: pick")
            with server.player("cy") as cy:
                cy.choose("The shelf", "Type a code, or search…")
                cy.send(pasted(code.lower()))
                cy.press("enter")
                cy.choose("Play")
                cy.sees("Hall ?]0;x?")
                cy.press("enter")
                cy.sees(PLAYING)
                assert b"\x1b]0;x" not in cy.output
                server.kill()
                cy.wait_for_exit()

    with Server(tmp_path) as server, server.player("bob") as bob:
        assert bob.sees("Maria: pick") and bob.sees("ann is away")
        with server.player("ann") as ann:
            ann.sees("Waiting for bob.")
            bob.press("s")
            everyone_sees("Turn 2", ann, bob)
            ann.press("p")
            ann.choose("Save and leave", "The shelf")
            ann.sees("1 in all")
            ann.click(code)
            ann.choose("Withdraw it…")
            ann.sees("Keep it on the shelf")
            ann.choose("Withdraw it")
            ann.sees("nothing here yet")
        with server.player("cy") as cy:
            eventually(lambda: PAUSED in cy.text or "Continue" in cy.text, "came in", cy)
            cy.choose(*["Continue"] * (PAUSED not in cy.text), "Resume")
            walk_until(cy, lambda: RESULTS in cy.text)

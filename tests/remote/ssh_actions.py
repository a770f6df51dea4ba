"""What several tests' players do over SSH."""

from tests.support.player import KEYS, PAUSED, pasted
from tests.support.waiting import eventually
from textquest.term.pacing import CURSOR_QUERY


def walk_until(player, condition):
    """Walk right, resuming whenever a late answer on a busy machine has paused the game."""

    def step():
        player.press("enter") if PAUSED in player.text else player.send(KEYS["right"])

    eventually(lambda: condition() or step(), "the end of the walk", player)


def walk_a_little(player):
    frames = player.output.count(CURSOR_QUERY)
    walk_until(player, lambda: player.output.count(CURSOR_QUERY) > frames + 2)


def save_a_built_in_level_as(player, name):
    """Go from the lobby into Crystal's editor, and save a copy of its first level."""
    player.choose("Editors")
    player.sees("Back")
    player.press("enter")
    player.sees("Start from a built-in")
    assert "Open a file" not in player.text
    player.press("down", "enter")
    player.sees("1-2")
    player.press("enter")
    player.sees("Undo")
    player.press("s")
    player.sees("Save as")
    player.press("ctrl+u", pasted(name), "enter")

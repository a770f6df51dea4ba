"""Playing Crystal or the dungeon a tick at a time."""

from itertools import groupby

from textquest.term.terminal_events import TerminalEvent


def hold(game, action, ticks=1):
    """Play one action for some ticks, and return the events."""
    return [event for _ in range(ticks) if game.status == "playing" for event in game.step(action)]


def wait(game, ticks=1):
    return hold(game, "wait", ticks)


def kinds(events):
    return [event.kind for event in events]


def longest_pause(trail):
    """Return the most ticks in a row that were spent in one place."""
    return max(len(list(same)) for _, same in groupby(trail))


def play_out(player, actions):
    """Play a run's actions in the real scene, and let its last moment pass."""
    for action in actions:
        player.shell.stack[-1].step(action)
    player.tell(TerminalEvent.RESIZED)
    player.watch(3)

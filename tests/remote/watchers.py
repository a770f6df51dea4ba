"""Opening a game to watchers, and watching it."""

from tests.support.player import LAUNCHER


def allow_watchers(player):
    player.choose("Account", "Others may watch me")
    player.sees("Yes, on this visit")
    player.press("esc")
    player.sees(LAUNCHER)
    return player


def watch(watcher, player):
    watcher.sees("►")
    watcher.choose(player.shell.player.name)
    watcher.sees("isn't in a game")

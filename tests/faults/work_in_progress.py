"""Everything that a player can be in the middle of, and would be sorry to lose."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.in_process import InProcessPlayer
from tests.support.player import PAUSED

DUNGEON = "Caverns of Serpentile"


class Activity(NamedTuple):
    begin: Callable  # From the launcher.
    shows: str  # Words on screen once it is under way.
    resume: str  # The launcher's item for going on with it.
    resumed: str  # Words on screen then, and after an interruption.


def doing(*labels, then=()):
    """`then` is pairs of words to wait for, and keys to press."""

    def begin(player):
        player.choose(*labels)
        for words, *keys in then:
            player.sees(words)
            player.press(*keys)

    return begin


def editing(editor, new, *then):
    return Activity(doing("Editors", editor, new, then=then), "Zoe", "Keep editing", "Zoe")


def real_time(shows, *labels):
    return Activity(doing(*labels, then=[(shows, "right")]), shows, "Continue", PAUSED)


TO_TOWN = [("War Party", "enter"), ("Difficulty", "enter")]
TO_FIELD = [*TO_TOWN, ("in town", "g"), ("Buy it all", "enter"), ("outfitted", "enter")]
GAMES = {
    "crystal": real_time(" pause ", "Crystal", "New game", "Normal", "Slot 1", "Set out"),
    "dungeon": real_time("attack", DUNGEON, "New game", "Slot 1", "Go down"),
    "endless": real_time("attack", DUNGEON, "Endless caverns", "New run"),
    "town": Activity(
        doing("Quest Creator", "New game", then=TO_TOWN), "in town", "Continue", "in town"
    ),
    "field": Activity(
        doing("Quest Creator", "New game", then=[*TO_FIELD, ("Set out", "enter")]),
        *("End turn", "Continue", "End turn"),
    ),
}
NAMING = ("Can it be won?", "p", "Zoe")
WORK = {
    "crystal editor": editing("Crystal levels", "New level", NAMING),
    "dungeon editor": editing(f"{DUNGEON} levels", "New level", NAMING),
    "quest editor": editing(
        "Quest Creator quests", "New quest", ("Forest", "enter"), ("Enemies 0", "q", "enter", "Zoe")
    ),
    "party editor": editing(
        "Quest Creator parties", "New party", ("Arn", "enter"), ("Add a hero", "enter", "Zoe")
    ),
    "generator": Activity(
        doing("Powers & Perils", then=[("Roster", "enter"), ("Step 1 of", "n")]),
        *("Step 2 of", "Finish character", "Step 2 of"),
    ),
}
ACTIVITIES = GAMES | WORK


def start(player, name):
    ACTIVITIES[name].begin(player)
    player.sees(ACTIVITIES[name].shows)
    return player


def take_up(saves, name):
    """Start the program again, and go on from the launcher."""
    player = InProcessPlayer(saves)
    player.choose(ACTIVITIES[name].resume)
    player.watch(1.5)
    player.sees(ACTIVITIES[name].resumed)
    return player


def was_kept(saves, name):
    take_up(saves, name).quit()
    return True

"""How to reach each of the dungeon's screens from the launcher, and words that it must show."""

from tests.games.dungeon.player import TITLE
from tests.games.dungeon.scenes import scene
from textquest.games import load_frontend
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BESTIARY_FILE, MET
from textquest.games.dungeon.screens.story import show_ending
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.scores import Score, add_score
from textquest.term.terminal_events import TerminalEvent


def playing(*keys, picture="@.k.X;+1\n~.^.z..1", then=()):
    def reach(player):
        game = scene(picture, "1.", gear=[*load_tables().weapons, *load_tables().charms], hearts=20)
        load_frontend(KIT.name).open_practice(player.shell, game, None)
        player.tell(TerminalEvent.RESIZED)
        player.press(*keys)
        player.choose(*then)

    return reach


def win(player):
    playing(picture="@>.1")(player)
    player.watch(1)
    player.press("right")
    player.watch(2)


def as_a_veteran(*labels):
    def reach(player):
        learnt = {(name, fact) for name in load_tables().creatures for fact in (MET, "impact")}
        BESTIARY_FILE.add(player.shell.folder, frozenset(learnt))
        add_score(
            player.shell.folder,
            Score("dungeon", "Daily", "7", 12_500, 3, 9000, "Gave up", "2026-01-31", "a"),
        )
        player.choose(*labels)

    return reach


def give_up(player):
    player.choose(TITLE, "Endless caverns", "New run")
    player.press("o")
    player.choose("Give up this run")
    player.press("down", "enter")
    player.watch(1)


def see_the_ending(player):
    show_ending(player.shell, scene("@"), lambda: None, scored=True)
    player.tell(TerminalEvent.RESIZED)


SCREENS = {
    "dungeon title": (lambda player: player.choose(TITLE), "Endless caverns"),
    "dungeon story": (lambda player: player.choose(TITLE, "New game", "Slot 1"), "Go down"),
    "dungeon play": (playing(), "attack"),
    "dungeon options": (playing("o"), "Restart this level"),
    "dungeon equipment": (playing("enter"), "blows a second"),
    "dungeon map": (playing("m"), "unexplored"),
    "dungeon help": (playing("?"), "Set a bomb"),
    "dungeon keys": (lambda player: player.choose(TITLE, "Settings", "Caverns keys…"), "Attack"),
    "dungeon tally": (win, "Treasure"),
    "dungeon bestiary": (as_a_veteran(TITLE, "Bestiary"), "immune"),
    "dungeon ending": (see_the_ending, "Daylight"),
    "endless": (lambda player: player.choose(TITLE, "Endless caverns"), "Daily run"),
    "seed": (lambda player: player.choose(TITLE, "Endless caverns", "Enter a seed"), "empty"),
    "epitaph": (give_up, "Gave up"),
    "scores": (as_a_veteran("Scores"), "Depth"),
}

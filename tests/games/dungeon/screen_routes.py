"""How to reach each of the dungeon's screens from the launcher, and words that it must show."""

from tests.games.dungeon.player import TITLE, take_stairs
from tests.games.dungeon.scenes import scene
from textquest.core.game import Setup
from textquest.games import load_frontend
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BESTIARY_FILE, MET
from textquest.games.dungeon.rules.level import Offer, Option, Place, RunFeatures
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


def at_a_shop(player):
    playing()(player)
    world = player.game.world
    wares = tuple(Option(item, 50) for item in ("Mace", "Ember Tooth", "Miasma", "potion", "Bow"))
    offer = Offer("shop", Place(0, world.hero.x, world.hero.y), wares)
    world.level = world.level._replace(run=RunFeatures(offers=(offer,)))
    world.here.things[offer.place[1:]], world.choosing = offer.kind, True
    player.watch(0.5)


def win_a_run(player):
    game = KIT.begin(Setup(KIT.name, "endless", 1, carry={"depth": 12}))
    load_frontend(KIT.name).open_practice(player.shell, game, None)
    take_stairs(player)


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
    "shop": (at_a_shop, "Leave for now"),
    "victory": (win_a_run, "Go on down"),
    "codex": (as_a_veteran(TITLE, "Endless caverns", "Codex", "Heroes"), "Starts with"),
    "epitaph": (give_up, "Gave up"),
    "scores": (as_a_veteran("Scores"), "Depth"),
}

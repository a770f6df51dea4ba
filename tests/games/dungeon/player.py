"""Putting a player in front of the dungeon."""

from tests.games.dungeon.scenes import scene
from tests.support.in_process import InProcessPlayer, resumed
from textquest.games import load_frontend
from textquest.games.dungeon.kit import KIT
from textquest.store.save_file import Save
from textquest.store.settings import Settings
from textquest.store.slots import Slot
from textquest.term.terminal_events import TerminalEvent

TITLE = "Caverns of Serpentile"


def practising(saves, *pictures, **options):
    settings = {name: options.pop(name) for name in Settings._fields if name in options}
    player = InProcessPlayer(saves, **settings)
    load_frontend(KIT.name).open_practice(player.shell, scene(*pictures, **options), None)
    player.tell(TerminalEvent.RESIZED)
    return player


def save_game(saves, game, number=1):
    slot = Slot(saves, "dungeon", number)
    slot.write(Save("dungeon", "somewhere", 0, KIT.snapshot(game)))
    slot.release()


def saved_game(saves, number=1):
    slot = Slot(saves, "dungeon", number)
    return KIT.restore(slot.path, slot.read().data)


def continuing(saves, game):
    save_game(saves, game)
    return resumed(saves)


def in_the_endless_caverns(saves, kind="New run"):
    player = InProcessPlayer(saves)
    player.choose(TITLE, "Endless caverns", kind)
    return player


def take_stairs(player):
    world = player.game.world
    world.enter(world.level.stairs)
    world.here.creatures.clear()
    player.skip(1.5)


def die(player):
    hero = player.game.world.hero
    hero.hp, hero.poison = 1, 100
    player.watch(4)

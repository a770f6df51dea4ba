"""The sprites of things whose look depends on the run: flasks, and the places that make offers."""

from textquest.games.dungeon.rules import flasks, level
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.palette import PICKUP_BACKGROUND, Sprite, flask_sprite

OFFERS = {
    level.ALTAR: Sprite("╤╤", palette.WHITE, PICKUP_BACKGROUND),
    level.SHOP: Sprite("$$", palette.GOLD, PICKUP_BACKGROUND),
    level.BARGAIN: Sprite("♥$", palette.HEART, PICKUP_BACKGROUND),
    level.VAULT: Sprite("╔╗", palette.SPARK, PICKUP_BACKGROUND),
}


def thing_sprite(world: World, thing: str) -> Sprite:
    """Return the sprite of anything that can lie on a tile, as the hero knows it."""
    if thing in world.level.tables.consumables:
        return flask_sprite(thing, flasks.colour(world, thing), flasks.is_known(world, thing))
    return OFFERS.get(thing) or palette.sprite_of(thing, world.level.tables)


def flask_called(world: World, shown: str) -> str:
    """Return the true name of the flask that the hero calls `shown`, or "" if there is none."""
    names = world.level.tables.consumables
    return next((name for name in names if flasks.shown_name(world, name) == shown), "")

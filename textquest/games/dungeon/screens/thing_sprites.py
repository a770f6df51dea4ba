"""The sprites of things whose look depends on the run: flasks, and the places that make offers."""

from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.colour import Colour, parse
from textquest.canvas.contrast import MIN_CONTRAST, as_shown, contrast_ratio, is_harm_colour
from textquest.games.dungeon.rules import flasks, level
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.palette import PICKUP_BACKGROUND, Sprite

OFFERS = {
    level.ALTAR: Sprite("╤╤", palette.WHITE, PICKUP_BACKGROUND),
    level.SHOP: Sprite("$$", palette.GOLD, PICKUP_BACKGROUND),
    level.BARGAIN: Sprite("♥$", palette.HEART, PICKUP_BACKGROUND),
    level.VAULT: Sprite("╔╗", palette.SPARK, PICKUP_BACKGROUND),
}
UNKNOWN_FLASK = "!?"


def thing_sprite(world: World, thing: str) -> Sprite:
    """Return the sprite of anything that can lie on a tile, as the hero knows it."""
    if thing in world.level.tables.consumables:
        return flask_sprite(thing, flasks.colour(world, thing), flasks.is_known(world, thing))
    return OFFERS.get(thing) or palette.sprite_of(thing, world.level.tables)


def flask_called(world: World, shown: str) -> str:
    """Return the true name of the flask that the hero calls `shown`, or "" if there is none."""
    names = world.level.tables.consumables
    return next((name for name in names if flasks.shown_name(world, name) == shown), "")


def flask_sprite(name: str, colour: str = "#ffffff", known: bool = True) -> Sprite:
    """Return a flask's sprite, which has its last word's initial once the hero knows what it is."""
    initial = name.split()[-1][0]
    glyphs = "!" + initial.lower() if known and initial.isascii() else UNKNOWN_FLASK
    return Sprite(glyphs, _legible(parse(colour)), PICKUP_BACKGROUND)


@cache
def _legible(colour: Colour) -> Colour:
    """Return a flask's colour, or white if that would be faint or would look like harm."""
    shown = (as_shown(each, Appearance(colours=256)) for each in (colour, PICKUP_BACKGROUND))
    is_legible = contrast_ratio(*shown) >= MIN_CONTRAST and not is_harm_colour(colour)
    return colour if is_legible else palette.WHITE

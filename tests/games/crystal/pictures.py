"""Pictures of Crystal as its view draws them, and measures of what stands out in them."""

from functools import cache

from tests.games.crystal.scenes import level_text
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.contrast import contrast_ratio
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Setup
from textquest.games.crystal.acts import act_count, read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.terrain import TILES
from textquest.games.crystal.screens.view import CrystalView

shown = cache(Appearance.shown_colours)


@cache
def built_in_maps():
    """One game on each built-in map."""
    games = []
    for level in KIT.level_ids():
        first = KIT.new_game(level, 0, "normal")
        for number, level_map in enumerate(first.world.level.maps):
            games.append(first.clone())
            if number != first.world.map_number:
                world, entrance = games[-1].world, next(iter(level_map.portals))
                world.enter_map(Place(number, *entrance))
                world.hero.body.x, world.hero.body.y = entrance
    return games


@cache
def sample_maps():
    """One game under each sky of each act, with open sky at every height, and every tile."""
    tiles = "".join(mark * 3 + " " for mark in TILES)
    rows = "\n".join(["`"] * 12 + ["@ C S"] + [tiles] * 8)
    games = []
    for act in range(1, act_count() + 1):
        for sky in read_act(act).skies:
            text = level_text(rows, act=act).replace('"Map 1"', f'"{act} {sky}"\nsky = "{sky}"')
            games.append(Crystal.begin(parse_level("t", "t.toml", text), Setup("crystal", "t")))
    return games


def frame(game, appearance, events=()):
    """Return the 80 by 24 picture that a new view draws after these events."""
    view, canvas = CrystalView(game), Canvas(80, 24)
    view.update(game, events)
    view.draw(canvas, game, appearance)
    return canvas


@cache
def terrain_picture(number, samples, appearance):
    return whole_terrain((sample_maps() if samples else built_in_maps())[number], appearance)


def whole_terrain(game, appearance):
    canvas = Canvas(game.world.terrain.width, game.world.terrain.height)
    surface = WorldCanvas(canvas, canvas.area, 0, appearance)
    CrystalView(game).draw_terrain(surface, game.world, top=0)
    return canvas


def terrain_pictures(appearance):
    """Yield games and their whole terrain: the samples, and at 256 colours every built-in map."""
    every_map = appearance.colours == 256 and appearance.unicode
    # The two stark themes differ only in a hint of background walls, so they share a painting.
    painted = appearance._replace(theme="monochrome") if appearance.stark else appearance
    for number, game in enumerate(sample_maps()):
        yield game, terrain_picture(number, True, appearance)
    for number, game in enumerate(built_in_maps() if every_map else ()):
        yield game, terrain_picture(number, False, painted)


def sprites_over(terrain, game, appearance):
    """Return each cell that the view draws over the terrain, and the one behind, by position."""
    canvas = Canvas(terrain.width, terrain.height)
    canvas.rows = [list(row) for row in terrain.rows]
    surface, view = WorldCanvas(canvas, canvas.area, 0, appearance), CrystalView(game)
    drawn = {}
    for draw in (view.draw_background_objects, view.draw_actors):
        rows = [list(row) for row in canvas.rows]
        draw(surface, game.world)
        for y, (before, after) in enumerate(zip(rows, canvas.rows, strict=True)):
            if before != after:
                pairs = enumerate(zip(after, before, strict=True))
                drawn |= {(x, y): pair for x, pair in pairs if pair[0] != pair[1]}
    return drawn


@cache
def stands_out(cell, behind, appearance):
    """Return the lesser of a glyph's contrast with its own cell, and its cell's with `behind`."""
    (fg, bg), (_, backdrop) = shown(appearance, cell), shown(appearance, behind)
    around = max(contrast_ratio(fg, backdrop), contrast_ratio(bg, backdrop))
    return min(contrast_ratio(fg, bg), around)

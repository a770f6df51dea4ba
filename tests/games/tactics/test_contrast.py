"""Pieces stand out from scenery, in the cells that the board draws."""

from colorsys import rgb_to_hsv
from functools import cache
from itertools import product
from math import dist

import pytest

from tests.games.tactics.scenes import battle_of, enemy, scene
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import channels
from textquest.canvas.contrast import MIN_CONTRAST, contrast_ratio, is_harm_colour, luminance
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import quests
from textquest.games.tactics.places import MARKS, place_ids, read_place
from textquest.games.tactics.rules.terrain import GROUND, Terrain
from textquest.games.tactics.screens import minimap, palette
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_pieces import field_pieces
from textquest.games.tactics.screens.hero_orders import HeroOrders

SHADED = [Appearance(), Appearance(colours=256), Appearance("colour-blind", 256)]
ASCII = Appearance(colours=256, unicode=False)
LOOKS = [*SHADED, ASCII, *(Appearance(theme, 256) for theme in THEMES[2:]), Appearance(colours=16)]
HIGHLIGHTS = [mark for mark in vars(palette).values() if isinstance(mark, palette.Highlight)]
SAMPLE = 48  # A row of this many tiles shows the variants of one kind of terrain.

every_place = pytest.mark.parametrize("place", place_ids())


def drawn(place, terrain, look, marks, pieces):
    """The two screen cells of each tile."""
    canvas = Canvas(2 * terrain.width, terrain.height)
    Board(place, terrain).draw(canvas, look, marks, pieces)
    return lambda cell: tuple(canvas.rows[cell[1]][2 * cell[0] : 2 * cell[0] + 2])


@cache
def tiles(place, marks, look, highlight=None):
    cells = [(x, y) for y in range(len(marks)) for x in range(SAMPLE)]
    lit = dict.fromkeys(cells, highlight) if highlight else {}
    return set(map(drawn(place, Terrain([mark * SAMPLE for mark in marks]), look, lit, {}), cells))


@cache
def shown(cell, look):
    return look.shown_colours(cell)


@cache
def piece_colours(look):
    """The colours of each preset enemy and of a hero in every state, and of the other pieces."""
    found = set()
    for number, name in enumerate(table_loader.enemies()):
        foes = {"e": enemy(name), "f": enemy(name, "aggressive"), "g": enemy(name, boss=True)}
        field = scene("@012$*#efg", **foes).field
        field.heroes[2].done = True
        units = [*field.heroes, *field.enemies]
        for unit in units:
            unit.hp -= unit.hp * (number % 5) // 5
        for targets in ((), [unit.cell for unit in units]):
            for unit in field.enemies if targets else ():
                unit.hp = unit.combat.hp if number % 2 else unit.hp
            pieces = field_pieces(field, look, 0, targets, harms_friends=number % 3 == 0)
            found |= set(map(drawn("forest", field.terrain, look, {}, pieces), pieces))
            for piece in pieces.values():  # The left one of a pair has the second shade.
                pair = dict.fromkeys([(0, 0), (1, 0)], piece)
                found.add(drawn("forest", field.terrain, look, {}, pair)((0, 0)))
    return {shown(cell, look) for piece in found for cell in piece}


def assert_stands_out(colours, behind):
    """A piece's letters stand out from its backing, and one of the two from the ground."""
    assert contrast_ratio(*colours) >= MIN_CONTRAST
    assert max(contrast_ratio(colour, behind) for colour in colours) >= MIN_CONTRAST, [
        f"{c:06x}" for c in (*colours, behind)
    ]


@cache  # Places share many of their colours.
def assert_every_piece_stands_out(behind, look):
    for colours in piece_colours(look):
        assert_stands_out(colours, behind)


@every_place
def test_every_piece_stands_out_from_every_ground_under_every_highlight(place):
    for look in LOOKS:
        grounds = (tile for mark in HIGHLIGHTS for tile in tiles(place, GROUND, look, mark))
        for behind in {shown(tile[0], look)[1] for tile in grounds}:
            assert_every_piece_stands_out(behind, look)


@pytest.mark.parametrize("level", quests.quest_ids())
def test_each_piece_of_a_quest_stands_out_from_what_is_behind_it(level):
    field, look = battle_of(level).field, Appearance(colours=256)
    overlay = HeroOrders(field, field.heroes[0]).overlay(field.heroes[0].cell, show_danger=True)
    pieces = field_pieces(field, look, overlay.chosen, overlay.targets)
    board = field.quest.background, field.terrain, look, overlay.marks
    front, back = drawn(*board, pieces), drawn(*board, {})
    for cell in pieces:
        for over, under in zip(front(cell), back(cell), strict=True):
            assert_stands_out(shown(over, look), shown(under, look)[1])


@every_place
def test_a_warning_stands_out_and_leaves_the_ground_as_it_was(place):
    for look in LOOKS:
        for mark in (palette.NO_HIGHLIGHT, palette.REACH):
            warned = tiles(place, GROUND, look, mark._replace(warning=True))
            assert {left for left, _ in warned} == {t[0] for t in tiles(place, GROUND, look, mark)}
            for left, right in warned:
                assert look.text(right) == ("!" if mark.tints or look.by_shape else "·")
                assert shown(right, look)[1] == shown(left, look)[1]
                assert contrast_ratio(*shown(right, look)) >= MIN_CONTRAST


@every_place
def test_no_scenery_is_red_or_as_bright_as_a_hero(place):
    for look in LOOKS:
        colours = {c for tile in tiles(place, MARKS, look) for c in shown(tile[0], look)}
        assert not any(map(is_harm_colour, colours))
        if look.theme == "default" and not look.stark:
            assert max(map(luminance, colours)) < luminance(palette.SECOND_SHADES[palette.READY])


@every_place
def test_roads_and_bridges_show_through_the_move_highlight(place):
    for look in SHADED:
        lit = [{shown(t[0], look)[1] for t in tiles(place, m, look, palette.REACH)} for m in ".,="]
        assert len(set().union(*lit)) == sum(map(len, lit))
        assert all(look.text(t[1]) != " " for t in tiles(place, "=", look, palette.REACH))


def test_neighbours_in_a_row_differ_in_shade():
    field = scene("012eee#fff").field
    for look in (*SHADED, ASCII):
        at = drawn("forest", field.terrain, look, {}, field_pieces(field, look))
        for x in (0, 1, 3, 4, 7, 8):
            left, right = shown(at((x, 0))[1], look)[1], shown(at((x + 1, 0))[0], look)[1]
            assert dist(channels(left), channels(right)) >= 40, (x, look)


def test_every_enemy_is_red():
    field = scene("0#ef", f=enemy(behaviour="aggressive")).field
    for look in LOOKS:
        pieces = field_pieces(field, look)
        at = drawn("forest", field.terrain, look, {}, pieces)
        red = {cell for cell in pieces if any(map(is_harm_colour, shown(at(cell)[0], look)))}
        assert red == (set() if look.theme == "monochrome" else {(2, 0), (3, 0)})


@every_place
def test_an_obstacle_has_its_own_background_or_else_a_clear_shape_that_fills_its_tile(place):
    for look in (*SHADED[1:], ASCII):
        marks = palette.NO_HIGHLIGHT, palette.REACH
        open_ground = {shown(t[0], look)[1] for m in marks for t in tiles(place, GROUND, look, m)}
        for mark in set(MARKS) - set(GROUND):
            for tile in tiles(place, mark, look):
                fg, bg = shown(tile[0], look)
                apart = all(dist(channels(bg), channels(other)) >= 50 for other in open_ground)
                fills = not set(map(look.text, tile)) & set(" .,'\"·˙")
                clear = dist(channels(fg), channels(bg)) >= 75
                assert apart or (fills and clear), (mark, look)


@every_place
def test_no_scenery_has_a_glyph_that_tells_of_harm_or_is_the_cursor_s(place):
    for look in LOOKS:
        glyphs = {look.text(cell) for tile in tiles(place, MARKS, look) for cell in tile}
        assert not glyphs & set("!×╳xX◂[]")


@every_place
def test_the_small_map_sets_off_its_dots_and_obstacles(place):
    dots = minimap.HERO, minimap.FOE, minimap.BOX, minimap.PORTAL, minimap.TOKEN
    for lit in (True, False):
        grounds = {minimap.map_colour(place, mark, lit) for mark in GROUND}
        assert all(contrast_ratio(d.colour, bg) >= MIN_CONTRAST for d in dots for bg in grounds)
        for mark in set(MARKS) - set(GROUND):
            colour = minimap.map_colour(place, mark, lit)
            assert all(dist(channels(colour), channels(bg)) >= 40 for bg in grounds), mark


@every_place
def test_every_colour_names_its_own_entry_in_the_256_colour_palette(place):
    for art in read_place(place).tiles.values():
        assert all(colour >> 24 for colour in art.papers + art.inks), art.name


def hue_and_saturation(colour):
    hue, saturation, value = rgb_to_hsv(*channels(colour))
    return 360 * hue, saturation if value > 80 else 0


@pytest.mark.parametrize("look", [*SHADED[:2], ASCII])
def test_both_cells_of_a_unit_keep_their_side_s_colour_in_every_state(look):
    field = scene("012ee#ff").field
    units = [*field.heroes, *field.enemies]
    targets = (), [unit.cell for unit in units]
    for fifths, done, chosen, lit in product((5, 4, 2, 1), (True, False), (0, None), targets):
        for unit in units:
            unit.hp = unit.combat.hp * fifths // 5
        for ally in field.heroes:
            ally.done = done
        at = drawn("forest", field.terrain, look, {}, field_pieces(field, look, chosen, lit))
        for unit in units:
            for cell in at(unit.cell)[bool(lit) and look.by_shape :]:
                hue, saturation = hue_and_saturation(shown(cell, look)[1])
                assert 150 <= round(hue) <= 220 if unit in field.heroes else hue <= 15, unit.name
                assert saturation >= 0.3


@every_place
def test_no_scenery_is_a_gem_or_a_lump_of_gold(place):
    for look in SHADED[:2]:
        assert not {look.text(c) for tile in tiles(place, MARKS, look) for c in tile} & set("◆♦$")
        for cell, _ in tiles(place, "o&", look):
            hue, saturation = hue_and_saturation(shown(cell, look)[0])
            assert look.text(cell) not in "▟◢" or not (45 <= hue <= 65 and saturation > 0.4)


@every_place
def test_no_scenery_is_a_spike_a_bead_or_a_chest(place):
    """A small obstacle with a background of its own would look like a piece, and so like a box."""
    look = SHADED[1]
    assert not {look.text(c) for tile in tiles(place, MARKS, look) for c in tile} & set("▲◢†‡•∙°*")
    grounds = {shown(tile[0], look)[1] for tile in tiles(place, GROUND, look)}
    assert {shown(tile[0], look)[1] for tile in tiles(place, "o", look)} <= grounds


@pytest.mark.parametrize("look", SHADED)
def test_a_wounded_hero_has_no_red(look):
    field = scene("0.e").field
    field.heroes[0].hp //= 2
    at = drawn("forest", field.terrain, look, {}, field_pieces(field, look))
    assert not any(is_harm_colour(colour) for cell in at((0, 0)) for colour in shown(cell, look))

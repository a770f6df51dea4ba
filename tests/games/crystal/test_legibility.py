"""Danger stands out more than scenery, in every act, under every sky and in every theme."""

from functools import cache
from itertools import product

import pytest

from tests.games.crystal.boss_scenes import TABLES, aim, duel, lair, warn
from tests.games.crystal.pictures import (
    built_in_maps,
    shown,
    sprites_over,
    stands_out,
    terrain_pictures,
)
from tests.games.crystal.scenes import only, scene
from tests.games.real_time import hold
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import EMPTY, blank, unpack_style
from textquest.canvas.colour import BLACK
from textquest.canvas.contrast import HARM, MIN_CONTRAST, contrast_ratio, is_harm_colour, luminance
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Event
from textquest.games.crystal.rules.actors import Bomb, Bullet
from textquest.games.crystal.rules.level import HEART, SHARD
from textquest.games.crystal.rules.spells import SPELLS
from textquest.games.crystal.rules.terrain import BACKGROUNDS, FALSE_WALL, SCENERY, SKY, SOLIDS
from textquest.games.crystal.screens import palette
from textquest.games.crystal.screens.effects import Effects
from textquest.games.crystal.screens.outlines import FAR_HALVES
from textquest.games.crystal.table_loader import kinds

AT_256 = [Appearance(theme, 256) for theme in THEMES]
SHADED = [*AT_256[:2], Appearance(), Appearance(colours=256, unicode=False)]
COLOURED = [*SHADED, AT_256[2], Appearance(colours=16)]
ALL = [*COLOURED, AT_256[3], Appearance(colours=0, unicode=False)]
BACKDROPS = SKY + BACKGROUNDS + SCENERY + "~"
OUTLINE = "".join(FAR_HALVES.values())
EVENTS = [
    "hit",
    "hurt",
    "died",
    "won",
    "picked_up",
    "burst",
    "switched",
    "mended",
    "vanished",
    "portal",
    "splash",
    "land",
]


def each(appearances):
    names = [f"{a.theme}-{a.colours}{'' if a.unicode else '-ascii'}" for a in appearances]
    return pytest.mark.parametrize("appearance", appearances, ids=names)


@cache
def terrain_cells(appearance):
    """Return each distinct (act, tile, cell) of the terrain, except the plants on the ground."""
    found = set()
    for game, picture in terrain_pictures(appearance):
        rows = game.world.terrain.rows
        for tiles, below, cells in zip(rows, (*rows[1:], rows[-1]), picture.rows, strict=True):
            for tile, under, cell in set(zip(tiles, below, cells, strict=True)):
                if tile in BACKDROPS and under in SOLIDS + FALSE_WALL:
                    found.add((game.world.level.act, "plant", cell))
                else:
                    found.add((game.world.level.act, tile, cell))
    return found


def cells_of(tiles, appearance, act=None):
    return {c for a, tile, c in terrain_cells(appearance) if tile in [*tiles] and act in (a, None)}


@cache
def harmless_things():
    game = scene("   @      $ + S ]    1     1      C\n" + "#" * 40)
    hold(game, "thrust_right", 2)
    game.world.bombs.append(Bomb(1, 3, 9))
    return game


@cache
def common_threats():
    marks = (kind.mark for kind in kinds().values() if not kind.boss)
    game = scene("@" + "".join(f"{mark:>{8 if mark in 'ra' else 1}}" for mark in marks) + "\n#")
    game.world.bullets += [Bullet(2, 1, 1, 0, 9), Bullet(4, 1, 0, 1, 9)]
    return game


@cache
def bosses():
    return [scene(f"@{kind.mark:>9}{'`':>8}\n#") for kind in kinds().values() if kind.boss]


@cache
def spells():
    warned = [warn(lair(across=12 if "Fire" in name else 20, hp=5), name) for name in SPELLS]
    cast = [game.clone() for game in warned]
    for game in cast:
        game.world.spell.warning, game.world.spell.age = 0, 5
    for name in ("Talon", "Lances", "Pincer", "Hex"):
        warned.append(aim(duel("U"), TABLES.attacks[name]))
        cast.append(warned[-1].clone())
        cast[-1].world.fight.clock += TABLES.attacks[name].warning
    for game in warned + cast:
        game.world.monsters.clear()
    return warned + cast


def sprites_on(behind, game, appearance):
    terrain = game.world.terrain
    return sprites_over(Canvas(terrain.width, terrain.height, behind), game, appearance)


def sprites(game, appearance):
    return {at: cell for at, (cell, _) in sprites_on(EMPTY, game, appearance).items()}


def threat_cells(games, appearance):
    cells = {cell for game in games for cell in sprites(game, appearance).values()}
    return {cell for cell in cells if appearance.text(cell) not in "@ " + OUTLINE}


def visible_colours(cell, appearance):
    fg, bg = shown(appearance, cell)
    return (bg,) if appearance.text(cell) == " " else (fg, bg)


@each(AT_256)
def test_everything_placed_on_every_map_stands_out(appearance):
    measured = 0
    for game, terrain in terrain_pictures(appearance):
        world, drawn = game.world, sprites_over(terrain, game, appearance)
        places = [*world.things, *world.map.portals, *((m.x, m.y) for m in world.monsters)]
        places += [(world.hero.body.x, world.hero.body.y), *filter(None, [world.crystal])]
        for x, y in places:
            assert (x, y) in drawn, (world.map.name, x, y)
            assert stands_out(*drawn[x, y], appearance) >= MIN_CONTRAST, (world.map.name, x, y)
        measured += game in built_in_maps()
    assert measured == 46


@each(ALL)
def test_every_sprite_stands_out_wherever_it_may_go(appearance):
    open_cells = cells_of([*BACKDROPS, "plant", "H", "=", FALSE_WALL], appearance)
    backdrops = {shown(appearance, cell)[1]: blank(unpack_style(cell).bg) for cell in open_cells}
    for colour, backdrop in backdrops.items():
        for game in (harmless_things(), common_threats(), *bosses()):
            for cell, behind in set(sprites_on(backdrop, game, appearance).values()):
                text = appearance.text(cell)
                if text not in " " + OUTLINE:
                    ratio = stands_out(cell, behind, appearance)
                    assert ratio >= MIN_CONTRAST, (text, f"{colour:06x}")


@each(ALL)
def test_ladders_ledges_barriers_springs_and_belts_stand_out_from_every_backdrop(
    appearance,
):
    for act in range(1, 6):
        backdrops = {blank(unpack_style(c).bg) for c in cells_of(BACKDROPS, appearance, act)}
        for cell in cells_of("H=[]XZW{}", appearance, act):
            for behind in backdrops:
                ratio = stands_out(cell, behind, appearance)
                assert ratio >= MIN_CONTRAST, (act, appearance.text(cell))


@each(COLOURED)
def test_every_threat_and_warning_is_on_red_and_nothing_else_is_red(appearance):
    for cell in threat_cells([common_threats(), *bosses(), *spells()], appearance):
        fg, bg = shown(appearance, cell)
        assert contrast_ratio(fg, bg) >= MIN_CONTRAST, appearance.text(cell)
        # Sixteen colours have no dark red, so there the haze and the tint keep only their marks.
        if appearance.colours > 16 or appearance.text(cell) not in "×!":
            assert is_harm_colour(bg), appearance.text(cell)
    scenery = {cell for _, _, cell in terrain_cells(appearance)}
    for cell in scenery | {*sprites(harmless_things(), appearance).values()}:
        assert not any(map(is_harm_colour, visible_colours(cell, appearance))), unpack_style(cell)


@each(SHADED)
def test_scenery_is_dimmer_than_anything_to_take(appearance):
    pickups = [c for c in sprites(harmless_things(), appearance).values() if unpack_style(c).bold]
    dimmest = min(luminance(shown(appearance, cell)[0]) for cell in pickups)
    for cell in cells_of(SKY + BACKGROUNDS + SCENERY, appearance):
        brightest = max(map(luminance, visible_colours(cell, appearance)))
        assert brightest < 0.75 * dimmest, appearance.text(cell)


@each(SHADED)
def test_solid_ground_is_never_mistaken_for_backdrop(appearance):
    """Its top has 3:1 contrast with any backdrop of its act, and its edges twice the luminance."""

    def lightest(cell):
        fg, bg = shown(appearance, cell)
        return max(fg, bg, key=luminance) if appearance.text(cell) in '▀"▛▜▒' else bg

    backdrop = {
        act: max(
            (shown(appearance, c)[1] for c in cells_of(BACKDROPS, appearance, act)), key=luminance
        )
        for act in range(1, 6)
    }
    tops, edges = set(), set()
    for game, picture in terrain_pictures(appearance):
        rows, act = game.world.terrain.rows, game.world.level.act
        for above, row, below, cells in zip(
            rows, rows[1:], rows[2:], picture.rows[1:], strict=False
        ):
            for over, under, left, tile, right, cell in set(
                zip(above[1:], below[1:], row, row[1:], row[2:], cells[1:], strict=False)
            ):
                if tile in SOLIDS and over in BACKDROPS and over != "~":
                    tops.add((act, cell))
                elif tile in SOLIDS and not {over, under, left, right}.isdisjoint(BACKDROPS):
                    edges.add((act, cell))
    for act, cell in tops:
        assert contrast_ratio(lightest(cell), backdrop[act]) >= MIN_CONTRAST, act
    for act, cell in edges:
        assert luminance(lightest(cell)) >= 2 * luminance(backdrop[act]), act
    if appearance.colours == 256:  # With so few dark colours, even deep ground must be lighter.
        for act, colour in backdrop.items():
            for cell in cells_of(SOLIDS, appearance, act):
                assert luminance(lightest(cell)) > luminance(colour), act


@each([appearance for appearance in ALL if appearance.stark])
def test_without_shades_solid_ground_has_glyphs_of_its_own(appearance):
    solid = set(map(appearance.text, cells_of(SOLIDS, appearance)))
    assert solid.isdisjoint(map(appearance.text, cells_of([*BACKDROPS, "plant"], appearance)))


@each(ALL)
def test_no_harmless_thing_shares_a_glyph_with_a_harmful_one(appearance):
    """A boss counts by its face, since the rest of its figure is a drawing in plain strokes."""
    harmful = set(map(appearance.text, threat_cells([common_threats(), *spells()], appearance)))
    for game in bosses():
        face = sprites(game, appearance)
        kind = game.world.boss.kind
        harmful |= {kind.glyph, kind.shape} & set(map(appearance.text, face.values()))
    cells = {cell for _, _, cell in terrain_cells(appearance)} | particle_cells(appearance)
    dead = harmless_things().clone()
    dead.world.hero.hearts = 0
    cells |= {*sprites(harmless_things(), appearance).values(), *sprites(dead, appearance).values()}
    assert len(harmful) > 15
    assert harmful.isdisjoint(map(appearance.text, cells)), harmful & {*map(appearance.text, cells)}


def particle_cells(appearance):
    world, effects, cells = harmless_things().world, Effects(), set()
    for kind in EVENTS:
        effects.update(world, [Event(kind, 10, 5)])
        for _ in range(14):
            canvas = Canvas(20, 10)
            effects.draw(WorldCanvas(canvas, canvas.area, 0, appearance))
            cells.update(*canvas.rows)
            effects.update(world, [])
    return cells


@each(ALL)
def test_a_monster_looks_different_just_before_it_shoots(appearance):
    game = scene("@   g\n#####")
    gunner = only(game, "Gun Idiot")
    calm = sprites(game, appearance)[gunner.x, gunner.y]
    gunner.reload = 1
    flashing = sprites(game, appearance)[gunner.x, gunner.y]
    assert max(map(contrast_ratio, shown(appearance, calm), shown(appearance, flashing))) > 2.5
    assert appearance.text(sprites(game, appearance)[gunner.x, gunner.y - 1]) == "!"
    assert stands_out(flashing, EMPTY, appearance) >= MIN_CONTRAST


def test_a_boss_is_on_the_darkest_red_while_its_touch_is_harmless():
    game, appearance = scene("@        I    `\n###############"), AT_256[0]
    imp = game.world.boss
    for mood, wounds in (("flitting", False), ("dazed", False), ("diving", True), ("", True)):
        imp.mood, imp.goal_x = mood, 3
        face = sprites(game, appearance)[imp.x, imp.y]
        assert unpack_style(face).bg == (palette.BOSS if wounds else palette.WARNING)


@each(SHADED)
def test_a_boss_keeps_its_red_as_it_flashes(appearance):
    game = bosses()[-1].clone()
    boss, faces = game.world.boss, set()
    for boss.reeling, boss.reload in ((0, 10**6), (3, 10**6), (0, 1)):
        faces.add(shown(appearance, sprites(game, appearance)[boss.x, boss.y]))
    assert len(faces) == 3 and all(contrast_ratio(*face) >= MIN_CONTRAST for face in faces)
    assert all(is_harm_colour(bg) and luminance(bg) >= luminance(palette.BOSS) for _, bg in faces)


@each(SHADED)
def test_a_monster_or_a_shot_is_on_bright_red_in_every_state_and_on_any_ground(appearance):
    game = common_threats().clone()
    world = game.world
    places = [(each.x, each.y) for each in (*world.monsters, *world.bullets)] + [*world.things]
    grounds = {unpack_style(cell).bg for _, _, cell in terrain_cells(appearance)}
    for ground in sorted(grounds, key=luminance)[:: len(grounds) // 12]:
        for reeling, reload in ((0, 10**6), (3, 10**6), (0, 1)):
            for monster in world.monsters:
                monster.reeling, monster.reload = reeling, reload
            drawn = sprites_on(blank(ground), game, appearance)
            assert {unpack_style(drawn[at][0]).bg for at in places} <= {palette.THREAT, HARM}


def test_a_shot_in_a_warning_an_attack_or_a_boss_has_a_black_outline_and_a_red_of_its_own():
    appearance = AT_256[0]
    for game in [*spells(), *bosses()]:
        red = [
            at
            for at, cell in sprites(game, appearance).items()
            if is_harm_colour(unpack_style(cell).bg) and at not in game.world.things
        ]
        x, y = red[len(red) // 2]
        crossed = game.clone()
        crossed.world.bullets.append(Bullet(x, y, 1, 0, 9))
        for boss in crossed.world.monsters:
            boss.reeling = 3  # Even its flash must not have the shot's red.
        faces = {(boss.x, boss.y) for boss in crossed.world.monsters}
        drawn = sprites(crossed, appearance)
        assert unpack_style(drawn.pop((x, y))).bg == palette.THREAT
        for dx, dy in product((-1, 0, 1), repeat=2):
            if (at := (x + dx, y + dy)) in red and at in drawn:
                ratio = contrast_ratio(unpack_style(drawn[at]).bg, palette.THREAT)
                assert ratio > 1.8, (x, y)
                if not (dx and dy) and at not in faces:
                    assert unpack_style(drawn[at]).bg == BLACK, (x, y)


@each(SHADED)
def test_shards_and_hearts_are_on_a_blue_that_nothing_else_has(appearance):
    blue = shown(appearance, blank(palette.PICKUP))[1]
    drawn = sprites(harmless_things(), appearance)
    things = harmless_things().world.things
    pickups = {at for at, thing in things.items() if thing in (SHARD, HEART)}
    assert {at for at, cell in drawn.items() if shown(appearance, cell)[1] == blue} == pickups
    assert len(pickups) == 2
    assert not any(blue in visible_colours(c, appearance) for *_, c in terrain_cells(appearance))


def test_the_hero_s_weapons_have_his_colour_and_he_never_blinks_dimmer():
    game, appearance = harmless_things().clone(), AT_256[0]
    weapons = [c for c in sprites(game, appearance).values() if appearance.text(c) in "δ═►"]
    assert len(weapons) > 2 and {unpack_style(cell).fg for cell in weapons} == {palette.HERO}
    hero, backings = game.world.hero, set()
    for hero.immune in range(7):
        backings.add(unpack_style(sprites(game, appearance)[hero.body.x, hero.body.y]).bg)
    assert len(backings) == 2 and min(backings, key=luminance) == palette.HERO


def test_no_spark_is_a_round_dot_like_a_shot():
    assert set(map(AT_256[0].text, particle_cells(AT_256[0]))).isdisjoint("∙•●")

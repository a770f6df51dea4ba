"""Danger stands out more than scenery, in the cells that the view draws at 256 colours."""

from colorsys import rgb_to_hsv
from functools import cache
from itertools import combinations, product
from math import dist

import pytest

from tests.games.dungeon.pictures import LIGHTS, LOOKS, contrast, drawn, faint_tiles
from tests.games.dungeon.scenes import scene, until
from textquest.canvas.appearance import TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import channels
from textquest.canvas.contrast import MIN_CONTRAST, contrast_ratio, is_harm_colour
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import region_ids
from textquest.games.dungeon.rules.actors import CONDITIONS, GROUNDS, Patch
from textquest.games.dungeon.rules.level import KEG, OFFERS, PICKUPS, Place
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.rules.traps import SPIKE_CYCLE, dart_at
from textquest.games.dungeon.screens import palette, sprites
from textquest.games.dungeon.screens.element_sprites import HARMFUL_GROUND, TRAILS
from textquest.games.dungeon.screens.view import PHASE_TICKS, DungeonView
from textquest.games.dungeon.table_loader import load_tables

SCENERY = "#%&.,:=w~_!"
TABLES = load_tables()
TAKEN = (*PICKUPS, CONTAINER, *TABLES.weapons, *TABLES.relics, *TABLES.consumables, *OFFERS)


def has_harm_colour(cells, appearance):
    return any(
        is_harm_colour(bg) or (is_harm_colour(fg) and appearance.text(cell) != " ")
        for cell in cells
        for fg, bg in [appearance.shown_colours(cell)]
    )


def in_region(game, region):
    game.world.level = game.world.level._replace(region=region)
    return game


@pytest.mark.parametrize(
    ("level", "depth"), [*product(KIT.level_ids(), [1]), ("endless", 3), ("endless", 12)]
)
def test_whatever_can_be_touched_taken_or_fought_stands_out_on_every_map(level, depth):
    game = KIT.begin(Setup(KIT.name, level, carry={"depth": depth}))
    world = game.world
    for number, cavern in enumerate(world.level.caverns):
        world.enter(Place(number, *next(iter(cavern.doors))))
        assert list(faint_tiles(game, world)) == []


@pytest.mark.parametrize("region", region_ids())
def test_everything_stands_out_on_any_ground_that_a_level_may_put_it_on(region):
    grounds = '.,:=w^"'
    things = (*(name for name in TAKEN if name not in TABLES.relics), *TABLES.charms, KEG)
    rows = [mark * (len(things) + len(TABLES.creatures)) for mark in grounds + "~_#%&"]
    game = in_region(scene("\n".join(["@.#X#;#%X%;%", *rows])), region)
    world = game.world
    for y, mark in enumerate(grounds + "~_#%&", 2):
        for x, thing in enumerate(things * (mark in grounds), 1):
            world.here.things[x, y] = thing
        for x, kind in enumerate(TABLES.creatures.values(), len(things) + 1):
            world.here.creatures.append(world.new_creature(kind, x, y))
    assert list(faint_tiles(game, world)) == []


@cache
def scenery(region, appearance):
    """Return every way in which each kind of scenery is drawn, by its mark and light."""
    game = in_region(scene("\n".join(["@", *(mark * 24 for mark in SCENERY + "#.")])), region)
    world, view, found = game.world, DungeonView(game), {}
    tiles = list(product(range(1, 25), range(2, 4 + len(SCENERY))))
    for light in LIGHTS:
        for cell, cells in drawn(view, world, tiles, light, appearance).items():
            found.setdefault((world.here.terrain.tile(*cell), light), set()).add(cells)
    return found


def harmful(appearance):
    """Return every way in which a trap, a marked tile or a lit bomb is drawn."""
    game = scene('T....T.\n^"""#.#\n....#.#\n.....##\n..@Z...\n.......', bombs=1)
    world, view, found = game.world, DungeonView(game), set()
    until(game, "wound_up")
    game.step("bomb")
    (zombie,), (bomb,) = world.here.creatures, world.bombs
    traps = [cell for mark in 'T^"' for cell in world.here.terrain.find(mark)]
    world.hero.x, world.hero.y, world.here.creatures = 0, 0, []
    for world.tick in range(SPIKE_CYCLE):
        world.bombs = (bomb._replace(bursts_at=world.tick + world.tick % 20, cells=zombie.marks),)
        darts = filter(None, (dart_at(run, world.tick) for run in world.cavern.darts))
        tiles = {*traps, *darts, *zombie.marks, (bomb.x, bomb.y)}
        found.update(drawn(view, world, tiles, "bright", appearance).values())
    return found.union(*(ground(kind, appearance) for kind in HARMFUL_GROUND))


def ground(kind, appearance):
    """Return every way in which a patch of ground is drawn: lit or not, fresh or about to go."""
    game = scene("@" + "." * 16)
    world, view = game.world, DungeonView(game)
    world.here.ground = {(x, 1): Patch(kind, x % 2) for x in range(2, 18)}
    for _ in range(PHASE_TICKS):  # Some of a fire's tiles are brighter in every other phase.
        view.update(game, [])
    pictures = (drawn(view, world, world.here.ground, light, appearance) for light in LIGHTS)
    return {cells for picture in pictures for cells in picture.values()}


def harmless_things(appearance):
    lists = {"switches": ["a"], "slabs": ["a"], "signs": ["Hello"]}
    game = scene("#X#;#/#]+?*\n@k" + "." * len(TAKEN) + ">", **lists)
    world = game.world
    world.here.things = {(x, 2): thing for x, thing in enumerate(TAKEN, 2)}
    tiles = {*world.here.things, *product(range(1, 12), [1]), world.level.stairs[1:]}
    patches = (ground(kind, appearance) for kind in GROUNDS if kind not in HARMFUL_GROUND)
    things = drawn(DungeonView(game), world, tiles, "bright", appearance).values()
    return set(things).union(*patches)


@pytest.mark.parametrize("appearance", [*LOOKS, Appearance(colours=TRUE_COLOUR)])
def test_harm_is_red_and_stands_out_and_nothing_harmless_is_red(appearance):
    for cells in harmful(appearance):
        assert contrast(cells, appearance) >= MIN_CONTRAST
        assert has_harm_colour(cells, appearance) or appearance.theme == "monochrome"
    assert not any(has_harm_colour(cells, appearance) for cells in harmless_things(appearance))
    for region in region_ids():
        for kind, ways in scenery(region, appearance).items():
            assert not any(has_harm_colour(cells, appearance) for cells in ways), (region, kind)


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("theme", ["default", "monochrome"])
def test_no_harmless_thing_shares_a_glyph_with_a_harmful_one(theme, unicode):
    appearance = Appearance(theme, 256, unicode)

    def characters(cells):
        return frozenset(map(appearance.text, cells)) - {" "}

    harmless = set(map(characters, harmless_things(appearance)))
    for region in region_ids():
        harmless.update(characters(c) for way in scenery(region, appearance).values() for c in way)
    assert not set().union(*harmless) & set().union(*map(characters, harmful(appearance)))

    game = scene("@" + "." * 30 + "\n" + "." * 16 + "$\n" + "." * (1 + len(TABLES.creatures)))
    world = game.world
    kinds = enumerate(TABLES.creatures.values(), 2)
    world.here.creatures += (world.new_creature(kind, x, 3) for x, kind in kinds)
    tiles = {cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body)}
    creatures = drawn(DungeonView(game), world, tiles, "bright", appearance).values()
    assert not harmless & set(map(characters, creatures))


@pytest.mark.parametrize("region", region_ids())
def test_lit_floor_lit_wall_and_remembered_ground_are_plainly_different(region):
    appearance = Appearance(colours=256)

    def colour(mark, light):
        """Return a kind of tile's mean colour. A shade's ink covers a quarter of its cell."""
        parts = [
            channels(appearance.shown_colours(cell)[layer])
            for cells in scenery(region, appearance)[mark, light]
            for cell in cells
            for layer in (0 if appearance.text(cell) == "░" else 1, 1, 1, 1)
        ]
        return [sum(channel) / len(parts) for channel in zip(*parts, strict=True)]

    for light in ("bright", "dim"):
        floor, wall = colour(".", light), colour("#", light)
        assert max(floor) - min(floor) > 15 and max(wall) - min(wall) > 30, "neither is grey"
        every = floor, wall, colour(".", "remembered"), colour("#", "remembered")
        assert all(dist(one, other) > 25 for one, other in combinations(every, 2)), every


@pytest.mark.parametrize("appearance", [*LOOKS, Appearance(colours=TRUE_COLOUR)])
def test_no_scenery_is_near_the_blue_of_pickups(appearance):
    def hsv(colour):
        return rgb_to_hsv(*(part / 255 for part in channels(colour)))

    blue = hsv(palette.PICKUP_BACKGROUND)[0]
    for region in region_ids():
        for kind, ways in scenery(region, appearance).items():
            for cell in {cell for cells in ways for cell in cells}:
                colours = appearance.shown_colours(cell)[appearance.text(cell) == " " :]
                for hue, saturation, value in map(hsv, colours):
                    assert abs(hue - blue) > 45 / 360 or saturation < 0.5 or value < 0.2, (
                        region,
                        kind,
                    )


@pytest.mark.parametrize("appearance", LOOKS)
def test_a_creature_keeps_its_red_whatever_it_is_doing_and_a_hit_still_shows(appearance):
    world = scene("." * 16 + "$\n" + "@" + "." * 30).world
    (serpent,) = world.here.creatures
    others = [world.new_creature(kind, 2, 2) for kind in TABLES.creatures.values() if not kind.boss]
    world.sight = (0, -1, -1)

    def head(creature, flashing, clock):
        world.here.creatures, canvas = [creature], Canvas(80, 8)
        sprites.draw_creatures(
            WorldCanvas(canvas, canvas.area, 0, appearance), world, flashing, clock
        )
        return tuple(canvas.rows[creature.y][2 * creature.x : 2 * creature.x + 2])

    for creature in (serpent, *others):
        calm, hit = head(creature, set(), 0), head(creature, {creature.id}, 0)
        assert appearance.shown_colours(calm[0]) != appearance.shown_colours(hit[0])
        creature.awake, creature.brood, looks = True, 0, {calm, hit}
        for creature.winding, creature.exposed, clock in product((0, 5), (0, 5), (0, 4)):
            looks.add(head(creature, set(), clock))
        for cells in looks:
            assert contrast(cells, appearance) >= MIN_CONTRAST
            backing = appearance.shown_colours(cells[0])[1]
            assert is_harm_colour(backing) or appearance.theme == "monochrome", creature.kind.name


@pytest.mark.parametrize("appearance", [LOOKS[0], Appearance(colours=TRUE_COLOUR)])
def test_a_creature_stands_out_from_the_marks_round_it_and_a_keg_is_red(appearance):
    game = scene(".....\n..@Z.\n.....")
    world, view = game.world, DungeonView(game)
    until(game, "wound_up")
    (zombie,) = world.here.creatures
    mark, keg, head = zombie.marks[0], (5, 3), (zombie.x, zombie.y)
    world.hero.x, world.hero.y, world.here.things[keg] = 1, 1, KEG
    marks, creatures = set(), set()
    for zombie.winding in (20, 2, 0):
        cells = drawn(view, world, {mark, keg, head}, "bright", appearance)
        creatures.add(appearance.shown_colours(cells[head][0])[1])
        if zombie.winding:
            marks.add(appearance.shown_colours(cells[mark][0])[1])
    assert all(contrast_ratio(*pair) >= 2.5 for pair in product(marks, creatures))
    assert has_harm_colour(cells[keg], appearance)
    assert len(creatures) == 1, "a creature that is winding up keeps its own ground"


@pytest.mark.parametrize("region", region_ids())
def test_remembered_water_or_lava_keeps_its_hue(region):
    for cells in scenery(region, LOOKS[0])["~", "remembered"]:
        inked = [cell for cell in cells if LOOKS[0].text(cell) != " "]
        inks = [channels(LOOKS[0].shown_colours(cell)[0]) for cell in inked]
        assert inks and all(max(ink) - min(ink) > 60 for ink in inks)


@pytest.mark.parametrize("appearance", LOOKS)
def test_each_kind_of_ground_is_legible_and_unlike_the_others_and_all_scenery(appearance):
    def look(cells):
        return tuple((appearance.text(cell), appearance.shown_colours(cell)) for cell in cells)

    ways = {kind: ground(kind, appearance) for kind in GROUNDS}
    assert all(contrast(cells, appearance) >= MIN_CONTRAST for cells in set().union(*ways.values()))
    glyphs = [{appearance.text(cells[0]) for cells in each} for each in ways.values()]
    assert not any(one & other for one, other in combinations(glyphs, 2))
    for region in region_ids():
        usual = {look(cells) for each in scenery(region, appearance).values() for cells in each}
        assert not usual & {look(cells) for each in ways.values() for cells in each}
    for glyph_pair, fg, bg in TRAILS.values():
        cells = tuple(style(fg, bg, bold=True) | ord(glyph) for glyph in glyph_pair)
        assert contrast(cells, appearance) >= MIN_CONTRAST


@pytest.mark.parametrize("appearance", LOOKS)
def test_each_condition_shows_on_a_creature_which_keeps_its_red(appearance):
    game = scene("@.Z")
    world, view, looks = game.world, DungeonView(game), set()
    (zombie,) = world.here.creatures
    for zombie.conditions in ({}, *({name: 9} for name in CONDITIONS)):
        (cells,) = drawn(view, world, [(zombie.x, zombie.y)], "bright", appearance).values()
        assert contrast(cells, appearance) >= MIN_CONTRAST
        assert has_harm_colour(cells[:1], appearance) or appearance.theme == "monochrome"
        looks.add((appearance.text(cells[1]), appearance.shown_colours(cells[1])))
    assert len(looks) == 1 + len(CONDITIONS)


def test_an_elite_and_a_boss_with_no_body_are_marked():
    game = scene(".....\n@..Z.")
    world, appearance = game.world, LOOKS[0]
    (creature,), stars = world.here.creatures, []
    plain, boss = creature.kind, creature.kind._replace(boss=True)
    for creature.kind, creature.elite in ((plain, ""), (plain, "Swift"), (boss, "")):
        tiles = drawn(DungeonView(game), world, [*product(range(7), (1, 2))], "bright", appearance)
        stars.append(sum(appearance.text(cell) == "★" for pair in tiles.values() for cell in pair))
    assert stars == [0, 1, 4]

"""What the picture of a cavern tells a player, with colour and without."""

import pytest

from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import frozen, scene, until
from textquest.canvas.appearance import Appearance
from textquest.canvas.ascii_fallback import to_ascii
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import BLACK
from textquest.canvas.contrast import contrast_ratio
from textquest.games import load_frontend
from textquest.games.dungeon.level_loader import region_ids
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.screens.palette import THINGS
from textquest.games.dungeon.screens.terrain_drawing import BRIGHT, TerrainRenderer
from textquest.games.dungeon.screens.thing_sprites import OFFERS
from textquest.games.dungeon.table_loader import load_tables


@pytest.mark.parametrize(("weapon", "words"), [("Mace", "weak"), ("Dagger", "resists")])
def test_a_hit_shows_its_number_and_how_well_it_suited(tmp_path, weapon, words):
    player = practising(tmp_path, "......\n..@s..", weapon=weapon)
    (skeleton,) = frozen(player.game, hp=999).world.here.creatures
    player.press("space")
    player.sees(f"{999 - skeleton.hp} {words}")


def test_a_number_floats_clear_of_the_creatures_behind(tmp_path):
    player = practising(tmp_path, "......\n......\n.zzzz.\n.zzzz.\n..s...\n..@...", weapon="Mace")
    frozen(player.game, hp=999)
    shown = player.text.count("Z≈")
    player.press("space")
    assert player.sees(" weak") and player.text.count("Z≈") == shown >= 8


def test_in_plain_ascii_no_wall_looks_like_a_floor_or_a_trap():
    appearance = Appearance("monochrome", colours=0, unicode=False)
    terrain = scene("@#%&^w~_.,:=").world.here.terrain
    for region in map(read_region, region_ids()):
        ground = TerrainRenderer(terrain, region, appearance)
        drawn = ["".join(map(appearance.text, ground.cells(x, 1, BRIGHT))) for x in range(2, 13)]
        assert not {*drawn[:3]} & {*drawn[3:]} and drawn.count(drawn[3]) == 1, drawn


def test_a_wind_up_and_every_secret_can_be_told_without_colour():
    game = scene("##X#;#/#]\n@z....>..", switches=["a"], slabs=["a"])
    game.world.here.seen, game.world.sight = (whole := (1 << 200) - 1), (0, whole, whole)
    appearance = Appearance("monochrome", colours=0, unicode=False)

    def tiles(y):
        load_frontend(game).view(game).draw(canvas := Canvas(80, 24), game, appearance)
        row = canvas.rows[y + 1 - canvas.viewport.y][-canvas.viewport.x :]
        return ["".join(map(appearance.text, row[x : x + 2])) for x in range(2, 20, 2)]

    assert len({tiles(1)[x] for x in (0, 2, 4, 6, 8)}) == 5 and tiles(2)[6] != tiles(2)[5]
    until(game, "wound_up")
    assert tiles(2)[0] == "@!"


@pytest.mark.parametrize(
    "appearance",
    [
        Appearance("monochrome"),
        Appearance("high-contrast"),
        Appearance(colours=0),
        Appearance("colour-blind"),
    ],
)
def test_marked_tiles_and_the_hero_on_one_are_lit_up_in_every_look(appearance):
    game = scene("...\n@Z.\n...")
    until(game, "wound_up")
    load_frontend(game).view(game).draw(canvas := Canvas(80, 24), game, appearance)
    cells = [
        cell for row in canvas.rows[1:-1] for cell in row[22:] if appearance.text(cell) in "×@"
    ]
    backgrounds = [appearance.shown_colours(cell)[1] for cell in cells]
    assert len(cells) == 3 and all(contrast_ratio(bg, BLACK) > 7 for bg in backgrounds)


def test_no_two_creatures_or_things_look_alike_in_ascii():
    known = load_tables()
    glyphs = [kind.glyph for kind in known.creatures.values() if kind.mark]
    glyphs += (item.glyph for item in (*known.weapons.values(), *known.relics.values()))
    glyphs += (sprite.glyphs for sprite in (*THINGS.values(), *OFFERS.values()))
    plain = ["".join(map(to_ascii, pair)) for pair in glyphs]
    assert sorted(set(plain)) == sorted(plain)

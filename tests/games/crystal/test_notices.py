"""Signs and banners never cover the fight."""

from tests.games.crystal.pictures import built_in_maps
from tests.games.crystal.scenes import level_text, only
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import STYLE_MASK
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.actors import Bullet
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.view import CrystalView
from textquest.ui.hud import SIGN

APPEARANCE = Appearance(colours=256)


def frame(view, game):
    canvas = Canvas(80, 24)
    view.draw(canvas, game, APPEARANCE)
    return canvas


def signpost(text="Mind the bird."):
    rows = "`\n" * 16 + f"{'@ ?':>40}{'b':>35}  C\n" + "#" * 80
    source = level_text(rows) + f'signs = ["{text}"]\n'
    game = Crystal.begin(parse_level("t", "t.toml", source), Setup("crystal", "t"))
    return game, CrystalView(game)


def row_of(text, view, game):
    """Return the one row below the top bar that has the text."""
    (row,) = (y for y, line in enumerate(frame(view, game).lines()) if y and text in line)
    return row


def test_no_built_in_sign_hides_a_sprite_a_ladder_or_a_ledge():
    read = 0
    for start in built_in_maps():
        for post in start.world.map.signs:
            game = start.clone()
            world = game.world
            world.hero.body.x, world.hero.body.y = post
            view = CrystalView(game)
            canvas = frame(view, game)
            seen = Rect(canvas.viewport.x, canvas.viewport.y, 80, 22)
            bare = Canvas(80, 24)
            surface = WorldCanvas(bare, seen, 1, APPEARANCE)
            view.draw_background_objects(surface, world)
            view.draw_actors(surface, world)
            covered = [
                (x, y)
                for y, row in enumerate(canvas.rows)
                for x, cell in enumerate(row)
                if cell & STYLE_MASK == SIGN
            ]
            lines = bare.lines()
            for x, y in covered:
                at = seen.x + x, seen.y + y - 1
                if y < 23 and world.terrain.contains(*at):
                    assert lines[y][x] in " ?│", (world.map.name, at)
                    tile = world.terrain.rows[at[1]][at[0]]
                    assert tile not in "H=[]XZW{}<>nv", (world.map.name, at)
            read += bool(covered)
    assert read == sum(len(game.world.map.signs) for game in built_in_maps())


def test_a_sign_moves_to_the_bottom_bar_when_a_monster_nears_it_and_stays_there():
    game, view = signpost()
    bird = only(game, "Bird")
    assert row_of("Mind the bird.", view, game) < 20
    bird.x, bird.y = 49, 10
    assert row_of("Mind the bird.", view, game) == 23
    bird.x = 75
    assert row_of("Mind the bird.", view, game) == 23


def test_a_banner_gives_way_to_a_bullet():
    game, view = signpost()
    game.world.hero.body.x = 5
    view = CrystalView(game)
    assert row_of("Test", view, game) == 2
    game.world.bullets.append(Bullet(40, frame(view, game).viewport.y + 1, 1, 0, 9))
    assert row_of("Test", view, game) == 23
    assert "•" in frame(view, game).lines()[2]


def test_the_bottom_bar_shows_all_of_a_long_sign_in_turn():
    words = [f"word{number}" for number in range(20)]
    game, view = signpost(" ".join(words))
    bird = only(game, "Bird")
    bird.x, bird.y = 40, 10
    first = frame(view, game).lines()[23].split()
    for _ in range(80):
        view.update(game, [])
    assert first + frame(view, game).lines()[23].split() == [*words[:12], "…", *words[12:]]

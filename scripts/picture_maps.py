"""Draw whole Crystal maps as PNG files, as the game would show them.

python scripts/picture_maps.py 1-1 my-level.toml --out pictures
"""

from pathlib import Path

import click
from reports.picture_files import colours_option, theme_option, write_pictures

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Rect
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.screens.view import CrystalView


def whole_map(game: Crystal, number: int, appearance: Appearance) -> Canvas:
    world = game.clone().world
    if number != world.map_number:
        entrance = next(iter(world.level.maps[number].portals), (0, 0))
        world.enter_map(Place(number, *entrance))
        world.hero.body.x, world.hero.body.y = entrance
    canvas = Canvas(world.terrain.width, world.terrain.height)
    surface = WorldCanvas(canvas, Rect(0, 0, canvas.width, canvas.height), 0, appearance)
    view = CrystalView(game)
    view.draw_terrain(surface, world, top=0)
    view.draw_background_objects(surface, world)
    view.draw_actors(surface, world)
    return canvas


@click.command(help=__doc__)
@click.argument("levels", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), default="build/maps", show_default=True)
@colours_option
@theme_option
def main(levels: tuple[str, ...], out: Path, colours: int, theme: str) -> None:
    appearance = Appearance(theme, colours)
    games = ((level, KIT.new_game(level, 0, "normal")) for level in levels or KIT.level_ids())
    pictures = (
        (out / f"{Path(level).stem}.{number + 1}.png", whole_map(game, number, appearance))
        for level, game in games
        for number in range(len(game.world.level.maps))
    )
    write_pictures(pictures, appearance)


if __name__ == "__main__":
    main()

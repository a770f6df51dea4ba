"""Draw whole dungeon caverns as PNG files, with everything lit.

python scripts/picture_caverns.py 1 my-level.toml endless --out pictures
"""

from pathlib import Path

import click
from reports.picture_files import colours_option, theme_option, write_pictures

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.terrain import CLEAR, HERO_WALK
from textquest.games.dungeon.screens.view import DungeonView


def whole_cavern(game: Dungeon, number: int, appearance: Appearance) -> Canvas:
    world = game.clone().world
    if number != world.cavern_index:
        world.enter(Place(number, *next(iter(world.level.caverns[number].doors))))
    terrain = world.here.terrain
    shown = {
        (x + dx, y + dy)
        for y in range(terrain.height)
        for x in range(terrain.width)
        for dx, dy in ((0, 0), *COMPASS)
        if terrain.allows(x, y, CLEAR | HERO_WALK) and terrain.contains(x + dx, y + dy)
    }
    world.here.seen = sum(1 << y * terrain.width + x for x, y in shown)
    world.sight = 0, world.here.seen, world.here.seen
    world.cavern = world.cavern._replace(lit_cells=frozenset(shown))
    canvas = Canvas(terrain.width * TILE_WIDTH, terrain.height)
    DungeonView(game).draw_cavern(WorldCanvas(canvas, canvas.area, 0, appearance), world)
    return canvas


@click.command(help=__doc__)
@click.argument("levels", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), default="build/caverns", show_default=True)
@colours_option
@theme_option
@click.option("--seed", default=0, help="For the endless caverns.")
@click.option("--depth", default=1, help="For the endless caverns.")
def main(
    levels: tuple[str, ...], out: Path, colours: int, theme: str, seed: int, depth: int
) -> None:
    def begin(level: str) -> Dungeon:
        if level == ENDLESS:
            return KIT.begin(Setup(KIT.name, ENDLESS, seed, carry={"depth": depth}))
        return KIT.new_game(level, 0, "normal")

    appearance = Appearance(theme, colours)
    games = ((level, begin(level)) for level in levels or KIT.level_ids())
    pictures = (
        (out / f"{Path(level).stem}.{number + 1}.png", whole_cavern(game, number, appearance))
        for level, game in games
        for number in range(len(game.world.level.caverns))
    )
    write_pictures(pictures, appearance)


if __name__ == "__main__":
    main()

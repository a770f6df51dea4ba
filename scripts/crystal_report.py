"""Report on Crystal's levels: their maps, their faults, and how the expert fares.

python scripts/crystal_report.py 1-1 my-level.toml
"""

from collections import Counter
from collections.abc import Sequence

import click

from textquest.bots import make_bot
from textquest.core.likeness import likeness
from textquest.core.text import clock_time
from textquest.games.crystal.bots.survey import faults, needs
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.level import Level
from textquest.games.crystal.rules.powers import Power, powers_after

MAX_TICKS = 9000


def describe_maps(level: Level) -> None:
    for number, drawn in enumerate(level.maps, 1):
        terrain = drawn.terrain
        names = [kind.name for kind, _, _ in drawn.monsters] + list(drawn.things.values())
        census = ", ".join(f"{count} {name}" for name, count in Counter(names).items())
        click.echo(f"  {number}. {drawn.name}, {terrain.width}×{terrain.height}: {census}")
    for place, fault in faults(level):
        click.echo(f"  FAULT in map {place.map + 1} at x={place.x} y={place.y}: {fault}")


def describe_needs(level: Level) -> None:
    held = [power for power in list(Power)[:3] if power in powers_after(level.act - 1)]
    for number, drawn in enumerate(level.maps):
        needed = [power for power in held if needs(level, number, power)]
        click.echo(f"  {drawn.name} needs: {', '.join(needed) or 'no power'}")


def describe_run(level: str, bot_name: str, difficulty: str) -> None:
    game, bot = KIT.new_game(level, 0, difficulty), make_bot("crystal", bot_name)
    wounds: Counter[str] = Counter()
    while game.status == "playing" and game.tick < MAX_TICKS:
        wounds.update(event.what for event in game.step(bot.act(game)) if event.kind == "hurt")
    body = game.world.hero.body
    where = f" in map {game.world.map_number + 1} at x={body.x} y={body.y}"
    outcome = game.status + ("" if game.status == "won" else where)
    click.echo(
        f"  {bot_name} on {difficulty}: {outcome} after {clock_time(game.tick)}; "
        f"wounds: {dict(wounds) or 'none'}"
    )


@click.command(help=__doc__)
@click.argument("levels", nargs=-1)
@click.option("--no-bots", is_flag=True, help="Only look at the maps.")
@click.option("--powers", is_flag=True, help="Work out which powers each map needs.")
@click.option("--clumsy", is_flag=True, help="Also run the clumsy bot, on Normal.")
def main(levels: tuple[str, ...], no_bots: bool, powers: bool, clumsy: bool) -> None:
    maps: dict[str, Sequence[str]] = {}
    for name in levels or KIT.level_ids():
        level = KIT.new_game(name, 0, "normal").world.level
        maps |= {drawn.name: drawn.terrain.rows for drawn in level.maps}
        click.echo(f"{level.id} {level.title}")
        describe_maps(level)
        if powers:
            describe_needs(level)
        if clumsy:
            describe_run(name, "clumsy", "normal")
        for difficulty in () if no_bots else ("normal", "nightmare"):
            describe_run(name, "expert", difficulty)
    for share, first, second in likeness(maps)[:3]:
        click.echo(f"Most alike: {first} and {second} share {share:.0%} of their patches")


if __name__ == "__main__":
    main()

"""Time Quest Creator's whole enemy turn, with fifty enemies, and the danger overlay beside it.

The enemies are the fastest that there are, all aggressive, with the widest spells and the longest
weapons. Each figure is the worst of the first three turns, the first of which has nothing
remembered. Exits with 1 if any enemy turn takes over 250 ms.
"""

import time
from collections.abc import Callable
from itertools import cycle, islice

import click

from textquest.core import limits
from textquest.core.geometry import Point
from textquest.games.tactics import table_loader
from textquest.games.tactics.files.parties import built_in_party
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.places import place_ids, read_place
from textquest.games.tactics.rules.danger import Danger
from textquest.games.tactics.rules.quest import MAX_ENEMIES, Goal, Placement, Quest
from textquest.games.tactics.rules.terrain import GROUND, Terrain, distance

LIMIT_MS = 250
TURNS = 3
KINDS = ("demon", "blue-dragon", "gold-dragon", "air-elemental", "demon-warrior")


def largest_background() -> tuple[str, tuple[str, ...]]:
    """Return the built-in background that has the most walkable ground."""
    drawn = (
        (f"{place}, {version}", rows)
        for place in place_ids()
        for version, rows in read_place(place).backgrounds.items()
    )
    return max(drawn, key=lambda named: sum(tile in GROUND for row in named[1] for tile in row))


def pillared_plain() -> tuple[str, ...]:
    side = limits.MAP_SIDE
    return tuple("." * side if y % 7 else ("#......" * side)[:side] for y in range(side))


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def measure(rows: tuple[str, ...], spread: int) -> tuple[float, float]:
    """Time the enemy turn and the overlay, with enemies within `spread` cells of the party."""
    terrain = Terrain(rows)
    stride = 1 + spread // 100
    across, down = range(0, terrain.width, stride), range(0, terrain.height, stride)
    ground = [(x, y) for y in down for x in across if terrain.walkable((x, y))]
    middle: Point = terrain.width // 2, terrain.height // 2
    portal = min(ground, key=lambda cell: distance(cell, middle))
    around = [cell for cell in ground if 4 < distance(cell, portal) <= spread]
    cells = islice(around[:: len(around) // MAX_ENEMIES], MAX_ENEMIES)
    kinds = cycle(table_loader.enemies()[kind] for kind in KINDS)
    placed = tuple(Placement(next(kinds), cell, "aggressive") for cell in cells)
    quest = Quest("forest", False, terrain, portal, placed, (), Goal())
    game = Progress("./benchmark.qst", quest, built_in_party("War_EQ")).set_out(seed=0)
    turns, overlays = [], []
    for _ in range(TURNS):
        for hero in game.field.heroes:
            hero.hp = 1_000_000  # Otherwise the party would fall before the fiftieth enemy moved.
        turns.append(milliseconds(lambda: game.step("end")))
        overlays.append(milliseconds(lambda: Danger(game.field, game.field.heroes[0]).strikes))
    return max(turns), max(overlays)


@click.command(help=__doc__)
def main() -> None:
    name, rows = largest_background()
    plain = pillared_plain()
    cases = [(name, rows, 99), *(("pillared plain", plain, spread) for spread in (25, 99, 999))]
    click.echo(f"{'map':<26}{'size':>10}{'within':>8}{'turn, ms':>10}{'overlay, ms':>13}")
    slowest = 0.0
    for name, rows, spread in cases:
        turn, overlay = measure(rows, spread)
        slowest = max(slowest, turn)
        size = f"{len(rows[0])}×{len(rows)}"
        click.echo(f"{name:<26}{size:>10}{spread:8}{turn:10.0f}{overlay:13.0f}")
    met = slowest <= LIMIT_MS
    click.echo(f"\n{'met' if met else 'MISSED'}: {slowest:.0f} ms, at most {LIMIT_MS}")
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()

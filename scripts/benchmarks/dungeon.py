"""Time the dungeon: a cavern of 60 creatures, with and without fire, and making a depth.

A frame is a tick, its drawing at 160×48 and its bytes, by our display and by ncurses beside it.
Exits with 1 if the 99th percentile takes over a third of a tick, or any level over 100 ms.
"""

import time
from itertools import cycle
from statistics import mean, median, quantiles

import click

from textquest.canvas.canvas import Canvas
from textquest.core.game import Setup
from textquest.games import load_frontend
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import parse_level
from textquest.games.dungeon.rules.actions import action_name
from textquest.games.dungeon.rules.actors import Patch
from textquest.games.dungeon.rules.creatures import SLEEPING_RANGE
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.rules.terrain import FLOOR
from textquest.games.dungeon.rules.traits import FIRE
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.table_loader import load_tables
from textquest.term.capabilities import Capabilities, look_up_capabilities
from textquest.term.display import DISPLAYS, Display, open_display

from .frame_costs import LOOK, TERM
from .ticks import LIMIT_MS, SIZE

CROWD, TICKS = 60, 1800
LEVEL_LIMIT_MS = 100
RELICS = ("Ember Tooth", "Storm Bead", "Tar Brush", "Echo Blade", "Copper Crown", "Cinder Boots")
DEPTHS, SEEDS = (1, 3, 8, 12, 20, 50), range(20)


def crowded_cavern(ablaze: bool = False) -> Dungeon:
    """Return a game with every kind of creature, in a hall too small for any to fall asleep."""
    width = height = SLEEPING_RANGE + 1
    rows = [["&" if x % 7 == y % 6 == 3 else "." for x in range(width)] for y in range(height)]
    marks = cycle(
        kind.mark for kind in load_tables().creatures.values() if kind.mark and not kind.boss
    )
    spots = [(x, y) for y in range(4, 22, 2) for x in range(0, 23, 3) if rows[y][x] == "."]
    for x, y in spots[:CROWD]:
        rows[y][x] = next(marks)
    rows[1][1], rows[11][11], rows[22][1] = "$", "@", ">"
    drawing = "\n".join(["#", *(f"#{''.join(row)}#" for row in rows), "#"])
    head = 'format = 1\ngame = "dungeon"\ntitle = "Crowd"\n[[caverns]]\nname = "Crowd"\ntorch = 12'
    level = parse_level("crowd", "crowd", f"{head}\nrows = '''\n{drawing}\n'''")
    carry = {"gear": ["Greatsword", *(RELICS if ablaze else ())]}
    return Dungeon.begin(level._replace(elements=ablaze), Setup(KIT.name, level.id, carry=carry))


def set_ablaze(world: World) -> None:
    """Put fire on every tile of floor."""
    for cell in world.here.terrain.find(FLOOR):
        world.here.ground[cell] = Patch(FIRE, world.tick + TICKS)


def new_display(name: str) -> Display:
    return open_display(name, look_up_capabilities(Capabilities(TERM))._replace(colours=256))


def measure_fight(display_name: str, ablaze: bool) -> tuple[list[float], int]:
    """Return each frame's milliseconds, and the fewest creatures awake in any frame.

    The hero runs about and strikes. Everyone is healed between frames, so that none dies.
    """
    game, display = crowded_cavern(ablaze), new_display(display_name)
    view, world, times, awake = load_frontend(game).view(game), game.world, [], []
    for tick in range(TICKS):
        world.hero.hp = world.hero.full_hp
        for creature in world.here.creatures:
            creature.awake, creature.hp = True, 1000
        if ablaze:
            set_ablaze(world)
        started = time.process_time()
        view.update(game, game.step(action_name(*COMPASS[tick // 24 % len(COMPASS)], "attack")))
        view.draw(canvas := Canvas(*SIZE), game, LOOK)
        display.render(canvas, LOOK)
        times.append((time.process_time() - started) * 1000)
        awake.append(sum(creature.awake for creature in world.here.creatures))
    return times, min(awake)


def time_to_first_frame(seed: int, depth: int, display: Display) -> float:
    """Return the milliseconds from asking for a level to having its first frame's bytes."""
    started = time.process_time()
    game = KIT.begin(Setup(KIT.name, ENDLESS, seed, carry={"depth": depth}))
    load_frontend(game).view(game).draw(canvas := Canvas(*SIZE), game, LOOK)
    display.render(canvas, LOOK)
    return (time.process_time() - started) * 1000


@click.command(help=__doc__)
def main() -> None:
    click.echo(f"{'CPU ms':<16}{'awake':>8}{'mean':>8}{'99%':>8}{'worst':>8}")
    results = {(n, fire): measure_fight(n, fire) for fire in (False, True) for n in DISPLAYS}
    for (name, ablaze), (times, awake) in results.items():
        figures = mean(times), quantiles(times, n=100)[-1], max(times)
        click.echo(
            f"{name + ', ablaze' * ablaze:<16}{awake:8}"
            + "".join(f"{figure:8.2f}" for figure in figures)
        )
    click.echo(f"\n{'depth':<8}{'median':>8}{'worst':>8}")
    display, slowest = new_display(DISPLAYS[0]), 0.0
    for depth in DEPTHS:
        waits = [time_to_first_frame(seed, depth, display) for seed in SEEDS]
        slowest = max(slowest, *waits)
        click.echo(f"{depth:<8}{median(waits):8.1f}{max(waits):8.1f}")
    ours = [result for (name, _), result in results.items() if name == DISPLAYS[0]]
    frame = max(quantiles(times, n=100)[-1] for times, _ in ours)
    awake = min(fewest for _, fewest in ours)
    met = awake >= CROWD and frame < LIMIT_MS and slowest < LEVEL_LIMIT_MS
    click.echo(
        f"\n{'met' if met else 'MISSED'}: a frame {frame:.2f} ms, at most {LIMIT_MS:.1f}; "
        f"a level {slowest:.0f} ms, at most {LEVEL_LIMIT_MS}"
    )
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()

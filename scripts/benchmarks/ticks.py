"""Time a tick plus a frame in each of Crystal's boss fights, on Nightmare at 160×48.

A frame is drawn and turned into bytes, by our display and by ncurses beside it. Exits with 1 if in
any fight the 99th percentile takes over a third of a tick's 33 ms.
"""

import time
from statistics import mean, quantiles

import click

from textquest.canvas.canvas import Canvas
from textquest.core import replay
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import load_frontend
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.actors import ASLEEP
from textquest.store.built_in_content import read_built_in
from textquest.term.capabilities import Capabilities, look_up_capabilities
from textquest.term.display import DISPLAYS, open_display

from .frame_costs import LOOK, TERM

SIZE = (160, 48)
LIMIT_MS = 1000 / TICKS_PER_SECOND / 3


def fight(level: str, display_name: str) -> tuple[list[float], int]:
    """Return each tick's milliseconds while the boss is awake, and the most actors at once."""
    run = replay.loads(*read_built_in("crystal", "solutions", f"{level}.nightmare.replay"))
    display = open_display(
        display_name, look_up_capabilities(Capabilities(TERM))._replace(colours=256)
    )
    game = KIT.begin(run.on_installed_content().setup)
    view, times, crowd = load_frontend(game).view(game), [], 0
    for action in run.actions():
        started = time.process_time()
        view.update(game, game.step(action))
        if boss := game.world.boss:
            canvas = Canvas(*SIZE)
            view.draw(canvas, game, LOOK)
            display.render(canvas, LOOK)
            if boss.mood != ASLEEP:
                times.append((time.process_time() - started) * 1000)
                crowd = max(crowd, len(game.world.monsters) + len(game.world.bullets))
    return times, crowd


@click.command(help=__doc__)
def main() -> None:
    click.echo(f"{'':<22}" + "".join(f"{name + ', CPU ms':>24}" for name in DISPLAYS))
    click.echo(f"{'level':<6}{'ticks':>8}{'actors':>8}" + f"{'mean':>8}{'99%':>8}{'worst':>8}" * 2)
    slowest = 0.0
    for level in KIT.level_ids():
        results = [fight(level, name) for name in DISPLAYS]
        ours, crowd = results[0]
        if ours:
            slowest = max(slowest, quantiles(ours, n=100)[-1])
            figures = (f for t, _ in results for f in (mean(t), quantiles(t, n=100)[-1], max(t)))
            click.echo(f"{level:<6}{len(ours):8}{crowd:8}" + "".join(f"{f:8.2f}" for f in figures))
    met = 0 < slowest < LIMIT_MS
    click.echo(f"\n{'met' if met else 'MISSED'}: {slowest:.2f} ms, at most {LIMIT_MS:.1f}")
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()

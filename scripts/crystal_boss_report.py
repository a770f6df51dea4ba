"""Report on Crystal's boss fights: whether they can be won without skill, and how the expert fares.

With no LEVELS, all that have a boss. Each fight begins on the boss's map, with full hearts. Exits
with 1 if a target is missed.
"""

from collections.abc import Iterator

import click
from reports import crystal_boss_fights as fights

PARTS = ("still", "held", "mashing", "tanking", "hopping", "fencing", "normal", "nightmare")


def measure(
    level: str, parts: tuple[str, ...], seeds: int, every: int
) -> Iterator[tuple[str, bool]]:
    spots = fights.standing_spots(fights.in_arena(level, 0))[::every]
    if "still" in parts:
        yield fights.describe_standing_still(level, spots, seeds)
    if "held" in parts:
        yield fights.describe_held_keys(level, spots)
    if "mashing" in parts:
        yield fights.describe_mashing(level, spots)
    if "tanking" in parts:
        yield fights.describe_tanking(level, seeds)
    if "hopping" in parts:
        yield fights.describe_chasing(level, seeds, hopping=True)
    if "fencing" in parts:
        yield fights.describe_chasing(level, seeds, hopping=False)
    for difficulty in ("normal", "nightmare"):
        if difficulty in parts:
            yield fights.describe_expert(level, difficulty, seeds)


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(list(fights.boss_levels())))
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Run only this part.")
@click.option("--seeds", type=click.IntRange(min=1), default=10, show_default=True)
@click.option("--every", type=click.IntRange(min=1), default=1, help="Try one spot in this many.")
def main(levels: tuple[str, ...], only: tuple[str, ...], seeds: int, every: int) -> None:
    missed = False
    for level in levels or fights.boss_levels():
        click.echo(f"{level} {fights.boss_levels()[level].name}")
        for line, met in measure(level, only or PARTS, seeds, every):
            click.echo(f"  {line}" + ("" if met else "  MISSED"))
            missed |= not met
    raise SystemExit(missed)


if __name__ == "__main__":
    main()

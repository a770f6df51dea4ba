"""The hunters that come for a hero who lingers on a depth, and the warnings before them."""

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules.creatures import summon
from textquest.games.dungeon.rules.world import World

WARNING_SECONDS = (60, 30, 10)
ARRIVAL_EVERY = 3 * TICKS_PER_SECOND
ARRIVAL_DISTANCE = 6
ANOTHER_EVERY = 40 * TICKS_PER_SECOND  # One more hunter comes each time that this passes.
MOST_HUNTERS = 4


def ticks_left(world: World) -> int | None:
    """Return the ticks until a hunter comes, or None if none ever does."""
    patience = world.level.run.patience
    return max(patience - world.lingered, 0) if patience else None


def is_paused(world: World) -> bool:
    """Return whether the hero is in a boss's cavern, where no hunter comes."""
    return any(kind.boss for kind, _, _ in world.cavern.creatures)


def update_pressure(world: World) -> None:
    hero, run = world.hero, world.level.run
    if is_paused(world):
        return
    world.lingered += 1
    overdue = world.lingered - run.patience
    if overdue % TICKS_PER_SECOND == 0 and -overdue // TICKS_PER_SECOND in WARNING_SECONDS:
        world.emit("omen", hero.x, hero.y, run.hunter, -overdue // TICKS_PER_SECOND)
    if overdue % ARRIVAL_EVERY:
        return
    # A hunter that has lost the hero goes, and comes again nearer. A delay sends them all away.
    creatures = world.here.creatures
    creatures[:] = [c for c in creatures if c.kind.name != run.hunter or (c.awake and overdue >= 0)]
    wanted = min(1 + overdue // ANOTHER_EVERY, MOST_HUNTERS)
    if sum(creature.kind.name == run.hunter for creature in creatures) < wanted:
        kind = world.level.tables.creatures[run.hunter]
        if hunter := summon(world, kind, (hero.x, hero.y), 0, ARRIVAL_DISTANCE):
            world.emit("hunted", hunter.x, hunter.y, run.hunter)

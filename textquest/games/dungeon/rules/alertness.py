"""What wakes a creature, and which creatures hunt the hero once they are awake."""

from textquest.core.game import Event
from textquest.games.dungeon.rules.actors import STUNNED, Creature
from textquest.games.dungeon.rules.triggers import trigger
from textquest.games.dungeon.rules.world import World

WAKING_TICKS = 20  # A creature that wakes waits at most this long before it acts.
STIRRING_RANGE = 2  # A sleeper stirs while the hero is within this many tiles of waking it.
FIGHT_NOISES = ("hit", "missed", "struck")
NOISES = (*FIGHT_NOISES, "burst", "awoke")
AIMLESS = ("stay", "drift", "wander")  # Creatures that move in these ways never hunt.
ASLEEP, STIRRING, HUNTING = "asleep", "stirring", "hunting"


def waking_range(creature: Creature, world: World) -> int:
    senses = (world.level.sneaking and creature.kind.senses) or world.tuning.waking_range
    return max(senses - world.traits.amount("stealth"), 1)


def alertness(creature: Creature, world: World) -> str:
    """Return `ASLEEP`, `STIRRING`, `HUNTING`, or "" for a creature that is up but aimless."""
    if creature.kind.moves in AIMLESS:
        return ""
    if creature.awake:
        return HUNTING
    return STIRRING if _senses_hero(creature, world, STIRRING_RANGE) else ASLEEP


def wake_if_near(creature: Creature, world: World) -> None:
    if _senses_hero(creature, world, 0) and STUNNED not in creature.conditions:
        wake(creature, world)


def wake_at_noises(world: World) -> None:
    """Wake the sleepers that hear this tick's fighting. Guardians sleep through it."""
    for event in world.events.copy():
        if event.kind in NOISES and (reach := _noise_range(world, event)):
            for creature in world.here.creatures:
                dozing = not (creature.awake or creature.kind.guardian)
                near = creature.distance(event.x, event.y) <= reach
                if dozing and near and STUNNED not in creature.conditions:
                    wake(creature, world)


def _noise_range(world: World, event: Event) -> int:
    """Return how far an event is heard. A blast or a guardian's cry carries twice the usual way."""
    kind = world.level.tables.creatures.get(event.what)
    if event.kind == "burst" or (event.kind in ("awoke", "hit") and kind and kind.guardian):
        return 2 * world.tuning.noise_range
    return world.tuning.noise_range * (event.kind in FIGHT_NOISES)


def _senses_hero(creature: Creature, world: World, margin: int) -> bool:
    """Return whether the hero is in view, and at most `margin` tiles beyond the waking range.

    A creature that haunts walls needs no view.
    """
    if world.in_view(creature.x, creature.y) or creature.kind.medium == "haunts":
        reach = waking_range(creature, world) + margin
        return abs(creature.x - world.hero.x) <= reach and abs(creature.y - world.hero.y) <= reach
    return False


def wake(creature: Creature, world: World) -> None:
    creature.awake, creature.wait = True, world.rng.between(WAKING_TICKS // 2, WAKING_TICKS)
    creature.brood = world.tuning.spawn_ticks // 3
    world.emit("awoke", creature.x, creature.y, creature.kind.name)
    trigger(world, "wake", (creature.x, creature.y), owner=creature)

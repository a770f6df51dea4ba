"""Starting one cavern again, after the hero has died in a cavern that is a checkpoint."""

from attrs import evolve

from textquest.games.dungeon.rules.actors import NOBODY, Hero
from textquest.games.dungeon.rules.level import ARROWS, HEART, POTION
from textquest.games.dungeon.rules.tables import CreatureKind
from textquest.games.dungeon.rules.world import CavernState, World

RESTOCKED = (HEART, POTION, ARROWS)


def restart_cavern(world: World) -> None:
    """Put the hero at the cavern's first door, healed, and its fight back at the beginning.

    The hearts, potions and arrows on its floor come back. What he has slain or taken for points
    stays gone, so that dying earns no score.
    """
    old, state = world.hero, world.here
    door = next(iter(world.cavern.doors))
    supplies = old.arrows, old.bombs, old.keys
    world.hero = Hero(*door, old.full_hp, old.hearts, old.pieces, old.gear, old.weapon, *supplies)
    world.hero.belt = old.belt
    world.missiles = world.bombs = world.pursuers = ()
    first = _as_first_found(world)
    living = {c.id: c.kind for c in state.creatures if c.parent == NOBODY}
    state.creatures = [creature for creature in first.creatures if creature.id in living]
    for creature in state.creatures:
        world.score -= _score_of_shed_forms(world, creature.kind, living[creature.id])
    kept = {cell: thing for cell, thing in state.things.items() if thing not in RESTOCKED}
    restocked = {cell: thing for cell, thing in first.things.items() if thing in RESTOCKED}
    state.things, state.ground = restocked | kept, first.ground
    world.update_sight()


def _as_first_found(world: World) -> CavernState:
    """Return the hero's cavern as the level began."""
    hero = evolve(world.hero, x=world.level.start.x, y=world.level.start.y)
    return World.begin(world.level, world.rng, hero).cavern_states[world.cavern_index]


def _score_of_shed_forms(world: World, first: CreatureKind, last: CreatureKind) -> int:
    if first == last or not first.becomes:
        return 0
    following = world.level.tables.creatures[first.becomes]
    return first.score + _score_of_shed_forms(world, following, last)

"""What each element does to the hero or a creature that it touches, and how long that lasts."""

from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import (
    BURNING,
    CHILLED,
    FROZEN,
    OILED,
    POISONED,
    STUNNED,
    WET,
    Creature,
    Hero,
)
from textquest.games.dungeon.rules.damage_dice import Dice
from textquest.games.dungeon.rules.hits import hurt_hero, lose_health, poison, wound
from textquest.games.dungeon.rules.traits import FIRE, FROST, GAS, LIGHTNING, OIL, WATER
from textquest.games.dungeon.rules.world import World

Actor = Hero | Creature

WOUND_EVERY = 15  # Burning, and a creature's poison, hurt once in this many ticks.
BOSS_SHARE = 3  # A boss or a guardian is held, or afraid, for a third of the usual time.
HELD = (FROZEN, STUNNED)
HERO_SHOCK = (Dice(1, 6), Dice(), Dice(), Dice())


def is_immune(world: World, actor: Actor, harm: str) -> bool:
    return world.traits_of(actor if isinstance(actor, Creature) else None).has(f"immune {harm}")


def touch(world: World, actor: Actor, element: str) -> None:
    """Give an actor the condition that an element causes, given those that it has already."""
    has, tuning = actor.conditions, world.tuning
    if element in (WATER, FROST):
        has.pop(BURNING, None)
    if element == WATER:
        has.pop(OILED, None)
        afflict(world, actor, WET, tuning.soaked_ticks)
    elif element == OIL:
        afflict(world, actor, OILED, tuning.soaked_ticks)
    elif element == FIRE:
        cooled = [has.pop(name) for name in (WET, CHILLED, FROZEN) if name in has]
        if not cooled and not is_immune(world, actor, FIRE):
            ticks = tuning.hero_burning_ticks if isinstance(actor, Hero) else tuning.burning_ticks
            afflict(world, actor, BURNING, ticks)
    elif element == FROST and not is_immune(world, actor, FROST):
        _chill(world, actor)
    elif element == GAS and isinstance(actor, Hero):
        poison(world)
    elif element == GAS and not is_immune(world, actor, "poison"):
        afflict(world, actor, POISONED, tuning.poison_ticks)


def shock(world: World, actor: Actor) -> None:
    """Strike an actor with lightning, which does double to the wet, and stuns them."""
    if is_immune(world, actor, LIGHTNING):
        return
    wet = WET in actor.conditions
    if isinstance(actor, Hero):
        hurt_hero(world, HERO_SHOCK, LIGHTNING, (0, 0), world.element_percent * (1 + wet))
    else:
        wound(world, actor, world.tuning.lightning_damage * (1 + wet))
        if wet:
            afflict(world, actor, STUNNED, world.tuning.stunned_ticks // 3)


def afflict(world: World, actor: Actor, condition: str, ticks: int) -> None:
    if isinstance(actor, Creature) and condition in (*HELD, actors.AFRAID):
        if actor.kind.boss or actor.kind.guardian or not any(actor.kind.vulnerability):
            if actor.winding:
                return
            ticks //= BOSS_SHARE
        actor.cancel_attack()
    if condition not in actor.conditions and condition not in (WET, OILED):
        world.emit("afflicted", actor.x, actor.y, condition)
    actor.conditions[condition] = max(actor.conditions.get(condition, 1), ticks)


def update_conditions(world: World, actor: Actor) -> None:
    """Let an actor's conditions hurt it, and wear off."""
    has = actor.conditions
    if world.tick % WOUND_EVERY == 0:
        flames = (BURNING in has) * (1 + (OILED in has))
        if isinstance(actor, Hero):
            if flames:
                lose_health(world, flames * world.element_hp, FIRE)
        elif flames or POISONED in has:
            tuning = world.tuning
            venom = (POISONED in has) * tuning.poison_damage
            wound(world, actor, flames * tuning.burning_damage + venom)
    actor.conditions = {name: ticks - 1 for name, ticks in has.items() if ticks > 1}


def _chill(world: World, actor: Actor) -> None:
    """Slow an actor down, or freeze one that is wet or has been chilled already."""
    if not [actor.conditions.pop(name) for name in (WET, CHILLED) if name in actor.conditions]:
        afflict(world, actor, CHILLED, world.tuning.chilled_ticks)
    elif isinstance(actor, Creature):
        afflict(world, actor, FROZEN, world.tuning.frozen_ticks)
    else:
        afflict(world, actor, FROZEN, ticks := world.tuning.hero_frozen_ticks)
        actor.stride, actor.recovery = max(actor.stride, ticks), max(actor.recovery, ticks)

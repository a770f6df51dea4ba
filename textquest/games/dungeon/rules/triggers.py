"""Finding the rules that a trigger sets off. Their parts are queued for the end of the tick."""

from collections.abc import Callable, Iterator

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import Creature, Hero, Triggered
from textquest.games.dungeon.rules.traits import Rule
from textquest.games.dungeon.rules.world import World

MOST_TRIGGERED = 100  # No more rules act in one tick, so rules that set each other off must end.
FAR, HUNTING_RANGE = 3, 8
RICH, FEW_BOMBS, FEW_ARROWS = 100, 3, 5

Test = Callable[[World, Hero | Creature], bool]


def _has_condition(name: str) -> Test:
    return lambda _, subject: name in subject.conditions


def _distance(world: World, subject: Hero | Creature) -> int:
    return max(abs(subject.x - world.hero.x), abs(subject.y - world.hero.y))


def _is_hunted(world: World, _: object) -> bool:
    return any(
        c.awake and _distance(world, c) <= HUNTING_RANGE and world.in_view(c.x, c.y)
        for c in world.here.creatures
    )


# A test is of the creature that the trigger is about or, if there is none, of the rule's owner.
TESTS: dict[str, Test] = {
    **{name: _has_condition(name) for name in actors.CONDITIONS},
    actors.POISONED: lambda _, s: (
        s.poison > 0 if isinstance(s, Hero) else actors.POISONED in s.conditions
    ),
    "afflicted": lambda _, s: any(name in s.conditions for name in actors.AFFLICTIONS),
    "asleep": lambda _, s: isinstance(s, Creature) and not s.awake,
    "exposed": lambda _, s: isinstance(s, Creature) and s.exposed > 0,
    "weak": lambda w, s: 3 * s.hp <= (s.full_hp if isinstance(s, Hero) else w.full_hp(s.kind)),
    "far": lambda w, s: _distance(w, s) >= FAR,
    # These are always of the hero.
    "wounded": lambda w, _: 2 * w.hero.hp <= w.hero.full_hp,
    "unhurt": lambda w, _: w.hero.hp > w.hero.full_hp - actors.HEART_HP,
    "hunted": _is_hunted,
    "rich": lambda w, _: w.hero.gold >= RICH,
    "few_bombs": lambda w, _: w.hero.bombs < FEW_BOMBS,
    "few_arrows": lambda w, _: w.hero.arrows < FEW_ARROWS,
}


def trigger(
    world: World,
    name: str,
    cell: Point,
    target: Creature | None = None,
    owner: Creature | None = None,
) -> None:
    """Queue the rules that the hero, or the creature `owner`, has for something that happened."""
    if name == "tick" and len(world.triggered) >= MOST_TRIGGERED:
        return  # These rules count nothing, and would never act.
    if name in world.traits_of(owner).rules:
        for rule in rules_due(world, name, target, owner):
            world.triggered.append(Triggered(rule, cell, target, owner))


def rules_due(
    world: World, name: str, target: Creature | None, owner: Creature | None = None
) -> Iterator[Rule]:
    """Yield the rules that act on a trigger now, and count it toward those that act less often."""
    actor = owner or world.hero
    for number, rule in enumerate(world.traits_of(owner).rules.get(name, ())):
        if name == "tick" and world.tick % rule.every:
            continue
        if rule.test and TESTS[rule.test](world, target or actor) != rule.expected:
            continue
        if name != "tick" and rule.every > 1:
            key = f"{rule.source} {name} {number}"
            actor.counts[key] = count = (actor.counts.get(key, 0) + 1) % rule.every
            if count:
                continue
        yield rule

"""The named effects that relics, flasks, elites and creatures are made of, and running them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.grid import ray
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules import actors, bombs, elements, flasks
from textquest.games.dungeon.rules.actors import NOBODY, AttackTrail, Creature, Triggered
from textquest.games.dungeon.rules.alertness import wake
from textquest.games.dungeon.rules.conditions import afflict
from textquest.games.dungeon.rules.creatures import summon
from textquest.games.dungeon.rules.damage_dice import IMPACT, PIERCING, Dice
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.hits import defeat, hurt_hero, knock_back, wound
from textquest.games.dungeon.rules.pickups import LIMITS, add_heart, drop, give
from textquest.games.dungeon.rules.terrain import POISON
from textquest.games.dungeon.rules.traits import ELEMENTS, FIRE, LIGHTNING, Part
from textquest.games.dungeon.rules.triggers import MOST_TRIGGERED
from textquest.games.dungeon.rules.walking_distance import distances_to
from textquest.games.dungeon.rules.world import World

CHAIN_RANGE, DART_RANGE, MENDING_RANGE = 5, 7, 6
PUSH_TILES = 3
SLEEP_TICKS = 240


class Effect(NamedTuple):
    act: Callable[[World, Triggered, Part], None]
    least: int = 0  # `least` is also the number of a part that gives none.
    most: int = 0


def run_triggered(world: World) -> None:
    """Carry out the queued rules, and then those that they set off."""
    for number, cause in enumerate(world.triggered):
        if number == MOST_TRIGGERED:
            break
        if cause.rule.trigger == "wake" and cause.owner and cause.owner.hp <= 0:
            continue  # It was slain by the blow that woke it.
        if cause.owner is None and cause.rule.trigger not in ("tick", "step", "flask"):
            world.emit("triggered", *cause.cell, cause.rule.source)
        for part in cause.rule.parts:
            EFFECTS[part.name].act(world, cause, part)
    world.triggered = []


def ignite_blasts(world: World) -> None:
    """Set fire to the oil and gas that this tick's blasts reached."""
    for event in world.events.copy():
        if event.kind == "burst":
            elements.react(world, FIRE, bombs.blast_cells(world, (event.x, event.y)))


def _living_target(cause: Triggered) -> list[Creature]:
    return [cause.target] if cause.target and cause.target.hp > 0 else []


def _creatures_within(world: World, cause: Triggered, radius: int) -> list[Creature]:
    """Return the creatures near the trigger's tile, nearest first. At 0, that is its target."""
    if not radius:
        return _living_target(cause)
    cells = set(elements.area(world, cause.cell, radius))
    near = (c for c in world.here.creatures if (c.x, c.y) in cells and c is not cause.owner)
    return sorted(near, key=lambda creature: creature.distance(*cause.cell))


def _line_to(start: Point, creature: Creature) -> tuple[Point, ...]:
    return tuple(ray(start, (creature.x, creature.y), creature.distance(*start)))


def _element(world: World, cause: Triggered, part: Part) -> None:
    """Spread an element round the tile. It spares its owner's tile, though it may come back."""
    owner, centre = cause.owner or world.hero, cause.cell
    if cause.rule.trigger in ("hit", "dodge") and cause.target:
        centre = cause.target.x, cause.target.y  # The blow may have knocked it back.
    spared = (owner.x, owner.y) if owner.hp > 0 else None
    cells = [cell for cell in elements.area(world, centre, part.number) if cell != spared]
    elements.spread(world, part.name, cells)


def _chain(world: World, cause: Triggered, part: Part) -> None:
    """Make lightning leap from the tile to one creature after another."""
    struck = [cause.target]
    for _ in range(part.number):
        others = (c for c in _creatures_within(world, cause, CHAIN_RANGE) if c not in struck)
        if not (creature := next((c for c in others if c.awake), None)):
            break
        if line := _line_to(cause.cell, creature):
            world.attack_trails.append(AttackTrail(LIGHTNING, cause.cell, line, (1, 0)))
        struck.append(creature)
        cause = cause._replace(cell=(creature.x, creature.y))
        elements.spread(world, LIGHTNING, [cause.cell])


def _dart(world: World, cause: Triggered, part: Part) -> None:
    """Share some darts among the nearest creatures that are awake."""
    near = _creatures_within(world, cause, DART_RANGE)
    awake = [c for c in near if c.awake and any(c.kind.vulnerability)]
    for creature in (awake * part.number)[: part.number]:
        if line := _line_to(cause.cell, creature):
            way = bearing(creature.x - cause.cell[0], creature.y - cause.cell[1])
            world.attack_trails.append(AttackTrail("dart", cause.cell, line, way))
        wound(world, creature, world.tuning.dart_damage, PIERCING)


def _blast(world: World, cause: Triggered, part: Part) -> None:
    bombs.place_bomb(world, cause.cell, bombs.KEG_FUSE_TICKS, "a blast")


def _hold(condition: str, world: World, cause: Triggered, part: Part) -> None:
    for creature in _creatures_within(world, cause, part.number):
        afflict(world, creature, condition, world.tuning.stunned_ticks)


def _push(world: World, cause: Triggered, part: Part) -> None:
    hero = world.hero
    for creature in reversed(_creatures_within(world, cause, part.number)):
        if any(way := bearing(creature.x - hero.x, creature.y - hero.y)):
            knock_back(world, creature, way, PUSH_TILES if creature.kind.yields else 0)


def _pull(world: World, cause: Triggered, part: Part) -> None:
    """Drag the nearest creature that can be moved to the hero, and leave it off balance."""
    hero, near = world.hero, _creatures_within(world, cause, part.number)
    for creature in [c for c in near if c.kind.yields][:1]:
        for _ in range(creature.distance(hero.x, hero.y) - 1):
            knock_back(world, creature, bearing(hero.x - creature.x, hero.y - creature.y), 1)
        creature.awake, creature.exposed = True, world.tuning.exposed_ticks


def _sleep(world: World, cause: Triggered, part: Part) -> None:
    for creature in _creatures_within(world, cause, part.number):
        afflict(world, creature, actors.STUNNED, SLEEP_TICKS)
        creature.awake &= creature.kind.boss or creature.winding > 0


def _wound(world: World, cause: Triggered, part: Part) -> None:
    for creature in _living_target(cause):
        wound(world, creature, part.number, IMPACT)


def _slay(world: World, cause: Triggered, part: Part) -> None:
    for creature in _living_target(cause):
        if any(creature.kind.vulnerability) and not (creature.kind.boss or creature.kind.guardian):
            defeat(world, creature)


def _heal(world: World, cause: Triggered, part: Part) -> None:
    if (owner := cause.owner) and owner.hp > 0:
        owner.hp = min(owner.hp + part.number, world.full_hp(owner.kind))
    elif not owner and (world.hero.hp or cause.rule.trigger == "dying"):
        world.hero.heal(part.number)


def _mend(world: World, cause: Triggered, part: Part) -> None:
    for creature in _creatures_within(world, cause, MENDING_RANGE):
        if creature.hp < (full := world.full_hp(creature.kind)):
            creature.hp = min(creature.hp + part.number, full)
            if line := _line_to(cause.cell, creature):
                world.attack_trails.append(AttackTrail("mend", cause.cell, line, (1, 0)))


def _cure(world: World, cause: Triggered, part: Part) -> None:
    hero = world.hero
    hero.poison = hero.fear = 0
    hero.conditions = {k: v for k, v in hero.conditions.items() if k not in actors.AFFLICTIONS}


def _is_about_spawned(cause: Triggered) -> bool:
    """Return whether a trigger's creature was spawned. There is no end to those, so none pays."""
    return cause.target is not None and cause.target.parent != NOBODY


def _supply(field: str, world: World, cause: Triggered, part: Part) -> None:
    if field != "gold" or not _is_about_spawned(cause):
        give(world, field, part.number)


def _charge(world: World, cause: Triggered, part: Part) -> None:
    world.hero.charge = max(world.hero.charge, part.number)


def _boon(condition: str, world: World, cause: Triggered, part: Part) -> None:
    afflict(world, cause.owner or world.hero, condition, part.number * TICKS_PER_SECOND)


def _reload(world: World, cause: Triggered, part: Part) -> None:
    world.hero.recovery = 0


def _flask(world: World, cause: Triggered, part: Part) -> None:
    if (names := list(world.level.tables.consumables)) and not _is_about_spawned(cause):
        name = world.rng.choice(names)
        if cause.owner or not flasks.stow(world, name):
            drop(world, *cause.cell, name)


def _teleport(world: World, cause: Triggered, part: Part) -> None:
    """Move the hero to the explored tile, a short walk away, that is furthest from creatures."""
    hero, state, cavern = world.hero, world.here, world.cavern
    unsafe = {*state.things, *state.ground, *cavern.spikes, *state.terrain.find(POISON)}
    unsafe.update(cell for run in cavern.darts for cell in run.cells)
    unsafe.update(cell for _, cells in bombs.coming_blasts(world) for cell in cells)
    unsafe.update(cell for creature in state.creatures for cell in creature.marks)

    def is_safe(cell: Point) -> bool:
        return state.has_seen(*cell) and cell not in unsafe and not world.creature_at(*cell)

    def room(cell: Point) -> int:
        return min((creature.distance(*cell) for creature in state.creatures), default=0)

    walk = reversed(distances_to(state.terrain, hero.x, hero.y))
    safe = (cell for cell in walk if world.is_floor(*cell) and is_safe(cell))
    hero.x, hero.y = max(safe, key=room, default=(hero.x, hero.y))
    world.update_sight()
    world.emit("teleported", hero.x, hero.y)


def _reveal(world: World, cause: Triggered, part: Part) -> None:
    for number in range(len(world.cavern_states)):
        state = world.writable_state(number)
        state.seen = (1 << state.terrain.width * state.terrain.height) - 1


def _delay(world: World, cause: Triggered, part: Part) -> None:
    world.lingered = min(world.lingered, world.level.run.patience) - part.number * TICKS_PER_SECOND


def _spend(world: World, cause: Triggered, part: Part) -> None:
    hero = world.hero
    if cause.rule.source in world.level.tables.relics:
        hero.gear = tuple(item for item in hero.gear if item != cause.rule.source)


def _spawn(world: World, cause: Triggered, part: Part) -> None:
    for _ in range(part.number):
        kind = world.level.tables.creatures[part.word]
        if not summon(world, kind, cause.cell, cause.owner.id if cause.owner else 0):
            break


def _alarm(world: World, cause: Triggered, part: Part) -> None:
    for creature in world.here.creatures:
        if creature.distance(*cause.cell) <= part.number and not creature.kind.guardian:
            afflict(world, creature, actors.HASTED, SLEEP_TICKS)
            if not creature.awake:
                wake(creature, world)


def _prick(world: World, cause: Triggered, part: Part) -> None:
    if cause.owner and cause.owner.distance(world.hero.x, world.hero.y) <= 1:
        spines = Dice(), Dice(), Dice(), Dice(part.number, 1)
        hurt_hero(world, spines, f"the spines of {cause.owner.kind.with_article}", (0, 0))


def _perish(world: World, cause: Triggered, part: Part) -> None:
    if cause.owner and cause.owner.hp > 0:
        defeat(world, cause.owner)


EFFECTS = {
    **dict.fromkeys(ELEMENTS, Effect(_element, 0, 5)),
    "chain": Effect(_chain, 1, 9),
    "dart": Effect(_dart, 1, 9),
    "blast": Effect(_blast),
    "stun": Effect(partial(_hold, actors.STUNNED), 0, 8),
    "scare": Effect(partial(_hold, actors.AFRAID), 0, 8),
    "sleep": Effect(_sleep, 0, 8),
    "push": Effect(_push, 0, 8),
    "pull": Effect(_pull, 0, 8),
    "wound": Effect(_wound, 1, 1000),
    "slay": Effect(_slay),
    "heal": Effect(_heal, 1, 1000),
    "cure": Effect(_cure),
    "heart": Effect(lambda world, *_: add_heart(world.hero) if world.hero.hp else None),
    "arrows": Effect(partial(_supply, "arrows"), 1, 99),
    "bombs": Effect(partial(_supply, "bombs"), 1, 99),
    "gold": Effect(partial(_supply, "gold"), 1, 999),
    "guard": Effect(partial(_supply, "guard"), 1, LIMITS["guard"]),
    "flask": Effect(_flask),
    "charge": Effect(_charge, 1, 500),
    "haste": Effect(partial(_boon, actors.HASTED), 1, 60),
    "rage": Effect(partial(_boon, actors.RAGING), 1, 60),
    "reload": Effect(_reload),
    "teleport": Effect(_teleport),
    "reveal": Effect(_reveal),
    "delay": Effect(_delay, -600, 600),
    "spend": Effect(_spend),
    "spawn": Effect(_spawn, 1, 4),
    "mend": Effect(_mend, 1, 1000),
    "alarm": Effect(_alarm, 1, 18),
    "prick": Effect(_prick, 1, 16),
    "perish": Effect(_perish),
}

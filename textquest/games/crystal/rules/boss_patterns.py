"""Leading a boss through its pattern.

A pattern has phases, and a phase repeats its rounds in order. In a round the boss attacks from
behind a ward that no blow passes, and is then exposed until it is hurt or its time is up.
"""

from attrs import evolve

from textquest.games.crystal.rules.actors import ASLEEP, DIVE_MOODS, Fight, Monster
from textquest.games.crystal.rules.boss_attacks import ATTACKS
from textquest.games.crystal.rules.difficulty import NORMAL_RATE
from textquest.games.crystal.rules.hazards import update_hazards
from textquest.games.crystal.rules.pattern_tables import Pattern, Phase, Round
from textquest.games.crystal.rules.rain import update_rain
from textquest.games.crystal.rules.world import World


def pattern_of(name: str, world: World) -> Pattern:
    """Return a boss's pattern in this level, which is empty if it has none."""
    return world.level.tables.patterns.get((name, world.level.stage), ())


def phase_of(fight: Fight, world: World) -> Phase:
    return pattern_of(fight.boss, world)[fight.phase]


def round_of(fight: Fight, world: World) -> Round:
    rounds = phase_of(fight, world).rounds
    return rounds[fight.round % len(rounds)]


def fight_with(boss: Monster, world: World) -> Fight | None:
    """Return the fight with a boss that has a pattern, beginning it if need be."""
    if world.fight is None and pattern_of(boss.kind.name, world):
        world.fight = Fight(boss.kind.name, wait=world.tuning.phase_pause_ticks)
        take_on_phase(boss, world.fight, world)
    return world.fight


def take_on_phase(boss: Monster, fight: Fight, world: World) -> None:
    """Give the boss its row of the monster table, as the current phase changes it."""
    changes = phase_of(fight, world).changes
    boss.kind = evolve(world.level.tables.kinds[fight.boss], **changes)  # type: ignore[arg-type]


def follow_pattern(boss: Monster, fight: Fight, world: World) -> None:
    """Play one tick of the pattern."""
    fight.clock += 1
    if boss.mood == ASLEEP:
        return
    if fight.hazards:
        update_hazards(fight, world)
    if rain := phase_of(fight, world).rain:
        update_rain(rain, fight, world)
    if boss.mood in DIVE_MOODS or is_casting(world):
        return
    fight.wait -= 1
    if fight.wait <= 0:
        _next_turn(boss, fight, world)


def is_casting(world: World) -> bool:
    return bool(world.spell and world.spell.warning)


def damage_allowed(fight: Fight, world: World) -> int:
    """Return how much more damage the boss can take before its ward is back."""
    return max(round_of(fight, world).hits - fight.hits, 1) if fight.exposed else 0


def on_boss_hurt(boss: Monster, damage: int, fight: Fight, world: World) -> None:
    fight.hits += damage
    full = boss.kind.full_hp(world.level.stage)
    phase = (full - boss.hp) * len(pattern_of(fight.boss, world)) // full
    if phase > fight.phase:
        _raise_ward(boss, fight, world)
        fight.phase, fight.round, fight.wait = phase, 0, world.tuning.phase_pause_ticks
        take_on_phase(boss, fight, world)
        world.emit("enraged", boss.x, boss.y, phase_of(fight, world).announcement)
    elif fight.hits >= round_of(fight, world).hits:
        _raise_ward(boss, fight, world)


def on_minion_slain(fight: Fight, world: World) -> None:
    if not fight.exposed and (boss := world.boss):
        fight.kills += 1
        if fight.kills == round_of(fight, world).kills:
            _drop_ward(boss, fight, world)


def _next_turn(boss: Monster, fight: Fight, world: World) -> None:
    current = round_of(fight, world)
    if not fight.exposed and fight.turn >= len(current.warded):
        _drop_ward(boss, fight, world)
    turns = current.exposed if fight.exposed else current.warded
    if fight.turn >= len(turns):
        _raise_ward(boss, fight, world)
        return
    fight.turn += 1
    for attack in turns[fight.turn - 1]:
        if ATTACKS[attack.does](attack, boss, fight, world):
            # The pauses follow the difficulty only half way, so that attacks never pile up.
            fight.wait = attack.ticks * 2 * NORMAL_RATE // (NORMAL_RATE + world.difficulty.speed)
            return


def _drop_ward(boss: Monster, fight: Fight, world: World) -> None:
    fight.exposed, fight.turn, fight.hits = True, 0, 0
    world.emit("exposed", boss.x, boss.y, boss.kind.name)


def _raise_ward(boss: Monster, fight: Fight, world: World) -> None:
    fight.exposed, fight.turn, fight.kills = False, 0, 0
    fight.round += 1
    # Whatever is still in the air lands before the next round begins.
    in_flight = max((hazard.start - fight.clock for hazard in fight.hazards), default=0)
    fight.wait = max(in_flight, 0) + world.tuning.round_pause_ticks
    world.emit("warded", boss.x, boss.y, boss.kind.name)

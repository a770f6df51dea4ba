"""The named behaviours that the monster table combines, and the monsters' turn."""

from collections.abc import Callable

from textquest.games.crystal.rules import (
    boss_patterns,
    bosses,
    chasing,
    imp,
    minions,
    monster_movement,
    monster_shots,
    spells,
)
from textquest.games.crystal.rules.actors import ASLEEP, REELING_TICKS, Monster
from textquest.games.crystal.rules.difficulty import NORMAL_RATE
from textquest.games.crystal.rules.world import World

Behaviour = Callable[[Monster, World], None]

WAKING_COLUMNS, WAKING_ROWS = 90, 30  # Monsters further from the hero sleep, to keep a tick cheap.

MOVES: dict[str, Behaviour] = {
    "still": monster_movement.still,
    "drift": monster_movement.drift,
    "bounce": monster_movement.bounce,
    "wander": monster_movement.wander,
    "patrol": monster_movement.patrol,
    "flutter": monster_movement.flutter,
    "glide": monster_movement.glide,
    "chase": chasing.chase,
    "swoop": chasing.swoop,
    "haunt": imp.haunt,
    "sweep": bosses.sweep,
    "roam": bosses.roam,
    "charge": bosses.charge,
    "loom": bosses.loom,
    "prowl": bosses.prowl,
}
SHOOTS: dict[str, Behaviour] = {
    "sideways": monster_shots.sideways,
    "down": monster_shots.down,
    "aimed": monster_shots.aimed,
    "below and behind": monster_shots.below_and_behind,
    "both ways": monster_shots.both_ways,
    "three ways": monster_shots.three_ways,
    "spells": spells.cast,
}
SUMMONS: dict[str, Behaviour] = {
    "beside": minions.beside,
    "from above": minions.from_above,
    "in pockets": minions.in_pockets,
    "from stars": minions.from_stars,
}
REACTIONS: dict[str, Behaviour] = {
    "": monster_movement.still,
    "recoil": monster_movement.recoil,
    "flee": imp.flee,
    "turn": bosses.turn,
    "withdraw": bosses.withdraw,
    "teleport": bosses.teleport,
}


def move_monsters(world: World) -> None:
    hero, speed = world.hero.body, world.difficulty.speed
    left, right = hero.x - WAKING_COLUMNS, hero.x + WAKING_COLUMNS
    top, bottom = hero.y - WAKING_ROWS, hero.y + WAKING_ROWS
    for monster in world.monsters:
        kind = monster.kind
        if kind.boss:
            _follow_pattern(monster, world)
            if not _boss_may_act(monster, world):
                continue
            kind = monster.kind  # Its pattern may have changed it.
        elif monster.reeling:
            monster.reeling -= 1
            continue
        elif monster.x > right or monster.x < left or monster.y < top or monster.y > bottom:
            continue
        monster.wait -= speed
        if monster.wait <= 0:
            monster.wait += kind.pace * NORMAL_RATE
            MOVES[kind.moves](monster, world)
        if kind.shoots:
            monster_shots.update_gun(monster, world, SHOOTS[kind.shoots])
        if kind.summons:
            monster.brood += speed
            if monster.brood >= kind.summon_every * NORMAL_RATE:
                monster.brood = 0
                SUMMONS[kind.summons](monster, world)


def on_hero_hurt(world: World) -> None:
    """Let the boss react when the hero has lost a heart."""
    boss = world.boss
    if boss and boss.mood != ASLEEP:
        REACTIONS[boss.kind.when_hero_hurt](boss, world)


def react_to_hit(monster: Monster, world: World) -> None:
    """Let a monster react to a wound. A boss with a pattern finishes its spell first."""
    if monster.kind.boss and world.fight and boss_patterns.is_casting(world):
        world.fight.reaction_due = True
    else:
        REACTIONS[monster.kind.when_hit](monster, world)


def wake(boss: Monster, world: World) -> None:
    boss.set_mood("")
    world.emit("awoke", boss.x, boss.y, boss.kind.name)


def _follow_pattern(boss: Monster, world: World) -> None:
    if not (fight := boss_patterns.fight_with(boss, world)):
        return
    if fight.reaction_due:
        fight.reaction_due = False
        react_to_hit(boss, world)
    boss_patterns.follow_pattern(boss, fight, world)
    if boss.mood == ASLEEP and fight.clock >= world.tuning.boss_waking_ticks:
        wake(boss, world)  # Otherwise the far end of its map would be a safe place.


def _boss_may_act(boss: Monster, world: World) -> bool:
    if boss.mood == ASLEEP:
        hero = world.hero.body
        across, down = world.tuning.boss_waking_columns, world.tuning.boss_waking_rows
        if abs(boss.x - hero.x) <= across and abs(boss.y - hero.y) <= down:
            wake(boss, world)
        return False
    # A boss flinches no longer than any monster, but its guard stays up, so it can't be pinned.
    boss.reeling = max(boss.reeling - 1, 0)
    return boss.reeling <= world.tuning.boss_guard_ticks - REELING_TICKS

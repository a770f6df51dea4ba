"""Whether a battle's goal is met, and whether the battle is lost."""

from textquest.games.tactics.rules.battlefield import Battlefield, HeroUnit


def is_met(field: Battlefield) -> bool:
    goal = field.quest.goal
    if field.token:
        reached = any(ally.cell == field.token for ally in field.living_heroes())
        return reached and not field.guard_of(field.token)
    if goal.area and (ally := field.escorted):
        return ally.alive and goal.area.contains(*ally.cell)
    if goal.kind == "boss":
        return not any(foe.boss and (foe.alive or foe.absent) for foe in field.enemies)
    if goal.kind == "survive" and not turns_left(field):
        return True
    return not field.living_enemies() and not next_arrival(field)


def is_lost(field: Battlefield) -> bool:
    if field.quest.allies and fallen_vital_ally(field):
        return True
    return not any(hero.hp for hero in field.members)


def fallen_vital_ally(field: Battlefield) -> HeroUnit | None:
    """Return the ally whose fall has lost the quest, if any."""
    fallen = (hero for hero in field.heroes if hero.vital and not hero.hp and not hero.absent)
    return next(fallen, None) if field.phase == "seeking" else None


def turns_left(field: Battlefield) -> int:
    """Return the turns that the party must still survive, this one included."""
    return max(field.quest.goal.turns - field.turn + 1, 0) if field.phase == "seeking" else 0


def next_arrival(field: Battlefield) -> int:
    """Return the next turn that will bring enemies, or 0 if none will."""
    turns = (turn for n, turn in field.quest.arrival_turns.items() if field.enemies[n].absent)
    return min(turns, default=0) if field.phase == "seeking" else 0

"""The battlefield as plain data, for bots and scripts."""

from textquest.core.game import Json
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules import goals, triggers
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.conditions import CONDITIONS
from textquest.games.tactics.rules.quest_event import QuestEvent

NO_CONDITIONS = {f"{name}_turns": 0 for name in CONDITIONS}


def observe(field: Battlefield) -> Json:
    quest = field.quest
    return {
        "turn": field.turn,
        "phase": field.phase,
        "goal": {"kind": quest.goal.kind, "aim": quest.goal_text, **goal_progress(field)},
        "gold": field.gold,
        "tiles": list(field.terrain.rows),
        "portal": list(quest.portal),
        "token": list(field.token) if field.token else None,
        "boxes": [list(cell) for cell in field.boxes],
        "locks": [{"x": x, "y": y, "guard": guard} for (x, y), guard in locks(field)],
        "chase": quest.chase,
        "heroes": [_hero(ally) for ally in field.heroes],
        "actors": [_enemy(foe) for foe in field.living_enemies()],
        "triggers": pending_triggers(field),
    }


def goal_progress(field: Battlefield) -> Json:
    escorted = field.escorted
    return {
        "turns": goals.turns_left(field),
        "ally": escorted.id if escorted else 0,
        "area": _area(field.destination),
    }


def locks(field: Battlefield) -> list[tuple[Point, int]]:
    """Return each locked cell, with the id of its guard."""
    return [(cell, guard.id) for cell in field.quest.guards if (guard := field.guard_of(cell))]


def pending_triggers(field: Battlefield) -> list[Json]:
    return [_trigger(field, event) for event in triggers.pending_events(field).values()]


def condition_counts(unit: Unit) -> Json:
    poison = unit.condition("poison")
    return {
        **NO_CONDITIONS,
        **{f"{each.name}_turns": each.turns for each in unit.conditions},
        "poison": poison.strength if poison else 0,
        "shield": unit.shield,
    }


def _area(area: Rect | None) -> list[int] | None:
    return list(area) if area else None


def _trigger(field: Battlefield, event: QuestEvent) -> Json:
    when, coming = event.when, triggers.newcomers(field, event)
    area, name = when.area, when.name
    if when.kind == "opened":
        area = next(Rect(*box.cell, 1, 1) for box in field.quest.boxes if box.is_called(name))
    units = triggers.units_called(field, name) if when.kind == "fallen" else []
    standing = [unit.id for unit in units if unit.alive or unit.absent]
    return {
        "when": when.kind,
        "turn": when.turn,
        "area": _area(area),
        "unit": min(standing, default=0),
        "units": len(standing),
        "speeches": len(event.speeches),
        "enemies": sum(isinstance(unit, EnemyUnit) for unit in coming),
        "allies": sum(isinstance(unit, HeroUnit) for unit in coming),
        "changes": sum(foe.alive for foe in field.enemies_called(event.change)),
        "clears": _area(event.clear),
    }


def _unit(unit: Unit) -> Json:
    return {
        **unit.combat._asdict(),
        "id": unit.id,
        "x": unit.cell[0],
        "y": unit.cell[1],
        "hp": unit.hp,
        "mp": unit.mp,
        "max_hp": unit.combat.hp,
        "max_mp": unit.combat.mp,
        "spells": [spell.id for spell in unit.spells],
        **condition_counts(unit),
    }


def _hero(ally: HeroUnit) -> Json:
    return {
        **_unit(ally),
        "name": ally.name,
        "moved": ally.moved,
        "ready": ally.ready,
        "ally": ally.is_ally,
        "vital": ally.vital,
        "absent": ally.absent,
        "worn": [item.id for item in ally.hero.worn],
        "inventory": [item.id for item in ally.hero.pack],
    }


def _enemy(foe: EnemyUnit) -> Json:
    return {**_unit(foe), "kind": foe.name, "behaviour": foe.behaviour, "boss": foe.boss}

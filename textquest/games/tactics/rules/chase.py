"""The rule of a quest's `chase` key: a wounded enemy, and those who see it, turn aggressive."""

from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, EnemyUnit

HITS = ("hurt", "absorb")  # A hit that a shield takes counts as a wound.


def alerted_by(field: Battlefield, wounded: EnemyUnit) -> list[EnemyUnit]:
    """Return the waiting enemies that a wound to one of them would set on the party."""
    if not field.quest.chase:
        return []
    return [
        foe
        for foe, placed in zip(field.enemies, field.quest.enemies, strict=True)
        if foe.behaviour != "aggressive" and foe.alive
        if foe is wounded or (not placed.steadfast and field.terrain.sees(foe.cell, wounded.cell))
    ]


def start_chases(field: Battlefield) -> None:
    """Set enemies on the party for the wounds that the last command dealt."""
    if not field.quest.chase:
        return
    for event in [event for event in field.events if event.kind in HITS and event.amount]:
        if isinstance(wounded := field.unit(event.target), EnemyUnit):
            for foe in alerted_by(field, wounded):
                foe.give_chase()
                field.events.append(BattleEvent("chase", foe.cell, foe.id))

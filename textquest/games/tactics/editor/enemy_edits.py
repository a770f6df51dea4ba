"""The changes that the quest editor makes to one enemy."""

from typing import Any

from attrs import evolve

from textquest.core.game import Content
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor.party_edits import pictures_for
from textquest.games.tactics.rules.quest import Enemy
from textquest.games.tactics.rules.stats import Stats

_NEW_ENEMY = Enemy("New Enemy", "", "golem", Stats(*[40] * 6), 0, 20, 1, 0, 0, None, 0)
NEW_ENEMY = evolve(_NEW_ENEMY, gold=_NEW_ENEMY.suggested_gold)


def with_changes(enemy: Enemy, content: Content | None = None, **changes: Any) -> Enemy:
    """Return a changed enemy, whose gold follows its strength unless it was set by hand."""
    new = evolve(enemy, **changes)
    if (new.combat, new.spells) == (enemy.combat, enemy.spells):
        return new
    known = table_loader.enemies(content=content).values()
    presets = ((preset.combat, preset.gold) for preset in known)
    follows = enemy.gold == enemy.suggested_gold or (enemy.combat, enemy.gold) in presets
    return evolve(new, gold=new.suggested_gold) if follows else new


def enemy_pictures(gender: str) -> list[str]:
    return pictures_for(gender, "enemy", "hero")


def with_gender(enemy: Enemy, gender: str) -> Enemy:
    """Return the enemy with a new gender, and with the next picture that suits that gender."""
    every, suiting = enemy_pictures(""), enemy_pictures(gender)
    at = every.index(enemy.picture) if enemy.picture in every else 0
    face = next(name for name in every[at:] + every[:at] if name in suiting)
    return evolve(enemy, gender=gender, picture=face)

"""Reading and writing an enemy in a quest file: a preset, a changed preset, or a custom enemy."""

from attrs import evolve

from textquest.core import limits
from textquest.core.game import Content, Json
from textquest.core.toml_document import TomlTable
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import file_kinds
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.rules.party import GENDERS, MAX_GOLD
from textquest.games.tactics.rules.quest import MAX_ENEMY_STAT, Enemy
from textquest.games.tactics.rules.stats import Stats

ABILITIES = table_loader.ENEMY_ABILITIES
KEYS = ("preset", "name", "gender", "picture", *Stats._fields, *ABILITIES, "spell", "gold")
BLANK = Enemy("", "", "", Stats(), 0, 0, 1, 0, 0, None, 0)


def enemy_from(table: TomlTable, content: Content | None = None) -> Enemy:
    base = BLANK
    if "preset" in table:
        base = file_kinds.read_named(
            table, "preset", "enemy", table_loader.enemies(content=content)
        )
    elif not any(stat in table for stat in Stats._fields):
        raise table.error("preset", "an enemy needs a 'preset', or a 'name' and the six stats")
    stats = zip(Stats._fields, base.stats, strict=True)
    spell = base.spell
    if "spell" in table:
        named, spells = table.get("spell", str).strip(), table_loader.spells(content=content)
        spell = file_kinds.read_named(table, "spell", "spell", spells) if named else None
    enemy = Enemy(
        name=table.name("name") if "name" in table or base is BLANK else base.name,
        gender=table.choice("gender", ("", *GENDERS), default=base.gender),
        picture=id_of(table.text("picture", limits.NAME_LENGTH, default=base.picture)),
        stats=Stats(*(table.number(stat, 1, MAX_ENEMY_STAT, n or None) for stat, n in stats)),
        spell=spell,
        gold=base.gold,
        **{key: table.number(key, *ABILITIES[key], getattr(base, key)) for key in ABILITIES},
    )
    usual = enemy.suggested_gold if base is BLANK else base.gold
    return evolve(enemy, gold=table.number("gold", 0, MAX_GOLD, default=usual))


def enemy_data(enemy: Enemy, content: Content | None = None) -> Json:
    if enemy == table_loader.enemies(content=content).get(id_of(enemy.name)):
        return {"preset": enemy.name}
    return custom_enemy_data(enemy)


def custom_enemy_data(enemy: Enemy) -> Json:
    return {
        "name": enemy.name,
        "gender": enemy.gender,
        "picture": enemy.picture,
        **enemy.stats._asdict(),
        **{key: getattr(enemy, key) for key in ABILITIES},
        "spell": enemy.spell.name if enemy.spell else "",
        "gold": enemy.gold,
    }

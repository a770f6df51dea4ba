"""Random rows for a pack's tables, with every behaviour word and with numbers at their limits."""

from collections.abc import Callable, Iterable
from random import Random

from textquest.games.crystal import table_loader as crystal
from textquest.games.crystal.rules.monsters import MOVES, REACTIONS, SHOOTS, SUMMONS
from textquest.games.crystal.rules.spells import SPELLS
from textquest.games.dungeon import table_loader as dungeon
from textquest.games.dungeon.rules import creature_attacks, traits
from textquest.games.dungeon.rules.attack_shapes import SHAPES
from textquest.games.dungeon.rules.creature_movement import MOVEMENTS
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.rules.level import PICKUPS
from textquest.games.dungeon.rules.walkable import MEDIUM_FLAGS
from textquest.games.tactics import table_loader as tactics
from textquest.games.tactics.rules.effects import EFFECTS
from textquest.games.tactics.rules.items import ELEMENTS, SHOPS
from textquest.games.tactics.rules.party import GENDERS, MAX_STAT
from textquest.games.tactics.rules.quest import MAX_ENEMY_STAT
from textquest.games.tactics.rules.stats import Stats

from .random_traits import random_effects, random_traits

Row = dict[str, object]
Rows = dict[str, list[Row]]  # The key is a table's name.

# Some of these are awkward to print, and some are words that the games use for other things.
ODD_NAMES = (
    *("Zoë's “Pet”", "漢字", "x", "7", "{0} %s", "a, b", "W" * 40, "e\u0301", "?", "none", "ß"),
    *("bullet", "shard", "heart", "crystal", "portal", "switch", "bomb", "water", "Psych"),
    *("stairs", "key", "potion", "dart", "spikes", "Shield", "gem", "box", "token", "stunned"),
)
ODD_TEXTS = ("", "Plain.", "{jump} {0} %s \\", "漢字 " * 60, "W" * 300, "word " * 60)
GLYPHS = "Qjq@#~\\\"',ßжλ☃█░·"
MARKS = "jlENJKQ"


def number(rng: Random, low: int, high: int) -> int:
    """Return a number that is often at a limit, and otherwise is more often small than large."""
    small = rng.randint(low, min(low + 12, high))
    return rng.choice((low, high, small, small, small, rng.randint(low, high)))


def crystal_rows(rng: Random) -> Rows:
    built_in = crystal.kinds()
    names = _names(rng, "Monster", 5)
    changed = [*{rng.choice(("Spike", "Dracon-gon")): 0, rng.choice([*built_in]): 0}]
    bosses = [name for name in names if rng.random() < 0.3]
    bosses += (name for name in changed if built_in[name].boss != (rng.random() < 0.1))
    common = [name for name in (*names, "Spike", "Soldier") if name not in bosses]
    monsters = []
    for name, mark, shape in zip((*names, *changed), MARKS, "ЖЗИЙЛФЦ", strict=False):
        row: Row = {
            "name": name,
            "mark": built_in[name].mark if name in changed and rng.random() < 0.7 else mark,
            "glyph": rng.choice(GLYPHS),
            "shape": shape,
            "colour": rng.choice(crystal.COLOURS),
            "moves": rng.choice([*MOVES]),
            "shoots": _maybe(rng, SHOOTS),
            "swims": _maybe(rng, ["yes"]),
            "when_hit": rng.choice([*REACTIONS]),
            "when_hero_hurt": rng.choice([*REACTIONS]),
            "spawns": _some(rng, common if rng.random() < 0.9 else (name, *built_in)),
            "summons": _maybe(rng, SUMMONS),
            "boss": "yes" * (name in bosses),
            "about": rng.choice(ODD_TEXTS),
        }
        row |= _numbers(rng, hp=(1, 1000), pace=(0, 1000), reload=(crystal.MIN_RELOAD, 1000))
        row |= _numbers(rng, aura=(0, crystal.MAX_OWN_AURA), minions=(0, crystal.MAX_OWN_MINIONS))
        row |= _numbers(rng, summon_every=(0, 10_000), hp_per_stage=(0, 1000))
        monsters.append(row | _numbers(rng, score=(0, 1_000_000)))
    spells = [
        {"name": name, "hero": rng.choice(crystal.HERO_PLACES)}
        | _numbers(rng, stage=(1, 4), weight=(0, 100), columns=(0, 1000), rows=(0, 1000))
        | _numbers(rng, caster_hp=(0, 1000), warning=(1, 300), lasts=(0, 300), damage=(0, 10))
        | _numbers(rng, width=(0, 100), height=(0, 100))
        for name in rng.sample(SPELLS, 3)
    ]
    return {"monsters": monsters, "spells": spells}


def dungeon_rows(rng: Random) -> Rows:
    built_in = dungeon.load_tables()
    attack_names = [*_names(rng, "attack", 4), rng.choice(("nip", "lunge", "lash"))]
    attacks = [
        {"name": name, "shape": rng.choice(creature_attacks.ATTACK_SHAPES)}
        | {"effects": _some(rng, creature_attacks.EFFECTS)}
        | _numbers(rng, reach=(1, 18), wind_up=(12, 300), recovery=(0, 300), reload=(0, 300))
        | _dice(rng)
        for name in attack_names
    ]
    weapon_names = [*_names(rng, "Weapon", 3), rng.choice(("Dagger", *built_in.weapons))]
    weapons = [
        {"name": name, "family": rng.choice(("", "knife", "bow", "whip", name))}
        | {"shape": rng.choice(["line", *SHAPES]), "flight": _maybe(rng, dungeon.FLIGHTS)}
        | {"glyph": "".join(rng.choices(GLYPHS, k=2)), "about": rng.choice(ODD_TEXTS)}
        | {"element": _maybe(rng, traits.ELEMENTS)}
        | _numbers(rng, reach=(1, 18), recovery=(1, 300), knock=(0, 9))
        | _dice(rng)
        for name in weapon_names
    ]
    names = [*_names(rng, "Creature", 5), rng.choice([*built_in.creatures])]
    creatures, spawned = [], ("Cave Bat", "Ooze", "Spawner", names[0])
    for name, mark in zip(names, MARKS, strict=False):
        kin = (*names, name, "Serpentile", rng.choice([*built_in.creatures]))
        row: Row = {
            "name": name,
            "mark": mark,
            "glyph": "".join(rng.choices(GLYPHS, k=2)),
            "colour": rng.choice(("#000000", "#d70000", "#ffffff", "#5fff87/83")),
            "moves": rng.choice([*MOVEMENTS]),
            "medium": rng.choice([*MEDIUM_FLAGS]),
            "attacks": _some(rng, (*attack_names, "lash")),
            "spawns": _some(rng, kin) * (rng.random() < 0.5),
            "carries": _maybe(rng, (*PICKUPS, *weapon_names)),
            "length": number(rng, 0, 100) * (rng.random() < 0.3),
            "becomes": _maybe(rng, kin) * (rng.random() < 0.6),
            "guardian": "yes" * (rng.random() < 0.2),
            "boss": "yes" * (rng.random() < 0.1),
            "traits": random_traits(rng, (*spawned, name)) * (rng.random() < 0.6),
            "about": rng.choice(ODD_TEXTS),
        }
        row |= _numbers(rng, hp=(2, 100_000), dodge=(0, 100), pace=(1, 300), yields=(0, 9))
        row |= _numbers(rng, score=(0, 1_000_000), depth=(0, 1000), senses=(0, 18))
        creatures.append(row | {kind: rng.choice((0, 1, 100, 100, 1000)) for kind in TYPES})
    relics: list[Row] = [
        {"name": name, "glyph": "".join(rng.choices(GLYPHS, k=2)), "about": rng.choice(ODD_TEXTS)}
        | {"traits": random_traits(rng, spawned)}
        for name in (*_names(rng, "Relic", 3), rng.choice([*built_in.relics]))
    ]
    flasks: list[Row] = [
        {"name": name, "look": rng.choice(ODD_NAMES), "colour": "#ffaf5f"}
        | {"thrown": _maybe(rng, ["yes"]), "about": rng.choice(ODD_TEXTS)}
        | {"parts": random_effects(rng, spawned)}
        for name in (*_names(rng, "Flask", 2), rng.choice([*built_in.consumables]))
    ]
    rows = {"attacks": attacks, "weapons": weapons, "creatures": creatures}
    return rows | {"relics": relics, "consumables": flasks}


def tactics_rows(rng: Random) -> Rows:
    harmful = [name for name, kind in EFFECTS.items() if kind.harmful]
    helpful = [name for name in EFFECTS if name not in harmful]

    def table(name: str, built_in: str, words: Callable[[], Row]) -> list[Row]:
        rows = []
        for each in (*_names(rng, name, 3), built_in):
            row: Row = {"name": each}
            for column in tactics.COLUMNS[name].split()[1:]:
                row[column] = number(rng, *tactics.RANGES.get(column, (0, MAX_STAT)))
                if column.startswith("needs_") and rng.random() < 0.9:
                    row[column] = 0
            rows.append(row | words())
        return rows

    def figure(highest: int) -> Row:
        stats: Row = {
            stat: rng.choice((1, highest, rng.randint(1, highest))) for stat in Stats._fields
        }
        return stats | {"picture": rng.choice(("", "nobody", "slime", "arn", "key", "漢"))}

    def spell() -> Row:
        effect = rng.choice(("harm", "harm", "heal", ""))
        others = _effects(rng, harmful if effect == "harm" else helpful)
        row: Row = {"effect": f"{effect} + {others}", "element": rng.choice(ELEMENTS)}
        row |= {"friendly_fire": _maybe(rng, ["yes"]) * (effect == "harm")}
        return row | {"about": rng.choice(ODD_TEXTS)} | ({} if effect else {"power": 0})

    def item() -> Row:
        kind = rng.choice(SHOPS["item"])
        effect = _effects(rng, helpful) * (kind == "potion")
        unused = tactics.ADDS if kind == "potion" else "restores_hp restores_mp"
        row: Row = dict.fromkeys(unused.split() if rng.random() < 0.9 else (), 0)
        return row | {"kind": kind, "effect": effect, "about": rng.choice(ODD_TEXTS)}

    def hero() -> Row:
        words = {"race": rng.choice(ODD_TEXTS), "class": rng.choice(ODD_TEXTS)}
        return figure(MAX_STAT) | words | {"gender": rng.choice(GENDERS)}

    spells = table("spells", "Fireball", spell)
    known = [str(row["name"]) for row in spells]
    return {
        "spells": spells,
        "weapons": table("weapons", "Dagger", lambda: {"effect": _effects(rng, harmful)}),
        "armor": table("armor", "Hood", lambda: {"slot": rng.choice(SHOPS["armour"])}),
        "items": table("items", rng.choice(("Healing Potion", "Mana Potion")), item),
        "heroes": table("heroes", "Arn", hero),
        "enemies": table(
            "enemies", "Slime", lambda: figure(MAX_ENEMY_STAT) | {"spell": _maybe(rng, known)}
        ),
    }


def _names(rng: Random, stem: str, count: int) -> list[str]:
    odd = rng.sample(ODD_NAMES, count)
    return [odd[n] if rng.random() < 0.2 else f"{stem} {n}" for n in range(count)]


def _numbers(rng: Random, **ranges: tuple[int, int]) -> Row:
    return {column: number(rng, *limits) for column, limits in ranges.items()}


def _maybe(rng: Random, words: Iterable[str]) -> str:
    return rng.choice([*words]) * (rng.random() < 0.5)


def _some(rng: Random, words: Iterable[str]) -> str:
    return " + ".join(rng.choices([*words], k=rng.choice((0, 1, 1, 1, 2, 2, 4))))


def _dice(rng: Random) -> Row:
    kinds = rng.sample(TYPES, rng.choice((1, 1, 2, 4)))
    return {kind: rng.choice(("1d1", "1d2", "2d6", "99d999")) * (kind in kinds) for kind in TYPES}


def _effects(rng: Random, names: list[str]) -> str:
    chosen = [(name, EFFECTS[name].highest) for name in names if rng.random() < 0.4]
    return " + ".join(f"{name} {number(rng, 1, most) if most else ''}" for name, most in chosen)


RANDOM_ROWS = {"crystal": crystal_rows, "dungeon": dungeon_rows, "tactics": tactics_rows}

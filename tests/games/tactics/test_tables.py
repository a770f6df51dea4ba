"""The tables, and the numbers derived from them."""

import csv
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from tests.games.tactics.scenes import FIRST_RELEASE, hero
from textquest.games.tactics import table_loader
from textquest.games.tactics.legend import kind_numbers

RISING = "boulder lightning poison explode tornado blizzard flood plague meteorite meteor-shower"
OTHERS = "fireball freeze wildfire shock earthquake decimate blitz void"


@pytest.mark.parametrize(("name", "count"), [("heroes", 34), ("enemies", 55)])
def test_the_first_releases_rows_come_first_with_the_expected_values(name, count):
    with (Path(__file__).parent / f"{name}_expected.csv").open() as file:
        _, *rows = csv.reader(file)
    derived = [
        [each.name, *map(str, each.combat[:5])] for each in getattr(table_loader, name)().values()
    ]
    assert derived[:count] == rows
    assert len(rows) == count


def test_the_shops_have_everything():
    released = [table_loader.items()[id] for id in table_loader.items(content=FIRST_RELEASE)]
    kinds = Counter(item.kind for item in released)
    assert kinds["weapon"] == 36
    assert kinds["helmet"] + kinds["body"] + kinds["shield"] == 25
    assert kinds["potion"] + kinds["accessory"] == 20
    assert sum(item.spell.heals for item in released if item.spell) == 4


def test_every_preset_enemy_can_use_and_pay_for_its_spell():
    casters = [enemy for enemy in table_loader.enemies().values() if enemy.spell]
    assert {enemy.spell.id for enemy in casters} >= {*RISING.split(), *OTHERS.split()}
    for enemy in casters:
        assert enemy.spells == (enemy.spell,), enemy.name
        assert enemy.combat.mp >= enemy.spell.mp, enemy.name


def test_the_wizards_spells_rise_in_strength():
    powers = [table_loader.spells()[name].power for name in RISING.split()]
    assert powers == sorted(set(powers))


def test_some_preset_hero_can_use_each_thing():
    for item in table_loader.items().values():
        assert any(not each.why_unusable(item) for each in table_loader.heroes().values()), (
            item.name
        )


def test_gear_counts_only_when_worn():
    gear = "long-sword steel-helmet chain-mail magic-shield"
    assert hero("ann", pack=gear).combat == hero("ann").combat
    assert hero("ann", worn=gear).combat == (240, 30, 80, 100, 8, 1, 63, 10)
    assert hero("ann", worn="bow").combat == (240, 30, 90, 65, 8, 6, 0, 0)


def test_resist_stops_at_a_hundred():
    mage = hero("maria", worn="magic-robe wizard-hat magic-shield")
    assert mage.combat.resist == 100


def test_accessories_raise_the_sheet_but_meet_no_requirement():
    ringed = hero("maria", worn="giants-ring oak-band")
    assert (ringed.combat.ap, ringed.combat.hp) == (55, 180)
    assert ringed.why_unusable(table_loader.items()["mace"]) == "needs Endurance 60, Strength 60"


def test_a_stronger_enemy_is_suggested_more_gold():
    names = ["slime", "orc-soldier", "troll-warrior", "chimera", "green-dragon", "demon"]
    for preset in (table_loader.enemies()[name] for name in names):
        assert preset.gold / 2 <= preset.suggested_gold <= preset.gold * 2, preset.name


def test_a_new_weapon_changes_no_other_kind_number(monkeypatch):
    before, items = kind_numbers(), list(table_loader.items().values())
    assert len(set(before.values())) == len(items) + 7 and max(before.values()) < 256
    weapons = sum(item.kind == "weapon" for item in items)
    last_weapon = items[weapons - 1].id
    items.insert(weapons, evolve(items[0], id="trident"))
    monkeypatch.setattr(
        table_loader, "items", lambda content=None: {item.id: item for item in items}
    )
    assert kind_numbers() == before | {"trident": before[last_weapon] + 1}

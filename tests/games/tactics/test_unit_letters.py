"""The two letters by which the board shows a hero or an enemy."""

import re

import pytest
from attrs import evolve

from tests.games.tactics.scenes import battle_of, enemy, hero, scene
from textquest.games.tactics.files import quests
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.quest import MAX_ENEMIES
from textquest.games.tactics.screens.unit_letters import enemy_letters, hero_letters


@pytest.mark.parametrize(
    ("name", "letters", "in_ascii"),
    [
        ("Gargoyle", "ga", "ga"),
        ("the Guest", "gu", "gu"),
        ("Night Porter", "np", "np"),
        ("The Doorstop", "do", "do"),
        ("Éminence", "em", "em"),
        ("Ann", "an", "an"),
        ("Леший", "ле", "ga"),
        ("漢 7", "ga", "ga"),
    ],
)
def test_an_enemy_goes_by_the_letters_of_its_name(name, letters, in_ascii):
    placed = enemy("gargoyle")
    quest = scene("0e", e=placed._replace(enemy=evolve(placed.enemy, name=name))).field.quest
    assert [[*enemy_letters(quest, unicode).values()] for unicode in (True, False)] == [
        [letters],
        [in_ascii],
    ]


def test_in_every_quest_each_kind_has_its_own_letters_from_its_name():
    for level in quests.quest_ids():
        field = battle_of(level).field
        letters = enemy_letters(field.quest, True, field.heroes)
        pairs = set(letters.values())
        assert len(pairs) == len(letters), level
        assert not {hero_letters(ally, True).lower() for ally in field.heroes} & pairs
        for kind, (first, second) in letters.items():
            assert re.search(rf"\b{first}.*{second}", kind.name.lower()), kind.name


def test_fifty_kinds_of_one_name_have_fifty_pairs():
    kinds = tuple(enemy(defense=defense) for defense in range(MAX_ENEMIES))
    quest = evolve(scene("0e").field.quest, enemies=kinds)
    assert len(set(enemy_letters(quest, True).values())) == MAX_ENEMIES


@pytest.mark.parametrize(
    ("name", "picture", "letters", "in_ascii"),
    [
        ("Wren", "edward", "Wr", "Wr"),
        ("Gargorn", "gargorn", "Gn", "Gn"),
        ("éowyn", "ann", "Eo", "Eo"),
        ("d'Arc", "ann", "Da", "Da"),
        ("ßX", "ann", "Xx", "Xx"),
        ("Ольга", "ann", "Ол", "An"),
        ("漢 😀", "ann", "An", "An"),
    ],
)
def test_a_custom_hero_goes_by_his_own_letters(name, picture, letters, in_ascii):
    ally = HeroUnit.of(0, evolve(hero(), name=name, picture=picture), (0, 0))
    assert [hero_letters(ally, unicode) for unicode in (True, False)] == [letters, in_ascii]

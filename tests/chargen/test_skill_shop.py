"""Buying and raising skills."""

import pytest

from tests.chargen.sample_characters import book, sample_build
from textquest.chargen.rules.rule_book import SkillId
from textquest.chargen.rules.skill_shop import ShopOrder, SkillShop
from textquest.chargen.rules.terms import SCORES
from textquest.core.errors import IllegalAction


def bought(*orders, given=None):
    shop = SkillShop(book(), given or dict.fromkeys(SCORES, 50), 1000)
    for order in orders:
        shop.place(ShopOrder("buy", order) if isinstance(order, str) else order)
    return shop


def levels(shop):
    return {str(known.skill_id): known.level for known in shop.skills}


def test_a_level_costs_its_number_times_the_factor_less_any_partial_expertise():
    raising = ShopOrder("raise", "Axe")
    shop = bought("Axe", raising, ShopOrder("partial", "Axe", points=5))
    assert (shop.left, shop.skills[0].next_cost) == (1000 - 18 - 6 - 5, 7)
    assert shop.skills[0].notes == "hand axe, bearded axe, war pick; 5 paid toward level 2"
    shop.place(raising)
    assert (shop.left, levels(shop)) == (1000 - 18 - 6 - 12, {"Axe": 2})


def test_linked_skills_and_bonuses_come_in_either_order():
    assert levels(bought("Bowyer")) == {"Bowyer": 4, "Fletcher": 5}
    both = {"Bribery": 6, "Intrigue": 4}
    assert levels(bought("Intrigue", "Bribery")) == levels(bought("Bribery", "Intrigue")) == both
    assert levels(bought("Bribery", "Intrigue", given=dict.fromkeys(SCORES, 5)))["Bribery"] == 1


def test_tongues_are_bought_one_by_one_and_other_skills_once():
    shop = bought(*(ShopOrder("buy", "Read & Write", tongue) for tongue in ("Elven", "Troll")))
    shop.place(ShopOrder("buy", "Shield", "buckler"))
    assert list(levels(shop)) == ["Read & Write: Elven", "Read & Write: Troll", "Shield: buckler"]
    for again in [("Read & Write", "ELVEN"), ("Read & Write", ""), ("Shield", "tower shield")]:
        with pytest.raises(IllegalAction):
            shop.place(ShopOrder("buy", *again))


def test_two_weapon_fighting_adds_its_course():
    shop = bought("Two-Weapon Fighting")
    assert (shop.left, shop.skills[0].notes) == (980, "two-weapon course")


def test_the_usual_starting_levels():
    shop = SkillShop(book(), dict.fromkeys(SCORES, 45), 1000)
    names = "Sword", "Brewer", "Actor", "Climbing"  # Climbing's StB is not a characteristic.
    shop.place_all(ShopOrder("buy", name) for name in names)
    levels = [(known.level, known.maximum) for known in map(shop.find, map(SkillId, names))]
    assert levels == [(0, 9), (5, 9), (3, 9), (6, 11)]


@pytest.mark.parametrize(("race", "tongue"), [("Human", "Hill Tongue"), ("Elf", "Elven")])
def test_a_native_tongue_starts_higher_than_a_bought_one(race, tongue):
    build = sample_build(race=race, orders=[ShopOrder("buy", "Human Language", "Islander")])
    levels = {known.kind: known.level for known in build.shop()[0].skills}
    assert levels[tongue] > levels["Islander"] == levels["Trade Speech"] > 0

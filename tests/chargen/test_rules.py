"""The rules, against the published figures and as properties of thousands of characters."""

import math
import random

import pytest
from attrs import evolve

from tests.chargen.sample_characters import (
    book,
    npc,
    sample_build,
    scores,
    sheet_words,
)
from textquest.chargen.rules.character import finish_character
from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.draft import CharacterDraft
from textquest.chargen.rules.factors import FactorInputs, factor_sources, factors_of, level_of
from textquest.chargen.rules.npc import NpcSpec, build_npc, make_npcs
from textquest.chargen.rules.rule_book import SkillId
from textquest.chargen.rules.skill_shop import ShopOrder, drop_refused_orders
from textquest.chargen.rules.terms import FIXED, RACES, SCORES, SEXES, TRAINED

STRONG = scores("50 50 50 50 50 50 50 50 50 50")


@pytest.mark.parametrize(
    ("given", "experience", "expected"),
    [
        (
            "13 12 5 10 8 9 17 12 9 10",
            343,
            {"DB": -1, "CEL": 3, "OCV": 3, "DCV": 2, "movement": 10, "energy": 18, "MDV": 3},
        ),
        (
            "31 28 31 20 15 9 18 12 11 9",
            150,
            {
                "CEL": 2,
                "HPV": 18,
                "ML": 4,
                "energy": 20,
                "influence": 30,
                "portage": 82,
                "poison": 2,
            },
        ),
    ],
)
def test_the_published_sheets(given, experience, expected):
    factors = factors_of(book(), FactorInputs(scores(given), experience=experience))
    assert {key: factors[key] for key in expected} == expected


def test_the_four_known_initial_increases():
    table = book().increases
    assert (table[10]["characteristic"], table[16]["experience"]) == (40, 300)
    assert (table[17]["expertise"], table[22]["coins"]) == (340, 120)
    assert level_of(book().combat_levels, 300) == 3


def test_the_edges_of_the_bonus_chart():
    edges = [0, 5, 6, 15, 16, 30, 31, 50, 51, 75, 76, 100]
    bands = [book().bonuses.at(score) for score in edges]
    assert [band.value for band in bands] == [-1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert {band.source for band in bands} == {"published"}
    assert book().bonuses.at(101).source == "house"


def test_dodge_is_never_below_zero():
    assert factors_of(book(), FactorInputs(scores("9 9 3 3 9 9 9 9 9 9")))["dodge"] == 0


def test_magic_defense_and_mana_regained():
    user = FactorInputs(STRONG, path="Wizard", magic_experience=book().magic_levels[5])
    kinds = FactorInputs(STRONG), user, user._replace(natural=True)
    assert [factors_of(book(), kind)["MDV"] for kind in kinds] == [15, 18, 20]
    assert factors_of(book(), user)["mana_regained"] == 5 + 1


def test_rolled_multipliers_reach_their_races_limits():
    best = book().multipliers.at(10).value
    assert (best["Faerry", "Ap"], best["Elf", "Ap"], best["Dwarf", "C"]) == (16, 12, 12)


def test_station_zero_has_its_own_trades():
    build = sample_build()
    build.draft.dice["station"] = 1
    trades = tuple(map(SkillId, ("Stablehand", "Laborer", "Farmhand")))
    assert trades in [row.options for _, row in build.common_knowledge()]


def assert_sound(build):
    """Check every rule that a character must obey, adding up the expertise from the orders."""
    draft, c = build.draft, finish_character(build)
    assert sum(c.multipliers[key] for key in TRAINED) == draft.dice["pool"] + 14
    assert all(1.5 <= c.multipliers[key] <= 4 for key in TRAINED)
    assert sum(draft.increases.values()) == build.increase_pool().total
    assert c.unspent_points >= 0
    assert sum(draft.raises.values()) + c.unspent_points == build.gain("characteristic")
    assert c.experience + c.magic_experience == build.gain("experience")
    assert all(1 <= c.current[key] <= c.maximum[key] for key in SCORES)
    assert all(c.current[key] == c.maximum[key] for key in FIXED)
    if not c.events:
        assert c.maximum == {key: math.ceil(c.native[key] * c.multipliers[key]) for key in SCORES}
    names = [skill.name.casefold() for skill in c.skills]
    assert names == sorted(set(names))
    assert all(0 <= skill.level <= skill.max_level for skill in c.skills)
    assert len({event.name for event in c.events}) == len(c.events) <= 3
    shop = CharacterBuild(book(), evolve(draft, orders=[])).shop()[0]
    spent = 0
    for order in draft.orders:
        if order.verb == "raise":
            known = shop.find(order.skill_id)
            spent += (known.level + 1) * known.skill.level_cost.value({"NEL": 1})
        elif order.verb != "partial":
            ware = (book().spells if order.verb == "spell" else book().skills)[order.name]
            spent += getattr(ware, "price", ware.cost)
        shop.place(order)
    spent += sum(known.partial for known in shop.skills)
    assert 0 <= c.unspent_expertise == max(build.gain("expertise") - build.path_cost(), 0) - spent
    return c


def test_non_player_characters_are_sound_and_spend_what_they_have():
    for seed in range(1200):
        level = seed % 21 if seed % 3 == 0 else seed % 5
        build, shop = build_npc(book(), NpcSpec(level=level), seed)
        c = assert_sound(build)
        assert c == finish_character(build, shop)
        assert c.factors["MEL" if c.path else "CEL"] == level
        assert c.unspent_points == 0 or c.current == c.maximum
        assert c.unspent_expertise < 10
        assert bool(c.spells) == bool(c.path)


def test_players_who_choose_at_random_and_go_back_are_sound():
    skills, spells = list(book().skills), list(book().spells)
    for seed in range(800):
        rng, draft = random.Random(seed), CharacterDraft.seeded(seed)
        build = CharacterBuild(book(), draft)
        for _ in range(2):  # The second time round changes everything under the first's skills.
            draft.race, draft.sex = rng.choice(RACES), rng.choice(SEXES)
            draft.path, draft.takes_events = rng.choice(["", *book().paths]), rng.random() < 0.5
            draft.magic_experience = rng.randrange(400)
            draft.roll(*draft.dice)
            build.fit_choices()
            for make in (build.multiplier_pool, build.increase_pool, build.point_pool):
                pool = make()
                pool.put(rng.choice(list(pool.shares)), rng.randrange(-2, 50))
                pool.fill()
                build.fit_choices()
            for _ in range(6):
                skill_id = rng.choice(skills), rng.choice(["", "Elven", "elven"])
                draft.orders += [
                    ShopOrder("buy", *skill_id),
                    ShopOrder("spell", rng.choice(spells)),
                ]
                draft.orders += [ShopOrder("raise", *skill_id)] * rng.randrange(4)
                draft.orders += [ShopOrder("partial", *skill_id, rng.randrange(12))]
            drop_refused_orders(build)
        assert_sound(build)


def test_the_same_seed_makes_the_same_characters():
    first, again, other = (list(make_npcs(book(), NpcSpec(), 100, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_roles_spend_sensibly():
    def typical(role, figure):
        return sum(map(figure, make_npcs(book(), NpcSpec(role), 20, 1))) / 20

    def sword(c):
        return sum(skill.level for skill in c.skills if skill.name == "Sword")

    assert typical("fighter", lambda c: c.current["S"] - c.current["I"]) > 10
    assert typical("scholar", lambda c: c.current["I"] - c.current["S"]) > 10
    assert typical("fighter", sword) > 3 > typical("scholar", sword)


def test_non_player_characters_are_armed_and_clothed_within_their_portage():
    for level in (0, 3, 12):
        for c in make_npcs(book(), NpcSpec(level=level), 40, seed=level):
            kinds = [item.kind for item in c.equipment]
            assert "weapon" in kinds and "gear" in kinds and kinds.count("armor") == 1
            assert sum(item.weight for item in c.equipment) <= min(
                c.factors["portage"], c.weight / 2
            )
            skills = {skill.name.split(":")[0] for skill in c.skills}
            arms = [book().equipment[item.name] for item in c.equipment if item.name != "knife"]
            assert {item.skill for item in arms} <= {"", *skills}
    assert "chain mail* (stops 3)" in sheet_words(npc(), "html") and "broadsword*" in sheet_words(
        npc()
    )
    assert "longbow and arrows" in [item.name for item in npc("archer").equipment]


def test_portage_is_never_negative_and_that_is_a_house_rule():
    weak, usual = (FactorInputs(scores(f"3 {stamina} 9 9 9 9 9 9 9 9")) for stamina in (3, 9))
    found = [
        (factors_of(book(), c)["portage"], factor_sources(book(), c)["portage"])
        for c in (weak, usual)
    ]
    assert found == [(0, "house"), (6, "inferred")]

"""The dungeon's passwords."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textquest
from tests.games.snapshots import reloaded
from textquest.api import read_password
from textquest.core import password as codec
from textquest.core.errors import BadPassword
from textquest.core.game import Content, Setup
from textquest.games.dungeon import passwords
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.table_loader import load_tables

SETUPS = st.builds(
    lambda level, **carry: Setup("dungeon", level, 7, carry=carry),
    st.sampled_from(KIT.level_ids()),
    hearts=st.integers(1, 20),
    pieces=st.integers(0, 3),
    gear=st.lists(st.sampled_from([*load_tables().weapons, *load_tables().charms])),
    score=st.integers(0, 10**6),
    bombs=st.integers(0, 127),
)


def refused(text):
    try:
        read_password(text)
    except BadPassword:
        return True
    return False


def test_every_lasting_item_has_a_bit():
    assert sorted(passwords.item_bits()) == sorted([*load_tables().weapons, *load_tables().charms])


def test_the_first_items_keep_the_bits_that_written_passwords_use():
    first = (
        "Dagger, Serpent Fang, Longsword, Greatsword, Club, Mace, Warhammer, Spear, Bow, Longbow, "
        "Firebrand, Storm Rod, Shield, Tell's Ring, Lantern Ring, Seeker's Ring, Lion Ring, "
        "Adder Ring, Mending Ring"
    )
    assert [passwords.item_bits()[item] for item in first.split(", ")] == [2**n for n in range(19)]


@given(SETUPS)
def test_a_password_restores_the_level_hearts_and_gear_with_no_score(setup):
    text = KIT.password(setup)
    before, after = KIT.begin(setup), textquest.new_game(password=text.lower().replace("-", " "))
    assert (len(text), after.setup.level, after.score) == (14, setup.level, 0)
    for field in ("hearts", "hp", "pieces", "gear"):
        assert getattr(after.world.hero, field) == getattr(before.world.hero, field)


@settings(max_examples=25)
@given(SETUPS)
def test_every_single_typo_is_refused(setup):
    text = codec.normalise(KIT.password(setup))
    for at, right in enumerate(text):
        assert refused(text[:at] + text[at + 1 :])
        assert all(refused(text[:at] + c + text[at + 1 :]) for c in codec.ALPHABET if c != right)


@given(SETUPS)
def test_every_swap_of_neighbours_is_refused(setup):
    text = codec.normalise(KIT.password(setup))
    for at, (first, second) in enumerate(pairwise(text)):
        assert first == second or refused(text[:at] + second + first + text[at + 2 :])


def test_fewer_than_one_random_string_in_ten_thousand_is_accepted():
    rng = random.Random(1)
    texts = ("".join(rng.choices(codec.ALPHABET, k=12)) for _ in range(20_000))
    assert sum(not refused(text) for text in texts) <= 1


def test_consecutive_levels_do_not_look_alike():
    carry = {"hearts": 3, "gear": []}
    texts = [
        codec.normalise(KIT.password(Setup("dungeon", n, carry=carry))) for n in KIT.level_ids()
    ]
    assert all(sum(a == b for a, b in zip(*pair, strict=True)) <= 3 for pair in pairwise(texts))


@pytest.mark.parametrize(
    "change",
    [
        lambda fields: fields._replace(version=2),
        lambda fields: fields._replace(payload=fields.payload | 15),  # Level 15.
        lambda fields: fields._replace(payload=fields.payload & ~(1 << 12)),  # No dagger.
        lambda fields: fields._replace(
            payload=fields.payload | 1 << 19 + len(load_tables().weapons)
        ),  # An unknown item.
    ],
)
def test_a_password_that_no_hero_could_have_is_refused(change):
    fields = KIT.password_fields(Setup("dungeon", "1"))
    assert not refused(codec.encode(fields)) and refused(codec.encode(change(fields)))


def test_an_item_added_last_to_either_table_changes_no_earlier_password(monkeypatch):
    gear = ["Dagger"]
    written = {KIT.password(Setup("dungeon", "5", carry={"gear": []})): gear}
    weapon, charm = load_tables().weapons["Bow"], load_tables().charms["Shield"]
    for name in ("Amulet", "Sling", "Cloak", "Whip"):
        if name in ("Sling", "Whip"):
            monkeypatch.setitem(
                load_tables().weapons, name, weapon._replace(name=name, family=name)
            )
        else:
            monkeypatch.setitem(load_tables().charms, name, charm._replace(name=name))
            monkeypatch.setitem(load_tables().relics, name, charm._replace(name=name))
        gear = sorted([*gear, name])
        written[KIT.password(Setup("dungeon", "5", carry={"gear": gear}))] = gear
    assert len(written) == 5
    assert {text: sorted(read_password(text).carry["gear"]) for text in written} == written


def test_an_item_too_many_is_not_quietly_lost(monkeypatch):
    for number in range(passwords.ITEM_BITS + 1 - len(passwords.item_bits())):
        monkeypatch.setitem(load_tables().charms, str(number), load_tables().charms["Shield"])
    with pytest.raises(ValueError, match="no room"):
        KIT.password(Setup("dungeon", "1"))


def test_the_endless_caverns_have_no_passwords():
    assert KIT.password(Setup("dungeon", "endless")) is None


def weapons_in_reach(game):
    return {(game.step("next"), game.world.hero.weapon)[1] for _ in load_tables().weapons}


def test_next_reaches_every_weapon_after_a_password():
    every = [*load_tables().weapons]
    text = KIT.password(Setup("dungeon", "12", carry={"gear": every}))
    assert weapons_in_reach(textquest.new_game(password=text)) == {*every}


def test_the_first_releases_passwords_and_saves_get_back_the_weapons_that_were_replaced():
    old = Setup("dungeon", "11", carry={"gear": ["Serpent Fang", "Warhammer"]}, content=Content(1))
    wanted = {"Dagger", "Serpent Fang", "Mace", "Warhammer"}
    assert weapons_in_reach(KIT.begin(old)) == {"Serpent Fang", "Warhammer"}
    assert weapons_in_reach(textquest.new_game(password=KIT.password(old))) == wanted
    resumed = reloaded(KIT.begin(old))
    assert weapons_in_reach(resumed.retry()) == weapons_in_reach(resumed) == wanted

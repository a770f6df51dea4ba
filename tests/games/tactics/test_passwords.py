"""Quest Creator's passwords: the party, the gold and the treasure that they hold."""

import pytest
from attrs import evolve

import textquest
from tests.packs.small_packs import make_pack
from textquest.core.game import Content, Setup
from textquest.games import find_pack, load_kit, read_password
from textquest.games.tactics import passwords
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.rules.town import HIRING_FEE


@pytest.mark.parametrize("party", parties.party_ids())
def test_a_quests_password_refunds_the_partys_worth_and_its_hiring_fees(party):
    town = textquest.new_town("tactics", "garth04", party=party)
    first, worth = town.party, town.party.worth
    if len(first.heroes) < 6 and first.gold >= HIRING_FEE:
        town.step(f"hire {next(iter(town.for_hire()))}")
    town.outfit()
    text = load_kit("tactics").password(town.set_out().setup)
    hired = len(town.party.heroes) - len(first.heroes)
    back = textquest.new_town("tactics", password=text)
    assert (back.level, back.party.name, len(text)) == ("garth04", first.name, 14)
    assert back.party.gold == town.party.worth + hired * HIRING_FEE <= worth
    assert [(h.name, h.items) for h in back.party.heroes] == [(h.name, ()) for h in first.heroes]


def test_every_quest_and_included_party_has_a_password_of_its_own():
    assert {name[:-3] for name in parties.party_ids()} == {*passwords.PARTIES[1:]}
    assert len({parties.built_in_party(f"{name}_UN").name for name in passwords.PARTIES[1:]}) == 8
    carry, kit = load_kit("tactics").carry_for_party("War_UN"), load_kit("tactics")
    for level in quests.quest_ids():
        assert read_password(kit.password(Setup("tactics", level, carry=carry))).level == level


def password_for(party, level):
    carry = {"party": parties.party_data(party)}
    return load_kit("tactics").password(Setup("tactics", level, carry=carry))


def gold_by_password(party, level):
    return textquest.new_town("tactics", password=password_for(party, level)).party.gold


def after_winning(*levels):
    """A party with 5,000 gold, and all the treasure of some quests."""
    gold, taken = 5000, set()
    for quest in map(quests.campaign_quest, levels):
        found = [quest.reward, *(box.treasure for box in quest.boxes)]
        gold += sum(coins + (item.price if item else 0) for coins, item in found)
        taken |= {quest.treasure_id(), *(quest.treasure_id(box.cell) for box in quest.boxes)}
    return evolve(parties.built_in_party("Trio_UN"), gold=gold, taken=frozenset(taken))


def party_by_password(party, level):
    return textquest.new_town("tactics", password=password_for(party, level)).party


def test_a_password_leaves_out_the_treasure_that_it_puts_back():
    party = after_winning("farina10")
    assert party.gold > 5000 and gold_by_password(party, "farina10") == 5000
    assert gold_by_password(party, "farina04") == 5000
    assert gold_by_password(evolve(party, gold=0), "farina10") == 0


def test_a_password_keeps_the_winnings_of_other_adventures_and_their_treasure_stays_taken():
    party = after_winning("farina01", "farina02", "strang01", "garth01")
    assert party_by_password(party, "garth02") == party


def test_what_an_unwon_quest_of_another_adventure_has_paid_goes_back():
    quest = quests.campaign_quest("farina10")
    box, foe = quest.boxes[0], quest.enemies[0]
    taken = {quest.treasure_id(box.cell), quest.treasure_id(foe.cell, "enemy")}
    paid = box.treasure.gold + getattr(box.treasure.item, "price", 0) + foe.enemy.gold
    party = evolve(after_winning(), gold=5000 + paid, taken=taken)
    assert foe.enemy.gold and party_by_password(party, "garth01") == after_winning()


def test_a_second_password_puts_back_what_the_first_one_skipped():
    party = after_winning("garth01", "garth02", "garth03")
    assert party_by_password(party_by_password(party, "garth04"), "garth01") == after_winning()


def test_a_packs_password_holds_the_wins_of_the_included_adventures(tmp_path):
    pack = find_pack(make_pack(tmp_path / "cellars", "tactics"))
    party = after_winning("pro01")
    setup = Setup("tactics", "one", 0, "normal", {"party": parties.party_data(party)})
    password = load_kit("tactics").password(setup._replace(content=Content.of(pack)))
    assert textquest.new_town("tactics", password=password, pack=pack.path).party == party


def test_a_password_has_a_place_for_each_included_adventure():
    assert {*passwords.ADVENTURES} == {*quests.adventures()}


def test_a_hire_in_place_of_a_dismissed_hero_is_refunded():
    town = textquest.new_town("tactics", "garth04", party="Trio_UN")
    worth = town.party.worth
    town.step(f"hire {next(iter(town.for_hire()))}")
    town.step("dismiss 0")
    assert gold_by_password(town.party, "garth04") == worth


def test_a_players_own_heroes_get_no_password_under_an_included_partys_name():
    party = parties.built_in_party("Trio_UN")
    own = party.with_hero(0, evolve(party.heroes[0], name="Cook"))
    assert password_for(party, "garth04") and password_for(own, "garth04") is None


def after_meeting_the_goal(**where):
    """Trio_UN, after it has had the reward of a quest."""
    game = textquest.new_game("tactics", party="Trio_UN", **where)
    game.field.phase = "deciding"
    gold, item = game.field.quest.reward
    game.field.gold += gold + (item.price if item else 0)
    assert game.party.worth > game.starting_party.worth
    return game.party


@pytest.fixture
def own_quest(tmp_path):
    return (make_pack(tmp_path / "cellars", "tactics") / "one.qst").rename(tmp_path / "mine.qst")


def test_treasure_from_a_pack_or_an_own_quest_goes_back(own_quest):
    new = parties.built_in_party("Trio_UN")
    for where in ({"pack": "winter-post"}, {"level": own_quest}):
        assert gold_by_password(after_meeting_the_goal(**where), "garth01") == new.worth


def test_treasure_from_a_copy_of_an_included_quest_is_counted_once(own_quest):
    own_quest.write_text(quests.quest_source("garth01")[1], encoding="utf-8")
    party = after_meeting_the_goal(level=own_quest)
    assert gold_by_password(party, "garth02") == party.worth
    assert gold_by_password(party, "garth01") == parties.built_in_party("Trio_UN").worth


def test_a_packs_password_keeps_the_treasure_of_a_map_that_has_since_been_mended():
    party, pack = after_meeting_the_goal(pack="winter-post"), find_pack("winter-post")
    (won,) = party.winnings
    party = evolve(party, taken={"old reward"}, winnings={won._replace(layout="old")})
    carry = {"party": parties.party_data(party)}
    setup = Setup("tactics", [*pack.levels][1], carry=carry, content=Content.of(pack))
    back = textquest.new_town("tactics", password=load_kit("tactics").password(setup)).party
    assert back.gold == party.worth
    assert gold_by_password(back, "garth01") <= party.worth - won.worth

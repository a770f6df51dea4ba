"""Shopping, sharing out, and outfitting."""

import pytest
from attrs import evolve

from tests.games.tactics.scenes import hero, item
from textquest import IllegalAction
from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.files import parties
from textquest.games.tactics.rules.items import SHOPS
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.rules.town import Town


def town(*heroes, gold=600):
    return Town(Party("Test", gold, heroes), table_loader.items())


def after(start, *commands):
    for command in commands:
        start.step(command)
    return start.party


def test_buying_costs_the_price_and_selling_gives_half():
    shop = town(hero())
    assert after(shop, "buy 0 whip") == Party("Test", 450, (hero(pack="whip"),))
    assert after(shop, "sell 0 whip") == Party("Test", 525, (hero(),))


def test_buy_and_equip_puts_the_old_thing_in_the_pack():
    party = after(town(hero(worn="dagger")), "buy-equip 0 club")
    assert party.heroes == (hero(worn="club", pack="dagger"),)


def test_a_two_handed_weapon_takes_the_shield_off():
    party = after(town(hero(worn="dagger buckler")), "buy-equip 0 wood-spear")
    assert party.heroes == (hero(worn="wood-spear", pack="dagger buckler"),)


def test_a_third_accessory_replaces_the_oldest():
    party = after(town(hero(worn="oak-band copper-ring")), "buy-equip 0 moon-stone")
    assert party.heroes == (hero(worn="copper-ring moon-stone", pack="oak-band"),)


def test_a_spare_is_sold_before_the_one_that_is_worn():
    assert after(town(hero(worn="club", pack="club")), "sell 0 club").heroes == (hero(worn="club"),)


def test_giving_unequipping_and_discarding():
    shop = town(hero(worn="club hood", pack="elixir"), hero("arn"))
    party = after(shop, "give 0 club 1", "unequip 0 hood", "discard 0 elixir", "equip 1 club")
    assert party.heroes == (hero(pack="hood"), hero("arn", worn="club"))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("buy 0 bow", "Bow costs 3,500 gold; the party has 600"),
        ("buy 1 hood", "Arn already carries 12 things"),
        ("give 0 buckler 1", "Arn already carries 12 things"),
        ("give 0 buckler 0", "Maria has it already"),
        ("buy-equip 0 stones", "Maria needs Endurance 80, Strength 80"),
        ("buy-equip 0 mend", "Mend can't be worn"),
        ("equip 0 buckler", "Maria has no hand free for a shield"),
        ("unequip 0 buckler", "Maria is not wearing Buckler"),
        ("sell 0 club", "Maria has no Club"),
        ("buy 0 dager", "did you mean 'dagger'"),
        ("buy 2 dagger", "there is no hero 2"),
        ("buy dagger", "should be 'buy HERO THING'"),
        ("steal 0 dagger", "unknown action"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(command, reason):
    shop = town(hero("maria", worn="wood-spear", pack="buckler"), hero("arn", pack="hood " * 12))
    before = shop.party
    assert reason in shop.refusal(command)
    assert command not in shop.legal_actions()
    with pytest.raises(IllegalAction):
        shop.step(command)
    assert (shop.party, shop.history) == (before, [])


def test_a_sale_never_overflows_the_purse():
    assert "999,999" in town(hero(pack="club"), gold=MAX_GOLD).refusal("sell 0 club")


def test_each_thing_is_in_one_shop():
    stocked = [ware.id for shop in SHOPS for ware in town(hero()).stock(shop)]
    assert sorted(stocked) == sorted(table_loader.items())


@pytest.mark.parametrize("gold", [600, 5_000, 60_000])
def test_outfitting_arms_everyone_and_spends_nearly_all(gold):
    shop = Town(evolve(parties.built_in_party("War_UN"), gold=gold), table_loader.items())
    party = after(shop, *outfit_commands(shop))
    assert all(each.wearing("weapon") or each.spells for each in party.heroes)
    assert party.gold < gold / 10
    assert party.worth == gold  # Nothing was bought only to be sold.
    assert not any(
        t.kind == "scroll" and each.why_unusable(t) for each in party.heroes for t in each.pack
    )


def test_outfitting_hands_a_find_to_someone_who_can_use_it():
    shop = town(hero("maria", pack="battle-axe"), hero("arn", pack="void"), gold=0)
    maria, arn = after(shop, *outfit_commands(shop)).heroes
    assert item("battle-axe") not in maria.items
    assert item("void") not in arn.items
    assert arn.combat.ap > hero("arn").combat.ap


def test_outfitting_copes_with_full_packs_and_no_gold():
    assert outfit_commands(town(hero(), gold=0)) == []
    shop = town(hero(pack="healing-potion " * 12), gold=9_000)
    assert after(shop, *outfit_commands(shop)).heroes == (hero(pack="healing-potion " * 12),)

"""A party that has won a pack's quest."""

import textquest
from tests.support.commands import ROOT
from textquest.games import load_kit


def test_a_password_leaves_out_what_the_party_won_in_a_pack():
    town = textquest.new_town("tactics", "garth01", party=ROOT / "saves/formats/v8/carriers.pty")
    assert (town.party.worth, [won.worth for won in town.party.winnings]) == (1970, [300])
    password = load_kit("tactics").password(town.set_out().setup)
    assert textquest.new_town("tactics", password=password).party.gold == 1670

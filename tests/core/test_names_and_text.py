import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textquest.core.errors import UnknownName, match_name, unknown
from textquest.core.text import clock_time, counted, printable, sentence
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE, distances


@pytest.mark.parametrize("typed", ["High_Contrast", " high contrast ", "ｈｉｇｈ-contrast"])
def test_a_name_is_read_however_it_is_typed(typed):
    assert match_name("theme", typed, ["default", "high-contrast"]) == "high-contrast"


def test_a_slip_gets_the_nearest_name_whatever_its_case():
    with pytest.raises(UnknownName, match=r"^unknown monster 'Imq'; did you mean 'Imp'\?$"):
        match_name("monster", "Imq", ["Bird", "Imp"])


def test_a_wild_guess_gets_the_names():
    assert unknown("gun", "x", ["", "up", "down"]) == "unknown gun 'x'; expected one of up, down"
    assert unknown("level", "x", map(str, range(50))).endswith("10, 11, ...")


@given(st.text(st.characters(max_codepoint=0xFF) | st.characters(categories=["Cs", "Zl", "Zp"])))
def test_printable_text_has_no_controls(text):
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, printable(text)))


def test_printable_keeps_what_can_be_read():
    assert printable("Zoë\t勇者\x1b[2J\u202e") == "Zoë 勇者?[2J?"


def test_wording():
    assert sentence("too short") == "Too short."
    assert sentence("did you mean 'a'?") == "Did you mean 'a'?"
    assert (counted(1, "tick"), counted(1200, "tick")) == ("1 tick", "1,200 ticks")
    assert clock_time(65 * 30 + 29) == "1:05"


def test_distances_take_the_cheapest_way():
    edges_into = [[(1, 1), (2, 9)], [(2, 3)], [], []]
    assert distances(edges_into, goals=[0]) == [0, 1, 4, UNREACHABLE]

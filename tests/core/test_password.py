import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textquest.core.errors import BadPassword
from textquest.core.password import ALPHABET, Password, decode, encode, normalise

fields = st.integers(0, 7)
short = st.builds(Password, fields, fields, st.integers(0, 2**19 - 1))
long = st.builds(Password, fields, fields, st.integers(2**19, 2**39 - 1))


def accepted(text):
    try:
        decode(text)
    except BadPassword:
        return False
    return True


@given(short, long)
def test_both_lengths_round_trip_in_groups_of_four(small, large):
    for password, groups in ((small, 2), (large, 3)):
        text = encode(password)
        assert [len(group) for group in text.split("-")] == [4] * groups
        assert decode(text) == password


@settings(max_examples=40)
@given(short | long)
def test_every_wrong_character_is_refused(password):
    text = normalise(encode(password))
    typos = {text[:at] + wrong + text[at + 1 :] for at in range(len(text)) for wrong in ALPHABET}
    assert list(filter(accepted, typos)) == [text]


@given(short | long)
def test_every_swap_of_neighbours_is_refused(password):
    text = normalise(encode(password))
    swaps = {text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1)}
    assert not any(map(accepted, swaps - {text}))


def test_fewer_than_one_random_string_in_ten_thousand_is_accepted():
    luck = random.Random(1)
    guesses = ("".join(luck.choices(ALPHABET, k=length)) for length in (8, 12) * 40_000)
    assert sum(map(accepted, guesses)) < 8


def test_one_character_held_down_is_never_a_password():
    assert not any(accepted(character * length) for character in ALPHABET for length in (8, 12))


@given(short | long)
def test_case_spaces_dashes_and_look_alikes_do_not_matter(password):
    text = encode(password)
    for typed in (
        text.lower(),
        text.replace("-", ""),
        f"  {' '.join(text)}\t\n",
        text.replace("-", "–") + "\u200b",
        text.replace("0", "O").replace("1", "I"),
        text.replace("0", "o").replace("1", "l"),
    ):
        assert decode(typed) == password


def test_the_alphabet_has_no_look_alikes():
    assert len(set(ALPHABET)) == 32
    assert not set(ALPHABET) & set("OIL")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too short.*has 0"),
        ("ABCD-EFG", "too short.*8 or 12.*has 7"),
        ("ABCD-EFGH-H", "too long.*has 9"),
        ("ABCD-EFGH-JKM", "too short.*has 11"),
        ("ABCD-EFGH-JKMN-P", "too long.*has 13"),
        ("ABCD-EFGH", "typo: a character is wrong"),
        ("ABCD-EFGU", "no password has 'U'"),
        ("ABCD-EFG\x1b", r"no password has '\\x1b'"),
    ],
)
def test_a_refusal_says_what_is_wrong(text, reason):
    with pytest.raises(BadPassword, match=reason):
        decode(text)


@pytest.mark.parametrize("fields", [(8, 1, 0), (1, 8, 0), (1, 1, -1), (1, 1, 2**99)])
def test_a_field_that_does_not_fit_never_spills_into_another(fields):
    with pytest.raises(ValueError, match=r"out of range|does not fit"):
        encode(Password(*fields))

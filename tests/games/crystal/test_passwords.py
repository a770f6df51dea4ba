"""Crystal's passwords."""

from itertools import pairwise

import pytest

import textquest
from textquest.api import read_password
from textquest.core.errors import BadPassword
from textquest.core.game import Setup
from textquest.core.password import decode, encode, normalise
from textquest.games.crystal import passwords
from textquest.games.crystal.kit import KIT

LEVELS = [f"{act}-{number}" for act in range(1, 6) for number in range(1, 5)]


def password(level, difficulty="normal"):
    return KIT.password(Setup("crystal", level, difficulty=difficulty))


@pytest.mark.parametrize("difficulty", KIT.difficulties)
def test_each_level_has_a_password_that_leads_back_to_it(difficulty):
    for level in KIT.level_ids():
        setup = read_password(password(level, difficulty))
        assert (setup.game, setup.level, setup.difficulty) == ("crystal", level, difficulty)


@pytest.mark.parametrize("difficulty", KIT.difficulties)
def test_consecutive_levels_do_not_look_alike(difficulty):
    for first, second in pairwise(normalise(password(level, difficulty)) for level in LEVELS):
        assert sum(a != b for a, b in zip(first, second, strict=True)) >= 5


def test_a_password_starts_with_no_score():
    text = KIT.password(Setup("crystal", "1-1", seed=9, carry={"score": 5000}))
    assert text == password("1-1")
    assert textquest.new_game(password=text).score == 0


def test_a_level_from_a_file_has_no_password():
    assert password("./1-1") is None


@pytest.mark.parametrize("change", [{"version": 7}, {"game": 7}, {"payload": 2**39 - 1}])
def test_a_password_from_a_later_version_is_refused_with_that_reason(change):
    fields = decode(password("1-1"))
    with pytest.raises(BadPassword, match="version"):
        read_password(encode(fields._replace(**change)))


def test_every_level_and_difficulty_has_a_code():
    assert len(KIT.level_ids()) <= passwords.LEVEL_CODES
    assert set(KIT.difficulties) <= set(passwords.DIFFICULTIES[: passwords.DIFFICULTY_CODES])


def test_a_difficulty_from_a_later_version_is_refused():
    fields = decode(password("1-1"))._replace(payload=4 * passwords.LEVEL_CODES)
    with pytest.raises(BadPassword, match="version"):
        read_password(encode(fields))

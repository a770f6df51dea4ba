"""The formulas that a table may hold."""

import pytest

from textquest.chargen.rules.formula import BadFormula, parse_formula
from textquest.chargen.rules.terms import SCORES
from textquest.core.errors import UnknownName


@pytest.mark.parametrize(
    ("text", "value"), [("(S+St)/10", 3), ("s / 4 + 1", 4), ("=2 × S − 1", 21), ("-S/2", -5)]
)
def test_formulas_round_up(text, value):
    assert parse_formula(text, SCORES).value({"S": 11, "St": 10}) == value


@pytest.mark.parametrize(
    "text", ["", "S/0", "S/St", "9**9", "print(1)", "S.real", "(S", "1.5", "Q"]
)
def test_anything_but_arithmetic_is_refused(text):
    with pytest.raises((BadFormula, UnknownName)):
        parse_formula(text, SCORES)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 9) for text in ("NEL*NEL", "NEL x NEL", "nel squared", "NEL²", "NEL^2")],
        ("NELx7", 21),
        ("(S+St)x2 or 80", 80),
        ("S+St OR 80", 61),
        ("max/2", 5),
    ],
)
def test_formulas_as_a_book_writes_them(text, value):
    values = {"S": 31, "St": 30, "NEL": 3, "max": 9}
    assert parse_formula(text, values).value(values) == value


@pytest.mark.parametrize("text", ["S and 80", "S or", "S^3", "9^2", "S or exit()", "S/max"])
def test_what_is_only_like_a_books_formula_is_refused(text):
    with pytest.raises(BadFormula):
        parse_formula(text, ["S", "max"])

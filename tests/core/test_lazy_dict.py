"""The dictionary that computes its own values."""

from textquest.core.lazy_dict import LazyDict


def test_a_value_is_computed_once():
    asked = []
    squares = LazyDict(lambda number: asked.append(number) or number**2)
    assert [squares[3], squares[4], squares[3]] == [9, 16, 9]
    assert asked == [3, 4]


def test_a_full_dictionary_starts_again():
    texts = LazyDict(str, max_size=2)
    assert [texts[1], texts[2], texts[3]] == ["1", "2", "3"]
    assert texts == {3: "3"}

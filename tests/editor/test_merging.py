"""Three-way merges of a file's data."""

import pytest

from textquest.editor.merging import MergeConflict, merged_tables


def heroes(names):
    return {"heroes": [{"name": name} for name in names]}


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ("ab", "Ab", "aB", "AB"),
        ("ab", "b", "abc", "bc"),
        ("ab", "abc", "Ab", "Abc"),
        ("a", "ab", "ac", "abc"),
        ("a", "Ab", "ab", "Ab"),
        ("a", "aa", "ab", "aab"),
    ],
)
def test_lists_of_tables_are_merged(base, ours, theirs, both):
    assert merged_tables(*map(heroes, (base, ours, theirs))) == heroes(both)


@pytest.mark.parametrize("versions", [("ab", "Ab", "Xb"), ("abc", "bc", "ab"), ("ab", "bc", "aB")])
def test_entries_that_cannot_be_told_apart_conflict(versions):
    with pytest.raises(MergeConflict):
        merged_tables(*map(heroes, versions))


def test_a_removed_key_stays_removed_unless_the_other_side_changed_it():
    assert merged_tables({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 2}) == {"b": 2}
    with pytest.raises(MergeConflict):
        merged_tables({"a": 1}, {}, {"a": 2})


def test_a_cell_is_one_value_and_not_two():
    with pytest.raises(MergeConflict):
        merged_tables({"at": [1, 1]}, {"at": [2, 1]}, {"at": [1, 2]})

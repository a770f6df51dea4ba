"""Three-way merges: combining two sets of changes that were made to one starting point."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
T = TypeVar("T")
Merger = Callable[[T, T, T], T]  # Takes the starting point, our version and theirs.
ABSENT = object()


class MergeConflict(Exception):
    """The error for a merge in which both sides changed the same thing in different ways."""


def conflict(*_: object) -> NoReturn:
    raise MergeConflict


def merged(base: T, ours: T, theirs: T, merge_parts: Merger[T] = conflict) -> T:
    """Return whichever version differs from `base`. If both do, `merge_parts` combines them."""
    if ours in (base, theirs):
        return theirs
    return ours if theirs == base else merge_parts(base, ours, theirs)


def merged_tables(
    base: Mapping[K, Any], ours: Mapping[K, Any], theirs: Mapping[K, Any]
) -> dict[K, Any]:
    """Merge TOML tables key by key, recursively. A list of tables is merged entry by entry."""
    values = {
        key: merged(
            base.get(key, ABSENT), ours.get(key, ABSENT), theirs.get(key, ABSENT), _merged_values
        )
        for key in {**theirs, **ours}
    }
    return {key: value for key, value in values.items() if value is not ABSENT}


def merged_lists(
    base: Sequence[T], ours: Sequence[T], theirs: Sequence[T], merge_parts: Merger[T] = conflict
) -> list[T]:
    """Merge lists entry by entry, or append the entries that one side only added at the end.

    Any other change of length is a conflict, since the entries can't then be matched.
    """
    for grown, other in ((theirs, ours), (ours, theirs)):
        if grown[: len(base)] == base:
            added = list(grown[len(base) :])
            for entry in other:
                if entry in added and other.count(entry) > base.count(entry):
                    added.remove(entry)  # Both sides added this entry.
            return [*other, *added]
    if not len(base) == len(ours) == len(theirs):
        raise MergeConflict
    return [merged(*entries, merge_parts) for entries in zip(base, ours, theirs, strict=True)]


def _merged_values(base: Any, ours: Any, theirs: Any) -> Any:
    versions = base, ours, theirs
    if all(isinstance(version, dict) for version in versions):
        return merged_tables(*versions)
    if all(isinstance(v, list) and all(isinstance(e, dict) for e in v) for v in versions):
        return merged_lists(*versions)
    raise MergeConflict

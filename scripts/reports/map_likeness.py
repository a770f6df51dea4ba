"""Measuring how alike two maps are, by the 5×5 patches of terrain that they share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

SIDE = 5
Patch = tuple[str, ...]


def patches(rows: Sequence[str]) -> set[Patch]:
    """Return a map's distinct patches, without plain stripes. Mirror images count as one."""
    found: set[Patch] = set()
    for x in range(len(rows[0]) - SIDE + 1):
        strip = [row[x : x + SIDE] for row in rows]
        found.update(zip(*(strip[y:] for y in range(SIDE)), strict=False))
    return {
        min(patch, tuple(row[::-1] for row in patch))
        for patch in found
        if len(set(patch)) > 1 and any(len(set(row)) > 1 for row in patch)
    }


def likeness(maps: Mapping[str, Sequence[str]]) -> list[tuple[float, str, str]]:
    """Return, for each pair of maps, the share of the simpler one's patches that both have.

    The most alike come first. Patches that over a quarter of the maps have don't count as shared.
    """
    sets = {name: patches(rows) for name, rows in maps.items()}
    counts = Counter(patch for found in sets.values() for patch in found)
    common = {patch for patch, count in counts.items() if count > max(len(maps) / 4, 2)}
    shares = [
        (len((sets[a] & sets[b]) - common) / max(min(len(sets[a]), len(sets[b])), 1), a, b)
        for a, b in combinations(sets, 2)
    ]
    return sorted(shares, reverse=True)

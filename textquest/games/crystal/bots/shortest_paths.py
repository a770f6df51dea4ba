"""Dijkstra's shortest paths, for the bots."""

import heapq
from collections.abc import Iterable, Sequence

UNREACHABLE = 1 << 30


def distances(sources: Sequence[Sequence[tuple[int, int]]], goals: Iterable[int]) -> list[int]:
    """Return each node's cost to the nearest goal.

    `sources[n]` lists the (node, cost) of each edge into node n.
    """
    best = [UNREACHABLE] * len(sources)
    queue = [(0, goal) for goal in sorted(goals)]
    for _, goal in queue:
        best[goal] = 0
    while queue:
        distance, node = heapq.heappop(queue)
        if distance == best[node]:
            for source, cost in sources[node]:
                if distance + cost < best[source]:
                    best[source] = distance + cost
                    heapq.heappush(queue, (distance + cost, source))
    return best

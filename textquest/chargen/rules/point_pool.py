"""A pool of points to be shared out, with limits on each share."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import clamp


class PointPool(NamedTuple):
    total: int
    shares: dict[str, int]  # The pool changes this dictionary in place.
    least: int
    most: Mapping[str, int]

    @property
    def left(self) -> int:
        return self.total - sum(self.shares.values())

    def max_share(self, key: str) -> int:
        """Return the most that a share can be without taking points from the others."""
        return min(self.most[key], self.shares[key] + self.left)

    def put(self, key: str, share: int) -> None:
        self.shares[key] = clamp(share, self.least, self.max_share(key))

    def trim(self) -> None:
        """Take points from the largest shares until all fit the pool and its limits."""
        shares = self.shares
        for key in shares:
            shares[key] = clamp(shares[key], self.least, self.most[key])
        for _ in range(-self.left):
            shares[max(shares, key=shares.__getitem__)] -= 1

    def fill(self, weights: Mapping[str, int] | None = None) -> None:
        """Share out the remaining points in proportion to `weights`, within the limits."""
        shares = self.shares
        weight = weights or dict.fromkeys(shares, 1)
        # Each further point for a share has its turn, and a heavier share's turns come sooner.
        turns = sorted(
            (point * 10_000 // weight[key], order, key)
            for order, key in enumerate(shares)
            for point in range(shares[key] + 1, self.max_share(key) + 1)
        )
        for _, _, key in turns[: self.left]:
            shares[key] += 1

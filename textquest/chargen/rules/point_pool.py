"""Points to be shared out, within a limit for each share."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import clamp


class PointPool(NamedTuple):
    total: int
    shares: dict[str, int]  # Changed in place.
    least: int
    most: Mapping[str, int]

    @property
    def left(self) -> int:
        return self.total - sum(self.shares.values())

    def max_share(self, key: str) -> int:
        """The most that this share could be, as the others stand."""
        return min(self.most[key], self.shares[key] + self.left)

    def put(self, key: str, share: int) -> None:
        self.shares[key] = clamp(share, self.least, self.max_share(key))

    def trim(self) -> None:
        """After the pool or its limits have shrunk, take back from the largest shares."""
        shares = self.shares
        for key in shares:
            shares[key] = clamp(shares[key], self.least, self.most[key])
        for _ in range(-self.left):
            shares[max(shares, key=shares.__getitem__)] -= 1

    def fill(self, weights: Mapping[str, int] | None = None) -> None:
        """Share out what is left, in proportion to `weights`, as far as the limits allow."""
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

"""A cache of a function's latest result."""

from collections.abc import Callable
from typing import Generic, TypeVar

V = TypeVar("V")


class LastResult(Generic[V]):
    """It calls a function only when the arguments differ from the last. They need no hashes."""

    def __init__(self, compute: Callable[..., V]) -> None:
        self._compute = compute
        self._arguments: tuple[object, ...] | None = None
        self._result: V

    def of(self, *arguments: object) -> V:
        if arguments != self._arguments:
            self._result = self._compute(*arguments)
            self._arguments = arguments
        return self._result

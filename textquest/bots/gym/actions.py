"""The action spaces: one number for each action, or a few small numbers that describe it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from textquest.arrays import ArrayEncoder
from textquest.core.argument_checks import as_integer
from textquest.core.errors import BadRequest, IllegalAction
from textquest.core.game import Game

Mask: TypeAlias = NDArray[np.int8]
PLAIN_INTEGERS = (int, np.int64)


class NumberedActions:
    def __init__(self, encoder: ArrayEncoder[Any]) -> None:
        self._encoder = encoder
        self.space: spaces.Space[Any] = spaces.Discrete(encoder.action_count)
        self.choices: Mapping[int, str] = {}  # The legal actions are keyed by their numbers.
        self.mask = np.zeros(encoder.action_count, np.int8)

    def update(self, game: Game) -> Mask:
        """Find the legal actions, and return a new mask of the kind that `space.sample` takes."""
        if game.status != "playing":
            self.choices, self.mask = {}, np.zeros_like(self.mask)
        elif (choices := self._encoder.numbered_actions(game)) is not self.choices:
            self.choices = choices
            self.mask = np.frombuffer(self._encoder.action_mask(choices), np.int8)
        return self.mask.copy()

    def decode(self, action: Any) -> str | None:
        """Return the game's action for a number, or None if it is not legal now."""
        try:
            number = int(action) if type(action) in PLAIN_INTEGERS else as_integer("action", action)
        except BadRequest:
            number = -1
        if not 0 <= number < len(self.mask):
            raise IllegalAction(f"unknown action {action!r}; expected 0 to {len(self.mask) - 1}")
        return self.choices.get(number)


class FactoredActions:
    """Actions as a verb and its arguments, which are drawn independently.

    No mask can rule out every bad combination, so the nearest legal arguments are played.
    """

    def __init__(self, encoder: ArrayEncoder[Any]) -> None:
        self._encoder, sizes = encoder, encoder.factor_sizes
        self._starts = np.cumsum((0, *sizes[:-1]))
        self.space: spaces.Space[Any] = spaces.MultiDiscrete(list(sizes))
        self.choices: Mapping[tuple[int, ...], str] = {}
        self.mask = np.zeros(sum(sizes), np.int8)  # The factors' masks lie end to end.

    def update(self, game: Game) -> tuple[Mask, ...]:
        """Find the legal actions, and return new masks of the kind that `space.sample` takes."""
        self.choices = self._encoder.factored_actions(game) if game.status == "playing" else {}
        self.mask[:] = 0
        if self.choices:
            self.mask[np.array(list(self.choices)) + self._starts] = 1
        return tuple(np.split(self.mask.copy(), self._starts[1:]))

    def decode(self, action: Any) -> str | None:
        """Return the nearest legal action with the same verb, or None if there is none."""
        try:
            asked = [as_integer("action", number) for number in action]
        except (BadRequest, TypeError):
            asked = []
        sizes = self._encoder.factor_sizes
        if len(asked) != len(sizes) or any(not 0 <= n < sizes[i] for i, n in enumerate(asked)):
            expected = f"{len(sizes)} whole numbers from 0, less than {sizes}"
            raise IllegalAction(f"unknown action {action!r}; expected {expected}")

        def difference(choice: tuple[int, ...]) -> tuple[int, ...]:
            *others, across, down = (abs(a - b) for a, b in zip(choice, asked, strict=True))
            return (*others, across + down)

        same_verb = [choice for choice in self.choices if choice[0] == asked[0]]
        return self.choices[min(same_verb, key=difference)] if same_verb else None

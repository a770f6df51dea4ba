"""Seeding the random numbers that a bot may use, so that its runs can be repeated.

Only a bot's own process does this. A library is seeded as it is imported, because importing it
here would slow every bot that has no use for it.
"""

import random
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from textquest.core.rng import as_seed


def _seed_numpy(module: Any, seed: int) -> None:
    module.seed(seed % (1 << 32))
    # This is where `default_rng()` and the other generators get a seed when they are given none.
    module.bit_generator.randbits = random.Random(seed).getrandbits


SEED_FUNCTIONS: dict[str, Callable[[Any, int], object]] = {
    "numpy.random": _seed_numpy,
    "torch": lambda module, seed: module.manual_seed(seed),
}


class Seeder:
    """An import hook that seeds `random` and the libraries in `SEED_FUNCTIONS` for each run."""

    def __init__(self) -> None:
        self._seed = 0
        sys.meta_path.insert(0, self)

    def seed(self, seed: int) -> None:
        random.seed(seed)
        self._seed = as_seed(seed)
        for name in SEED_FUNCTIONS.keys() & sys.modules.keys():
            SEED_FUNCTIONS[name](sys.modules[name], self._seed)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SEED_FUNCTIONS else None
        if spec is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            SEED_FUNCTIONS[name](module, self._seed)

        spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec

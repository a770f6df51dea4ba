"""Random values of any type that a message can hold."""

import enum
from collections.abc import Sequence
from random import Random
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from textquest.games import LISTINGS

from .mutations import NUMBERS
from .random_player import random_text

WORDS = ("", "1-1", "normal", "endless", "Daily", "garth01", "2026-01-31", *LISTINGS)


def random_value(kind: Any, rng: Random, known: Sequence[object]) -> object:
    """Return a value of `kind`. It is often one of `known`, such as a player's id."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return rng.choice(parts)
    if origin in (Union, UnionType):
        return random_value(rng.choice(parts), rng, known)
    if origin is dict:
        return {rng.choice(WORDS): random_value(parts[1], rng, known)}
    if origin is tuple and ... not in parts:
        return [random_value(part, rng, known) for part in parts]
    if origin:
        return [random_value(parts[0], rng, known) for _ in range(rng.choice((0, 1, 3)))]
    if (alike := [each for each in known if type(each) is kind]) and rng.random() < 0.4:
        return rng.choice(alike)
    if issubclass(kind, enum.Enum):
        return rng.choice([*kind]).value
    plain = {
        str: rng.choice((random_text(rng), rng.choice(WORDS))),
        int: rng.choice((0, 1, 2, rng.choice(NUMBERS))),
        float: rng.choice((0.0, -1.0, 0.5, 1e300)),
        bool: rng.random() < 0.5,
        bytes: rng.randbytes(rng.choice((0, 1, 50))),
        NoneType: None,
        Any: None,
    }
    if kind in plain:
        return plain[kind]
    return kind(*(random_value(each, rng, known) for each in get_type_hints(kind).values()))

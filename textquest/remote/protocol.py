"""The messages between the server and a player's process, and the methods that handle them.

A message is one line of JSON: `[kind, name, values]`. Its values are checked against the
annotations of the method that handles it, so a handler gets only what it declares.
"""

import base64
import inspect
import json
import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, get_type_hints

from cattrs.preconf.json import make_converter

from textquest.core.errors import TextquestError

ASK, TELL = "ask", "tell"  # A player's process waits for the answer to the first kind only.
ANSWER, REFUSAL, PUSH = "answer", "refusal", "push"
MAX_MESSAGE_BYTES = 16_000_000

Method = TypeVar("Method", bound=Callable[..., Any])
Value = TypeVar("Value")


class Refused(TextquestError):
    """The error raised when the server won't do something. Its text is shown to the player."""


class BadMessage(ValueError):
    """The error raised when a message's values are not those that its handler declares."""


def handles(name: str) -> Callable[[Method], Method]:
    """Return a decorator that makes a method the handler of the messages called `name`."""

    def mark(method: Method) -> Method:
        vars(method)["handled_message"] = name
        return method

    return mark


def handlers_of(owner: object) -> dict[str, Callable[..., Any]]:
    """Return the handlers of an object's class, by the names of their messages."""
    kind: type = type(owner)
    return _handlers_of_class(kind)


@cache
def _handlers_of_class(kind: type) -> dict[str, Callable[..., Any]]:
    methods = (method for base in reversed(kind.__mro__) for method in vars(base).values())
    marked = (each for each in methods if inspect.isfunction(each))
    return {name: each for each in marked if (name := vars(each).get("handled_message"))}


def encode(kind: str, name: str, values: Sequence[object]) -> bytes:
    return json.dumps([kind, name, values], separators=(",", ":"), default=_plain).encode() + b"\n"


def checked(value: object, kind: type[Value]) -> Value:
    """Return a value from a message as a `kind`, or raise `BadMessage`."""
    try:
        return _converter.structure(value, kind)
    except Exception as error:  # Each of cattrs's hooks raises its own kind of error.
        raise BadMessage(f"expected {kind}: {error}") from None


def arguments_for(handler: Callable[..., Any], values: object, skip: int) -> list[Any]:
    """Return a message's values as the arguments of `handler`, after the first `skip`."""
    kinds = parameter_kinds(handler)[skip:]
    if not isinstance(values, list) or len(values) != len(kinds):
        raise BadMessage(f"expected {len(kinds)} values")
    return list(map(checked, values, kinds))


@cache
def parameter_kinds(handler: Callable[..., Any]) -> list[Any]:
    hints = get_type_hints(handler)
    return [hints.get(name) for name in inspect.signature(handler).parameters]


def _plain(value: object) -> object:
    if (plain := _converter.unstructure(value)) is value:
        raise TypeError(f"a message can't hold a {type(value).__name__}")
    return plain


def _exactly(value: Any, kind: type) -> object:
    """Return a number, flag or string, without the conversions that cattrs would make."""
    if kind is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    if kind is bool and type(value) is int and value in (0, 1):  # SQLite has no flags.
        return bool(value)
    if kind is not float and type(value) is kind:
        return value
    raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")


_converter = make_converter(detailed_validation=False)
# Base 85, which cattrs would use, takes a hundred times as long.
_converter.register_unstructure_hook(bytes, lambda data: base64.b64encode(data).decode())
_converter.register_structure_hook(bytes, lambda text, _: base64.b64decode(text, validate=True))
for _kind in (int, float, bool, str):
    _converter.register_structure_hook(_kind, _exactly)

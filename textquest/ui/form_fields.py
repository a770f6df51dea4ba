"""Form rows for text, a number, a choice from a list, and yes or no."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from textquest.core import limits
from textquest.core.errors import TextquestError
from textquest.core.geometry import clamp
from textquest.input.events import Input, Key
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.prompts import Prompt, TextAreaPrompt
from textquest.ui.shell import Shell

T = TypeVar("T")
MAX_LINE_LENGTH = 60  # A text that may be longer is edited in a text area.
UNSET = "–"


def text(
    shell: Shell,
    label: str,
    value: str,
    put: Callable[[str], object],
    max_length: int = limits.NAME_LENGTH,
    note: str = "",
) -> FormRow:
    def changed(new: str) -> None:
        if new != value.strip():
            put(new)

    def ask(first: Input | None = None) -> bool:
        if max_length > MAX_LINE_LENGTH:
            shell.push(TextAreaPrompt(shell, label, value, changed, max_length, note))
        else:
            shell.push(Prompt(shell, label, value, changed, max_length, note, cancellable=False))
        if first:
            shell.stack[-1].handle(first)
        return True

    return FormRow(label, ask, " ".join(value[:200].split()) or UNSET, note, typed=ask)


def number(
    shell: Shell,
    label: str,
    value: int,
    put: Callable[[int], object],
    low: int,
    high: int,
    note: str = "",
    step: int = 1,
    shown: str = "",
) -> FormRow:
    """Return a form row for a whole number. `shown` replaces the digits, as for a unit."""

    def read(answer: str) -> None:
        rule = f"{label} is a whole number from {low:,} to {high:,}."
        if not re.fullmatch(r"-?\d+", digits := re.sub(r"[ ,_]", "", answer)):
            raise TextquestError(rule)
        if not low <= int(digits) <= high:
            shell.notify(rule)
        put(clamp(int(digits), low, high))

    def ask(first: Input | None = None) -> bool:
        if isinstance(first, Key) and not first.text.isdigit():
            return False
        hint = f"From {low:,} to {high:,}."
        shell.push(Prompt(shell, label, str(value), read, 12, hint))
        if first:
            shell.stack[-1].handle(first)
        return True

    def adjust(steps: int) -> None:
        put(clamp(value + steps * step, low, high))

    return FormRow(label, ask, shown or f"{value:,}", note, adjust, ask)


def choice(
    shell: Shell,
    label: str,
    value: T,
    put: Callable[[T], object],
    choices: Mapping[T, str],
    note: str = "",
) -> FormRow:
    """Return a form row that picks one of the keys of `choices`, each shown by its name."""
    values = list(choices)
    at = values.index(value) if value in choices else -1

    def ask() -> None:
        answers = [FormRow(name, partial(put, other)) for other, name in choices.items()]
        ask_choice(shell, label, answers, max(at, 0))

    def adjust(steps: int) -> None:
        put(values[(at + steps) % len(values)])

    shown = choices.get(value, str(value) or UNSET)
    return FormRow(label, ask if len(values) > 3 else None, shown, note, adjust if values else None)


def toggle(label: str, value: bool, put: Callable[[bool], object], note: str = "") -> FormRow:
    return FormRow(label, None, "Yes" if value else "No", note, lambda _: put(not value))

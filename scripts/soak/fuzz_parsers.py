"""Damaged files and lines. Each must load and then work, or be refused quickly and clearly."""

from collections.abc import Callable
from functools import partial
from random import Random

from . import fuzz_files, fuzz_lines
from .trials import Case, Part, Tally, listed, require

LONGEST_MESSAGE = 700
PYTHON_TALK = ("Traceback", "NoneType", "object at 0x", "<class ", "invalid literal")


def cases() -> dict[str, Case]:
    files = {name: partial(_file_trial, kind) for name, kind in fuzz_files.kinds().items()}
    return files | {name: partial(_line_trial, each) for name, each in fuzz_lines.TRIALS.items()}


def _file_trial(kind: fuzz_files.Kind, rng: Random, tally: Tally) -> None:
    tally.done += 1
    _judge(fuzz_files.trial(kind, rng), tally)


def _line_trial(trial: Callable[[Random], str | None], rng: Random, tally: Tally) -> None:
    tally.done += 1
    _judge(trial(rng), tally)


def _judge(refusal: str | None, tally: Tally) -> None:
    tally.counts["loaded" if refusal is None else "refused"] += 1
    if refusal is not None:
        require(0 < len(refusal) <= LONGEST_MESSAGE, "a message is empty or endless", refusal)
        plain = not any(words in refusal for words in PYTHON_TALK)
        require(plain, "a message is in Python's words", refusal)


PART = Part("parsers", "mutations", 10, cases, lambda tally: [listed(tally.counts)])

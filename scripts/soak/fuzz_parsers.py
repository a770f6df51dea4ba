"""Fuzzes every parser. A damaged input must load and work, or be refused quickly and clearly."""

from collections.abc import Callable
from functools import partial
from random import Random

from . import fuzz_commands, fuzz_databases, fuzz_files, fuzz_lines, fuzz_typed_text
from .trials import PYTHON_INTERNALS, Case, Fuzzer, TrialCounts, format_counts, require

LONGEST_MESSAGE = 700


def cases() -> dict[str, Case]:
    files = {name: partial(_file_trial, kind) for name, kind in fuzz_files.kinds().items()}
    others = (
        fuzz_lines.TRIALS | fuzz_typed_text.TRIALS | fuzz_commands.TRIALS | fuzz_databases.TRIALS
    )
    return files | {name: partial(_line_trial, each) for name, each in others.items()}


def _file_trial(kind: fuzz_files.FileKind, rng: Random, tally: TrialCounts) -> None:
    tally.done += 1
    _check_result(fuzz_files.trial(kind, rng), tally)


def _line_trial(trial: Callable[[Random], str | None], rng: Random, tally: TrialCounts) -> None:
    tally.done += 1
    _check_result(trial(rng), tally)


def _check_result(refusal: str | None, tally: TrialCounts) -> None:
    tally.counts["loaded" if refusal is None else "refused"] += 1
    if refusal is not None:
        require(0 < len(refusal) <= LONGEST_MESSAGE, "a message is empty or endless", refusal)
        plain = not any(words in refusal for words in PYTHON_INTERNALS)
        require(plain, "a message is in Python's words", refusal)


FUZZER = Fuzzer("parsers", "mutations", 10, cases, lambda tally: [format_counts(tally.counts)])

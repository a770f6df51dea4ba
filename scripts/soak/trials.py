"""Runs a soak as many small trials, each of which can be repeated alone from its name and seed."""

import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import NamedTuple

from attrs import Factory, define

# No message for a player has any of these in it.
PYTHON_INTERNALS = ("Traceback", "NoneType", "object at 0x", "<class ", "invalid literal")


class InvariantError(Exception):
    """Something that should always be true was found to be false."""


class TrialTimeout(BaseException):
    """A trial ran too long. It is no `Exception`, so the code under test can't catch it."""


@define
class TrialCounts:
    done: int = 0  # Steps, inputs or mutations.
    faults: int = 0
    counts: Counter[str] = Factory(Counter)
    seen: set[object] = Factory(set)


Case = Callable[[Random, TrialCounts], None]


class Fuzzer(NamedTuple):
    name: str
    unit: str
    cpu_limit: float  # CPU seconds for one trial.
    cases: Callable[[], Mapping[str, Case]]
    summary: Callable[[TrialCounts], list[str]]


class Failure(NamedTuple):
    case: str
    round: int
    error: BaseException

    @property
    def kind(self) -> tuple[str, ...]:
        """Return a key that is equal for failures with one cause, so that each is reported once."""
        if isinstance(self.error, InvariantError | TrialTimeout):
            return self.case.split()[0], str(self.error)
        last = traceback.extract_tb(self.error.__traceback__)[-2:]
        return type(self.error).__name__, *(f"{at.filename}:{at.lineno}" for at in last)


def require(holds: object, rule: str, *evidence: object) -> None:
    if not holds:
        error = InvariantError(rule)
        for each in evidence:
            error.add_note(str(each)[:3000])
        raise error


def schedule(cases: Iterable[str], tally: TrialCounts, budget: int) -> Iterator[tuple[str, int]]:
    """Yield every case in rounds, shuffled so that even a short soak is varied."""
    for number in count():
        names = sorted(cases)
        Random(number).shuffle(names)
        for name in names:
            if tally.done + tally.faults >= budget:
                return
            yield name, number


def run_trial(
    fuzzer: Fuzzer, name: str, case: Case, seed: int, round: int, tally: TrialCounts
) -> Failure | None:
    try:
        with _watchdog(fuzzer.cpu_limit):
            case(Random(f"{seed} {name} {round}"), tally)
    except (Exception, TrialTimeout) as error:
        tally.faults += 1
        return Failure(name, round, error)
    return None


def format_counts(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in sorted(counts.items()))


@contextmanager
def _watchdog(seconds: float) -> Iterator[None]:
    """Raise `TrialTimeout` after `seconds` of CPU time, which a busy machine doesn't affect."""

    def raise_timeout(*_: object) -> None:
        raise TrialTimeout(f"it was still going after {seconds:g} CPU seconds")

    before = signal.signal(signal.SIGPROF, raise_timeout)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)

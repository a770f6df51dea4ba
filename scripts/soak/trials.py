"""A soak as many small trials, each of which can be repeated alone from its name and numbers."""

import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import NamedTuple

from attrs import Factory, define


class Broken(Exception):
    """Something that should always hold does not."""


class Hang(BaseException):
    """Not an `Exception`, so that the code on trial can't catch it and carry on."""


@define
class Tally:
    done: int = 0  # Steps, inputs or mutations.
    faults: int = 0
    counts: Counter[str] = Factory(Counter)
    seen: set[object] = Factory(set)


Case = Callable[[Random, Tally], None]


class Part(NamedTuple):
    name: str
    unit: str
    patience: float  # CPU seconds for one trial.
    cases: Callable[[], Mapping[str, Case]]
    summary: Callable[[Tally], list[str]]


class Fault(NamedTuple):
    case: str
    round: int
    error: BaseException

    @property
    def kind(self) -> tuple[str, ...]:
        """Faults of one kind are reported once."""
        if isinstance(self.error, Broken | Hang):
            return self.case.split()[0], str(self.error)
        last = traceback.extract_tb(self.error.__traceback__)[-2:]
        return type(self.error).__name__, *(f"{at.filename}:{at.lineno}" for at in last)


def require(holds: object, rule: str, *evidence: object) -> None:
    if not holds:
        error = Broken(rule)
        for each in evidence:
            error.add_note(str(each)[:3000])
        raise error


def schedule(cases: Iterable[str], tally: Tally, budget: int) -> Iterator[tuple[str, int]]:
    """Every case in turn, round after round. They are shuffled, so a short soak is still varied."""
    for number in count():
        names = sorted(cases)
        Random(number).shuffle(names)
        for name in names:
            if tally.done + tally.faults >= budget:
                return
            yield name, number


def attempt(part: Part, name: str, case: Case, seed: int, round: int, tally: Tally) -> Fault | None:
    try:
        with _watchdog(part.patience):
            case(Random(f"{seed} {name} {round}"), tally)
    except (Exception, Hang) as error:
        tally.faults += 1
        return Fault(name, round, error)
    return None


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in sorted(counts.items()))


@contextmanager
def _watchdog(seconds: float) -> Iterator[None]:
    """It counts CPU time, so a busy machine doesn't set it off."""

    def bark(*_: object) -> None:
        raise Hang(f"it was still going after {seconds:g} CPU seconds")

    before = signal.signal(signal.SIGPROF, bark)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)

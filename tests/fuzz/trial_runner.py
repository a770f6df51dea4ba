"""Running a few of the soak's trials."""

from scripts.soak.trials import Tally, attempt


def run(part, name, rounds=1):
    """The first fault's error, if there is one, and the tally."""
    tally, case = Tally(), part.cases()[name]
    faults = (attempt(part, name, case, 0, number, tally) for number in range(rounds))
    return next((fault.error for fault in faults if fault), None), tally


def clean(part, name, rounds=1):
    error, tally = run(part, name, rounds)
    if error:
        raise error
    return tally


def caught(part, name, rounds=1):
    return repr(run(part, name, rounds)[0])

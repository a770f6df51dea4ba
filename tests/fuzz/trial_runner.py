"""Running a few of the soak's trials."""

from scripts.soak.trials import TrialCounts, run_trial


def run(fuzzer, name, rounds=1):
    """Return the first fault's error, if there is one, and the counts."""
    tally, case = TrialCounts(), fuzzer.cases()[name]
    faults = (run_trial(fuzzer, name, case, 0, number, tally) for number in range(rounds))
    return next((fault.error for fault in faults if fault), None), tally


def clean(fuzzer, name, rounds=1):
    """Raise the first fault, or return the counts."""
    error, tally = run(fuzzer, name, rounds)
    if error:
        raise error
    return tally


def caught(fuzzer, name, rounds=1):
    """Return the first fault as text. There must be one."""
    error, _ = run(fuzzer, name, rounds)
    assert error, "no fault was found"
    return repr(error)

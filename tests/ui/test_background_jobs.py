"""Background jobs: their results, and their effect on the program's exit."""

from concurrent.futures import CancelledError

import pytest

from tests.support.commands import python
from textquest.ui.background_jobs import Job

ENDLESS_JOB = """
import threading
from textquest.ui.background_jobs import Job

print(Job(lambda report: threading.Event().wait()).running())
"""


def test_a_job_gives_its_tasks_result_or_its_error():
    assert Job(lambda report: 7).result(60) == 7
    with pytest.raises(ZeroDivisionError):
        Job(lambda report: 1 / 0).result(60)


def test_a_stopped_job_ends_at_its_next_report():
    def endless(report):
        while True:
            report(0, "")

    (job := Job(endless)).stop()
    assert isinstance(job.exception(60), CancelledError)


def test_a_running_job_does_not_hold_up_the_exit():
    assert python("-c", ENDLESS_JOB).stdout == "True\n"

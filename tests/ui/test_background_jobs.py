"""Background jobs: their results, and their effect on the program's start and exit."""

from concurrent.futures import CancelledError

import pytest

from tests.support.commands import python
from textquest.ui.background_jobs import Job

ENDLESS_JOB = """
import threading
from textquest.ui.background_jobs import Job

print(Job(lambda report: threading.Event().wait()).running())
"""
FIRST_FRAME = """
import sys
from pathlib import Path
from textquest.app.launcher import Launcher
from textquest.canvas.canvas import Canvas
from textquest.cli.options import make_shell

Launcher(make_shell({"saves": Path(sys.argv[1])})).draw(Canvas(80, 24))
print("concurrent.futures" in sys.modules)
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


def test_the_first_frame_is_drawn_without_importing_futures(tmp_path):
    assert python("-c", FIRST_FRAME, tmp_path).stdout == "False\n"

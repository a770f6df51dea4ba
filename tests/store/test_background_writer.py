"""The thread that writes files while the game goes on."""

import threading

import pytest

from textquest.store.background_writer import BackgroundWriter


def test_the_writer_works_in_order_and_keeps_nobody_waiting():
    writer, disk, done = BackgroundWriter(), threading.Event(), []
    writer.submit(lambda: done.append(disk.wait(30)))
    writer.submit(lambda: done.append("second"))
    assert (writer.busy, done) == (True, [])
    disk.set()
    writer.finish()
    assert done == [True, "second"]


def test_a_bug_in_a_job_is_not_swallowed():
    writer = BackgroundWriter()
    writer.submit(lambda: 1 // 0)
    writer.finish()
    with pytest.raises(ZeroDivisionError):
        writer.failures()

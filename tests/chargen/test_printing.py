"""Printing a sheet, with stand-ins for the system's commands."""

import os

import pytest

from tests.chargen.sample_characters import (
    GENERATOR,
    add_to_roster,
    npc,
)
from tests.support.in_process import wait_for_job
from textquest.chargen.printing import print_text


@pytest.fixture
def printing(player, tmp_path, monkeypatch):
    """Return a function that prints a sheet, given the shell script that stands in for `lp`."""

    def begin(lp):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name, script in {"lpstat": "echo hall; echo attic", "lp": lp}.items():
            if script:
                (folder / name).write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
                (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder))
        add_to_roster(tmp_path, npc(name="Zoë"))
        player.choose(GENERATOR, "Print a character")
        player.press("enter")
        wait_for_job(player)
        player.choose("attic")
        wait_for_job(player)

    return begin


def test_printing_goes_through_lp(player, printing, tmp_path):
    printing(f'echo "$@" > "{tmp_path}/job"; cat >> "{tmp_path}/job"; echo request id is attic-7')
    player.sees("Sent to the printer: request id is attic-7")
    job = (tmp_path / "job").read_text()
    assert job.startswith("-d attic -t zoë -o cpi=12 lpi=8 ") and "Zoë  " in job and "SKILLS" in job


@pytest.mark.parametrize(("lines", "lpi"), [(80, 8), (81, 9), (90, 9), (100, 10), (101, 8)])
def test_a_long_sheet_is_printed_closer_if_that_saves_a_page(monkeypatch, lines, lpi):
    monkeypatch.setattr("textquest.chargen.printing.run_command", lambda lp, _: lp[-1])
    assert f" lpi={lpi} " in print_text("A line.\n" * lines, "Bex")


@pytest.mark.parametrize(
    ("lp", "words"), [("echo out of paper >&2; exit 1", "Out of paper"), ("", "no lp command")]
)
def test_printing_says_why_it_failed(player, printing, lp, words):
    printing(lp)
    player.sees(words)


def test_a_guest_is_offered_no_printer_and_no_export(player):
    player.shell.hosted = player.shell.guest = True
    add_to_roster(player.shell.folder, npc())
    player.choose(GENERATOR)
    assert "Print" not in player.text
    player.choose("View a character")
    player.press("enter", "p")
    assert "CHARACTERISTICS" in player.text and "rint" not in player.text
    assert "export" not in player.text

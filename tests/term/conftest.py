"""Fixtures for the tests of the terminal."""

import pytest

from textquest.term.capabilities import guess_capabilities


@pytest.fixture
def guess_from(monkeypatch):
    """Gives a function that guesses the capabilities from only the variables that it is given."""
    for name in ("COLORTERM", "NO_COLOR", "TMUX"):
        monkeypatch.delenv(name, raising=False)

    def guess_from(term, **variables):
        for name, value in {"TERM": term, **variables}.items():
            monkeypatch.setenv(name, value)
        return guess_capabilities()

    return guess_from

"""Fixtures for the tests of widgets and shared screens."""

import pytest


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"

"""The fixture of the tests of flow mode."""

from itertools import product

import pytest

from tests.games.crystal.scenes import Typist, scene


@pytest.fixture(params=product((0.25, 0.4, 0.66), (0.033, 0.083)), ids=str)
def typing(request):
    """Return a function that starts a typist on some maps, with one of six keyboards."""
    delay, interval = request.param

    def start(*pictures, **options):
        return Typist(scene(*pictures), delay, "auto", interval, **options)

    return start

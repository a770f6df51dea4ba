"""Saving a game as JSON data, loading it again, and damaging the data."""

import copy
import json

from textquest.games import load_kit


def stored(game):
    """Return a game's snapshot as it is read back from a save."""
    return json.loads(json.dumps(load_kit(game).snapshot(game)))


def reloaded(game):
    return load_kit(game).restore("a save", stored(game))


def tampered(data, route, value):
    """Return a copy of some JSON data, with `value` where the keys of `route` lead."""
    data = inner = copy.deepcopy(data)
    for key in route[:-1]:
        inner = inner[key]
    inner[route[-1]] = value
    return data

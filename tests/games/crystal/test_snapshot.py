"""Saving and loading a game, whole or damaged."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textquest
from tests.games.snapshots import reloaded, stored, tampered
from tests.support.samples import LAIR, STROLL, ZOO, level, mash, start, write
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.games.crystal import kit
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.game import Crystal
from textquest.replays import make_replay, start_replay
from textquest.store.save_file import Save, dump_save, read_save

LEVEL = parse_level("zoo", "zoo.toml", level(ZOO, LAIR))
ODD_VALUES = [0, None, -1, 10**6, -(10**6), "x", [], {}, float("inf")]


def zoo(seed=0, difficulty="normal"):
    return Crystal.begin(LEVEL, Setup("crystal", "zoo", seed, difficulty))


@settings(max_examples=30)
@given(st.integers(0, 2**64 - 1), st.sampled_from(KIT.difficulties), st.integers(0, 500))
def test_saving_and_loading_changes_nothing_now_or_later(seed, difficulty, steps):
    game = mash(zoo(seed, difficulty), steps, seed).game
    loaded = reloaded(game)
    assert (loaded.digest(), loaded.setup) == (game.digest(), game.setup)
    assert loaded.observe() == game.observe()
    assert loaded.retry().digest() == game.retry().digest()
    assert mash(loaded, 120, seed).replay(1) == mash(game, 120, seed).replay(1)


def test_a_save_outlives_a_change_to_its_level(tmp_path):
    game = mash(start(tmp_path, ZOO, LAIR), 50).game
    (path := tmp_path / "slot1.save").write_bytes(dump_save(Save("crystal", "", 0, stored(game))))
    write(tmp_path / "mine.toml", level(STROLL))
    loaded = KIT.restore(path, read_save(path).data)
    assert textquest.render(loaded) == textquest.render(game)
    assert mash(loaded, 100).game.digest() == mash(game, 100).game.digest()


def test_a_run_from_a_save_of_a_level_since_redrawn_keeps_the_old_level(monkeypatch):
    game = textquest.new_game("crystal", "1-1")
    data = stored(game)
    redrawn = parse_level("1-1", "f", level(STROLL))
    monkeypatch.setattr(kit, "campaign_level", lambda name, content: redrawn)
    replay = make_replay(mash(KIT.restore("f", data), 5))
    assert start_replay(KIT, "f", replay).observe() == game.observe()


def routes(value, route=()):
    """The way to everything in some JSON data, taking only the start of long lists."""
    yield route
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield from routes(value[key], (*route, key))


def outcome(data):
    try:
        game = KIT.restore("f", data)
    except BadFile:
        return "refused"
    game.observe()
    textquest.render(mash(game, 12).game.retry(), 20, 6)
    return "played"


@pytest.mark.parametrize("value", ODD_VALUES, ids=repr)
def test_a_tampered_snapshot_is_refused_or_plays_on(value):
    data = stored(mash(zoo(), 20).game)
    outcomes = {}
    for route in filter(None, routes(data)):
        try:
            outcomes[route] = outcome(tampered(data, route, value))
        except Exception as error:
            outcomes[route] = repr(error)
    assert outcomes[("source",)] == "refused" and "played" in outcomes.values()
    assert {route: end for route, end in outcomes.items() if end not in ("refused", "played")} == {}


def test_a_save_outlives_the_weakening_of_a_monster():
    game = textquest.new_game("crystal", "1-1")
    data = stored(game)
    data["here"]["monsters"][0]["hp"] += 3
    assert KIT.restore("f", data).digest() == game.digest()

import json
from unittest import mock

import pytest

import textquest
from tests.support.commands import python, run, verified
from tests.support.emulator import Emulator
from tests.support.samples import LAIR, SAVED_AS, STROLL, ZOO, filmed, mash, start, stroll, write
from textquest.app.replay.frames import (
    SNAPSHOT_STEPS,
    RecordedFrames,
    SimulatedFrames,
    draw_frames,
    load_frames,
)
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.core.replay import dumps
from textquest.replays import make_replay
from textquest.store.replay_files import read_replay, write_replay


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.replay"


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_run_verifies_without_its_level_however_it_was_saved(tmp_path, path, saved_as):
    recorder = stroll(tmp_path)
    (tmp_path / "mine.toml").unlink()
    path.write_bytes(SAVED_AS[saved_as](dumps(make_replay(recorder))))
    game = recorder.game
    assert verified(path) == (
        {"game": "crystal", "level": "./mine.toml", "difficulty": "normal", "status": "won"}
        | {"ticks": game.tick, "score": game.score, "digest": game.digest(), "password": None}
    )


def test_verify_names_the_tick_of_departure_and_a_change_of_rules(tmp_path, path):
    replay = make_replay(stroll(tmp_path))
    write_replay(path, replay._replace(rules=999, runs=[("right", 35), ("left", 50)]))
    result = run("replay", path, "--verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "by tick 60; it still agreed at tick 30; it was made by a later version" in result.stderr
    facts = verified(path, status=1)
    assert (facts["ticks"], facts["password"]) == (60, None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"crystal"', '"cristal"', ":2: unknown game 'cristal'; did you mean 'crystal'?"),
        ('"1-1"', '"1-1x"', ":4: unknown level '1-1x'; did you mean '1-1'?"),
        ('"normal"', '"norml"', ":6: unknown difficulty 'norml'; did you mean 'normal'?"),
        ('"{}"', """'{"scroe": 1}'""", ":7: unknown carry-over"),
    ],
)
def test_a_wrong_name_gets_its_line_and_the_nearest(path, old, new, message):
    text = dumps(make_replay(mash(textquest.new_game("crystal", "1-1"), 5)))
    result = run("replay", write(path, text.replace(old, new)), "--verify")
    assert (result.exit_code, f"{path}{message}" in result.stderr) == (1, True)
    assert verified(write(path, text.replace(old, old.upper())))["ticks"] == 5


def test_a_replay_file_has_a_limit_of_its_own(tmp_path, path, monkeypatch):
    text = dumps(make_replay(stroll(tmp_path)))
    monkeypatch.setattr(limits, "REPLAY_BYTES", 3_000_000)
    assert read_replay(write(path, text.ljust(3_000_000))).setup.game == "crystal"
    with pytest.raises(BadFile, match="limit of 3 MB"):
        read_replay(write(path, text.ljust(3_000_001)))


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"},
        {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ],
)
def test_the_digest_is_the_same_with_another_hash_seed_and_locale(tmp_path, path, env):
    recorder = mash(start(tmp_path, ZOO, LAIR, seed=11), 600)
    textquest.save_replay(recorder, path)
    result = python("-m", "textquest", "replay", path, "--verify", "--json", env=env)
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout)["digest"] == recorder.game.digest()


def test_seeking_back_and_forth_reaches_the_same_moments(tmp_path):
    game = start(tmp_path, ZOO, LAIR)
    replay = make_replay(mash(game.clone(), 2 * SNAPSHOT_STEPS))
    frontend = mock.Mock()
    source = SimulatedFrames(frontend, game.clone(), replay)
    for position in (source.length, 5, SNAPSHOT_STEPS + 7, SNAPSHOT_STEPS, 0):
        source.seek(position)
        source.draw(Canvas(80, 24), Appearance())
        _, shown, _ = frontend.view.return_value.draw.call_args.args
        assert shown.digest() == mash(game.clone(), position).game.digest()


CHANGES = {
    "rules": lambda replay: replay._replace(digest="0" * 16),
    "level redrawn": lambda replay: replay._replace(setup=Setup("crystal", "1-1"), snapshot=None),
    "level gone": lambda replay: replay._replace(snapshot=None),
    "snapshot format": lambda replay: replay._replace(snapshot={}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_recording_can_be_watched_after_a_change(tmp_path, path, change):
    replay, pictures = filmed(start(tmp_path, STROLL), ["right"] * 8)
    assert isinstance(load_frames(path, replay), SimulatedFrames)
    write_replay(path, CHANGES[change](replay))
    source = load_frames(path, read_replay(path))
    assert isinstance(source, RecordedFrames)
    shown = [canvas.lines()[:-1] for canvas in draw_frames(source, Appearance())]
    assert shown == [picture[:-1] for picture in pictures]
    with pytest.raises(BadFile):
        load_frames(path, read_replay(path)._replace(frames=b""))


def cast(path, *options, env=None):
    """Return the header and the events of the replay's asciicast."""
    out, env = path.with_suffix(".cast"), {"TEXTQUEST_SAVES": str(path.parent), **(env or {})}
    result = run("replay", path, "--cast", out, *options, env=env)
    assert (result.exit_code, result.output) == (0, "")
    header, *events = map(json.loads, out.read_text().splitlines())
    return header, events


def test_a_cast_plays_to_the_last_frame_and_tidies_up(tmp_path, path):
    replay, pictures = filmed(start(tmp_path, STROLL), ["right"] * 45)
    write_replay(path, replay)
    header, events = cast(path)
    times, kinds, output = zip(*events, strict=True)
    assert header == {"version": 2, "width": 80, "height": 24}
    assert (list(times), times[-1], set(kinds)) == (sorted(times), 1.5, {"o"})
    emulator = Emulator()
    emulator.feed("".join(output).encode())
    assert (emulator.lines(), emulator.left_changed()) == (pictures[-1], [])


def test_a_cast_never_replaces_its_replay(tmp_path, path):
    textquest.save_replay(stroll(tmp_path), path)
    assert run("replay", path, "--cast", path).exit_code == 2
    assert verified(path)["status"] == "won"


def test_an_option_beats_its_variable_which_beats_the_settings(tmp_path, path):
    textquest.save_replay(mash(start(tmp_path, STROLL), 2), path)
    usual, grey, stark = (
        cast(path, "--theme", theme) for theme in ("default", "monochrome", "high-contrast")
    )
    assert usual != grey != stark != usual
    write(tmp_path / "settings.toml", 'theme = "monochrome"')
    variable = {"TEXTQUEST_THEME": "High-Contrast"}
    assert cast(path) == grey
    assert cast(path, env=variable) == stark
    assert cast(path, "--theme", "default", env=variable) == usual
    assert cast(path, "--saves", tmp_path / "other") == usual


def test_ascii_can_be_asked_for_in_the_environment(tmp_path, path):
    textquest.save_replay(mash(start(tmp_path, STROLL), 2), path)
    for value, plain in (("1", True), ("0", False)):
        _, events = cast(path, env={"TEXTQUEST_ASCII": value})
        assert all(text.isascii() for _, _, text in events) == plain


def test_a_mistyped_variable_is_bad_usage(path):
    result = run("replay", path, env={"TEXTQUEST_THEME": "monocrome"})
    assert result.exit_code == 2
    assert "TEXTQUEST_THEME" in result.stderr
    assert "did you mean 'monochrome'?" in result.stderr

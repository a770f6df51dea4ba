import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.samples import LAIR, STROLL, ZOO, mash, played_back, start
from textquest import Recorder
from textquest.core import limits
from textquest.core.errors import BadFile, IllegalAction, NewerFile
from textquest.core.game import Content, Setup
from textquest.core.replay import SEEDS, Replay, dumps, loads
from textquest.playback import ReplayMismatch

SETUP = Setup("crystal", "1-1", content=Content(1))
SHORT = Replay(SETUP, 1, [("wait", 1), ("right+jump", 3)], [], "0" * 16)

data = st.dictionaries(st.text(), st.integers() | st.text() | st.lists(st.booleans()), max_size=3)
actions = st.sampled_from(["wait", "right+jump", "retry", "move 0 12 7"])
files = st.dictionaries(st.text(), st.text(), max_size=2).map(lambda texts: (*texts.items(),))
contents = st.builds(Content, st.integers(0, 99), files, st.none())
replays = st.builds(
    Replay,
    st.builds(Setup, st.text(), st.text(), st.integers(*SEEDS), st.text(), data, contents),
    st.integers(1, 99),
    st.lists(st.tuples(actions, st.integers(1, 999))),
    st.lists(st.binary(min_size=3, max_size=3).map(bytes.hex)),
    st.binary(min_size=8, max_size=8).map(bytes.hex),
    st.none() | data,
    st.binary(max_size=200),
)


def ending(first, replay):
    *_, (game, _) = played_back(first.clone(), replay)
    return game


@given(replays)
def test_a_replay_round_trips_through_text(replay):
    assert loads("f", dumps(replay)) == replay


def test_actions_are_run_length_text():
    assert "actions = '''\nwait, right+jump*3,\n'''" in dumps(SHORT)
    assert list(SHORT.actions()) == ["wait", "right+jump", "right+jump", "right+jump"]


def test_actions_may_be_retyped_loosely():
    assert (
        loads("f", dumps(SHORT).replace("wait, right+jump*3,", "WAIT\n\nRight+Jump * 3")) == SHORT
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("*3", "*0", r"f:9: 'right\+jump\*0' is not an action"),
        ("*3", "*three", r"f:9: .*expected ACTION or ACTION\*COUNT"),
        ("seed", "sede", "f:5: unknown key 'sede'; did you mean 'seed'"),
        ('"{}"', '"[]"', "f:7: 'carry' is damaged"),
        ("digest =", "frames = '!'\ndigest =", "f:14: the frames are damaged"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, message):
    with pytest.raises(BadFile, match=message):
        loads("f", dumps(SHORT).replace(old, new))


def test_a_later_format_is_refused_for_that_and_not_for_its_new_keys():
    with pytest.raises(NewerFile, match="format 4"):
        loads("f", dumps(SHORT).replace("format = 2", "format = 4\nghosts = 3"))


def test_a_replay_may_last_twelve_hours_and_no_more():
    hours = SHORT._replace(runs=[("wait", 1_295_999), ("left", 1)])
    assert loads("f", dumps(hours)).steps == 12 * 60 * 60 * 30
    with pytest.raises(BadFile, match="limit of 12 hours"):
        loads("f", dumps(hours._replace(runs=[*hours.runs, ("wait", 1)])))


def test_a_longer_run_is_recorded_as_far_as_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_TICKS", 40)
    recorder = mash(start(tmp_path, STROLL), 70)
    replay = loads("f", dumps(recorder.replay()))
    assert (ending(recorder.first, replay).tick, recorder.game.tick) == (40, 70)


def test_a_run_with_a_retry_plays_back_to_the_same_state(tmp_path):
    recorder = mash(start(tmp_path, ZOO, LAIR), 100)
    recorder.retry()
    recorder.step("left")
    replay = loads("f", dumps(recorder.replay()))
    assert replay.runs[-2:] == [("retry", 1), ("left", 1)]
    assert ending(recorder.first, replay).digest() == recorder.game.digest()


def test_an_illegal_action_is_not_recorded(tmp_path):
    recorder = Recorder(start(tmp_path, STROLL))
    recorder.step("right")
    with pytest.raises(IllegalAction):
        recorder.step("retry")
    assert recorder.replay().runs == [("right", 1)]


@pytest.mark.parametrize(
    ("runs", "message"),
    [
        ([("wait", 40), ("right", 60)], "by tick 60; it still agreed at tick 30"),
        ([("wait", 95), ("right", 5)], "by tick 100; it still agreed at tick 90"),
        ([("wait", 99)], "by tick 99"),
        ([("wait", 7), ("rihgt", 1)], "at tick 7: unknown action 'rihgt'; did you mean 'right'"),
    ],
)
def test_playing_back_names_the_tick_of_departure(tmp_path, runs, message):
    recorder = Recorder(start(tmp_path, STROLL))
    for _ in range(100):
        recorder.step("wait")
    with pytest.raises(ReplayMismatch, match=message):
        ending(recorder.first, recorder.replay()._replace(runs=runs))


@pytest.mark.parametrize("blank", [{"digests": []}, {"digest": ""}])
def test_a_replay_stripped_of_its_digests_does_not_pass(tmp_path, blank):
    recorder = mash(start(tmp_path, STROLL), 40)
    with pytest.raises(ReplayMismatch):
        ending(recorder.first, recorder.replay()._replace(**blank))

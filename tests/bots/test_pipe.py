"""`textquest pipe`, which plays by lines of JSON."""

import json

import pytest

import textquest
from tests.support.commands import ROOT, run, verified
from textquest.bots import pipe as protocol
from textquest.bots.pipe import Pipe
from textquest.cli import pipe as pipe_command
from textquest.cli import play as play_command
from textquest.core.game import Setup
from textquest.games import LISTINGS, load_kit
from textquest.store.replay_files import read_replay

FIELDS = ["status", "tick", "score", "observation", "legal_actions", "events"]


def talk(*arguments, lines):
    result = run("pipe", *arguments, stdin=lines)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def say(pipe, **request):
    return pipe.answer(json.dumps(request).encode())


def winning_replay(game, level):
    return read_replay(ROOT / "levels" / game / "solutions" / f"{level}.replay")


def follow(pipe, replay):
    return [say(pipe, action=action, repeat=times) for action, times in replay.runs][-1]


@pytest.mark.parametrize("name", LISTINGS)
def test_it_answers_as_the_python_api_does(name):
    game = textquest.new_game(name, seed=3)
    action, start = game.legal_actions()[-1], game.observe()
    events = [event._asdict() | {"amount": event.amount} for event in game.step(action)]
    first, second = talk(name, "--seed", 3, lines=action)
    assert (list(first), first["observation"]) == (FIELDS, start)
    values = "playing", 1, game.score, game.observe(), game.legal_actions(), events
    assert tuple(second.values()) == values


def test_a_line_reads_the_same_however_it_was_typed():
    lines = ["\ufeffright\r", "  RIGHT ", '"right"', '{"Action": "Right"}', "right" + " " * 63_995]
    assert talk("crystal", lines="\n".join(lines)) == talk("crystal", lines="right\n" * 5)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"rihgt", "did you mean 'right'?"),
        (b"", "the line is empty"),
        (b"\xff\x00", "unknown action"),
        (b"retry", "unknown action"),
        (b"x" * 64_001, "limit of 64 KB"),
        (b"x" * 300_000, "limit of 64 KB"),
        (b'{"action": ', "not valid JSON"),
        (b"[" * 60_000, "not valid JSON"),
        (b"[1]", "'action' should be text"),
        (b"{}", "exactly one of action, reset"),
        (b'{"action": "right", "reset": true}', "exactly one of"),
        (b'{"acton": "right"}', "did you mean 'action'?"),
        (b'{"action": "right", "repaet": 2}', "did you mean 'repeat'?"),
        (b'{"repeat": 2}', "exactly one of"),
        (b'{"reset": true, "repeat": 2}', "'repeat' goes with 'action'"),
        (b'{"action": "right", "repeat": 0}', "from 1 to 100,000"),
        (b'{"action": "right", "repeat": 1.5}', "whole number"),
        (b'{"reset": false}', "true or an object"),
        (b'{"reset": {"level": "1-1x"}}', "did you mean '1-1'?"),
        (b'{"reset": {"level": "absent.toml"}}', "could not be read"),
        (b'{"reset": {"level": "a/\\u0000"}}', "characters that"),
        (b'{"reset": {"level": "a/\\ud800"}}', "characters that"),
        (b'{"reset": {"sead": 1}}', "did you mean 'seed'?"),
        (b'{"reset": {"town": true}}', "crystal has no town"),
        (b'{"reset": {"password": "ABCD", "level": "1-1"}}', "can't go with"),
        (b'{"restore": "a"}', "no snapshot"),
        (b'{"snapshot": []}', "should be a name"),
        (b'{"next": true}', "still being played"),
        (b'{"outfit": true}', "only in town"),
        (b'{"ask": "legnd"}', "did you mean 'legend'?"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_line_gets_an_error_and_changes_nothing(line, message):
    after = b'\nright\n{"ask": "digest"}\n{"reset": true}'
    start, moved, refusal, *rest = talk("crystal", lines=b"right\n" + line + after)
    assert list(refusal) == ["error"] and message in refusal["error"]
    assert [start, moved, *rest] == talk("crystal", lines=b"right" + after)


def test_a_repeat_that_turns_illegal_is_taken_back_whole():
    pipe = Pipe("tactics", {})
    before = pipe.state()
    assert "has acted" in say(pipe, action="stay 0", repeat=2)["error"]
    assert pipe.state() == before


def test_a_snapshot_can_be_gone_back_to_again_and_again(monkeypatch):
    monkeypatch.setattr(protocol, "MAX_SNAPSHOTS", 1)
    pipe = Pipe("dungeon", {})
    kept = say(pipe, snapshot=1)
    future = say(pipe, action="right", repeat=40)
    for _ in range(2):
        say(pipe, reset={"level": 2})
        assert say(pipe, restore=1) == kept != future
        assert say(pipe, action="right", repeat=40) == future
    assert "limit is 1 snapshot" in say(pipe, snapshot=2)["error"]
    say(pipe, forget=1)
    assert "error" in say(pipe, restore=1) and "error" not in say(pipe, snapshot=2)


def test_a_reset_keeps_the_settings_that_it_does_not_change():
    pipe = Pipe("crystal", {"difficulty": "hard"})
    password = load_kit("crystal").password(Setup("crystal", "3-1", difficulty="easy"))
    for request, (level, difficulty) in [
        ({"level": "2-1", "seed": 5}, ("2-1", "hard")),
        (True, ("2-1", "hard")),
        ({"password": password}, ("3-1", "easy")),
        ({"level": "1-2"}, ("1-2", "normal")),
    ]:
        say(pipe, action="right")
        say(pipe, reset=request)
        expected = textquest.new_game("crystal", level, seed=5, difficulty=difficulty)
        assert say(pipe, ask="digest")["digest"] == expected.digest()


@pytest.mark.parametrize(
    ("name", "first", "second"), [("crystal", "1-1", "1-2"), ("dungeon", *"12")]
)
def test_a_win_leads_on_with_the_score(name, first, second):
    replay = winning_replay(name, first)
    pipe = Pipe(name, {"seed": replay.setup.seed})
    won = follow(pipe, replay)
    assert (won["status"], "already won" in say(pipe, action="wait")["error"]) == ("won", True)
    onward = say(pipe, next=True)
    assert (onward["observation"]["level"], onward["score"]) == (second, won["score"])


def test_a_party_shops_sets_out_wins_and_comes_back_to_town():
    replay = winning_replay("tactics", "farina01")
    pipe = Pipe("tactics", {"party": "War_UN", "town": True, "seed": replay.setup.seed})
    poor = say(pipe, snapshot="town")
    assert say(pipe, outfit=True)["observation"]["gold"] < poor["observation"]["gold"]
    assert "in town" in say(pipe, retry=True)["error"]
    assert say(pipe, restore="town") == poor
    for purchase in replay.setup.carry["shopping"]:
        assert say(pipe, action=purchase)["status"] == "town"
    say(pipe, next=True)
    gold = follow(pipe, replay)["observation"]["gold"]
    assert say(pipe, ask="digest")["digest"] == replay.digest
    town = say(pipe, next=True)["observation"]
    assert (town["level"], town["gold"]) == ("farina02", gold)


def test_a_recording_leaves_out_what_was_taken_back(tmp_path):
    lines = ["right", '{"snapshot": 1}', "left", '{"restore": 1}', '{"retry": true}', "jump"]
    lines += ['{"ask": "digest"}', '{"reset": true}']
    *_, asked, _ = talk("crystal", "--record", tmp_path / "a.replay", lines="\n".join(lines))
    assert list(read_replay(tmp_path / "a.replay").actions()) == ["right", "retry", "jump"]
    verdict = verified(tmp_path / "a.replay")
    assert verdict["digest"] == asked["digest"]


@pytest.mark.parametrize("ending", ["", '{"reset": true}', '{"reset": true}\n{"reset": true}'])
@pytest.mark.parametrize("kept", [[], ["right"]])
def test_a_recording_leaves_out_what_was_taken_back_at_its_very_end(tmp_path, kept, ending):
    lines = [*kept, '{"snapshot": 1}', "left", '{"restore": 1}', ending]
    talk("crystal", "--record", tmp_path / "a.replay", lines="\n".join(lines))
    assert list(read_replay(tmp_path / "a.replay").actions()) == kept


def test_it_takes_all_of_plays_options(tmp_path):
    plays, ours = (
        {flag for option in module.command.params for flag in option.opts}
        for module in (play_command, pipe_command)
    )
    assert plays <= ours
    options = "--saves", tmp_path, "--no-sound"
    assert talk("crystal", *options, lines="right") == talk("crystal", lines="right")


def test_a_mistyped_option_is_bad_usage():
    result = run("pipe", "dungeon", "--level", "endles")
    assert (result.exit_code, result.stdout) == (2, "")


def test_several_actions_on_a_line_play_as_one_by_one_or_not_at_all():
    *_, wanted = talk("crystal", lines="right\nright\njump")
    for line in ("right*2, jump", '["right*2", "jump"]', '{"action": ["right", "right", "jump"]}'):
        _, refused, played = talk("crystal", lines=f"right*2, fly\n{line}")
        assert "error" in refused and played["observation"] == wanted["observation"]


def test_an_id_is_echoed_even_with_an_error():
    _, good, bad = talk("crystal", lines='{"id": [1], "action": "right"}\n{"action": "x", "id": 2}')
    assert (good["id"], good["tick"], bad["id"], list(bad)) == ([1], 1, 2, ["id", "error"])


def test_fields_choose_the_answer_and_lean_sends_a_map_once():
    first, _ = talk("crystal", "--fields", "tick, observation.hero", lines="right")
    assert list(first) == ["tick", "observation"] and list(first["observation"]) == ["hero"]
    answers = talk("crystal", "--lean", lines='right\n{"reset": {"level": "1-2"}}\nright')
    assert ["tiles" in each["observation"] for each in answers] == [True, False, True, False]
    assert "did you mean 'hero'" in run("pipe", "crystal", "--fields", "observation.heor").stderr


def test_strict_stops_at_the_first_bad_line():
    result = run("pipe", "crystal", "--strict", stdin="right\nfly\nright\n")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 3)
    assert "line 2: unknown action 'fly'" in result.stderr


def test_the_password_resumes_the_run_and_the_recording_holds_all_of_it(tmp_path):
    win = json.dumps(
        [f"{action}*{times}" for action, times in winning_replay("crystal", "1-1").runs]
    )
    lines = f'{{"ask": "password"}}\n{win}\n{{"ask": "password"}}\n{{"next": true}}\nright'
    _, before, _, after, *_ = talk("crystal", "--record", tmp_path / "a.replay", lines=lines)
    levels = [textquest.new_game(password=each["password"]).setup.level for each in (before, after)]
    verdict = verified(tmp_path / "a.replay")
    assert levels == [each["level"] for each in verdict["levels"]] == ["1-1", "1-2"]


def test_a_line_in_utf_16_is_refused_by_that_name():
    assert "UTF-16" in Pipe("crystal", {}).answer("right".encode("utf-16"))["error"]

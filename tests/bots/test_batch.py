"""`textquest bot` on this machine."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import textquest
from tests.bots.faulty_bots import FICKLE, STALLER, results, stalled
from tests.support.commands import TEXTQUEST, run, verified
from tests.support.on_pty import PtyPlayer
from tests.support.samples import SAVED_AS, STROLL, level, write
from tests.support.waiting import eventually, has_ended
from textquest.bots import make_bot, play
from textquest.bots.bot_file import BotFile
from textquest.games import LISTINGS

HASH_SEED = "PYTHONHASHSEED"
UNRULY = """\
import os, sys

class Unruly:
    def __init__(self, seed):
        self.seed = seed
        print("hello", end="")

    def act(self, game):
        if game.tick == 5:
            match self.seed:
                case 1: 1 / 0
                case 2: return "rihgt"
                case 3: return None
                case 4: game.step("left")
                case 5: sys.exit(0)
                case 6: os._exit(3)
                case 7: input()
                case 8:
                    while os.nice(19): pass  # It spins, but gives way to other tests.
        return "right"
"""
SHAPES = {
    "function": "def act(game): return 'café'",
    "class": "class A:\n def act(self, game): return 'café'",
    "subclass": "class A:\n def act(self, game): return self.a\nclass B(A): a = 'café'",
    "chosen": "class A:\n def act(self, game): return 'café'\nclass B:\n act = 0\nbot = A()",
    "dataclass": "from dataclasses import dataclass\nfrom textquest.bots import RandomBot\n"
    "@dataclass\nclass A:\n seed: 'int'\n def act(self, game): return 'café'[: self.seed]\n"
    "if __name__ == '__main__': 1 / 0",
}


def test_a_bad_bot_fails_only_its_own_run(tmp_path):
    bot, map_ = write(tmp_path / "unruly.py", UNRULY), write(tmp_path / "a.toml", level(STROLL))
    options = "--bot", bot, "--level", map_, "--runs", 10, "--timeout", 4, "--record", tmp_path
    first, *failed, last = results("crystal", *options, "--jobs", 2, status=1)
    assert (first["status"], last["status"], "error" in last) == ("won", "won", False)
    assert {(row["status"], row["ticks"]) for row in failed} == {("error", 5)}
    causes = [
        f"{bot}:11: ZeroDivisionError: division by zero",
        "unknown action 'rihgt'; did you mean 'right'?",
        "`act` returned None; expected one of the strings",
        "the bot stepped the game itself",
        f"{bot}:15: SystemExit",
        "the bot's process died (exit status 3)",
        f"{bot}:17: EOFError",
        "the bot gave no action for 4 s",
    ]
    for row, cause in zip(failed, causes, strict=True):
        assert row["error"].startswith(cause)
    assert verified(tmp_path / "a.seed8.replay")["digest"] == failed[-1]["digest"]


def test_the_table_ends_with_a_summary_and_tells_each_error_once(tmp_path):
    bot = write(tmp_path / "a.py", "def act(game): return 'up' if game.setup.seed else 'wait'")
    result = run("bot", "crystal", "--bot", bot, "--runs", 3, "--max-steps", 9)
    assert result.stdout.endswith("3 runs: 2 error, 1 playing. Mean ticks 3, mean score 0.\n")
    (line,) = result.stderr.splitlines()
    assert line.endswith("(level 1-1, seed 1, tick 0, and 1 other run)")


def test_a_traceback_is_shown_once_with_the_writers_frames_and_none_of_ours(tmp_path):
    helper = """
import pathlib

def ask(game):
    pathlib.Path(__file__).write_text("")  # The lines shown are those that were run.
    try:
        game.clone().step("up")
    except ValueError as error:
        raise KeyError("lost") from error
"""
    write(tmp_path / "helper.py", helper)
    bot = write(tmp_path / "a.py", "import helper\ndef act(game):\n    helper.ask(game)")
    result = run("bot", "crystal", "--bot", bot, "--runs", 2, "--jobs", 2, "--json")
    frames = re.findall(r'File ".*?([^/]*)", line (\d+).*\n +(.*)', result.stderr)
    assert frames == [
        ("helper.py", "7", 'game.clone().step("up")'),
        ("a.py", "3", "helper.ask(game)"),
        ("helper.py", "9", 'raise KeyError("lost") from error'),
    ]
    assert result.stderr.endswith("(level 1-1, seed 0, tick 0, and 1 other run)\n")
    assert "\n" not in json.loads(result.stdout)[0]["error"]


def test_several_runs_of_several_levels_are_summed_up_by_level(tmp_path):
    bot = write(tmp_path / "a.py", "def act(g): return 'wait' if g.setup.level == '1-1' else 0")
    options = "--level", "1-1", "--level", "1-2", "--runs", 2, "--max-steps", 8
    assert run("bot", "crystal", "--bot", bot, *options).stdout.splitlines()[-4:] == [
        "1-1    2 runs: 2 playing. Mean ticks 8, mean score 0.",
        "1-2    2 runs: 2 error. Mean ticks 0, mean score 0.",
        "",
        "4 runs: 2 playing, 2 error. Mean ticks 4, mean score 0.",
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_bot_is_found_however_it_was_written_and_saved(tmp_path, shape, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for save in SAVED_AS.values():
        (path := tmp_path / "bot.py").write_bytes(save(SHAPES[shape] + "\n"))
        assert BotFile.read(path).make(seed=4).act(None) == "café"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "bot.py: could not be read"),
        ("\ndef act(game)\n", "bot.py:2: expected ':'"),
        ("def akt(game): ...", "bot.py: there is no bot here; expected a function `act(game)`"),
        ("class A: act = 0\nclass B: act = 0", "several bots (A, B); choose with `bot = NAME`"),
    ],
)
def test_a_file_with_no_bot_stops_the_batch(tmp_path, source, message):
    if source:
        write(tmp_path / "bot.py", source)
    result = run("bot", "crystal", "--bot", tmp_path / "bot.py", "--level", "all", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_bot_has_the_hash_seed_that_was_asked_for_or_else_a_fixed_one(tmp_path):
    bot = write(tmp_path / "a.py", f"import os\nraise Exception(os.environ[{HASH_SEED!r}])")
    for asked, given in ((None, "0"), ("7", "7")):
        result = run("bot", "crystal", "--bot", bot, env={HASH_SEED: asked})
        assert f"a.py:2: Exception: {given} " in result.stderr


@pytest.mark.parametrize("options", [("--jobs", 2, "--watch"), ("--scheduler", "")])
def test_an_unclear_way_of_running_is_bad_usage(options):
    assert run("bot", "crystal", *options).exit_code == 2


@pytest.mark.parametrize("game", LISTINGS)
def test_results_are_the_same_in_other_processes_with_other_hash_seeds(game):
    expected = []
    for seed in (-1, 0, 1):
        played = textquest.new_game(game, seed=seed)
        play(played, make_bot(game, "random", seed), max_steps=200)
        expected.append((seed, played.status, played.tick, played.score, played.digest()))
    options = "--bot", "random", "--seed", -1, "--runs", 3, "--max-steps", 200, "--json"
    for jobs in "12":
        rows = json.loads(run("bot", game, *options, "--jobs", jobs, env={HASH_SEED: jobs}).stdout)
        assert [tuple(row.values())[1:] for row in rows] == expected


@pytest.mark.parametrize("home", ["fickle", "neighbour", "package/inside"])
def test_a_bot_with_state_and_random_numbers_of_its_own_is_the_same_with_any_jobs(tmp_path, home):
    (tmp_path / f"{home}.py").parent.mkdir(exist_ok=True)
    write(tmp_path / f"{home}.py", FICKLE)
    bot = tmp_path / "fickle.py"
    if not bot.exists():
        write(bot, f"from {home.replace('/', '.')} import act")
    options = "dungeon", "--bot", bot, "--level", "1", "--level", "endless", "--runs", 2
    one, three = (results(*options, "--max-steps", 90, "--jobs", jobs) for jobs in (1, 3))
    assert one == three
    assert len({row["digest"] for row in one}) == 4


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_keeps_the_results_and_no_ending_leaves_a_bot_behind(tmp_path, ending):
    bot, note = write(tmp_path / "staller.py", STALLER), tmp_path / "note"
    options = "--bot", bot, "--runs", "3", "--max-steps", "9", "--record", tmp_path, "--json"
    with subprocess.Popen(
        [*TEXTQUEST, "bot", "crystal", *options],
        env={**os.environ, "STALL_NOTE": str(note)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        pid, _ = stalled(note)
        batch.send_signal(ending)
        output, errors = batch.communicate(timeout=30)
    eventually(lambda: has_ended(pid), "the bot's process end")
    assert (tmp_path / "1-1.seed0.replay").exists()
    if ending == signal.SIGINT:
        assert [row["seed"] for row in json.loads(output)] == [0]
        assert (batch.returncode, errors) == (130, "Stopped after 1 of 3 runs.\n")


def test_a_bot_can_be_watched_and_what_it_prints_waits_until_after(tmp_path):
    source = "def act(game):\n print('chatter')\n return 'right' if game.tick < 9 else 1 / 0"
    options = "--bot", str(write(tmp_path / "a.py", source)), "--saves", str(tmp_path)
    with PtyPlayer([*TEXTQUEST, "bot", "crystal", "--watch", "--runs", "2", *options]) as player:
        assert player.sees("Failed") and player.sees("The Town Gate")
        assert b"chatter" not in player.output
        player.press("esc", "esc")
        assert player.wait_for_exit() == 1 and player.left_changed() == []
        assert player.output.count(b'  File "') == player.output.count(b'a.py", line 3') == 1
        assert b"chatter" in player.output and b"Stopped after 1 of 2 runs" in player.output


@pytest.mark.parametrize(("library", "extra"), [("distributed", "cluster"), ("gymnasium", "gym")])
def test_a_missing_extra_gives_the_install_command(library, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"textquest.bots.{extra}", raising=False)
    with pytest.raises(textquest.TextquestError, match=rf"checkout.* install '\.\[{extra}\]'"):
        __import__(f"textquest.bots.{extra}")

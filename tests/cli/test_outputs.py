"""No output replaces an input or a file of another kind, and an empty run replaces nothing."""

import io
import json
import os
import shutil
import signal
import subprocess

import pytest

import textquest
from tests.support.commands import ROOT, TEXTQUEST, run, verified
from tests.support.samples import STROLL, contents, level, mash, stroll, write
from tests.support.waiting import eventually
from textquest.store.replay_files import read_replay


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    textquest.save_replay(stroll(tmp_path), "win.replay")  # On `mine.toml`.
    shutil.copy(ROOT / "saves/parties/Duo_EQ.pty", "mine.pty")
    write(tmp_path / "bot.py", "def act(game): return 'right'")
    write(tmp_path / "notes.replay", "Not a replay, whatever its name.")
    (tmp_path / "soft.replay").symlink_to("mine.toml")
    (tmp_path / "hard.replay").hardlink_to("mine.toml")
    return tmp_path


def pipe(*arguments, lines):
    return run("pipe", *arguments, stdin=lines)


OTHERS = ["mine.toml", "soft.replay", "hard.replay", "mine.pty", "bot.py", "notes.replay"]


@pytest.mark.parametrize("target", OTHERS)
@pytest.mark.parametrize(
    "words",
    [
        "pipe crystal --level mine.toml --record",
        "pipe tactics --party mine.pty --record",
        "play crystal --level mine.toml --saves saves --record",
        "replay win.replay --verify --saves saves --cast",
    ],
)
def test_a_command_refuses_another_kind_of_file_before_it_begins(folder, words, target):
    before = contents(folder)
    result = run(*words.split(), target)
    assert (result.exit_code, result.stdout, contents(folder)) == (1, "", before)
    assert f"{target}: it is not a" in result.stderr


@pytest.mark.parametrize("target", OTHERS)
def test_save_replay_refuses_another_kind_of_file(folder, target):
    before = contents(folder)
    with pytest.raises(textquest.TextquestError, match="it is not a replay"):
        textquest.save_replay(stroll(folder), target)
    assert contents(folder) == before


@pytest.mark.parametrize("target", ["mine.toml", "bot.py"])
def test_a_batch_refuses_before_its_first_run(folder, target):
    (folder / "mine.seed1.replay").symlink_to(target)
    before = contents(folder)
    words = "bot crystal --bot bot.py --level mine.toml --runs 2 --record ."
    result = run(*words.split())
    assert (result.exit_code, result.stdout, contents(folder)) == (1, "", before)


def test_a_win_replaces_an_earlier_run_but_goes_beside_another_kind_of_file(folder):
    shutil.copy("win.replay", "mine.seed1.replay")
    (folder / "mine.seed0.replay").symlink_to("mine.pty")
    before = contents(folder)
    words = "bot crystal --bot bot.py --level mine.toml --runs 2 --record ."
    assert run(*words.split()).exit_code == 0
    changed = dict(contents(folder).items() - before.items())
    assert changed.pop("mine.seed1.replay.previous") == before["mine.seed1.replay"]
    assert changed.keys() == {"mine.seed0-2.replay", "mine.seed1.replay"}


def test_a_cast_replaces_a_cast_but_no_replay(folder):
    textquest.save_replay(mash(textquest.new_game("crystal"), 1), "short.replay")
    (folder / "link.cast").hardlink_to("short.replay")
    outs = ("win.replay", "link.cast", "a.cast", "a.cast")
    statuses = [run("replay", "short.replay", "--saves", "s", "--cast", o).exit_code for o in outs]
    assert statuses == [1, 1, 0, 0]
    assert pipe("crystal", "--record", "a.cast", lines="right").exit_code == 1


def test_the_copy_of_the_previous_version_replaces_no_other_kind_either(folder):
    kept = write(folder / "win.replay.previous", level(STROLL))
    assert pipe("crystal", "--record", "win.replay", lines="right").exit_code == 1
    assert kept.read_text() == level(STROLL)


@pytest.mark.parametrize("target", ["win.replay", "empty", "new/run.replay", os.devnull])
def test_a_replay_an_empty_file_and_a_device_may_be_written(folder, target):
    (folder / "empty").touch()
    assert pipe("crystal", "--record", target, lines="right").exit_code == 0
    assert target == os.devnull or read_replay(folder / target).steps == 1


@pytest.mark.parametrize("lines", ["", "nonsense", '{"snapshot": 1}\nright\n{"restore": 1}'])
def test_an_empty_pipe_replaces_nothing(folder, lines):
    before = contents(folder)
    result = pipe("crystal", "--record", "win.replay", lines=lines)
    assert (result.exit_code, contents(folder)) == (0, before)
    assert "win.replay is unchanged" in result.stderr


def test_an_empty_recorder_or_bot_run_replaces_nothing(folder):
    shutil.copy("win.replay", "1-1.replay")
    write(folder / "bot.py", "def act(game): raise ValueError")
    before = contents(folder)
    for name in ("win.replay", "new.replay"):
        textquest.save_replay(textquest.Recorder(textquest.new_game("crystal")), name)
    assert run("bot", "crystal", "--bot", "bot.py", "--record", ".").exit_code == 1
    assert contents(folder).items() > before.items()
    assert read_replay(folder / "new.replay").steps == 0


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_pipe_keeps_its_run(folder, ending):
    words = *TEXTQUEST, "pipe", "crystal", "--record", "run.replay"
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as bot:
        bot.stdin.write(b'{"action": "right", "repeat": 40}\n')
        answers = io.BufferedReader(bot.stdout)
        assert [json.loads(answers.readline())["tick"] for _ in range(2)] == [0, 40]
        if ending == signal.SIGKILL:
            eventually((folder / "run.replay").exists, "a timed save while the pipe is idle")
        bot.send_signal(ending)
        bot.wait(timeout=60)
    assert verified("run.replay")["ticks"] == 40


@pytest.mark.parametrize("last", ["left", '{"restore": "start"}'])
def test_timed_saves_follow_the_run_and_keep_the_file_from_before_it(folder, monkeypatch, last):
    path, earlier = folder / "win.replay", (folder / "win.replay").read_bytes()
    script = [
        ('{"snapshot": "start"}', None),
        ("right", ["right"]),
        ('{"snapshot": "later"}', None),
        ("jump", ["right", "jump"]),
        ('{"restore": "later"}', ["right"]),
        ('{"retry": true}', ["right", "retry"]),
        (last, None),
    ]

    def lines(_):
        for line, saved in script:
            yield line.encode()
            if saved:
                eventually(lambda saved=saved: [*read_replay(path).actions()] == saved, str(saved))

    monkeypatch.setattr("textquest.bots.pipe_recording.SAVE_SECONDS", 0.01)
    monkeypatch.setattr("textquest.cli.pipe.read_lines", lines)
    assert run("pipe", "crystal", "--record", path).exit_code == 0
    assert run("replay", path, "--verify").exit_code == 0
    assert (folder / "win.replay.previous").read_bytes() == earlier
    assert path.read_bytes() == earlier if last != "left" else read_replay(path).steps == 3

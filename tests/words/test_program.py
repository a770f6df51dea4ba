"""Word mode as a program: with no terminal, to the end of its input, and on into the screen."""

import os
import runpy
import signal
import subprocess
import sys

import textquest
from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from tests.support.in_words import NOT_SPOKEN
from textquest.store.replay_files import write_replay
from textquest.store.slots import Slot

NEW_GAME = b"new game\nnormal\n1\nset out\nright 5\n"


def start(saves, *arguments, **env):
    command = sys.executable, "-m", "textquest", *arguments, "--saves", str(saves)
    env = {**os.environ, "PYTHONPATH": str(ROOT), **env}
    return subprocess.Popen(command, env=env, stdin=-1, stdout=-1, stderr=subprocess.STDOUT)


def test_the_end_of_input_saves_and_the_game_goes_on_on_screen(tmp_path):
    with start(tmp_path, "play", "crystal", TERM="dumb") as program:
        output = program.communicate(b"\xff\r\n" + NEW_GAME + b"jump right", timeout=60)[0].decode()
    assert program.returncode == 0 and output.endswith("Goodbye.\n")
    assert not NOT_SPOKEN.search(output)
    slot = Slot(tmp_path, "crystal", 1)
    saved = textquest.load_game(slot.path)
    assert saved.tick > 20 and slot.read().data["run"]["assisted"]
    player = InProcessPlayer(tmp_path)
    player.choose("Continue")
    play = player.shell.stack[1]
    assert play.session.game.digest() == saved.digest()
    player.choose("Resume")
    player.skip(1)
    session = play.session
    write_replay(replay := tmp_path / "run.replay", session.log.replay(session.kit, session.game))
    actions = [action for _, action in textquest.load_replay(replay)]  # This verifies it.
    assert len(actions) == play.session.game.tick > saved.tick and "right+jump" in actions
    player.quit()


def test_a_signal_saves_and_the_setting_starts_word_mode(tmp_path):
    (tmp_path / "settings.toml").write_text("words = true\n")
    with start(tmp_path, "play", "crystal") as program:
        program.stdin.write(NEW_GAME + b"status\n")
        program.stdin.flush()
        assert any(b"Powers:" in line for line in program.stdout)
        program.send_signal(signal.SIGINT)
        assert program.wait(60) == 0
    assert textquest.load_game(Slot(tmp_path, "crystal", 1).path).tick


def test_words_never_opens_a_screen(tmp_path):
    result = run("--words", "edit", "crystal", "--saves", tmp_path)
    assert result.exit_code == 2 and "needs the screen" in result.output


def test_the_example_gives_a_model_the_help_and_scores_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    example, prompts = runpy.run_path(ROOT / "scripts/examples/language_model.py"), []

    def model(prompt):
        prompts.append(prompt)
        return "`go gem`\nbecause it shines" if len(prompts) == 1 else "wait"

    assert example["play"](model, "dungeon", "1", tmp_path, most=2) == (False, 2, 1500)
    assert (
        "explore: " in prompts[0]
        and "> go gem\nYou go 3 right and 8 down.\nYou take: gem." in prompts[1]
    )


def test_a_line_past_the_limit_is_refused_and_not_cut_short(tmp_path):
    with start(tmp_path, "--words") as program:
        output = program.communicate(b"settings" + b" " * 70_000 + b"\n", timeout=60)[0].decode()
    assert "longer than the limit of 64 KB" in output and "Theme" not in output

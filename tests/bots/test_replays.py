"""Watching and exporting the runs of every game."""

import json

import pytest

import textquest
from tests.support.commands import run
from tests.support.emulator import Emulator
from tests.support.in_process import InProcessPlayer
from tests.support.samples import every_game, mash
from textquest.app.replay.bot_viewer import BotViewer
from textquest.app.replay.frames import SNAPSHOT_STEPS, SimulatedFrames, draw_frames, load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.bots.batch import BatchSettings, plan_runs
from textquest.bots.batch_results import BatchResults
from textquest.bots.isolated_bot import IsolatedBot
from textquest.bots.whole_run import RunLimits
from textquest.canvas.appearance import Appearance
from textquest.games import load_frontend, load_kit
from textquest.replays import make_replay
from textquest.store.replay_files import read_replay

STEPS = 24


@pytest.fixture
def path(tmp_path, game):
    textquest.save_replay(mash(textquest.new_game(game), STEPS), path := tmp_path / "run.replay")
    return path


@every_game
def test_the_viewer_plays_pauses_steps_and_seeks(tmp_path, path):
    source, player = load_frames(path, read_replay(path)), InProcessPlayer(tmp_path)
    player.open(ReplayViewer(player.shell, source, leave_at_end=False))
    player.press("space", "home")
    start = player.text
    player.press(".", ".", ".", ",")
    assert source.position == 2 and player.sees("Paused")
    player.press("up", "space")
    player.watch(STEPS * source.pace / 60)
    assert player.sees("End") and player.text.split("\n")[:-1] != start.split("\n")[:-1]
    player.press("home", "space")
    player.press("home")
    assert player.text == start


@every_game
def test_a_cast_plays_to_the_last_frame_at_the_viewers_pace(tmp_path, path, game):
    assert run("replay", path, "--cast", tmp_path / "a.cast", "--saves", tmp_path).exit_code == 0
    _, *events = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    emulator = Emulator()
    emulator.feed("".join(output for _, _, output in events).encode())
    *_, last = draw_frames(load_frames(path, read_replay(path)), Appearance())
    assert (emulator.lines(), emulator.left_changed()) == (last.lines(), [])
    assert events[-1][0] == pytest.approx(
        ((STEPS + 1) * load_kit(game).ticks_per_step - 1) / 30, abs=0.001
    )


def test_frames_that_grow_seek_to_the_same_moments():
    first = textquest.new_game("dungeon")
    actions = list(make_replay(mash(first.clone(), 2 * SNAPSHOT_STEPS + 9)).actions())
    source = SimulatedFrames(load_frontend(first), first)
    source.extend(actions)
    for position in (source.length, 5, 2 * SNAPSHOT_STEPS):
        source.seek(position)
        assert source.game_to_take_over().digest() == mash(first.clone(), position).game.digest()


def test_the_bot_viewer_shows_each_run_and_then_leaves(tmp_path):
    player, bot = (
        InProcessPlayer(tmp_path),
        IsolatedBot(BatchSettings("random", RunLimits(max_steps=2))),
    )
    player.shell.stack.clear()
    shown = BatchResults(plan_runs("dungeon", [], range(2), None, None))
    player.open(BotViewer(player.shell, bot, shown))
    while player.running:
        player.watch(0.5)
    bot.close()
    assert [(row["seed"], row["ticks"]) for row in shown.rows()] == [(0, 2), (1, 2)]

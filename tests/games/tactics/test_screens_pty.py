"""The real program, played from what its screen shows."""

import pytest

from tests.games.tactics.screen_driver import (
    READY,
    SKIRMISH,
    click_each,
    find,
    moved_to,
    quest_text,
    saved,
    write_user_file,
)
from tests.support.on_pty import TEXTQUEST, PtyPlayer
from tests.support.player import KEYS, clicked
from textquest.app.replay.frames import RecordedFrames, load_frames
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import PackedFrames
from textquest.store.replay_files import read_replay


@pytest.fixture
def start(tmp_path):
    write_user_file(tmp_path, "quests", "glade.qst", quest_text(SKIRMISH))
    env = {"TEXTQUEST_SAVES": str(tmp_path)}
    return lambda *arguments: PtyPlayer([*TEXTQUEST, "play", "tactics", *arguments], env=env)


def fight_on(player, strike):
    """Until the slime falls, whatever the dice."""
    while True:
        player.wait_until(lambda: READY in player.text or "Victory" in player.text)
        if "Victory" in player.text:
            return
        strike()
        player.wait_until(lambda: "to kill" not in player.text)


def test_a_quest_is_shopped_for_and_won_by_mouse(start, tmp_path):
    def strike():
        player.send(moved_to(*find(player, "Sl(?!ime)")))
        player.sees("to kill")
        player.send(clicked(*find(player, "Sl(?!ime)")))

    with start() as player:
        click_each(player, "New game", "▸ War Party")
        player.sees("Difficulty")
        click_each(player, "Your own", "▸  1 The Glade", "Play the quest", "Cancel")
        player.wait_until(lambda: "Empty-handed" not in player.text)
        player.click("Weapon shop")
        player.sees("Dagger, 50 gold")
        player.click("Arn")
        player.sees("Arn buys and equips Dagger")
        click_each(player, "Esc back", "Play the quest", "Set out")
        player.sees(READY)
        player.wait_until(lambda: 1003 in player.emulator.modes())
        fight_on(player, strike)
        player.wait_until(lambda: player.emulator.modes() & {1002, 1003} == {1002})
        assert player.quits()
    party = saved(tmp_path).party
    assert party.gold > 550 and party.heroes[0].worn[0].name == "Dagger"


def test_a_quest_is_shopped_for_and_won_by_keyboard(start, tmp_path):
    def strike():
        player.send("n")
        player.sees("to kill")
        player.send(KEYS["enter"])

    with start() as player:
        steps = {
            "New game": ["enter"],
            "▸ War Party": ["enter"],
            "Difficulty": ["left", "enter"],
            "is in town": ["g"],
            "Buy it all": ["enter"],
            "▸ Play the quest": ["enter"],
            "Set out": ["enter"],
        }
        for words, keys in steps.items():
            player.sees(words)
            player.press(*keys)
        fight_on(player, strike)
        assert player.quits()
    assert saved(tmp_path).party.heroes[0].worn


def test_a_hang_up_keeps_the_move_just_made(start, tmp_path):
    with start() as player:
        click_each(player, "New game", "▸ War Party")
        player.sees("Difficulty")
        click_each(
            player, "Your own", "▸  1 The Glade", "Play the quest", "Go as we are", "Set out"
        )
        player.sees(READY)
        player.press("right", "right", "enter")
        player.sees("Esc Cancel")
        player.hang_up()
        player.wait_for_exit()
    assert saved(tmp_path).battle.field.heroes[0].moved


def test_practice_saves_nothing_but_a_recording_without_what_was_undone(start, tmp_path):
    level, record = tmp_path / "tactics" / "quests" / "glade.qst", tmp_path / "run.replay"
    with start("--level", str(level), "--record", str(record)) as player:
        player.sees(READY)
        player.press("s", "u", "t")
        player.sees("Turn 2")
        assert player.quits()
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {level, record}
    replay = read_replay(record)
    assert list(replay.actions()) == ["end"]
    for frames in (
        load_frames(record, replay),
        RecordedFrames(PackedFrames(record, replay.frames), pace=1),
    ):
        frames.seek(frames.length)
        frames.draw(canvas := Canvas(80, 24), Appearance())
        assert "Turn 2" in canvas.lines()[0]

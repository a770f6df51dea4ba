"""The loop, on a pretend clock: pace, pauses, held keys and sleep."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.player import (
    FOCUS_LOST,
    KEYS,
    LAUNCHER,
    PAUSED,
    PLAYING,
    RESULTS,
    TITLE,
    pasted,
    save_game,
    saved_game,
    write_level,
)
from textquest.term.terminal_events import TerminalEvent


@pytest.fixture
def player(saves, corridor):
    return InProcessPlayer(saves, corridor)


@pytest.mark.parametrize(("speed", "ticks"), [(100, 60), (50, 30)])
def test_the_game_keeps_its_pace(saves, corridor, speed, ticks):
    player = InProcessPlayer(saves, corridor, speed=speed)
    player.watch(2.01)
    assert player.game.tick == ticks


def test_a_slow_link_drops_frames_and_no_ticks(player):
    player.terminal.ready, frames = False, player.terminal.frames
    player.watch(2.01)
    assert (player.game.tick, player.terminal.frames) == (60, frames)
    player.terminal.ready = True
    player.watch(0)
    assert "0:02" in player.text


@pytest.mark.parametrize(
    "interruption",
    [
        lambda player: player.press("esc"),
        lambda player: player.send(FOCUS_LOST),
        lambda player: player.tell(TerminalEvent.RESUMED),
        lambda player: (player.resize(80, 23), player.watch(1), player.resize(80, 24)),
        lambda player: player.press("f1", "esc"),
    ],
    ids=["Esc", "lost focus", "fg", "a small window", "help"],
)
def test_an_interruption_pauses_and_lets_go_of_the_keys(saves, corridor, interruption):
    player = InProcessPlayer(saves, corridor, keys="latch")
    player.press("right")
    interruption(player)
    tick = player.game.tick
    player.watch(60)
    assert player.sees(PAUSED) and player.game.tick == tick
    assert not player.terminal.reports_releases
    player.choose("Resume")
    stopped = player.game.world.hero.body.x
    player.watch(1)
    assert player.game.world.hero.body.x == stopped
    assert tick + 30 <= player.game.tick < tick + 40


def test_quitting_keeps_the_very_tick(saves, corridor):
    save_game(saves, corridor)
    player = InProcessPlayer(saves)
    player.continue_game()
    player.hold(KEYS["right"], 1.2)
    game = player.game
    player.quit()
    assert game.tick > 30
    assert saved_game(saves).digest() == game.digest()


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66])
@pytest.mark.parametrize("gap", [1 / 50, 1 / 30, 0.083, 0.12])
def test_a_held_esc_goes_back_one_screen(saves, corridor, delay, gap):
    save_game(saves, corridor)
    player = InProcessPlayer(saves)
    player.choose("Crystal")
    player.continue_game()
    for screen in (PAUSED, TITLE, LAUNCHER):
        player.hold(KEYS["esc"], 2, delay, gap)
        player.watch(0.3)
        assert player.running and player.sees(screen)


@pytest.mark.parametrize(
    "pauses", [[0.13, 0.13], [0.3, 0.3], [0.5, 0.15], [0.06, 0.2], [0, 1]], ids=str
)
def test_each_tap_of_esc_goes_back_a_screen(saves, pauses):
    player = InProcessPlayer(saves)
    player.choose("Crystal", "Settings", "Crystal keys…")
    for pause in [*pauses, 1]:
        player.send(KEYS["esc"])
        player.watch(pause)
    assert player.running and player.sees(LAUNCHER)


def test_a_burst_of_queued_escs_is_one_press(player):
    player.send(KEYS["esc"] * 40)
    player.watch(1)
    assert player.running and player.sees(PAUSED)


def test_a_held_esc_that_began_as_an_exact_key_only_pauses(player):
    player.send("\x1b[27u")
    player.watch(0.4)
    player.hold(KEYS["esc"], 1, delay=1 / 30)
    assert player.running and player.sees(PAUSED)


def test_letting_go_of_esc_does_not_leave_a_small_window(player):
    player.resize(20, 5)
    player.send("\x1b[27;1:3u")
    assert player.running


@pytest.mark.parametrize("keys", [("right", "x", "space", "up"), ("enter", "z"), ("esc", "x")])
def test_keys_mashed_in_play_do_not_dismiss_the_results(saves, tmp_path, keys):
    player = InProcessPlayer(saves, write_level(tmp_path, length=1), keys="latch")
    player.press("right")
    while player.game.status == "playing":
        player.watch(0.1)
    for key in keys * (12 // len(keys)):
        player.send(KEYS.get(key, key))
        player.watch(0.15)
    assert player.running and player.sees(RESULTS)
    player.watch(2)
    player.choose("Leave")
    assert not player.running
    assert player.terminal.bells == 1
    assert not saves.exists(), "practice saves nothing"


def test_a_message_passes_in_two_frames_and_then_the_program_sleeps(saves):
    player = InProcessPlayer(saves)
    frames = player.terminal.frames
    player.press("f12")
    player.sees("Screenshot")
    player.watch(60)
    assert "Screenshot" not in player.text
    assert (player.terminal.frames, player.terminal.timeout) == (frames + 2, None)


def test_a_screenshot_is_taken_where_every_key_is_wanted(saves):
    player = InProcessPlayer(saves)
    player.shell.stack[-1].takes_all_keys = True
    player.press("f12")
    player.sees("Screenshot")


def test_a_slow_link_is_explained_without_pausing_until_it_recovers(player):
    player.terminal.capabilities = player.terminal.capabilities._replace(colours=16, unicode=False)
    player.tell(TerminalEvent.PLAINER)
    assert player.sees("The link is slow") and player.sees(PLAYING)
    assert (player.terminal.appearance.colours, player.terminal.appearance.unicode) == (16, False)
    player.tell(TerminalEvent.RICHER)
    assert "The link is slow" not in player.text


def test_ctrl_l_redraws_without_pausing(player):
    player.press("ctrl+l")
    assert player.terminal.redraws == 1 and player.sees(PLAYING)


@pytest.mark.parametrize(("length", "told"), [(64_000, False), (64_001, True)])
def test_a_paste_past_the_limit_names_it(saves, length, told):
    player = InProcessPlayer(saves)
    player.send(pasted("a" * length))
    assert ("limit of 64 KB" in player.text) == told

"""A player's way through the real program, on a pty."""

import pytest

from tests.support.on_pty import on_both_displays
from tests.support.player import (
    KEYS,
    LAUNCHER,
    PAUSED,
    PLAYING,
    RESULTS,
    TITLE,
    save_game,
    saved_game,
    write_level,
)
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.store.replay_files import read_replay

KIT = load_kit("crystal")


@on_both_displays
def test_a_new_game_is_left_by_esc_and_continued_at_the_same_tick(textquest, saves, display):
    with textquest(display=display) as player:
        player.start_new_game()
        player.press("right", "x")
        for screen in (PAUSED, TITLE, LAUNCHER):
            player.press("esc")
            player.sees(screen)
        player.press("esc", "esc")
        assert player.ends_cleanly()
    left = saved_game(saves)
    assert left.tick > 0
    with textquest(display=display) as player:
        player.choose("Continue")
        player.sees(PAUSED)
        player.watch(0.2)
        assert player.quits()
    assert (saved_game(saves).tick, saved_game(saves).digest()) == (left.tick, left.digest())


@on_both_displays
def test_a_level_is_won_recorded_and_watched(textquest, saves, tmp_path, display):
    level, record = write_level(tmp_path, length=2), tmp_path / "run.replay"
    arguments = "play", "crystal", "--level", level, "--record", record
    with textquest(*arguments, display=display) as player:
        player.sees(PLAYING)
        player.wait_until(lambda: player.press("right") or RESULTS in player.text, "the results")
        assert player.quits()
    assert "right" in read_replay(record).actions()
    assert not saves.exists(), "practice saves nothing"
    with textquest("replay", record, display=display) as player:
        assert player.sees("Corridor") and player.sees("End")
        player.press("esc", "esc")
        assert player.ends_cleanly()


def test_a_replay_can_leave_at_its_end(textquest, corridor, tmp_path):
    with textquest(
        "bot", "crystal", "--level", corridor, "--max-steps", "9", "--record", tmp_path
    ) as bot:
        assert bot.wait_for_exit() == 0
    with textquest("replay", "--exit", tmp_path / "corridor.replay") as player:
        assert player.ends_cleanly()
        assert "Corridor" in player.text


def test_a_password_is_refused_corrected_and_taken_in_lower_case(textquest, saves):
    password = KIT.password(Setup("crystal", KIT.level_ids()[0], difficulty="hard"))
    with textquest() as player:
        player.choose("Enter a password")
        player.sees("Type or paste")
        player.send(password.lower()[:-1] + KEYS["enter"])
        player.wait_until(lambda: "Type or paste" not in player.text, "a refusal")
        assert password[:-1] in player.text
        player.press(password.lower()[-1], "enter")
        player.sees(PLAYING)
        assert player.quits()
    assert saved_game(saves).setup.difficulty == "hard"


def test_a_damaged_save_is_set_aside_and_the_one_before_is_offered(textquest, saves, corridor):
    save_game(saves, corridor, summary="the earlier one")
    save_game(saves, corridor, summary="the later one")
    (saves / "crystal" / "slot1.save").write_bytes(b'{"format": 1, "che')
    with textquest() as player:
        player.sees("(damaged save)")
        player.choose("Continue")
        player.sees("the earlier one")
        player.choose("Load the save before it")
        player.sees(PAUSED)
        assert player.quits()
    assert (saves / "crystal" / "slot1.save.damaged").read_bytes() == b'{"format": 1, "che'
    assert saved_game(saves).world.map.name == "Corridor"


def test_a_second_copy_is_told_that_the_slot_is_in_use(textquest, saves, corridor):
    save_game(saves, corridor)
    with textquest() as first, textquest() as second:
        first.choose("Continue")
        first.sees(PAUSED)
        second.choose("Continue")
        second.sees("open in another copy")
        assert first.quits()
        second.choose("OK", "Continue")
        second.sees(PAUSED)
        assert second.quits()


def test_a_failing_disk_shows_a_message_and_play_goes_on(textquest, saves):
    saves.mkdir()
    (saves / "crystal").write_text("Permissions don't stop root, but a file in the way does.")
    with textquest() as player:
        player.start_new_game()
        player.sees("Not saved:")
        clock = player.emulator.lines()[0]
        player.wait_until(lambda: player.emulator.lines()[0] != clock, "the clock run")
        player.press("ctrl+c")
        assert player.ends_cleanly(status=1)
        assert b"could not be written" in player.output[-400:]


@pytest.mark.parametrize("key", ["f12", "\x1b[57361u"], ids=["F12", "Print Screen"])
def test_a_screenshot_holds_what_was_on_screen(textquest, saves, key):
    with textquest() as player:
        player.sees(LAUNCHER)
        screen = player.text
        player.press(key)
        player.sees("Screenshot:")
        assert player.quits()
    [text] = (saves / "screenshots").glob("*.txt")
    assert text.read_text() == screen + "\n"
    assert LAUNCHER in text.with_suffix(".html").read_text()


@on_both_displays
def test_settings_changed_by_mouse_last_to_the_next_start(textquest, display):
    with textquest(display=display) as player:
        player.click("Settings")
        player.click("Characters")
        player.wait_until(lambda: player.text.isascii(), "ASCII alone")
        assert player.quits()
    with textquest(display=display) as player:
        player.sees(LAUNCHER)
        player.press("f1")
        player.sees("Everywhere")
        assert player.quits()
        assert player.output.isascii()


def test_a_bad_settings_file_is_named_and_play_goes_on(textquest, saves):
    saves.mkdir()
    (saves / "settings.toml").write_text(text := 'theme = "monochrom"\nascii = true\n')
    with textquest() as player:
        assert player.sees("Not all of your settings") and player.sees("'monochrome'")
        assert player.quits() and player.output.isascii()
    assert (saves / "settings.toml").read_text() == text

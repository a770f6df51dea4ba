"""The screens, worked with nothing but a pad; and which sounds they ask for."""

import re

import pytest

from tests.chargen.sample_characters import open_step
from tests.support.in_process import InProcessPlayer
from tests.support.player import FOCUS_LOST, LAUNCHER, PAUSED, PLAYING
from textquest.app.doctor import DoctorScene
from textquest.app.local_devices import LocalDevices
from textquest.audio.speaker import Speaker
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.games.tactics.screens.save_as import NameDialog
from textquest.input.events import Key, PadPlugged, Phase
from textquest.input.gamepad import encode
from textquest.term.device_process import NO_DEVICES, SSH_VARIABLES
from textquest.ui.prompts import Prompt, TextAreaPrompt


class PadPlayer(InProcessPlayer):
    def button(self, name, phase):
        self.send(encode(Key(f"pad:{name}", phase=phase)))

    def tap(self, *names):
        for name in names:
            self.button(name, Phase.PRESS)
            self.button(name, Phase.RELEASE)

    def pick(self, *labels):
        for label in labels:
            for _ in range(30):
                if any(row.startswith(label) for row in self.selected()):
                    break
                self.tap("down")
            else:
                raise AssertionError(f"there is no item {label!r}:\n{self.text}")
            self.tap("a")

    def spell(self, text):
        """Pick each letter from the on-screen keyboard, by reading it as a player would."""
        for letter in text:
            for _ in range(7):
                if re.search(rf"[ \[]{re.escape(letter)}[ \]]", self.marked_row()):
                    break
                self.tap("down")
            for _ in range(13):
                if f"[{letter}]" not in self.marked_row():
                    self.tap("right")
            self.tap("a")

    def marked_row(self):
        return next(line for line in self.text.split("\n") if re.search(r"\[.\]", line))


@pytest.fixture
def player(saves):
    player = PadPlayer(saves)
    yield player
    player.quit()


def test_a_password_is_spelt_refused_mended_and_taken(player):
    password = load_kit("crystal").password(Setup("crystal", "1-2")).replace("-", "")
    player.pick("Enter a password")
    player.tap("a")
    player.spell(password[:-1] + ("0" if password[-1] != "0" else "1"))
    player.tap("start")
    player.sees("typo")
    player.tap("y", "x")
    player.spell(password[-1])
    player.tap("start")
    assert player.game.setup.level == "1-2"


@pytest.mark.parametrize(
    "box",
    [
        lambda shell, take: NameDialog(shell, "Name", "", take),
        lambda shell, take: Prompt(shell, "Name", "", take, 40),
        lambda shell, take: TextAreaPrompt(shell, "Story", "", take, 1000),
    ],
)
def test_any_text_can_be_spelt(player, box):
    taken = []
    player.open(box(player.shell, taken.append))
    player.tap("y")
    player.spell("Aw")
    player.tap("y")
    player.spell("2!")
    player.tap("l", "x", "b")
    player.sees("(Y) letters")
    player.tap("start")
    assert taken == ["Aw !"]


@pytest.mark.parametrize(
    ("game", "route", "words"),
    [
        ("crystal", ["Crystal", "New game", "Normal", "Slot 1", "Set out"], "(B) jump"),
        ("dungeon", ["Caverns", "New game", "Slot 1", ""], "(A) attack"),
        ("tactics", ["Quest Creator"], "(A) choose"),
    ],
)
def test_each_game_is_reached_with_pad_hints_and_its_own_tune(player, game, route, words):
    assert player.shell.soundtrack == ""
    player.pick(*route)
    assert player.sees(words) and player.shell.soundtrack == game


def test_a_battle_shows_a_pad_how_to_end_the_turn(player):
    player.practise("tactics")
    player.tap("right")
    assert player.sees("(Y) All orders") and "A Attack" not in player.text
    player.tap("y")
    player.pick("End turn")
    player.sees("Enemy turn")


def test_a_character_is_named(player):
    open_step(player, "Save")
    player.tap("y", *"x" * 20)
    player.spell("Bob")
    player.tap("start")
    assert re.search("Name +Bob", player.text)


def test_hints_follow_whatever_was_used_last(player):
    player.tap("down")
    assert "(A) choose" in player.text and not player.shell.releases_seen
    player.press("down")
    assert "Enter choose" in player.text


def test_the_doctor_shows_a_button_at_once_under_a_passing_message(player):
    player.open(DoctorScene(player.shell))
    player.watch(2)
    player.send(encode(PadPlugged(True)))
    player.tap("x")
    assert player.sees("A pad is ready") and player.sees("Pad X released")


def test_one_b_too_many_does_not_quit(player):
    player.pick("Settings")
    player.tap("b", "b", "b")
    assert player.sees(LAUNCHER) and player.selected() == ["Quit"]
    player.tap("a")
    assert not player.running


def test_a_button_is_bound_by_pressing_it(player, saves):
    player.pick("Settings", "Crystal keys", "Crystal Jump")
    player.sees("Press the button")
    player.tap("x")
    player.pick("Make it")
    assert re.search("Crystal Jump +Pad X", player.text)
    keys = InProcessPlayer(saves).shell.keymap("crystal").keys
    assert (keys["crystal_jump"], keys["drag"]) == (("pad:x", "c"), ("space",))


def test_unplugging_pauses_and_lets_go(saves, corridor):
    player = PadPlayer(saves, corridor)
    start = player.game.world.hero.body.x
    player.button("right", Phase.PRESS)
    player.watch(0.5)
    player.send(encode(PadPlugged(False)))
    player.sees(PAUSED)
    player.tap("b")
    player.watch(0.2)
    stopped = player.game.world.hero.body.x
    player.watch(1)
    assert player.sees(PLAYING) and start < stopped == player.game.world.hero.body.x


def test_the_pad_is_ignored_while_another_window_has_the_focus(player):
    before = player.selected()
    player.send(FOCUS_LOST)
    player.tap("down", "a")
    assert player.selected() == before
    player.send("\x1b[I")
    player.tap("down")
    assert player.selected() != before


def test_a_hosted_shell_opens_nothing_whatever_the_environment(player, monkeypatch):
    for name in (NO_DEVICES, *SSH_VARIABLES):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("textquest.app.local_devices.DeviceProcess", None)
    player.pick("Crystal")
    player.shell.hosted = True
    devices = LocalDevices(player.shell)
    devices.update(focused=True)
    assert "textquest connect" in dict(devices.statuses())["Gamepad"]
    assert devices.descriptors() == []


def test_a_battle_is_heard_as_it_is_shown(player):
    heard = []
    player.practise("tactics")
    player.shell.speaker = Speaker(lambda: None, lambda events: not heard.extend(events))
    player.press("t")
    assert [event.what for event in heard] == ["enemy"]
    player.watch(10)
    assert (heard[-1].kind, heard[-1].what) == ("turn", "player")


def test_the_information_screen_switches_effects_and_music_apart(player):
    player.pick("Quest Creator", "Information", "Music")
    assert (player.shell.settings.sound, player.shell.settings.music) == (True, False)
    player.pick("Music", "Sound effects")
    assert (player.shell.settings.sound, player.shell.settings.music) == (False, True)

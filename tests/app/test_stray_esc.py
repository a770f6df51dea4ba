"""A slow link can split Esc off an arrow's sequence. That must never end the program."""

import pytest

from tests.support.in_process import InProcessPlayer
from tests.support.player import LAUNCHER
from textquest.api import new_game
from textquest.app.doctor import DoctorScene
from textquest.chargen.frontend import open_generator
from textquest.core.game import Setup
from textquest.games import LISTINGS, load_frontend
from textquest.play.level_start import start_from_password

AGAIN = "Press Esc again to quit."


def title(game):
    return lambda shell: load_frontend(game).open_title(shell)


def practice(game):
    return lambda shell: load_frontend(game).open_practice(shell, new_game(game), None)


def editor(game):
    return lambda shell: load_frontend(game).editors()[0].open_menu(shell)


STARTS = {
    **{
        f"{kind.__name__} {game}": kind(game)
        for kind in (title, practice, editor)
        for game in LISTINGS
    },
    "password": lambda shell: start_from_password(
        shell, load_frontend("crystal"), Setup("crystal", "1-1"), seed=0
    ),
    "chargen": open_generator,
    "doctor": lambda shell: shell.push(DoctorScene(shell)),
}


def split_arrow(player, gap=0.08):
    player.send("\x1b")
    player.watch(gap)
    player.send("[C")
    player.watch(0.2)


def test_split_arrows_leave_the_launcher_working(saves):
    player = InProcessPlayer(saves)
    for gap in (0.08, 0.08, 0.3, 0.2):
        split_arrow(player, gap)
        assert player.running
    player.choose("Settings")
    assert player.sees("Key preset")


@pytest.mark.parametrize("start", STARTS)
def test_it_takes_two_escs_to_quit_however_the_program_was_started(saves, start):
    player = InProcessPlayer(saves)
    player.shell.quit()
    STARTS[start](player.shell)
    for _ in range(4):
        player.press("esc")
        assert player.running
        if AGAIN in player.text:
            break
    player.sees(AGAIN)
    player.press("esc")
    assert not player.running


@pytest.mark.parametrize(
    "between", [lambda p: p.press("down"), lambda p: p.watch(5)], ids=["a key", "a wait"]
)
def test_two_escs_that_are_not_together_do_not_quit(saves, between):
    player = InProcessPlayer(saves)
    player.press("esc")
    between(player)
    assert player.sees(LAUNCHER) and AGAIN not in player.text
    player.press("esc")
    assert player.running


def test_one_esc_does_not_leave_a_small_window(saves):
    player = InProcessPlayer(saves)
    player.resize(70, 20)
    player.press("esc")
    assert player.running and player.sees("twice")
    player.press("esc")
    assert not player.running

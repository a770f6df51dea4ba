"""Menus, the pager and the password box, by key and by mouse."""

import pytest

from tests.support.player import KEYS, LAUNCHER, PLAYING, clicked, pasted, saved_game
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.ui.dialog import Dialog, show_error
from textquest.ui.menu import Item
from textquest.ui.pager import Pager

RIGHT_BUTTON, WHEEL_UP, WHEEL_DOWN = 2, 64, 65


@pytest.fixture
def chosen(player):
    """Open a menu too long for the screen, and return the list that records its choices."""
    chosen = []
    items = [Item(f"Item {n:02}", lambda n=n: chosen.append(n)) for n in range(40)]
    player.open(Dialog(player.shell, "Long", "", *items))
    return chosen


def test_a_menu_wraps_and_scrolls_to_its_selection(player, chosen):
    for key, label in [("up", "Item 39"), ("down", "Item 00"), ("end", "Item 39")]:
        player.press(key)
        assert player.selected() == [label]
    assert "Item 00" not in player.text
    player.click("Item 30")
    assert chosen == [30]


def test_the_wheel_selects_and_the_right_button_goes_back(player, chosen):
    player.send(clicked(0, 0, WHEEL_DOWN) * 3 + clicked(0, 0, WHEEL_UP))
    assert player.selected() == ["Item 02"]
    player.send(clicked(0, 0))
    player.click("Item 05", RIGHT_BUTTON)
    assert player.sees(LAUNCHER) and chosen == []


def test_a_stray_right_click_does_not_quit(player):
    player.click(LAUNCHER, RIGHT_BUTTON)
    assert player.running


def test_a_burst_of_enters_chooses_once(player):
    player.select("Crystal")
    player.send(KEYS["enter"] * 20)
    assert player.selected() == ["New game"]


def test_a_click_on_a_value_s_arrows_goes_that_way(player):
    player.click("Settings")
    player.select("Speed")
    player.click("◂")
    assert player.shell.settings.speed == 75
    player.click(" ▸  ")
    assert player.shell.settings.speed == 100


def test_paging_shows_every_line_and_then_closes(player):
    lines = [f"Line {n:02}" for n in range(60)]
    player.open(Pager(player.shell, "Long", "\n".join(lines)))
    seen = ""
    for _ in range(4):
        seen += player.text
        player.press("space")
    assert all(line in seen for line in lines) and player.sees(LAUNCHER)


def test_help_opens_once_and_shows_the_game_s_keys_in_a_game(player):
    player.press("?", "f1")
    assert "Move left" not in player.text and player.sees("Everywhere")
    player.press("esc")
    player.choose("Crystal")
    player.press("?")
    assert player.sees("Move left")


def test_a_mistyped_password_is_left_to_be_corrected(player, saves):
    kit = load_kit("crystal")
    password = kit.password(Setup("crystal", kit.level_ids()[0], difficulty="easy"))
    mistyped = ("7" if password[0] != "7" else "8") + password[1:]
    player.choose("Enter a password")
    player.send(pasted(f" {mistyped.lower()}\n"))
    player.press("enter")
    assert player.sees("typo") and player.sees(mistyped)
    player.press("home", "delete", password[0].lower())
    assert "typo" not in player.text
    player.click(" Go ")
    assert player.sees(PLAYING)
    player.quit()
    assert saved_game(saves).setup.difficulty == "easy"


@pytest.mark.parametrize("hosted", [False, True])
def test_only_a_local_player_is_told_where_the_saves_are(player, hosted):
    shell, error = player.shell, BadFile(player.shell.folder / "a" / "b.qst", "is torn")
    if hosted:  # A server's shell hides paths in this way.
        shell.hide_host_paths = lambda text: text.replace(f"{shell.folder}/", "")
    show_error(shell, "Oh", error)
    shell.notify(str(error))
    player.resize(200, 24)
    assert (shell.toast == "a/b.qst: is torn") == hosted
    assert ("│  a/b.qst: is torn" in player.text) == hosted

"""Menus, forms and boxes in word mode."""

import random
import re

import pytest

from tests.support.in_words import WordPlayer
from textquest.core.plain_text import plain
from textquest.games import load_scheme
from textquest.store.settings import read_settings
from textquest.ui import styles
from textquest.ui.decorations import draw_hints, draw_panel
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.menu_input import key_name
from textquest.ui.panels import draw_wrapped
from textquest.ui.shell import Scene


@pytest.fixture
def words(tmp_path):
    player = WordPlayer(tmp_path)
    yield player
    player.quit()


@pytest.mark.parametrize("line", ["1", "1.", "Crystal", "CRY", "  crystal  "])
def test_a_row_is_chosen_by_number_or_name(words, line):
    assert "1. Crystal" in words.answer
    assert "1. New game" in words.type(line)


def test_a_wrong_word_gets_the_nearest_one_and_changes_nothing(words):
    assert 'Did you mean "Settings"?' in words.type("setings")
    assert "could be Crystal or Caverns of Serpentile" in words.type("c")
    assert "goes from 1 to" in words.type("99")
    assert "nothing to go back to" in words.type("back")
    assert len(words.shell.stack) == 1


def test_a_setting_takes_a_value_and_only_its_row_is_read_again(words, tmp_path):
    words.type("settings")
    assert words.type("speed 50").startswith("6. Speed: 50%") and "\n" not in words.answer
    assert "Default, Colour-blind, High contrast or Monochrome" in words.type("theme plaid")
    words.type("play in words on", "back")
    stored = read_settings(tmp_path / "settings.toml", load_scheme)
    assert (stored.speed, stored.theme, stored.words) == (50, "default", True)


def test_a_password_is_refused_with_its_reason_each_time_and_then_taken(words):
    words.type("password")
    assert "too short" in words.type("abc") and "too short" in words.type("abc")
    assert "hearts" in words.type("1n30 zqd7")
    assert words.game.setup.level == "1-2"


def test_what_needs_the_screen_says_so_and_stays_in_the_menu(words):
    assert "need the screen" in words.type("editors")
    assert len(words.shell.stack) == 1


@pytest.mark.parametrize("game", ["crystal", "caverns", "quest creator"])
def test_a_games_title_gives_that_games_help(words, game):
    assert "attack NUMBER: " in words.type(game, "help")


def test_rows_that_are_yet_to_be_found_share_a_line(words):
    assert re.search(r"\n1 to \d\d\. Unknown\nType", words.type("caverns", "bestiary"))


def test_the_generator_explains_its_abbreviations_and_numbers_each_part_of_a_step(words):
    assert "Ap is Appearance." in words.type("powers", "make", "next", "next")
    answer = words.type("auto", "next", "next")
    assert "Step 5 of 11, part 1" in answer and "CEL is combat experience level." in answer
    assert "Step 5 of 11, part 2" in words.type("auto", "next")


def test_back_from_the_pause_menu_resumes_and_never_leaves(tmp_path):
    player = WordPlayer.practising(tmp_path, "crystal")
    assert "Password:" in player.type("menu")
    assert "hearts" in player.type("back") and not player.session.is_over


def test_town_sells_to_a_hero_and_takes_it_back(words):
    words.type("quest", "new game", "war party", "1", "weapon shop")
    assert "Ann, AP 40 to 50" in words.type("look club")
    assert "Ann buys and equips Club. 500 gold" in words.type("club ann")
    assert "600 gold" in words.type("undo")


class Market(Scene):
    """A screen that is made of widgets, and knows nothing of word mode."""

    def __init__(self, shell):
        super().__init__(shell)
        self.done = []
        rows = [ListRow(name, lambda name=name: self.done.append(name)) for name in ("Fig", "Yam")]
        self.picker = ListPicker(lambda: rows)

    def draw(self, canvas):
        self.draw_sky(canvas)
        inside = draw_panel(canvas, canvas.area.centred(30, 12), "Market ♦")
        about = f"Row {self.picker.index} is selected, and this sentence is too long for one line."
        self.picker.draw(canvas, draw_wrapped(canvas, inside, about, styles.TEXT))
        draw_hints(canvas, [("H", "haggle"), ("Esc", "back")])

    def handle(self, event):
        self.done.append((key_name(event), self.picker.index))


def test_a_screen_of_widgets_needs_no_code_of_its_own(tmp_path):
    player = WordPlayer(tmp_path, lambda shell: shell.push(Market(shell)))
    assert player.answer.split("\n") == [
        "Market",
        "Row 0 is selected, and this sentence is too long for one line.",
        "1. Fig",
        "2. Yam",
        "Type a number or a name, or: haggle, back, help.",
    ]
    assert "Row 1 is selected" in player.type("look yam")
    player.type("fig", "hag 2")
    assert player.shell.stack[0].done == ["Fig", ("h", 1)]


@pytest.mark.parametrize(
    ("drawn", "spoken"),
    [
        ("AP 50→55  Hit 3–6", "AP 50 to 55, Hit 3 to 6"),
        ("■■■··· Potion ×2 · worn", "Potion x2, worn"),
        ("Zoë 勇者 \x1b[2J", "Zoë 勇者 ?[2J"),
    ],
)
def test_drawing_characters_go_and_names_stay(drawn, spoken):
    assert plain(drawn) == spoken


LINES = [*"111234567", "next", "auto", "back", "back", "look", "status", "help", "again", "undo"]
LINES += [
    "",
    "look 2",
    "2 more",
    "1 7",
    "type é",
    "²",
    "-1",
    "9" * 5000,
    "\x1b[A",
    "go",
    "remove 1",
]


@pytest.mark.parametrize("start", ["quest creator", "powers", "settings"])
def test_any_lines_get_a_plain_answer(words, start):
    chance = random.Random(start)
    words.type(start)
    for _ in range(25):
        if not words.session.is_over:
            assert words.type(chance.choice(LINES)) or words.session.is_over

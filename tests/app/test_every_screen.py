"""Every screen, at any size, in any theme, and under any input."""

import random
from collections import defaultdict

import pytest

from tests.chargen import screen_routes as chargen_routes
from tests.editor import screen_routes as editor_routes
from tests.games.dungeon import screen_routes as dungeon_routes
from tests.games.tactics import editor_screen_routes as tactics_editor_routes
from tests.games.tactics import screen_routes as tactics_routes
from tests.support.in_process import InProcessPlayer
from tests.support.player import (
    FOCUS_LOST,
    KEYS,
    PAUSED,
    RESULTS,
    clicked,
    pasted,
    save_game,
    write_level,
)
from textquest import Recorder
from textquest.app.compositor import compose
from textquest.app.doctor import DoctorScene
from textquest.app.replay.frames import load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.cell import text_of
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.games.crystal.level_loader import campaign_level
from textquest.games.crystal.player_records import RECORDS_FILE, BestRun, Records
from textquest.games.crystal.screens.story import show_ending
from textquest.games.crystal.table_loader import kinds
from textquest.replays import make_replay
from textquest.term.terminal_events import TerminalEvent

SMALL = [(1, 1), (2, 1), (1, 100), (300, 1), (5, 3), (11, 2), (40, 12), (79, 100), (300, 23)]
LARGE = [(80, 24), (81, 25), (80, 100), (300, 24), (300, 100)]
LEGIBLE = defaultdict(
    set
)  # The cells that have passed in each theme. Screens share most of theirs.
SAFE_KEYS = [KEYS[name] for name in KEYS if name not in ("ctrl+c", "ctrl+z")]


def menus(*labels):
    return lambda player: player.choose(*labels)


def win(player):
    player.continue_game()
    player.hold(KEYS["right"], 1.5)
    player.skip(4)


def watch_a_replay(player):
    kit = load_kit("crystal")
    recorder = Recorder(kit.new_game(None, 0, "normal"))
    for _ in range(20):
        recorder.step("right")
    source = load_frames(player.shell.folder, make_replay(recorder))
    player.open(ReplayViewer(player.shell, source, leave_at_end=False))


def ask_to_erase(player):
    player.choose("Crystal", "Load a game")
    player.press("delete")


def as_a_veteran(*labels):
    def reach(player):
        levels = load_kit("crystal").level_ids()
        bests = {f"{name} normal": BestRun.of(campaign_level(name), 900, []) for name in levels}
        RECORDS_FILE.add(player.shell.folder, Records(frozenset(kinds()), bests))
        player.choose("Crystal", *labels)

    return reach


def try_out(seconds):
    def reach(player):
        player.shell.allows_try_out = True
        player.choose("Continue")
        player.press("left")
        player.terminal.ready = False  # Drawing would take most of the test's time.
        player.watch(seconds)
        player.terminal.ready = True
        player.tell(TerminalEvent.RESIZED)

    return reach


def see_the_ending(player):
    show_ending(player.shell, Setup("crystal", "5-4"), 1000, lambda setup: None, lambda: None)
    player.tell(TerminalEvent.RESIZED)


# How to reach each from the launcher, and words that it must show.
SCREENS = {
    "launcher": (menus(), "Quit"),
    "password": (menus("Enter a password"), "Type or paste"),
    "help": (menus("Help"), "Everywhere"),
    "settings": (menus("Settings"), "Display"),
    "keys": (menus("Settings", "Crystal keys…"), "Move left"),
    "key prompt": (menus("Settings", "Crystal keys…", "Move left"), "Press the key"),
    "title": (menus("Crystal"), "New game"),
    "difficulty": (menus("Crystal", "New game"), "Nightmare"),
    "slots": (menus("Crystal", "New game", "Normal"), "Slot 3"),
    "story": (menus("Crystal", "New game", "Normal", "Slot 2"), "Act 1"),
    "bestiary": (as_a_veteran("Bestiary"), f"{len(kinds())} of {len(kinds())}"),
    "level select": (as_a_veteran("Level select"), "best 0:30"),
    "ending": (see_the_ending, "lamps"),
    "erasing": (ask_to_erase, "Keep it"),
    "pause": (menus("Continue"), PAUSED),
    "play": (menus("Continue", "Resume"), "Corridor"),
    "try-out": (try_out(0), "Flow mode"),
    "choice of mode": (try_out(11), "recommended"),
    "results": (win, RESULTS),
    "replays": (menus("Replays"), "Level 1-1"),
    "replay": (watch_a_replay, "seek"),
    "doctor": (lambda player: player.open(DoctorScene(player.shell)), "click, or paste"),
    **chargen_routes.SCREENS,
    **dungeon_routes.SCREENS,
    **editor_routes.SCREENS,
    **tactics_routes.SCREENS,
    **tactics_editor_routes.SCREENS,
}


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def player(saves, tmp_path):
    save_game(saves, write_level(tmp_path, length=4))
    player = InProcessPlayer(saves)
    yield player
    player.quit()


def go_to(screen, player):
    reach, words = SCREENS[screen]
    reach(player)
    player.sees(words)


def test_it_fits_any_window_is_legible_in_every_theme_and_esc_leads_out(screen, player):
    player.draws_every_tick = True
    go_to(screen, player)
    check_that_it_fits_or_says_what_it_needs(screen, player)
    settings = player.shell.settings
    check_that_it_is_legible(screen, player)
    player.shell.settings = settings
    player.tell(TerminalEvent.RESIZED)
    for _ in range(7):
        player.press("esc")
    assert not player.running


def check_that_it_fits_or_says_what_it_needs(screen, player):
    for size in SMALL + LARGE:
        lines = compose(player.shell, size).lines()
        assert [len(line) for line in lines] == [size[0]] * size[1]
        if size in LARGE:
            assert SCREENS[screen][1] in "\n".join(lines)
            assert sum("│  ▸ " in line for line in lines) <= 1, "one selection at a time"
        elif size[0] * size[1] >= 20:
            assert "80x24" in "".join(lines).replace(" ", "")


def check_that_it_is_legible(screen, player):
    shell = player.shell
    for theme in THEMES:
        for colours, unicode in [(1 << 24, True), (256, False), (8, True), (0, False)]:
            shell.settings = shell.settings._replace(theme=theme)
            shell.terminal_appearance = Appearance(colours=colours, unicode=unicode)
            appearance, canvas = shell.appearance, compose(shell, (80, 24))
            assert SCREENS[screen][1] in "\n".join(canvas.lines())
            cells = set().union(*canvas.rows) - LEGIBLE[appearance, unicode]
            for cell in cells:
                text, (fg, bg, _, _) = appearance.text(cell), appearance.attributes(cell)
                assert unicode or text.isascii()
                assert not text.isalnum() or fg is None or fg != bg
            LEGIBLE[appearance, unicode] |= cells


def random_input(rng, size):
    x, y = (round(rng.triangular(0, side - 1)) for side in size)
    return rng.choice(
        [
            *rng.choices(SAFE_KEYS, k=4),
            *rng.choices([KEYS["down"], KEYS["enter"]], k=4),
            chr(rng.randrange(32, 127)),
            rng.choice("é漢😀ßﬃ\u0301\u202e\t"),
            f"\x1b[{rng.choice([13, 27, 32, 97, 57441])};1:{rng.randint(1, 3)}u",
            clicked(x, y),
            clicked(x, y, button=rng.choice([1, 2, 32, 64, 65])),
            pasted("".join(rng.choices("aZ9- \n\x1b\0漢\u0301😀", k=rng.choice([0, 5, 300])))),
            FOCUS_LOST,
        ]
    )


def test_no_input_breaks_it(screen, player, monkeypatch):
    monkeypatch.setenv("HOME", str(player.shell.folder))  # A prompt may offer a path there.
    go_to(screen, player)
    rng, shell = random.Random(screen), player.shell
    launcher, cells = shell.stack[0], set()
    for _ in range(120):
        if rng.random() < 0.04:
            player.resize(*rng.choice([(80, 24), (80, 24), (101, 31), (9, 4)]))
        # Several at once, with no frame between them, as on a slow link.
        inputs = (random_input(rng, player.terminal.size) for _ in range(rng.choice([1, 1, 4])))
        player.send("".join(inputs))
        player.watch(rng.choice([0, 0.1]))
        if not player.running:
            player.open(launcher)
        cells.update(*player.terminal.canvas.rows)
    assert all(text_of(cell).isprintable() for cell in cells)
    player.tell(TerminalEvent.QUIT)
    shell.writer.finish()
    assert shell.writer.failures() == []
    assert not list(shell.folder.rglob("*.damaged"))
    assert InProcessPlayer(shell.folder).shell.settings_error is None

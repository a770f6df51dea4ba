"""Whatever a display sends, a terminal ends up showing the frame."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.emulator import Emulator
from tests.term.sample_world import frame
from textquest.canvas.appearance import THEMES, TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import blank, style
from textquest.canvas.colour import BLACK, WHITE, from_256
from textquest.term.ansi_display import AnsiDisplay
from textquest.term.capabilities import Capabilities
from textquest.term.curses_display import CursesDisplay
from textquest.term.display import Display

XTERM = Capabilities("xterm-256color", 256, True, *[True] * 8)
APPEARANCE = Appearance(colours=256)
SCREEN = (80, 24)
BACKGROUNDS = (BLACK, 0x00005F, 0x123456, 0xFFFFD7)
STYLES = [
    style(fg, bg, bold) for fg in (WHITE, 0xD70000) for bg in BACKGROUNDS for bold in (False, True)
]
SPRITES = [("@", style(BLACK, 0xFFFF5F)), ("<▲>", style(0x00FF00, BLACK)), ("é", STYLES[3])]
JOURNEYS = {
    "still": lambda tick: (10, 0),
    "right": lambda tick: (tick, 0),
    "left": lambda tick: (300 - tick, 0),
    "down": lambda tick: (10, tick),
    "up": lambda tick: (10, 30 - tick),
    "diagonal": lambda tick: (tick, tick),
    "dropping frames": lambda tick: (5 * tick, 3 * tick % 20),
}

terminals = st.builds(Capabilities, **dict.fromkeys(Capabilities._fields[3:], st.booleans()))


def appearances(*colours: int):
    return st.just(APPEARANCE) | st.builds(
        Appearance, st.sampled_from(THEMES), st.sampled_from(colours), st.booleans()
    )


@st.composite
def frame_sequences(draw) -> list[Canvas]:
    """A camera wandering over a random world, with text on top and viewports that may be wrong."""
    chance = draw(st.randoms(use_true_random=True))
    width, height = draw(st.sampled_from([(30, 8), (30, 8), (9, 5), (2, 3), (1, 1)]))
    world = [[] for _ in range(height + 12)]
    for row in world:
        while len(row) < width + 12:
            cell = chance.choice(STYLES) | ord(chance.choice("    a#▄▄"))
            row += [cell] * chance.choice([1, 1, 1, 2, 3, 6, 14, 40])
    frames, x, y = [], 6, 6
    sprites = [[chance.randrange(width), chance.randrange(height), look] for look in SPRITES]
    for _ in range(draw(st.integers(2, 6))):
        x = min(max(x + chance.choice([0, 0, 1, 1, -1, -1, 4, -5]), 0), 12)
        y = min(max(y + chance.choice([0, 0, 0, 1, -1, 3, -2]), 0), 12)
        canvas = Canvas(width, height)
        for row in range(height):
            canvas.paste(0, row, world[y + row][x : x + width])
        for sprite in sprites:
            sprite[0] += chance.choice([-1, 0, 1])
            canvas.text(*sprite[:2], *sprite[2])
        for _ in range(chance.randrange(4)):
            text = chance.choice(["@", "a b", "é", "q\u0301", "界", "世界x界", "🐉", " " * 13])
            place = chance.randrange(-1, width), chance.randrange(height)
            canvas.text(*place, text, chance.choice(STYLES))
        true = [Viewport(0, height, x, y), Viewport(1, height - 1, x, y + 1, left=3)]
        false = Viewport(*(chance.randrange(-2, 12) for _ in range(5)))
        canvas.viewport = chance.choice([*true, *true, *true, false, None])
        frames.append(canvas)
    return frames


def play(
    display: Display, frames: list[Canvas], appearance: Appearance = APPEARANCE, bce: bool = True
) -> list[bytes]:
    """Check each frame on an emulator, and return what was sent for each."""
    emulator = Emulator(frames[0].width, frames[0].height, bce=bce)
    emulator.feed(b"\x1b[1;31;42mleft by the shell")
    sent = []
    for canvas in frames:
        sent.append(display.render(canvas, appearance))
        emulator.feed(sent[-1])
        assert emulator.differences(canvas, appearance) == [], sent[-1]
    return sent


def journey(name: str, length: int = 12) -> list[Canvas]:
    return [frame(SCREEN, *JOURNEYS[name](tick), tick) for tick in range(length)]


@pytest.fixture(params=[AnsiDisplay, CursesDisplay])
def display(request) -> Display:
    return request.param(XTERM)


@settings(max_examples=500)
@given(frame_sequences(), terminals, appearances(TRUE_COLOUR, 256, 16, 8, 0))
def test_ansi_shows_any_frames_on_any_terminal(frames, capabilities, appearance):
    sent = b"".join(
        play(AnsiDisplay(capabilities), frames, appearance, capabilities.erases_in_colour)
    )
    finals = set(re.findall(r"\x1b(?:\[[0-9;?]*)?(.)", sent.decode()))
    allowed = "lmHABCDK" + "".join(
        letters
        for letters, has in zip(
            ["rM", "ST", "@P", "X", "G", "d", "", "b"], capabilities[3:], strict=False
        )
        if has
    )
    assert finals <= set(allowed)


@given(frame_sequences(), appearances(256, 16, 8, 0))
def test_curses_shows_any_frames(frames, appearance):
    assert play(CursesDisplay(XTERM), frames, appearance)[0]


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (9, 5)])
@pytest.mark.parametrize("before", ["", "界"])
def test_accents_are_shown_in_the_last_cell_of_each_row(display, size, before):
    frames = []
    for text in ("q\u0301", "q", "q\u0301\u0302", "q\u0302"):
        canvas = Canvas(*size)
        for y in range(canvas.height):
            canvas.text(canvas.width - 3, y, before, STYLES[0])
            canvas.text(canvas.width - 1, y, text, STYLES[0])
        frames.append(canvas)
    assert all(play(display, frames))


@pytest.mark.parametrize("name", JOURNEYS)
def test_ansi_sends_far_less_than_curses(name):
    ansi, curses = (
        sum(map(len, play(kind(XTERM), journey(name, 6))[1:]))
        for kind in (AnsiDisplay, CursesDisplay)
    )
    assert ansi <= curses * (0.6 if name in ("still", "down", "up") else 0.4)


@pytest.mark.parametrize("name", ["right", "left", "down", "up"])
def test_shifting_pays(name):
    shifted, repainted = (
        sum(map(len, play(AnsiDisplay(capabilities), journey(name, 4))[1:]))
        for capabilities in (XTERM, XTERM._replace(shift_rows=False, scroll_region=False))
    )
    assert shifted < repainted / 2


def test_an_unchanged_frame_sends_nothing_though_the_camera_moved(display):
    first, second = frame(SCREEN, 0, 0), frame(SCREEN, 0, 0)
    second.viewport = Viewport(1, 23, 1, 1)
    assert play(display, [first, second])[1] == b""


def test_a_change_that_cannot_be_seen_sends_nothing():
    frames = [Canvas(9, 3, style(fg, BLACK) | ord(" ")) for fg in (WHITE, 0xFF0000)]
    assert play(AnsiDisplay(XTERM), frames)[1] == b""


def test_a_step_sideways_is_one_short_run():
    frames = [Canvas(*SCREEN, blank(0x00005F)) for _ in range(3)]
    for x, canvas in enumerate(frames):
        canvas.stamp(40 + x, 9, "@", WHITE)
    assert play(AnsiDisplay(XTERM), frames)[2] == b"\b @"


def test_a_lone_sprite_slides_without_its_colours_being_sent():
    frames = [Canvas(*SCREEN, STYLES[0] | ord(".")) for _ in range(3)]
    for x, canvas in enumerate(frames):
        canvas.text(40 + x, 9, *SPRITES[0])
    assert b"m" not in play(AnsiDisplay(XTERM), frames)[2]


def test_a_line_is_repeated_through_a_cell_that_is_painted_later():
    frames = [Canvas(*SCREEN), Canvas(*SCREEN)]
    frames[1].text(0, 23, "▄" * 30, STYLES[0])
    frames[1].text(12, 23, *SPRITES[0])
    assert "▄\x1b[29b".encode() in play(AnsiDisplay(XTERM), frames)[1]


def test_a_new_appearance_a_new_size_or_forgetting_repaints(display):
    emulator = Emulator(*SCREEN)
    canvas = frame(SCREEN, 0, 0)
    for appearance in (
        APPEARANCE,
        Appearance("monochrome", 0, False),
        Appearance("colour-blind", 256),
        APPEARANCE,
    ):
        emulator.feed(display.render(canvas, appearance))
        assert emulator.differences(canvas, appearance) == []
    emulator.feed(b"\x1b[5;5H\x1b[7mMessage from root")
    display.forget()
    for size in (SCREEN, (100, 30), (20, 5)):
        canvas = frame(size, 0, 0)
        emulator.resize(*size)
        emulator.feed(display.render(canvas, APPEARANCE))
        assert emulator.differences(canvas, APPEARANCE) == []


def swatches(first: int, count: int) -> Canvas:
    canvas = Canvas(40, 10)
    for place, number in enumerate(range(first, first + count)):
        colours = style(from_256(16 + number % 200), from_256(16 + number // 200))
        canvas.paste(place % 40, place // 40, [colours | ord("x")])
    return canvas


def test_curses_recycles_colour_pairs():
    frames = [swatches(first, 200) for first in (0, 150, 300, 0, 600)]
    assert all(play(CursesDisplay(XTERM), frames))


def test_curses_makes_do_with_near_colours_when_a_frame_has_too_many():
    display, emulator = CursesDisplay(XTERM), Emulator(40, 10)
    emulator.feed(display.render(swatches(0, 400), APPEARANCE))
    assert emulator.lines() == ["x" * 40] * 10
    fewer = swatches(0, 400)
    fewer.rows[:5] = Canvas(40, 5).rows
    emulator.feed(display.render(fewer, APPEARANCE))
    assert emulator.differences(fewer, APPEARANCE) == []

"""Finding true colour from a terminal's replies."""

import signal

import pytest

from tests.support.emulator import DEVICE, STYLE, VERSION
from tests.term.demo_driver import demo, ends_cleanly, shows
from textquest.canvas.appearance import Appearance
from textquest.input.decoder import Decoder
from textquest.term.colour_probe import colour_queries, shows_true_colour
from textquest.term.pacing import CURSOR_QUERY

XTERM = {STYLE: "\x1bP1$r0;48:2::1:2:3m\x1b\\", VERSION: "\x1bP>|XTerm(379)\x1b\\"}
TRUE_COLOUR_REPLIES = {
    "xterm": XTERM[STYLE],
    "kitty": "\x1bP1$r48:2:1:2:3m\x1b\\",
    "semicolons": "\x1bP1$r0;48;2;1;2;3m\x1b\\",
    "a colour space": "\x1bP1$r0;48:2:1:1:2:3;38:5:7m\x1b\\",
    "Konsole": "\x1bP>|Konsole 22.12.3\x1b\\",
    "iTerm2": "\x1bP>|iTerm2 3.5.0\x1b\\",
    "xterm.js": "\x1bP1$r0m\x1b\\\x1bP>|xterm.js(5.5.0)\x1b\\",
    "VTE 0.78": "\x1bP>|VTE(7802)\x1b\\",
    "VTE 0.70": "\x1bP0$r\x1b\\\x1b[>65;7006;1c",
}
OTHER_REPLIES = {
    "xterm that rounds": "\x1bP1$r0;48:5:16m\x1b\\" + XTERM[VERSION] + "\x1b[>41;379;0c",
    "another colour": "\x1bP1$r0;48:2::1:2:30m\x1b\\",
    "RGB read as attributes": "\x1bP1$r0;1;2;3m\x1b\\",
    "tmux": "\x1bP>|tmux 3.3a\x1b\\\x1b[>84;0;0c",
    "GNU screen": "\x1b[>83;40900;0c",
    "Terminal.app": "\x1b[>1;95;0c",
    "VTE 0.28": "\x1b[>1;2802;0c",
}


@pytest.mark.parametrize(("name", "sent"), (TRUE_COLOUR_REPLIES | OTHER_REPLIES).items())
def test_what_each_terminal_replies(name, sent):
    replies = Decoder().feed(sent.encode(), now=0)
    assert replies and any(map(shows_true_colour, replies)) == (name in TRUE_COLOUR_REPLIES)


@pytest.mark.parametrize(
    ("term", "variables", "asks"),
    [
        ("xterm-256color", {}, True),
        ("xterm", {}, True),
        ("linux", {}, False),
        ("screen-256color", {}, False),
        ("tmux-256color", {}, False),
        ("xterm-256color", {"NO_COLOR": "1"}, False),
        ("xterm-256color", {"COLORTERM": "truecolor"}, False),
    ],
)
def test_which_terminals_are_asked(guess_from, term, variables, asks):
    assert bool(colour_queries(guess_from(term, **variables))) == asks


def test_the_first_frame_does_not_wait_and_a_late_answer_redraws_it():
    with demo("ansi", "--facts", answers=False) as program:
        shows(program, "started")  # This also shows that the printed query was painted over.
        assert b"$qm" in program.output
        answers = "\x1b[1;1R" * program.output.count(CURSOR_QUERY)
        program.answers = True
        program.send(XTERM[STYLE] + XTERM[VERSION] + answers)
        shows(program, "remeasured", appearance=Appearance())
        program.signal(signal.SIGCONT)
        shows(program, "resumed", appearance=Appearance())
        program.send("q")
        assert ends_cleanly(program)
        assert b"xterm-256color, on XTerm(379)" in program.output
        assert b"Colours: millions" in program.output


def test_replies_that_come_as_it_quits_do_not_reach_the_shell():
    with demo(answers=False) as program:
        program.wait_for("started")
        program.send("q")
        program.wait_until(lambda: b"\x1b[?1049l" in program.output)
        answers = "\x1b[1;1R" * program.output.count(CURSOR_QUERY)
        program.send(XTERM[STYLE] + XTERM[VERSION] + answers)
        assert ends_cleanly(program)


@pytest.mark.parametrize(
    ("display", "env", "colours"),
    [
        ("curses", {}, 256),
        ("ansi", {"TEXTQUEST_LINK_RATE": "9"}, 256),
        ("ansi", {"NO_COLOR": "1", "TERM": "tmux-256color"}, 0),
    ],
)
def test_the_answer_does_not_lift_other_limits(display, env, colours):
    with demo(display, env=env) as program:
        program.emulator.identity = XTERM | {DEVICE: "\x1b[>65;7006;1c"}
        program.wait_for("started")
        program.send("z")
        shows(program, "z press", appearance=Appearance(colours=colours))

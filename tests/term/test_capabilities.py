"""What each kind of terminal is taken to be."""

import pytest

from textquest.canvas.appearance import TRUE_COLOUR
from textquest.term.capabilities import look_up_capabilities, read_capabilities


@pytest.mark.parametrize(
    ("term", "variables", "colours"),
    [
        ("xterm-256color", {}, 256),
        ("xterm-256color", {"COLORTERM": "truecolor"}, TRUE_COLOUR),
        ("xterm-256color", {"COLORTERM": "truecolor", "NO_COLOR": "1"}, 0),
        ("xterm-kitty", {}, TRUE_COLOUR),
        ("xterm-direct", {}, TRUE_COLOUR),
        ("xterm-16color", {}, 16),
        ("xterm", {}, 256),
        ("putty", {}, 256),
        ("screen", {"TMUX": "1"}, 256),
        ("xterm-color", {}, 8),
        ("linux", {}, 8),
        ("screen", {}, 8),
        ("screen.xterm-256color", {"COLORTERM": "truecolor"}, 256),
        ("screen-256color", {"COLORTERM": "truecolor", "TMUX": "1"}, TRUE_COLOUR),
        ("vt100", {}, 0),
        ("never-heard-of-it", {}, 256),
        ("", {}, 256),
    ],
)
def test_the_first_frame_already_has_the_right_colours(guess_from, term, variables, colours):
    guessed = guess_from(term, **variables)
    assert guessed.colours == look_up_capabilities(guessed).colours == colours


@pytest.mark.parametrize(
    ("term", "shifts", "bce"),
    [
        ("xterm-256color", True, True),
        ("never-heard-of-it", True, True),
        ("tmux-256color", True, False),
        ("screen.xterm-256color", True, False),
        ("vt100", False, False),
    ],
)
def test_shifting_and_erasing_are_used_only_where_listed(guess_from, term, shifts, bce):
    found = look_up_capabilities(guess_from(term))
    assert (found.scroll_region, found.shift_rows, found.erases_in_colour) == (True, shifts, bce)


@pytest.mark.parametrize("variables", [{}, {"COLORTERM": "truecolor"}, {"NO_COLOR": "1"}])
def test_what_is_assumed_of_the_usual_terminal_is_what_terminfo_says(guess_from, variables):
    guessed = guess_from("xterm-256color", **variables)
    assert look_up_capabilities(guessed) == read_capabilities(guessed)

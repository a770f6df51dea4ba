"""Detecting what a terminal can do: first from the environment, then from terminfo."""

import locale
import os
import re
import sys
from typing import NamedTuple

from textquest.canvas.appearance import TRUE_COLOUR
from textquest.input.terminfo import DEFAULT_TERM, load_terminfo

NO_COLOURS = re.compile(r"vt\d.*|.*-(m|mono)")
EIGHT_COLOURS = re.compile(r"(xterm|screen|tmux|putty|rxvt|linux|ansi|cons25|Eterm)([-.].*)?")
# PuTTY and xterm call themselves "xterm". terminfo lists 8 colours for these, but all have 256.
UNDERSTATED = ("xterm", "putty", "tmux")


class Capabilities(NamedTuple):
    """A terminal's features. Apart from colour, the defaults need nothing that a VT100 lacks."""

    name: str = DEFAULT_TERM
    colours: int = 256
    unicode: bool = True
    scroll_region: bool = False  # The names in these comments are terminfo's: csr and ri.
    scroll_by: bool = False  # indn and rin
    shift_rows: bool = False  # ich and dch
    erase_cells: bool = False  # ech
    go_to_column: bool = False  # hpa
    go_to_row: bool = False  # vpa
    erases_in_colour: bool = False  # bce
    repeats: bool = False  # rep, which is used only once `CharacterProbe` has seen it work.
    mouse: bool = True  # Whether mouse reports can be turned on without harm.
    wide_ambiguous: bool = False  # Whether East Asian Ambiguous characters take two columns.

    @property
    def multiplexed(self) -> bool:
        """Return whether the terminal is tmux or GNU screen, locally or across a connection."""
        return self.name.startswith(("screen", "tmux"))


def guess_capabilities() -> Capabilities:
    """Guess the capabilities from the environment, which is quick enough for the first frame."""
    name = os.environ.get("TERM") or DEFAULT_TERM
    # While GNU screen reports the mouse, it holds an Esc back until the next key, however long.
    in_screen = bool(os.environ.get("STY")) or name.startswith("screen.")
    colours = _colours(name, _colours_by_name(name))
    return Capabilities(name, colours, _has_unicode(), mouse=not in_screen)


def look_up_capabilities(guessed: Capabilities) -> Capabilities:
    """Complete guessed capabilities. For most terminals this is too slow for the first frame."""
    if guessed.name == DEFAULT_TERM:  # Most players have it, and are spared 80 ms of loading.
        return guessed._replace(
            scroll_region=True,
            scroll_by=True,
            shift_rows=True,
            erase_cells=True,
            go_to_column=True,
            go_to_row=True,
            erases_in_colour=True,
            repeats=True,
        )
    return read_capabilities(guessed)


def read_capabilities(guessed: Capabilities) -> Capabilities:
    """Complete guessed capabilities from terminfo."""
    name = guessed.name
    terminal = load_terminfo(name)

    def has(capability: str, form: str, *numbers: int) -> bool:
        """Return whether a capability has its standard form, the only one that we send."""
        sequence = getattr(terminal, capability)
        return bool(sequence) and (sequence(*numbers) if numbers else sequence).startswith(form)

    listed = terminal.number_of_colors if terminal.kind == name else _colours_by_name(name)
    return guessed._replace(
        colours=_colours(name, listed),
        scroll_region=has("csr", "\x1b[2;3r", 1, 2) and has("ri", "\x1bM"),
        scroll_by=has("indn", "\x1b[2S", 2) and has("rin", "\x1b[2T", 2),
        shift_rows=has("ich", "\x1b[2@", 2) and has("dch", "\x1b[2P", 2),
        erase_cells=has("ech", "\x1b[2X", 2),
        go_to_column=has("hpa", "\x1b[3G", 2),
        go_to_row=has("vpa", "\x1b[3d", 2),
        repeats=has("rep", "x\x1b[2b", ord("x"), 3),
        # blessed has no public way to read a flag.
        erases_in_colour=terminal._jinxed_term.tigetflag("bce") == 1,
    )


def _colours_by_name(name: str) -> int:
    if name.endswith("-direct") or name in ("xterm-kitty", "xterm-ghostty", "alacritty", "foot"):
        return TRUE_COLOUR
    if "256" in name:
        return 256
    if name.endswith(("-16color", "-88color", "-unicode")):
        return 16
    if NO_COLOURS.fullmatch(name):
        return 0
    return 8 if EIGHT_COLOURS.fullmatch(name) else 256


def _colours(name: str, listed: int) -> int:
    """Return how many colours to use, given how many are listed for the terminal's name."""
    if os.environ.get("NO_COLOR"):
        return 0
    if name in UNDERSTATED or (name == "screen" and "TMUX" in os.environ):
        listed = 256
    # GNU screen passes on the outer terminal's COLORTERM, yet garbles true colour.
    if name.startswith("screen") and "TMUX" not in os.environ:
        listed = min(listed, _colours_by_name(name))
    elif os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return TRUE_COLOUR
    return next(step for step in (TRUE_COLOUR, 256, 16, 8, 0) if listed >= step)


def _has_unicode() -> bool:
    environ = os.environ
    # Python replaces a plain C locale with this one, which hides that the player asked for it.
    replaced = sys.flags.utf8_mode and environ.get("LC_CTYPE") == "C.UTF-8"
    if replaced and not environ.get("LC_ALL") and environ.get("LANG") in ("C", "POSIX"):
        return False
    # Over SSH the locale's name is often right for the terminal, yet not installed here.
    asked = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    return bool(re.search("(?i)utf-?8", f"{asked} {locale.nl_langinfo(locale.CODESET)}"))

"""Decoding one whole character or escape sequence, regardless of what came before it."""

import re
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from textquest.core.text import printable
from textquest.input import gamepad, keyboard_layouts, terminal_replies
from textquest.input.events import NAMED_KEYS, Focus, Key, Mouse, PadPlugged, Phase
from textquest.input.terminal_replies import Reply
from textquest.input.terminfo import load_terminfo

SHIFT, ALT, CTRL, CAPS_LOCK = 1, 2, 4, 64
DESKTOP_MODIFIERS = 8 | 16 | 32  # Chords with Super, Hyper or Meta are meant for the desktop.
PHASES = {"2": Phase.REPEAT, "3": Phase.RELEASE}
PRIVATE_USE = range(0xE000, 0xF900)  # kitty uses these codes for keys that type nothing.
MOUSE_MOTION, MOUSE_WHEEL, MOUSE_EXTRA_BUTTONS = 32, 64, 128
BUTTONS: tuple[Literal["left", "middle", "right", ""], ...] = ("left", "middle", "right", "")

CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x1b": "esc",
    "\x08": "backspace",
    "\x7f": "backspace",
}
ARROWS = ("left", "right", "up", "down")
RXVT_SHIFTED_ARROWS = ("[a", "[b", "[c", "[d")
# These keys keep their names whatever modifiers are held.
UNMODIFIED_KEYS = {*ARROWS, "centre"} | {
    name for name in NAMED_KEYS if name.startswith(("left-", "right-"))
}
# This maps blessed's key names to ours, where they differ by more than spelling.
BLESSED_NAMES = {
    "escape": "esc",
    "pgup": "page-up",
    "pgdown": "page-down",
    "center": "centre",
    "begin": "centre",
    "print": "print-screen",
    "left-control": "left-ctrl",
    "right-control": "right-ctrl",
    "multiply": "*",
    "add": "+",
    "subtract": "-",
    "divide": "/",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
}
# Terminals send these sequences, but blessed knows them only under another TERM, or not at all.
EXTRA_SEQUENCES = {
    "up": "OA Oa [a",
    "down": "OB Ob [b",
    "right": "OC Oc [c",
    "left": "OD Od [d",
    "home": "OH [1;1~",
    "end": "OF [4;1~",
    "centre": "OE [G [57427;1~",
    "shift+tab": "[Z",
    "f1": "[[A [11;1~",
    "f2": "[[B [12;1~",
    "f3": "[[C [13;1~",
    "f4": "[[D [14;1~",
    "f5": "[[E",
}
# blessed knows xterm's own sequences, but loading it at such a key would stall a game for 80 ms.
XTERM_SEQUENCES = {
    "up": "[A [1;1A",
    "down": "[B [1;1B",
    "right": "[C [1;1C",
    "left": "[D [1;1D",
    "centre": "[E [1;1E",
    "end": "[F [1;1F",
    "home": "[H [1;1H",
    "insert": "[2;1~",
    "delete": "[3;1~",
    "page-up": "[5;1~",
    "page-down": "[6;1~",
    "f1": "OP",
}
OWN_KEYS = {
    sequence: name
    for name, sequences in (*EXTRA_SEQUENCES.items(), *XTERM_SEQUENCES.items())
    for sequence in sequences.split()
}

KEY = re.compile(
    r"\[(?P<code>\d+)(?::(?P<shifted>\d*)(?::(?P<base>\d*))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<phase>\d))?(?:;[\d:]*)?)?(?P<final>[u~A-FHPQS])"
)


class Keystroke(NamedTuple):
    """A key event with its physical key, since a release may come with other modifiers."""

    key: Key
    place: str


def decode_character(text: str) -> Key | None:
    """Return the key that sends `text`, which is one character or Esc and one character."""
    if len(text) == 2:
        key = decode_character(text[1])
        if key is None or key.name.startswith("ctrl+"):
            return key
        return Key(f"alt+{key.name}")
    if text in CONTROLS:
        return Key(CONTROLS[text])
    if text < " ":
        return Key("ctrl+" + (chr(ord(text) + 64).lower() if ord(text) else "space"))
    return Key(keyboard_layouts.key_name(text), text) if printable(text) == text else None


@lru_cache(maxsize=256)  # A held key sends the same sequence over and over.
def decode_sequence(
    sequence: str, term: str
) -> Keystroke | Mouse | Focus | PadPlugged | Reply | None:
    """Return the event for an escape sequence, given without its Esc, or None if it is unknown."""
    if found := re.fullmatch(r"\[(\d+);(\d+)R", sequence):
        return terminal_replies.CursorReport(int(found[2]) - 1, int(found[1]) - 1)
    if found := re.fullmatch(r"\[\?(\d+);(\d+)\$y", sequence):
        return terminal_replies.ModeReport(int(found[1]), supported=int(found[2]) in (1, 2, 3))
    if found := re.fullmatch(r"\[\?(\d+)u", sequence):
        return terminal_replies.KeyboardReport(int(found[1]))
    if found := re.fullmatch(r"\[>(\d+);?(\d*)[\d;]*c", sequence):
        return terminal_replies.DeviceReport(int(found[1]), int(found[2] or 0))
    if found := re.fullmatch(r"\[<(\d+);(\d+);(\d+)([Mm])", sequence):
        return _decode_mouse(int(found[1]), int(found[2]), int(found[3]), released=found[4] == "m")
    if sequence.startswith("[M"):
        code, column, row = (ord(byte) - 32 for byte in sequence[2:])
        return _decode_mouse(code, column, row, released=code & (MOUSE_MOTION | 3) == 3)
    if sequence in ("[I", "[O"):
        return Focus(gained=sequence == "[I")
    if event := gamepad.decode(sequence):
        return Keystroke(event, event.name) if isinstance(event, Key) else event
    if found := KEY.fullmatch(sequence):
        return _decode_modified_key(found, term)
    name = _key_name(sequence, term)
    key = Key(name, name if len(name) == 1 else "", shifted=sequence in RXVT_SHIFTED_ARROWS)
    return Keystroke(key, name) if name else None


def decode_string(string: str) -> Reply | None:
    """Return the reply in a control string, given without its Esc and terminator, or else None."""
    if found := re.fullmatch(r"P[01]\$r([\d:;]*)m", string):
        return terminal_replies.StyleReport(found[1])
    if found := re.fullmatch(r"P>\|([ -~]+)\x07?", string):
        return terminal_replies.VersionReport(found[1])
    return None


def _decode_mouse(code: int, column: int, row: int, released: bool) -> Mouse | None:
    if not 0 <= code < MOUSE_EXTRA_BUTTONS or column < 1 or row < 1:
        return None
    x, y, button = column - 1, row - 1, BUTTONS[code & 3]
    if code & MOUSE_WHEEL:
        if released or code & 2:  # 2 and 3 turn the wheel sideways.
            return None
        return Mouse("wheel-down" if code & 1 else "wheel-up", x, y)
    if code & MOUSE_MOTION:
        return Mouse("drag" if button else "move", x, y, button)
    return Mouse("release" if released else "press", x, y, button)


def _decode_modified_key(found: re.Match[str], term: str) -> Keystroke | None:
    """Decode a key in xterm's format, as kitty extends it: a code, modifiers and a phase."""
    code, final = int(found["code"]), found["final"]
    modifiers = max(int(found["modifiers"] or 1) - 1, 0)
    phase = PHASES.get(found["phase"], Phase.PRESS)
    if final == "u" and code not in PRIVATE_USE and (character := _character(code)):
        shifted, base = (_character(int(found[part] or 0)) for part in ("shifted", "base"))
        text = shifted if shifted and modifiers & SHIFT else character
        name, place = keyboard_layouts.key_name(text, base), character
        capital = bool(modifiers & SHIFT) != bool(modifiers & CAPS_LOCK)
        if len(cased := text.upper() if capital else text.lower()) == 1:
            text = cased
    else:
        name = place = _key_name(f"[{code};1{final}", term)
        text = name if len(name) == 1 else ""
    if not name or (
        modifiers & DESKTOP_MODIFIERS and phase is Phase.PRESS and name not in UNMODIFIED_KEYS
    ):
        return None
    if name == "tab" and modifiers & SHIFT:
        name = "shift+tab"
    elif modifiers & (CTRL | ALT) and name not in UNMODIFIED_KEYS:
        name, text = ("ctrl+" if modifiers & CTRL else "alt+") + name, ""
    exact = final == "u" or found["phase"] is not None
    shifted_arrow = name in ARROWS and modifiers & SHIFT > 0
    return Keystroke(Key(name, text, phase, exact, shifted_arrow), place)


def _character(code: int) -> str:
    """Return the character with this code point, or "" if it can't be typed."""
    return chr(code) if code <= sys.maxunicode and printable(chr(code)) == chr(code) else ""


def _key_name(sequence: str, term: str) -> str:
    """Return the name of the key that sends `sequence` with no modifier held, or else ""."""
    return OWN_KEYS.get(sequence) or blessed_key_name(sequence, term)


def blessed_key_name(sequence: str, term: str) -> str:
    from blessed.keyboard import resolve_sequence

    whole = "\x1b" + sequence
    keystroke = resolve_sequence(whole, *_blessed_keymap(term), final=True)
    if str(keystroke) != whole or keystroke.code is None:
        return ""
    name = (keystroke.name or "").removeprefix("KEY_").removeprefix("KP_").lower().replace("_", "-")
    name = BLESSED_NAMES.get(name, name)
    return name if len(name) == 1 or name in NAMED_KEYS else ""


@cache
def _blessed_keymap(term: str) -> tuple[Mapping[str, int], Mapping[int, str]]:
    from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences

    return get_keyboard_sequences(load_terminfo(term)), get_keyboard_codes()

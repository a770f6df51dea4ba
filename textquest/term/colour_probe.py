"""Asking a terminal whether it has true colour, since SSH seldom passes `COLORTERM` on."""

import re

from textquest.input.terminal_replies import DeviceReport, StyleReport, VersionReport
from textquest.term.capabilities import Capabilities

ColourReply = StyleReport | VersionReport | DeviceReport

# This sets a background that is in no palette, and asks for the style in force (DECRQSS).
STYLE_QUERY = b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"
VERSION_QUERY = b"\x1b[>q"  # XTVERSION.
# Terminals separate the parts with colons or semicolons, and some put a colour space before them.
KEPT_RGB = re.compile(r"(^|;)48[:;]2[:;](\d*:)?1[:;]2[:;]3(;|$)")
# xterm and tmux are left out, as either may round RGB to its palette, which turns dark colours
# grey. xterm's style report says whether it does, but tmux has no reply that tells.
TRUE_COLOUR_NAMES = re.compile(
    r"(?i)(kitty|foot|ghostty|iTerm2|Konsole|VTE|WezTerm|xterm\.js|contour|mintty|Rio)\b"
)
# Older VTE answers neither query. Its device report gives its version, as 7006 for 0.70.6.
VTE_KINDS, VTE_VERSIONS = (1, 61, 65), range(3600, 10_000)


def colour_queries(capabilities: Capabilities) -> bytes:
    """Return the queries to send, which are none unless the terminal is taken to have 256 colours.

    That spares the Linux console, which has fewer. GNU screen would pass a part of the style query
    to the outer terminal as text, and tmux never answers it.
    """
    if capabilities.colours != 256 or capabilities.multiplexed:
        return b""
    return STYLE_QUERY + VERSION_QUERY


def shows_true_colour(reply: ColourReply) -> bool:
    match reply:
        case StyleReport(parameters):
            return bool(KEPT_RGB.search(parameters))
        case VersionReport(name):
            return bool(TRUE_COLOUR_NAMES.match(name))
        case DeviceReport(kind, version):
            return kind in VTE_KINDS and version in VTE_VERSIONS

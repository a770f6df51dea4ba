"""Loading a terminal's description from blessed. That is slow, so it is done only when needed."""

import io
import os
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import blessed

DEFAULT_TERM = "xterm-256color"
FAMILIES = ("screen", "tmux", "putty", "rxvt", "linux", "vt100", "vt220")


def fallback_term(term: str) -> str:
    """Return the well-known terminal name to use in place of an unknown one.

    The family matters: `screen.xterm-256color` taken for an xterm would erase in the wrong colour.
    """
    family = next((family for family in FAMILIES if term.startswith(family)), None)
    if family is None:
        return DEFAULT_TERM
    return f"{family}-256color" if "256" in term and family in FAMILIES[:4] else family


@cache
def load_terminfo(term: str) -> "blessed.Terminal":
    """Return a blessed terminal that is attached to no tty, and so never sends queries."""
    import blessed

    # NO_COLOR would blank every capability, and TERM would be tried before our fallback.
    hidden = {name: os.environ.pop(name) for name in ("NO_COLOR", "TERM") if name in os.environ}
    try:
        # blessed imports a module of this name, so it must be a plain one.
        known = term if term.replace("-", "").isalnum() else None
        return blessed.Terminal(
            known, io.StringIO(), force_styling=True, kind_fallback=fallback_term(term)
        )
    finally:
        os.environ.update(hidden)

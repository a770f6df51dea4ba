"""The help that is true on every screen."""

from textquest.input.bindings import Action, Keymap, label
from textquest.input.events import PAD_BUTTONS
from textquest.ui.pager import Pager
from textquest.ui.shell import Shell

EVERYWHERE = """
# Everywhere
Arrows, Enter\tSelect and choose in menus. The mouse works too.
Esc\tGo back. It never loses anything: a game is kept just as it stood.
?, F1\tThis help.
F12\tSave a screenshot, as text and as HTML.
Ctrl-L\tRedraw the screen.
Ctrl-Z\tSuspend; `fg` brings the game back, paused.
Ctrl-C\tSave and quit.

# Saves and passwords
Games save by themselves, and Continue picks up the latest. Each level also has a password, which \
works on any machine with no save at all.

# If keys feel wrong
Most terminals never say when a key is let go, so a held key pauses once before it repeats. In \
Settings, set Held keys to Latch and one press keeps you moving. `textquest doctor` shows what \
your terminal can do.
"""


class HelpScene(Pager):
    pass


def key_line(shell: Shell, keymap: Keymap, action: Action) -> str:
    """A line of help: an action's first two keys, and what it does."""
    keys = [key for key in keymap.keys[action.name] if key not in PAD_BUTTONS][:2]
    names = "  ".join(label(key, shell.look.unicode) for key in keys)
    return f"{names or '(no key)'}\t{action.label}"


def show_help(shell: Shell) -> None:
    """Open the help of the nearest scene that has any, followed by the general help."""
    if not isinstance(shell.stack[-1], HelpScene):
        own = next(filter(None, (scene.help() for scene in reversed(shell.stack))), "")
        shell.push(HelpScene(shell, "Help", own + EVERYWHERE))

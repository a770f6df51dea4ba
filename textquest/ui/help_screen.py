"""The help screen, and the general help that applies everywhere."""

from textquest.input.bindings import Action, Keymap, label
from textquest.input.events import PAD_BUTTONS
from textquest.ui.pager import Pager
from textquest.ui.shell import Shell

GENERAL_HELP = """
# Everywhere
Arrows, Enter\tSelect and choose in menus. The mouse works too.
Esc\tCancel or go back, losing nothing. In play it opens the menu, and there it leaves the game. \
On the last screen, press it twice to quit.
?, F1\tThis help.
F12\tSave a screenshot, as text and as HTML.
Ctrl-L\tRedraw the screen.
Ctrl-Z\tSuspend; `fg` brings the game back, paused.
Ctrl-C\tSave and quit.

# With a pad
Buttons are named as on a SNES pad: A is on the right, B below, X above and Y on the left. In \
menus A chooses, B goes back and X removes. Y opens a board of letters wherever text is asked for.

# Saves and passwords
Games save by themselves, and Continue picks up the latest. Where a game gives a password for a \
level, it works on any machine, with no save at all.

# If keys feel wrong
Most terminals never say when a key is let go, so a held key pauses once before it repeats. In \
Settings, set Held keys to Latch and one press keeps you moving. `textquest doctor` shows what \
your terminal can do.
"""
WORDS_HELP = """
# Everywhere
Type one command on each line. Any word but quit can be shortened. Nothing happens until you type.
NUMBER or NAME\tChoose from a numbered list. A value may follow, as in Settings: speed 50.
look\tHear it all again. After a command you hear only what has changed.
look NUMBER\tHear more about one thing.
status\tHear how you stand.
back\tClose this list or question.
again\tRepeat the last command.
quit\tSave and leave. The end of input does the same.
"""
PAUSE_HELP = "Esc\tPause. Once paused, Esc leaves the game"
LOCAL_ONLY_KEYS = ("F12\t", "Ctrl-Z\t")


class HelpScene(Pager):
    """The help, which is a class of its own so that it is never opened over itself."""


def key_help_line(shell: Shell, keymap: Keymap, action: Action) -> str:
    """Return a line of help that gives an action's first two keys and its label."""
    bound = keymap.keys[action.name]
    buttons = [key for key in bound if key in PAD_BUTTONS and shell.on_pad]
    keys = buttons or [key for key in bound if key not in PAD_BUTTONS]
    names = "  ".join(label(key, shell.appearance.unicode) for key in keys[:2])
    return f"{names or '(no key)'}\t{action.label}"


def show_help(shell: Shell) -> None:
    """Open the help of the nearest scene that has any, followed by the general help."""
    if shell.in_words:
        own = next(filter(None, (scene.help_in_words() for scene in reversed(shell.stack))), "")
        shell.push(HelpScene(shell, "Help", own + WORDS_HELP))
    elif not isinstance(shell.stack[-1], HelpScene):
        own = next(filter(None, (scene.help() for scene in reversed(shell.stack))), "")
        lines = GENERAL_HELP.split("\n")
        shown = (line for line in lines if not (shell.hosted and line.startswith(LOCAL_ONLY_KEYS)))
        shell.push(HelpScene(shell, "Help", own + "\n".join(shown)))

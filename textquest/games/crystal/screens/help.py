"""Crystal's page of help, in terms of the player's own keys."""

from textquest.games.crystal.rules.actions import REQUIRED_POWERS
from textquest.ui.help_screen import PAUSE_HELP, key_help_line
from textquest.ui.shell import Shell

ADVICE = """
# One key at a time is enough
In flow mode, which is the default if your terminal reports no key releases, he runs on through \
jumps and thrusts. Press {down} to stop him, on the ground or in the air. Unless you hold the key, \
he stops by himself at a ledge, a ladder, a portal or a foe. A tap goes three cells, and Shift \
with an arrow goes one.

# Staying alive
You have ten hearts, and whatever is on red wounds you. A ! on dark red marks harm to come. \
Whatever is on bright blue is yours to take, and your yellow weapons never hurt you. \
Under water, watch your air. Lose every heart and you start the map again. Portals lead on, and \
the crystal ends the level. Shards are \
for score, and often show the way. A cracked wall may not be a wall at all. Strike an \
amber switch to lift its gate. The top bar names a switch, a portal or the crystal on the screen.

# Ground that moves
A green spring throws you high. A pale platform carries you, and waits at each end. Arrows in \
water are a current, which you can cross but not fight. A belt carries you, and your bombs. A \
toothed white ledge falls a second after you land, and soon grows back.

# Bosses
No blow hurts a boss between blue brackets. Keep off the red marks, and attack when the top bar \
says Strike. At half health a boss turns gold and changes its pattern.

# Medals
Each level gives a medal for a time within par, one for every shard, and one for a run with no \
wound and no restart. On the results, R tries the level again, and your win is kept.

"""


def help_text(shell: Shell) -> str:
    keymap, unicode = shell.keymap("crystal"), shell.appearance.unicode
    lines = ["# Crystal", PAUSE_HELP]
    for action in keymap.actions:
        earned = ", once earned" if action.name in REQUIRED_POWERS else ""
        lines.append(key_help_line(shell, keymap, action) + earned)
    return "\n".join(lines) + "\n" + ADVICE.format(down=keymap.hint("down", unicode))[:-1]

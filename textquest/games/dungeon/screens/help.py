"""The dungeon's help page, which names the keys that the player has bound."""

import re

from textquest.games.dungeon.screens.palette import glyphs_for
from textquest.ui.help_screen import PAUSE_HELP, key_help_line
from textquest.ui.hud import fill_in_keys
from textquest.ui.shell import Shell

ADVICE = """
# What you see
Whatever is red can hurt you, and creatures are on bright red. Things on blue are yours to take.
××\tAn attack is about to land here.
::\tSpikes. They turn to ▴ before they rise.
°◦\tA pool of poison.
╠▸\tA dart hole, in a wall.
═▸\tA dart.
••\tSomething's eyes, in the dark.
{}\tA powder keg. A blow lights it, and it explodes.
¡¡\tA brazier. It only gives light.

The side bar names what is in sight. Under each creature are its health, and the damage that your \
weapon does to it with an average hit. An arrow points to a creature that is off the screen.

# Walking
In flow mode, which is the default if your terminal reports no key releases, you walk on through \
an attack, and {stop} stops you. Unless you hold the key, you stop by yourself at danger or a side \
passage. A tap goes two or three tiles, and Shift with an arrow goes one.

# Fighting
Every attack marks its tiles in red before it lands: step out of them. Until it lands, the \
creature shows a ! and is braced, so your blows do little. A creature that has \
missed shows a 2: it can't dodge, and your next blow on it counts double. Your weapon turns by \
itself to a creature in reach. If a hit says “resists” or “immune”, try another weapon; the \
bestiary, under {select}, remembers what you learn. A bomb hurts everyone within two tiles, \
you too.

The top bar has your hearts, weapon, arrows (»→), bombs (●'), keys (○╥), place and score.

# Sneaking and running
zZ\tAsleep. Keep away, and don't fight near it.
z?\tStirring. A step or two nearer will wake it.
!\tIt has noticed you, and will follow you even through doors.
▼\tA guardian. What it wards is caged until you slay it.

A guardian is always braced, except just after it has missed. When it wakes, so does everything \
that you have left alive nearby. Creatures that you pass give no points, and drop nothing.

# Aiming
Where the terminal reports releases, hold {attack} to see the cursor and let go to strike. \
Elsewhere it strikes at once; but with a bow and Tell's Ring one press aims and the next shoots.

# Secrets
╳╱\tA cracked wall. Set a bomb beside it.
◘\tA switch in a wall. Walk into it, or strike it, to lift a slab.
˙·\tDust stirring in a wall. Walk through.
≈∼\tA draught from the floor. The staircase is under it.

Each level has a key for every gate. Four pieces of heart make a heart. If you die in the \
campaign, the level starts again with what you brought into it.
"""
ENDLESS_ADVICE = """
# The endless caverns
Finish twelve depths to win. You have one life, and your wounds go down the stairs with you. \
Stay too long on a depth and something comes for you: the top bar counts down to it.

╤╤\tAn altar gives one of three things. Step on it to look; the clock stops.
$$\tA shop takes gold, which comes from treasure.
♥$\tA bargain takes hearts, for good.
╔╗\tA vault names the fight that it costs.
!?\tA flask. Your belt holds three, and you learn each kind by using it.
★\tAn elite, or with more stars a boss.
♦\tAfter your hearts: a hit that will do no harm.

{use_1}, {use_2} and {use_3} use your flasks, and one that is thrown aims itself. A pad's X uses \
the first. Any can be used from the equipment screen, which also describes your relics. The foot \
of the side bar names a relic as it acts.

♠♠\tFire. It runs along oil.
∞∞\tGas. It poisons, and explodes in fire.
øø\tOil.
∼∼\tWater. It puts fire out, and carries lightning.
╱\tIce. Frost makes it from water, even deep water.

The elements treat you and the creatures alike. Whoever they have touched is half coloured, and \
the side bar says what that means. The codex, under {select}, keeps what you learn.
"""


def help_text(shell: Shell, endless: bool = False) -> str:
    """Return the help. In an endless run, the part about that mode comes first."""
    keymap = shell.keymap("dungeon")
    keys = "\n".join(key_help_line(shell, keymap, action) for action in keymap.actions)
    advice = ENDLESS_ADVICE + ADVICE if endless else ADVICE + ENDLESS_ADVICE
    advice = re.sub(r"(?m)^..(?=\t)", lambda pair: glyphs_for(pair[0], shell.appearance), advice)
    advice = fill_in_keys(advice, keymap, shell.appearance.unicode)
    return f"# Caverns of Serpentile\n{PAUSE_HELP}\n{keys}\n{advice}"

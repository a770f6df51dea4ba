"""Quest Creator's help text, with the player's own keys. The manual says the same."""

from textquest.games.tactics.kit import KIT
from textquest.ui.help_screen import key_help_line
from textquest.ui.shell import Shell

MANUAL = """\
# Quest Creator
Pick a party and a quest, spend your gold in town, and step through the portal. The goal is to \
find a thing, to defeat a boss or every enemy, to survive, or to bring someone to a place. The \
line under the field always says what you can do next.

# Your turn
Heroes who can still act are lit, and act in any order. Each may move and then do one thing: \
attack, cast, change equipment, use or give an item, open a box, or stay. The turn ends when all \
have acted, or on End turn.

Pick a marked cell to move there. Pick a lit enemy to see the forecast and attack. For a blow or a \
spell, the hero walks into range first if need be. Pick another hero to choose them. With no enemy \
in reach, Target points at the cell that leads towards one. Cancel takes back a move. Undo takes \
back any order until dice are rolled.

Right-click anyone for their stats, and click the count of enemies for a list of them. Point at \
the edge of the field, turn the wheel, or click and drag on the small map to scroll. Any key or \
click skips the enemy's turn.

# On the field
$$\tA treasure box. Open it from alongside.
$x\tA box that is locked until its guard falls. Point at it to see who that is.
◄►\tThe portal. One hero stepping on it takes everyone to town.
◊◊\tThe place that someone must be brought to.
??\tAn enemy will arrive here. The top of the field says when.
os\tSmall letters on dark red: an enemy that is waiting.
Os\tA capital on bright red: it hunts, or has a hero within reach.
[  ]\tThe cursor.
!\tAn enemy could strike here next turn. Danger shows them all, as red dots beyond your reach.
AR Ar ar\tWithout colour: a hero who is chosen, ready, or has acted.

Enemies are always on red. Heroes are on cyan, which is paler when chosen and green once they \
have acted. A wounded enemy shows ¾, ½ or ¼ for the HP that it has left. A wounded hero has blue \
letters, and shows ¼ below a third. With few colours, a wound reverses the second letter instead. \
Point at anyone for the figures. The top of the field has a key to the marks in view.

Lava does no harm, and only blocks the way. A boss has yellow letters, and a thing to find is \
green. Within a quest, each kind of enemy has letters of its own, from its name.

Under the field are listed the enemies that could strike the cell at the cursor, with the damage \
of each hit. This counts spells aimed at a hero nearby, and supposes that the other heroes stay \
where they stand, and that none falls, is pushed or has a shield. Map shows the whole field, at \
half size if need be.

# Fighting
A blow lands with the attacker's Hit %, and does from AP to twice AP, less the target's DP. A \
spell never misses, costs MP, and does its damage less the target's Resist % to everyone in its \
area, friends and caster too. The forecast lists them all, and lights on yellow each hero who \
would be struck. Enemies avoid hitting each other, and some heal or shield their side. Scrolls are \
never used up.

Some spells, weapons and potions have effects. A harmful one takes hold only if the hit costs HP. \
A second dose renews an effect, and doesn't add to it. An effect's sign replaces the unit's second \
letter.

Stun *\tLoses a turn, and then can't be stunned for two turns. A boss is never stunned.
Slow ↓\tHas half its Movement.
Poison %\tLoses HP after each of three turns, but never its last HP, and gets half of any healing.
Shield )\tAbsorbs that much damage, for up to three turns.
Push\tIs driven straight back until something is in the way. A boss is never pushed.
Cure\tEnds poison, slow and stun.

The bestiary has every enemy, with the damage that each hero would deal and take. It is in the \
town's menu, and on the field under Menu and in the list of enemies.

Blows and spells need range and a line of sight. Distance is counted in four directions. Water and \
fences block movement, but not sight. Friends can be walked through.

Defensive\tGuards its post, and strays only a little to attack.
Offensive\tWaits until it sees a hero that it can reach.
Aggressive\tHunts the nearest hero, seen or not.

In the included quests and in new ones, a wounded enemy and those who see it turn aggressive. A \
steadfast one does so only if it is wounded itself. Inspect an enemy to see when it chases, and \
what it guards. Some are best left alone; the story says which to go round.

# Events and allies
Things happen in some quests: people speak, more enemies come, a way opens. Enter turns a page of \
dialogue, Esc skips the rest, and the log keeps it all. An order that sets something off can't be \
undone.

An ally takes your orders like a hero, but for that quest only. It leaves with its own things, and \
it can't be given any or take the portal. The list of heroes marks an ally with +, or with ♥ if \
its fall loses the quest.

To survive, last until the turns under the field run out, or until no enemy is left or due. To \
bring someone to a place, end that ally's move on the marked ground.

# Town
Town heals everyone and revives the fallen. A party that is wiped out wakes there, and loses only \
what it had gathered on that quest. Shops buy at half price, and anything done in town can be \
undone until you set out.

Each adventure is made for a new party, playing its ten quests in order. The list of quests marks \
those that you have won.

A box or a reward pays a party once, and a saved party remembers what it has taken. Enemies come \
back and drop their gold each time, so a party that has fallen behind can always earn more. In a \
quest with guards, though, each enemy pays only once until the quest is won.

Most quests are made for six heroes. Hire heroes leads to the inn, where any hero joins for 250 \
gold. Outfit the party offers to hire those that you lack for this quest or the one after it.

HP and MP are three times Endurance and Mana. AP is half of Strength and Hit % is Dexterity, each \
plus the weapon's own. Movement is a tenth of Agility. A hero carries 12 things, and equipment \
counts only when it is worn.

# Saving
The game saves itself after each order, in town, and however you leave it. Save game keeps a copy \
under a name, and Save the party keeps your heroes for any new game.

# With a pad
The D-pad is the cursor. A confirms, B backs out, X inspects, Y has every order and the whole \
field, L and R go round the heroes or the targets, Select shows danger and Start is the menu.
"""


def help_text(shell: Shell) -> str:
    keymap = shell.keymap(KIT.name)
    keys = "\n".join(key_help_line(shell, keymap, action) for action in keymap.actions)
    return f"{MANUAL}\n# Keys\n{keys}\nEsc\tCancel; with nothing to cancel, the menu\n"

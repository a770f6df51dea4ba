"""The help pages of the party editor and the quest editor. The manual has the same text."""

PARTY_HELP = """\
# Making a party
A party has a name, some gold and one to six heroes. Add offers the 34 presets and a custom hero. \
Enter or a click opens a hero, and any change to a preset makes it your own.

A hero's six stats run from 1 to 100 and share 400 points. Left and Right change a stat by one \
point, and PgUp and PgDn by ten. You can also type the number, or click on its bar. A race or a \
class can be picked or typed.

Equipment is bought in town. Once saved, the party is under Your own in New game.

A, X\tAdd a hero, or remove one.
U, Y\tUndo and redo.
O\tMore: New, Load and Save as.
S, Esc\tSave, and leave. Unsaved work is kept as a draft if the terminal closes.
"""

QUEST_HELP = """\
# Making a quest
Add some enemies, write the story under Quest, then Test it and Save. It is then under Your own in \
the list of quests, and its one file is all that a friend needs.

A Add\tEnemies, boxes, a boss, a thing to find, the portal, terrain, an ally or an event. \
Enter or a click then places it, as often as you like.
Q Quest\tIts title, story, goal, reward, difficulty, scenery and size. All are optional.
T Test\tPlay it now, and come back.
B Bots\tEstimate its difficulty.
O More\tNew, Load and Save as.

The goal is to defeat all enemies, until you place a boss or a thing to find. There is room for 50 \
enemies and 50 boxes, on ground that can be walked on.

Edit changes one enemy, and Copy then places more like it. Any change to a preset makes it a \
custom enemy, whose gold follows its strength until you set it yourself.

Under Abilities an enemy can be made a guard. Each box, and the thing to find, is then locked \
until its nearest guard falls. Chase, under Quest, makes wounded enemies pursue the party, and is \
on in a new quest.

# Events
Events, under Quest or Add, lists what happens in the quest. An event waits for a turn, a hero \
entering an area, someone falling or a box being opened. Then it may have dialogue, bring enemies \
or an ally, change how enemies behave, or open terrain. Two presses of Enter mark the corners of \
an area.

Place reinforcements and allies where they will arrive. An event names enemies by their name, or \
by a tag that you give them in their form. On the map a ? marks whoever comes later, and an area \
shows its event's number, with a slash where terrain opens. Edit opens that event.

Events follow whatever you move or rename. Deleting someone takes them out of the events, but an \
event that waits for them stays, with a warning. Goal, under Quest, also offers surviving some \
turns, and bringing an ally to a place.

# Warnings and bots
A warning names what can't be reached, and an enemy that can't move, cast its spell or be hurt. \
Warnings and Test use the War Party, cut to the quest's party size. Its equipment is worth 600 \
gold at difficulty 1, rising to 130,000 at 10.

The estimate is the lowest difficulty at which the expert bot wins five times out of five, with at \
most five heroes down in all. If a bot that only charges also wins, the quest needs little \
thought.
"""

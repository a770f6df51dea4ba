"""The text of a party and of two quests, which use most of what their files may hold."""

from tests.games.tactics.scenes import hero
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.party import Party

PARTY = """\
format = 1
name = "Zoë's Own"
[[heroes]]
preset = "Arn"
worn = ["Wood Spear", "Oak Band"]
pack = ["Mjollnir (Hammer)"]
[[heroes]]
name = "Zoë"
gender = "female"
race = "Half-elven"
class = "Cook"
picture = "quin"
endurance = 50
strength = 50
dexterity = 50
agility = 50
intelligence = 100
mana = 100
"""
QUEST = """\
format = 1
title = "Café Raid"
background = "forest"
rows = '''
..........#
.@.,s,..*.#
...,,,.b.1
~~~~s..
'''
[goal]
name = "the Urn"
[reward]
gold = 200
[[enemies]]
mark = "s"
preset = "Slime"
[[enemies]]
mark = "b"
preset = "Orc Shaman"
name = "Old Grub"
endurance = 90
behaviour = "defensive"
[[enemies]]
at = [6, 3]
name = "Blob"
endurance = 60
strength = 60
dexterity = 60
agility = 60
intelligence = 60
mana = 60
spell = "Shock"
[[boxes]]
mark = "1"
thing = "Odin's Spear"
"""


# The first hero starts at (2, 1), beside the box.
WALLED_QUEST = """\
format = 1
background = "forest"
rows = '''
##############
#..1....#...s#
#.@.....#...A#
#......r#....#
##############
'''
[[enemies]]
mark = "s"
preset = "Slime"
[[enemies]]
mark = "r"
preset = "Giant Rat"
[[boxes]]
mark = "1"
gold = 70
tag = "bait"
[[allies]]
mark = "A"
preset = "Jane"
pack = ["Healing Potion", "Dagger"]
"""


def battle_with(more, party=None, heroes=1, source=WALLED_QUEST):
    """Begin a quest that has the TOML of `more` added to its text."""
    party = party or Party("Test", 0, (hero("ann", "claymore"),) * heroes)
    return Progress("./q", quests.parse_quest("q", source + more), party).set_out(seed=1)

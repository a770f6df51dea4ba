"""The dungeon's help for word mode, which is also a language model's instructions."""

HELP = """# Caverns of Serpentile
You walk through dark caverns, seen from above and joined by doors. Find the stairs to win.
Type explore until you see something, go to what you want, and attack what is in your way. \
Keys open gates, switches lift slabs, and bombs break cracked walls.
Time passes only during a command, and a command stops early if there is something to decide.
Every attack marks its tiles, which signs call red, before it lands. \
Then type dodge, or attack to step aside and strike back. \
A creature that is braced takes little harm, and one that is off balance takes double.
explore\tHead for what you haven't seen, through doors too.
go NUMBER\tWalk to a thing, and take it, open it or pass through. Also: go door.
attack NUMBER\tClose with a creature and strike it. With no number, the nearest.
dodge\tKeep clear until the marked attacks have landed.
use\tGo to the nearest switch, gate or stairs, and use it.
bomb\tSet a bomb here or, with a number, beside that thing. Then get clear.
wield NAME\tChange weapon. look NUMBER tells what each does to a creature.
left, right, up, down\tWalk until something stops you, or as in: left 3.
north, south, east, west\tThe same, with north for up. Or type n, s, e or w.
northeast, northwest, southeast, southwest\tWalk diagonally. Or type ne, nw, se or sw.
wait\tLet a second pass, or more, as in: wait 3.
map\tList everything that you know of in this level.
menu\tOpen the menu, which has the password.
A bot's actions work too, each for a thirtieth of a second, or for eight as in: right+attack 8.
"""
FLASK_HELP = "flask NAME\tDrink a flask from your belt, or throw it at the nearest creature.\n"
ENDLESS_HELP = f"""# The endless caverns
You have one life. Slay the boss of the twelfth depth to win. Fire, water, frost, lightning, gas \
and oil act on you and on creatures alike. Something comes for a hero who lingers on a depth.
{FLASK_HELP}\
Go to an altar, a shop, a bargain or a vault to hear what it offers.
"""

"""Crystal's help for word mode, which is also a language model's instructions."""

HELP = """# Crystal
You run and jump through a level that is seen from the side. Reach its crystal to win.
A level has several maps, joined by portals. Type explore until you see a portal or the crystal, \
and then go to it. If a gate or rubble bars the way, attack its switch or the rubble.
Time passes only during a command, and a command stops early if there is something to decide.
Distances are in cells. You walk up a step of 1, and a jump goes 4 up and 10 across.
explore\tHead for ground that you haven't seen. You may add left or right.
go NUMBER\tRun, jump and climb to a thing, keeping out of harm. Also: go portal.
attack NUMBER\tClose with a creature, spike, switch or rubble, and strike it. Also: attack left.
dodge\tKeep out of harm until the marked attacks have passed.
use\tGo to the nearest switch, portal or crystal, and use it.
jump\tJump once: jump left, jump right, or with Crystal Jump, jump high.
left, right, up, down\tWalk, climb or swim until something stops you, or as in: left 3.
north, south, east, west\tThe same, with north for up. Or type n, s, e or w.
bomb\tDrop a Crystal Bomb, once earned: bomb left, or bomb right.
wait\tLet a second pass, or more, as in: wait 3.
map\tList everything that you know of on this map.
menu\tOpen the menu, which has the password.
A bot's actions work too, each for a thirtieth of a second, or for eight as in: right+jump 8.
"""

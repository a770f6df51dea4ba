"""A battle's help for word mode, which is also a language model's instructions."""

HELP = """# Quest Creator
Meet the goal. Each turn, every hero may move and then act once, and then the enemies do the same.
An order is for the hero who is to act, and directions are from that hero. To order another, \
begin with the name, as in: Ann attack 7.
Enemies that are waiting come when a hero is near. Fight a few at a time.
attack NUMBER\tWalk into range if need be, and strike. With no number, strike the nearest.
go NUMBER\tWalk toward it, or as in: go 3 left 2 up. A hero with nothing to do then stays.
cast SPELL NUMBER\tWalk into range, and cast. With no number, hear what it would do.
open\tOpen a treasure box that is in reach.
use\tDrink a potion, as in: use healing. On its own, list the hero's things.
dodge\tWalk to the safest cell in reach.
stay\tEnd this hero's turn.
all ORDER\tGive every hero who can the same order, as in: all go 7, or all attack.
hero NAME\tChoose who acts next.
end\tEnd the turn for everyone.
undo\tTake back an order, unless dice were rolled.
look NUMBER\tHear a unit's figures. look 2 left 1 up tells of that cell, and its danger.
equip\tChange a weapon or armour.
magic\tList the hero's spells.
log\tHear the whole battle so far.
map\tList everything on the field.
menu\tOpen the menu, with the story and the password.
A bot's actions work too, such as: move 0 12 7.
"""

"""The menus that a hero's orders open."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from textquest.core.text import sentence
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.actions import neighbours, why_not_cast
from textquest.games.tactics.rules.items import SLOTS, Thing
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.screens.battle_controller import Commander
from textquest.games.tactics.screens.descriptions import (
    BEHAVIOURS,
    effect_words,
    spell_words,
    swap_words,
)
from textquest.games.tactics.screens.dialogs import CANCEL, Popup
from textquest.games.tactics.screens.enemy_legend import chief_attack, kind_words, kinds_of
from textquest.ui.menu import Item

ORDERS = {
    "move": "Move",
    "attack": "Attack",
    "magic": "Magic",
    "equip": "Equip",
    "items": "Items",
    "open": "Open",
    "stay": "Stay",
    "cancel": "Cancel",
}
LISTED = {
    **{name: ORDERS[name] for name in ("attack", "magic", "open", "stay", "items", "equip")},
    "undo": "Undo",
    "enemies": "List the enemies",
    "log": "Combat log",
    "end_turn": "End turn",
}
WIDE, WIDEST = 66, 78


def list_orders(commander: Commander, do: Callable[[str], None]) -> None:
    """Everything that can be done now, for a pad or for a player who doesn't know the keys."""
    idle = "attack" if "attack" not in commander.orders.verbs else ""
    names = (name for name in LISTED if name != idle and not commander.why_not(name))
    items = (Item(LISTED[name], partial(do, name)) for name in names)
    commander.shell.push(
        Popup(commander.shell, commander.orders.hero.name, "", *items, CANCEL, width=26)
    )


def list_scrolls(commander: Commander) -> None:
    ally = commander.orders.hero
    items = []
    for scroll in dict.fromkeys(ally.hero.pack):
        if scroll.spell and (reason := why_not_cast(ally, scroll)):
            items.append(
                Item(scroll.name, _refusal(commander, f"{ally.name} {reason}"), reason, alarm=True)
            )
        elif scroll.spell:
            items.append(
                Item(scroll.name, partial(commander.aim, scroll.spell), spell_words(scroll.spell))
            )
    _offer(commander, "magic", f"Magic: {ally.mp} MP", items)


def list_gear(commander: Commander) -> None:
    ally = commander.orders.hero
    spare = (thing for thing in dict.fromkeys(ally.hero.pack) if thing.kind in SLOTS)
    swaps = [*((thing, False) for thing in spare), *((thing, True) for thing in ally.hero.worn)]
    items = [
        Item(
            f"{'Take off' if worn else 'Equip'} {thing.name}",
            partial(commander.play, f"{'unequip' if worn else 'equip'} {ally.id} {thing.id}"),
            note=swap_words(ally.hero, thing, worn) + ". It takes the hero's action.",
        )
        for thing, worn in swaps
    ]
    _offer(commander, "equip", "Equip", items)


def list_things(commander: Commander) -> None:
    hero = commander.orders.hero.hero
    items = [
        Item(
            thing.name + f" ×{count}" * (count > 1),
            partial(_handle_thing, commander, thing),
            "worn" if thing in hero.worn else effect_words(thing),
        )
        for thing, count in Counter(hero.pack + hero.worn).items()
    ]
    _offer(commander, "items", "Items", items)


def list_enemies(commander: Commander) -> None:
    """Picking a kind puts the cursor on the nearest of them."""
    here = commander.orders.hero.cell
    items = []
    for kind in kinds_of(commander.field):
        foe = min(kind, key=lambda foe: distance(foe.cell, here))
        sheet, label = foe.sheet, f"{picture(foe.picture).glyph} {kind_words(kind)}"
        attack, power, reach = chief_attack(foe)
        threat = f"HP {sheet.hp}, {attack} {power}, move {sheet.movement}, range {reach}"
        guard = f"DP {sheet.defense}, Resist {sheet.resist}%."
        casts = "".join(f" {spell.name}: {spell_words(spell)}." for spell in foe.spells)
        natures = (words for n, words in BEHAVIOURS.items() if any(f.behaviour == n for f in kind))
        note = "\n".join((guard + casts, *natures))
        items.append(Item(label, partial(commander.go_to, foe.cell), threat, note))
    _offer(commander, "enemies", "Enemies", items, width=WIDEST)


def ask_about_portal(commander: Commander, commands: Sequence[str]) -> None:
    won = commander.field.phase != "seeking"
    text = "The quest is won." if won else "The quest isn't won yet, and will begin afresh."
    go = Item("Go to town", partial(commander.play, *commands))
    text += " The party keeps all that it has gathered."
    commander.shell.push(Popup(commander.shell, "Take the portal?", text, go, Item("Stay here")))


def _handle_thing(commander: Commander, thing: Thing) -> None:
    ally = commander.orders.hero
    what = f"{ally.id} {thing.id}"
    commands = [("Use", f"use {what}")] * (thing.kind == "potion")
    friends = neighbours(commander.field, ally)
    commands += [(f"Give to {friend.name}", f"give {what} {friend.id}") for friend in friends]
    commands.append(("Discard", f"discard {what}"))
    items = []
    for label, command in commands:
        reason = commander.sortie.battle.refusal(command)
        items.append(
            Item(label, partial(commander.play, command), note=reason and sentence(reason))
        )
    text = effect_words(thing) + "." + "\nOnly a hero alongside can be given it." * (not friends)
    commander.shell.push(Popup(commander.shell, thing.name, text, *items, CANCEL))


def _offer(
    commander: Commander, name: str, title: str, items: list[Item], width: int = WIDE
) -> None:
    if reason := commander.why_not(name):
        commander.complaint = reason
    else:
        commander.shell.push(Popup(commander.shell, title, "", *items, CANCEL, width=width))


def _refusal(commander: Commander, reason: str) -> Callable[[], None]:
    def refuse() -> None:
        commander.complaint = sentence(reason)

    return refuse


MENUS = {
    "magic": list_scrolls,
    "equip": list_gear,
    "items": list_things,
    "enemies": list_enemies,
}

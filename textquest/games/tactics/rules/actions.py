"""The commands that a hero can be given in battle. An illegal one changes nothing."""

from collections.abc import Callable, Iterator

from textquest.core.errors import IllegalAction
from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import NOBODY, Ally, Deed, Field, Unit
from textquest.games.tactics.rules.commands import Command
from textquest.games.tactics.rules.items import SLOTS, Spell, Thing
from textquest.games.tactics.rules.movement import reachable, stops, strides, walk_to
from textquest.games.tactics.rules.quest import Treasure
from textquest.games.tactics.rules.terrain import distance


def move(field: Field, ally: Ally, command: Command) -> None:
    if ally.moved:
        raise IllegalAction(f"{ally.name} has already moved")
    if command.cell == ally.cell:
        raise IllegalAction(f"{ally.name} is there already")
    walked = strides(field, ally)
    if command.cell not in stops(field, ally, walked):
        raise IllegalAction(f"{ally.name} can't get there this turn")
    walk_to(field, ally, command.cell, walked)
    ally.moved = True


def attack(field: Field, ally: Ally, command: Command) -> None:
    combat.strike(field, ally, _aim(field, ally, None, command.cell))


def cast(field: Field, ally: Ally, command: Command) -> None:
    scroll = ally.hero.find(command.thing)
    if not scroll.spell:
        raise IllegalAction(f"{scroll.name} is not a scroll")
    if reason := why_not_cast(ally, scroll):
        raise IllegalAction(f"{ally.name} {reason}")
    target = _aim(field, ally, scroll.spell, command.cell)
    if not _does_good(field, ally, scroll.spell, target):
        raise IllegalAction(f"{target.name} is not hurt")
    combat.cast(field, ally, scroll.spell, target)


def use(field: Field, ally: Ally, command: Command) -> None:
    potion = ally.hero.find(command.thing)
    if potion.kind != "potion":
        raise IllegalAction(f"{potion.name} is not a potion")
    if not would_help(ally, potion):
        raise IllegalAction(f"{ally.name} has no need of it")
    ally.become(ally.hero.without(potion))
    field.deeds.append(Deed("use", ally.cell, ally.id, what=potion.id))
    combat.heal(field, ally, ally, potion.restores_hp, potion.id)
    if restored := min(potion.restores_mp, ally.sheet.mp - ally.mp):
        ally.mp += restored
        field.deeds.append(Deed("refresh", ally.cell, ally.id, ally.id, restored, potion.id))


def rearrange(field: Field, ally: Ally, command: Command) -> None:
    hero = ally.hero
    change = {"equip": hero.equipping, "unequip": hero.unequipping, "discard": hero.without}
    ally.become(change[command.verb](hero.find(command.thing)))
    field.deeds.append(Deed(command.verb, ally.cell, ally.id, what=command.thing))


def give(field: Field, ally: Ally, command: Command) -> None:
    thing, friend = ally.hero.find(command.thing), field.heroes[command.friend]
    if friend not in neighbours(field, ally):
        raise IllegalAction(f"{friend.name} is not standing next to {ally.name}")
    friend.become(friend.hero.given(thing))
    ally.become(ally.hero.without(thing))
    field.deeds.append(Deed("give", friend.cell, ally.id, friend.id, what=thing.id))


def open_box(field: Field, ally: Ally, command: Command) -> None:
    if command.cell not in boxes_beside(field, ally):
        raise IllegalAction(f"there is no box there next to {ally.name}")
    if not _can_carry(field, field.boxes[command.cell]):
        raise IllegalAction("nobody has room for what is inside; discard something first")
    field.deeds.append(Deed("open", command.cell, ally.id))
    collect(field, field.boxes.pop(command.cell), command.cell, ally)


def stay(field: Field, ally: Ally, command: Command) -> None:
    field.deeds.append(Deed("stay", ally.cell, ally.id))


# Each verb has a syntax and a function. All but the free verbs finish the hero's turn.
ACTIONS: dict[str, tuple[str, Callable[[Field, Ally, Command], None]]] = {
    "move": ("HERO X Y", move),
    "attack": ("HERO X Y", attack),
    "cast": ("HERO SPELL X Y", cast),
    "use": ("HERO THING", use),
    "equip": ("HERO THING", rearrange),
    "unequip": ("HERO THING", rearrange),
    "discard": ("HERO THING", rearrange),
    "give": ("HERO THING FRIEND", give),
    "open": ("HERO X Y", open_box),
    "stay": ("HERO", stay),
}
FREE = ("move", "discard")


def actions_of(field: Field, ally: Ally) -> Iterator[str]:
    """Yield every legal command for a hero who is ready."""
    number, hero = ally.id, ally.hero
    for target in combat.targets(field, ally):
        yield f"attack {number} {spelt(target.cell)}"
    for spell in ally.spells:
        for target in combat.targets(field, ally, spell) if spell.mp <= ally.mp else []:
            if _does_good(field, ally, spell, target):
                yield f"cast {number} {spell.id} {spelt(target.cell)}"
    for cell in boxes_beside(field, ally):
        if _can_carry(field, field.boxes[cell]):
            yield f"open {number} {spelt(cell)}"
    yield from (f"move {number} {spelt(c)}" for c in reachable(field, ally) if c != ally.cell)
    yield f"stay {number}"
    friends = [friend for friend in neighbours(field, ally) if friend.hero.has_room]
    for thing in dict.fromkeys(hero.things):
        if would_help(ally, thing):
            yield f"use {number} {thing.id}"
        if thing.kind in SLOTS and thing in hero.pack and not hero.why_not(thing):
            yield f"equip {number} {thing.id}"
        if thing in hero.worn:
            yield f"unequip {number} {thing.id}"
        yield from (f"give {number} {thing.id} {friend.id}" for friend in friends)
        yield f"discard {number} {thing.id}"


def spelt(cell: Point) -> str:
    """Return a cell as it is written in a command."""
    return f"{cell[0]} {cell[1]}"


def why_not_cast(ally: Ally, scroll: Thing) -> str:
    """Return the reason that a hero can't cast a scroll now, or "" if the hero can."""
    cost = scroll.spell.mp if scroll.spell else 0
    return ally.hero.why_not(scroll) or (f"needs {cost} MP" if cost > ally.mp else "")


def would_help(ally: Ally, potion: Thing) -> bool:
    heals = potion.restores_hp > 0 and ally.hp < ally.sheet.hp
    return heals or (potion.restores_mp > 0 and ally.mp < ally.sheet.mp)


def neighbours(field: Field, ally: Ally) -> list[Ally]:
    return [friend for friend in field.heroes_up() if distance(friend.cell, ally.cell) == 1]


def boxes_beside(field: Field, ally: Ally) -> list[Point]:
    return [cell for cell in field.terrain.exits[ally.cell] if cell in field.boxes]


def collect(field: Field, treasure: Treasure, cell: Point, finder: Ally | None = None) -> None:
    """Give a treasure to its finder, or else to any hero with room, or else sell it."""
    who = finder.id if finder else NOBODY
    field.earn(treasure.gold, cell, who)
    if not (thing := treasure.thing):
        return
    able_first = sorted(field.heroes, key=lambda ally: bool(ally.hero.why_not(thing)))
    for ally in [finder, *able_first]:
        if ally and ally.hero.has_room:
            ally.become(ally.hero.given(thing))
            field.deeds.append(Deed("gain", cell, who, ally.id, what=thing.id))
            return
    field.earn(thing.resale, cell, who, sold=thing.id)


def _can_carry(field: Field, treasure: Treasure) -> bool:
    return not treasure.thing or any(ally.hero.has_room for ally in field.heroes)


def _aim(field: Field, ally: Ally, spell: Spell | None, cell: Point) -> Unit:
    for target in combat.targets(field, ally, spell):
        if target.cell == cell:
            return target
    wanted = "hero" if spell and spell.heals else "enemy"
    raise IllegalAction(f"{ally.name} has no {wanted} there in range and in sight")


def _does_good(field: Field, ally: Ally, spell: Spell, target: Unit) -> bool:
    """Return False for a healing spell that would reach nobody who is hurt, else True."""
    patients = combat.caught(field, ally, spell, target.cell)
    return not spell.heals or any(unit.hp < unit.sheet.hp for unit in patients)

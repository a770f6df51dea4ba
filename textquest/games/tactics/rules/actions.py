"""The commands that a hero can be given in battle. An illegal one changes nothing."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from textquest.core.errors import IllegalAction
from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat, effects
from textquest.games.tactics.rules.battlefield import (
    NOBODY,
    BattleEvent,
    Battlefield,
    HeroUnit,
    Unit,
)
from textquest.games.tactics.rules.commands import Command
from textquest.games.tactics.rules.items import Item, Spell
from textquest.games.tactics.rules.movement import (
    reachable,
    taken_cells,
    walk_to,
    walking_distances,
)
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.rules.quest import Treasure

ITEM_CHANGES = {
    "equip": Hero.equipping,
    "unequip": Hero.unequipping,
    "discard": Hero.without_item,
    "receive": Hero.with_item,
}


def move(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    if ally.moved:
        raise IllegalAction(f"{ally.name} has already moved")
    if command.cell == ally.cell:
        raise IllegalAction(f"{ally.name} is there already")
    if command.cell == field.token and (guard := field.guard_of(command.cell)):
        raise IllegalAction(f"{field.quest.goal.name} is locked away until {guard.name} falls")
    if command.cell == field.quest.portal and ally.is_ally:
        raise IllegalAction(f"{ally.name} is an ally, and only the party can take the portal")
    walked = walking_distances(field, ally)
    if command.cell not in walked or command.cell in taken_cells(field, ally):
        raise IllegalAction(f"{ally.name} can't get there this turn")
    walk_to(field, ally, command.cell, walked)
    ally.moved = True


def attack(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    combat.strike(field, ally, _target_at(field, ally, None, command.cell))


def cast(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    scroll = ally.hero.find(command.item)
    if not scroll.spell:
        raise IllegalAction(f"{scroll.name} is not a scroll")
    if reason := why_not_cast(ally, scroll):
        raise IllegalAction(f"{ally.name} {reason}")
    target = _target_at(field, ally, scroll.spell, command.cell)
    if not _has_effect(field, ally, scroll.spell, target):
        lack = "is not hurt" if scroll.spell.power else "has no need of it"
        raise IllegalAction(f"{target.name} {lack}")
    combat.cast(field, ally, scroll.spell, target)


def use(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    potion = ally.hero.find(command.item)
    if potion.kind != "potion":
        raise IllegalAction(f"{potion.name} is not a potion")
    if not would_help(ally, potion):
        raise IllegalAction(f"{ally.name} has no need of it")
    ally.set_hero(_changed(ally.hero, "discard", potion))
    field.events.append(BattleEvent("use", ally.cell, ally.id, what=potion.id))
    combat.aid(field, ally, ally, potion.restores_hp, potion.effects, potion.id)
    if restored := min(potion.restores_mp, ally.combat.mp - ally.mp):
        ally.mp += restored
        field.events.append(
            BattleEvent("refresh", ally.cell, ally.id, ally.id, restored, potion.id)
        )


def change_equipment(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    _refuse_allies(ally)
    ally.set_hero(_changed(ally.hero, command.verb, ally.hero.find(command.item)))
    field.events.append(BattleEvent(command.verb, ally.cell, ally.id, what=command.item))


def give(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    item, friend = ally.hero.find(command.item), field.heroes[command.friend]
    _refuse_allies(ally, friend)
    if friend not in neighbours(field, ally):
        raise IllegalAction(f"{friend.name} is not standing next to {ally.name}")
    friend.set_hero(_changed(friend.hero, "receive", item))
    ally.set_hero(_changed(ally.hero, "discard", item))
    field.events.append(BattleEvent("give", friend.cell, ally.id, friend.id, what=item.id))


def open_box(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    if command.cell not in field.boxes or command.cell not in field.terrain.exits[ally.cell]:
        raise IllegalAction(f"there is no box there next to {ally.name}")
    if guard := field.guard_of(command.cell):
        raise IllegalAction(f"the box is locked until {guard.name} falls")
    if not _can_carry(field, field.boxes[command.cell]):
        raise IllegalAction("nobody has room for what is inside; discard something first")
    field.events.append(BattleEvent("open", command.cell, ally.id))
    collect(field, field.boxes.pop(command.cell), command.cell, ally)


def stay(field: Battlefield, ally: HeroUnit, command: Command) -> None:
    field.events.append(BattleEvent("stay", ally.cell, ally.id))


# Each verb has a syntax and a function. All but the free verbs finish the hero's turn.
ACTIONS: dict[str, tuple[str, Callable[[Battlefield, HeroUnit, Command], None]]] = {
    "move": ("HERO X Y", move),
    "attack": ("HERO X Y", attack),
    "cast": ("HERO SPELL X Y", cast),
    "use": ("HERO THING", use),
    "equip": ("HERO THING", change_equipment),
    "unequip": ("HERO THING", change_equipment),
    "discard": ("HERO THING", change_equipment),
    "give": ("HERO THING FRIEND", give),
    "open": ("HERO X Y", open_box),
    "stay": ("HERO", stay),
}
FREE_VERBS = ("move", "discard")


def actions_of(field: Battlefield, ally: HeroUnit) -> Iterator[str]:
    """Yield every legal command for a hero who is ready."""
    number, hero = ally.id, ally.hero
    for target in combat.targets(field, ally):
        yield f"attack {number} {cell_text(target.cell)}"
    for spell in ally.spells:
        for target in spell_targets(field, ally, spell):
            yield f"cast {number} {spell.id} {cell_text(target.cell)}"
    for cell in boxes_to_open(field, ally):
        yield f"open {number} {cell_text(cell)}"
    yield from (f"move {number} {cell_text(c)}" for c in reachable(field, ally) if c != ally.cell)
    yield f"stay {number}"
    friends = [friend for friend in neighbours(field, ally) if friend.hero.has_room]
    for item in dict.fromkeys(hero.items):
        if would_help(ally, item):
            yield f"use {number} {item.id}"
        if ally.is_ally:
            continue
        if hero.can_equip(item):
            yield f"equip {number} {item.id}"
        if item in hero.worn:
            yield f"unequip {number} {item.id}"
        yield from (f"give {number} {item.id} {friend.id}" for friend in friends)
        yield f"discard {number} {item.id}"


def cell_text(cell: Point) -> str:
    """Return a cell as it is written in a command."""
    return f"{cell[0]} {cell[1]}"


def why_not_cast(ally: HeroUnit, scroll: Item) -> str:
    """Return the reason that a hero can't cast a scroll now, or "" if the hero can."""
    cost = scroll.spell.mp if scroll.spell else 0
    return ally.hero.why_unusable(scroll) or (f"needs {cost} MP" if cost > ally.mp else "")


def spell_targets(field: Battlefield, ally: HeroUnit, spell: Spell) -> list[Unit]:
    """Return the units on which a hero can cast a spell now."""
    targets = combat.targets(field, ally, spell) if spell.mp <= ally.mp else []
    return [target for target in targets if _has_effect(field, ally, spell, target)]


def would_help(ally: HeroUnit, potion: Item) -> bool:
    if potion.kind != "potion":
        return False
    heals = potion.restores_hp > 0 and ally.hp < ally.combat.hp
    refreshes = potion.restores_mp > 0 and ally.mp < ally.combat.mp
    return heals or refreshes or effects.would_help(ally, potion.effects)


def neighbours(field: Battlefield, ally: HeroUnit) -> list[HeroUnit]:
    """Return the heroes whom `ally` is near enough to give things to."""
    beside = () if ally.is_ally else field.terrain.exits[ally.cell]
    return [hero for hero in field.heroes if hero.cell in beside and hero.hp and not hero.is_ally]


def boxes_to_open(field: Battlefield, ally: HeroUnit) -> list[Point]:
    """Return the cells of the boxes that a hero can open now."""
    found = []
    for cell in field.terrain.exits[ally.cell]:
        if (
            cell in field.boxes
            and _can_carry(field, field.boxes[cell])
            and not field.guard_of(cell)
        ):
            found.append(cell)
    return found


def collect(
    field: Battlefield, treasure: Treasure, cell: Point, finder: HeroUnit | None = None
) -> None:
    """Give a treasure to its finder, or else to any hero with room, or else sell it."""
    finder_id = finder.id if finder else NOBODY
    field.add_gold(treasure.gold, cell, finder_id)
    if not (item := treasure.item):
        return
    able_first = sorted(field.members, key=lambda ally: bool(ally.hero.why_unusable(item)))
    for ally in [finder, *able_first]:
        if ally and ally.hero.has_room and not ally.is_ally:
            ally.set_hero(ally.hero.with_item(item))
            field.events.append(BattleEvent("gain", cell, finder_id, ally.id, what=item.id))
            return
    field.add_gold(item.resale, cell, finder_id, sold=item.id)


@lru_cache(maxsize=256)
def _changed(hero: Hero, change: str, item: Item) -> Hero:
    """Return a hero after one of `ITEM_CHANGES`. It is cached so that his derived stats are too."""
    return ITEM_CHANGES[change](hero, item)


def _can_carry(field: Battlefield, treasure: Treasure) -> bool:
    return not treasure.item or any(ally.hero.has_room for ally in field.members)


def _refuse_allies(*heroes: HeroUnit) -> None:
    for hero in heroes:
        if hero.is_ally:
            raise IllegalAction(f"{hero.name} is an ally, and an ally's things stay as they are")


def _target_at(field: Battlefield, ally: HeroUnit, spell: Spell | None, cell: Point) -> Unit:
    for target in combat.targets(field, ally, spell):
        if target.cell == cell:
            return target
    wanted = "hero" if spell and spell.heals else "enemy"
    raise IllegalAction(f"{ally.name} has no {wanted} there in range and in sight")


def _has_effect(field: Battlefield, ally: HeroUnit, spell: Spell, target: Unit) -> bool:
    """Return False for a healing spell that would reach nobody who needs it, else True."""
    patients = combat.affected_units(field, ally, spell, target.cell) if spell.heals else []
    return not spell.heals or any(combat.would_benefit(unit, spell) for unit in patients)

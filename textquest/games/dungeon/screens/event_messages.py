"""The messages that tell the player about events in the dungeon."""

from textquest.core.game import Event
from textquest.core.text import capitalised
from textquest.games.dungeon.rules import actors, flasks, level, terrain
from textquest.games.dungeon.rules.actors import PIECES_PER_HEART, Hit
from textquest.games.dungeon.rules.bombs import BLAST
from textquest.games.dungeon.rules.damage_dice import IMMUNE, expected
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.rules.weapons import ARROW, damage_rate
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens.thing_sprites import flask_called

FIXED_MESSAGES = {
    "locked": "Locked. There is a key for it somewhere on this level.",
    "barred": "A stone slab. A switch hidden in some wall will lift it.",
    "hollow": "The cracked wall rings hollow. A bomb would do it.",
    "stairs": "The flagstones grind apart: a hidden staircase!",
    "poisoned": "Poisoned! It wears off, and a potion cures it.",
    "terrified": "Terror takes your legs!",
}
HERO_AFFLICTED = {
    actors.BURNING: "You are burning! Water puts it out.",
    actors.CHILLED: "You are chilled. More frost will freeze you.",
}
PICKED_UP = {
    level.KEY: "A key. Walk into a gate to unlock it.",
    level.BOMBS: "Bombs. {bomb} sets one; then get three tiles away.",
    CONTAINER: "A heart container! You have one more heart.",
}
OPENED = {terrain.FALSE_WALL: "A false wall!", terrain.CRACKED: "The wall gives way!"}


def event_message(world: World, event: Event) -> str:
    """Return the message for an event, or "" for none. In it, `{action}` stands for a key."""
    match event.kind:
        case "picked_up" | "chose":
            return _pickup_message(world, event.what)
        case "learnt":
            return f"{event.what}! {world.level.tables.item(event.what).about}"
        case "afflicted" if (event.x, event.y) == (world.hero.x, world.hero.y):
            return HERO_AFFLICTED.get(event.what, "")
        case "stairs" if world.level.run.other_stairs:
            return "Two staircases! Each is labelled with an offer and the floors below it."
        case "robbed":
            return f"The {event.what} takes {event.amount} gold!"
        case "omen":
            return f"The {event.what} comes in {event.amount} seconds. Find the stairs."
        case "hunted":
            return f"The {event.what} is here, and nothing hurts him. Run for the stairs!"
        case "awoke" if (woken := world.creature_at(event.x, event.y)) and woken.elite:
            about = world.level.tables.elites[woken.elite].about
            return f"★ {woken.elite} {event.what}: {about}"
        case "guarded" if world.boss:
            return f"The flagstones won't move while {world.boss.kind.with_article} lives."
        case "guarded":
            return f"The {event.what.lower()} is warded. Slay whatever is marked ▼."
        case "awoke" if world.level.tables.creatures[event.what].guardian:
            return f"The {event.what} wakes the cavern! Dodge first, then strike."
        case "entered" if world.pursuers:
            return "You are being followed!"
        case "opened":
            return OPENED.get(event.what, "")
        case "clicked":
            return f"Click. Nothing moves yet: {event.what} more to find."
        case "lifted":
            where = "nearby" if event.what == world.cavern.name else f"in {event.what}"
            return f"Click. A slab grinds open {where}."
        case "empty" if event.what == "flasks":
            return "That slot of your belt is empty."
        case "empty":
            advice = " {next} changes weapon." if event.what == "arrows" else ""
            return f"You have no {event.what}.{advice}"
        case "shed" if world.level.tables.creatures[event.what].length:
            return f"He sheds his skin, and rises: {event.what}!"
        case "shed":
            return f"It changes: {event.what}!"
        case "killed" if world.level.tables.creatures[event.what].boss:
            name = world.level.tables.creatures[event.what].with_article
            return f"{capitalised(name)} is dead. Somewhere, a draught stirs."
        case "killed" if world.level.tables.creatures[event.what].guardian:
            return f"The {event.what} falls, and its ward with it."
        case "died" if world.cavern.checkpoint:
            return f"Slain by {event.what}. This fight begins again."
        case "died" if world.level.id == ENDLESS:
            return f"Slain by {event.what}."
        case "died":
            return f"Slain by {event.what}. The level begins again."
    return FIXED_MESSAGES.get(event.kind, "")


def full_belt_message(world: World, events: list[Event]) -> str:
    """Return why the flask under the hero stays there, or "" if he isn't on one."""
    thing = world.here.things.get((world.hero.x, world.hero.y), "")
    if events or thing not in world.level.tables.consumables or flasks.has_room(world):
        return ""
    return f"Your belt has no room for the {flasks.shown_name(world, thing)}. Use one first."


def immunity_message(world: World, hit: Hit) -> str:
    """Return advice if a hit was on a creature that the weapon in hand can't hurt, or else ""."""
    hero, tables = world.hero, world.level.tables
    kind = tables.creatures[hit.kind]
    if hit.effectiveness != IMMUNE or expected(world.weapon.damage, kind.vulnerability):
        return ""
    if not any(kind.vulnerability):
        return f"Nothing hurts the {kind.name}. Run!"
    fact = f"The {kind.name} is immune to your {hero.weapon}."
    working = [
        weapon
        for weapon in tables.weapons.values()
        if expected(weapon.damage, kind.vulnerability) and (hero.arrows or weapon.flight != ARROW)
    ]
    if carried := [weapon for weapon in working if weapon.name in hero.gear]:
        best = max(carried, key=lambda weapon: damage_rate(weapon, kind))
        return f"{fact} Use your {best.name}: {{next}} changes weapon."
    advice = f" A {working[0].name} would hurt it." if working else ""
    bombs_work = hero.bombs and expected(BLAST, kind.vulnerability)
    return fact + advice + " Try a bomb: {bomb}." * bool(bombs_work)


def _pickup_message(world: World, thing: str) -> str:
    hero, tables = world.hero, world.level.tables
    if thing == level.PIECE:
        if not hero.pieces:
            return "The fourth piece of heart! You have one more heart."
        return f"A piece of heart. Find {PIECES_PER_HEART - hero.pieces} more to make a whole one."
    if thing in tables.weapons:
        kept = f" You still hold your {hero.weapon}." * (hero.weapon != thing)
        return f"{thing}! {tables.weapons[thing].about}{kept} {{next}} changes weapon."
    if thing in tables.charms:
        return f"{thing}! {tables.charms[thing].about}"
    if thing == level.BOMBS and world.traits.has("throw_bombs"):
        return "Bombs. {bomb} throws one at the nearest creature."
    if flask := flask_called(world, thing):
        return _flask_message(world, flask)
    return PICKED_UP.get(thing, "")


def _flask_message(world: World, flask: str) -> str:
    """Return what is known of a new flask. The row of hints names its key or button."""
    if flasks.is_known(world, flask):
        return f"{flask}! {world.level.tables.consumables[flask].about}"
    return f"{flasks.shown_name(world, flask).capitalize()}. Use it to learn what it is."

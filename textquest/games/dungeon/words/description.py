"""The dungeon in a few sentences, of what the hero sees or remembers."""

import re
from collections.abc import Iterator

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.plain_text import bearing, listed
from textquest.core.text import counted
from textquest.games.dungeon.rules import flasks, pressure, terrain
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.bombs import coming_blasts
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.knowledge import sign_nearby
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens.element_sprites import HARMFUL_GROUND
from textquest.games.dungeon.words import things as kinds
from textquest.games.dungeon.words.offers import describe_offer
from textquest.games.dungeon.words.things import creatures, fixed_things
from textquest.play.words.realtime_narrator import CREATURE
from textquest.play.words.things import DIRECTIONS, Description, Numbering, Thing

# A thing of each kind ranks as if it were this much further off.
RANKS = {CREATURE: -100, kinds.STAIRS: -60, kinds.ITEM: -30, kinds.DOOR: -15, kinds.FIXTURE: -10}
RANKS |= {kinds.OFFER: -40, kinds.SIGN: 20, kinds.KEG: 10}
MOST_OF_A_KIND = {CREATURE: 6, kinds.SIGN: 1, kinds.KEG: 1, kinds.SUPPLY: 3, kinds.TREASURE: 2}
TRAPS = {terrain.SPIKES: "spikes", terrain.POISON: "poison", terrain.DART_HOLE: "a dart hole"}
TRAP_RANGE = 4
WARNING_TICKS = pressure.WARNING_SECONDS[0] * TICKS_PER_SECOND
OBSTACLES = {terrain.WATER: "deep water", terrain.PIT: "a pit", terrain.GATE: "a gate"}
COMMAND_WORDS = {"next": "wield", "start": "status", "select": "menu"}
COMMAND_WORDS |= dict.fromkeys(FLASK_COMMANDS, "flask")


def describe(game: Dungeon) -> str:
    return describe_level(game, numbering := Numbering()).text(numbering)


def describe_level(game: Dungeon, numbering: Numbering) -> Description:
    world = game.world
    here = world.hero.x, world.hero.y
    if game.status != "playing":
        ending = "You have won the level." if game.status == "won" else "You have died."
        return Description([], [ending], here, [])
    if world.choosing:
        return Description([], [_hero(world), *describe_offer(world)], here, [])
    known = things_here(world)
    things: list[Thing] = []
    for thing in sorted(known, key=lambda each: RANKS.get(each.kind, 0) + steps(here, each.cell)):
        if sum(each.kind == thing.kind for each in things) < MOST_OF_A_KIND.get(thing.kind, 4):
            things.append(thing)
    facts = [_hero(world), _goal(world, known)]
    if post := sign_nearby(world):
        facts.append(f"A sign says: {in_commands(world.cavern.signs[post])}")
    dangers = list(_dangers(world, known, numbering))
    return Description(dangers, facts, here, things, len(known) - len(things), _ground(world))


def things_here(world: World) -> list[Thing]:
    here = world.hero.x, world.hero.y
    known = *creatures(world), *fixed_things(world, world.cavern_index)
    return sorted(known, key=lambda thing: steps(here, thing.cell))


def steps(a: Point, b: Point) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def in_commands(text: str) -> str:
    """Return a sign or a message with word mode's command in place of each key."""
    text = text.replace("whatever is marked ▼", "its guard")
    return re.sub(r"\{(\w+)\}", lambda key: f'"{COMMAND_WORDS.get(key[1], key[1])}"', text)


def is_threatened(world: World) -> bool:
    """Return whether an attack or a blast is marked on the hero's tile."""
    here = world.hero.x, world.hero.y
    marks = (creature.marks for creature in world.here.creatures if creature.winding)
    return any(here in cells for cells in (*marks, *(cells for _, cells in coming_blasts(world))))


def hearts(world: World) -> str:
    """Return the hero's health in hearts, rounded up to a quarter."""
    return f"{-(-4 * world.hero.hp // HEART_HP) / 4:g} of {world.hero.hearts} hearts"


def _dangers(world: World, known: list[Thing], numbering: Numbering) -> Iterator[str]:
    hero, here = world.hero, (world.hero.x, world.hero.y)
    striking = {c.id for c in world.here.creatures if c.winding and here in c.marks}
    if names := [numbering.mention(each) for each in known if each.key in striking]:
        yield f"Danger: you stand where {listed(names)} will strike."
    if any(here in cells for _, cells in coming_blasts(world)):
        yield "Danger: you are within a blast that is coming."
    if (patch := world.here.ground.get(here)) and patch.kind in HARMFUL_GROUND:
        yield f"Danger: you stand in {patch.kind}."
    left = pressure.ticks_left(world)
    if left and left <= WARNING_TICKS and not pressure.is_paused(world):
        yield f"Danger: {world.level.run.hunter} comes in {left // TICKS_PER_SECOND} seconds."
    if world.pursuers:
        yield f"Danger: {counted(len(world.pursuers), 'creature')} following you."
    eyes = [(c.x, c.y) for c in world.here.creatures if kinds.has_eyes_showing(world, c)]
    if eyes:
        yield f"Eyes shine in the dark, {bearing(here, min(eyes, key=lambda c: steps(here, c)))}."
    if 4 * hero.hp <= hero.full_hp:
        yield "Danger: you are badly hurt."


def _hero(world: World) -> str:
    hero = world.hero
    has_bow = any(world.level.tables.weapons[name].flight for name in weapons_of(world))
    counts = {
        "arrow": hero.arrows * has_bow,
        "bomb": hero.bombs,
        "key": hero.keys,
        "guard": hero.guard,
    }
    carried = [counted(count, name) for name, count in counts.items() if count]
    carried += [f"{hero.gold} gold"] * bool(hero.gold and world.level.roguelike)
    has = listed([hearts(world), f"the {hero.weapon} in hand", *carried])
    timed = {"poisoned": hero.poison, "fleeing in terror": hero.fear, **hero.conditions}
    states = listed(state for state, ticks in timed.items() if ticks)
    belt = listed(flasks.shown_name(world, name) for name in hero.belt if name)
    more = f" You are {states}." * bool(states) + f" Flasks: {belt}." * bool(belt)
    return f"You have {has}, in {world.cavern.name}.{more}"


def _goal(world: World, known: list[Thing]) -> str:
    if (boss := world.boss) and boss.awake:
        return f"Goal: slay {boss.kind.name}."
    if any(thing.kind == kinds.STAIRS for thing in known):
        return "Goal: take the stairs."
    return "Goal: find the stairs."


def _ground(world: World) -> str:
    """Say how far the hero could walk each way, and name any trap or element that is near."""
    here, state = (world.hero.x, world.hero.y), world.here
    ways = (f"{way} {_room(world, step)}" for way, step in DIRECTIONS.items())
    traps: dict[str, Point] = {}
    for cell in ((here[0] + dx, here[1] + dy) for dx, dy in disc(TRAP_RANGE)):
        if state.has_seen(*cell) and (name := TRAPS.get(state.terrain.tile(*cell))):
            traps.setdefault(name, cell)
        if (patch := state.ground.get(cell)) and world.sees(*cell):
            traps.setdefault(patch.kind, cell)
    near = "; ".join(f"{name} {bearing(here, cell)}" for name, cell in traps.items())
    return f"Room to walk: {', '.join(ways)}." + f" Nearby: {near}." * bool(near)


def _room(world: World, step: Point) -> str:
    state, count = world.here, 0
    while True:
        cell = world.hero.x + step[0] * (count + 1), world.hero.y + step[1] * (count + 1)
        tile = state.terrain.tile(*cell)
        if state.terrain.contains(*cell) and not state.has_seen(*cell):
            return f"{count} or more"
        if tile == terrain.FALSE_WALL or not state.terrain.allows(*cell, terrain.HERO_WALK):
            return f"{count} to {OBSTACLES[tile]}" if tile in OBSTACLES else str(count)
        count += 1

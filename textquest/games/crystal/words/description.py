"""Crystal in a few sentences, of what is on the screen or has been."""

import re
from collections.abc import Iterator
from functools import lru_cache

from textquest.core.geometry import Point, Rect, clamp, sign
from textquest.core.grid import connected_groups
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.plain_text import bearing
from textquest.core.text import counted
from textquest.games.crystal.rules import sword, terrain
from textquest.games.crystal.rules.actors import ASLEEP, BREATH_TICKS, HEARTS, Monster
from textquest.games.crystal.rules.boss_patterns import round_of
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, SWITCH, Place
from textquest.games.crystal.rules.observation import observe_platforms, sign_nearby
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.words.memory import Memory, hero_cell, view_of
from textquest.play.words.realtime_narrator import CREATURE
from textquest.play.words.things import Description, Numbering, Thing

CRYSTAL, PORTAL, SIGN, GROUND, BARRIER = "crystal", "portal", "sign", "ground", "barrier"
AIR, PLATFORM, SPIKES = "air", "platform", "spike"
LANDMARKS = (CRYSTAL, PORTAL, SWITCH)  # These are listed even when they are out of sight.
FEATURES = {
    "H": ("Ladder", "Stand at it, and type up or down"),
    "=": ("Ledge", "Jump up through it, or go down through it"),
    terrain.SPRING: ("Spring", "It throws you 12 rows up"),
    terrain.CRUMBLING: ("Crumbling ledge", "It falls a second after you land, and grows back"),
    terrain.FALSE_WALL: ("Cracked wall", "It may not be a wall at all"),
    terrain.GATE: ("Gate", "A switch lifts it"),
    terrain.RUBBLE: ("Rubble", "A bomb clears it"),
    terrain.GRATE: ("Bars", "Only a sword passes, or a bomb on a belt"),
    "~": ("Water", "You have ten seconds of air under it"),
    **dict.fromkeys(terrain.CURRENTS, ("Current", "You can swim across it, but not against it")),
    **dict.fromkeys(terrain.BELTS, ("Belt", "It carries you, and your bombs")),
}
PICKUPS = {
    SHARD: (SHARD, "It is worth 50 points"),
    HEART: (HEART, "It heals three hearts"),
    SWITCH: (SWITCH, "Attack it to lift a gate"),
    SPIKE: (SPIKES, "It wounds at a touch. Attack it, or go past it"),
}
# A thing of each kind ranks as if it were this much further off, and only so many are listed.
RANKS = {CRYSTAL: -99, PORTAL: -60, SWITCH: -50, AIR: -99, CREATURE: -25, BARRIER: -15, SIGN: 15}
MOST_OF_A_NAME = {"Shard": 1, "Sign": 1, "Ledge": 1, "Water": 1, "Current": 1, "Spike": 2}
COMMAND_WORDS = {"left": "go left", "right": "go right", "crystal_jump": "jump high"}
CLOSE = (8, 2)  # A creature within this many columns and rows is a danger.
SHOT_RANGE = 14


def describe(game: Crystal) -> str:
    return describe_level(game, Memory(game.world), numbering := Numbering()).text(numbering)


def describe_level(game: Crystal, memory: Memory, numbering: Numbering) -> Description:
    world, view = game.world, view_of(game.world)
    here = hero_cell(world)
    if game.status != "playing":
        ending = "You have won the level." if game.status == "won" else "You have died."
        return Description([], [ending], here, [])
    known = known_things(world, memory)
    near = [t for t in known if view.contains(*t.cell) or t.kind in (*LANDMARKS, CREATURE)]
    near.sort(key=lambda thing: RANKS.get(thing.kind, 0) + span(here, thing.cell))
    names: list[str] = []
    things = []
    for thing in near:
        if names.count(thing.name) < MOST_OF_A_NAME.get(thing.name, len(near)):
            names.append(thing.name)
            things.append(thing)
    facts = [_hero(world), _goal(world, known)]
    if post := sign_nearby(world):
        facts.append(f"A sign says: {in_commands(world.map.signs[post])}")
    dangers = list(_dangers(world, view, known, numbering))
    return Description(dangers, facts, here, things, len(near) - len(things), _ground(world, view))


def is_close(world: World, thing: Thing) -> bool:
    body = world.hero.body
    return abs(thing.cell[0] - body.x) <= CLOSE[0] and abs(thing.cell[1] - body.y) <= CLOSE[1]


def span(a: Point, b: Point) -> int:
    """Return a distance in columns. A row is as tall as two columns are wide."""
    return abs(a[0] - b[0]) + 2 * abs(a[1] - b[1])


def in_commands(text: str) -> str:
    """Return a sign's text with word mode's command in place of each key."""

    def command(found: re.Match[str]) -> str:
        words = COMMAND_WORDS.get(found[2]) or found[2].replace("thrust", "attack")
        return "Type " * bool(found[1]) + '"' + words.replace("_", " ") + '"'

    return re.sub(r"(Hold )?\{(\w+)\}", command, text.replace("Hold {jump}", "Hold {up}"))


def known_things(world: World, memory: Memory) -> list[Thing]:
    """Return the creatures in sight and all else that has been seen on this map, nearest first."""
    here = hero_cell(world)
    fixed = [*landmarks(world), *_features(world, memory), *_platforms(world)]
    things = [thing for thing in fixed if memory.has_seen(world.map_number, thing.cell)]
    things = [_with_destination(thing, world, memory) for thing in things]
    things += creatures(world)
    if world.terrain.is_airless(*here) and (air := _nearest_air(world, memory)):
        things.append(Thing(AIR, AIR, "Air", air))
    return sorted(things, key=lambda thing: span(here, thing.cell))


def creatures(world: World) -> list[Thing]:
    """Return the monsters on the screen. A boss that is out of sight has only a direction."""
    view = view_of(world)
    return [_creature(each, world) for each in world.monsters if view.contains(each.x, each.y)]


def landmarks(world: World) -> Iterator[Thing]:
    """Yield the things that never move, whether or not the hero has seen them."""
    number = world.map_number
    if world.crystal:
        yield Thing(CRYSTAL, CRYSTAL, "Crystal", world.crystal, about="Reach it to win the level")
    for cell in world.map.portals:
        yield Thing((number, cell), PORTAL, "Portal", cell, about="Go to it to step through")
    barriers = enumerate(world.map.barriers)
    struck = {cell for bit, each in barriers if world.opened >> bit & 1 for cell in each.switches}
    for cell, name in world.things.items():
        if cell not in struck:
            kind, about = PICKUPS[name]
            yield Thing((number, cell), kind, name.capitalize(), cell, about=about)
    for cell in world.map.signs:
        yield Thing((number, cell), SIGN, "Sign", cell, about="Go to it to read it")


def _with_destination(thing: Thing, world: World, memory: Memory) -> Thing:
    if thing.kind != PORTAL:
        return thing
    if Place(world.map_number, *thing.cell) not in memory.used_portals:
        return thing._replace(state="not yet tried")
    if (twin := world.map.portals[thing.cell]).map == world.map_number:
        here = hero_cell(world)
        return thing._replace(state=f"leads to the one {bearing(here, twin[1:])}")
    far_end = world.level.maps[twin.map]
    came_by = Place(world.map_number, *thing.cell) == world.checkpoint.place
    return thing._replace(state=f"leads {'back ' * came_by}to {far_end.name}")


def _creature(monster: Monster, world: World) -> Thing:
    kind, body = monster.kind, world.hero.body
    states = [monster.mood] * (monster.mood in (ASLEEP, "dazed"))
    states = ["the boss", f"{monster.hp} HP", *states] if kind.boss else ["a monster", *states]
    side = sign(monster.x - body.x) or 1
    blade = sword.blade_columns(world.terrain, body.x, body.y, side, sword.reach(world.powers))
    states += ["within your sword's reach"] * any(monster.covers(x, body.y) for x in blade)
    cell = monster.x, monster.y
    return Thing(monster.id, CREATURE, kind.name, cell, ", ".join(states), kind.about)


@lru_cache(maxsize=8)
def _feature_groups(rows: tuple[str, ...]) -> list[tuple[str, list[Point]]]:
    cells: dict[str, list[Point]] = {}
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile in FEATURES:
                cells.setdefault(tile, []).append((x, y))
    return [(tile, group) for tile, found in cells.items() for group in connected_groups(found)]


def _features(world: World, memory: Memory) -> Iterator[Thing]:
    """Yield each stretch of special ground that has been seen, at its nearest cell."""
    number, here = world.map_number, hero_cell(world)
    for tile, group in _feature_groups(world.terrain.rows):
        if seen := [cell for cell in group if memory.has_seen(number, cell)]:
            (name, about), cell = FEATURES[tile], min(seen, key=lambda cell: span(here, cell))
            push = terrain.CURRENTS.get(tile) or (terrain.BELTS.get(tile, 0), 0)
            state = f"moving {_heading(*push)}" * any(push)
            if tile == "H":
                state = f"its top is {bearing((0, here[1]), (0, min(y for _, y in seen) - 1))}"
            kind = BARRIER if tile in (terrain.GATE, terrain.RUBBLE) else GROUND
            yield Thing((number, tile, group[0]), kind, name, cell, state, about)


def _platforms(world: World) -> Iterator[Thing]:
    view = view_of(world)
    for at, each in enumerate(observe_platforms(world)):
        x = clamp(world.hero.body.x, each["x"], each["x"] + each["width"] - 1)
        if view.contains(x, each["y"]):
            way = each["dx"], each["dy"]
            state = f"going {_heading(*way)}" if any(way) else "at rest"
            key, about = (world.map_number, PLATFORM, at), "go and explore ride it when they must"
            yield Thing(key, PLATFORM, "Moving platform", (x, each["y"]), state, about)


def _heading(dx: int, dy: int) -> str:
    return bearing((0, 0), (sign(dx), sign(dy))).replace("1 ", "")


def _nearest_air(world: World, memory: Memory) -> Point | None:
    ground, cells = world.terrain, [hero_cell(world)]
    tried = set(cells)
    for x, y in cells:  # The list grows during the loop.
        if not ground.is_airless(x, y):
            return x, y
        for cell in {(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)} - tried:
            tried.add(cell)
            if not ground.is_solid(*cell) and memory.has_seen(world.map_number, cell):
                cells.append(cell)
    return None


def _dangers(world: World, view: Rect, known: list[Thing], numbering: Numbering) -> Iterator[str]:
    body = world.hero.body
    marks: dict[str, list[Rect]] = {}
    for hazard in world.fight.hazards if world.fight else ():
        if world.fight and hazard.marked <= world.fight.clock:
            marks.setdefault(hazard.name, []).append(hazard.path())
    if world.spell:
        marks[world.spell.name] = danger_areas(world.spell, world)
    for name, areas in marks.items():
        attack = world.level.tables.attacks.get(name)
        advice = f": {in_commands(attack.advice)}" if attack and attack.advice else ""
        is_hit = any(area.contains(body.x, body.y) for area in areas)
        yield f"Danger: {name}{advice}. You are {'in its path' if is_hit else 'clear of it'}."
    coming = [
        (shot.x, shot.y)
        for shot in world.bullets
        if view.contains(shot.x, shot.y)
        and (shot.dx, shot.dy) == (sign(body.x - shot.x), sign(body.y - shot.y))
        and span((body.x, body.y), (shot.x, shot.y)) <= SHOT_RANGE
    ]
    if coming:
        nearest = min(coming, key=lambda cell: span((body.x, body.y), cell))
        yield f"Danger: a shot is coming from {bearing((body.x, body.y), nearest)}."
    if world.terrain.is_airless(body.x, body.y) and world.hero.breath <= BREATH_TICKS // 2:
        yield "Danger: your air is running out."
    for thing in [thing for thing in known if thing.kind == CREATURE][:2]:
        if is_close(world, thing):
            yield f"Danger: {numbering.mention(thing)} is close."


def _hero(world: World) -> str:
    hero, body, ground = world.hero, world.hero.body, world.terrain
    places = {
        "under water": ground.is_airless(body.x, body.y),
        "swimming": ground.is_water(body.x, body.y),
        "in the air": body.airborne,
        "on a ladder": body.hanging,
        "on a moving platform": ground.is_on_platform(body.x, body.y, body.clock),
    }
    where = next((f", {words}" for words, is_so in places.items() if is_so), "")
    air = f" and {counted(hero.breath // TICKS_PER_SECOND, 'second')} of air"
    air *= hero.breath < BREATH_TICKS
    return f"You have {hero.hearts} of {HEARTS} hearts{air}{where}, in {world.map.name}."


def _goal(world: World, known: list[Thing]) -> str:
    body, fight = world.hero.body, world.fight
    if (boss := world.boss) and boss.mood != ASLEEP:
        goal = f"Goal: defeat {boss.kind.name}"
        if not view_of(world).contains(boss.x, boss.y):
            goal += f", out of sight {_heading(boss.x - body.x, boss.y - body.y)}"
        if fight and not fight.exposed:
            kills = round_of(fight, world).kills
            minions = f"slay {counted(kills - fight.kills, 'minion')}" if kills else "dodge for now"
            return f"{goal}. It is warded: {minions}."
        return f"{goal}. Strike now."
    if any(thing.kind == CRYSTAL for thing in known):
        return "Goal: reach the crystal."
    return "Goal: find the crystal. Portals lead on toward it."


def _ground(world: World, view: Rect) -> str:
    left, right = (_ground_ahead(world, view, side) for side in (-1, 1))
    return f"To the left, {left}. To the right, {right}."


def _ground_ahead(world: World, view: Rect, side: int) -> str:
    """Say how far the hero could walk one way, taking steps of one row, and what would stop him."""
    ground, body = world.terrain, world.hero.body
    x, y = body.x, body.y
    while view.contains(x + side, y - 1) and view.contains(x + side, y + 2):
        x += side
        steps = abs(x - body.x)
        if ground.contains(x, y) and ground.rows[y][x] == terrain.FALSE_WALL:
            return f"a cracked wall is {counted(steps, 'cell')} away"
        if ground.is_solid(x, y):
            if ground.is_solid(x, y - 1) or ground.is_solid(x - side, y - 1):
                rows = range(y, max(view.y, -1), -1)  # The view may be taller than the map.
                top = next((r for r in rows if not ground.is_solid(x, r)), None)
                height = f" {y - top} high" if top is not None else ""
                return f"a wall{height} is {counted(steps, 'cell')} away"
            y -= 1
        elif not ground.supports(x, y) and not body.airborne:
            if (bottom := ground.ground_below(x, y)) > y + 1:
                depth = f"a drop {bottom - y} deep" if bottom < view.bottom - 1 else "a long drop"
                return f"{depth} is {counted(steps, 'cell')} away"
            y += 1
    return "the way is open"

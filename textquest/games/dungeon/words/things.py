"""The creatures that the hero sees, and the things, doors and fixtures that he has seen."""

from collections.abc import Iterable, Iterator

from textquest.core.geometry import Point
from textquest.core.plain_text import listed
from textquest.core.text import capitalised
from textquest.games.dungeon.rules import flasks, level, terrain
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.alertness import alertness
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.hits import is_braced
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.pickups import is_useful
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind, Weapon
from textquest.games.dungeon.rules.wards import warded_at, wards
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens.creature_markers import sleep_marker
from textquest.games.dungeon.screens.sprites import shows_only_eyes
from textquest.games.dungeon.words import offers
from textquest.play.words.realtime_narrator import CREATURE
from textquest.play.words.things import Thing

ITEM, TREASURE, SUPPLY, KEG, SIGN = "item", "treasure", "supply", "keg", "sign"
DOOR, STAIRS, FIXTURE, OFFER = "door", "stairs", "fixture", "offer"
SLEEPER = "sleeper"  # This kind stands for a sleeping creature, which need not stop a fight.
WARDED = "warded until its guard is slain"
HIDING = "hiding"  # This is the place of a creature that is known of, but not drawn.
UNTRIED = "You learn what it does by using it."
FIXTURES = {
    terrain.GATE: ("Locked gate", "go to it with a key"),
    terrain.SLAB: ("Stone slab", "a switch lifts it"),
    terrain.SWITCH: ("Switch", "go to it to press it"),
    terrain.CRACKED: ("Cracked wall", "a bomb breaks it"),
    terrain.FALSE_WALL: ("Dusty wall", "perhaps a false one"),
}
ABOUT = {
    level.HEART: "It heals one heart",
    level.POTION: "It heals five hearts, and cures poison",
    level.KEY: "It unlocks one gate",
    level.PIECE: "Four make one more heart",
    level.KEG: "A blow lights it, and it explodes",
    CONTAINER: "It gives one more heart",
}


def creatures(world: World) -> list[Thing]:
    """Return the creatures that the side bar would list, and the guards that wear a mark."""
    posts = {guard.id: cell for cell, guards in wards(world).items() for guard in guards}
    return [
        _creature(world, creature, posts.get(creature.id))
        for creature in world.here.creatures
        if is_known(world, creature) or creature.id in posts
    ]


def is_known(world: World, creature: Creature) -> bool:
    is_roused_boss = creature.kind.boss and creature.awake
    return bool(creature.winding or is_roused_boss or world.sees(creature.x, creature.y))


def has_eyes_showing(world: World, creature: Creature) -> bool:
    """Return whether the screen draws a creature in the dark as a pair of eyes."""
    stirs = not world.sees(creature.x, creature.y) and sleep_marker(creature, world)
    return bool(stirs or shows_only_eyes(world, creature))


def drawn_among(world: World, creatures: Iterable[Creature]) -> list[Creature]:
    """Return those whose place the screen shows, if only by their eyes or their mark."""
    guards = {guard.id for some in wards(world).values() for guard in some}
    return [
        each
        for each in creatures
        if each.winding
        or world.sees(each.x, each.y)
        or (each.kind.boss and any(world.in_view(*at) for at in ((each.x, each.y), *each.body)))
        or has_eyes_showing(world, each)
        or each.id in guards
    ]


def is_drawn(world: World, creature: Creature) -> bool:
    return world.sees(creature.x, creature.y) or bool(drawn_among(world, [creature]))


def fixed_things(world: World, number: int) -> Iterator[Thing]:
    """Yield what the hero has seen in a cavern, other than creatures. Each key is a `Place`."""
    cavern, state = world.level.caverns[number], world.cavern_states[number]
    for cell, name in state.things.items():
        if state.has_seen(*cell):
            yield _pickup(world, Place(number, *cell), name)
    for cell, group in cavern.tile_groups.items():
        tile = state.terrain.tile(*cell)
        if tile in FIXTURES and cell == next((c for c in group if state.has_seen(*c)), None):
            name, hint = FIXTURES[tile]
            yield Thing(Place(number, *group[0]), FIXTURE, name, cell, hint)
    yield from _doors(world, number)
    for cell in cavern.signs:
        if state.has_seen(*cell):
            yield Thing(Place(number, *cell), SIGN, "Sign", cell, about="Go to it to read it")
    for at, place in enumerate(world.level.staircases):
        if place.cavern == number and state.has_seen(place.x, place.y):
            is_warded = number == world.cavern_index and place[1:] in wards(world)
            hint = WARDED if is_warded else "shut until you come near" * (world.stairs == HIDDEN)
            if world.level.run.other_stairs and world.stairs != HIDDEN:
                hint = f"labelled {listed(world.level.run.routes[at].split())}"
            yield Thing(place, STAIRS, "Stairs", place[1:], hint, "Go to them to win the level")


def has_been_through(world: World, door: level.Door) -> bool:
    return world.cavern_states[door.to.cavern].has_seen(door.to.x, door.to.y)


def mean_damage(weapon: Weapon, kind: CreatureKind) -> int:
    return -(-expected(weapon.damage, kind.vulnerability) // 200)


def _doors(world: World, number: int) -> Iterator[Thing]:
    """Yield one thing for each doorway, which may be several tiles tall."""
    doors, state = world.level.caverns[number].doors, world.cavern_states[number]
    for (x, top), door in doors.items():
        if (x, top - 1) in doors:
            continue
        cells = [(x, top)]
        while (x, cells[-1][1] + 1) in doors:
            cells.append((x, cells[-1][1] + 1))
        if seen := [cell for cell in cells if state.has_seen(*cell)]:
            is_tried = any(has_been_through(world, doors[cell]) for cell in cells)
            where = f"leads to {world.level.caverns[door.to.cavern].name}"
            state_words = where if is_tried else "not yet tried"
            cell = seen[len(seen) // 2]
            yield Thing(Place(number, x, top), DOOR, "Door", cell, state_words, "Go to it to pass")


def _pickup(world: World, place: Place, name: str) -> Thing:
    tables, cell = world.level.tables, place[1:]
    if name in level.OFFERS:
        return Thing(place, OFFER, name.capitalize(), cell, about=offers.ABOUT[name])
    row = tables.weapons.get(name) or tables.relics.get(name) or tables.consumables.get(name)
    is_item = row or tables.is_lasting(name) or name in (level.KEY, level.PIECE)
    kind = ITEM if is_item else TREASURE if name in level.TREASURES else SUPPLY
    is_warded = place.cavern == world.cavern_index and cell in wards(world)
    state = WARDED * is_warded
    if name in level.TREASURES:
        state = f"worth {level.TREASURES[name]:,} points"
    elif name == level.KEG:
        state = "explosive"
    elif not is_useful(world, name):
        state = "not needed now"
    about = row.about if row else ABOUT.get(name, "")
    if not flasks.is_known(world, name):
        name, about = flasks.shown_name(world, name), UNTRIED
    return Thing(place, KEG if name == level.KEG else kind, capitalised(name), cell, state, about)


def _creature(world: World, creature: Creature, post: Point | None) -> Thing:
    if not is_known(world, creature):  # Only its mark shows.
        return Thing(creature.id, CREATURE, "Guard", (creature.x, creature.y), "out of sight")
    kind, damage = creature.kind, mean_damage(world.weapon, creature.kind)
    states = [f"{creature.hp} HP", alertness(creature, world) * world.level.sneaking]
    states += [*creature.conditions, "braced" * is_braced(world, creature)]
    states += ["about to strike" * bool(creature.winding), "off balance" * bool(creature.exposed)]
    states.append(f"guards the {warded_at(world, post)}" if post else "")
    states.append(f"you deal {damage}" if damage else f"immune to your {world.hero.weapon}")
    weapons = (world.level.tables.weapons[name] for name in weapons_of(world))
    blows = listed(f"{weapon.name} {mean_damage(weapon, kind)}" for weapon in weapons)
    elite = world.level.tables.elites[creature.elite].about + " " if creature.elite else ""
    name = f"{creature.elite} {kind.name}".strip()
    about = f"{kind.about} {elite}Your average blows: {blows}"
    cell, state = (creature.x, creature.y), ", ".join(filter(None, states))
    if not is_drawn(world, creature):  # A boss has a health bar even while it is hidden.
        here = world.hero.x, world.hero.y
        return Thing(creature.id, CREATURE, name, here, state, about, HIDING)
    return Thing(creature.id, CREATURE, name, cell, state, about)

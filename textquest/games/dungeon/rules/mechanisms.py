"""The things that open: gates, slabs, switches, false walls and the hidden staircase."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.terrain import FALSE_WALL, GATE, PRESSED, SLAB, SWITCH
from textquest.games.dungeon.rules.wards import challenge
from textquest.games.dungeon.rules.world import HIDDEN, World

NOTICED_FROM = 2  # The stairs open when the hero is within this many tiles.
STAIRS_TICKS = 24  # The stairs open slowly, so that nobody runs down them by accident.


def open_up(world: World, cell: Point) -> None:
    """Open the gate, slab or wall, or press the switch, at a tile of the hero's cavern."""
    tile = world.room.terrain.tile(*cell)
    cells = world.cavern.lumps[cell]
    world.room.open(cells)
    world.look_round()
    world.emit("opened", *cell, tile)


def push(world: World, cell: Point) -> bool:
    """Make the hero push on a tile, and return whether it is one that responds."""
    tile, hero = world.room.terrain.tile(*cell), world.hero
    if tile == GATE and not hero.keys:
        world.emit("locked", *cell)
    elif tile == GATE:
        hero.keys -= 1
        open_up(world, cell)
    elif tile == FALSE_WALL:
        open_up(world, cell)
    elif tile == SLAB:
        world.emit("barred", *cell)
    elif tile == SWITCH:
        press(world, cell)
    return tile in (GATE, FALSE_WALL, SLAB, SWITCH)


def press(world: World, switch: Point) -> None:
    open_up(world, switch)
    name, caverns = world.cavern.switches[switch], world.level.caverns
    left = sum(
        other == name and room.terrain.tile(*cell) != PRESSED
        for cavern, room in zip(caverns, world.rooms, strict=True)
        for cell, other in cavern.switches.items()
    )
    if left:
        world.emit("clicked", *switch, str(left))
        return
    for number, cavern in enumerate(caverns):
        for slab in (cell for cell, other in cavern.slabs.items() if other == name):
            if number == world.number:
                open_up(world, slab)
            else:
                world.own_room(number).open(cavern.lumps[slab])
            world.emit("lifted", *switch, cavern.name)


def uncover_stairs(world: World) -> None:
    number, x, y = world.level.stairs
    hero = world.hero
    if world.stairs > 0:
        world.stairs -= 1
    elif world.stairs == HIDDEN and number == world.number:
        near = max(abs(hero.x - x), abs(hero.y - y)) <= NOTICED_FROM
        if near and world.in_line(x, y) and not challenge(world, (x, y)):
            world.stairs = STAIRS_TICKS
            world.emit("stairs", x, y)

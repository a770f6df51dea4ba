"""The things that open: gates, slabs, switches, false walls and the hidden staircase."""

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.terrain import FALSE_WALL, GATE, PRESSED, SLAB, SWITCH
from textquest.games.dungeon.rules.wards import alert_guards
from textquest.games.dungeon.rules.world import HIDDEN, World

STAIRS_OPEN_RANGE = 2  # The stairs open when the hero is within this many tiles.
STAIRS_TICKS = 24  # The stairs open slowly, so that nobody runs down them by accident.


def open_tile(world: World, cell: Point) -> None:
    """Open the gate, slab or wall, or press the switch, at a tile of the hero's cavern."""
    tile = world.here.terrain.tile(*cell)
    cells = world.cavern.tile_groups[cell]
    world.here.open(cells)
    world.update_sight()
    world.emit("opened", *cell, tile)


def push(world: World, cell: Point) -> bool:
    """Make the hero push on a tile, and return whether it is one that responds."""
    tile, hero = world.here.terrain.tile(*cell), world.hero
    if tile == GATE and not hero.keys:
        world.emit("locked", *cell)
    elif tile == GATE:
        hero.keys -= 1
        open_tile(world, cell)
    elif tile == FALSE_WALL:
        open_tile(world, cell)
    elif tile == SLAB:
        world.emit("barred", *cell)
    elif tile == SWITCH:
        press(world, cell)
    return tile in (GATE, FALSE_WALL, SLAB, SWITCH)


def press(world: World, switch: Point) -> None:
    open_tile(world, switch)
    name, caverns = world.cavern.switches[switch], world.level.caverns
    left = sum(
        other == name and state.terrain.tile(*cell) != PRESSED
        for cavern, state in zip(caverns, world.cavern_states, strict=True)
        for cell, other in cavern.switches.items()
    )
    if left:
        world.emit("clicked", *switch, str(left))
        return
    for number, cavern in enumerate(caverns):
        for slab in (cell for cell, other in cavern.slabs.items() if other == name):
            if number == world.cavern_index:
                open_tile(world, slab)
            else:
                world.writable_state(number).open(cavern.tile_groups[slab])
            world.emit("lifted", *switch, cavern.name)


def uncover_stairs(world: World) -> None:
    if world.stairs > 0:
        world.stairs -= 1
    elif world.stairs == HIDDEN and world.level.stairs.cavern == world.cavern_index:
        _, x, y = world.level.stairs
        if _is_by_stairs(world) and not alert_guards(world, (x, y)):
            world.stairs = STAIRS_TICKS
            world.emit("stairs", x, y)


def _is_by_stairs(world: World) -> bool:
    hero = world.hero
    for _, x, y in world.level.staircases:
        near = abs(hero.x - x) <= STAIRS_OPEN_RANGE and abs(hero.y - y) <= STAIRS_OPEN_RANGE
        if near and world.in_view(x, y):
            return True
    return False

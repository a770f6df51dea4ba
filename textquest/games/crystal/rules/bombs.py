"""The Crystal Bomb: how it is dropped, falls and bursts."""

from textquest.core.geometry import Point
from textquest.games.crystal.rules.actors import BOSS_TARGET, Bomb
from textquest.games.crystal.rules.barriers import barriers_hit
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.rules.terrain import BARS, RUBBLE, SOLID, Terrain
from textquest.games.crystal.rules.world import World

RELOAD_TICKS = 16
FALL_TICKS = 2  # A bomb takes this long to fall a row, or to roll a cell along a belt.
BURST_SIDE = 2  # A burst reaches this many columns each side, and is two rows high.
DAMAGE = 2


def drop_bomb(world: World, side: int) -> None:
    hero, body = world.hero, world.hero.body
    if not hero.bomb_reload:
        hero.bomb_reload = RELOAD_TICKS
        x = body.x if world.terrain.is_solid(body.x + side, body.y) else body.x + side
        world.bombs = [*world.bombs, Bomb(x, body.y, 2 * FALL_TICKS)]
        world.emit("bomb", x, body.y)


def move_bombs(world: World) -> None:
    """Move bombs down through ledges, ladders and water, and along belts, until they burst."""
    for bomb in world.bombs:
        bomb.wait -= 1
        if bomb.wait > 0:
            continue
        if not _hits_monster(bomb, world) and (cell := next_cell(world.terrain, bomb.x, bomb.y)):
            (bomb.x, bomb.y), bomb.wait = cell, FALL_TICKS
        else:
            _burst(world, bomb)
    world.bombs = [bomb for bomb in world.bombs if bomb.wait > 0]


def _hits_monster(bomb: Bomb, world: World) -> bool:
    left, right = bomb.x - BOSS_TARGET[0], bomb.x + BOSS_TARGET[0]
    return any(m.covers(bomb.x, bomb.y) for m in world.monsters if left <= m.x <= right)


def next_cell(terrain: Terrain, x: int, y: int) -> Point | None:
    """Return where a bomb falls or rolls to from this cell, or None if it bursts here."""
    if not terrain.is_solid(x, y + 1):
        return x, y + 1
    dx = terrain.belt(x, y + 1)
    walled = terrain.flags[y][x + dx] & (SOLID | BARS) == SOLID  # A bomb rolls between bars.
    return None if not dx or walled or terrain.belt(x + dx, y + 1) == -dx else (x + dx, y)


def burst_cells(x: int, y: int) -> list[Point]:
    return [(x + dx, y - up) for up in (0, 1) for dx in range(-BURST_SIDE, BURST_SIDE + 1)]


def rubble_hit(terrain: Terrain, x: int, y: int) -> list[Point]:
    """Return the rubble within a burst at this cell, or right under it."""
    cells = (*burst_cells(x, y), (x, y + 1))
    return [(x, y) for x, y in cells if terrain.contains(x, y) and terrain.rows[y][x] == RUBBLE]


def _burst(world: World, bomb: Bomb) -> None:
    world.emit("burst", bomb.x, bomb.y)
    strike_cells(world, burst_cells(bomb.x, bomb.y), DAMAGE)
    world.open_barriers(barriers_hit(world.map, rubble_hit(world.terrain, bomb.x, bomb.y)))

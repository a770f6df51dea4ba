"""Changes to a quest. Each gives a new one, or raises `IllegalAction` to say why it can't."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from textquest.core.errors import IllegalAction
from textquest.core.geometry import Point
from textquest.editor.map_resizing import resized_rows
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.party import MOST_HEROES
from textquest.games.tactics.rules.quest import (
    MOST_BOXES,
    MOST_ENEMIES,
    Box,
    Goal,
    Placement,
    Quest,
)
from textquest.games.tactics.rules.terrain import GROUND, Terrain, diamond, distance

FIRST_STEPS = 10
CLEARING = 2  # A new quest's portal has open ground this far round it, if any cell does.


class Portal(NamedTuple):
    cell: Point


Fixture = Placement | Box | Goal | Portal  # Whatever stands on the map.


def new_quest(background: str, dense: bool) -> Quest:
    """An empty one, with its portal in a clearing near the middle of the western edge."""
    terrain = Terrain(read_place(background).backgrounds["dense" if dense else "open"])

    def unfitness(cell: Point) -> tuple[int, int]:
        cramped = sum(not terrain.walkable(near) for near in diamond(cell, CLEARING))
        return cramped, distance(cell, (0, terrain.height // 2))

    portal = min(_mainland(terrain), key=unfitness)
    return Quest(background, dense, terrain, portal, (), (), Goal())


def a_way_off(quest: Quest) -> Point:
    """Somewhere fit for a first enemy: a couple of moves from the portal, toward the middle."""
    terrain = quest.terrain
    middle = terrain.width // 2, quest.portal[1]
    return min(terrain.walk([quest.portal], FIRST_STEPS), key=lambda cell: distance(cell, middle))


def fixtures(quest: Quest) -> dict[Point, Fixture]:
    standing: list[Fixture] = [Portal(quest.portal), quest.goal, *quest.enemies, *quest.boxes]
    return {fixture.cell: fixture for fixture in standing if fixture.cell}


def name_of(fixture: Fixture) -> str:
    if isinstance(fixture, Placement):
        return fixture.enemy.name
    if isinstance(fixture, Goal):
        return fixture.name
    return "a box" if isinstance(fixture, Box) else "the portal"


def placed(quest: Quest, fixture: Fixture, cell: Point) -> Quest:
    """There is one portal and one goal, so placing either takes up the old."""
    if not quest.terrain.walkable(cell):
        ground = read_place(quest.background).tiles[quest.terrain.tile(cell)].name
        raise IllegalAction(f"nothing can stand on the {ground}; pick open ground")
    if there := fixtures(quest).get(cell):
        raise IllegalAction(f"that place is taken by {name_of(there)}")
    return _with_room(_added(quest, fixture._replace(cell=cell)))


def removed(quest: Quest, cell: Point) -> Quest:
    if isinstance(_at(quest, cell), Portal):
        raise IllegalAction("a quest needs its portal; it can be moved, but not deleted")
    return _settled(
        quest,
        enemies=tuple(enemy for enemy in quest.enemies if enemy.cell != cell),
        boxes=tuple(box for box in quest.boxes if box.cell != cell),
        token=None if quest.goal.cell == cell else quest.goal,
    )


def moved(quest: Quest, start: Point, end: Point) -> Quest:
    fixture = _at(quest, start)
    if start == end:
        return quest
    return placed(quest if isinstance(fixture, Portal) else removed(quest, start), fixture, end)


def replaced(quest: Quest, cell: Point, fixture: Fixture) -> Quest:
    if _at(quest, cell) == fixture._replace(cell=cell):
        return quest
    return placed(removed(quest, cell), fixture, cell)


def copy_of(quest: Quest, cell: Point) -> Placement | Box:
    """A boss's copy is an ordinary enemy."""
    fixture = _at(quest, cell)
    if isinstance(fixture, Goal | Portal):
        raise IllegalAction("only enemies and boxes can be copied")
    return fixture._replace(boss=False) if isinstance(fixture, Placement) else fixture


def without_goal(quest: Quest) -> Quest:
    """Back to defeating all enemies, of whom the boss is now one."""
    enemies = tuple(enemy._replace(boss=False) for enemy in quest.enemies)
    return evolve(quest, enemies=enemies, goal=Goal())


def painted(quest: Quest, cells: Iterable[Point], tile: str) -> Quest:
    """Whatever stands on the map keeps ground under it."""
    terrain, kept = quest.terrain, {} if tile in GROUND else fixtures(quest)
    rows = [list(row) for row in terrain.rows]
    for x, y in cells:
        if 0 <= x < terrain.width and 0 <= y < terrain.height and (x, y) not in kept:
            rows[y][x] = tile
    return _with_room(evolve(quest, terrain=Terrain(["".join(row) for row in rows])))


def resized(quest: Quest, whole: Terrain, size: Point) -> Quest:
    """On `whole`, cut or carried on to the east and the south. Nothing placed is ever cut off."""
    for (x, y), fixture in fixtures(quest).items():
        if x >= size[0] or y >= size[1]:
            raise IllegalAction(f"that would cut off {name_of(fixture)}, at {x},{y}; move it first")
    return _with_room(evolve(quest, terrain=Terrain(resized_rows(whole.rows, size))))


def cleared(quest: Quest, cell: Point) -> Quest:
    """What blocks the way gives place to plain ground."""
    return quest if quest.terrain.walkable(cell) else painted(quest, [cell], GROUND[0])


def _at(quest: Quest, cell: Point) -> Fixture:
    if fixture := fixtures(quest).get(cell):
        return fixture
    raise IllegalAction("there is nothing here")


def _added(quest: Quest, fixture: Fixture) -> Quest:
    if isinstance(fixture, Portal):
        return evolve(quest, portal=fixture.cell)
    if isinstance(fixture, Goal):
        return evolve(without_goal(quest), goal=fixture)
    if isinstance(fixture, Box):
        if len(quest.boxes) >= MOST_BOXES:
            raise IllegalAction(f"a quest has at most {MOST_BOXES} boxes")
        return evolve(quest, boxes=(*quest.boxes, fixture))
    if len(quest.enemies) >= MOST_ENEMIES:
        raise IllegalAction(f"a quest has at most {MOST_ENEMIES} enemies")
    quest = without_goal(quest) if fixture.boss else quest
    return _settled(quest, (*quest.enemies, fixture), quest.boxes, quest.goal)


def _settled(
    quest: Quest, enemies: tuple[Placement, ...], boxes: tuple[Box, ...], token: Goal | None
) -> Quest:
    """The goal follows from what is on the map."""
    usual = Goal("boss" if any(enemy.boss for enemy in enemies) else "all")
    return evolve(
        quest, enemies=enemies, boxes=boxes, goal=token if token and token.cell else usual
    )


def _with_room(quest: Quest) -> Quest:
    if len(quest.starting_cells()) < MOST_HEROES:
        raise IllegalAction(f"the party needs {MOST_HEROES} free cells round the portal")
    return quest


def _mainland(terrain: Terrain) -> list[Point]:
    """The largest stretch of ground that can be walked from end to end."""
    cells = [(x, y) for y in range(terrain.height) for x in range(terrain.width)]
    seen: set[Point] = set()
    stretches = []
    for cell in filter(terrain.walkable, cells):
        if cell not in seen:
            stretches.append(list(terrain.walk([cell])))
            seen.update(stretches[-1])
    return max(stretches, key=len)

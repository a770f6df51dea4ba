"""The quest editor's changes to a quest. Each returns a new quest or raises `EditRefused`."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from textquest.core.geometry import Point
from textquest.core.text import sentence
from textquest.editor.editor_scene import EditRefused
from textquest.editor.map_resizing import resized_rows
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor.event_edits import areas_of, following_rename
from textquest.games.tactics.files.quest_document import NOWHERE
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.party import MAX_HEROES
from textquest.games.tactics.rules.quest import (
    MAX_ALLIES,
    MAX_BOXES,
    MAX_ENEMIES,
    Ally,
    Box,
    Goal,
    Placement,
    Quest,
)
from textquest.games.tactics.rules.terrain import GROUND, Terrain, diamond, distance

TOO_MANY_ENEMIES = f"A quest has at most {MAX_ENEMIES} enemies."
TOO_MANY_BOXES = f"A quest has at most {MAX_BOXES} boxes."
NO_ROOM = f"The party needs {MAX_HEROES} free cells round the portal."
FIRST_ENEMY_STEPS = 10
CLEARING_RADIUS = 2  # A new quest's portal has open ground this far round it, if any cell does.


class Portal(NamedTuple):
    cell: Point


MapObject = Placement | Box | Ally | Goal | Portal


def new_quest(background: str, dense: bool) -> Quest:
    """Return an empty quest whose portal is in a clearing near the middle of the west edge."""
    terrain = Terrain(read_place(background).backgrounds["dense" if dense else "open"])

    def portal_rank(cell: Point) -> tuple[int, int]:
        cramped = sum(not terrain.walkable(near) for near in diamond(cell, CLEARING_RADIUS))
        return cramped, distance(cell, (0, terrain.height // 2))

    portal = min(_largest_region(terrain), key=portal_rank)
    return Quest(background, dense, terrain, portal, (), (), Goal(), chase=True)


def new_ally(quest: Quest) -> Ally:
    """Return the first preset hero whose name no ally of the quest has."""
    presets = table_loader.heroes(content=quest.content).values()
    free = (hero for hero in presets if not any(a.is_called(hero.name) for a in quest.allies))
    return Ally(next(free), NOWHERE)


def first_enemy_cell(quest: Quest) -> Point:
    """Return a cell for a first enemy: a couple of moves from the portal, toward the middle."""
    terrain = quest.terrain
    middle = terrain.width // 2, quest.portal[1]
    nearby = terrain.distances([quest.portal], FIRST_ENEMY_STEPS)
    return min(nearby, key=lambda cell: distance(cell, middle))


def objects_by_cell(quest: Quest) -> dict[Point, MapObject]:
    standing: list[MapObject] = [Portal(quest.portal), quest.goal, *quest.enemies, *quest.boxes]
    standing += quest.allies
    return {obj.cell: obj for obj in standing if obj.cell}


def name_of(obj: MapObject) -> str:
    if isinstance(obj, Placement):
        return obj.enemy.name
    if isinstance(obj, Ally):
        return obj.hero.name
    if isinstance(obj, Goal):
        return obj.name
    return "a box" if isinstance(obj, Box) else "the portal"


def place(quest: Quest, obj: MapObject, cell: Point) -> Quest:
    """Return the quest with `obj` on `cell`. A new portal or goal replaces the old one."""
    if not quest.terrain.walkable(cell):
        ground = read_place(quest.background).tiles[quest.terrain.tile(cell)].name
        raise EditRefused(f"Nothing can stand on the {ground}; pick open ground.")
    if there := objects_by_cell(quest).get(cell):
        raise EditRefused(sentence(f"That place is taken by {name_of(there)}"))
    return _check_room(_add(quest, obj._replace(cell=cell)))


def remove(quest: Quest, cell: Point) -> Quest:
    if isinstance(_object_at(quest, cell), Portal):
        raise EditRefused("A quest needs its portal; it can be moved, but not deleted.")
    enemies = tuple(enemy for enemy in quest.enemies if enemy.cell != cell)
    boxes = tuple(box for box in quest.boxes if box.cell != cell)
    allies = tuple(ally for ally in quest.allies if ally.cell != cell)
    goal = Goal() if quest.goal.cell == cell else quest.goal
    return _with_implied_goal(evolve(quest, enemies=enemies, boxes=boxes, allies=allies, goal=goal))


def move(quest: Quest, start: Point, end: Point) -> Quest:
    obj = _object_at(quest, start)
    if start == end:
        return quest
    return place(quest if isinstance(obj, Portal) else remove(quest, start), obj, end)


def replace(quest: Quest, cell: Point, obj: MapObject) -> Quest:
    if (old := _object_at(quest, cell)) == obj._replace(cell=cell):
        return quest
    quest = place(remove(quest, cell), obj, cell)
    if isinstance(old, Goal | Portal) or isinstance(obj, Goal | Portal):
        return quest
    return following_rename(quest, old, obj)


def copy_of(quest: Quest, cell: Point) -> Placement | Box:
    """Return a copy of the enemy or box on `cell`. A boss's copy is an ordinary enemy."""
    obj = _object_at(quest, cell)
    if isinstance(obj, Goal | Portal | Ally):
        raise EditRefused("Only enemies and boxes can be copied.")
    return obj._replace(boss=False) if isinstance(obj, Placement) else obj


def without_goal(quest: Quest) -> Quest:
    """Return the quest with no boss or token, so that the goal is to defeat all enemies."""
    enemies = tuple(enemy._replace(boss=False) for enemy in quest.enemies)
    return evolve(quest, enemies=enemies, goal=Goal())


def paint(quest: Quest, cells: Iterable[Point], tile: str) -> Quest:
    """Return the quest with `cells` painted. Cells with objects on them stay walkable."""
    terrain, kept = quest.terrain, {} if tile in GROUND else objects_by_cell(quest)
    rows = [list(row) for row in terrain.rows]
    for x, y in cells:
        if 0 <= x < terrain.width and 0 <= y < terrain.height and (x, y) not in kept:
            rows[y][x] = tile
    return _check_room(evolve(quest, terrain=Terrain(["".join(row) for row in rows])))


def resize(quest: Quest, whole: Terrain, size: Point) -> Quest:
    """Return the quest on `whole`, cut or extended to the east and south to fit `size`."""
    for (x, y), obj in objects_by_cell(quest).items():
        if x >= size[0] or y >= size[1]:
            raise EditRefused(f"That would cut off {name_of(obj)}, at {x},{y}; move it first.")
    for words, area in areas_of(quest):
        if area.right > size[0] or area.bottom > size[1]:
            raise EditRefused(f"That would cut into {words}; mark it elsewhere first.")
    return _check_room(evolve(quest, terrain=Terrain(resized_rows(whole.rows, size))))


def clear_obstacle(quest: Quest, cell: Point) -> Quest:
    """Return the quest with plain ground on `cell`, if the cell can't be walked on."""
    return quest if quest.terrain.walkable(cell) else paint(quest, [cell], GROUND[0])


def _object_at(quest: Quest, cell: Point) -> MapObject:
    if obj := objects_by_cell(quest).get(cell):
        return obj
    raise EditRefused("There is nothing here.")


def _add(quest: Quest, obj: MapObject) -> Quest:
    if isinstance(obj, Portal):
        return evolve(quest, portal=obj.cell)
    if isinstance(obj, Goal):
        return evolve(without_goal(quest), goal=obj)
    if isinstance(obj, Box):
        if len(quest.boxes) >= MAX_BOXES:
            raise EditRefused(TOO_MANY_BOXES)
        return evolve(quest, boxes=(*quest.boxes, obj))
    if isinstance(obj, Ally):
        if len(quest.allies) >= MAX_ALLIES:
            raise EditRefused(f"A quest has at most {MAX_ALLIES} allies.")
        if any(ally.is_called(obj.hero.name) for ally in quest.allies):
            raise EditRefused(f"Another ally is called {obj.hero.name} already.")
        return evolve(quest, allies=(*quest.allies, obj))
    if len(quest.enemies) >= MAX_ENEMIES:
        raise EditRefused(TOO_MANY_ENEMIES)
    if obj.boss:
        kept = quest.goal if _is_chosen(quest.goal) else Goal()
        quest = evolve(without_goal(quest), goal=kept)
    return _with_implied_goal(evolve(quest, enemies=(*quest.enemies, obj)))


def _with_implied_goal(quest: Quest) -> Quest:
    """Return the quest with the goal that its map implies: the token, else a boss, else all."""
    kind = "boss" if any(enemy.boss for enemy in quest.enemies) else "all"
    return quest if quest.goal.cell or _is_chosen(quest.goal) else evolve(quest, goal=Goal(kind))


def _is_chosen(goal: Goal) -> bool:
    """Return whether a goal was chosen in the quest's form, and so doesn't follow from the map."""
    return goal.kind in ("survive", "bring")


def _check_room(quest: Quest) -> Quest:
    if len(quest.starting_cells()) < MAX_HEROES:
        raise EditRefused(NO_ROOM)
    return quest


def _largest_region(terrain: Terrain) -> list[Point]:
    """Return the cells of the largest connected area of walkable ground."""
    cells = [(x, y) for y in range(terrain.height) for x in range(terrain.width)]
    seen: set[Point] = set()
    regions = []
    for cell in filter(terrain.walkable, cells):
        if cell not in seen:
            regions.append(list(terrain.distances([cell])))
            seen.update(regions[-1])
    return max(regions, key=len)

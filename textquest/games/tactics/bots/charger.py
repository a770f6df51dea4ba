"""A simple bot that runs at the nearest enemy and hits it. It is a baseline for the expert."""

from textquest.core.geometry import Point
from textquest.games.tactics.bots import objectives
from textquest.games.tactics.bots.routes import RouteCache
from textquest.games.tactics.rules.actions import cell_text
from textquest.games.tactics.rules.battlefield import Battlefield, HeroUnit
from textquest.games.tactics.rules.combat import targets
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.movement import reachable
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.rules.triggers import pending_events


class Charger:
    def __init__(self, seed: int = 0) -> None:
        self._routes: RouteCache | None = None
        self._field: Battlefield | None = None

    def act(self, game: Battle) -> str:
        field = game.field
        if field.phase == "deciding":
            return "leave"
        if (
            self._routes is None
            or self._field is not field
            or self._routes.terrain is not field.terrain
        ):
            self._field, self._routes = field, RouteCache(field)
        hero = next(hero for hero in field.heroes if hero.ready)
        if (hero.moved or hero is not field.escorted) and (in_reach := targets(field, hero)):
            nearest = min(in_reach, key=lambda foe: distance(foe.cell, hero.cell))
            return f"attack {hero.id} {cell_text(nearest.cell)}"
        cell = hero.cell if hero.moved else _next_cell(field, hero, self._routes)
        return f"stay {hero.id}" if cell == hero.cell else f"move {hero.id} {cell_text(cell)}"


def _next_cell(field: Battlefield, hero: HeroUnit, routes: RouteCache) -> Point:
    """Return the hero's next cell: toward an enemy, or else the goal, or else the portal."""
    foes, portal = [foe.cell for foe in field.living_enemies()], field.quest.portal
    cells = reachable(field, hero)
    distances = routes.to(field, foes, hero.combat.range)
    if hero is field.escorted:
        distances = routes.to(field, objectives.standing_room(field, field.destination))
    elif hero.cell in distances:
        cells.pop(portal, None)
    elif any(h.cell in routes.to(field, foes, h.combat.range) for h in field.living_heroes()):
        return hero.cell
    elif (
        field.token and hero.cell in (distances := routes.to(field, [field.token]))
    ) or hero.cell in (distances := routes.to(field, _unvisited(field))):
        cells.pop(portal, None)
    elif objectives.is_waiting(field) or (field.escorted and field.escorted.alive):
        return hero.cell
    else:
        distances = routes.to(field, [portal])
    return min(cells, key=lambda cell: distances.get(cell, 0))


def _unvisited(field: Battlefield) -> list[Point]:
    return objectives.trigger_cells(field, list(pending_events(field).values()))

"""A bot with no tactics, to measure the expert against: run at the nearest enemy and hit it."""

from textquest.core.geometry import Point
from textquest.games.tactics.bots.routes import Routes
from textquest.games.tactics.rules.actions import spelt
from textquest.games.tactics.rules.battlefield import Ally, Field
from textquest.games.tactics.rules.combat import targets
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.movement import reachable
from textquest.games.tactics.rules.terrain import distance


class Charger:
    def __init__(self, seed: int = 0) -> None:
        self._routes: tuple[Field, Routes] | None = None

    def act(self, game: Battle) -> str:
        field = game.field
        if field.phase == "deciding":
            return "leave"
        if self._routes is None or self._routes[0] is not field:
            self._routes = field, Routes(field.quest)
        hero = next(hero for hero in field.heroes if hero.ready)
        if in_reach := targets(field, hero):
            nearest = min(in_reach, key=lambda foe: distance(foe.cell, hero.cell))
            return f"attack {hero.id} {spelt(nearest.cell)}"
        cell = hero.cell if hero.moved else _onward(field, hero, self._routes[1])
        return f"stay {hero.id}" if cell == hero.cell else f"move {hero.id} {spelt(cell)}"


def _onward(field: Field, hero: Ally, routes: Routes) -> Point:
    """Towards an enemy. When nobody can get at one, towards the token, or failing that home."""
    foes, portal = [foe.cell for foe in field.enemies_up()], field.quest.portal
    cells = reachable(field, hero)
    slope = routes.to(field, foes, hero.sheet.range)
    if hero.cell in slope:
        cells.pop(portal, None)
    elif any(h.cell in routes.to(field, foes, h.sheet.range) for h in field.heroes_up()):
        return hero.cell
    elif field.token and hero.cell in (slope := routes.to(field, [field.token])):
        cells.pop(portal, None)
    else:
        slope = routes.to(field, [portal])
    return min(cells, key=lambda cell: slope.get(cell, 0))

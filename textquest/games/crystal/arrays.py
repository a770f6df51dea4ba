"""Encoding Crystal as Gymnasium's arrays, actions and rewards."""

from collections.abc import Mapping, Sequence
from functools import cache

from textquest.array_columns import (
    COORDINATE,
    COUNT,
    FLAG,
    SIGN,
    SIGN_TEXT,
    SIGNS,
    Columns,
    EventTable,
    Table,
    number_names,
    pack,
    sign_text,
)
from textquest.arrays import ArrayEncoder, Encoded, GridWindow, tile_codes
from textquest.core.game import Content, Event, Json
from textquest.core.limits import MAP_SIDE
from textquest.games.crystal.event_kinds import EVENTS
from textquest.games.crystal.legend import ACTIONS, MOODS, TILES, kind_numbers, spell_numbers
from textquest.games.crystal.level_loader import MAX_MAPS
from textquest.games.crystal.rules import bombs, hero_damage, hero_movement, observation, sword
from textquest.games.crystal.rules.actions import actions_by_name, join_action
from textquest.games.crystal.rules.actors import BREATH_TICKS, HEARTS
from textquest.games.crystal.rules.game import GRACE_TICKS, Crystal
from textquest.games.crystal.rules.goal import goal
from textquest.games.crystal.rules.hazards import harmful_areas, marked_areas
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.world import World

CODES = tile_codes(TILES)
ACTORS, DANGER = 1, 2
WARNED, CAST = 1, 2
MAP_NUMBER = (0, MAX_MAPS - 1)
HERO = Columns(
    x=COORDINATE,
    y=COORDINATE,
    map=MAP_NUMBER,
    dx=SIGN,
    jump_ticks=(0, hero_movement.JUMP_TICKS),
    fall_ticks=(0, hero_movement.FALL_LOOP[0] - 1),
    hearts=(0, HEARTS),
    breath=(0, BREATH_TICKS),
    immune_ticks=(0, max(hero_damage.IMMUNE_TICKS, GRACE_TICKS)),
    sword_ticks=(0, sword.THRUST_TICKS),
    drag=FLAG,
    inventory=(0, len(Power)),
)
GOAL = Columns(x=COORDINATE, y=COORDINATE, dx=SIGN, dy=SIGN, distance=COUNT)
FIGHT = Columns(phase=COUNT, warded=FLAG)
PLATFORMS = Table(8, width=(0, MAP_SIDE), dx=SIGN, dy=SIGN)


class CrystalArrayEncoder(ArrayEncoder[Crystal]):
    width, height = 41, 21
    action_count = len(ACTIONS)

    def __init__(self, content: Content | None = None) -> None:
        self._kinds = kind_numbers(content)
        self.planes = {"tiles": max(CODES), "actors": max(self._kinds.values()), "danger": CAST}
        self._actors = Table(
            16,
            kind=self._kinds,
            id=COUNT,
            hp=COUNT,
            max_hp=COUNT,
            mood=number_names(MOODS),
            dx=SIGN,
            dy=SIGN,
            to=[MAP_NUMBER, COORDINATE, COORDINATE],
        )
        self._spell = Columns(name=spell_numbers(), warning=COUNT)
        self._hazards = Table(
            16, name=spell_numbers(), warning=COUNT, width=COUNT, height=COUNT, dx=SIGN, dy=SIGN
        )
        self._events = EventTable(16, EVENTS, self._kinds)
        self.arrays = {
            "hero": HERO.spec(),
            "goal": GOAL.spec(),
            "actors": self._actors.spec,
            "spell": self._spell.spec(),
            "fight": FIGHT.spec(),
            "hazards": self._hazards.spec,
            "platforms": PLATFORMS.spec,
            "signs": SIGNS.spec,
            "sign_text": SIGN_TEXT,
            "events": self._events.spec,
        }

    def encode(self, game: Crystal, events: Sequence[Event]) -> Encoded:
        world, hero = game.world, observation.observe_hero(game.world)
        hero["map"], hero["inventory"] = world.map_number, len(world.powers)
        cell, signs = (hero["x"], hero["y"]), observation.observe_signs(world)
        spell = observation.observe_spell(world)
        fight = observation.observe_fight(world.fight) if world.fight else None
        return {
            "grid": self._grid(game),
            "hero": HERO.pack(hero),
            "goal": pack(goal(world)),
            "actors": self._actors.nearest(self._nearby_actors(world), cell),
            "spell": pack(self._spell.row(spell) if spell else ()),
            "fight": pack(FIGHT.row(fight) if fight else ()),
            "hazards": self._hazards.nearest(fight["hazards"], cell) if fight else b"",
            "platforms": PLATFORMS.nearest(observation.observe_platforms(world), cell),
            "signs": SIGNS.nearest(signs, cell),
            "sign_text": sign_text(signs),
            "events": self._events.encode(events, cell),
        }

    def _nearby_actors(self, world: World) -> list[Json]:
        """Leave out the monsters beyond the grid, and the things that the grid says all about."""
        x, y, across, down = world.hero.body.x, world.hero.body.y, self.width // 2, self.height // 2
        near = [m for m in world.monsters if abs(m.x - x) <= across and abs(m.y - y) <= down]
        return observation.observe_actors(world, near, {})

    def _grid(self, game: Crystal) -> bytearray:
        world, kinds = game.world, self._kinds
        left, top = world.hero.body.x - self.width // 2, world.hero.body.y - self.height // 2
        window = GridWindow(self, left, top, observation.shown_rows(world), CODES)
        # Later cells cover earlier ones, so the most important come last.
        cells = [(x, y, kinds[thing]) for (x, y), thing in world.things.items()]
        cells += [(x, y, kinds["portal"]) for x, y in world.map.portals]
        if crystal := world.crystal:
            cells.append((*crystal, kinds["crystal"]))
        cells += [(bomb.x, bomb.y, kinds["bomb"]) for bomb in world.bombs]
        cells += [(bullet.x, bullet.y, kinds["bullet"]) for bullet in world.bullets]
        cells += [(monster.x, monster.y, kinds[monster.kind.name]) for monster in world.monsters]
        window.mark(ACTORS, cells)
        if world.fight or world.spell:
            _mark_dangers(window, world)
        return window.data

    def numbered_actions(self, game: Crystal) -> Mapping[int, str]:
        return _numbered_actions(game.world.powers)

    def total_reward(self, game: Crystal) -> float:
        return game.score / 1000 + game.world.hero.hearts / 10

    def goal_distance(self, game: Crystal) -> int:
        return goal(game.world).distance

    def held_action(self, game: Crystal, action: str) -> str:
        """Let go of `drag` at once, and of a bomb when one has dropped. Keep the rest held."""
        if "bomb" not in action and "drag" not in action:
            return action
        *moves, last = action.split("+")
        dropped = last.startswith("bomb") and game.world.hero.bomb_reload == bombs.RELOAD_TICKS
        return join_action(*moves) if dropped or last == "drag" else action


def _mark_dangers(window: GridWindow, world: World) -> None:
    dangers = {WARNED: marked_areas(world), CAST: harmful_areas(world)}
    if world.spell:
        dangers[WARNED if world.spell.warning else CAST] += danger_areas(world.spell, world)
    for state, areas in dangers.items():
        for area in areas:
            columns, rows = range(area.x, area.right), range(area.y, area.bottom)
            window.mark(DANGER, ((x, y, state) for x in columns for y in rows))


@cache
def _numbered_actions(powers: frozenset[Power]) -> dict[int, str]:
    allowed = actions_by_name(powers)
    return {number: action for number, action in enumerate(ACTIONS) if action in allowed}

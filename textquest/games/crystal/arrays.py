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
    actor_table,
    number_names,
)
from textquest.arrays import ArrayEncoder, Encoded, GridWindow
from textquest.core.game import Content, Event
from textquest.core.limits import MAP_SIDE
from textquest.games.crystal.event_kinds import EVENTS
from textquest.games.crystal.legend import ACTIONS, MOODS, kind_numbers, spell_numbers
from textquest.games.crystal.level_loader import MAX_MAPS
from textquest.games.crystal.rules import bombs, hero_damage, hero_movement, observation, sword
from textquest.games.crystal.rules.actions import actions_by_name, join_action
from textquest.games.crystal.rules.actors import BREATH_TICKS, HEARTS, Monster
from textquest.games.crystal.rules.game import GRACE_TICKS, Crystal
from textquest.games.crystal.rules.goal import goal
from textquest.games.crystal.rules.hazards import harmful_areas, marked_areas
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.still_arrays import CODES, GOAL, StillArrays

TERRAIN, ACTORS, DANGER = range(3)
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
FIGHT = Columns(phase=COUNT, warded=FLAG)
PLATFORMS = Table(8, width=(0, MAP_SIDE), dx=SIGN, dy=SIGN)


class CrystalArrayEncoder(ArrayEncoder[Crystal]):
    width = 41
    height = 21
    action_count = len(ACTIONS)

    def __init__(self, content: Content | None = None) -> None:
        self._kinds = kind_numbers(content)
        self.planes = {"tiles": max(CODES), "actors": max(self._kinds.values()), "danger": CAST}
        self._actors = actor_table(
            self._kinds,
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
        self._still: StillArrays | None = None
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
        world, still = game.world, self._still
        cell = world.hero.body.x, world.hero.body.y
        if not (still and still.describes(world)):
            still = self._still = StillArrays(self, world, self._kinds, self._actors)
        encoded = still.seen_from(cell, world)
        hero = observation.observe_hero(world)
        hero["map"], hero["inventory"] = world.map_number, len(world.powers)
        encoded["hero"] = HERO.pack_complete(hero)
        if events:
            encoded["events"] = self._events.encode(events, cell)
        if world.spell and (spell := observation.observe_spell(world)):
            encoded["spell"] = self._spell.pack(spell)
        if world.fight:
            fight = observation.observe_fight(world.fight)
            encoded["fight"] = FIGHT.pack_complete(fight)
            encoded["hazards"] = self._hazards.nearest(fight["hazards"], cell)
        if world.terrain.platforms and "platforms" not in self.unwanted:
            encoded["platforms"] = PLATFORMS.nearest(observation.observe_platforms(world), cell)
        monsters = self._monsters_in_view(world)
        actors_move = monsters or world.bullets or world.bombs
        if actors_move and "actors" not in self.unwanted:
            encoded["actors"] = self._actor_rows(world, monsters, still)
        if actors_move or world.terrain.platforms or world.slabs or world.fight or world.spell:
            encoded["grid"] = self._grid(world, monsters, encoded["grid"])
        return encoded

    def _monsters_in_view(self, world: World) -> list[Monster]:
        x, y, across, down = world.hero.body.x, world.hero.body.y, self.width // 2, self.height // 2
        near = []
        for monster in world.monsters:
            if abs(monster.x - x) <= across and abs(monster.y - y) <= down:
                near.append(monster)
        return near

    def _actor_rows(self, world: World, monsters: list[Monster], still: StillArrays) -> bytes:
        """Return `actors`, which leaves out the things that the grid says all about."""
        table = self._actors
        rows = [(m.x, m.y, still.monster_fields(m, world)) for m in monsters]
        if world.bullets:
            rows += map(table.placed, observation.observe_bullets(world))
        rows += still.portal_rows
        if world.bombs:
            rows += map(table.placed, observation.observe_bombs(world))
        return table.arrange(rows + still.crystal_rows, world.hero.body.x, world.hero.body.y)

    def _grid(self, world: World, monsters: list[Monster], still: bytes | bytearray) -> bytearray:
        """Return the grid with what moves drawn over what doesn't."""
        left, top = world.hero.body.x - self.width // 2, world.hero.body.y - self.height // 2
        window, kinds = GridWindow(self, left, top, still), self._kinds
        for x, y, tiles in observation.changing_tiles(world):
            window.mark_run(TERRAIN, x, y, tiles.encode().translate(CODES))
        # Later cells cover earlier ones, so the most important come last.
        cells = [(bomb.x, bomb.y, kinds["bomb"]) for bomb in world.bombs]
        cells += [(bullet.x, bullet.y, kinds["bullet"]) for bullet in world.bullets]
        cells += [(monster.x, monster.y, kinds[monster.kind.name]) for monster in monsters]
        window.mark(ACTORS, cells)
        if world.fight or world.spell:
            _mark_dangers(window, world)
        return window.data

    def numbered_actions(self, game: Crystal) -> Mapping[int, str]:
        return _numbered_actions(game.world.powers)

    def total_reward(self, game: Crystal) -> float:
        return game.score / 1000 + game.world.hero.hearts / 10

    def goal_distance(self, game: Crystal) -> int:
        return goal(game.world)[2]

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
            run = bytes([state]) * area.width
            for y in range(area.y, area.bottom):
                window.mark_run(DANGER, area.x, y, run)


@cache
def _numbered_actions(powers: frozenset[Power]) -> dict[int, str]:
    allowed = actions_by_name(powers)
    return {number: action for number, action in enumerate(ACTIONS) if action in allowed}

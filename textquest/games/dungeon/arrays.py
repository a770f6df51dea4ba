"""The dungeon's arrays for Gymnasium. Like the observation, they omit what is unseen."""

from collections.abc import Mapping, Sequence

from textquest.array_columns import (
    CELL,
    COORDINATE,
    COUNT,
    FLAG,
    SIGN,
    SIGN_TEXT,
    SIGNS,
    ArraySpec,
    Columns,
    EventTable,
    Table,
    number_names,
    pack,
    sign_text,
)
from textquest.arrays import ArrayEncoder, Encoded, GridWindow, tile_codes
from textquest.core.game import Content, Event, Json
from textquest.games.dungeon.event_kinds import EVENTS
from textquest.games.dungeon.legend import FIRST_CREATURE, FIRST_WEAPON, MOODS, TILES, kind_numbers
from textquest.games.dungeon.level_loader import MAX_CAVERNS
from textquest.games.dungeon.rules import bombs, hero_movement, traps
from textquest.games.dungeon.rules.actions import ACTIONS, action_name
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, MAX_HEARTS, PIECES_PER_HEART
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.tables import Tables
from textquest.games.dungeon.rules.terrain import SHALLOWS
from textquest.games.dungeon.table_loader import load_tables

CODES = tile_codes(TILES)
CHOICES = dict(enumerate(ACTIONS))
ACTORS, DANGER = 1, 2
ITEMS = range(FIRST_WEAPON, FIRST_CREATURE)
HEALTH = (0, MAX_HEARTS * HEART_HP)
STATUS = Columns(
    depth=COUNT,
    max_hp=HEALTH,
    pieces=(0, PIECES_PER_HEART - 1),
    cursor=CELL,
    pursuers=COUNT,
)


class DungeonArrayEncoder(ArrayEncoder[Dungeon]):
    width = height = 21
    action_count = len(CHOICES)

    def __init__(self, content: Content | None = None) -> None:
        self._kinds, tables = kind_numbers(content), load_tables(content=content)
        # In `gear`, a pack's own weapons follow the places of the built-in items.
        own = (self._kinds[name] for name in tables.weapons if self._kinds[name] not in ITEMS)
        self._gear_places = {number: place for place, number in enumerate((*ITEMS, *own))}
        wind_ups = (attack.wind_up for kind in tables.creatures.values() for attack in kind.attacks)
        fuses = bombs.FUSE_TICKS, bombs.KEG_FUSE_TICKS
        self.planes = {
            "tiles": max(CODES),
            "actors": max(self._kinds.values()),
            "danger": min(1 + max(*wind_ups, *fuses, traps.SPIKES_RISE), 255),
        }
        self._hero = _hero_columns(self._kinds, tables)
        self._actors = Table(
            16,
            kind=self._kinds,
            id=COUNT,
            hp=COUNT,
            max_hp=COUNT,
            strikes_in=COUNT,
            exposed=FLAG,
            braced=FLAG,
            alertness=number_names(MOODS),
            guard=FLAG,
            guards=CELL,
        )
        self._events = EventTable(16, EVENTS, self._kinds)
        self.arrays = {
            "hero": self._hero.spec(),
            "status": STATUS.spec(),
            "gear": ArraySpec((len(self._gear_places),), [FLAG] * len(self._gear_places)),
            "actors": self._actors.spec,
            "signs": SIGNS.spec,
            "sign_text": SIGN_TEXT,
            "events": self._events.spec,
        }

    def encode(self, game: Dungeon, events: Sequence[Event]) -> Encoded:
        return self._encode(game.observe(), events)

    def _encode(self, seen: Json, events: Sequence[Event]) -> Encoded:
        hero = {**seen["hero"], "map": seen["map"], "depth": seen["depth"] or 0}
        cell = hero["x"], hero["y"]
        return {
            "grid": self._window(seen).data,
            "hero": self._hero.pack(hero),
            "status": STATUS.pack(hero),
            "gear": pack(self._gear(seen["inventory"])),
            "actors": self._actors.nearest(seen["actors"], cell),
            "signs": SIGNS.nearest(seen["signs"], cell),
            "sign_text": sign_text(seen["signs"]),
            "events": self._events.encode(events, cell),
        }

    def _gear(self, inventory: list[str]) -> bytearray:
        flags = bytearray(len(self._gear_places))
        for item in inventory:
            if item in self._kinds:  # Of the relics, only the charms have kind numbers.
                flags[self._gear_places[self._kinds[item]]] = 1
        return flags

    def _window(self, seen: Json) -> GridWindow:
        left, top = seen["hero"]["x"] - self.width // 2, seen["hero"]["y"] - self.height // 2
        window = GridWindow(self, left, top, seen["tiles"], CODES)
        actors, dangers = [], []
        for actor in reversed(seen["actors"]):  # Creatures are listed first, so they end on top.
            cell, kind = (actor["x"], actor["y"]), self._kinds.get(actor["kind"], 0)
            actors += [(x, y, kind) for x, y in (cell, *actor.get("body", ()))]
            if "strikes_in" in actor:
                soon = min(actor["strikes_in"] + 1, self.planes["danger"])
                dangers += [(x, y, soon) for x, y in actor.get("marks", (cell,))]
        window.mark(ACTORS, actors)
        window.mark(DANGER, sorted(dangers, key=lambda danger: -danger[2]))
        return window

    def numbered_actions(self, game: Dungeon) -> Mapping[int, str]:
        return CHOICES

    def total_reward(self, game: Dungeon) -> float:
        return game.score / 1000 + game.world.hero.hp / 20

    def held_action(self, game: Dungeon, action: str) -> str:
        """Keep the direction and `aim` held. Any other command is done once, like a key press."""
        dx, dy, command = ACTIONS[action]
        return action if command in ("", "aim") else action_name(dx, dy)


def _hero_columns(kinds: Mapping[str, int], tables: Tables) -> Columns:
    weapons, tuning = tables.weapons, tables.tuning
    supply = 0, MAX_CARRIED
    return Columns(
        x=COORDINATE,
        y=COORDINATE,
        map=(0, MAX_CAVERNS - 1),
        facing=[SIGN, SIGN],
        hp=HEALTH,
        hearts=(1, MAX_HEARTS),
        weapon={name: kinds[name] for name in weapons},
        arrows=supply,
        bombs=supply,
        keys=supply,
        step_ticks=(0, max(hero_movement.step_ticks(1, 1, SHALLOWS), hero_movement.ARRIVAL_TICKS)),
        attack_ticks=(0, max(each.recovery for each in weapons.values())),
        aiming_ticks=COUNT,
        immune_ticks=(0, max(tuning.immune_ticks, hero_movement.GRACE_TICKS)),
        poison_ticks=(0, tuning.poison_ticks),
        fear_ticks=(0, tuning.fear_ticks),
    )

"""The dungeon's arrays for Gymnasium. Like the observation, they omit what is unseen."""

from collections.abc import Mapping, Sequence
from struct import Struct

from textquest.array_columns import (
    CELL,
    COORDINATE,
    COUNT,
    FLAG,
    HIGHEST_COUNT,
    SIGN,
    SIGN_TEXT,
    SIGNS,
    ArraySpec,
    Columns,
    EventTable,
    actor_table,
    number_names,
    pack,
    pack_text,
)
from textquest.arrays import ArrayEncoder, Encoded, GridWindow, PaddedPlane, tile_codes
from textquest.core.game import Content, Event
from textquest.core.last_result import LastResult
from textquest.games.dungeon.event_kinds import EVENTS
from textquest.games.dungeon.legend import FIRST_CREATURE, FIRST_WEAPON, MOODS, TILES, kind_numbers
from textquest.games.dungeon.level_loader import MAX_CAVERNS
from textquest.games.dungeon.rules import aiming, bombs, hero_movement, observation, traps
from textquest.games.dungeon.rules.actions import ACTIONS, action_name
from textquest.games.dungeon.rules.actors import (
    HEART_HP,
    MAX_CARRIED,
    MAX_HEARTS,
    PIECES_PER_HEART,
)
from textquest.games.dungeon.rules.alertness import alertness
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.knowledge import Knowledge, Rows, Scenery, known_body, known_post
from textquest.games.dungeon.rules.tables import Tables
from textquest.games.dungeon.rules.terrain import SHALLOWS
from textquest.games.dungeon.rules.traits import combined
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.table_loader import load_tables

CODES = tile_codes(TILES)
CHOICES = dict(enumerate(ACTIONS))
# A step holds the direction and `aim`. Any other command is done once, like a key press.
HELD_ACTIONS = {
    action: action if command in ("", "aim") else action_name(dx, dy)
    for action, (dx, dy, command) in ACTIONS.items()
}
ACTORS, DANGER = 1, 2  # These are planes of the grid.
MOOD_NUMBERS = number_names(MOODS)
HERO_ROW, STATUS_ROW = Struct("17i"), Struct("6i")
OBJECT_ROW = Struct("i12xi24x")  # Of a row of `actors`, an object has only `kind` and `strikes_in`.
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
    width = 21
    height = 21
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
        self._actors = actor_table(
            self._kinds,
            strikes_in=COUNT,
            exposed=FLAG,
            braced=FLAG,
            alertness=MOOD_NUMBERS,
            guard=FLAG,
            guards=CELL,
        )
        self._events = EventTable(16, EVENTS, self._kinds)
        self.arrays = {
            "hero": _hero_columns(self._kinds, tables).spec(),
            "status": STATUS.spec(),
            "gear": ArraySpec((len(self._gear_places),), [FLAG] * len(self._gear_places)),
            "actors": self._actors.spec,
            "signs": SIGNS.spec,
            "sign_text": SIGN_TEXT,
            "events": self._events.spec,
        }
        # These parts seldom change, so each is kept until what it was made from changes.
        self._gear = LastResult(self._gear_flags)
        self._tiles = LastResult(self._pad_tiles)
        self._still_arrays = LastResult(self._encode_scenery)

    def encode(self, game: Dungeon, events: Sequence[Event]) -> Encoded:
        return self._encode(game, game.knowledge(), events)

    def _encode(
        self, game: Dungeon, known: Knowledge, events: Sequence[Event]
    ) -> dict[str, bytes | bytearray]:
        world, hero = game.world, game.world.hero
        depth = min(game.inventory.depth, HIGHEST_COUNT) if game.endless else 0
        cursor_x, cursor_y = aiming.cursor(world) if hero.aiming else (0, 0)
        status = depth, hero.full_hp, hero.pieces, cursor_x, cursor_y, len(world.pursuers)
        tiles, signs, sign_text = self._still_arrays.of(known.scenery, hero.x, hero.y)
        return {
            "grid": self._window(world, known, tiles).data,
            "hero": self._hero_row(world),
            "status": STATUS_ROW.pack(*status),
            "gear": self._gear.of(hero.gear),
            "actors": b"" if "actors" in self.unwanted else self._actor_rows(world, known),
            "signs": signs,
            "sign_text": sign_text,
            "events": self._events.encode(events, (hero.x, hero.y)) if events else b"",
        }

    def _hero_row(self, world: World) -> bytes:
        hero = world.hero
        place = hero.x, hero.y, world.cavern_index, hero.dx, hero.dy
        has = hero.hp, hero.hearts, self._kinds[hero.weapon], hero.arrows, hero.bombs, hero.keys
        readiness = hero.stride, hero.recovery, min(hero.aiming, HIGHEST_COUNT)
        return HERO_ROW.pack(*place, *has, *readiness, hero.immune, hero.poison, hero.fear)

    def _gear_flags(self, gear: tuple[str, ...]) -> bytes:
        flags = [0] * len(self._gear_places)
        for item in gear:
            if item in self._kinds:  # Of the relics, only the charms have kind numbers.
                flags[self._gear_places[self._kinds[item]]] = 1
        return pack(flags)

    def _actor_rows(self, world: World, known: Knowledge) -> bytes:
        kinds, rows = self._kinds, []
        for creature in known.creatures:
            guards = creature.id in known.guard_ids
            post = known_post(world, creature) if guards else None
            fields = (
                kinds.get(creature.kind.name, 0),
                creature.id,
                creature.hp,
                world.full_hp(creature.kind),
                creature.winding,
                creature.exposed > 0,
                observation.is_protected(world, creature),
                MOOD_NUMBERS.get(alertness(creature, world), 0),
                guards,
            )
            rows.append((creature.x, creature.y, pack(fields + (post or (0, 0)))))
        for kind, x, y, strikes_in, _ in known.objects:
            rows.append((x, y, OBJECT_ROW.pack(kinds.get(kind, 0), strikes_in or 0)))
        return self._actors.arrange(rows, world.hero.x, world.hero.y) if rows else b""

    def _encode_scenery(self, scenery: Scenery, x: int, y: int) -> tuple[bytes, bytes, bytes]:
        """Return the grid's plane of tiles, and the arrays `signs` and `sign_text`."""
        signs, read = [], b""
        for sign_x, sign_y, text in scenery.signs:
            signs.append((sign_x, sign_y, b""))
            if text:
                read = pack_text(text)
        tiles = self._tiles.of(scenery.rows).around(x, y)
        return tiles, SIGNS.arrange(signs, x, y) if signs else b"", read

    def _pad_tiles(self, rows: Rows) -> PaddedPlane:
        return PaddedPlane(self, [row.encode().translate(CODES) for row in rows])

    def _window(self, world: World, known: Knowledge, tiles: bytes) -> GridWindow:
        hero, kinds = world.hero, self._kinds
        window = GridWindow(self, hero.x - self.width // 2, hero.y - self.height // 2, tiles)
        actors, dangers = [], []
        for creature in known.creatures:
            number = kinds.get(creature.kind.name, 0)
            actors.append((creature.x, creature.y, number))
            for x, y in known_body(world, creature):
                actors.append((x, y, number))
            for x, y in creature.marks:
                dangers.append((creature.winding, x, y))
        for kind, x, y, strikes_in, _ in known.objects:
            actors.append((x, y, kinds.get(kind, 0)))
            if strikes_in is not None:
                dangers.append((strikes_in, x, y))
        if actors:
            window.mark(ACTORS, reversed(actors))  # Creatures are first, so they end on top.
        if dangers:
            dangers.sort(reverse=True)  # The soonest danger ends on top.
            most = self.planes["danger"]
            window.mark(DANGER, [(x, y, min(ticks + 1, most)) for ticks, x, y in dangers])
        return window

    def numbered_actions(self, game: Dungeon) -> Mapping[int, str]:
        return CHOICES

    def total_reward(self, game: Dungeon) -> float:
        return game.score / 1000 + game.world.hero.hp / 20

    def held_action(self, game: Dungeon, action: str) -> str:
        return HELD_ACTIONS[action]


def _hero_columns(kinds: Mapping[str, int], tables: Tables) -> Columns:
    weapons, tuning = tables.weapons, tables.tuning
    supply = 0, MAX_CARRIED
    slowest_step = hero_movement.step_ticks(1, 1, SHALLOWS) + hero_movement.CHILLED_TICKS
    slowing = (each.traits for each in tables.relics.values() if each.traits.amount("quick") < 0)
    slowness = 100 - combined(*slowing).amount("quick")
    slowest_blow = max(each.recovery for each in weapons.values()) * slowness // 100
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
        step_ticks=(0, max(slowest_step, hero_movement.ARRIVAL_TICKS, tuning.hero_frozen_ticks)),
        attack_ticks=(0, max(slowest_blow, tuning.hero_frozen_ticks)),
        aiming_ticks=COUNT,
        immune_ticks=(0, max(tuning.immune_ticks, hero_movement.GRACE_TICKS)),
        poison_ticks=(0, tuning.poison_ticks),
        fear_ticks=(0, tuning.fear_ticks),
    )

"""All that changes while a level is played."""

from attrs import Factory, define

from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.core.state import Derived, Shared, State, Transient
from textquest.games.dungeon.rules.actors import NOBODY, Blow, Bomb, Creature, Hero, Missile, Stroke
from textquest.games.dungeon.rules.directions import SIDES
from textquest.games.dungeon.rules.level import Cavern, Level, Place
from textquest.games.dungeon.rules.line_of_sight import Sight, sight_from
from textquest.games.dungeon.rules.tables import LANTERN_RING, Kind, Tuning, Weapon
from textquest.games.dungeon.rules.terrain import WALK, Terrain

LANTERN_LIGHT = 3
HIDDEN = -1


@define(eq=False)
class Room(State):
    """How things stand in one cavern. Clones share a room until one of them needs to change it."""

    LAST_ORIGINAL_FIELD = "seen"

    terrain: Terrain
    creatures: list[Creature]
    things: dict[Point, str]
    opened: tuple[Point, ...] = ()
    seen: int = 0  # A bit for each tile.

    def open(self, cells: tuple[Point, ...]) -> None:
        self.terrain = self.terrain.opened(cells)
        self.opened += cells

    def has_seen(self, x: int, y: int) -> bool:
        return self.terrain.contains(x, y) and self.seen >> y * self.terrain.width + x & 1 > 0


@define(eq=False)
class World(State):
    LAST_ORIGINAL_FIELD = "strokes"

    level: Level
    rng: Rng
    hero: Hero
    rooms: Shared[list[Room]]
    number: int  # Of the cavern that the hero is in.
    room: Room
    cavern: Derived[Cavern]
    tick: int = 0
    score: int = 0
    slain: int = 0
    next_id: int = 0
    stairs: int = HIDDEN  # Once they are found, the ticks until they are open.
    bane: str = ""  # What last hurt the hero.
    missiles: tuple[Missile, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    sight: Derived[Sight] = (0, 0, 0)
    events: Transient[list[Event]] = Factory(list)
    blows: Transient[list[Blow]] = Factory(list)
    strokes: Transient[list[Stroke]] = Factory(list)

    @classmethod
    def begin(cls, level: Level, rng: Rng, hero: Hero) -> "World":
        rooms = [Room(cavern.terrain, [], dict(cavern.things)) for cavern in level.caverns]
        first = level.start.cavern
        world = cls(level, rng, hero, rooms, first, rooms[first], level.caverns[first])
        for room, cavern in zip(rooms, level.caverns, strict=True):
            for kind, x, y in cavern.creatures:
                creature = world.hatch(kind, x, y)
                creature.body = _coil(room.terrain, x, y, kind.length)
                room.creatures.append(creature)
        world.look_round()
        return world

    def __attrs_post_init__(self) -> None:
        # A copy shares every room but the current one.
        self.rooms = self.rooms.copy()
        self.rooms[self.number] = self.room

    @property
    def weapon(self) -> Weapon:
        return self.level.lore.weapons[self.hero.weapon]

    @property
    def tuning(self) -> Tuning:
        return self.level.lore.tuning

    @property
    def torch(self) -> int:
        return self.cavern.torch + LANTERN_LIGHT * (LANTERN_RING in self.hero.gear)

    @property
    def boss(self) -> Creature | None:
        return next((creature for creature in self.room.creatures if creature.body), None)

    def emit(self, kind: str, x: int, y: int, what: str = "") -> None:
        self.events.append(Event(kind, x, y, what))

    def full_hp(self, kind: Kind) -> int:
        return kind.hp * self.level.menace // 100

    def hatch(self, kind: Kind, x: int, y: int, parent: int = NOBODY) -> Creature:
        self.next_id += 1
        return Creature(kind, self.next_id, x, y, self.full_hp(kind), parent=parent)

    def own_room(self, number: int) -> Room:
        """A room that may be changed."""
        if number != self.number:
            self.rooms[number] = self.rooms[number].copy()
        return self.rooms[number]

    def enter(self, place: Place) -> None:
        if place.cavern != self.number:
            for creature in self.room.creatures:
                # They recover, or stepping out and in again would win any fight.
                creature.awake, creature.hp = False, self.full_hp(creature.kind)
                creature.anger = creature.exposed = 0
                creature.break_off()
            self.room = self.own_room(place.cavern)
            self.number, self.cavern = place.cavern, self.level.caverns[place.cavern]
            self.missiles = self.bombs = ()
        self.hero.x, self.hero.y = place.x, place.y
        self.look_round()

    def look_round(self) -> None:
        hero, room = self.hero, self.room
        self.sight = sight_from(room.terrain, hero.x, hero.y, self.torch, self.cavern.fires)
        room.seen |= self.sight[2] << self.sight[0]

    def in_line(self, x: int, y: int) -> bool:
        """Whether nothing stands between the hero and a tile of the cavern."""
        bit = y * self.room.terrain.width + x - self.sight[0]
        return bit >= 0 and self.sight[1] >> bit & 1 > 0

    def sees(self, x: int, y: int) -> bool:
        """Whether a tile of the cavern is also lit."""
        bit = y * self.room.terrain.width + x - self.sight[0]
        return bit >= 0 and self.sight[2] >> bit & 1 > 0

    def is_floor(self, x: int, y: int) -> bool:
        """Not a door or the stairs, where the hero should go only by choice."""
        return self.room.terrain.allows(x, y, WALK) and self.level.stairs != (self.number, x, y)

    def creature_at(self, x: int, y: int) -> Creature | None:
        for creature in self.room.creatures:
            if (creature.x == x and creature.y == y) or (creature.body and (x, y) in creature.body):
                return creature
        return None


def _coil(terrain: Terrain, x: int, y: int, length: int) -> tuple[Point, ...]:
    """Lay a body out behind a head. Where there is no room, it lies on itself."""
    body = [(x, y)]
    while len(body) <= length:
        x, y = body[-1]
        ways = (*SIDES[1::2], *SIDES) if len(body) % 4 == 0 else SIDES
        free = ((x + dx, y + dy) for dx, dy in ways if terrain.allows(x + dx, y + dy, WALK))
        body.append(next((cell for cell in free if cell not in body), (x, y)))
    return tuple(body[1:])

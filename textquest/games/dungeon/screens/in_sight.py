"""Which creatures and things the side bar lists, and in what order."""

from attrs import define

from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.rules.actors import Creature
from textquest.games.dungeon.rules.flasks import shown_name
from textquest.games.dungeon.rules.level import KEG
from textquest.games.dungeon.rules.world import HIDDEN, World
from textquest.games.dungeon.screens.sprites import shows_only_eyes

LINGER_TICKS = 30  # An entry's rows outlast sight by this long, so that the others don't jump.
RANKING_TICKS = 30  # Which creatures are nearest is decided again this often.
STAIRCASE = "staircase"


@define
class Sighting:
    creature: Creature
    last_seen: int
    distance: int  # This is its distance from the hero when creatures were last ranked.


class InSight:
    """The creatures and things that the hero sees, in the order in which he first saw them."""

    def __init__(self, world: World) -> None:
        self._clock = 0
        self._creatures: dict[int, Sighting] = {}
        self._things: dict[str, tuple[list[Point], int]] = {}  # Each has when it was last seen.
        self._eyes: tuple[list[Point], int] = [], 0
        self.update(world)

    @property
    def creature_count(self) -> int:
        return len(self._creatures)

    @property
    def eyes(self) -> list[Point]:
        """The tiles on which a creature's eyes show in the dark, or lately did."""
        cells, last_seen = self._eyes
        return cells if self._clock - last_seen < LINGER_TICKS else []

    def update(self, world: World) -> None:
        self._clock += 1
        self._update_creatures(world)
        self._update_things(world)
        if eyes := [(c.x, c.y) for c in world.here.creatures if shows_only_eyes(world, c)]:
            self._eyes = eyes, self._clock

    def creatures(self, most: int) -> list[Creature]:
        """Return the listed creatures. If there are too many, the nearest and any boss are kept."""
        sightings = self._creatures.values()
        ranked = sorted(sightings, key=lambda each: (not each.creature.kind.boss, each.distance))
        kept = {each.creature.id for each in ranked[:most]}
        return [each.creature for each in sightings if each.creature.id in kept]

    def things(self, shown: Rect) -> dict[str, list[Point]]:
        """Return the places of each thing in the `shown` tiles, whether lit or remembered."""
        places = (
            (name, [cell for cell in cells if shown.contains(*cell)])
            for name, (cells, _) in self._things.items()
        )
        return {name: cells for name, cells in places if cells}

    def _update_creatures(self, world: World) -> None:
        now, hero, listed = self._clock, world.hero, self._creatures
        living = {creature.id: creature for creature in world.here.creatures}
        for number, creature in living.items():
            if (
                creature.winding
                or (creature.kind.boss and creature.awake)
                or world.sees(creature.x, creature.y)
            ):
                if number in listed and now % RANKING_TICKS:
                    listed[number].creature, listed[number].last_seen = creature, now
                else:
                    listed[number] = Sighting(creature, now, creature.distance(hero.x, hero.y))
        self._creatures = {
            number: each
            for number, each in listed.items()
            if number in living and now - each.last_seen < LINGER_TICKS
        }

    def _update_things(self, world: World) -> None:
        now, things = self._clock, world.here.things
        seen: dict[str, list[Point]] = {}
        for cell, thing in things.items():
            if thing != KEG and world.here.has_seen(*cell):
                seen.setdefault(thing, []).append(cell)
        for cavern, x, y in world.level.staircases if world.stairs != HIDDEN else ():
            if cavern == world.cavern_index and world.here.has_seen(x, y):
                seen.setdefault(STAIRCASE, []).append((x, y))
        self._things |= {name: (cells, now) for name, cells in seen.items()}
        taken = {event.what for event in world.events if event.kind == "picked_up"}
        self._things = {
            name: entry
            for name, entry in self._things.items()
            if now - entry[1] < LINGER_TICKS
            and (name in seen or shown_name(world, name) not in taken)
        }

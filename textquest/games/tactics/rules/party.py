"""Heroes, their belongings, and the party. Nothing here changes: each change makes a new one."""

from functools import cached_property

from attrs import evolve, frozen

from textquest.core.errors import IllegalAction
from textquest.games.tactics.rules.items import SLOTS, Spell, Thing
from textquest.games.tactics.rules.stats import Sheet, Stats, derive

MOST_HEROES = 6
MOST_THINGS = 12  # For each hero, worn ones included.
MOST_GOLD = 999_999
STARTING_GOLD = 600
STAT_POINTS = 400
HIGHEST_STAT = 100
GENDERS = ("male", "female")


@frozen
class Hero:
    name: str
    gender: str
    race: str
    calling: str  # The hero's class.
    picture: str
    stats: Stats
    worn: tuple[Thing, ...] = ()
    pack: tuple[Thing, ...] = ()

    @cached_property
    def boosted(self) -> Stats:
        """The stats with what accessories add. Requirements go by the base ones."""
        stats = self.stats
        for thing in self.wearing("accessory"):
            stats = stats.plus(thing.adds)
        return stats

    @cached_property
    def sheet(self) -> Sheet:
        return derive(
            self.boosted,
            sum(thing.ap_mod for thing in self.worn),
            sum(thing.hit_mod for thing in self.worn),
            max((weapon.range for weapon in self.wearing("weapon")), default=1),
            sum(thing.defense for thing in self.worn),
            sum(thing.resist for thing in self.worn),
        )

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        """Those on the scrolls in the pack that this hero is able to read."""
        readable = (t.spell for t in self.pack if t.spell and not self.stats.short_of(t.needs))
        return tuple(dict.fromkeys(readable))

    @property
    def things(self) -> tuple[Thing, ...]:
        return self.worn + self.pack

    @property
    def has_room(self) -> bool:
        return len(self.things) < MOST_THINGS

    def wearing(self, slot: str) -> list[Thing]:
        return [thing for thing in self.worn if thing.kind == slot]

    def find(self, thing_id: str) -> Thing:
        for thing in self.things:
            if thing.id == thing_id:
                return thing
        raise IllegalAction(f"{self.name} has no {thing_id[:40]!r}")

    def why_not(self, thing: Thing) -> str:
        """What keeps this hero from using `thing`, or "" if nothing does."""
        if short := self.stats.short_of(thing.needs):
            return "needs " + ", ".join(f"{stat.capitalize()} {need}" for stat, need in short)
        if thing.kind == "shield" and any(weapon.hands == 2 for weapon in self.worn):
            return "has no hand free for a shield"
        return ""

    def displaced_by(self, thing: Thing) -> list[Thing]:
        """What would come off if `thing` went on. Of two accessories, it is the older."""
        same = self.wearing(thing.kind)
        off = same[:1] if len(same) == SLOTS.get(thing.kind) else []
        return off + (self.wearing("shield") if thing.hands == 2 else [])

    def trying_on(self, thing: Thing) -> "Hero":
        """The hero as if wearing `thing`, owned or not, for comparing sheets."""
        worn, off = self.worn, self.displaced_by(thing)
        for old in off:
            worn = _less(worn, old)
        return evolve(self, worn=(*worn, thing), pack=(*self.pack, *off))

    def given(self, thing: Thing) -> "Hero":
        if not self.has_room:
            raise IllegalAction(f"{self.name} already carries {MOST_THINGS} things")
        return evolve(self, pack=(*self.pack, thing))

    def without(self, thing: Thing) -> "Hero":
        """Less one `thing`: a spare, if there is one."""
        if thing in self.pack:
            return evolve(self, pack=_less(self.pack, thing))
        return evolve(self, worn=_less(self.worn, thing))

    def equipping(self, thing: Thing) -> "Hero":
        if thing.kind not in SLOTS:
            raise IllegalAction(f"{thing.name} can't be worn")
        if thing not in self.pack:
            raise IllegalAction(f"{self.name} has no {thing.name} in the pack")
        if reason := self.why_not(thing):
            raise IllegalAction(f"{self.name} {reason}")
        return self.without(thing).trying_on(thing)

    def unequipping(self, thing: Thing) -> "Hero":
        if thing not in self.worn:
            raise IllegalAction(f"{self.name} is not wearing {thing.name}")
        return evolve(self, worn=_less(self.worn, thing), pack=(*self.pack, thing))


@frozen
class Party:
    name: str
    gold: int
    heroes: tuple[Hero, ...]

    @property
    def worth(self) -> int:
        """Its gold, and the price of all that it owns."""
        return self.gold + sum(thing.price for hero in self.heroes for thing in hero.things)

    def with_hero(self, number: int, hero: Hero) -> "Party":
        return evolve(self, heroes=(*self.heroes[:number], hero, *self.heroes[number + 1 :]))


def _less(things: tuple[Thing, ...], thing: Thing) -> tuple[Thing, ...]:
    place = things.index(thing)
    return things[:place] + things[place + 1 :]

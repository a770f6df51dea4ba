"""Heroes, their items, and the party. All are immutable, so a change returns a new object."""

from functools import cached_property
from typing import NamedTuple

from attrs import evolve, frozen

from textquest.core.errors import IllegalAction
from textquest.games.tactics.rules.items import SLOTS, Item, Spell
from textquest.games.tactics.rules.stats import CombatStats, Stats, derive

MAX_HEROES = 6
MAX_ITEMS = 12  # A hero carries at most this many, including worn ones.
MAX_GOLD = 999_999
STARTING_GOLD = 600
STAT_POINTS = 400
MAX_STAT = 100
GENDERS = ("male", "female")


@frozen(cache_hash=True)
class Hero:
    name: str
    gender: str
    race: str
    hero_class: str
    picture: str
    stats: Stats
    worn: tuple[Item, ...] = ()
    pack: tuple[Item, ...] = ()

    @cached_property
    def boosted_stats(self) -> Stats:
        """The hero's stats plus accessories' bonuses, which don't count toward requirements."""
        stats = self.stats
        for item in self.wearing("accessory"):
            stats = stats.plus(item.adds)
        return stats

    @cached_property
    def combat(self) -> CombatStats:
        return derive(
            self.boosted_stats,
            sum(item.ap_mod for item in self.worn),
            sum(item.hit_mod for item in self.worn),
            max((weapon.range for weapon in self.wearing("weapon")), default=1),
            sum(item.defense for item in self.worn),
            sum(item.resist for item in self.worn),
        )

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        """The spells on the scrolls in the pack that the hero has the stats to read."""
        readable = (t.spell for t in self.pack if t.spell and not self.stats.short_of(t.needs))
        return tuple(dict.fromkeys(readable))

    @cached_property
    def potions(self) -> tuple[Item, ...]:
        return tuple(dict.fromkeys(item for item in self.pack if item.kind == "potion"))

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return self.worn + self.pack

    @cached_property
    def places(self) -> dict[str, int]:
        """The first place in `items` of each item, by its id."""
        ids = [item.id for item in self.items]
        return {item_id: ids.index(item_id) for item_id in ids}

    @property
    def has_room(self) -> bool:
        return len(self.items) < MAX_ITEMS

    def wearing(self, slot: str) -> list[Item]:
        return [item for item in self.worn if item.kind == slot]

    def find(self, item_id: str) -> Item:
        if item_id not in self.places:
            raise IllegalAction(f"{self.name} has no {item_id[:40]!r}")
        return self.items[self.places[item_id]]

    def can_equip(self, item: Item) -> bool:
        return item.kind in SLOTS and item in self.pack and not self.why_unusable(item)

    def why_unusable(self, item: Item) -> str:
        """Return the reason that the hero can't use `item`, or "" if the hero can."""
        if short := self.stats.short_of(item.needs):
            return "needs " + ", ".join(f"{stat.capitalize()} {need}" for stat, need in short)
        if item.kind == "shield" and any(weapon.hands == 2 for weapon in self.worn):
            return "has no hand free for a shield"
        return ""

    def displaced_by(self, item: Item) -> list[Item]:
        """Return the worn items that `item` would replace. Of two accessories, the older goes."""
        same = self.wearing(item.kind)
        off = same[:1] if len(same) == SLOTS.get(item.kind) else []
        return off + (self.wearing("shield") if item.hands == 2 else [])

    def as_if_wearing(self, item: Item) -> "Hero":
        """Return the hero wearing `item`, without checking that it is owned or usable."""
        worn, off = self.worn, self.displaced_by(item)
        for old in off:
            worn = _remove_one(worn, old)
        return evolve(self, worn=(*worn, item), pack=(*self.pack, *off))

    def with_item(self, item: Item) -> "Hero":
        if not self.has_room:
            raise IllegalAction(f"{self.name} already carries {MAX_ITEMS} things")
        return evolve(self, pack=(*self.pack, item))

    def without_item(self, item: Item) -> "Hero":
        """Return the hero with one `item` fewer, taken from the pack if it is there."""
        if item in self.pack:
            return evolve(self, pack=_remove_one(self.pack, item))
        return evolve(self, worn=_remove_one(self.worn, item))

    def equipping(self, item: Item) -> "Hero":
        if item.kind not in SLOTS:
            raise IllegalAction(f"{item.name} can't be worn")
        if item not in self.pack:
            raise IllegalAction(f"{self.name} has no {item.name} in the pack")
        if reason := self.why_unusable(item):
            raise IllegalAction(f"{self.name} {reason}")
        return self.without_item(item).as_if_wearing(item)

    def unequipping(self, item: Item) -> "Hero":
        if item not in self.worn:
            raise IllegalAction(f"{self.name} is not wearing {item.name}")
        return evolve(self, worn=_remove_one(self.worn, item), pack=(*self.pack, item))


class Winnings(NamedTuple):
    """The treasure that a party has had from a pack's quest, or from a player's own."""

    layout: str  # This is the quest's `layout_id`.
    pack: int  # This is the number of its pack, or 0 for a single file.
    worth: int


@frozen
class Party:
    name: str
    gold: int
    heroes: tuple[Hero, ...]
    taken: frozenset[str] = frozenset()  # The boxes and rewards with these ids have paid already.
    winnings: frozenset[Winnings] = frozenset()  # A password needs these when the quests are gone.

    @property
    def worth(self) -> int:
        """The party's gold plus the price of all its items."""
        return self.gold + sum(item.price for hero in self.heroes for item in hero.items)

    def with_hero(self, number: int, hero: Hero) -> "Party":
        return evolve(self, heroes=(*self.heroes[:number], hero, *self.heroes[number + 1 :]))


def _remove_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]

"""A quest as it is designed: its terrain, enemies, allies, treasure, events and goal."""

import zlib
from functools import cached_property
from typing import NamedTuple

from attrs import evolve, field, frozen

from textquest.core.game import Content
from textquest.core.geometry import Point, Rect
from textquest.core.text import counted
from textquest.games.tactics.rules.items import Item, Spell
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_HEROES, Hero, Party, Winnings
from textquest.games.tactics.rules.quest_event import QuestEvent, is_called
from textquest.games.tactics.rules.stats import CombatStats, Stats, derive
from textquest.games.tactics.rules.terrain import Terrain, distance

MAX_ENEMIES = 50
MAX_BOXES = 50
MAX_ALLIES = 3
MAX_TURN = 999  # No event or goal waits for a later turn than this.
MAX_ENEMY_STAT = 250
BEHAVIOURS = ("defensive", "offensive", "aggressive")
GOALS = ("all", "boss", "find", "survive", "bring")


@frozen
class Enemy:
    """A kind of enemy, preset or custom."""

    name: str
    gender: str  # This may be "".
    picture: str
    stats: Stats
    ap_mod: int
    hit_mod: int
    range: int
    defense: int
    resist: int
    spell: Spell | None
    gold: int

    @cached_property
    def combat(self) -> CombatStats:
        return derive(self.stats, self.ap_mod, self.hit_mod, self.range, self.defense, self.resist)

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        """The enemy's one spell if it has the stats to cast it, or else no spells."""
        return (self.spell,) if self.spell and not self.stats.short_of(self.spell.needs) else ()

    @property
    def suggested_gold(self) -> int:
        """About as much gold as a preset enemy of the same strength would drop."""
        stats = self.combat
        damage = stats.ap * stats.hit * 3 // 200
        damage = max([damage, *(spell.power * (3 + spell.radius) // 3 for spell in self.spells)])
        gold = stats.hp * (50 + stats.defense) * damage // 10_000
        gold += sum(spell.power**2 // 10 for spell in self.spells)
        return max(round(gold, -1), 10)


class Placement(NamedTuple):
    enemy: Enemy
    cell: Point
    behaviour: str = "offensive"
    boss: bool = False
    guard: bool = False  # The treasure that is nearest to a guard is locked while it lives.
    steadfast: bool = False  # It gives chase only for its own wounds.
    tag: str = ""  # Events name an enemy by this or by its name.

    def is_called(self, name: str) -> bool:
        return is_called(name, self.tag, self.enemy.name)

    def is_brought_by(self, event: QuestEvent) -> bool:
        return self.is_called(event.arrive)


class Ally(NamedTuple):
    """Someone who takes the player's orders in this quest only, and never joins the party."""

    hero: Hero
    cell: Point
    vital: bool = False  # The quest is lost if this ally falls before the goal is met.

    def is_called(self, name: str) -> bool:
        return is_called(name, self.hero.name)

    def is_brought_by(self, event: QuestEvent) -> bool:
        return self.is_called(event.join)


class Treasure(NamedTuple):
    gold: int = 0
    item: Item | None = None


class Box(NamedTuple):
    cell: Point
    treasure: Treasure
    tag: str = ""  # Events name a box by this.

    def is_called(self, name: str) -> bool:
        return is_called(name, self.tag)


class Goal(NamedTuple):
    kind: str = "all"
    name: str = ""  # This names the token, which is the thing to find, or else the `area`.
    picture: str = ""  # This and `cell` are the token's.
    cell: Point | None = None
    turns: int = 0  # The party must survive this many.
    who: str = ""  # This ally must be brought to `area`.
    area: Rect | None = None


@frozen
class Quest:
    background: str
    dense: bool
    terrain: Terrain
    portal: Point
    enemies: tuple[Placement, ...]
    boxes: tuple[Box, ...]
    goal: Goal
    # Each field below is unset when it is empty, 0 or None.
    reward: Treasure | None = None
    title: str = ""
    story: str = ""
    ending: str = ""  # This is shown when the goal is met.
    idea: str = ""  # This describes the quest's puzzle, and is shown as a hint after a defeat.
    difficulty: int = 0
    party_size: int = 0
    chase: bool = False  # A wounded enemy, and those who see it, turn aggressive.
    allies: tuple[Ally, ...] = ()
    events: tuple[QuestEvent, ...] = ()
    # The quest was read with these tables, which a pack may have added to.
    content: Content | None = field(default=None, eq=False, repr=False, kw_only=True)

    def comes_later(self, who: Placement | Ally) -> bool:
        """Return whether an enemy or an ally is off the field until an event brings it."""
        return any(map(who.is_brought_by, self.events))

    def is_vital(self, ally: Ally) -> bool:
        return ally.vital or ally.is_called(self.goal.who)

    @cached_property
    def arrival_turns(self) -> dict[int, int]:
        """The turn by which an enemy arrives, by its place in `enemies`, if a turn brings it."""
        timed = sorted((e.when.turn, e.arrive) for e in self.events if e.when.turn)
        return {
            number: turn
            for turn, name in reversed(timed)
            for number, placed in enumerate(self.enemies)
            if placed.is_called(name)
        }

    @property
    def lacks_enemies(self) -> bool:
        """Whether the goal needs enemies, and none is sure to come."""
        sure = self.arrival_turns or not all(map(self.comes_later, self.enemies))
        return self.goal.kind in ("all", "survive") and not sure

    @cached_property
    def guards(self) -> dict[Point, int]:
        """The place in `enemies` of the guard of each box and of the token, if there are guards."""
        posts = [(placed.cell, n) for n, placed in enumerate(self.enemies) if placed.guard]
        cells = [box.cell for box in self.boxes] + ([self.goal.cell] if self.goal.cell else [])
        return {
            cell: min((distance(post, cell), post, n) for post, n in posts)[2]
            for cell in (cells if posts else ())
        }

    @cached_property
    def layout_id(self) -> str:
        """An id that follows from the map alone, so that a renamed copy is the same quest."""
        foes, boxes = ([each.cell for each in listed] for listed in (self.enemies, self.boxes))
        layout = self.terrain.rows, self.portal, self.goal.cell, sorted(foes), sorted(boxes)
        return f"{zlib.crc32(repr(layout).encode()):08x}"

    def treasure_id(self, cell: Point | None = None, holder: str = "box") -> str:
        """Return the id in `Party.taken` of the box or enemy on a cell, or else of the reward."""
        return f"{self.layout_id} {f'{holder} {cell[0]} {cell[1]}' if cell else 'reward'}"

    def is_won_by(self, party: Party) -> bool:
        return self.treasure_id() in party.taken

    def has_paid(self, post: Point, party: Party) -> bool:
        """Return whether an enemy has been robbed before. A win lets it pay again, for good."""
        return self.treasure_id(post, "enemy") in party.taken and not self.is_won_by(party)

    def boxes_left(self, party: Party) -> list[Box]:
        return [box for box in self.boxes if self.treasure_id(box.cell) not in party.taken]

    def boxes_on_field(self, party: Party) -> dict[Point, Treasure]:
        """Return what each box holds. One that has paid is gone, or empty if an event needs it."""
        left = self.boxes_left(party)
        needed = [event.when.name for event in self.events if event.when.kind == "opened"]
        return {
            box.cell: box.treasure if box in left else Treasure()
            for box in self.boxes
            if box in left or any(map(box.is_called, needed))
        }

    def reward_left(self, party: Party) -> Treasure | None:
        return None if self.is_won_by(party) else self.reward

    def worth_taken(self, party: Party) -> int:
        """Return the worth of all that the quest has paid a party, and pays only once."""
        taken = [box.treasure for box in self.boxes if self.treasure_id(box.cell) in party.taken]
        taken += [self.reward] if self.reward and self.is_won_by(party) else []
        robbed = (placed.enemy.gold for placed in self.enemies if self.has_paid(placed.cell, party))
        return sum(robbed) + sum(gold + (item.price if item else 0) for gold, item in taken)

    def record_winnings(self, party: Party, pack: int) -> Party:
        """Return the party with its `winnings` from this quest brought up to date."""
        winnings = {each for each in party.winnings if each.layout != self.layout_id}
        if worth := min(self.worth_taken(party), MAX_GOLD):
            winnings.add(Winnings(self.layout_id, pack, worth))
        return evolve(party, winnings=frozenset(winnings))

    @property
    def goal_text(self) -> str:
        """The quest's goal as it is shown to the player."""
        if self.goal.kind == "find":
            return f"Find {self.goal.name}"
        if self.goal.kind == "survive":
            return f"Survive {counted(self.goal.turns, 'turn')}"
        if self.goal.kind == "bring":
            return f"Bring {self.goal.who} to {self.goal.name}"
        bosses = (f"Defeat {placed.enemy.name}" for placed in self.enemies if placed.boss)
        return next(bosses, "Defeat all enemies")

    def starting_cells(self) -> list[Point]:
        """Return the cells where the heroes start, in a ring round the portal."""
        blocked = {box.cell for box in self.boxes} | {placed.cell for placed in self.enemies}
        steps = self.terrain.distances([self.portal], MAX_HEROES + 1, blocked)
        taken = self.portal, self.goal.cell, *(ally.cell for ally in self.allies)
        free = [cell for cell in steps if cell not in taken]
        x, y = self.portal
        free.sort(key=lambda cell: (steps[cell], (cell[0] - x) ** 2 + (cell[1] - y) ** 2))
        return free[:MAX_HEROES]

"""A command as one number, for Gymnasium.

Each hero has a block of action numbers. Within a block, a move is numbered by its offset from the
hero, a target by its place in the list of units, and an item by its place in the pack.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, compress
from numbers import Integral

from textquest.games.tactics.action_factors import MAX_MOVEMENT, hero_slots
from textquest.games.tactics.rules import actions, combat, movement
from textquest.games.tactics.rules.actions import cell_text
from textquest.games.tactics.rules.battlefield import Battlefield, HeroUnit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_HEROES, MAX_ITEMS, Hero
from textquest.games.tactics.rules.quest import MAX_ENEMIES
from textquest.games.tactics.rules.terrain import diamond

OFFSETS = diamond((0, 0), MAX_MOVEMENT)
MOVES = {offset: number for number, offset in enumerate(OFFSETS)}
VERTICAL_MOVES = {dy: number for (dx, dy), number in MOVES.items() if not dx}
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
PARTY_VERBS = ("end", "leave", "remain")
SIZES = {
    "move": len(MOVES),
    "attack": MAX_ENEMIES,
    "cast": MAX_ITEMS * MAX_ENEMIES,
    "open": len(SIDES),
    "stay": 1,
    **dict.fromkeys(("use", "equip", "unequip", "discard"), MAX_ITEMS),
    "give": MAX_ITEMS * MAX_HEROES,
}
VERBS = tuple(SIZES)
STARTS = tuple(accumulate(SIZES.values(), initial=0))  # These count from the start of a block.
MOVE, ATTACK, CAST, OPEN, STAY, USE, EQUIP, UNEQUIP, DISCARD, GIVE, BLOCK = STARTS
ACTION_COUNT = len(PARTY_VERBS) + MAX_HEROES * BLOCK


class NumberedCommands(Mapping[int, str]):
    """The commands that are legal at one moment, by number. Their text is made only on request."""

    def __init__(self, game: Battle) -> None:
        field = game.field
        self.mask = mask = bytearray(ACTION_COUNT)  # It has a 1 for each legal number.
        self._ready: dict[int, tuple[int, Hero]] = {}  # Each slot has a unit's id and its hero.
        self._hero_cells = [ally.cell for ally in field.heroes]
        self._enemy_cells = [foe.cell for foe in field.enemies]
        if game.status != "playing":
            return
        if field.phase == "deciding":
            mask[PARTY_VERBS.index("leave")] = mask[PARTY_VERBS.index("remain")] = 1
            return
        mask[PARTY_VERBS.index("end")] = 1
        for number, slot in hero_slots(field).items():
            ally = field.heroes[number]
            if ally.ready:
                self._ready[slot] = number, ally.hero
                _mark_block(mask, len(PARTY_VERBS) + slot * BLOCK, field, ally)

    def __len__(self) -> int:
        return self.mask.count(1)

    def __iter__(self) -> Iterator[int]:
        return compress(range(ACTION_COUNT), self.mask)

    def __repr__(self) -> str:
        return repr(dict(self))

    def __getitem__(self, number: int) -> str:
        if isinstance(number, Integral):
            number = int(number)  # A range would search for one of numpy's integers one by one.
        if number not in range(ACTION_COUNT) or not self.mask[number]:
            raise KeyError(number)
        if number < len(PARTY_VERBS):
            return PARTY_VERBS[number]
        slot, place = divmod(number - len(PARTY_VERBS), BLOCK)
        section = bisect_right(STARTS, place) - 1
        verb, index = VERBS[section], place - STARTS[section]
        unit, hero = self._ready[slot]
        match verb:
            case "move" | "open":
                x, y = self._hero_cells[unit]
                dx, dy = (OFFSETS if verb == "move" else SIDES)[index]
                return f"{verb} {unit} {cell_text((x + dx, y + dy))}"
            case "attack":
                return f"attack {unit} {cell_text(self._enemy_cells[index])}"
            case "cast":
                scroll = hero.items[index // MAX_ENEMIES]
                cells = (
                    self._hero_cells if scroll.spell and scroll.spell.heals else self._enemy_cells
                )
                return f"cast {unit} {scroll.id} {cell_text(cells[index % MAX_ENEMIES])}"
            case "stay":
                return f"stay {unit}"
            case "give":
                return f"give {unit} {hero.items[index // MAX_HEROES].id} {index % MAX_HEROES}"
        return f"{verb} {unit} {hero.items[index].id}"


def _mark_block(mask: bytearray, start: int, field: Battlefield, ally: HeroUnit) -> None:
    """Mark the commands that `actions.actions_of` gives for a hero, in the block from `start`."""
    (x, y), hero, first_enemy = ally.cell, ally.hero, len(field.heroes)
    if not ally.moved:
        mask[start + MOVE : start + ATTACK] = _move_flags(movement.walk_of(field, ally))
        for taken_x, taken_y in movement.taken_cells(field, ally):
            if (move := MOVES.get((taken_x - x, taken_y - y))) is not None:
                mask[start + MOVE + move] = 0
    for target in combat.targets(field, ally):
        mask[start + ATTACK + target.id - first_enemy] = 1
    for spell in ally.spells:
        first = start + CAST + hero.places[spell.id] * MAX_ENEMIES
        for target in actions.spell_targets(field, ally, spell):
            mask[first + target.id - (0 if spell.heals else first_enemy)] = 1
    for box_x, box_y in actions.boxes_to_open(field, ally):
        mask[start + OPEN + SIDES.index((box_x - x, box_y - y))] = 1
    mask[start + STAY] = 1
    for potion in hero.potions:
        mask[start + USE + hero.places[potion.id]] = actions.would_help(ally, potion)
    if hero.places and not ally.is_ally:
        mask[start + EQUIP : start + GIVE] = _equipment_flags(hero)
        for friend in actions.neighbours(field, ally):
            for place in hero.places.values() if friend.hero.has_room else ():
                mask[start + GIVE + place * MAX_HEROES + friend.id] = 1


@lru_cache(maxsize=movement.WALK_CACHE_SIZE)
def _move_flags(walk: movement.Walk) -> bytes:
    """Return the part of a block for moving, as if the hero could stop on any cell of a walk."""
    flags, (x, y) = bytearray(len(MOVES)), walk[1]
    for to_x, to_y in movement.distances_on(walk):
        flags[VERTICAL_MOVES[to_y - y] + to_x - x] = 1
    flags[MOVES[0, 0]] = 0
    return bytes(flags)


@lru_cache(maxsize=256)
def _equipment_flags(hero: Hero) -> bytes:
    """Return the part of a block for equipping, unequipping and discarding."""
    flags = bytearray(GIVE - EQUIP)
    for place in hero.places.values():
        flags[place] = hero.can_equip(hero.items[place])
        flags[UNEQUIP - EQUIP + place] = hero.items[place] in hero.worn
        flags[DISCARD - EQUIP + place] = 1
    return bytes(flags)

"""A command as one number, for Gymnasium.

Each hero has a block of action numbers. Within a block, a move is numbered by its offset from the
hero, a target by its place in the list of units, and an item by its place in the pack.
"""

from functools import lru_cache
from itertools import accumulate

from textquest.games.tactics.action_factors import MAX_MOVEMENT
from textquest.games.tactics.rules.battlefield import Battlefield, HeroUnit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_HEROES, MAX_ITEMS
from textquest.games.tactics.rules.quest import MAX_ENEMIES
from textquest.games.tactics.rules.terrain import diamond

MOVES = {offset: number for number, offset in enumerate(diamond((0, 0), MAX_MOVEMENT))}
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
STARTS = dict(zip(SIZES, accumulate(SIZES.values(), initial=len(PARTY_VERBS)), strict=False))
BLOCK = sum(SIZES.values())
ACTION_COUNT = len(PARTY_VERBS) + MAX_HEROES * BLOCK


def offered_actions(game: Battle, slots: dict[int, int]) -> list[str]:
    """Return the legal commands, but for those of allies who are still waiting for a slot."""
    actions = game.legal_actions()
    if waiting := [str(ally.id) for ally in game.field.heroes if ally.id not in slots]:
        return [
            action
            for action in actions
            if action in PARTY_VERBS or action.split()[1] not in waiting
        ]
    return actions


def action_number(field: Battlefield, slots: dict[int, int], action: str) -> int:
    if move := _parse_move(action):  # Most commands are moves.
        hero, x, y = move
        from_x, from_y = field.heroes[hero].cell
        return slots[hero] * BLOCK + STARTS["move"] + MOVES[x - from_x, y - from_y]
    verb, *words = action.split()
    if not words:
        return PARTY_VERBS.index(verb)
    ally = field.heroes[int(words[0])]
    return slots[ally.id] * BLOCK + STARTS[verb] + _index_within_verb(field, ally, verb, words[1:])


@lru_cache(maxsize=20_000)
def _parse_move(action: str) -> tuple[int, ...]:
    """Return the hero and the cell of a move, or nothing for another command."""
    return tuple(map(int, action.split()[1:])) if action.startswith("move") else ()


def _index_within_verb(field: Battlefield, ally: HeroUnit, verb: str, words: list[str]) -> int:
    """Return a command's index among the hero's commands that have the same verb."""
    match verb, words:
        case "open", [x, y]:
            return SIDES.index((int(x) - ally.cell[0], int(y) - ally.cell[1]))
        case "attack", [x, y]:
            return _target_index(field, x, y)
        case "cast", [spell, x, y]:
            return _item_index(ally, spell) * MAX_ENEMIES + _target_index(field, x, y)
        case "give", [item, friend]:
            return _item_index(ally, item) * MAX_HEROES + int(friend)
        case _, [item]:
            return _item_index(ally, item)
    return 0


def _item_index(ally: HeroUnit, item: str) -> int:
    return [each.id for each in ally.hero.items].index(item)


def _target_index(field: Battlefield, x: str, y: str) -> int:
    """Return the index of the unit at a cell, among the units of its own side."""
    unit = field.unit_at((int(x), int(y)))
    assert unit
    return unit.id if isinstance(unit, HeroUnit) else unit.id - len(field.heroes)

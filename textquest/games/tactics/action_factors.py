"""A command as five small numbers: its verb, its hero, a place in the pack, and a cell."""

from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MAX_HEROES, MAX_ITEMS

VERBS = (
    *("end", "leave", "remain", "move", "attack", "cast", "open"),
    *("stay", "use", "equip", "unequip", "discard", "give"),
)
MAX_MOVEMENT = 16  # The fastest hero moves this far with two of the best bands. No range is longer.
SIDE = 2 * MAX_MOVEMENT + 1
FACTOR_SIZES = (len(VERBS), MAX_HEROES, MAX_ITEMS, SIDE, SIDE)


def hero_slots(field: Battlefield) -> dict[int, int]:
    """Return the slot that each hero has in the actions and the arrays, by id.

    There are only six. A ready ally with a higher id borrows the slot of someone who isn't ready.
    """
    slots = {number: number for number in range(min(len(field.heroes), MAX_HEROES))}
    if len(field.heroes) <= MAX_HEROES:
        return slots
    idle = (hero.id for hero in field.heroes[:MAX_HEROES] if not hero.ready)
    waiting = (ally for ally in field.heroes[MAX_HEROES:] if ally.ready)
    for ally, lender in zip(waiting, idle, strict=False):
        slots[ally.id] = slots.pop(lender)
    return slots


def factored_commands(game: Battle) -> dict[tuple[int, ...], str]:
    """Return the legal commands by their factors, but for those of allies who wait for a slot."""
    slots = hero_slots(game.field)
    return {
        _factors(game.field, slots, action): action
        for action in game.legal_actions()
        if " " not in action or int(action.split()[1]) in slots
    }


def _factors(field: Battlefield, slots: dict[int, int], action: str) -> tuple[int, ...]:
    """Return a legal command's factors. One that names no cell has the hero's own."""
    verb, *words = action.split()
    ally = field.heroes[int(words.pop(0)) if words else 0]
    place = 0
    if words and verb not in ("move", "attack", "open"):
        place = ally.hero.places[words.pop(0)]
    x, y = field.heroes[int(words[0])].cell if verb == "give" else map(int, words or ally.cell)
    dx, dy = x - ally.cell[0], y - ally.cell[1]
    return (
        VERBS.index(verb),
        slots[ally.id] if action != verb else 0,
        place,
        dx + MAX_MOVEMENT,
        dy + MAX_MOVEMENT,
    )

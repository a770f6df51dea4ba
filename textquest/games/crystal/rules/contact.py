"""A quick test that rules out all contact with the hero, who is near nothing on most ticks."""

from textquest.games.crystal.rules.actors import BOSS_TARGET, LONG_REACH
from textquest.games.crystal.rules.world import World

MONSTER_COLUMNS = LONG_REACH + BOSS_TARGET[0]  # A blade strikes a boss from this far.
MONSTER_ROWS = 2  # No monster wounds or is struck from more rows away.


def may_be_in_contact(world: World) -> bool:
    """Return False only if the hero can't touch, strike, pick up or enter anything from here."""
    body = world.hero.body
    x, y = body.x, body.y
    top, bottom = y - MONSTER_ROWS, y + MONSTER_ROWS
    for monster in world.monsters:
        if monster.y < top or monster.y > bottom:
            continue
        if abs(monster.x - x) <= MONSTER_COLUMNS + monster.kind.aura:
            return True
    for bullet in world.bullets:
        if bullet.x == x and bullet.y == y:
            return True
    return (x, y) in world.contact_cells

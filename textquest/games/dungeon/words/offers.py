"""The choices of an altar, a shop, a bargain or a vault, in words."""

from textquest.core.errors import BadRequest
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.offers import choices, offer_here
from textquest.games.dungeon.rules.world import World
from textquest.ui.typed_names import find_numbered

ABOUT = {
    level.ALTAR: "It gives one thing, for nothing",
    level.SHOP: "It sells things for gold",
    level.BARGAIN: "It gives relics for hearts",
    level.VAULT: "It gives a relic for a fight",
}


def describe_offer(world: World) -> list[str]:
    offer = offer_here(world)
    lines = [f"You are at the {offer.kind}. {ABOUT[offer.kind]}."] if offer else []
    for number, choice in enumerate(choices(world), 1):
        price = f" Price: {choice.price}." * bool(choice.price)
        problem = f" You can't take it: {choice.problem}." * bool(choice.problem)
        lines.append(
            f"{number}. {choice.item[0].upper()}{choice.item[1:]}. {choice.about}{price}{problem}"
        )
    return [*lines, "Choose by number, or leave."]


def choice_action(world: World, typed: str) -> str:
    """Return the action that takes the choice with a number or a name."""
    if not (offered := choices(world)):
        raise BadRequest("there is nothing to choose. Go to an altar, a shop, a bargain or a vault")
    choice = offered[find_numbered(typed, [each.item for each in offered])]
    if choice.problem:
        raise BadRequest(f"you can't take {choice.item}: {choice.problem}")
    return choice.action

"""An altar, a shop, a bargain or a vault, for `describe`. Word mode has the game's own dialog."""

from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.offers import choices, offer_here
from textquest.games.dungeon.rules.world import World

ABOUT = {
    level.ALTAR: "It gives one thing, for nothing",
    level.SHOP: "It sells things for gold",
    level.BARGAIN: "It gives a relic for a heart",
    level.VAULT: "It gives a relic for a fight",
}


def describe_offer(world: World) -> list[str]:
    offer = offer_here(world)
    lines = [f"You are at the {offer.kind}. {ABOUT[offer.kind]}."] if offer else []
    for choice in choices(world):
        price = f" Price: {choice.price}." * bool(choice.price)
        problem = f" You can't take it: {choice.problem}." * bool(choice.problem)
        lines.append(f"{choice.action} takes {choice.item}. {choice.about}{price}{problem}")
    return lines

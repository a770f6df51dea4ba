"""The town, where a party buys, sells and shares out its items between quests."""

from collections.abc import Mapping

from attrs import define, evolve, field

from textquest.core.errors import IllegalAction, unknown
from textquest.games.tactics.rules.commands import Command, parse
from textquest.games.tactics.rules.items import SHOPS, Item
from textquest.games.tactics.rules.party import MAX_GOLD, Party

SYNTAX = {
    "buy": "HERO THING",
    "buy-equip": "HERO THING",
    "sell": "HERO THING",
    "equip": "HERO THING",
    "unequip": "HERO THING",
    "give": "HERO THING FRIEND",
    "discard": "HERO THING",
}


@define(eq=False)
class Town:
    party: Party
    wares: Mapping[str, Item] = field(repr=False)
    history: list[str] = field(factory=list)  # These commands have been played so far.

    def stock(self, shop: str) -> list[Item]:
        """Return what one of `SHOPS` sells, kind by kind and cheapest first."""
        by_price = sorted(self.wares.values(), key=lambda item: item.price)
        return [item for kind in SHOPS[shop] for item in by_price if item.kind == kind]

    def step(self, action: str) -> None:
        """Play one command. An illegal one raises `IllegalAction` and changes nothing."""
        self.party = self.after(action)
        self.history.append(action)

    def after(self, action: str) -> Party:
        """Return the party as a command would leave it, without playing the command."""
        command = parse(action, SYNTAX, len(self.party.heroes))
        if command.item not in self.wares:
            raise IllegalAction(unknown("thing", command.item, self.wares))
        return _execute(self.party, command, self.wares[command.item])

    def refusal(self, action: str) -> str:
        """Return the reason that a command is illegal, or "" if it is legal."""
        try:
            self.after(action)
        except IllegalAction as error:
            return str(error)
        return ""

    def legal_actions(self) -> list[str]:
        actions: list[str] = []
        numbers = range(len(self.party.heroes))
        for number, hero in enumerate(self.party.heroes):
            for verb in ("buy", "buy-equip"):
                actions += (f"{verb} {number} {ware}" for ware in self.wares)
            for item in dict.fromkeys(hero.items):
                verbs = ("sell", "equip", "unequip", "discard")
                actions += (f"{verb} {number} {item.id}" for verb in verbs)
                actions += (f"give {number} {item.id} {friend}" for friend in numbers)
        return [action for action in actions if not self.refusal(action)]


def _execute(party: Party, command: Command, item: Item) -> Party:
    hero, gold = party.heroes[command.hero], party.gold
    if command.verb in ("buy", "buy-equip"):
        if item.price > gold:
            raise IllegalAction(f"{item.name} costs {item.price:,} gold; the party has {gold:,}")
        hero, gold = hero.with_item(item), gold - item.price
    elif item not in hero.items:
        raise IllegalAction(f"{hero.name} has no {item.name}")
    match command.verb:
        case "equip" | "buy-equip":
            hero = hero.equipping(item)
        case "unequip":
            hero = hero.unequipping(item)
        case "discard":
            hero = hero.without_item(item)
        case "sell":
            if gold + item.resale > MAX_GOLD:
                raise IllegalAction(f"a party can't hold more than {MAX_GOLD:,} gold")
            hero, gold = hero.without_item(item), gold + item.resale
        case "give":
            if command.friend == command.hero:
                raise IllegalAction(f"{hero.name} has it already")
            party = party.with_hero(command.friend, party.heroes[command.friend].with_item(item))
            hero = hero.without_item(item)
    return evolve(party.with_hero(command.hero, hero), gold=gold)

"""The town, where a party buys, sells and shares out its things between quests."""

from collections.abc import Mapping

from attrs import define, evolve, field

from textquest.core.errors import IllegalAction, unknown
from textquest.games.tactics.rules.commands import Command, parse
from textquest.games.tactics.rules.items import SHOPS, Thing
from textquest.games.tactics.rules.party import MOST_GOLD, Party

FORMS = {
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
    wares: Mapping[str, Thing] = field(repr=False)
    history: list[str] = field(factory=list)  # These commands have been played so far.

    def stock(self, shop: str) -> list[Thing]:
        """Return what one of `SHOPS` sells, kind by kind and cheapest first."""
        by_price = sorted(self.wares.values(), key=lambda thing: thing.price)
        return [thing for kind in SHOPS[shop] for thing in by_price if thing.kind == kind]

    def step(self, action: str) -> None:
        """Play one command. An illegal one raises `IllegalAction` and changes nothing."""
        self.party = self.after(action)
        self.history.append(action)

    def after(self, action: str) -> Party:
        """Return the party as a command would leave it, without playing the command."""
        command = parse(action, FORMS, len(self.party.heroes))
        if command.thing not in self.wares:
            raise IllegalAction(unknown("thing", command.thing, self.wares))
        return _carry_out(self.party, command, self.wares[command.thing])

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
            for thing in dict.fromkeys(hero.things):
                verbs = ("sell", "equip", "unequip", "discard")
                actions += (f"{verb} {number} {thing.id}" for verb in verbs)
                actions += (f"give {number} {thing.id} {friend}" for friend in numbers)
        return [action for action in actions if not self.refusal(action)]


def _carry_out(party: Party, command: Command, thing: Thing) -> Party:
    hero, gold = party.heroes[command.hero], party.gold
    if command.verb in ("buy", "buy-equip"):
        if thing.price > gold:
            raise IllegalAction(f"{thing.name} costs {thing.price:,} gold; the party has {gold:,}")
        hero, gold = hero.given(thing), gold - thing.price
    elif thing not in hero.things:
        raise IllegalAction(f"{hero.name} has no {thing.name}")
    match command.verb:
        case "equip" | "buy-equip":
            hero = hero.equipping(thing)
        case "unequip":
            hero = hero.unequipping(thing)
        case "discard":
            hero = hero.without(thing)
        case "sell":
            if gold + thing.resale > MOST_GOLD:
                raise IllegalAction(f"a party can't hold more than {MOST_GOLD:,} gold")
            hero, gold = hero.without(thing), gold + thing.resale
        case "give":
            if command.friend == command.hero:
                raise IllegalAction(f"{hero.name} has it already")
            party = party.with_hero(command.friend, party.heroes[command.friend].given(thing))
            hero = hero.without(thing)
    return evolve(party.with_hero(command.hero, hero), gold=gold)

"""What a depth of an endless run holds beside its map: its route, boss, flasks and offers.

All but the items on offer follow from the seed, the depth and the stairs that led there, so players
who race one seed see the same caverns. The offers leave out whatever the hero already has.
"""

from collections.abc import Collection, Mapping
from typing import Any

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import EndlessConfig, load_config
from textquest.games.dungeon.endless.run_config import BARE, RunConfig, Tier
from textquest.games.dungeon.rules.actors import MAX_HEARTS
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.inventory import with_hero
from textquest.games.dungeon.rules.level import ALTAR, BARGAIN, POTION, SHOP, Option, Place
from textquest.games.dungeon.rules.tables import CONTAINER, Tables
from textquest.games.dungeon.table_loader import load_tables

MOST_AMBUSHERS = 3
MAP, PLAN, STOCK, LOOKS = range(4)  # Each of these has random numbers of its own.


def depth_rng(seed: int, depth: int, use: int) -> Rng:
    # The seed is scrambled, or the next seed would give the same levels one depth earlier.
    return Rng(Rng.seeded(Rng.seeded(seed).next() + depth + (use << 32)).next())


def flask_looks(tables: Tables, seed: int) -> dict[str, str]:
    names = tables.consumables
    return dict(zip(names, depth_rng(seed, 0, LOOKS).shuffled(names), strict=True))


def usual_offer(run: RunConfig, depth: int) -> str:
    return run.offers[(depth - 1) % len(run.offers)]


def routes_to(run: RunConfig, rng: Rng, depth: int, fork: bool = False) -> list[str]:
    """Return the route to a depth, which is a ground, or a fork's two, such as `oil shop`."""
    grounds = rng.shuffled(run.ground_hints if depth > 1 else (BARE, "oil"))
    if not fork:
        return grounds[:1]
    offers = rng.shuffled(offer for offer in run.offer_hints if offer != usual_offer(run, depth))
    return [f"{ground} {offer}" for ground, offer in zip(grounds[:2], offers, strict=False)]


def route_hint(run: RunConfig, route: str) -> str:
    ground, offer = route.split()
    return f"These stairs lead to {run.ground_hints[ground]}, and {run.offer_hints[offer]}."


def choose_elites(
    rng: Rng, run: RunConfig, tier: Tier, tables: Tables, depth: int, fighters: list[Place]
) -> tuple[tuple[Place, str], ...]:
    """Return the places of the fighters that are elites, each with the name of its variant."""
    percent = (run.elite_percent + run.elite_percent_a_depth * depth) * tier.elites // 100
    names = _elites_at(tables, depth)
    return tuple((place, rng.choice(names)) for place in fighters if rng.below(100) < percent)


def _elites_at(tables: Tables, depth: int) -> list[str]:
    return [name for name, elite in tables.elites.items() if elite.depth <= depth]


def carry_for_depth(seed: int, depth: int, carry: Mapping[str, Any]) -> dict[str, Any]:
    """Return the depth, gear and hearts of a hero who is put straight onto a depth.

    He has a heart from each boss above, and from each region's first altar its weapon and from
    the others their first relic, as far down as the run's last depth.
    """
    config, tables = load_config(), load_tables()
    start, run = with_hero(carry, tables), config.run
    assert run
    gear, above = list(start["gear"]), range(1, min(depth, run.last_depth + 1))
    for passed in (each for each in above if usual_offer(run, each) == ALTAR):
        options = Stock(config, run, tables, seed, passed, gear).options(ALTAR)
        item = options[-1 if passed % config.depths_a_region == 1 else 0].item
        gear.append(options[0].item if item == CONTAINER else item)
    hearts = start["hearts"] + len(above) // config.boss_every
    return {"depth": depth, "gear": gear, "hearts": min(hearts, MAX_HEARTS)}


class Stock:
    """The items that a depth may offer. None is offered twice on one depth."""

    def __init__(
        self,
        config: EndlessConfig,
        run: RunConfig,
        tables: Tables,
        seed: int,
        depth: int,
        gear: Collection[str],
    ) -> None:
        self._rng = rng = depth_rng(seed, depth, STOCK)
        self._prices, self._depth = run.prices, depth
        themes = config.crowds_at(depth).themes_at(depth, armed=True)
        kinds = [kind for theme in themes for kind in theme]
        fighters = {k.name: k.hp for k in kinds if k.attacks and all(k.vulnerability)}
        self._ambushers = sorted(fighters, key=fighters.__getitem__)[len(fighters) // 2 :]
        self._elites = _elites_at(tables, depth)
        relics = rng.shuffled(tables.relics.values())
        self._relics = [r.name for r in relics if 0 < r.depth <= depth and r.name not in gear]
        flasks = rng.shuffled(tables.consumables.values())
        # A flask that gives a heart would undercut the Heart Container beside it.
        self._flasks = [f.name for f in flasks if all(part.name != "heart" for part in f.parts)]
        region = min((depth - 1) // config.depths_a_region, len(run.weapons) - 1)
        self._weapons = [
            name
            for name in rng.shuffled(run.weapons[region])
            if name not in gear and not tables.is_outclassed(name, gear)
            # On the first depth, a weapon must be able to hurt whatever the hero meets.
            if depth > 1
            or all(expected(tables.weapons[name].damage, k.vulnerability) for k in kinds)
        ]

    def options(self, offer: str, price_percent: int = 100) -> tuple[Option, ...]:
        if offer == ALTAR:
            third = _next(self._weapons) or CONTAINER
            return Option(self._relic()), Option(self._relic()), Option(third)
        if offer == BARGAIN:
            return Option(self._relic(), hearts=1), Option(self._relic(), hearts=1)
        if offer == SHOP:
            prices, weapon = self._prices, _next(self._weapons)
            wares = {
                self._relic(): prices.relic,
                weapon or self._relic(): prices.weapon if weapon else prices.relic,
                CONTAINER: prices.heart,
                _next(self._flasks): prices.flask,
                POTION: prices.potion,
            }
            percent = (100 + prices.percent_a_depth * self._depth) * price_percent // 100
            return tuple(Option(item, gold * percent // 500 * 5) for item, gold in wares.items())
        rng, count = self._rng, min(2 + self._depth // 6, MOST_AMBUSHERS)
        return tuple(
            Option(
                self._relic(),
                ambush=((rng.choice(self._ambushers), rng.choice(self._elites)),) * count,
            )
            for _ in range(2)
        )

    def _relic(self) -> str:
        """Return a relic or, for a hero who has them all, a flask."""
        return _next(self._relics) or _next(self._flasks) or POTION


def _next(names: list[str]) -> str:
    return names.pop() if names else ""

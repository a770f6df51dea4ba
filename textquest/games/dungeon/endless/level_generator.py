"""Generation of the endless level for a seed and a depth, as the text of an ordinary level file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import tomlkit

from textquest.core.errors import UnknownName, match_name
from textquest.core.game import Content
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.rng import Rng
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.endless.built_caverns import arena
from textquest.games.dungeon.endless.cavern_generator import generate_cavern
from textquest.games.dungeon.endless.cavern_grid import CavernGrid
from textquest.games.dungeon.endless.config import EndlessConfig, load_config
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.endless.item_schedule import DepthItems, items_at_depth, shuffled
from textquest.games.dungeon.endless.level_layout import STAIRS, CavernPlan, plan_level
from textquest.games.dungeon.endless.run_config import RunConfig, Tier
from textquest.games.dungeon.endless.run_placement import (
    drain,
    place_fork,
    place_ground,
    place_offer,
    thin_healing,
)
from textquest.games.dungeon.endless.run_planner import (
    MAP,
    PLAN,
    Stock,
    depth_rng,
    flask_looks,
    route_hint,
    routes_to,
    usual_offer,
)
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.inventory import with_hero
from textquest.games.dungeon.rules.level import SHOP, Level, Offer, Place, RunFeatures
from textquest.games.dungeon.rules.tables import Tables
from textquest.games.dungeon.run_features import run_text
from textquest.games.dungeon.table_loader import load_tables

MOST_MENACE = 100_000_000  # This is the most that a level file allows.


class DrawnCavern(NamedTuple):
    plan: CavernPlan
    grid: CavernGrid
    name: str
    torch: int


def generate_level(
    seed: int, depth: int, content: Content | None = None, carry: Mapping[str, Any] | None = None
) -> Level:
    """Generate a depth. `carry` has the route that led there, the tier and the hero's gear."""
    config, tables = load_config(content=content), load_tables(content=content)
    if config.run:
        keys = _run_level(config, config.run, tables, seed, depth, with_hero(carry or {}, tables))
    else:
        assert config.deal
        rng, items = depth_rng(seed, depth, MAP), items_at_depth(config.deal, seed, depth)
        boss = config.region_at(depth).bosses[0]
        keys = _level_keys(config, depth, _draw_caverns(rng, config, depth, items, boss))
    source = tomlkit.dumps(keys)
    return level_loader.parse_level(ENDLESS, f"depth {depth} of seed {seed}", source, content)


def _draw_caverns(
    rng: Rng, config: EndlessConfig, depth: int, items: DepthItems, boss: str, fork: bool = False
) -> list[DrawnCavern]:
    region = config.region_at(depth)
    styles = [*shuffled(rng, region.usual), *shuffled(rng, region.rare)]
    words = zip(shuffled(rng, region.adjectives), shuffled(rng, region.nouns), strict=False)
    names = [f"The {adjective} {noun}" for adjective, noun in words]
    caverns = []
    for number, plan in enumerate(plan_level(rng, config, depth, items)):
        style = arena if plan.boss else styles[number]
        plan.guardian = boss if plan.boss else region.guardian
        plan.vaults = [v._replace(fork=fork and v.prize == STAIRS) for v in plan.vaults]
        grid = generate_cavern(rng, config, plan, style, depth, items.armed)
        caverns.append(
            DrawnCavern(plan, grid, names[number], 12 if plan.boss else rng.between(7, 9))
        )
    return caverns


def _run_level(
    config: EndlessConfig,
    run: RunConfig,
    tables: Tables,
    seed: int,
    depth: int,
    carry: Mapping[str, Any],
) -> dict[str, object]:
    rng, tier = depth_rng(seed, depth, PLAN), tier_of(run, carry.get("tier", 0))
    (route,) = routes_to(run, rng, depth)
    ground, extra_offer = _checked_route(run, carry.get("route") or route)
    onward = routes_to(run, rng, depth + 1, fork=rng.below(100) < run.fork_percent)
    gift, secret = (rng.choice(list(tables.consumables)) for _ in range(2))
    boss, items = rng.choice(config.region_at(depth).bosses), DepthItems(gift, secret, armed=True)
    caverns = _draw_caverns(
        depth_rng(seed, depth, MAP), config, depth, items, boss, len(onward) > 1
    )

    marks = "".join(kind.mark for kind in tables.creatures.values())
    ordinary = [n for n, cavern in enumerate(caverns) if not cavern.plan.boss]
    last = next(n for n, cavern in enumerate(caverns) if cavern.grid.tiles_of(STAIRS))
    # A shop comes just before the stairs' cavern, by when the hero has the depth's gold.
    usual = usual_offer(run, depth)
    hosts = (last - 1 if usual == SHOP else 0), ordinary[-1]
    spots = [
        (kind, number, place_offer(caverns[number].grid, marks, by_road=kind == usual))
        for kind, number in zip((usual, extra_offer), hosts, strict=True)
        if kind
    ]
    pools = {number: place_ground(caverns[number].grid, ground, marks) for number in ordinary}
    for number in ordinary:
        thin_healing(caverns[number].grid, run.healing_percent)
    hints = [route_hint(run, each) for each in onward if len(onward) > 1]
    fork = place_fork(caverns[last].grid, hints) if hints else 0
    for cavern in caverns if config.region_at(depth).dry else ():
        drain(cavern.grid)

    def places(number: int, mask: TileMask) -> list[Place]:
        return [Place(number, *cell) for cell in caverns[number].grid.cells(mask)]

    stock = Stock(config, run, tables, seed, depth, carry["gear"])
    plain = "".join(k.mark for k in tables.creatures.values() if k.depth and k.attacks)
    percent = (run.elite_percent + run.elite_percent_a_depth * depth) * tier.elites // 100
    elites = [name for name, elite in tables.elites.items() if elite.depth <= depth]
    seconds = run.patience_seconds + run.seconds_a_cavern * len(ordinary)
    features = RunFeatures(
        patience=seconds * tier.patience // 100 * TICKS_PER_SECOND,
        hunter=run.hunter,
        last_depth=run.last_depth,
        looks=flask_looks(tables, seed),
        routes=tuple(onward),
        other_stairs=places(last, fork)[0] if fork else None,
        offers=tuple(
            Offer(kind, places(number, spot)[0], stock.options(kind, tier.prices))
            for kind, number, spot in spots
        ),
        elites=tuple(
            (place, rng.choice(elites))
            for number in ordinary
            for place in places(number, caverns[number].grid.tiles_of(plain))
            if rng.below(100) < percent
        ),
        ground=tuple((p, ground) for number, pool in pools.items() for p in places(number, pool)),
    )
    keys = {
        "elements": True,
        "run": tomlkit.string(run_text(features), literal=True, multiline=True),
    }
    return keys | _level_keys(config, depth, caverns, tier.menace)


def tier_of(run: RunConfig, number: int) -> Tier:
    if number >= len(run.tiers):
        raise UnknownName(f"there is no tier {number}; expected 0 to {len(run.tiers) - 1}")
    return run.tiers[number]


def _checked_route(run: RunConfig, route: str) -> tuple[str, str]:
    ground, _, offer = route.partition(" ")
    ground = match_name("ground", ground, run.ground_hints)
    return ground, offer and match_name("offer", offer, run.offer_hints)


def _level_keys(
    config: EndlessConfig, depth: int, caverns: list[DrawnCavern], percent: int = 100
) -> dict[str, object]:
    region, (base, each_depth, cube_divisor) = config.region_at(depth), config.menace
    menace = (base + each_depth * depth + depth**3 // cube_divisor) * percent // 100
    return {
        "format": level_loader.FORMAT,
        "game": "dungeon",
        "title": f"Depth {depth}: {region.name}",
        "region": region.id,
        "menace": min(menace, MOST_MENACE),
        **{key: True for key in ("bracing", "sneaking") if getattr(config, key)},
        "caverns": [_cavern_table(*cavern[1:]) for cavern in caverns],
    }


def _cavern_table(grid: CavernGrid, name: str, torch: int) -> dict[str, object]:
    marks = level_loader.LABEL_LISTS.items()
    lists = {key: labels for key, mark in marks if (labels := grid.labels(mark))}
    drawing = "\n".join(["", *grid.rows(), ""])
    rows = tomlkit.string(drawing, literal=True, multiline=True, escape=False)
    return {"name": name, "torch": torch, **lists, "rows": rows}

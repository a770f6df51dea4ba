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
from textquest.games.dungeon.endless.item_schedule import DepthItems, items_at_depth
from textquest.games.dungeon.endless.level_layout import STAIRS, CavernPlan, plan_level
from textquest.games.dungeon.endless.run_config import RunConfig, Tier
from textquest.games.dungeon.endless.run_placement import DepthGrids
from textquest.games.dungeon.endless.run_planner import (
    MAP,
    PLAN,
    Stock,
    choose_elites,
    depth_rng,
    flask_looks,
    route_hint,
    routes_to,
    usual_offer,
)
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.inventory import with_hero
from textquest.games.dungeon.rules.level import Level, Offer, RunFeatures
from textquest.games.dungeon.rules.tables import Tables
from textquest.games.dungeon.run_features import run_text
from textquest.games.dungeon.table_loader import load_tables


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
    styles = [*rng.shuffled(region.usual), *rng.shuffled(region.rare)]
    words = zip(rng.shuffled(region.adjectives), rng.shuffled(region.nouns), strict=False)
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
    """Return the keys of a depth's level file, with its offers, ground, elites and staircases."""
    rng, tier = depth_rng(seed, depth, PLAN), tier_of(run, carry.get("tier", 0))
    (route,) = routes_to(run, rng, depth)
    ground, extra_offer = _checked_route(run, carry.get("route") or route)
    onward = routes_to(run, rng, depth + 1, fork=rng.below(100) < run.fork_percent)
    gift, secret = (rng.choice(list(tables.consumables)) for _ in range(2))
    boss, items = rng.choice(config.region_at(depth).bosses), DepthItems(gift, secret, armed=True)
    map_rng, has_fork = depth_rng(seed, depth, MAP), len(onward) > 1
    caverns = _draw_caverns(map_rng, config, depth, items, boss, has_fork)

    grids = DepthGrids([c.grid for c in caverns], [c.plan.boss for c in caverns], tables)
    spots = grids.place_offers(usual_offer(run, depth), extra_offer)
    pools = grids.place_ground(ground)
    grids.thin_healing(run.healing_percent)
    fork = grids.place_fork([route_hint(run, each) for each in onward]) if has_fork else None
    if config.region_at(depth).dry:
        grids.drain()

    stock = Stock(config, run, tables, seed, depth, carry["gear"])
    seconds = run.patience_seconds + run.seconds_a_cavern * len(grids.ordinary)
    features = RunFeatures(
        patience=seconds * tier.patience // 100 * TICKS_PER_SECOND,
        hunter=run.hunter,
        last_depth=run.last_depth,
        looks=flask_looks(tables, seed),
        routes=tuple(onward),
        other_stairs=fork,
        offers=tuple(Offer(kind, spot, stock.options(kind, tier.prices)) for kind, spot in spots),
        elites=choose_elites(rng, run, tier, tables, depth, grids.fighters()),
        ground=tuple((place, ground) for place in pools),
        element_percent=100 + run.element_percent_a_depth * min(depth, run.last_depth),
    )
    text = tomlkit.string(run_text(features), literal=True, multiline=True)
    return {"elements": True, "run": text} | _level_keys(config, depth, caverns, tier.menace)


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
        "menace": min(menace, level_loader.MAX_MENACE),
        **{key: True for key in ("bracing", "sneaking") if getattr(config, key)},
        "caverns": [_cavern_table(*cavern[1:]) for cavern in caverns],
    }


def _cavern_table(grid: CavernGrid, name: str, torch: int) -> dict[str, object]:
    marks = level_loader.LABEL_LISTS.items()
    lists = {key: labels for key, mark in marks if (labels := grid.labels(mark))}
    drawing = "\n".join(["", *grid.rows(), ""])
    rows = tomlkit.string(drawing, literal=True, multiline=True, escape=False)
    return {"name": name, "torch": torch, **lists, "rows": rows}

"""Crystal's boss fights on their own: by the expert, and by heroes who try to win without skill."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from statistics import mean
from typing import NamedTuple

from textquest.core.geometry import Point, sign
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.crystal.bots.expert import Expert
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import campaign_level
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.actions import WAIT
from textquest.games.crystal.rules.actors import HEARTS
from textquest.games.crystal.rules.game import Crystal, portal_at
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.spells import SPELLS
from textquest.games.crystal.rules.tables import MonsterKind

SECOND, MINUTE = TICKS_PER_SECOND, 60 * TICKS_PER_SECOND
FIGHT_SECONDS, LAST_FIGHT_SECONDS = 30, 60  # The expert should need at least this long.
STRIKING_KEYS = ("thrust_left", "thrust_right", "bomb_left", "bomb_right")
MOVING_KEYS = ("left", "right", "jump", "down")
SIDES = {-1: "left", 1: "right"}
NEAR_SPOTS = 40

Player = Callable[[Crystal], str]


class BossFight(NamedTuple):
    game: Crystal  # This is the game as the fight ended.
    won: bool
    seconds: float  # They run from the boss's waking.
    lost: Counter[str]  # It counts the hearts lost to each cause.
    spells: set[str]  # These were cast to the end.


class Tally(NamedTuple):
    """How one way of playing fared over several fights. A greater tally is a better one."""

    wins: int
    most_damage: int
    boss_hp: int
    runs: int

    def __str__(self) -> str:
        damage = f"{self.most_damage} of {self.boss_hp} HP"
        return f"{self.wins} wins in {self.runs}; at best it takes {damage}"


def boss_of(level: str) -> MonsterKind | None:
    loaded = campaign_level(level)
    return next(
        (kind for kind, _, _ in loaded.maps[loaded.crystal.map].monsters if kind.boss), None
    )


def boss_levels() -> dict[str, MonsterKind]:
    return {level: boss for level in KIT.level_ids() if (boss := boss_of(level))}


def in_arena(
    level: str, seed: int, difficulty: str = "normal", spot: Point | None = None
) -> Crystal:
    """Return a game with an unhurt hero on the boss's map, at its entrance or at `spot`."""
    game = KIT.new_game(level, seed, difficulty)
    world, number = game.world, game.world.level.crystal.map
    ways_in = (to for earlier in world.level.maps[:number] for to in earlier.portals.values())
    entrance = next(to for to in ways_in if to.map == number)
    world.enter_map(entrance)
    world.hero.body = Body(*(spot or entrance[1:]))
    world.hero.in_portal = portal_at(world.map, world.hero.body) is not None
    return game


def fight(game: Crystal, act: Player, most_ticks: int) -> BossFight:
    """Play until the boss or the hero falls, he leaves its map, or time is up."""
    world, woke, won = game.world, 0, False
    lost: Counter[str] = Counter()
    spells: set[str] = set()
    while game.status == "playing" and game.tick < most_ticks and world.boss:
        hearts = world.hero.hearts
        for event in game.step(act(game)):
            if event.kind == "hurt":
                lost[event.what] += max(hearts - world.hero.hearts, 1)
                hearts = world.hero.hearts
            elif event.kind == "spell" and event.what in SPELLS:
                spells.add(event.what)
            elif event.kind == "awoke":
                woke = game.tick
            won |= event.kind == "boss_defeated"
    return BossFight(game, won, (game.tick - woke) / SECOND, lost, spells)


def standing_spots(game: Crystal) -> list[Point]:
    """Return every cell of the map where the hero can stay, except in the middle of deep water."""
    terrain = game.world.terrain
    return [
        (x, y)
        for y, x in product(range(terrain.height), range(terrain.width))
        if terrain.supports(x, y)
        and not terrain.is_solid(x, y)
        and (terrain.has_floor(x, y) or not terrain.is_airless(x, y))
    ]


def spots_by_boss(game: Crystal) -> list[Point]:
    """Return the standing spots, beginning with those that are a few steps from the boss."""
    boss = game.world.boss
    assert boss
    return sorted(
        standing_spots(game), key=lambda at: abs(abs(at[0] - boss.x) - 7) + 2 * abs(at[1] - boss.y)
    )


def holding(*actions: str, ticks: int = 8) -> Player:
    """Return a player who holds each action in turn."""
    return lambda game: actions[game.tick // ticks % len(actions)]


def striking_keys(game: Crystal) -> list[str]:
    """Return the keys that can hurt a boss. Holding any other can't win, as it strikes no blow."""
    return [key for key in STRIKING_KEYS if key in game.legal_actions()]


def chasing(gap: int, hopping: bool) -> Player:
    """Return a player who keeps `gap` columns from the boss, attacks always and never dodges."""

    def act(game: Crystal) -> str:
        boss, body = game.world.boss, game.world.hero.body
        assert boss
        across, down = boss.x - body.x, boss.y - body.y
        side = sign(across) or 1
        keys = [SIDES[side * sign(abs(across) - gap)]] if abs(across) != gap else []
        if (hopping or down < 0) and game.tick % 12 < 8:
            keys.append("jump")
        elif down > 2:
            keys.append("down")
        weapon = "bomb" if down > 2 and "bomb_left" in game.legal_actions() else "thrust"
        return "+".join([*keys, f"{weapon}_{SIDES[side]}"])

    return act


class Tank(Expert):
    """A bot that goes straight for the boss and never dodges."""

    heart_cost = 0

    def act(self, game: Crystal) -> str:
        imagined = game.clone()
        imagined.world.hero.hearts = HEARTS
        return super().act(imagined)


def describe_standing_still(level: str, spots: Sequence[Point], seeds: int) -> tuple[str, bool]:
    """Return a line of the report, and whether it meets the target."""
    fewest, slowest, wins = seeds, 0, 0
    for spot in spots:
        start = in_arena(level, 0, spot=spot)
        ends = [fight(start.clone(seed), holding(WAIT), MINUTE) for seed in range(seeds)]
        dead = [end.game.tick for end in ends if end.game.status == "lost"]
        fewest, slowest = min(fewest, len(dead)), max([slowest, *dead])
        wins += sum(end.won for end in ends)
    line = (
        f"standing still on {len(spots)} spots: {wins} wins; on the safest spot he dies within a "
        f"minute on {fewest} of {seeds} seeds; the slowest death takes {slowest / SECOND:.0f} s"
    )
    return line, not wins and 10 * fewest >= 9 * seeds


def describe_held_keys(level: str, spots: Sequence[Point]) -> tuple[str, bool]:
    """Each run has a seed of its own."""
    runs = product(spots, striking_keys(in_arena(level, 0)))
    players = ((in_arena(level, n, spot=spot), holding(key)) for n, (spot, key) in enumerate(runs))
    return _describe_unskilled("holding one key", players)


def describe_mashing(level: str, spots: Sequence[Point]) -> tuple[str, bool]:
    """Each spot has one pair of keys, which are pressed by turns, and together if they can be."""
    game = in_arena(level, 0)
    keys = striking_keys(game)
    pairs: list[tuple[str, ...]] = [*combinations(keys, 2), *product(MOVING_KEYS, keys)]
    pairs += [(f"{move}+{key}",) for move, key in product(MOVING_KEYS, keys)]
    players = (
        (in_arena(level, n, spot=spot), holding(*pairs[n % len(pairs)]))
        for n, spot in enumerate(spots)
    )
    return _describe_unskilled("mashing two keys", players)


def describe_tanking(level: str, seeds: int) -> tuple[str, bool]:
    """A moving hero escapes some attacks by luck, so the target allows one win in five."""
    players = ((in_arena(level, seed), Tank(seed).act) for seed in range(seeds))
    return _describe_unskilled("never dodging", players, most_wins=seeds // 5)


def describe_chasing(level: str, seeds: int, hopping: bool) -> tuple[str, bool]:
    """Report the best of five distances round the sword's reach. It may win one fight in five.

    This player can't find a way through a map, so each fight begins near the boss.
    """
    game = in_arena(level, 0)
    spots, reach = spots_by_boss(game)[:NEAR_SPOTS], sword.reach(game.world.powers)
    starts = [in_arena(level, n, spot=spots[7 * n % len(spots)]) for n in range(seeds)]
    tallies = {
        gap: _tally((start.clone(), chasing(gap, hopping)) for start in starts)
        for gap in range(reach - 1, reach + 4)
    }
    gap = max(tallies, key=tallies.__getitem__)
    way = "hopping after the boss" if hopping else "keeping at sword's length"
    return f"{way} (best from {gap} columns): {tallies[gap]}", tallies[gap].wins <= seeds // 5


def _describe_unskilled(
    way: str, players: Iterable[tuple[Crystal, Player]], most_wins: int = 0
) -> tuple[str, bool]:
    tally = _tally(players)
    return f"{way}: {tally}", tally.wins <= most_wins


def _tally(players: Iterable[tuple[Crystal, Player]]) -> Tally:
    runs = wins = most_damage = full = 0
    for game, act in players:
        boss = game.world.boss
        assert boss
        full = boss.hp
        wins += fight(game, act, 3 * MINUTE).won
        runs, most_damage = runs + 1, max(most_damage, min(full - boss.hp, full))
    return Tally(wins, most_damage, full, runs)


def describe_expert(level: str, difficulty: str, seeds: int) -> tuple[str, bool]:
    ends = [fight(in_arena(level, n, difficulty), Expert(n).act, 4 * MINUTE) for n in range(seeds)]
    times = [end.seconds for end in ends if end.won] or [0]
    hearts = mean(end.lost.total() for end in ends)
    line = (
        f"the expert on {difficulty}: {sum(end.won for end in ends)} wins in {seeds}, in "
        f"{min(times):.0f} to {max(times):.0f} s, for {hearts:.1f} hearts"
    )
    played = campaign_level(level)
    dragon = boss_levels()[level].shoots == "spells"
    spells = [s.name for s in played.tables.spells.values() if dragon and s.stage <= played.stage]
    met = Counter(name for end in ends for name in end.spells)
    if spells:
        line += "; seeds with " + ", ".join(f"{name} {met[name]}" for name in spells)
    shortest = LAST_FIGHT_SECONDS if level == KIT.level_ids()[-1] else FIGHT_SECONDS
    long_enough = min(times) >= shortest and all(met[name] for name in spells)
    return line, long_enough if difficulty == "normal" else any(end.won for end in ends)

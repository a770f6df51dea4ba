"""What names and ranks a run: its seed, hero and board, and its entry in the score table."""

import re
import unicodedata

from textquest.core.errors import BadRequest
from textquest.core.game import Setup
from textquest.core.plain_text import listed
from textquest.core.rng import MASK
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BestiaryFacts
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.run_records import best_tier_won, earned_heroes
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.scores import DAILY, Score

LONGEST_SEED = 100  # Python refuses to read a number of thousands of digits.


def parse_seed(text: str) -> int:
    """Return the seed in typed or pasted text, which may have its label, spaces or commas."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    digits = re.sub(r"^\s*seed:?|[\s,_]|\.$", "", plain)
    if not re.fullmatch("[0-9]+", digits):
        raise BadRequest("a seed is a whole number, such as 1234")
    if len(digits) > LONGEST_SEED or int(digits) > MASK:
        raise BadRequest(f"the largest seed is {MASK}")
    return int(digits)


def typed_seed(text: str, on_server: bool) -> int:
    """Return a typed seed, unless playing it would be a rehearsal of a daily run."""
    if daily.is_future_daily_seed(seed := parse_seed(text)):
        raise BadRequest("that is the seed of a daily run that is still to come")
    if on_server and seed == daily.daily_seed(daily.today()):
        raise BadRequest("that is today's seed; choose the daily run to play it")
    return seed


def endless_mode(game: Dungeon, chosen_seed: bool) -> str:
    """Return the board of an endless run. Known caverns don't compete with unseen ones."""
    mode = DAILY if game.inventory.daily else "Seeded" if chosen_seed else "Endless"
    return mode + f" tier {game.inventory.tier}" * bool(game.inventory.tier)


def score_of(game: Dungeon, day: str, assisted: bool = False, chosen_seed: bool = False) -> Score:
    """Return a run's entry for the score table. A daily run is dated by its seed, not by `day`."""
    inventory, world = game.inventory, game.world
    if inventory.daily:
        year, month_and_day = divmod(game.setup.seed, 10_000)
        day = "{}-{:02}-{:02}".format(year, *divmod(month_and_day, 100))
    score = Score(
        game=KIT.name,
        mode=endless_mode(game, chosen_seed),
        seed=str(game.setup.seed),
        score=game.score,
        depth=inventory.depth,
        ticks=inventory.ticks + game.tick,
        fate=f"Slain by {world.bane}" if game.status == "lost" else "Gave up",
        day=day,
        digest=game.digest(),
        assisted=assisted,
        content=KIT.content_id(game, campaign=KIT.ends_campaign(game)),
    )
    if game.wins_run:
        return score._replace(fate=f"Won as the {inventory.hero}")
    if KIT.ends_campaign(game) and (pack := game.setup.pack):  # Each pack has its own board.
        return score._replace(mode=f"“{pack.title}”", depth=len(pack.levels), fate="Came out alive")
    if KIT.ends_campaign(game):
        return score._replace(mode="Campaign", depth=len(KIT.level_ids()), fate="Slew Serpentile")
    return score


def run_setup(seed: int, hero: str = "", tier: int = 0, is_daily: bool = False) -> Setup:
    """Return how an endless run begins. The default hero and tier are left unsaid."""
    is_default = hero == next(iter(load_tables().heroes))
    carry = {"hero": "" if is_default else hero, "tier": tier, "daily": int(is_daily)}
    return Setup(KIT.name, ENDLESS, seed, carry={key: it for key, it in carry.items() if it})


def tiers() -> list[str]:
    """Return what each tier adds, from tier 1 up."""
    from textquest.games.dungeon.endless.config import load_config

    run = load_config().run
    return [tier.about for tier in run.tiers[1:]] if run else []


def hero_title(game: Dungeon) -> str:
    """Return the hero's name and any tier. A run from before there were heroes has none."""
    inventory = game.inventory
    return inventory.hero + f", tier {inventory.tier}" * bool(inventory.tier)


def epitaph(game: Dungeon, score: Score) -> str:
    if game.wins_run:
        return f"The {game.inventory.hero} came through all {score.depth} depths alive."
    return f"{score.fate} in {game.world.cavern.name}, at depth {score.depth}."


def earnings(before: BestiaryFacts, after: BestiaryFacts, game: Dungeon) -> str:
    """Return a sentence about the heroes and the tier that new facts have earned, or ""."""
    old, new = (earned_heroes(facts, game.world.level.tables) for facts in (before, after))
    prizes = [f"the {hero.name}" for hero in new if hero not in old]
    if best_tier_won(before) < (tier := best_tier_won(after)) < len(tiers()):
        prizes.append(f"tier {tier + 1}")
    return f"You have earned {listed(prizes)}." if prizes else ""

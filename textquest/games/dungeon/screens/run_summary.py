"""The record of a finished run: its entry in the score table and, if endless, its morgue file."""

import re
import unicodedata
from pathlib import Path

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH
from textquest.core.errors import BadRequest
from textquest.core.rng import MASK
from textquest.core.text import clock_time, counted
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.view import DungeonView
from textquest.store.scores import DAILY, Score


def parse_seed(text: str) -> int:
    """Return the seed in typed or pasted text, which may have its label, spaces or commas."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    digits = re.sub(r"^\s*seed:?|[\s,_]|\.$", "", plain)
    if not re.fullmatch("[0-9]+", digits):
        raise BadRequest("a seed is a whole number, such as 1234")
    if int(digits) > MASK:
        raise BadRequest(f"the largest seed is {MASK}")
    return int(digits)


def endless_mode(game: Dungeon, chosen_seed: bool) -> str:
    """Return the board of an endless run. Known caverns don't compete with unseen ones."""
    return DAILY if game.inventory.daily else "Seeded" if chosen_seed else "Endless"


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
    if KIT.ends_campaign(game) and (pack := game.setup.pack):  # Each pack has its own board.
        return score._replace(mode=f"“{pack.title}”", depth=len(pack.levels), fate="Came out alive")
    if KIT.ends_campaign(game):
        return score._replace(mode="Campaign", depth=len(KIT.level_ids()), fate="Slew Serpentile")
    return score


def morgue_path(folder: Path, score: Score) -> Path:
    return folder / KIT.name / "morgue" / f"{score.day}-depth{score.depth}-{score.digest[:6]}.txt"


def morgue_text(game: Dungeon, score: Score) -> str:
    world, hero = game.world, game.world.hero
    canvas = Canvas(WIDTH, HEIGHT)
    DungeonView(game).draw(canvas, game, Appearance("monochrome", colours=0))
    counts = {"arrow": hero.arrows, "bomb": hero.bombs, "key": hero.keys}
    supplies = [counted(count, noun) for noun, count in counts.items()]
    lines = [
        f"Caverns of Serpentile: {score.mode.lower()} run of {score.day}, seed {score.seed}",
        "",
        f"{score.fate} in {world.cavern.name}, at depth {score.depth}.",
        "",
        f"Score      {score.score:,}" + " (assisted)" * score.assisted,
        f"Time       {clock_time(score.ticks)}",
        f"Slain      {counted(game.inventory.slain + world.slain, 'creature')}",
        f"Hearts     {hero.hearts}, and {counted(hero.pieces, 'piece')}",
        f"Wielding   {hero.weapon}",
        f"Gear       {', '.join(hero.gear)}",
        f"Supplies   {', '.join(supplies)}",
        "",
        *(line.rstrip() for line in canvas.lines()[:-1]),
    ]
    return "\n".join(lines).rstrip() + "\n"

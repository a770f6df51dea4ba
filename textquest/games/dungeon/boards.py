"""The dungeon on a server: whole runs are ranked by score, with a board for each mode and day."""

from textquest.core.errors import BadRequest
from textquest.core.game import Setup
from textquest.core.pack import Pack
from textquest.core.text import clock_time
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.screens.run_summary import score_of, typed_seed
from textquest.play.board_rules import Board, BoardRules, Column, Outcome, RunFacts
from textquest.play.ghosts import HeroPlace
from textquest.store.scores import DAILY, Score

UNSEEN, SEEDED, CAMPAIGN = "Endless", "Seeded", "Campaign"
MODES = {
    DAILY: "The daily run",
    UNSEEN: "The endless caverns",
    SEEDED: "Chosen seeds",
    CAMPAIGN: "The Serpentile campaign",
}
OPENING_CARRY = ("daily", "hero", "tier")  # A ranked endless run begins with nothing else.
PASSWORD_CARRY = ("hearts", "pieces", "gear")  # A campaign may begin with what a password gives.


class DungeonBoards(BoardRules[Dungeon]):
    columns = Column("Score", True), Column("Depth", True), Column("Time", show=clock_time)
    by_level = False
    seeded_modes = (UNSEEN, SEEDED)

    def outcome(self, first: Dungeon, last: Dungeon, facts: RunFacts) -> Outcome:
        setup = first.setup
        if not setup.carry.keys() <= {*(OPENING_CARRY if first.endless else PASSWORD_CARRY)}:
            raise BadRequest("it did not begin as a new game does")
        if not (first.endless or KIT.ends_campaign(last)):
            raise BadRequest("the campaign was not finished")
        score = score_of(last, daily.today(), chosen_seed=facts.chosen_seed)
        mode, _, division = score.mode.partition(" ") if first.endless else (CAMPAIGN, "", "")
        if facts.scored_day and facts.scored_day == self.daily_day(setup):
            mode, division = DAILY, facts.scored_day
        elif mode == DAILY:
            mode = SEEDED
        board = Board(KIT.name, setup.pack.id if setup.pack else "", mode, division)
        figures = score.score, score.depth, score.ticks
        hero = last.inventory.hero
        detail = score.fate + f", as the {hero}" * bool(hero and not last.wins_run)
        return Outcome(_news(last, score, mode), board, figures, detail)

    def level_title(self, game: Dungeon) -> str:
        return "the endless caverns"

    def titles(self, pack: Pack | None) -> dict[str, str]:
        return {CAMPAIGN: pack.title} if pack else MODES

    def usual_division(self, level: str) -> str:
        return daily.today() if level == DAILY else ""

    def usual_boards(self, pack: Pack | None, level: str) -> list[Board]:
        return [Board(KIT.name, pack.id if pack else "", level, self.usual_division(level))]

    def daily_day(self, setup: Setup) -> str:
        is_daily = setup.level == ENDLESS and setup.carry == {"daily": 1}
        digits = str(setup.seed)
        return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}" if is_daily else ""

    def read_seed(self, text: str) -> int:
        return typed_seed(text, on_server=True)

    def hero_place(self, game: Dungeon) -> HeroPlace:
        hero, carried = game.world.hero, game.inventory
        return HeroPlace(carried.depth, game.world.cavern_index, hero.x, hero.y, carried.route)


def _news(last: Dungeon, score: Score, mode: str) -> str:
    news = "was " * (last.status == "lost") + score.fate[:1].lower() + score.fate[1:]
    if last.endless:
        news += f" at depth {score.depth}" + " of the daily run" * (mode == DAILY)
    elif pack := last.setup.pack:
        news += f" from “{pack.title}”"
    return f"{news}, with {score.score:,} points"


RULES = DungeonBoards(KIT)

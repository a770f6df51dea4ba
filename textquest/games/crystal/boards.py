"""Crystal on a server: each level has a board for each difficulty, by time."""

from textquest.core.errors import BadRequest
from textquest.core.text import exact_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.player_records import mode_of
from textquest.games.crystal.rules.game import Crystal
from textquest.play.board_rules import BoardRules, Column, Outcome, RunFacts
from textquest.play.ghosts import HeroPlace


class CrystalBoards(BoardRules[Crystal]):
    columns = Column("Time", show=exact_time), Column("Deaths"), Column("Score", True)
    can_race_levels = True
    summary = "Each level, by time"
    divisions = ("normal", "hard", "nightmare", "easy")

    def outcome(self, first: Crystal, last: Crystal, facts: RunFacts) -> Outcome:
        if last.status != "won":
            raise BadRequest("the level was not won")
        mode = mode_of(first.setup)
        news = f"won {self.level_title(first)} in {exact_time(last.tick)}"
        figures = last.tick, last.deaths, last.score - first.score
        return Outcome(
            news + f" on {mode}" * (mode != "normal"), self.board_of(first, mode), figures
        )

    def level_title(self, game: Crystal) -> str:
        return f"“{game.world.level.title}”" if game.setup.pack else f"Crystal {game.setup.level}"

    def hero_place(self, game: Crystal) -> HeroPlace:
        body = game.world.hero.body
        return HeroPlace(0, game.world.map_number, body.x, body.y)


RULES = CrystalBoards(KIT)

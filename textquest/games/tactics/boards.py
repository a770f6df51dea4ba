"""Quest Creator on a server: each quest has a board, by turns."""

from textquest.core.errors import BadRequest
from textquest.core.game import Setup
from textquest.core.text import counted
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.play.board_rules import BoardRules, Column, Figures, Outcome, RunFacts

# The party editor gives any amount of gold, so parties with over this many times the worth of a
# built-in quest's usual party are ranked apart.
RICH = 2


class TacticsBoards(BoardRules[Battle]):
    columns = Column("Turns"), Column("Worth"), Column("Orders")
    summary = "Each quest, by turns"

    def outcome(self, first: Battle, last: Battle, facts: RunFacts) -> Outcome:
        title, party, turns = self.level_title(first), first.starting_party, last.field.turn
        if last.status == "lost":
            return Outcome(f"lost a party in {title}")
        if last.status != "won":
            raise BadRequest("the quest was not won")
        usual = None if first.setup.pack else KIT.begin(Setup(KIT.name, first.setup.level))
        rich = usual is not None and party.worth > RICH * usual.starting_party.worth
        news = f"won {title} in {counted(turns, 'turn')}"
        board = self.board_of(first, "rich parties" * rich)
        figures = turns, party.worth, last.tick
        return Outcome(news, board, figures, f"{party.name}, a party of {len(party.heroes)}")

    def headline(self, figures: Figures) -> str:
        return counted(figures[0], "turn")

    def level_title(self, game: Battle) -> str:
        return f"“{game.field.quest.title or game.setup.level}”"


RULES = TacticsBoards(KIT)

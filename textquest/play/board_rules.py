"""How a game's runs are ranked on a server. A game with boards has `RULES` in its `boards.py`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from textquest.core.game import Content, Setup
from textquest.core.pack import Pack
from textquest.kit import G, Kit
from textquest.play.ghosts import HeroPlace

Figures = tuple[int, int, int]


class Board(NamedTuple):
    """One ranking. Runs compete only with others on the same board."""

    game: str
    pack: str  # This is a pack's id, or "" for the built-in levels.
    level: str  # This is a level's id, or a mode such as `Endless`.
    division: str = ""  # For example, a difficulty or a day.
    version: str = ""  # A level gets new boards when this content id changes.
    assisted: bool = False


class Column(NamedTuple):
    """One of a board's three figures, each of which breaks ties in the one before."""

    title: str
    more_is_better: bool = False
    show: Callable[[int], str] = "{:,}".format


class Outcome(NamedTuple):
    """What a run came to."""

    news: str  # The feed shows this after the player's name.
    board: Board | None = None  # A run that isn't ranked has no board.
    figures: Figures = (0, 0, 0)
    detail: str = ""


class RunFacts(NamedTuple):
    """What a run's inputs don't show."""

    chosen_seed: bool = False
    scored_day: str = ""  # The run is its player's one scored try on this day.


class BoardRules(ABC, Generic[G]):
    columns: tuple[Column, Column, Column]
    by_level = True  # Each level has its own boards. Otherwise whole runs are ranked, by mode.
    can_race_levels = False
    seeded_modes: Sequence[str] = ()  # These modes rank endless runs, apart from the daily one.
    summary = ""  # The menu of boards shows this beside the game's title.
    divisions: Sequence[str] = ("",)  # These are shown even while empty. The first is the usual.

    def __init__(self, kit: Kit[G]) -> None:
        self.kit = kit

    @abstractmethod
    def outcome(self, first: G, last: G, facts: RunFacts) -> Outcome:
        """Judge a run from its first and last states. Raise `BadRequest` if it can't compete."""

    @abstractmethod
    def level_title(self, game: G) -> str:
        """Return a name for a game's level that tells it from other games' levels."""

    def titles(self, pack: Pack | None) -> dict[str, str]:
        """Return the title of each level or mode that has boards."""
        content, kit, titles = Content.of(pack), self.kit, {}
        for level in pack.levels if pack else kit.level_ids():
            spaced = re.sub(r"(?<=[a-z])0?(?=\d)", " ", level)  # `garth01` is shown as `Garth 1`.
            label = "" if pack else f"{spaced.capitalize()}  "
            titles[level] = label + kit.describe_level(level, content)["title"]
        return titles

    def usual_division(self, level: str) -> str:
        return self.divisions[0]

    def headline(self, figures: Figures) -> str:
        """Return the figure that matters most, for use away from a board's columns."""
        return self.columns[0].show(figures[0])

    def usual_boards(self, pack: Pack | None, level: str) -> list[Board]:
        """Return the boards that a run could be entered on today, with the usual one first."""
        game = self.kit.begin(Setup(self.kit.name, level, content=Content.of(pack)))
        return [self.board_of(game, division) for division in self.divisions]

    def board_of(self, game: G, division: str) -> Board:
        setup, version = game.setup, self.kit.content_id(game)
        return Board(
            setup.game, setup.pack.id if setup.pack else "", setup.level, division, version
        )

    def rank_key(self, figures: Figures) -> Figures:
        """Return figures as numbers that sort the best first. Doing it twice restores them."""
        first, second, third = (-1 if column.more_is_better else 1 for column in self.columns)
        return figures[0] * first, figures[1] * second, figures[2] * third

    def daily_day(self, setup: Setup) -> str:
        """Return the date of the daily run that `setup` begins, or ""."""
        return ""

    def read_seed(self, text: str) -> int:
        """Return a typed seed of the endless mode, or raise `BadRequest`."""
        raise NotImplementedError

    def hero_place(self, game: G) -> HeroPlace:
        """Return where the hero's ghost is. Only a game that can be raced needs this."""
        raise NotImplementedError

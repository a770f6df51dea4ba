"""The records of the boards that the server and the players' processes share."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from textquest.core import replay
from textquest.core.errors import match_name
from textquest.core.game import Content, Setup
from textquest.core.replay import Replay
from textquest.games import LISTINGS
from textquest.play.board_rules import BoardRules, Figures

PAGE_ROWS = 100
WITHHELD = "Today's daily run can be watched once your own scored try is over."


class Entry(NamedTuple):
    id: int
    rank: int
    name: str  # This marks a guest, and has the key of an entry from before names were owned.
    own: bool  # The entry is that of the player who asked.
    figures: Figures
    seed: str
    day: str
    detail: str
    has_replay: bool
    withheld: bool = False  # Its replay would spoil the daily try of the player who asked.

    @property
    def ghost_name(self) -> str:
        return "your best" if self.own else self.name


class Page(NamedTuple):
    entries: list[Entry]
    total: int  # The whole board has this many entries.
    own: Entry | None  # This is the best entry of the player who asked, wherever it is.


class StoredReplay(NamedTuple):
    """A replay apart from the levels and tables that it carries, which many replays share."""

    text: str
    files: dict[str, str]

    @classmethod
    def of(cls, whole: Replay) -> "StoredReplay":
        content = whole.setup.content
        assert content
        bare = whole._replace(setup=whole.setup._replace(content=Content(content.release)))
        return cls(replay.dumps(bare), replay.carried_files(content))

    def whole(self) -> Replay:
        bare = replay.loads("the replay", self.text)
        assert bare.setup.content
        content = replay.content_from(bare.setup.content.release, self.files)
        return bare._replace(setup=bare.setup._replace(content=content))


@cache
def games_with_boards() -> list[str]:
    return [game for game in LISTINGS if find_spec(f"textquest.games.{game}.boards")]


def daily_day(setup: Setup) -> str:
    """Return the date of the daily run that a setup of any game begins, or ""."""
    return rules_of(setup.game).daily_day(setup) if setup.game in games_with_boards() else ""


def rules_of(game: str) -> BoardRules[Any]:
    name = match_name("game", game, games_with_boards())
    rules: BoardRules[Any] = import_module(f"textquest.games.{name}.boards").RULES
    return rules

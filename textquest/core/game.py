"""The interface that every game implements, whether a person, a replay or a bot is playing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol, Self, SupportsIndex

from textquest.core.argument_checks import require
from textquest.core.pack import Pack
from textquest.core.state import State, added_values, as_plain_data

Status = Literal["playing", "won", "lost", "left"]
Json = dict[str, Any]


class Content(NamedTuple):
    """Levels and tables other than the installed ones: those of a past release, or a pack's."""

    release: int | None  # None means the installed content. Only replays set a release.
    # These files differ from the release's. Each has a name, such as `maps/1-1.toml`, and a text.
    files: tuple[tuple[str, str], ...] = ()
    pack: Pack | None = None  # Its levels replace the built-in ones, and its rows are added.

    @classmethod
    def of(cls, pack: Pack | None) -> "Content | None":
        """Return the content on which a pack is played today."""
        return None if pack is None or pack.built_in else cls(None, (), pack)


class Setup(NamedTuple):
    """Everything that decides how a level begins."""

    game: str
    level: str
    seed: int = 0
    difficulty: str = "normal"
    carry: Mapping[str, Any] = MappingProxyType({})  # JSON data carried from earlier levels.
    content: Content | None = None  # None means the installed, built-in content.

    @property
    def pack(self) -> Pack | None:
        """The pack that the level is in, unless it is a built-in level or a single file."""
        return self.content.pack if self.content else None


class _EventTuple(NamedTuple):
    kind: str
    x: int
    y: int
    what: str = ""  # The event's subject, such as a monster's name.


class Event(_EventTuple):
    """Something that happened at a cell. Sound, effects and rewards are driven by events."""

    amount = 0  # The size of a wound, for example. Programs unpack four places, so it isn't one.

    def with_amount(self, amount: int) -> "Event":
        event = Event(*self)
        event.amount = amount
        return event

    def as_json(self) -> Json:
        kind, x, y, what = self
        return {"kind": kind, "x": x, "y": y, "what": what, "amount": self.amount}


class Game(State, ABC):
    """One level in progress."""

    __slots__ = ()

    setup: Setup
    status: Status
    tick: int
    score: int

    @abstractmethod
    def legal_actions(self) -> list[str]:
        """Return the actions that `step` takes now. There are none once the game is over."""

    @abstractmethod
    def step(self, action: str) -> list[Event]:
        """Play one action. An illegal one raises `IllegalAction` and changes nothing."""

    @abstractmethod
    def observe(self) -> Json:
        """Return what a player could know of the game, as plain JSON data."""

    def observe_events(self, events: list[Event]) -> list[Event]:
        """Return those of the last step's events that a player could know of."""
        return events

    @abstractmethod
    def clone(self, seed: SupportsIndex | None = None) -> Self:
        """Return an independent copy. Given a seed, the copy draws different random numbers."""

    @abstractmethod
    def retry(self) -> Self:
        """Return a new game that starts from the last checkpoint. This game is unchanged."""

    @abstractmethod
    def fingerprint(self) -> object:
        """Return the state's original fields in their frozen layout. `digest` adds the rest."""

    def __repr__(self) -> str:
        setup = self.setup
        terms = f"{setup.game} {setup.level!r}, seed {setup.seed}, {setup.difficulty}"
        return f"<Game {terms}: {self.status} at tick {self.tick}, score {self.score}>"

    def digest(self) -> str:
        """Return 16 hex digits that depend only on the state, and are the same on any machine."""
        from hashlib import blake2b

        added = added_values(self)
        text = ascii(self.fingerprint()) + (ascii(as_plain_data(added)) if added else "")
        return blake2b(text.encode(), digest_size=8).hexdigest()


def require_game(game: object) -> None:
    require("game", game, Game, "a Game, such as `new_game` returns")


class Bot(Protocol):
    def act(self, game: Any) -> str:
        """Return the action to play next in `game`."""

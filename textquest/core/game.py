"""The contract that every game keeps, whether a person, a replay or a bot is playing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol, Self, SupportsIndex

Status = Literal["playing", "won", "lost", "left"]
Json = dict[str, Any]


class Content(NamedTuple):
    """A game's levels and tables as they once were: a release's, and the files that differed."""

    release: int
    files: tuple[tuple[str, str], ...] = ()  # Each file's name, such as `maps/1-1.toml`, and text.


class Setup(NamedTuple):
    """Everything that decides how a level begins."""

    game: str
    level: str
    seed: int = 0
    difficulty: str = "normal"
    carry: Mapping[str, Any] = MappingProxyType({})  # What earlier levels hand on, as JSON data.
    content: Content | None = None  # It is None, for what is installed, except in a replay.


class Event(NamedTuple):
    """Something that happened at a cell. Sound, effects and rewards hang off these."""

    kind: str
    x: int
    y: int
    what: str = ""  # Who or what it concerned: a monster's name, say.


class Game(ABC):
    """One level in progress."""

    __slots__ = ()

    setup: Setup
    status: Status
    tick: int
    score: int

    @abstractmethod
    def legal_actions(self) -> list[str]:
        """The actions that `step` takes now; none once the game is over."""

    @abstractmethod
    def step(self, action: str) -> list[Event]:
        """Play one action. An illegal one raises `IllegalAction` and changes nothing."""

    @abstractmethod
    def observe(self) -> Json:
        """What a player could know, as plain JSON data."""

    @abstractmethod
    def clone(self, seed: SupportsIndex | None = None) -> Self:
        """An independent copy. With a seed, it has other luck from here on."""

    @abstractmethod
    def retry(self) -> Self:
        """A new game from this one's last checkpoint. This one is unchanged."""

    @abstractmethod
    def fingerprint(self) -> object:
        """All that can change in play, as nested tuples and lists of integers and strings."""

    def __repr__(self) -> str:
        setup = self.setup
        terms = f"{setup.game} {setup.level!r}, seed {setup.seed}, {setup.difficulty}"
        return f"<Game {terms}: {self.status} at tick {self.tick}, score {self.score}>"

    def digest(self) -> str:
        """Sixteen hex digits that depend on the state alone, the same on every machine."""
        from hashlib import blake2b

        return blake2b(ascii(self.fingerprint()).encode(), digest_size=8).hexdigest()


class Bot(Protocol):
    def act(self, game: Any) -> str:
        """The action to play next in `game`."""

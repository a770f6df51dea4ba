"""What a game gives the engine. A new game is a folder with a `Kit`, and a line in `games`."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from textquest.core import password
from textquest.core.errors import BadFile, BadPassword, UnknownName, match_name
from textquest.core.game import Bot, Content, Game, Json, Setup
from textquest.core.town import Town
from textquest.store import releases
from textquest.store.data_folder import expand_home

if TYPE_CHECKING:
    from textquest.arrays import ArrayEncoder

G = TypeVar("G", bound=Game)


class Kit(ABC, Generic[G]):
    name: str
    rules_version: int
    difficulties: tuple[str, ...] = ("normal",)
    generated_ids: tuple[str, ...] = ()  # Levels that are made from the seed, and not authored.
    has_town = False
    ticks_per_step = 1  # Ticks for which a replay shows each step.
    suffixes: tuple[str, ...] = ()  # Of the kinds of file that are this game's alone.

    @abstractmethod
    def level_ids(self) -> list[str]:
        """The authored levels, in the order of play."""

    @abstractmethod
    def level_file(self, level: str, /) -> str:
        """Return an authored level's file within the game's content, such as `maps/1.toml`."""

    @abstractmethod
    def level_text(self, game: G) -> str:
        """Return text that describes the level being played, and nothing of the play so far."""

    @abstractmethod
    def load_tables(self, content: Content | None) -> None:
        """Load all of the game's tables, and raise `BadFile` if one is wrong."""

    @abstractmethod
    def describe_level(self, level: str) -> Json:
        """A built-in level as `{"id", "title", "maps": [{"name", "rows", "actors"}]}`."""

    @abstractmethod
    def begin(self, setup: Setup, file: Path | None = None) -> G:
        """Start the built-in level that `setup` names, or the one in `file`, on `setup.content`."""

    @abstractmethod
    def next_setup(self, game: G) -> Setup | None:
        """How the level after a won one begins, if there is one."""

    @abstractmethod
    def snapshot(self, game: G) -> Json:
        """The whole game, level and all, as JSON data."""

    @abstractmethod
    def restore(self, file: object, snapshot: Json, content: Content | None = None) -> G:
        """The game in a snapshot, played by the tables of `content`. `file` is for messages."""

    @abstractmethod
    def legend(self) -> Json:
        """What the characters and names in an observation mean."""

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        """Return the game's own bots by name, each made from a seed. The best is `expert`."""
        return {}

    def array_encoder(self) -> "ArrayEncoder[G]":
        """The game in numbers, for its Gymnasium environment."""
        raise UnknownName(f"{self.name} has no arrays, so it has no Gymnasium environment")

    def built_in_ids(self) -> list[str]:
        return [*self.level_ids(), *self.generated_ids]

    def level_after(self, level: str) -> str | None:
        """The next authored level. There is none after the last, or after a player's own."""
        return dict(pairwise(self.level_ids())).get(level)

    def pack_password(self, setup: Setup) -> password.Password | None:
        """None where there is no password: for this level, or in the whole game."""
        return None

    def unpack_password(self, fields: password.Password, /) -> Setup:
        raise BadPassword("that password has a typo")

    def carry_for_party(self, party: str | Path) -> Json:
        """What makes a level begin with this party: an included one by name, or a file."""
        raise UnknownName(f"{self.name} has no parties")

    def town_before(self, game: G) -> Town:
        """The town that `game` set out from."""
        raise UnknownName(f"{self.name} has no town")

    def town_after(self, game: G) -> Town | None:
        """The town that a finished game leads to, or None if that was the end."""
        raise UnknownName(f"{self.name} has no town")

    def check_file(self, path: Path, suffix: str) -> tuple[str, str]:
        """Load one of this game's files, and give its kind and a summary."""
        raise BadFile(path, f"{self.name} has no {suffix} files")

    def warnings(self, game: G) -> list[str]:
        """What is odd about a level that loads, for `check` to mention."""
        return []

    def password_details(self, setup: Setup) -> str:
        """What else a password sets, in words to follow the level's title."""
        return f"on {setup.difficulty.capitalize()}"

    def password(self, setup: Setup | None) -> str | None:
        fields = self.pack_password(setup) if setup else None
        return password.encode(fields) if fields else None

    def new_game(
        self, level: str | Path | None, seed: int, difficulty: str, party: str | Path | None = None
    ) -> G:
        """Start a level named as people name it: by id in any case, or by path."""
        difficulty = match_name("difficulty", difficulty, self.difficulties)
        carry = {} if party is None else self.carry_for_party(party)
        ids = self.built_in_ids()
        file = None if level is None else _level_file(level, ids)
        if file is None:
            name = ids[0] if level is None else match_name("level", level, ids)
            return self.begin(Setup(self.name, name, seed, difficulty, carry))
        # The prefix keeps a file from passing for the built-in level of the same name.
        return self.begin(Setup(self.name, f"./{file.name}", seed, difficulty, carry), file)

    def table_files(self) -> list[str]:
        """Return the names of the game's tables, such as `monsters.csv`."""
        return [name.rpartition("/")[2] for name in releases.table_names(self.name, None)]

    def check_table(self, name: str, file: object, text: str) -> None:
        """Load the game's tables with `text` in place of the one called `name`."""
        name, (release, files) = f"{releases.TABLES}/{name}", releases.pin_content(self.name, ())
        try:
            self.load_tables(Content(release, (*files, (name, text or "\n"))))
        except BadFile as error:
            if error.file != name:
                raise BadFile(file, f"it doesn't fit the other tables: {error}") from None
            raise BadFile(file, error.problem, error.line, error.context) from None

    def content_id(self, game: G, campaign: bool = False) -> str:
        """Return a hash of the tables and of the level, or of all the levels for a `campaign`."""
        from hashlib import blake2b

        content = game.setup.content
        names = releases.table_names(self.name, content)
        names += map(self.level_file, self.level_ids() if campaign else ())
        texts = [releases.read_content(self.name, name, content)[1] for name in names]
        if not campaign and game.setup.level not in self.generated_ids:
            texts.append(self.level_text(game))
        return blake2b(ascii(texts).encode(), digest_size=8).hexdigest()


def _level_file(level: str | Path, ids: list[str]) -> Path | None:
    """The file that `level` names, or None if it is an id or a slip for one."""
    if isinstance(level, Path):
        return level
    name = str(level)
    with contextlib.suppress(UnknownName):
        match_name("level", name, ids)
        return None
    path = expand_home(name)
    with contextlib.suppress(OSError):
        if path.is_file():
            return path
    return path if "/" in name or path.suffix[1:].isalpha() else None

"""The base class for a headless game: its levels, snapshots, passwords and bots."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, TypeVar

from textquest.core import password
from textquest.core.errors import BadFile, BadPassword, UnknownName, match_name
from textquest.core.game import Bot, Content, Game, Json, Setup
from textquest.core.limits import PACK_LEVELS
from textquest.core.pack import NUMBER_BITS, Pack
from textquest.core.password import Password
from textquest.core.town import Town
from textquest.store import releases
from textquest.store.built_in_packs import built_in_levels, built_in_packs, campaign_of, level_after
from textquest.store.data_folder import expand_home

if TYPE_CHECKING:
    from textquest.arrays import ArrayEncoder

G = TypeVar("G", bound=Game)
TASK_PREFIX = "task-"
PACK_PASSWORD = 0  # This is the version in the password of any pack that isn't built in.


class Kit(ABC, Generic[G]):
    name: str
    number: int  # Passwords hold this number.
    rules_version: int
    difficulties: tuple[str, ...] = ("normal",)
    generated_ids: tuple[str, ...] = ()  # These levels are generated from the seed.
    # These are generated too, for training. A replay carries its map, so generators may change.
    task_ids: tuple[str, ...] = ()
    task_options: Mapping[str, object] = MappingProxyType({})  # Gymnasium gives these to each task.
    level_noun = "level"  # This is the word that players see.
    has_town = False
    ticks_per_step = 1  # A replay shows each step for this many ticks.
    suffixes: tuple[str, ...] = ()  # Files with these suffixes belong to this game alone.
    pack_tables: tuple[str, ...] = ()  # A pack may add rows to these tables.
    # These are the fields of records that a first observation may lack. `*` stands for any field.
    occasional_fields: Mapping[str, str] = MappingProxyType({})

    @abstractmethod
    def level_text(self, game: G) -> str:
        """Return text that describes the level being played, and nothing of the play so far."""

    @abstractmethod
    def load_tables(self, content: Content | None) -> None:
        """Load all of the game's tables, and raise `BadFile` if one is wrong."""

    @abstractmethod
    def describe_level(self, level: str, content: Content | None = None) -> Json:
        """Return a campaign's level as `{"id", "title", "maps": [{"name", "rows", "actors"}]}`."""

    @abstractmethod
    def begin(self, setup: Setup, file: Path | None = None) -> G:
        """Start the level that `setup` names, or the one in `file`, on `setup.content`."""

    @abstractmethod
    def next_setup(self, game: G) -> Setup | None:
        """Return the setup of the next level, or None if `game` is unwon or the last."""

    @abstractmethod
    def snapshot(self, game: G) -> Json:
        """Return the whole game, including its level, as JSON data."""

    @abstractmethod
    def restore(self, file: object, snapshot: Json, content: Content | None = None) -> G:
        """Rebuild a game from a snapshot, on the tables of `content`. Errors name `file`."""

    @abstractmethod
    def legend(self, content: Content | None = None) -> Json:
        """Return the meanings of the characters and names in the game's observations."""

    def check_action(self, action: str, setup: Setup) -> None:
        """Raise `IllegalAction` if `action` can't be legal at any point of a run from `setup`."""

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        """Return the game's own bots by name, each made from a seed. The best is `expert`."""
        return {}

    def array_encoder(self, content: Content | None = None) -> "ArrayEncoder[G]":
        """Return the encoder that turns the game into numbers for Gymnasium."""
        raise UnknownName(f"{self.name} has no arrays, so it has no Gymnasium environment")

    def endless_encoder(self) -> "ArrayEncoder[G]":
        """Return the encoder that also has the actions and arrays of a whole endless run."""
        raise UnknownName(f"{self.name} has no endless mode")

    def restart(self, game: G) -> G:
        """Return the level of `game` as it began. A kit that plays level files overrides this."""
        return self.begin(game.setup)

    def depth(self, game: G) -> int | None:
        """Return how far down an endless run is, or None if `game` is not part of one."""
        return None

    def endless_setup(self, setup: Setup, depth: int | None, daily: str | None) -> Setup:
        """Return `setup` as an endless run from `depth`. `daily` is a date, or "" for today."""
        raise UnknownName(f"{self.name} has no endless mode")

    def wins_run(self, game: G) -> bool:
        """Return whether `game` is the depth that wins an endless run, and has been won."""
        return False

    def rank_win(self, game: G) -> tuple[int, ...]:
        """Return a key that is greater for the better of two wins of one level to go on from."""
        return (game.score,)

    def built_in_packs(self) -> Sequence[Pack]:
        return built_in_packs(self.name)

    def level_ids(self) -> list[str]:
        """Return the ids of the built-in, authored levels, in the order of play."""
        return list(built_in_levels(self.name))

    def level_file(self, level: str) -> str:
        """Return an authored level's file within the game's content, such as `maps/1.toml`."""
        return built_in_levels(self.name)[level]

    def built_in_ids(self) -> list[str]:
        return [*self.level_ids(), *self.generated_ids]

    def known_packs(self, saves: Path) -> list[Pack]:
        """Return the packs, other than the built-in ones, that a player's password may be for."""
        from textquest.store import pack_library

        return pack_library.readable(pack_library.known_packs(saves, self.name))

    def pack_around(self, file: Path, /) -> Pack | None:
        """Return the pack that a level's file makes with the files beside it, if any."""
        return None

    def campaign_of(self, setup: Setup) -> Pack | None:
        """Return the pack, built in or not, that has a setup's level."""
        return campaign_of(self.name, setup.level, setup.content)

    def setup_after(self, setup: Setup) -> Setup | None:
        """Return `setup` moved on to its campaign's next level, or None if there is none."""
        following = level_after(self.name, setup.level, setup.content)
        return following and setup._replace(level=following[0], content=following[1])

    def level_label(self, setup: Setup) -> str:
        """Return a built-in level's id or the number of a pack's level, and "" for any other."""
        if not (pack := self.campaign_of(setup)):
            return ""
        return setup.level if pack.built_in else str(pack.place_of(setup.level) + 1)

    def ends_campaign(self, game: G) -> bool:
        """Return whether `game` is a campaign's last level, and has been won."""
        setup = game.setup
        return (
            game.status == "won" and bool(self.campaign_of(setup)) and not self.setup_after(setup)
        )

    def password_fields(self, setup: Setup) -> Password | None:
        """Return the fields of a built-in level's password, or None if it has no password."""
        return None

    def password_setup(self, fields: Password, /) -> Setup:
        raise BadPassword("that password has a typo")

    def password_code(self, setup: Setup) -> int | None:
        """Return the number for all that a pack's password holds besides the pack and the level."""
        return None

    def with_password_code(self, setup: Setup, code: int) -> Setup:
        """Return the setup of a pack's level with what `password_code` made into `code`."""
        raise BadPassword("that password has a typo")

    def carry_for_party(self, party: str | Path) -> Json:
        """Return the carry-over that starts a level with a built-in party or a party file."""
        raise UnknownName(f"{self.name} has no parties")

    def carry_for_hero(self, hero: str) -> Json:
        """Return the carry-over that starts an endless run with a hero, given by name."""
        raise UnknownName(f"{self.name} has no heroes to choose from")

    def town_before(self, game: G) -> Town:
        raise UnknownName(f"{self.name} has no town")

    def town_after(self, game: G) -> Town | None:
        """Return the town that a finished game leads to, or None after the last quest."""
        raise UnknownName(f"{self.name} has no town")

    def check_file(self, path: Path, suffix: str) -> tuple[str, str]:
        """Load one of this game's files, and return its kind and a summary."""
        raise BadFile(path, f"{self.name} has no {suffix} files")

    def warnings(self, game: G) -> list[str]:
        """Return the warnings that `textquest check` prints for a level that loads."""
        return []

    def faults(self, game: G, on_step: Callable[[], object]) -> list[str]:
        """Return what a slow search finds wrong with a level, such as its dead ends.

        A search that takes seconds calls `on_step` often, so that it can be paused or cancelled.
        """
        return self.warnings(game)

    def password_details(self, setup: Setup) -> str:
        """Describe what a password sets besides the level, in words to follow its title."""
        return f"on {setup.difficulty.capitalize()}"

    def password(self, setup: Setup | None) -> str | None:
        if not (setup and (pack := self.campaign_of(setup))):
            return None
        fields = self.password_fields(setup) if pack.built_in else None
        if not pack.built_in and (code := self.password_code(setup)) is not None:
            place = code * PACK_LEVELS + pack.place_of(setup.level)
            payload = place << NUMBER_BITS | pack.number
            fields = Password(self.number, PACK_PASSWORD, payload)
        return password.encode(fields) if fields else None

    def read_password(self, fields: Password, packs: Callable[[], Iterable[Pack]]) -> Setup | None:
        """Return the setup that a password names, or None if its pack isn't among `packs`."""
        if fields.version != PACK_PASSWORD:
            return self.password_setup(fields)
        rest, number = divmod(fields.payload, 1 << NUMBER_BITS)
        code, place = divmod(rest, PACK_LEVELS)
        copies = [pack for pack in packs() if (pack.game, pack.number) == (self.name, number)]
        for pack in copies:
            if place < len(pack.levels):
                setup = Setup(self.name, list(pack.levels)[place], content=Content.of(pack))
                return self.with_password_code(setup, code)
        if copies:
            level = f"level {place + 1} of “{copies[0].title}”"
            raise BadPassword(f"that password is for {level}; install a newer copy of the pack")
        return None

    def new_game(
        self,
        level: str | Path | None,
        seed: int,
        difficulty: str,
        party: str | Path | None = None,
        pack: Pack | None = None,
        hero: str | None = None,
    ) -> G:
        """Start a level given by path, or by id in upper or lower case.

        None is the first level or, with a `hero`, the endless mode.
        """
        difficulty = match_name("difficulty", difficulty, self.difficulties)
        carry = {} if party is None else self.carry_for_party(party)
        if hero is not None:
            carry |= self.carry_for_hero(hero)
            level = self.generated_ids[0] if level is None else level
            if pack or str(level).strip().casefold() not in self.generated_ids:
                raise UnknownName("a hero can be chosen only for the endless mode")
        ids = [*self.built_in_ids(), *self.task_ids]
        file = None if level is None or pack else _level_file(level, ids)
        if pack:
            name = pack.first_level if level is None else pack.find_level(level)
        elif file:
            # The prefix keeps a file from passing for the built-in level of the same name.
            name, pack = f"./{file.name}", self.pack_around(file)
        else:
            name = ids[0] if level is None else match_name("level", level, ids)
        return self.begin(Setup(self.name, name, seed, difficulty, carry, Content.of(pack)), file)

    def table_files(self) -> list[str]:
        """Return the names of the game's tables, such as `monsters.csv`."""
        return [name.rpartition("/")[2] for name in releases.table_names(self.name, None)]

    def check_table(self, name: str, file: object, text: str) -> None:
        """Load the game's tables with `text` in place of the one called `name`."""
        name, (release, files, _) = f"{releases.TABLES}/{name}", releases.pin_content(self.name, ())
        try:
            self.load_tables(Content(release, (*files, (name, text or "\n"))))
        except BadFile as error:
            if error.file != name:
                raise BadFile(file, f"it doesn't fit the other tables: {error}") from None
            raise BadFile(file, error.problem, error.line, error.context) from None

    def content_id(self, game: G, campaign: bool = False) -> str:
        """Return a hash of the tables and of the level, or of all the levels for a `campaign`."""
        from hashlib import blake2b

        content, pack = game.setup.content, game.setup.pack
        names = releases.table_names(self.name, content)
        texts = [releases.read_content(self.name, name, content)[1] for name in names]
        if pack:
            texts += (pack.files.read(name)[1] for name in pack.files.table_names())
        if campaign:
            levels = pack.levels if pack else self.level_ids()
            with contextlib.suppress(BadFile):  # A save's own copy of a pack has no levels.
                texts += (releases.read_level(self.name, each, content)[1] for each in levels)
        elif game.setup.level not in self.generated_ids:
            texts.append(self.level_text(game))
        return blake2b(ascii(texts).encode(), digest_size=8).hexdigest()


def _level_file(level: str | Path, ids: list[str]) -> Path | None:
    """Return the file that `level` names, or None if it is an id or a mistyped id."""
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

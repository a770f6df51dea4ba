"""A pack, which is a whole campaign, and the reading of its `pack.toml`."""

import posixpath
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from textquest.core import limits
from textquest.core.errors import BadFile, UnknownName, match_name
from textquest.core.text import UNSAFE, counted
from textquest.core.toml_document import TomlTable

FORMAT = 1
MANIFEST, SUFFIX = "pack.toml", ".tqpack"
TABLES, SOUND, SOLUTIONS = "tables/", "sound/", "solutions/"
NUMBER_BITS = 27  # A password names its pack by a number of this size.
KEYS = ("format", "game", "title", "short_title", "author", "id", "story", "ending", "party")
OUTSIDE = "leads outside the pack; expected a path within its folder"


def folded(name: str) -> str:
    """Return a name in the form in which it is compared, since file systems differ in case."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_of(path: Path) -> str:
    """Return the name by which commands know the pack at `path`."""
    return re.sub(rf"(\{SUFFIX}|\.zip|\.{MANIFEST})$", "", path.name, flags=re.IGNORECASE)


def inner_path(typed: str) -> str | None:
    """Return a path with plain slashes and no detours, or None if it leaves the pack's folder."""
    path = posixpath.normpath(typed.strip().replace("\\", "/"))
    return None if re.match(r"/|~|[A-Za-z]:|\.\.(/|$)", path) else path


class PackFiles:
    """The files of a pack, by their paths within it. Each is read when it is first wanted."""

    def __init__(self, place: str, readers: Mapping[str, Callable[[], str] | str]) -> None:
        self.place = place  # Messages put this before a file's name.
        self._names = {folded(name): name for name in sorted(readers)}
        self._texts = dict(readers)

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def spelling(self, name: str) -> str:
        """Return a file's name in the letter case that it has in the pack."""
        return self._names.get(folded(name), name)

    def read(self, name: str) -> tuple[str, str]:
        """Return a label for messages and the text of a file."""
        name = self.spelling(name)
        label = posixpath.join(self.place, name)
        if name not in self._texts:
            raise BadFile(label, "this file is missing")
        if not isinstance(text := self._texts[name], str):
            self._texts[name] = text = text()
        return label, text

    def table_names(self) -> list[str]:
        """Return the tables, without the spreadsheets and notes that may lie beside them."""
        return [name for name in self if re.fullmatch(rf"{TABLES}[^/]+\.csv", folded(name))]


@dataclass(frozen=True, eq=False, repr=False)  # The launcher draws before attrs is imported.
class Pack:
    game: str
    title: str
    short_title: str
    author: str
    id: str  # Copies of one pack share this, and its passwords and records go by it.
    story: str
    ending: str
    party: str  # This is an included party's name, a file of the pack, or "".
    levels: Mapping[str, str]  # This maps each level's id to its file, in the order of play.
    proved: bool
    loose: bool  # It is made of a player's numbered files, and has no `pack.toml` of its own.
    manifest: str  # This is the name of its `pack.toml` among its files.
    files: PackFiles
    path: Path | None = None  # It was opened from this folder or file.
    built_in: bool = False
    # A save's own copy of a pack has no levels. Play goes on in this copy, if one was found.
    successor: "Pack | None" = None

    def __repr__(self) -> str:
        return f"<pack {self.title!r} for {self.game}, {len(self.levels)} levels>"

    @property
    def number(self) -> int:
        return pack_number(self.game, self.id)

    @property
    def name(self) -> str:
        return name_of(self.path) if self.path else self.title

    @property
    def first_level(self) -> str:
        return next(iter(self.levels))

    @property
    def last_level(self) -> str:
        return list(self.levels)[-1]

    def summary(self, level_noun: str) -> str:
        """Return the pack's size, author and proof, in words."""
        size = counted(len(self.levels), level_noun) + f" by {self.author}" * bool(self.author)
        return size + ", proved" * self.proved

    def place_of(self, level: str) -> int:
        """Return a level's place in the order of play, counted from 0."""
        return list(self.levels).index(level)

    def find_level(self, name: object) -> str:
        """Return the id of a level that is given by id, by its file's name or by its number."""
        others = {file: level for level, file in self.levels.items()}
        others |= {str(number): level for number, level in enumerate(self.levels, 1)}
        try:
            return match_name("level", name, self.levels)
        except UnknownName:
            if level := others.get(str(name)):
                return level
            raise

    def level_in(self, file: str) -> str | None:
        """Return the id of the level that is in one of the pack's files, if it is listed."""
        return next(
            (each for each in self.levels if folded(self.levels[each]) == folded(file)), None
        )

    def read_level(self, level: str) -> tuple[str, str]:
        if self.levels.get(level, "") not in self.files:
            problem = f"its level {level!r} isn't here; install the pack again, or use a password"
            raise BadFile(self.title, problem)
        return self.files.read(self.levels[level])

    def following(self, level: str) -> "tuple[Pack, str] | None":
        """Return the level after `level` and the copy of the pack that has it, or None."""
        pack, after = self.successor or self, self.place_of(level) + 1
        later = list(pack.levels)[pack.place_of(level) + 1 if level in pack.levels else after :]
        if level not in pack.levels:  # A newer copy has dropped or renamed the level.
            later = [each for each in list(self.levels)[after:] if each in pack.levels] or later
        return (pack, later[0]) if later else None

    def texts(self, levels: Iterable[str] = ()) -> dict[str, str]:
        """Return the files that it takes to play `levels`, with the manifest as `pack.toml`."""
        names = [*self.files.table_names(), self.party, *(self.levels[each] for each in levels)]
        texts = {name: self.files.read(name)[1] for name in names if name in self.files}
        return {MANIFEST: self.files.read(self.manifest)[1], **texts}

    def keeping(self, levels: Iterable[str]) -> "Pack":
        """Return a copy that holds only these levels, and no longer depends on any file."""
        files = PackFiles(self.title, self.texts(levels))
        return replace(self, files=files, manifest=MANIFEST, path=None, successor=None)

    def table(self) -> TomlTable:
        """Return the parsed manifest, so that an error can name its line."""
        return TomlTable.parse(*self.files.read(self.manifest))

    def level_error(self, level: str, problem: str) -> BadFile:
        """Return an error at the manifest's line for a level."""
        return _entry_error(self.table(), self.place_of(level), problem)


def pack_number(game: str, pack_id: str) -> int:
    """Return the number by which passwords name a pack."""
    return zlib.crc32(f"{game} {pack_id}".encode()) % (1 << NUMBER_BITS)


def usual_id(title: str, author: str) -> str:
    """Return the id of a pack whose manifest gives none."""
    return f"{title.strip()} by {author.strip()}" if author.strip() else title.strip()


def parse_pack(files: PackFiles, manifest: str = MANIFEST, unfinished: bool = False) -> Pack:
    """Read a pack's manifest, and no other file. An `unfinished` one may list no levels."""
    table = TomlTable.parse(*files.read(manifest))
    table.check_format(FORMAT)
    table.allow(*KEYS, "levels", "proved", "loose")
    title, author = _line(table, "title"), _line(table, "author", "")
    if not title:
        raise table.error("title", "'title' is empty; expected the pack's name")
    loose, party = table.get("loose", bool, False), table.text("party", 200, default="")
    if party and inner_path(party) is None:
        raise table.error("party", f"{party!r} {OUTSIDE}")
    return Pack(
        game=table.name("game").casefold(),
        title=title,
        short_title=_line(table, "short_title", "") or title,
        author=author,
        id=" ".join(folded(table.text("id", 100, default="") or usual_id(title, author)).split()),
        story=table.text("story", limits.STORY_LENGTH, default=""),
        ending=table.text("ending", limits.STORY_LENGTH, default=""),
        party=(party and inner_path(party)) or "",
        levels={} if unfinished and not table.items("levels", str) else _read_levels(table, loose),
        proved=table.get("proved", bool, False),
        loose=loose,
        manifest=manifest,
        files=files,
    )


def _line(table: TomlTable, key: str, default: str | None = None) -> str:
    text = table.text(key, limits.NAME_LENGTH, default)
    if UNSAFE.search(text):
        raise table.error(key, f"{key!r} has a line break or a control character in it")
    return text


def _read_levels(table: TomlTable, loose: bool) -> dict[str, str]:
    if "levels" not in table:
        raise table.error("levels", "'levels' is missing; expected a list of the levels' files")
    entries = table.items("levels", str)
    if not 1 <= len(entries) <= limits.PACK_LEVELS:
        problem = f"'levels' lists {len(entries)} files; expected 1 to {limits.PACK_LEVELS}"
        raise table.error("levels", problem)
    levels: dict[str, str] = {}
    for place, entry in enumerate(entries):
        if (file := inner_path(entry)) is None:
            raise _entry_error(table, place, f"{entry!r} {OUTSIDE}")
        # A loose file keeps the id that it has when it is played alone.
        level = f"./{file}" if loose else PurePosixPath(file).stem
        if not level or UNSAFE.search(file):
            raise _entry_error(table, place, f"{entry!r} is not the name of a file")
        if earlier := next((levels[x] for x in levels if folded(x) == folded(level)), None):
            alike = f"has the same name as {earlier!r}; each level needs its own"
            problem = "is listed twice" if folded(earlier) == folded(file) else alike
            raise _entry_error(table, place, f"{entry!r} {problem}")
        levels[level] = file
    return levels


def _entry_error(table: TomlTable, place: int, problem: str) -> BadFile:
    """Return an error at the line of one entry of `levels`, which may be spread over many."""
    entries, first = table.items("levels", str), table.line("levels")
    quoted = re.compile(rf"""["']{re.escape(entries[place])}["']""")
    lines = enumerate(table.source.split("\n")[first - 1 :], first)
    found = [number for number, line in lines for _ in quoted.findall(line)]
    repeats = entries[:place].count(entries[place])
    return BadFile(table.file, problem, found[repeats] if repeats < len(found) else first)

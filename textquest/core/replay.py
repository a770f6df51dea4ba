"""The `Replay` record, and reading and writing it as TOML."""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, repeat, starmap
from typing import NamedTuple

from textquest.core import limits
from textquest.core.errors import BadFile, BadRequest
from textquest.core.game import Content, Json, Setup
from textquest.core.pack import PackFiles, parse_pack
from textquest.core.toml_document import TomlTable

FORMAT = 3
ONE_LEVEL_FORMAT = 2  # A replay that stays in one level needs no later format than this.
FIRST_RELEASE = 1  # Replays from this release have no `release` key.
# These three entries are not actions.
RETRY = "retry"  # It returns to the last checkpoint.
NEXT_LEVEL = "next_level"  # In a game with a town, it leads into town and then out of it.
TO_TOWN = "to_town"  # It goes to town before a level that has not been begun.
RUN_ENTRIES = (RETRY, NEXT_LEVEL, TO_TOWN)
PACK_FOLDER = "pack/"  # Among the files that a replay carries, a pack's are in this folder.
DIGEST_EVERY = 30
DIGEST_DIGITS = 6
LINE_LENGTH = 96
SEEDS = (-(1 << 63), (1 << 64) - 1)


class Replay(NamedTuple):
    setup: Setup  # Its `content` gives the levels and tables that were played.
    rules: int  # The version of the game's rules.
    runs: list[tuple[str, int]]  # Each action, and how many times in a row it was played.
    digests: list[str]  # The start of the digest after every `DIGEST_EVERY` steps.
    digest: str  # The whole digest at the end.
    snapshot: Json | None = None  # The starting state, if `setup` alone can't rebuild it.
    frames: bytes = b""  # The packed frames that the player saw.

    @property
    def steps(self) -> int:
        return sum(count for _, count in self.runs)

    def on_installed_content(self) -> "Replay":
        """Return this replay, set to play on the installed levels and tables, not its own."""
        return self._replace(setup=self.setup._replace(content=None))

    def actions(self) -> Iterator[str]:
        return chain.from_iterable(starmap(repeat, self.runs))


def dumps(replay: Replay) -> str:
    setup = replay.setup
    content = setup.content or Content(FIRST_RELEASE)
    goes_on = any(entry in (NEXT_LEVEL, TO_TOWN) for entry, _ in replay.runs)
    fields = {
        "format": str(FORMAT if goes_on else ONE_LEVEL_FORMAT),
        "game": _quoted(setup.game),
        "rules": str(replay.rules),
        "level": _quoted(setup.level),
        "seed": str(setup.seed),
        "difficulty": _quoted(setup.difficulty),
        "carry": _quoted(json.dumps(dict(setup.carry))),
        "actions": _block(map(format_run, replay.runs)),
        "digests": _block(replay.digests),
        "digest": _quoted(replay.digest),
        "release": str(content.release),
    }
    if files := carried_files(content):
        fields["files"] = _quoted(json.dumps(files))
    if replay.snapshot is not None:
        fields["snapshot"] = _quoted(json.dumps(replay.snapshot))
    if replay.frames:
        fields["frames"] = _block(base64.encodebytes(replay.frames).decode().split())
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def format_run(run: tuple[str, int]) -> str:
    action, count = run
    return f"{action}*{count}," if count > 1 else f"{action},"


def parse_runs(line: str) -> Iterator[tuple[str, int]]:
    """Yield each action and its count from text such as `right*40, jump  # A comment.`."""
    for entry in filter(None, map(str.strip, line.partition("#")[0].split(","))):
        action, star, count = entry.partition("*")
        if star and not re.fullmatch(r"[1-9]\d{0,11}", count.strip()):
            raise BadRequest(f"{entry[:40]!r} is not an action; expected ACTION or ACTION*COUNT")
        yield re.sub(r" ?\+ ?", "+", " ".join(action.lower().split())), int(count) if star else 1


def read_runs(table: TomlTable) -> Iterator[tuple[int, str, int]]:
    """Yield each run in a table's `actions`: its row in that text, its action and its count."""
    steps = 0
    for row, line in enumerate(table.get("actions", str).split("\n")):
        try:
            for action, count in parse_runs(line):
                if (steps := steps + count) > limits.REPLAY_TICKS:
                    limit = f"12 hours ({limits.REPLAY_TICKS:,} ticks)"
                    raise BadRequest(f"the run is past the limit of {limit}")
                yield row, action, count
        except BadRequest as error:
            raise table.error("actions", str(error), row) from None


def loads(file: object, source: str) -> Replay:
    table = TomlTable.parse(file, source)
    table.check_format(FORMAT)
    table.allow(
        *("format", "game", "rules", "level", "seed", "difficulty", "carry"),
        *("actions", "digests", "digest", "release", "files", "snapshot", "frames"),
    )
    setup = Setup(
        table.get("game", str),
        table.get("level", str),
        table.number("seed", *SEEDS),
        table.get("difficulty", str),
        read_json(table, "carry") or {},
        read_content(table),
    )
    try:
        frames = base64.b64decode("".join(table.get("frames", str, "").split()), validate=True)
    except ValueError:
        raise table.error("frames", "the frames are damaged: they are not base64") from None
    return Replay(
        setup,
        table.get("rules", int),
        [(action, count) for _, action, count in read_runs(table)],
        table.get("digests", str).lower().split(),
        table.get("digest", str).strip().lower(),
        read_json(table, "snapshot"),
        frames,
    )


def read_content(table: TomlTable) -> Content:
    files = read_json(table, "files") or {}
    for name, text in files.items():
        if not isinstance(text, str):
            raise table.error("files", "'files' is damaged; expected the text of each file")
        if len(text) > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 1_000_000} MB"
            raise table.error("files", f"its {name[:40]!r} is larger than the limit of {limit}")
    release = table.number("release", 0, 1 << 30, FIRST_RELEASE)
    try:
        return content_from(release, files)
    except BadFile as error:
        raise table.error("files", f"its pack can't be read: {error}") from None


def carried_files(content: Content) -> dict[str, str]:
    """Return the text of each file in some content, with those of its pack."""
    pack = content.pack
    texts = pack.texts(pack.levels) if pack else {}
    return dict(content.files) | {PACK_FOLDER + name: text for name, text in texts.items()}


def content_from(release: int | None, files: Mapping[str, str]) -> Content:
    """Return the content whose `carried_files` are `files`."""
    packed = {n[len(PACK_FOLDER) :]: text for n, text in files.items() if n.startswith(PACK_FOLDER)}
    others = tuple(item for item in files.items() if not item[0].startswith(PACK_FOLDER))
    return Content(release, others, parse_pack(PackFiles("pack", packed)) if packed else None)


def read_json(table: TomlTable, key: str) -> Json | None:
    if key not in table:
        return None
    try:
        value = json.loads(table.get(key, str))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise table.error(key, f"{key!r} is damaged; expected a JSON object")
    return value


def _quoted(text: str) -> str:
    # A JSON string is a valid TOML string, except for DEL and surrogates.
    encodable = text.encode(errors="replace").decode()
    return json.dumps(encodable, ensure_ascii=False).replace("\x7f", r"\u007f")


def _block(words: Iterable[str]) -> str:
    lines = [""]
    for word in words:
        if lines[-1] and len(lines[-1]) + len(word) > LINE_LENGTH:
            lines.append("")
        lines[-1] += (" " if lines[-1] else "") + word
    return "'''\n" + "\n".join(lines) + "\n'''"

"""The `Replay` record, and reading and writing it as TOML."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat, starmap
from typing import NamedTuple

from textquest.core import limits
from textquest.core.game import Content, Json, Setup
from textquest.core.toml_document import TomlTable

FORMAT = 2
FIRST_RELEASE = 1  # Replays from this release have no `release` key.
RETRY = "retry"  # This entry is not an action: it means a return to the last checkpoint.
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
    release, files = setup.content or Content(FIRST_RELEASE)
    runs = (f"{action}*{count}," if count > 1 else f"{action}," for action, count in replay.runs)
    fields = {
        "format": str(FORMAT),
        "game": _quoted(setup.game),
        "rules": str(replay.rules),
        "level": _quoted(setup.level),
        "seed": str(setup.seed),
        "difficulty": _quoted(setup.difficulty),
        "carry": _quoted(json.dumps(dict(setup.carry))),
        "actions": _block(runs),
        "digests": _block(replay.digests),
        "digest": _quoted(replay.digest),
        "release": str(release),
    }
    if files:
        fields["files"] = _quoted(json.dumps(dict(files)))
    if replay.snapshot is not None:
        fields["snapshot"] = _quoted(json.dumps(replay.snapshot))
    if replay.frames:
        fields["frames"] = _block(base64.encodebytes(replay.frames).decode().split())
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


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
        _read_json(table, "carry") or {},
        _read_content(table),
    )
    try:
        frames = base64.b64decode("".join(table.get("frames", str, "").split()), validate=True)
    except ValueError:
        raise table.error("frames", "the frames are damaged: they are not base64") from None
    return Replay(
        setup,
        table.get("rules", int),
        _read_runs(table),
        table.get("digests", str).lower().split(),
        table.get("digest", str).strip().lower(),
        _read_json(table, "snapshot"),
        frames,
    )


def _read_content(table: TomlTable) -> Content:
    files = _read_json(table, "files") or {}
    for name, text in files.items():
        if not isinstance(text, str):
            raise table.error("files", "'files' is damaged; expected the text of each file")
        if len(text) > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 1_000_000} MB"
            raise table.error("files", f"its {name[:40]!r} is larger than the limit of {limit}")
    return Content(table.number("release", 0, 1 << 30, FIRST_RELEASE), tuple(files.items()))


def _read_runs(table: TomlTable) -> list[tuple[str, int]]:
    runs = []
    steps = 0
    for row, line in enumerate(table.get("actions", str).split("\n")):
        for entry in filter(None, map(str.strip, line.split(","))):
            action, star, count = entry.partition("*")
            if star and not re.fullmatch(r"[1-9]\d{0,11}", count.strip()):
                problem = f"{entry[:40]!r} is not an action; expected ACTION or ACTION*COUNT"
                raise table.error("actions", problem, row)
            runs.append((action.strip().lower(), int(count) if star else 1))
            steps += runs[-1][1]
            if steps > limits.REPLAY_TICKS:
                problem = f"the run is past the limit of 12 hours ({limits.REPLAY_TICKS:,} ticks)"
                raise table.error("actions", problem, row)
    return runs


def _read_json(table: TomlTable, key: str) -> Json | None:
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

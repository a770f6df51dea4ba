"""What a player has done in all their games: monsters met, best times, and the ghosts of those."""

import base64
import contextlib
import struct
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import BadFile
from textquest.core.game import Json, Setup
from textquest.games.crystal.rules.level import Level, Place
from textquest.store.files import previous, set_aside, write_atomically
from textquest.store.saves import Damaged, Save, dump_save, read_save

FILE_NAME = "player.records"
FOOTPRINT = struct.Struct("<3H")  # A map, a column and a row.
LONGEST_TRAIL = 18_000  # Ticks. Nobody wants to race a slower ghost.


class Best(NamedTuple):
    ticks: int
    ground: int  # A checksum of the level's terrain: on other ground the ghost would walk on air.
    first_tick: int  # Where the trail starts. A run that was resumed has only its last sitting.
    trail: str

    @classmethod
    def of(cls, level: Level, ticks: int, trail: list[Place]) -> "Best":
        kept = trail[:LONGEST_TRAIL]
        packed = zlib.compress(b"".join(FOOTPRINT.pack(*place) for place in kept))
        return cls(ticks, _ground(level), ticks - len(trail) + 1, base64.b64encode(packed).decode())

    def ghost(self, level: Level) -> dict[int, Place]:
        """Where the run was, by tick."""
        if self.ground == _ground(level):
            with contextlib.suppress(ValueError, zlib.error, struct.error):
                packed = base64.b64decode(self.trail)
                data = zlib.decompressobj().decompress(packed, LONGEST_TRAIL * FOOTPRINT.size)
                places = map(Place._make, FOOTPRINT.iter_unpack(data))
                return dict(enumerate(places, self.first_tick))
        return {}


class Records(NamedTuple):
    met: frozenset[str]
    bests: dict[str, Best]  # By `course`.

    def merged(self, other: "Records") -> "Records":
        both = sorted([*other.bests.items(), *self.bests.items()], key=lambda item: -item[1].ticks)
        return Records(self.met | other.met, dict(both))

    def has_cleared(self, level: str) -> bool:
        return any(name.split()[0] == level for name in self.bests)


def no_records() -> Records:
    return Records(frozenset(), {})


def course(setup: Setup) -> str:
    """Times are compared only on the same level, at the same difficulty, with the same powers."""
    return f"{setup.level} {setup.difficulty}{'+' if setup.carry.get('plus') else ''}"


def read_records(folder: Path) -> tuple[Records, str]:
    """The records, and a message if something was wrong with them."""
    path = folder / "crystal" / FILE_NAME
    try:
        return _read(path), ""
    except Damaged as damage:
        with contextlib.suppress(BadFile):
            aside = set_aside(path)
            earlier = no_records()
            with contextlib.suppress(BadFile):
                earlier = _read(previous(path))
                _write(path, earlier, keep_previous=False)
            return earlier, f"Your best times were damaged, and are kept as {aside}"
        return no_records(), str(damage)
    except BadFile as fault:
        return no_records(), str(fault)


def add_to_records(folder: Path, new: Records) -> None:
    """Merges with what is on disk, which another copy of the program may have added to."""
    read_records(folder)  # Sets a damaged file aside.
    path = folder / "crystal" / FILE_NAME
    old = _read(path)
    if (records := old.merged(new)) != old:
        _write(path, records)


def from_data(file: object, data: Json) -> Records:
    try:
        bests = {name: Best(*best) for name, best in data["bests"].items()}
        kinds = (int, int, int, str)
        if all(all(map(isinstance, best, kinds)) and name.split() for name, best in bests.items()):
            return Records(frozenset(map(str, data["met"])), bests)
    except (LookupError, TypeError, AttributeError):
        pass
    raise Damaged(file, "the records are damaged: a field is missing or wrong")


def _read(path: Path) -> Records:
    with contextlib.suppress(OSError):
        if path.exists():
            return from_data(path, read_save(path).data)
    return no_records()


def _write(path: Path, records: Records, keep_previous: bool = True) -> None:
    summary = f"best times: {len(records.bests)}, monsters met: {len(records.met)}"
    data = {"met": sorted(records.met), "bests": records.bests}
    write_atomically(path, dump_save(Save("crystal", summary, time.time(), data)), keep_previous)


def _ground(level: Level) -> int:
    return zlib.crc32(b"".join(row for drawn in level.maps for row in drawn.terrain.flags))

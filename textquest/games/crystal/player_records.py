"""A player's records across all games: monsters met, medals, best times and their ghosts."""

import base64
import contextlib
import struct
import zlib
from typing import NamedTuple
from urllib.parse import quote

from textquest.core.game import Json, Setup
from textquest.core.pack import Pack
from textquest.games.crystal.medals import MEDALS, PAR, Medal, is_within_par
from textquest.games.crystal.rules.level import Level, Place
from textquest.store.progress_file import ProgressFile

PLACE_STRUCT = struct.Struct("<3H")  # A place is packed as its map, column and row.
MAX_TRAIL_TICKS = 18_000  # A ghost's trail is cut off after ten minutes.


class BestRun(NamedTuple):
    ticks: int
    terrain_checksum: int  # On changed terrain the ghost would walk on air.
    first_tick: int  # The trail starts at this tick.
    trail: str

    @classmethod
    def of(cls, level: Level, ticks: int, trail: list[Place]) -> "BestRun":
        return cls(ticks, _terrain_checksum(level), ticks - len(trail) + 1, pack_trail(trail))

    def ghost(self, level: Level) -> dict[int, Place]:
        """Return the hero's place at each tick of the run, or nothing if the terrain changed."""
        if self.terrain_checksum != _terrain_checksum(level):
            return {}
        return dict(enumerate(unpack_trail(self.trail), self.first_tick))


class Records(NamedTuple):
    met: frozenset[str]
    bests: dict[str, BestRun]  # The keys come from `record_key`.
    medals: frozenset[tuple[str, str]] = frozenset()  # Each is a `medal_key` and a medal's name.

    def merged(self, other: "Records") -> "Records":
        both = sorted([*other.bests.items(), *self.bests.items()], key=lambda item: -item[1].ticks)
        return Records(self.met | other.met, dict(both), self.medals | other.medals)

    def has_cleared(self, level: str, pack: Pack | None = None) -> bool:
        return any(name.startswith(f"{_record_name(level, pack)} ") for name in self.bests)

    def has_finished(self, pack: Pack) -> bool:
        """Return whether New Game+ is open. It stays so if a level is added after a win in it."""
        names = [_record_name(level, pack) for level in pack.levels]
        runs = [name.split() for name in self.bests]
        in_plus = any(run[0] in names and run[1].endswith("+") for run in runs if run[1:])
        return in_plus or self.has_cleared(pack.last_level, pack)

    def best(self, setup: Setup, level: Level, content: str, assisted: bool) -> BestRun | None:
        """Return the best run on this version of a level, among assisted runs or the rest."""
        found = [self.bests.get(record_key(setup, content, assisted))]
        # A time from the first release has no content id, so its terrain is compared instead.
        early = self.bests.get(record_key(setup, "", assisted))
        if early and early.terrain_checksum == _terrain_checksum(level):
            found.append(early)
        return min(filter(None, found), default=None)

    def medals_held(self, setup: Setup, level: Level, content: str) -> set[Medal]:
        """Return a level's medals. A best time proves the par, even if it predates medals."""
        key, best = medal_key(setup, content), self.best(setup, level, content, assisted=False)
        if key == record_key(setup):  # This is a campaign's level, whose medals outlast changes.
            best = min(filter(None, (best, self.bests.get(key))), default=None)
        held = {medal for medal in MEDALS if (key, medal.name) in self.medals}
        return held | {PAR} if best and is_within_par(level, best.ticks) else held

    def best_on_any_version(self, setup: Setup) -> int | None:
        """Return the best unassisted time in ticks, whatever the level was like then."""
        plain, assisted = f"{record_key(setup)} ", record_key(setup, assisted=True)
        times = (
            best.ticks
            for name, best in self.bests.items()
            if f"{name} ".startswith(plain) and not name.startswith(assisted)
        )
        return min(times, default=None)


def mode_of(setup: Setup) -> str:
    """Return the difficulty, with a plus sign for New Game+."""
    return setup.difficulty + ("+" if setup.carry.get("plus") else "")


def record_key(setup: Setup, content: str = "", assisted: bool = False) -> str:
    """Return the key shared by comparable runs: their level, mode, assistance and content id."""
    name = _record_name(setup.level, setup.pack)
    return " ".join(filter(None, (name, mode_of(setup), "assisted" * assisted, content)))


def _record_name(level: str, pack: Pack | None) -> str:
    """Return a level's name in the records, where each pack's levels are kept apart."""
    return f"{pack.number:x}/{quote(level)}" if pack and not pack.built_in else level


def medal_key(setup: Setup, content: str) -> str:
    """Return the key of a level's medals. They outlast changes to a campaign's level alone."""
    return record_key(setup, content if setup.level.startswith("./") else "")


def pack_trail(trail: list[Place], most: int = MAX_TRAIL_TICKS) -> str:
    packed = zlib.compress(b"".join(PLACE_STRUCT.pack(*place) for place in trail[:most]))
    return base64.b64encode(packed).decode()


def unpack_trail(trail: str, most: int = MAX_TRAIL_TICKS) -> list[Place]:
    """Return the places in a packed trail, or none if it is garbled."""
    with contextlib.suppress(ValueError, zlib.error, struct.error):
        packed = base64.b64decode(trail)
        data = zlib.decompressobj().decompress(packed, most * PLACE_STRUCT.size)
        return list(map(Place._make, PLACE_STRUCT.iter_unpack(data)))
    return []


class RecordsFile(ProgressFile[Records]):
    game = "crystal"
    contents = "best times"

    def empty(self) -> Records:
        return Records(frozenset(), {})

    def merge(self, old: Records, new: Records) -> Records:
        return old.merged(new)

    def from_data(self, data: Json) -> Records:
        bests = {name: BestRun(*best) for name, best in data["bests"].items()}
        kinds = (int, int, int, str)
        if not all(all(map(isinstance, best, kinds)) and n.split() for n, best in bests.items()):
            raise TypeError
        by_level = data.get("medals", {}).items()
        medals = frozenset((key, str(name)) for key, names in by_level for name in names)
        return Records(frozenset(map(str, data["met"])), bests, medals)

    def to_data(self, records: Records) -> tuple[str, Json]:
        summary = f"best times: {len(records.bests)}, monsters met: {len(records.met)}"
        medals: dict[str, list[str]] = {}
        for key, name in sorted(records.medals):
            medals.setdefault(key, []).append(name)
        return summary, {"met": sorted(records.met), "bests": records.bests, "medals": medals}


RECORDS_FILE = RecordsFile()


def _terrain_checksum(level: Level) -> int:
    return zlib.crc32(b"".join(row for level_map in level.maps for row in level_map.terrain.flags))

"""What a player has done in all their games: monsters met, best times, and the ghosts of those."""

import base64
import contextlib
import struct
import zlib
from typing import NamedTuple

from textquest.core.game import Json, Setup
from textquest.games.crystal.rules.level import Level, Place
from textquest.store.ledger import Ledger

FOOTPRINT = struct.Struct("<3H")  # A map, a column and a row.
LONGEST_TRAIL = 18_000  # Ticks. Nobody wants to race a slower ghost.
FINALE = "5-4"  # Clearing it opens New Game+, whatever levels are added after it.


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


def course(setup: Setup) -> str:
    """Times are compared only on the same level, at the same difficulty, with the same powers."""
    return f"{setup.level} {setup.difficulty}{'+' if setup.carry.get('plus') else ''}"


class CrystalLedger(Ledger[Records]):
    game = "crystal"
    contents = "best times"

    def empty(self) -> Records:
        return Records(frozenset(), {})

    def merge(self, old: Records, new: Records) -> Records:
        return old.merged(new)

    def from_data(self, data: Json) -> Records:
        bests = {name: Best(*best) for name, best in data["bests"].items()}
        kinds = (int, int, int, str)
        if not all(all(map(isinstance, best, kinds)) and n.split() for n, best in bests.items()):
            raise TypeError
        return Records(frozenset(map(str, data["met"])), bests)

    def to_data(self, records: Records) -> tuple[str, Json]:
        summary = f"best times: {len(records.bests)}, monsters met: {len(records.met)}"
        return summary, {"met": sorted(records.met), "bests": records.bests}


LEDGER = CrystalLedger()


def _ground(level: Level) -> int:
    return zlib.crc32(b"".join(row for drawn in level.maps for row in drawn.terrain.flags))

"""A run's opening setup and every entry since, which a save keeps so that the run can be replayed.

A `RunRecorder` knows only what was played since the save was opened. A log goes back to the start.
"""

import base64
import json
import os
import zlib
from collections.abc import Iterable
from itertools import groupby

from textquest.core.errors import BadRequest
from textquest.core.game import Content, Game, Setup
from textquest.core.limits import REPLAY_TICKS
from textquest.core.replay import DIGEST_DIGITS, DIGEST_EVERY, NEXT_LEVEL, Replay
from textquest.kit import G, Kit
from textquest.store import releases
from textquest.store.leaderboard import Submission

MAX_TEXT_BYTES = 32_000_000  # This holds the longest replay, even if no entry is ever repeated.


class RunLog:
    def __init__(
        self, setup: Setup, entries: Iterable[str] = (), digests: str = "", run_id: str = ""
    ) -> None:
        self.setup, self.entries = setup, list(entries)
        self.id = run_id or os.urandom(8).hex()  # This tells two runs of one setup apart.
        self._digests = digests  # These are a replay's short digests, with nothing between them.

    def add(self, entry: str, game: Game) -> None:
        """Add an entry that has just been played, and has led to `game`."""
        self.entries.append(entry)
        if len(self.entries) % DIGEST_EVERY == 0:
            self._digests += game.digest()[:DIGEST_DIGITS]

    def copy(self) -> "RunLog":
        return RunLog(self.setup, self.entries, self._digests, self.id)

    def before_last_level(self) -> "RunLog":
        """Return the log as it was when its last level began."""
        ends = (at for at, entry in enumerate(self.entries, 1) if entry == NEXT_LEVEL)
        end = max(ends, default=0)
        digests = self._digests[: end // DIGEST_EVERY * DIGEST_DIGITS]
        return RunLog(self.setup, self.entries[:end], digests, self.id)

    def last_level(self) -> list[str]:
        """Return the entries that were played since the last level began."""
        return self.entries[len(self.before_last_level().entries) :]

    def replay(self, kit: Kit[G], last: G) -> Replay:
        """Return the replay of a campaign or an endless run that has led to `last`."""
        setup, pack = self.setup, self.setup.pack
        ids = list(pack.levels) if pack else kit.level_ids()
        ends = [at for at, level in enumerate(ids) if level in (setup.level, last.setup.level)]
        played = ids[ends[0] : ends[-1] + 1] if ends else []
        content = releases.pin_content(kit.name, () if pack else map(kit.level_file, played))
        setup = setup._replace(content=content._replace(pack=pack and pack.keeping(played)))
        starts = range(0, len(self._digests), DIGEST_DIGITS)
        digests = [self._digests[at : at + DIGEST_DIGITS] for at in starts]
        return Replay(setup, kit.rules_version, self._runs(), digests, last.digest())

    def submission(self, last: Game, assisted: bool = False, chosen: bool = False) -> Submission:
        """Return the run, which has led to `last`, as a server's boards take it."""
        game, pack = self.setup.game, self.setup.pack.id if self.setup.pack else ""
        return Submission(game, pack, self.id, self.pack(), last.digest(), assisted, chosen)

    def pack(self) -> str:
        """Return the log as compressed text, without the setup's game or content."""
        _, level, seed, difficulty, carry, _ = self.setup
        fields = self.id, level, seed, difficulty, dict(carry), self._runs(), self._digests
        return base64.b64encode(zlib.compress(json.dumps(fields).encode())).decode()

    @classmethod
    def unpack(cls, packed: str, game: str, content: Content | None) -> "RunLog":
        """Read what `pack` returned, or raise `BadRequest`."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_TEXT_BYTES)
            match json.loads(text):
                case [str(name), str(level), int(seed), str(mode), dict(carry), runs, str(digests)]:
                    setup = Setup(game, level, seed, mode, carry, content)
                    return cls(setup, _entries(runs), digests, name)
        except BadRequest:
            raise
        except (TypeError, ValueError, RecursionError, zlib.error):
            pass
        raise BadRequest("the record of the run is garbled")

    def _runs(self) -> list[tuple[str, int]]:
        return [(entry, len(list(same))) for entry, same in groupby(self.entries)]


def _entries(runs: list[tuple[str, int]]) -> list[str]:
    entries: list[str] = []
    for entry, count in runs:
        if len(entries) + count > REPLAY_TICKS:
            raise BadRequest("the run is past a replay's limit of 12 hours")
        entries += [str(entry)] * count
    return entries

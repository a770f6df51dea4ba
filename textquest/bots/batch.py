"""The settings, runs and results of a batch of bot runs, as data that other processes can take."""

import base64
import contextlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from textquest.api import new_game, open_pack
from textquest.bots.bot_file import BotFile
from textquest.bots.single_run import expand_levels, make_bot
from textquest.bots.whole_run import RunLimits
from textquest.core import limits, replay
from textquest.core.errors import IllegalAction
from textquest.core.game import Bot, Content, Game, Json, Setup
from textquest.core.rng import MASK
from textquest.games import load_kit
from textquest.kit import Kit
from textquest.recorder import RunRecorder
from textquest.replays import make_verified_replay
from textquest.store.data_folder import expand_home
from textquest.store.text_files import read_bytes

TIMEOUT = 20.0  # A bot may take this many seconds over one action.
FAILED = "error"


class PlannedRun(NamedTuple):
    """One level to be played with one seed. Any party is in the setup's carry-over."""

    setup: Setup
    level_file: str = ""  # This is the file in base64, or empty for a campaign's level.
    snapshot: Json | None = None  # A run that doesn't start at a level's beginning starts here.
    opening: Sequence[str] = ()  # These entries are played before the bot takes over.

    @classmethod
    def from_json(cls, data: list[Any]) -> "PlannedRun":
        (*setup, content), *others = data
        pinned = content and replay.content_from(*content)
        return cls(Setup(*setup)._replace(content=pinned), *others)

    def to_json(self) -> list[Any]:
        content = self.setup.content
        carried = content and [content.release, replay.carried_files(content)]
        return [[*self.setup[:-1], carried], *self[1:]]

    def new_game(self) -> Game:
        kit: Kit[Game] = load_kit(self.setup.game)
        if self.snapshot:
            return kit.restore("the game", self.snapshot, self.setup.content)
        setup = self.setup._replace(seed=self.setup.seed & MASK)
        if not self.level_file:
            return kit.begin(setup)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, setup.level)
            path.write_bytes(base64.b64decode(self.level_file))
            return kit.begin(setup, path)


class RunResult(NamedTuple):
    report: Json  # This is the playthrough's report, but its status may be `FAILED`.
    error: str = ""
    replay: str = ""  # This is the replay file's text, if the batch is being recorded.
    interrupted: bool = False
    traceback: str = ""  # A bot that raised an exception has one.


class BatchSettings(NamedTuple):
    """The bot and the limits that all the runs of a batch share."""

    bot: str | BotFile
    limits: RunLimits = RunLimits()
    timeout: float = TIMEOUT
    recording: bool = False
    by_level: bool = False  # Even a run of one level lists its levels.
    # With a fixed hash seed, even a bot that iterates over a set of strings is repeatable.
    hash_seed: str = "0"

    @classmethod
    def from_json(cls, data: list[Any]) -> "BatchSettings":
        bot, run_limits, *others = data
        return cls(bot if isinstance(bot, str) else BotFile(*bot), RunLimits(*run_limits), *others)

    def make_bot(self, run: PlannedRun, deaths: int) -> Bot:
        """Return the bot for one attempt. Its seed differs after a death, so its play may too."""
        if isinstance(self.bot, BotFile):
            return self.bot.make(run.setup.seed + deaths)
        return make_bot(run.setup.game, self.bot, run.setup.seed + deaths)

    def result(self, recorder: RunRecorder[Any]) -> RunResult:
        text = replay.dumps(make_verified_replay(recorder)) if self.recording else ""
        return RunResult(recorder.run.report(self.by_level), replay=text)

    def failed_result(self, run: PlannedRun, entries: list[str], error: str) -> RunResult:
        return self._unfinished_result(run, entries, FAILED)._replace(error=error)

    def interrupted_result(self, run: PlannedRun, entries: list[str]) -> RunResult:
        return self._unfinished_result(run, entries, "playing")._replace(interrupted=True)

    def _unfinished_result(self, run: PlannedRun, entries: list[str], status: str) -> RunResult:
        """Return how far a run got, by replaying its entries out of the bot's reach."""
        recorder = RunRecorder(load_kit(run.setup.game), run.new_game())
        with contextlib.suppress(IllegalAction):
            recorder.play_all(entries)
        result = self.result(recorder)
        return result._replace(report=result.report | {"status": status})


def find_bot(game: str, name: str) -> str | BotFile:
    """Return the bot file at the path `name`, or else check and return a built-in bot's name."""
    if "/" in name or name.lower().endswith(".py"):
        return BotFile.read(expand_home(name))
    make_bot(game, name)
    return name


def plan_runs(
    game: str,
    levels: list[str],
    seeds: range,
    difficulty: str | None,
    party: str | None,
    password: str | None = None,
    pack: str | None = None,
    campaign: bool = False,
    hero: str | None = None,
) -> list[PlannedRun]:
    """Return a run for each level and seed. A bad level raises here, before any run starts."""
    kit, runs = load_kit(game), []
    options: Json = {"difficulty": difficulty, "party": party, "password": password, "pack": pack}
    implied = password is not None or (hero is not None and not levels)
    for level in [None] if implied else expand_levels(game, levels, open_pack(pack, game)):
        setup, data = new_game(game, level, hero=hero, **options).setup, b""
        # A run takes its levels along, since it may go to another machine.
        if packed := setup.pack:
            wanted = list(packed.levels)[packed.place_of(setup.level) :][: None if campaign else 1]
            setup = setup._replace(content=Content.of(packed.keeping(wanted)))
        elif level and setup.level not in (*kit.built_in_ids(), *kit.task_ids):
            data = read_bytes(expand_home(level), limits.FILE_BYTES)
        encoded = base64.b64encode(data).decode()
        runs += [PlannedRun(setup._replace(seed=seed), encoded) for seed in seeds]
    return runs

"""What a batch of runs is, as data that can go to another process or machine."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from textquest.api import new_game
from textquest.bots.bot_file import BotFile
from textquest.bots.single_run import MAX_STEPS, expand_levels, make_bot
from textquest.core import limits, replay
from textquest.core.game import Bot, Game, Setup
from textquest.core.recorder import Recorder
from textquest.core.rng import MASK
from textquest.games import load_kit
from textquest.kit import Kit
from textquest.replays import make_verified_replay
from textquest.store.data_folder import expand_home
from textquest.store.text_files import read_bytes

TIMEOUT = 20.0  # Seconds that a bot may take over one action.
FAILED = "error"


class PlannedRun(NamedTuple):
    """One level on one seed. A party travels in the setup's carry-over."""

    setup: Setup
    level_file: bytes = b""  # The file's contents, if the level isn't built in.

    def new_game(self) -> Game:
        kit: Kit[Game] = load_kit(self.setup.game)
        setup = self.setup._replace(seed=self.setup.seed & MASK)
        if not self.level_file:
            return kit.begin(setup)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, setup.level)
            path.write_bytes(self.level_file)
            return kit.begin(setup, path)


class RunResult(NamedTuple):
    status: str  # The game's, or `FAILED`.
    ticks: int
    score: int
    digest: str
    error: str = ""
    replay: str = ""  # Its text, if the batch is being recorded.


class BatchSettings(NamedTuple):
    """All that the runs have in common."""

    bot: str | BotFile
    max_steps: int = MAX_STEPS
    timeout: float = TIMEOUT
    recording: bool = False
    # Fixed, so that even a bot that goes through a set of strings plays the same way every time.
    hash_seed: str = "0"

    def make_bot(self, run: PlannedRun) -> Bot:
        if isinstance(self.bot, BotFile):
            return self.bot.make(run.setup.seed)
        return make_bot(run.setup.game, self.bot, run.setup.seed)

    def result(self, recorder: Recorder[Any]) -> RunResult:
        game = recorder.game
        kept = (
            replay.dumps(make_verified_replay(load_kit(game), recorder)) if self.recording else ""
        )
        return RunResult(game.status, game.tick, game.score, game.digest(), replay=kept)

    def failed_result(self, run: PlannedRun, actions: list[str], error: str) -> RunResult:
        """The run as far as it got, played again where no bot can have meddled with it."""
        recorder = Recorder(run.new_game())
        for action in actions:
            if action not in recorder.game.legal_actions():
                break
            recorder.step(action)
        return self.result(recorder)._replace(status=FAILED, error=error)


def find_bot(game: str, name: str) -> str | BotFile:
    """A bot as people name one: built in, or a file."""
    if "/" in name or name.lower().endswith(".py"):
        return BotFile.read(expand_home(name))
    make_bot(game, name)
    return name


def plan_runs(
    game: str, levels: list[str], seeds: range, difficulty: str | None, party: str | None
) -> list[PlannedRun]:
    """Every level is loaded here first, so that a bad one stops the batch before it starts."""
    kit, runs = load_kit(game), []
    for level in expand_levels(game, levels):
        setup = new_game(game, level, difficulty=difficulty, party=party).setup
        data = b""
        if level and setup.level not in kit.built_in_ids():
            data = read_bytes(expand_home(level), limits.FILE_BYTES)
        runs += [PlannedRun(setup._replace(seed=seed), data) for seed in seeds]
    return runs

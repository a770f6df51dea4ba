"""The settings, runs and results of a batch of bot runs, as data that other processes can take."""

import base64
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

TIMEOUT = 20.0  # A bot may take this many seconds over one action.
FAILED = "error"


class PlannedRun(NamedTuple):
    """One level to be played with one seed. Any party is in the setup's carry-over."""

    setup: Setup
    level_file: str = ""  # This is the file in base64, or empty for a built-in level.

    def new_game(self) -> Game:
        kit: Kit[Game] = load_kit(self.setup.game)
        setup = self.setup._replace(seed=self.setup.seed & MASK)
        if not self.level_file:
            return kit.begin(setup)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, setup.level)
            path.write_bytes(base64.b64decode(self.level_file))
            return kit.begin(setup, path)


class RunResult(NamedTuple):
    status: str  # This is the game's status, or `FAILED`.
    ticks: int
    score: int
    digest: str
    error: str = ""
    replay: str = ""  # This is the replay file's text, if the batch is being recorded.


class BatchSettings(NamedTuple):
    """The bot and the limits that all the runs of a batch share."""

    bot: str | BotFile
    max_steps: int = MAX_STEPS
    timeout: float = TIMEOUT
    recording: bool = False
    # With a fixed hash seed, even a bot that iterates over a set of strings is repeatable.
    hash_seed: str = "0"

    def make_bot(self, run: PlannedRun) -> Bot:
        if isinstance(self.bot, BotFile):
            return self.bot.make(run.setup.seed)
        return make_bot(run.setup.game, self.bot, run.setup.seed)

    def result(self, recorder: Recorder[Any]) -> RunResult:
        game = recorder.game
        text = ""
        if self.recording:
            text = replay.dumps(make_verified_replay(load_kit(game), recorder))
        return RunResult(game.status, game.tick, game.score, game.digest(), replay=text)

    def failed_result(self, run: PlannedRun, actions: list[str], error: str) -> RunResult:
        """Return a failed run's result, by replaying its actions out of the bot's reach."""
        recorder = Recorder(run.new_game())
        for action in actions:
            if action not in recorder.game.legal_actions():
                break
            recorder.step(action)
        return self.result(recorder)._replace(status=FAILED, error=error)


def find_bot(game: str, name: str) -> str | BotFile:
    """Return the bot file at the path `name`, or else check and return a built-in bot's name."""
    if "/" in name or name.lower().endswith(".py"):
        return BotFile.read(expand_home(name))
    make_bot(game, name)
    return name


def plan_runs(
    game: str, levels: list[str], seeds: range, difficulty: str | None, party: str | None
) -> list[PlannedRun]:
    """Return a run for each level and seed. A bad level raises here, before any run starts."""
    kit, runs = load_kit(game), []
    for level in expand_levels(game, levels):
        setup = new_game(game, level, difficulty=difficulty, party=party).setup
        data = b""
        if level and setup.level not in kit.built_in_ids():
            data = read_bytes(expand_home(level), limits.FILE_BYTES)
        encoded = base64.b64encode(data).decode()
        runs += [PlannedRun(setup._replace(seed=seed), encoded) for seed in seeds]
    return runs

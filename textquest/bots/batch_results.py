"""Collecting the results of a batch of bot runs, and writing their replays to a folder."""

import os
from pathlib import Path

from textquest.bots.batch import PlannedRun, RunResult
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.limits import REPLAY_BYTES
from textquest.store.atomic_files import unused_path, write_atomically
from textquest.store.data_folder import expand_home
from textquest.store.output_checks import check_replay_output, is_replay
from textquest.store.replay_files import SUFFIX
from textquest.store.text_files import read_bytes


class BatchResults:
    """The results of a batch's runs, which may arrive in any order."""

    def __init__(
        self, runs: list[PlannedRun], folder: Path | None = None, campaign: bool = False
    ) -> None:
        self.runs, self._folder, self._campaign = runs, folder, campaign
        self._by_seed = len({run.setup.seed for run in runs}) > 1
        self.finished = 0  # This doesn't count the runs that were interrupted.
        self._tracebacks: dict[int, str] = {}
        self._rows: dict[int, Json] = {}
        self._written: set[Path] = set()

    def rows(self) -> list[Json]:
        """Return the results so far in the order of the plan, as `--json` prints them."""
        return [self._rows[number] for number in sorted(self._rows)]

    def tracebacks(self) -> dict[str, str]:
        """Map each error to the traceback of the first run in the plan that had it."""
        latest_first = sorted(self._tracebacks.items(), reverse=True)
        return {self._rows[number]["error"]: text for number, text in latest_first}

    def check_folder(self, inputs: list[str]) -> None:
        """Refuse a replay folder that isn't writable, or where a replay would replace an input."""
        if not self._folder:
            return
        check_replay_output(unused_path(self._folder / f"run{SUFFIX}"))
        files = [file for file in map(expand_home, inputs) if os.path.isfile(file)]  # noqa: PTH113
        for path in (self._folder / self._file_name(run) for run in self.runs):
            if os.path.isfile(path) and any(map(path.samefile, files)):  # noqa: PTH113
                raise BadFile(path, "it is an input, and would be lost; choose another folder")

    def add(self, number: int, result: RunResult) -> None:
        run = self.runs[number]
        row = {"level": run.setup.level, "seed": run.setup.seed, **result.report}
        self._rows[number] = row | ({"error": result.error} if result.error else {})
        if result.traceback:
            self._tracebacks[number] = result.traceback
        self.finished += not result.interrupted
        if self._folder:
            path = self._folder / self._file_name(run)
            # Only a win may overwrite a file, and only a replay from an earlier batch.
            is_new_win = row["status"] == "won" and path not in self._written
            if not (is_new_win and path.is_file() and is_replay(path)):
                path = unused_path(path)
            data = result.replay.encode()
            if not path.exists() or read_bytes(path, REPLAY_BYTES) != data:
                write_atomically(path, data)
            self._written.add(path)

    def _file_name(self, run: PlannedRun) -> str:
        parts = [Path(run.setup.level).stem]
        parts += ["campaign"] if self._campaign else []
        parts += [run.setup.difficulty] if run.setup.difficulty != "normal" else []
        parts += [f"seed{run.setup.seed}"] if self._by_seed else []
        return ".".join(parts) + SUFFIX

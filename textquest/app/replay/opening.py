"""Opening a replay file from a menu, with a progress box while a long one is checked."""

from pathlib import Path

from textquest.app.replay.frames import FrameSource, load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.store.replay_files import read_replay
from textquest.ui.background_jobs import ProgressPopup, ReportProgress
from textquest.ui.shell import Shell


def open_replay(shell: Shell, path: Path) -> None:
    def load(report: ReportProgress) -> FrameSource:
        return load_frames(path, read_replay(path), lambda done: report(done, "Playing it through"))

    def show(source: FrameSource) -> None:
        shell.push(ReplayViewer(shell, source, leave_at_end=False))

    shell.push(ProgressPopup(shell, "Opening the replay", load, show))

"""The menu of replays: each level's winning run, and the player's own runs and recordings."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.app.replay.frames import load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.core import replay
from textquest.games import LISTINGS, load_kit
from textquest.input.events import Input
from textquest.store.built_in_content import built_in_path, read_built_in
from textquest.store.replay_files import SUFFIX, read_replay
from textquest.store.run_files import describe_run_file, run_replays
from textquest.store.user_files import UserFiles
from textquest.ui.decorations import Hints
from textquest.ui.dialog import MenuScene, showing_errors
from textquest.ui.menu import Item
from textquest.ui.menu_input import menu_action
from textquest.ui.shell import Shell

FOLDER = "replays"
OWN = "Your own"
ENDLESS_NOTE = "Each endless run of the Caverns leaves one here."
OWN_NOTE = f"{ENDLESS_NOTE} So does a recording that you put in the {FOLDER} folder of your saves."
OWN_ON_SERVER = f"{ENDLESS_NOTE} Scores has everyone's best runs."
USER_REPLAYS = UserFiles(FOLDER, SUFFIX, read_replay)


class ReplayList(MenuScene):
    needs_screen = "Replays are moving pictures, so they need the screen."
    title = "Replays"
    width = 66

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._categories = deque([*LISTINGS, OWN])  # The first category is shown.
        self._change_category(0)

    def items(self) -> Sequence[Item]:
        name = self._categories[0]
        shown = LISTINGS[name].title if name in LISTINGS else name
        note = "A bot's winning run of each level. It gives secrets away."
        if name == OWN:
            note = "" if self._runs else "You have none yet. "
            note += OWN_ON_SERVER if self.shell.hosted else OWN_NOTE
        return [Item("Show", value=shown, note=note, adjust=self._change_category), *self._runs]

    def hints(self) -> Hints:
        hints = [hint for hint in super().hints() if hint[1] != "change"]
        hints.insert(-2, (self.arrows("←→"), "game"))
        return hints

    def handle(self, event: Input) -> None:
        if menu_action(event) in ("left", "right"):
            self.menu.index = 0
        super().handle(event)

    def _change_category(self, step: int) -> None:
        self._categories.rotate(-step)
        name = self._categories[0]
        self._runs = self._own_replays() if name == OWN else self._solutions(name)

    def _solutions(self, game: str) -> list[Item]:
        def read(file: Path) -> replay.Replay:
            return replay.loads(*read_built_in(game, "solutions", file.name))

        kit = load_kit(game)
        return [
            Item(
                f"Level {level}" if level[0].isdigit() else level.title(),
                partial(self._watch, Path(level + SUFFIX), read),
                kit.describe_level(level)["title"],
            )
            for level in kit.level_ids()
            if built_in_path(game, "solutions", level + SUFFIX).is_file()
        ]

    def _own_replays(self) -> list[Item]:
        def item(label: str, file: Path, value: str = "") -> Item:
            return Item(label, partial(self._watch, file, read_replay), value)

        folder = self.shell.folder
        self.shell.writer.finish()
        runs = [file for game in LISTINGS for file in run_replays(game).paths(folder)]
        return [
            *(item(file.stem, file) for file in USER_REPLAYS.paths(folder)),
            *(item("Endless run", file, describe_run_file(file)) for file in reversed(runs)),
        ]

    def _watch(self, file: Path, read: Callable[[Path], replay.Replay]) -> None:
        with showing_errors(self.shell, "Can't show this replay"):
            source = load_frames(file, read(file))
            self.shell.push(ReplayViewer(self.shell, source, leave_at_end=False))

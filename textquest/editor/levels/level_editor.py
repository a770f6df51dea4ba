"""The base class of the real-time games' level editors: forms, playtests and bot attempts."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textquest.canvas.canvas import Canvas
from textquest.core import limits
from textquest.core.game import Game, Setup
from textquest.core.geometry import Rect
from textquest.core.grid import disc
from textquest.editor.levels.bot_attempt import AttemptResult, BotAttempt
from textquest.editor.levels.level_document import LevelDocument, value_or
from textquest.editor.levels.level_transfer import LevelTransfer
from textquest.editor.levels.map_form import MapForm
from textquest.editor.levels.placement_editor import START, PlacementEditor
from textquest.editor.levels.playtest import AttemptViewer, Playtest
from textquest.editor.open_document import OpenDocument
from textquest.editor.proof_setup import proof_setup
from textquest.editor.publishing import keep_win, publishing_rows
from textquest.editor.rectangle_transfer import Outcome, Transfer
from textquest.editor.undo_history import MapSpot
from textquest.play.view import View
from textquest.ui import form_fields
from textquest.ui.background_jobs import ProgressPopup
from textquest.ui.buttons import Button
from textquest.ui.dialog import show_dialog
from textquest.ui.forms import Form, FormRow
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

NEARBY = 12  # A playtest starts within this many cells of the cursor.
MAP_NOTE = "Its name and size."
FROM_START = "As a player would. A win proves a saved level of a pack."
QUESTION = "Can it be won?"
WELCOME = "Arrows move, Enter or the mouse draws, and Tab chooses what. ? explains more."
HELP = """
# The level
P\tIts title and settings, and its {0}s: add, rename, resize or delete one.
[ and ]\tThe {0} before, and the next.
T\tPlay from the cursor. Esc comes back.
B\tLet the bot try it, and watch how it did.
"""


class LevelEditor(PlacementEditor):
    view_class: Callable[[Any], View[Any]]
    playtest_class: type[Playtest[Any]]
    transfer_class: type[LevelTransfer]

    def __init__(self, shell: Shell, opened: OpenDocument[LevelDocument]) -> None:
        super().__init__(shell, opened)
        self._trail: tuple[LevelDocument, set[MapSpot]] | None = None
        self.go_to(next(iter(self.document.find(START)), MapSpot(0, 0, 0)))
        self.message = "" if shell.on_pad else WELCOME

    @abstractmethod
    def draw_current_map(self, canvas: Canvas, visible: Rect) -> None: ...

    @abstractmethod
    def level_form_rows(self) -> Sequence[FormRow]: ...

    @abstractmethod
    def playtest_game(self, level: Any, start: MapSpot | None) -> Game:
        """Begin the level from `start`, or from its own start if that is None."""

    @abstractmethod
    def bot_attempt(self, level: Any) -> BotAttempt[Any]: ...

    def setup(self, seed: int = 0) -> Setup:
        return Setup(self.doc_type.game, "./untested", seed)

    def transferred(self, document: LevelDocument, transfer: Transfer) -> Outcome[LevelDocument]:
        return self.transfer_class(self, document, transfer).outcome()

    def on_uncovered(self) -> None:
        """Find the current brush again, since a changed setting may have renamed it."""
        super().on_uncovered()
        alike = (brush for brush in self.brushes() if brush.value == self.brush.value)
        self.brush = next(alike, self.brush)

    def help(self) -> str:
        return super().help() + HELP.format(self.doc_type.map_noun)

    def draw_map(self, canvas: Canvas, visible: Rect) -> None:
        self.draw_current_map(canvas, visible)
        if self._trail and self._trail[0] is self.document:
            for spot in self._trail[1]:
                if spot.map_index == self.map_index:
                    self.draw_dot(canvas, visible, spot.cell)

    def commands(self) -> Sequence[Button]:
        return [
            Button("P", "Level", self.open_level_form),
            Button("T", "Test", partial(self.play_test, from_cursor=True)),
            Button("B", QUESTION, self.start_bot_attempt),
        ]

    def menu(self) -> Sequence[FormRow]:
        return [
            FormRow("Play from the start", self.play_test, note=FROM_START),
            *publishing_rows(self, self.play_test),
            FormRow(f"This {self.doc_type.map_noun}…", self.open_map_form, note=MAP_NOTE),
            self._add_map_row(),
        ]

    def set_key(self, key: str, value: object) -> None:
        self.change(self.document.with_key(key, value), (self.shell.stack[-1], key))

    def story_row(self) -> FormRow:
        story, put = value_or(self.document.keys, "story", ""), partial(self.set_key, "story")
        note = "Shown before the level."
        return form_fields.text(self.shell, "Story", story, put, limits.STORY_LENGTH, note)

    def toggle_row(self, key: str, note: str) -> FormRow:
        """Return the row for one of the level's keys that is true or false."""
        label, value = key.replace("_", " ").capitalize(), value_or(self.document.keys, key, False)
        return form_fields.toggle(label, value, partial(self.set_key, key), note)

    def open_level_form(self) -> None:
        self.shell.push(Form(self.shell, "Level", self._all_level_rows, width=62))

    def _all_level_rows(self) -> list[FormRow]:
        title, retitle = self.doc_type.name_of(self.document), partial(self.set_key, "title")
        noun = self.doc_type.map_noun.capitalize()
        return [
            form_fields.text(self.shell, "Title", title, retitle, note="Its name in Your levels."),
            *self.level_form_rows(),
            *(
                FormRow(f"{noun} {at + 1}…", partial(self._edit_map, at), name, MAP_NOTE)
                for at, name in enumerate(self.map_names())
            ),
            self._add_map_row(),
        ]

    def open_map_form(self) -> None:
        self.shell.push(MapForm(self))

    def play_test(self, from_cursor: bool = False) -> None:
        if not self.is_playable():
            return
        kit = self.doc_type.kit
        if not from_cursor and (setup := proof_setup(self.opened, seed=0)):
            game = kit.begin(setup)
        else:
            start = self._nearest_open_spot() if from_cursor else None
            game = self.playtest_game(self._load_level(), start)
        self.shell.push(scene := self.playtest_class(self.shell, kit, game, self.show_message))
        if not from_cursor:
            scene.on_win = partial(keep_win, self)

    def _nearest_open_spot(self) -> MapSpot | None:
        """Return the open cell nearest to the cursor, which is often on a newly drawn wall."""
        (x, y), level_map = self.cursor, self.current_map
        for dx, dy in disc(NEARBY):
            if (mark := level_map.at(x + dx, y + dy)) and mark not in self.solid:
                return MapSpot(self.map_index, x + dx, y + dy)
        self.shell.notify("There is no room near the cursor, so this is from the start.")
        return None

    def start_bot_attempt(self) -> None:
        if self.is_playable():
            attempt = self.bot_attempt(self._load_level())
            cells = sum(math.prod(level_map.size) for level_map in self.document.maps)
            popup = ProgressPopup(self.shell, QUESTION, attempt.run, self._show_result, cells)
            self.shell.push(popup)

    def _load_level(self) -> Any:
        return self.doc_type.load(self.doc_type.source_of(self.document))

    def _show_result(self, attempt: AttemptResult[Any]) -> None:
        self._trail = self.document, set(attempt.trail)
        viewer = partial(AttemptViewer, self.shell, self.view_class, attempt)
        watch = Item("Watch its run", lambda: self.shell.push(viewer()))
        visit = Item("Go to where it stopped", partial(self.go_to, attempt.trail[-1]))
        answers = [watch, *[visit] * (attempt.status != "won"), Item("Back to the editor")]
        show_dialog(self.shell, QUESTION, attempt.outcome_text(), *answers)

    def _edit_map(self, number: int) -> None:
        self.go_to(MapSpot(number, *self.cursor))
        self.open_map_form()

    def _add_map_row(self) -> FormRow:
        noun = self.doc_type.map_noun
        return FormRow(f"Add a {noun}", self._add_map, note=f"A level may have several {noun}s.")

    def _add_map(self) -> None:
        document, doc_type, noun = self.document, self.doc_type, self.doc_type.map_noun
        if len(document.maps) >= doc_type.max_maps:
            self.shell.notify(f"The limit is {doc_type.max_maps} {noun}s.")
            return
        level_map = doc_type.blank_map(f"{noun.capitalize()} {len(document.maps) + 1}")
        self.change(document._replace(maps=(*document.maps, level_map)))
        self.go_to(MapSpot(len(document.maps), level_map.size[0] // 2, level_map.size[1] // 2))
        self.close_boxes()
        self.message = f"[ and ], or the arrows at the top, go from {noun} to {noun}."

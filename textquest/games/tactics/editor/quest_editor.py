"""The quest editor's screen."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.geometry import Point, Rect
from textquest.core.text import sentence
from textquest.editor import drawing_tools
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import EditorScene, EditRefused
from textquest.editor.open_document import OpenDocument
from textquest.editor.publishing import publishing_rows
from textquest.editor.rectangle_transfer import Outcome, Transfer
from textquest.editor.selection_editor import SelectionEditor
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.tactics.editor import brushes, event_marks, playtest
from textquest.games.tactics.editor import quest_edits as edits
from textquest.games.tactics.editor.ally_form import AllyForm
from textquest.games.tactics.editor.event_edits import without_deleted
from textquest.games.tactics.editor.event_forms import EventList, open_event
from textquest.games.tactics.editor.goal_forms import GoalForm
from textquest.games.tactics.editor.help import QUEST_HELP
from textquest.games.tactics.editor.object_forms import BoxForm, EnemyForm, ObjectForm, TokenForm
from textquest.games.tactics.editor.preview_lists import ask_enemy, preset_enemies
from textquest.games.tactics.editor.quest_form import EVENTS_NOTE, QuestForm
from textquest.games.tactics.editor.rectangle_transfer import transferred_quest
from textquest.games.tactics.files.event_problems import problems
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.quest import (
    MAX_BOXES,
    MAX_ENEMIES,
    Ally,
    Box,
    Enemy,
    Goal,
    Placement,
    Quest,
)
from textquest.games.tactics.rules.terrain import Terrain
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_pieces import piece_cells
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.shell import Shell

WELCOME = "Add some enemies, write the story under Quest, then Test it and Save."
FORMS: dict[type, Callable[[EditorScene[QuestDocument], Point], ObjectForm]] = {
    Placement: EnemyForm,
    Box: BoxForm,
    Goal: TokenForm,
    Ally: AllyForm,
}


class QuestEditor(SelectionEditor[QuestDocument]):
    cell_width = TILE_WIDTH

    def __init__(self, shell: Shell, opened: OpenDocument[QuestDocument]) -> None:
        super().__init__(shell, opened)
        self._just_placed: Point | None = None  # This is set while a new object's form is open.
        self.select_brush(brushes.enemy_brush(preset_enemies(self.content)[0]))
        if self.quest.enemies:
            self.point_at(MapSpot(0, *self.quest.enemies[0].cell))
            self.select_tool(drawing_tools.EDIT)
        else:
            self.point_at(MapSpot(0, *edits.first_enemy_cell(self.quest)))
            self.message = WELCOME

    @property
    def quest(self) -> Quest:
        return self.document.quest

    def set_quest(self, quest: Quest) -> None:
        self.change(self.document.with_quest(quest))

    def change(self, document: QuestDocument, gesture: object = None) -> None:
        before = (self.stroke.before if self.stroke else self.opened.history.now).quest
        if (tidied := without_deleted(before, document.quest)) != document.quest:
            document = document.with_quest(tidied)
            self.message = "It has been taken out of the events and the goal too. Undo restores it."
        super().change(document, gesture)

    def help(self) -> str:
        return QUEST_HELP + super().help()

    def find_warnings(self, document: QuestDocument) -> Sequence[EditorWarning]:
        return playtest.editor_warnings(document.quest)

    def go_to_warning(self, warning: EditorWarning) -> None:
        super().go_to_warning(warning)
        found = {playtest.describe_problem(problem): problem for problem in problems(self.quest)}
        if warning.text not in found:
            if warning.fatal:
                self._ask_what_to_add()
        elif (number := found[warning.text].event) is None:
            self.shell.push(GoalForm(self))
        else:
            open_event(self, number)

    def brushes(self) -> Sequence[Brush]:
        return brushes.palette_of(self.quest.background, self.content)

    def size(self) -> Point:
        return self.quest.terrain.width, self.quest.terrain.height

    def fill_key(self, cell: Point) -> object:
        return self.quest.terrain.tile(cell)

    def painted(
        self, document: QuestDocument, cells: Sequence[Point], brush: Brush
    ) -> QuestDocument:
        return document.with_quest(edits.paint(document.quest, cells, brush.value))

    def erased(self, document: QuestDocument, cell: Point) -> QuestDocument:
        """Return the document without the object on `cell`, or else without the obstacle there."""
        quest = document.quest
        erase = edits.remove if cell in edits.objects_by_cell(quest) else edits.clear_obstacle
        return document.with_quest(erase(quest, cell))

    def moved(self, document: QuestDocument, start: MapSpot, end: MapSpot) -> QuestDocument:
        return document.with_quest(edits.move(document.quest, start.cell, end.cell))

    def transferred(self, document: QuestDocument, transfer: Transfer) -> Outcome[QuestDocument]:
        quest, notes, problems = transferred_quest(document.quest, transfer)
        return Outcome(document.with_quest(quest), notes, problems)

    def can_move(self, cell: Point) -> bool:
        return cell in edits.objects_by_cell(self.quest)

    def place(self, cell: Point, brush: Brush) -> None:
        """Place the brush's object, or edit the object on `cell` if it is of the same sort."""
        quest = self.quest
        there = edits.objects_by_cell(quest).get(cell)
        if brush == brushes.BOSS and isinstance(there, Placement):
            self.set_quest(edits.replace(quest, cell, there._replace(boss=True)))
        elif type(there) is type(brush.value) and type(there) in FORMS:
            self.edit(cell)
            return
        elif brush == brushes.ALLY:
            self.set_quest(edits.place(quest, edits.new_ally(quest), cell))
        elif brush == brushes.TOKEN and quest.goal.cell:
            self.set_quest(edits.move(quest, quest.goal.cell, cell))
        else:
            self.set_quest(edits.place(quest, brush.value, cell))
        if brush in brushes.SPECIALS and type(brush.value) in FORMS:
            self._just_placed = cell
            self.edit(cell)

    def pick(self, cell: Point) -> Brush | None:
        if cell not in edits.objects_by_cell(self.quest):
            return next(brush for brush in self.brushes() if brush.value == self.fill_key(cell))
        brush = brushes.brush_of(edits.copy_of(self.quest, cell))
        self.message = "Copied. Enter or a click places as many as you like."
        return brush

    def edit(self, cell: Point) -> None:
        obj = edits.objects_by_cell(self.quest).get(cell)
        if isinstance(obj, edits.Portal):
            raise EditRefused("The party arrives round the portal. Move puts it elsewhere.")
        events = (
            number
            for number, event in enumerate(self.quest.events)
            if any(area and area.contains(*cell) for area in (event.when.area, event.clear))
        )
        if obj:
            self.shell.push(FORMS[type(obj)](self, cell))
        elif (number := next(events, None)) is not None:
            open_event(self, number)
        elif self.quest.goal.area and self.quest.goal.area.contains(*cell):
            self.shell.push(GoalForm(self))
        else:
            raise EditRefused("There is nothing here to edit. Add puts something on the map.")

    def select_brush(self, brush: Brush) -> None:
        super().select_brush(brush)
        if brush == brushes.BOSS:
            self.message = "Pick a place for the boss, or an enemy to promote, by Enter or a click."
        elif brush in brushes.SPECIALS:
            self.message = f"Pick a place for the {brush.name.lower()}, by Enter or a click."

    def on_uncovered(self) -> None:
        """Make a newly placed object the brush, unless a quest can have only one of it."""
        super().on_uncovered()
        if self.brush.terrain:  # The scenery may have changed, and the terrain's names with it.
            self.brush = next(b for b in self.brushes() if b.value == self.brush.value)
        if self._just_placed is None:
            return
        made, self._just_placed = edits.objects_by_cell(self.quest)[self._just_placed], None
        if isinstance(made, Box) or (isinstance(made, Placement) and not made.boss):
            self.select_brush(brushes.brush_of(made))
            self.message = "Enter or a click places more like it. Add has everything else."
        elif isinstance(made, Ally):
            self.select_tool(drawing_tools.EDIT)
            self.message = f"{made.hero.name} is there from the start, unless an event says when."
        else:
            self.select_tool(drawing_tools.EDIT)
            self.message = f"The goal is now: {self.quest.goal_text}."

    def commands(self) -> Sequence[Button]:
        return [
            Button("A", "Add", self._ask_what_to_add),
            Button("Q", "Quest", lambda: self.shell.push(QuestForm(self))),
            Button("T", "Test", partial(playtest.start_playtest, self)),
            Button("B", "Bots", partial(playtest.start_estimate, self)),
        ]

    def menu(self) -> Sequence[FormRow]:
        return publishing_rows(self, partial(playtest.start_playtest, self))

    def describe(self, cell: Point) -> str:
        if obj := edits.objects_by_cell(self.quest).get(cell):
            late = (
                event_marks.describe_arrival(self.quest, obj)
                if isinstance(obj, Placement | Ally)
                else []
            )
            return ", ".join([brushes.describe_object(obj), *late])
        if areas := event_marks.describe_areas(self.quest, cell):
            return sentence(areas[-1]).removesuffix(".")
        terrain = self.quest.terrain
        name = read_place(self.quest.background).tiles[terrain.tile(cell)].name.capitalize()
        return name if terrain.walkable(cell) else f"{name}, can't be walked on"

    def swatch(self, brush: Brush) -> list[Cell]:
        if brush.terrain:
            canvas = Canvas(TILE_WIDTH, 1)
            board = Board(self.quest.background, Terrain([brush.value]))
            board.draw(canvas, self.shell.appearance, {}, {})
            return canvas.rows[0]
        appearance = self.shell.appearance
        return piece_cells(brushes.piece_of(brush.value, self.quest, appearance), appearance)

    def draw_map(self, canvas: Canvas, seen: Rect) -> None:
        quest, appearance = self.quest, self.shell.appearance
        board = Board(quest.background, quest.terrain)
        board.visible = seen
        objects = edits.objects_by_cell(quest)
        pieces = {cell: brushes.piece_of(obj, quest, appearance) for cell, obj in objects.items()}
        units: list[Placement | Ally] = [*quest.enemies, *quest.allies]
        for unit in filter(quest.comes_later, units):
            pieces[unit.cell] = pieces[unit.cell]._replace(badge=event_marks.LATE_BADGE)
        board.draw(canvas, appearance, event_marks.area_marks(quest, seen), pieces)

    def draw_heading(self, canvas: Canvas, room: int = 40) -> Rect:
        rest, quest = super().draw_heading(canvas, canvas.width - 52), self.quest
        counts = f"Enemies {len(quest.enemies)}/{MAX_ENEMIES}"
        counts += f"  Boxes {len(quest.boxes)}/{MAX_BOXES}"
        canvas.text(rest.right - len(counts) - 2, 0, counts, styles.BAR_TEXT)
        return rest

    def _ask_what_to_add(self) -> None:
        ask = partial(ask_enemy, self.shell, self._select_enemy, self.brush.name, self.content)
        note = f"Any of {len(preset_enemies(self.content))}, from a slime to a dragon."
        answers = [FormRow("Enemy…", ask, note=note)]
        for brush in brushes.SPECIALS:
            answers.append(FormRow(brush.name, partial(self.select_brush, brush), note=brush.note))
        terrain = FormRow("Terrain…", self._ask_terrain, note="Paint paths, walls and water.")
        answers.insert(-1, terrain)  # The ally stays beside the events.
        events = FormRow("Event…", lambda: self.shell.push(EventList(self)), note=EVENTS_NOTE)
        ask_choice(self.shell, "Add", [*answers, events])

    def _select_enemy(self, enemy: Enemy) -> None:
        self.select_brush(brushes.enemy_brush(enemy))
        self.message = f"{enemy.name}: Enter or a click places one, as often as you like."

    def _ask_terrain(self) -> None:
        self.select_brush(self.brushes()[0])
        self.open_palette()

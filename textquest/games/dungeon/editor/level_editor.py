"""The screen on which a dungeon level is edited."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.canvas.tiles import TILE_WIDTH
from textquest.core.game import Setup
from textquest.core.geometry import Point, Rect
from textquest.core.limits import SIGN_LENGTH
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import EditRefused
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.levels.level_editor import LevelEditor
from textquest.editor.levels.playtest import Playtest
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.editor import doors, level_forms, locks, map_drawing
from textquest.games.dungeon.editor.bot_attempt import DungeonBotAttempt
from textquest.games.dungeon.editor.brushes import DOOR, brushes, lasting_items
from textquest.games.dungeon.editor.rectangle_transfer import DungeonTransfer
from textquest.games.dungeon.editor.tidying import tidied_cavern
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import Level, Place
from textquest.games.dungeon.rules.terrain import FLOOR, ROCK, SLAB, SWITCH, TILES, WALK, WALLS
from textquest.games.dungeon.screens.play import PlayScene
from textquest.games.dungeon.screens.view import DungeonView
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.shell import Shell


class PlaytestScene(Playtest[Dungeon], PlayScene):
    pass


def play_level(shell: Shell, setup: Setup) -> None:
    shell.push(PlaytestScene(shell, KIT, KIT.begin(setup), shell.notify))


class DungeonEditor(LevelEditor):
    playtest_class = PlaytestScene
    view_class = DungeonView
    transfer_class = DungeonTransfer
    cell_width = TILE_WIDTH
    terrain = "".join(sorted(level_loader.TERRAIN_MARKS))
    solid = "".join(tile for tile, flags in TILES.items() if not flags & WALK) + level_loader.DOORS
    empty = FLOOR
    unique_marks = ((level_loader.START, "start"), (level_loader.STAIRS, "staircase"))
    sign_length = SIGN_LENGTH
    sign_note = "{attack} and {bomb} show the player's own keys."
    grows_upward = False

    def brushes(self) -> Sequence[Brush]:
        return brushes(level_forms.region_of(self.document), self.content)

    def swatch(self, brush: Brush) -> list[Cell]:
        region = level_forms.region_of(self.document)
        return map_drawing.swatch(*brush.value, region, self.shell.appearance, self.content)

    def draw_current_map(self, canvas: Canvas, seen: Rect) -> None:
        document, region = self.document, level_forms.region_of(self.document)
        map_drawing.draw_cavern(
            canvas, seen, self.current_map, region, self.shell.appearance, self.content
        )
        if document.at(self.here) in (SLAB, SWITCH):
            for partner in locks.partners(document, self.here):
                if partner.map_index == self.map_index:
                    self.draw_link(canvas, seen, self.cursor, partner.cell)

    def terrain_under(self, cavern: LevelMap, cell: Point) -> str:
        return level_loader.ground_under(cavern.rows, *cell, self.content)

    def terrain_beyond(self, mark: str) -> str:
        return ROCK

    def tidied(self, document: LevelDocument) -> LevelDocument:
        return tidied_cavern(document, self.map_index)

    def document_warnings(self, document: LevelDocument) -> Sequence[EditorWarning]:
        errors = [*doors.find_errors(document), *locks.find_errors(document)]
        for at in document.find(level_loader.ITEM):
            if not map_drawing.item_named(document.label(at), self.content):
                return [*errors, EditorWarning("This item is of no known kind. Edit it.", at, True)]
        return errors

    def level_warnings(self, document: LevelDocument, level: Level) -> Sequence[EditorWarning]:
        return list(locks.reachability_warnings(level))

    def without(self, document: LevelDocument, spot: MapSpot) -> LevelDocument:
        if document.at(spot) in level_loader.DOORS:
            return doors.without_door(document, spot)
        if document.at(spot) == SWITCH:
            return document.put(spot, ROCK)
        return super().without(document, spot)

    def with_thing(
        self, document: LevelDocument, spot: MapSpot, mark: str, label: str | None
    ) -> LevelDocument:
        if mark in level_loader.DOORS:
            return doors.with_door(document, spot, mark)
        if mark != SWITCH:
            # A bat may hang over a pit.
            if document.at(spot) in level_loader.grounds_for(mark, content=self.content):
                document = document.put(spot, FLOOR)
            return super().with_thing(document, spot, mark, label)
        if document.at(spot) not in WALLS:
            raise EditRefused("A switch goes in a wall.")
        return document.put(spot, SWITCH, label or locks.choose_name(document, SWITCH))

    def can_move(self, cell: Point) -> bool:
        return self.current_map.at(*cell) == SWITCH or super().can_move(cell)

    def place(self, cell: Point, brush: Brush) -> None:
        mark, spot = brush.value[0], MapSpot(self.map_index, *cell)
        if mark == DOOR:
            digit = doors.next_door_digit(self.document)
            self.change(doors.with_door(self.document, spot, digit))
            first, *others = doors.ends_of(self.document, digit)
            wall = doors.SIDE_NAMES.get(-first.side, "side")
            self.message = (
                f"The two ends of door {map_drawing.door_letter(digit)} are joined."
                if others
                else f"Now place its other end, in any cavern. It will go in the {wall} wall."
            )
            return
        super().place(cell, brush)
        if mark == SWITCH:
            slabs = self.document.find(SLAB)
            advice = "Edit it to choose a slab" if slabs else "It will lift the next that you draw"
            self.message = f"{self.describe(cell)}. {advice}."

    def brush_at(self, cell: Point) -> Brush | None:
        mark, label = self.current_map.at(*cell), self.current_map.labels.get(cell)
        item = map_drawing.item_named(label, self.content) if mark == level_loader.ITEM else None
        value = DOOR if mark in level_loader.DOORS else mark, item
        return next((brush for brush in self.brushes() if brush.value == value), None)

    def describe(self, cell: Point) -> str:
        document, spot = self.document, MapSpot(self.map_index, *cell)
        if (mark := document.at(spot)) in level_loader.DOORS:
            end = doors.both_ends(document, spot)[1]
            way = f"to {document.maps[end.map_index].name}" if end else "with no other end yet"
            return f"Door {map_drawing.door_letter(mark)}, {way}"
        if mark in (SLAB, SWITCH):
            this, other = ("Slab", "switch") if mark == SLAB else ("Switch", "slab")
            partners = locks.partners(document, spot)[:3]
            places = " and ".join(document.describe_spot(at, self.map_index) for at in partners)
            return f"{this}, with its {other} {places}" if places else f"{this}, with no {other}"
        return super().describe(cell)

    def edit(self, cell: Point) -> None:
        document, spot = self.document, MapSpot(self.map_index, *cell)
        if (mark := document.at(spot)) in (SLAB, SWITCH):
            self._choose_partner(spot)
        elif mark == level_loader.ITEM:
            kinds = [
                FormRow(name, partial(self.change, document.put(spot, mark, name)))
                for name in lasting_items(self.content)
            ]
            ask_choice(self.shell, "This item is", kinds)
        elif mark not in level_loader.DOORS:
            super().edit(cell)
        elif end := doors.both_ends(document, spot)[1]:
            self.go_to(end.spot)
            self.message = "This is its other end. Move either end to change where it leads."
        else:
            advice = "The next that you place will be the other."
            raise EditRefused(f"This door has only one end. {advice}")

    def level_form_rows(self) -> Sequence[FormRow]:
        return level_forms.level_rows(self)

    def map_form_rows(self) -> Sequence[FormRow]:
        return level_forms.cavern_rows(self)

    def playtest_game(self, level: Level, start: MapSpot | None) -> Dungeon:
        return Dungeon.begin(level._replace(start=Place(*start or level.start)), self.setup())

    def bot_attempt(self, level: Level) -> DungeonBotAttempt:
        return DungeonBotAttempt(level, self.setup())

    def _choose_partner(self, spot: MapSpot) -> None:
        document = self.document
        mark, noun = (SLAB, "slab") if document.at(spot) == SWITCH else (SWITCH, "switch")
        current = locks.partners(document, spot)

        def join(other: MapSpot) -> None:
            name = locks.name_at(document, other) or locks.choose_name(document, mark)
            self.change(locks.with_name(locks.with_name(document, other, name), spot, name))

        answers = []
        for at in locks.find_all(document, mark)[:100]:
            label = f"The {noun} {document.describe_spot(at, self.map_index)}"
            answers.append(FormRow(label, partial(join, at), "now" * (at in current)))
        if not answers:
            raise EditRefused(f"There is no {noun} yet. The next one will go with this.")
        question = "This switch lifts" if mark == SLAB else "This slab is lifted by"
        ask_choice(self.shell, question, answers)

"""The screen on which a level of Crystal is edited."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.core.game import Setup
from textquest.core.geometry import Point, Rect
from textquest.core.limits import SIGN_LENGTH
from textquest.editor.brush_palette import Brush
from textquest.editor.editor_scene import EditRefused
from textquest.editor.levels.level_document import LevelDocument, LevelMap, value_or
from textquest.editor.levels.level_editor import LevelEditor
from textquest.editor.levels.playtest import Playtest
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.crystal import level_loader
from textquest.games.crystal.acts import act_count, read_act
from textquest.games.crystal.editor import linked_objects, map_drawing
from textquest.games.crystal.editor.bot_attempt import CrystalBotAttempt
from textquest.games.crystal.editor.brushes import PORTAL, SWITCH, brushes
from textquest.games.crystal.editor.rectangle_transfer import CrystalTransfer
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules import terrain
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import Level, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.screens.play import PlayScene
from textquest.games.crystal.screens.view import CrystalView
from textquest.ui import form_fields
from textquest.ui.forms import FormRow
from textquest.ui.shell import Shell

PAR_NOTE = "A time to beat, shown with the results."
STAGE_NOTE = "If he is in the level: his health, and how many spells he has."
PATTERNS_NOTE = "Bosses have wards, aimed attacks and a second phase."
HELP = """
# What the hero can do
A step up\t3 rows with ease, or 6 with Crystal Jump.
A wall\t6 rows stop him, or 10 with Crystal Jump.
A gap\t7 columns with ease, or 12 with Crystal Jump.
A spring\t10 rows with ease, or 13 with Crystal Jump.
"""


class PlaytestScene(Playtest[Crystal], PlayScene):
    pass


def play_level(shell: Shell, setup: Setup) -> None:
    shell.push(PlaytestScene(shell, KIT, KIT.begin(setup), shell.notify))


class CrystalEditor(LevelEditor):
    playtest_class = PlaytestScene
    view_class = CrystalView
    transfer_class = CrystalTransfer
    terrain = "".join(terrain.TILES)
    solid = "#%&[]X{}"
    empty = " "
    unique_marks = ((level_loader.START, "start"), (level_loader.CRYSTAL, "crystal"))
    sign_length = SIGN_LENGTH
    sign_note = "{jump} and {left} show the player's own keys."
    grows_upward = True

    @property
    def act(self) -> int:
        return linked_objects.act_of(self.document)

    def help(self) -> str:
        return super().help() + HELP

    def brushes(self) -> Sequence[Brush]:
        return brushes(self.act, self.content)

    def swatch(self, brush: Brush) -> list[Cell]:
        return map_drawing.swatch(brush.value[0], self.act, self.shell.appearance, self.content)

    def draw_current_map(self, canvas: Canvas, seen: Rect) -> None:
        map_drawing.draw_map(
            canvas, seen, self.current_map, self.act, self.shell.appearance, self.content
        )
        if self.shell.appearance.stark and self.brush.terrain:
            map_drawing.draw_hidden_tiles(canvas, seen, self.current_map, self.brush.value[0])
        if self.current_map.at(*self.cursor) in (SWITCH, terrain.GATE):
            for gate in linked_objects.gates_of(self.current_map.rows):
                for switch in gate.switches:
                    if self.cursor == switch or self.cursor in gate.cells:
                        self.draw_link(canvas, seen, switch, min(gate.cells))

    def terrain_under(self, level_map: LevelMap, cell: Point) -> str:
        return level_loader.terrain_without_marks(level_map.rows).rows[cell[1]][cell[0]]

    def terrain_beyond(self, mark: str) -> str:
        return mark if mark in terrain.SOLIDS + terrain.BACKGROUNDS + "~" else terrain.SKY

    def document_warnings(self, document: LevelDocument) -> Sequence[EditorWarning]:
        return list(linked_objects.link_warnings(document))

    def brush_at(self, cell: Point) -> Brush | None:
        if self.current_map.at(*cell) in level_loader.PORTALS:
            return next(brush for brush in self.brushes() if brush.value[0] == PORTAL)
        return super().brush_at(cell)

    def describe(self, cell: Point) -> str:
        document, spot = self.document, MapSpot(self.map_index, *cell)
        if (mark := document.at(spot)) not in level_loader.PORTALS:
            return super().describe(cell)
        end = linked_objects.other_end(document, spot)
        where = end and document.describe_spot(end, self.map_index)
        way = f"its other end is {where}" if end else "no other end yet"
        return f"Portal {map_drawing.portal_letter(mark)}: {way}"

    def place(self, cell: Point, brush: Brush) -> None:
        if brush.value[0] != PORTAL:
            super().place(cell, brush)
            return
        digit = linked_objects.next_portal(self.document)
        super().place(cell, brush._replace(value=(digit, None)))
        self.message = (
            f"The two ends of portal {map_drawing.portal_letter(digit)} are joined."
            if linked_objects.other_end(self.document, MapSpot(self.map_index, *cell))
            else "Now place its other end, on this map or another."
        )

    def edit(self, cell: Point) -> None:
        if self.current_map.at(*cell) not in level_loader.PORTALS:
            super().edit(cell)
        elif end := linked_objects.other_end(self.document, MapSpot(self.map_index, *cell)):
            self.go_to(end)
            self.message = "This is its other end. Move either end to change where it leads."
        else:
            raise EditRefused(
                "This portal has only one end. The next that you place will be the other."
            )

    def level_form_rows(self) -> Sequence[FormRow]:
        shell, keys = self.shell, self.document.keys
        acts = {act: f"{act}: {read_act(act).name}" for act in range(1, act_count() + 1)}
        powers = ", ".join(list(Power)[: self.act - 1]) or "no powers yet"
        par, stage = value_or(keys, "par", 0), value_or(keys, "stage", 1)
        set_par, set_stage = partial(self.set_key, "par"), partial(self.set_key, "stage")
        act_note = f"It sets the look, and what the hero has: {powers}."
        time = f"{par} seconds" if par else "None"
        return [
            form_fields.choice(shell, "Act", self.act, self._set_act, acts, act_note),
            form_fields.number(shell, "Par time", par, set_par, 0, 36_000, PAR_NOTE, 5, time),
            form_fields.number(shell, "Dracon-gon's stage", stage, set_stage, 1, 4, STAGE_NOTE),
            self.story_row(),
            self.toggle_row("boss_patterns", PATTERNS_NOTE),
        ]

    def map_form_rows(self) -> Sequence[FormRow]:
        skies = {sky: sky.capitalize() for sky in read_act(self.act).skies}
        sky = map_drawing.sky_of(self.current_map, self.act)
        return [form_fields.choice(self.shell, "Sky", sky, partial(self.set_map_key, "sky"), skies)]

    def playtest_game(self, level: Level, start: MapSpot | None) -> Crystal:
        return Crystal.begin(level._replace(start=Place(*start or level.start)), self.setup())

    def bot_attempt(self, level: Level) -> CrystalBotAttempt:
        return CrystalBotAttempt(level, self.setup())

    def _set_act(self, act: int) -> None:
        """Change the act, and clear each map's sky that the new act doesn't have."""
        document, skies = self.document, read_act(act).skies
        maps = [
            m if value_or(m.keys, "sky", "").casefold() in skies else m.with_key("sky", "")
            for m in document.maps
        ]
        self.change(document._replace(maps=tuple(maps)).with_key("act", act))

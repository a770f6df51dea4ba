"""The generator's title screen and main menu."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import from_256
from textquest.chargen.draft_format import EditorState, WizardState, parse_draft
from textquest.chargen.own_files import character_drafts
from textquest.chargen.rules.draft import CharacterDraft
from textquest.chargen.screens.active_tables import ActiveTables, with_active_tables
from textquest.chargen.screens.base_screen import GENERATOR_SKY
from textquest.chargen.screens.character_actions import edit_sheet, opened_file, type_in_character
from textquest.chargen.screens.npc_form import NpcForm
from textquest.chargen.screens.roster_screen import RosterScreen
from textquest.chargen.screens.table_viewer import TableViewer
from textquest.chargen.screens.wizard import Wizard
from textquest.chargen.tables.table_files import TableFiles
from textquest.chargen.tables.texts import Texts
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.rng import fresh_seed
from textquest.store.drafts import read_draft
from textquest.ui import styles
from textquest.ui.decorations import draw_hints
from textquest.ui.dialog import MenuScene, show_error
from textquest.ui.menu import Item
from textquest.ui.outline import Outline
from textquest.ui.shell import Scene, Shell

BANNER = """
█▀▀▄ ▄▀▀▄ █   █ █▀▀▀ █▀▀▄ ▄▀▀▀   ▄▀▀▄    █▀▀▄ █▀▀▀ █▀▀▄ ▀█▀ █    ▄▀▀▀
█▄▄▀ █  █ █ ▄ █ █▄▄  █▄▄▀ ▀▄▄    ▀▄▄▀    █▄▄▀ █▄▄  █▄▄▀  █  █    ▀▄▄
█    █  █ █ █ █ █    █ ▀▄    █   █ ▀▄▀   █    █    █ ▀▄  █  █       █
▀     ▀▀   ▀ ▀  ▀▀▀▀ ▀  ▀ ▀▀▀     ▀▀ ▀   ▀    ▀▀▀▀ ▀  ▀ ▀▀▀ ▀▀▀▀ ▀▀▀
""".strip().split("\n")
PLAIN_BANNER = ["", "", "P O W E R S   &   P E R I L S", ""]
BANNER_COLOURS = tuple(map(from_256, (229, 221, 215, 209)))
TAGLINE = "A character generator for the Avalon Hill game"
HEADING_ROWS = len(BANNER) + 2


class GeneratorTitle(MenuScene):
    width = 66
    may_drop_padding = True
    sky = GENERATOR_SKY

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.back_hint = "leave" if shell.stack else "quit"
        self._drafts = character_drafts(shell)

    def on_uncovered(self) -> None:
        before, self._drafts = self._drafts, character_drafts(self.shell)
        if before != self._drafts:
            self.menu.index = 0

    def help(self) -> str:
        try:
            texts = Texts(TableFiles.of(self.shell.folder))
        except BadFile:
            texts = Texts(TableFiles())
        return f"{texts('help', 'sources')}\n\n{texts('help', 'keys')}\n"

    def items(self) -> Sequence[Item]:
        def roster(label: str, verb: str, note: str) -> Item:
            return Item(label, lambda: self.shell.push(RosterScreen(self.shell, verb)), note=note)

        printing = roster("Print a character", "print", "On any of this system's printers.")
        npcs, charts = partial(self._open, NpcForm), partial(self._open, TableViewer)
        return [
            *(
                Item("Continue", partial(self.resume, path), draft.name, "From where you left off.")
                for path, draft in self._drafts.items()
            ),
            Item("Make a character", self._make, note="Eleven guided steps, from dice to sheet."),
            Item("Type in a character", self._type_in, note="Copy one that is already on paper."),
            roster("Advance a character", "advance", "Add experience, and spend what is left."),
            roster("View a character", "view", "Read a saved sheet."),
            *[printing] * (not self.shell.hosted),
            roster("Delete a character", "delete", "You are asked first."),
            roster("Roster", "", "Search everyone by name, race, skill or score."),
            Item("Non-player characters", npcs, note="In bulk, by role and level."),
            Item("Charts", charts, note="Every table, and where it comes from."),
            Item(self.back_hint.capitalize(), self.back),
        ]

    def describe_in(self, outline: Outline) -> None:
        outline.say("Powers & Perils")
        self.draw(outline)

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        box = min(self.box_height(), canvas.height - HEADING_ROWS - 2)
        top = max((canvas.height - HEADING_ROWS - box) * 2 // 5, 1)
        banner = BANNER if self.shell.appearance.unicode else PLAIN_BANNER
        left = (canvas.width - max(map(len, banner))) // 2
        for y, (row, fg) in enumerate(zip(banner, BANNER_COLOURS, strict=True), top):
            for x, glyph in enumerate(row, left):
                canvas.stamp(x, y, glyph, fg)
        for x, letter in enumerate(TAGLINE, (canvas.width - len(TAGLINE)) // 2):
            canvas.stamp(x, top + len(banner), letter, styles.SILVER)
        self.draw_box(canvas, Rect(0, top + HEADING_ROWS, canvas.width, box))
        draw_hints(canvas, self.hints())

    def resume(self, path: Path) -> None:
        try:
            state = parse_draft(path, (draft := read_draft(path)).text)
        except BadFile as error:
            show_error(self.shell, "Can't open this draft", error)
            return
        if isinstance(state, EditorState):
            edit_sheet(self.shell, state, path, opened_file(draft))
        else:
            with_active_tables(self.shell, partial(self._open_wizard, state, path))

    def _type_in(self) -> None:
        with_active_tables(self.shell, partial(type_in_character, self.shell))

    def _make(self) -> None:
        state = WizardState(CharacterDraft.seeded(fresh_seed()))
        with_active_tables(self.shell, partial(self._open_wizard, state, None))

    def _open_wizard(self, state: WizardState, path: Path | None, tables: ActiveTables) -> None:
        self.shell.push(wizard := Wizard(self.shell, tables, state, path))
        wizard.begin()

    def _open(self, scene: Callable[[Shell, ActiveTables], Scene]) -> None:
        with_active_tables(self.shell, lambda tables: self.shell.push(scene(self.shell, tables)))

"""The party editor's screen."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.core.text import counted
from textquest.editor.editor_scene import EditorScene
from textquest.editor.file_menu import file_menu_rows
from textquest.editor.open_document import OpenDocument
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.tactics.editor import party_edits as edits
from textquest.games.tactics.editor.help import PARTY_HELP
from textquest.games.tactics.editor.hero_form import HeroForm
from textquest.games.tactics.editor.number_fields import gold_row
from textquest.games.tactics.editor.preview_lists import ask_hero
from textquest.games.tactics.editor.preview_panes import draw_stats
from textquest.games.tactics.rules.party import MAX_HEROES, STARTING_GOLD, Hero, Party
from textquest.games.tactics.screens.palette import DAWN
from textquest.games.tactics.screens.story import PORTRAIT_ROWS, draw_portraits
from textquest.games.tactics.screens.tabbed_screen import MAX_SIZE
from textquest.input.events import Input
from textquest.ui import form_fields, styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import draw_backdrop, draw_panel
from textquest.ui.forms import FormRow, FormRows, ask_choice
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.popup import draw_note
from textquest.ui.shell import Shell

FIRST_HERO = 2  # The rows for the name and the gold come before the first hero's.
GOLD_STEP = 100
MANY_POINTS = 10  # A hero with this many unspent points gets a warning.
NAME_NOTE = "Enter or a click to rename."
PAD_HINTS = [
    Button("(A)", "Edit"),
    Button("(X)", "Remove"),
    Button("Start", "Menu"),
    Button("(B)", "Leave"),
]


class PartyEditor(EditorScene[Party]):
    def __init__(self, shell: Shell, opened: OpenDocument[Party]) -> None:
        super().__init__(shell, opened)
        self.rows = FormRows(self._build_rows)

    @property
    def number(self) -> int:
        """The index of the selected hero, or of the hero nearest to the selected row."""
        return min(max(self.rows.index - FIRST_HERO, 0), len(self.document.heroes) - 1)

    @property
    def here(self) -> MapSpot:
        return MapSpot(0, 0, self.rows.index)

    def move_cursor_to(self, spot: MapSpot) -> None:
        self.rows.index = spot.y

    def help(self) -> str:
        return PARTY_HELP

    def find_warnings(self, document: Party) -> Sequence[EditorWarning]:
        warnings = []
        for row, hero in enumerate(document.heroes, FIRST_HERO):
            if (left := edits.points_left(hero)) >= MANY_POINTS:
                words = f"{hero.name} has {counted(left, 'point')} left to spend."
                warnings.append(EditorWarning(words, MapSpot(0, 0, row)))
            if not hero.combat.movement:
                words = f"{hero.name} can't move: a step takes 10 Agility."
                warnings.append(EditorWarning(words, MapSpot(0, 0, row)))
        return warnings

    def go_to_warning(self, warning: EditorWarning) -> None:
        super().go_to_warning(warning)
        self.edit(self.number)

    def edit(self, number: int) -> None:
        self.rows.index = FIRST_HERO + number
        self.shell.push(HeroForm(self, number))

    def handle(self, event: Input) -> None:
        if menu_action(event) == "remove":
            self._remove()
        elif key_name(event) in ("pad:start", "pad:y"):
            ask_choice(self.shell, "Menu", [FormRow(b.label, b.press) for b in self._buttons()])
        elif not self.handle_buttons(event, self._buttons()):
            self.rows.handle(event)

    def draw(self, canvas: Canvas) -> None:
        self.draw_behind(canvas)
        room = canvas.area.centred(min(canvas.width, MAX_SIZE[0]), 22)
        faces = draw_portraits(canvas, room, self.document, self.shell.appearance)
        for number, face in enumerate(faces):
            self.hotspots.add(face, partial(self.edit, number))
        left, right = split_columns(below(room, PORTRAIT_ROWS), 36)
        inside = draw_panel(canvas, left, "Party").inset(-1, 1)
        self.rows.draw(canvas, inside._replace(height=inside.height - 2))
        note = Rect(inside.x + 1, inside.bottom - 1, inside.width - 2, 2)
        draw_note(canvas, note, self.rows.selected.note)
        hero = self.document.heroes[self.number]
        rest = draw_stats(canvas, draw_panel(canvas, right, hero.name).inset(0, 1), hero)
        items = ", ".join(item.name for item in hero.items)
        draw_wrapped(canvas, rest, f"Carries {items}." if items else "", styles.VALUE)
        buttons = PAD_HINTS if self.shell.on_pad else self._buttons()
        draw_buttons(canvas, canvas.height - 1, buttons, self.hotspots)

    def draw_behind(self, canvas: Canvas) -> None:
        self.hotspots.clear()
        draw_backdrop(canvas, self.shell.appearance, DAWN)
        self.draw_heading(canvas)

    def _build_rows(self) -> list[FormRow]:
        shell, party = self.shell, self.document

        def set_gold(gold: int) -> None:
            self.change(evolve(party, gold=gold), gesture="gold")

        def rename(name: str) -> None:
            self.change(evolve(party, name=name or party.name))

        name = form_fields.text(shell, "Name", party.name, rename, note=NAME_NOTE)
        spending = f"To spend in town. {STARTING_GOLD} is usual."
        rows = [
            name._replace(typed=None),  # On this screen, letters are commands.
            gold_row(shell, "Gold", party.gold, set_gold, spending, GOLD_STEP),
        ]
        for number, hero in enumerate(party.heroes):
            note = "Enter or a click to edit."
            kind = f"{hero.race} {hero.hero_class}".strip() or form_fields.UNSET
            rows.append(FormRow(hero.name, partial(self.edit, number), kind, note))
        if len(party.heroes) < MAX_HEROES:
            note = "A preset, or one of your own."
            rows.append(FormRow("Add a hero…", self._ask_hero, note=note))
        return rows

    def _buttons(self) -> list[Button]:
        undo, redo, save, leave = self.common_buttons()
        heroes = len(self.document.heroes)
        return [
            Button("Enter", "Edit", self.rows.choose),
            Button("A", "Add", self._ask_hero, heroes < MAX_HEROES),
            Button("X", "Remove", self._remove, heroes > 1),
            undo,
            redo,
            Button("O", "More", lambda: ask_choice(self.shell, "More", file_menu_rows(self))),
            save,
            leave,
        ]

    def _set_heroes(self, heroes: tuple[Hero, ...]) -> None:
        self.change(evolve(self.document, heroes=heroes))

    def _ask_hero(self) -> None:
        if len(self.document.heroes) < MAX_HEROES:
            ask_hero(self.shell, self.document.heroes, self._add, self.content)
        else:
            self.shell.notify(f"A party has at most {MAX_HEROES} heroes.")

    def _add(self, hero: Hero | None) -> None:
        number = len(self.document.heroes)
        self._set_heroes((*self.document.heroes, hero or edits.NEW_HERO))
        self.rows.index = FIRST_HERO + number + 1  # Select the row that adds another hero.
        if hero is None:
            self.edit(number)

    def _remove(self) -> None:
        heroes = self.document.heroes
        if len(heroes) == 1:
            self.shell.notify("A party needs a hero. Add another first.")
            return
        answers = [
            FormRow(hero.name, partial(self._set_heroes, heroes[:number] + heroes[number + 1 :]))
            for number, hero in enumerate(heroes)
        ]
        ask_choice(self.shell, "Remove whom?", answers, self.number)

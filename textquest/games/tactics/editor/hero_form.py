"""The party editor's form for one hero."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.editor.editor_scene import EditorScene
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor import party_edits as edits
from textquest.games.tactics.editor.number_fields import hero_stat_rows
from textquest.games.tactics.editor.picture_picker import picture_row
from textquest.games.tactics.editor.preview_panes import PANE_SIZE, draw_side_pane
from textquest.games.tactics.rules.party import GENDERS, STAT_POINTS, Hero, Party
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow, ask_choice

NAME_NOTE = "Just start typing to change it."
GENDER_NOTE = "It decides which pictures are offered."


class HeroForm(Form):
    def __init__(self, editor: EditorScene[Party], number: int) -> None:
        super().__init__(editor.shell, "Hero", self._build_rows, 50, self._draw_aside, PANE_SIZE)
        self._editor, self._number = editor, number

    @property
    def hero(self) -> Hero:
        return self._editor.document.heroes[self._number]

    def _build_rows(self) -> list[FormRow]:
        shell, hero = self.shell, self.hero
        presets = table_loader.heroes(content=self._editor.content).values()
        genders = {gender: gender.capitalize() for gender in GENDERS}
        faces, left = edits.pictures_for(hero.gender, "hero"), edits.points_left(hero)
        spare = "Lower one stat to raise another." if not left else "They go into the six stats."

        def rename(new: str) -> None:
            self._set("name", new or hero.name)

        return [
            form_fields.text(shell, "Name", hero.name, rename, note=NAME_NOTE),
            form_fields.choice(
                shell, "Gender", hero.gender, self._set_gender, genders, GENDER_NOTE
            ),
            self._word_row("Race", "race", (preset.race for preset in presets)),
            self._word_row("Class", "hero_class", (preset.hero_class for preset in presets)),
            picture_row(shell, hero.picture, partial(self._set, "picture"), faces),
            *hero_stat_rows(shell, hero, self._set_stat),
            FormRow("Points left", None, f"{left} of {STAT_POINTS}", spare, alarm=left > 0),
        ]

    def _word_row(self, label: str, key: str, known: Iterable[str]) -> FormRow:
        """Return a row whose value is either picked from the `known` words or typed."""
        value, words = getattr(self.hero, key), sorted(set(known))
        put: Callable[[str], object] = partial(self._set, key)
        note = "Pick one, or type your own."
        typed = form_fields.text(self.shell, label, value, put, note=note)
        picked = form_fields.choice(self.shell, label, value, put, {word: word for word in words})
        answers = [FormRow("Type your own…", typed.choose)]
        answers += (FormRow(word, partial(put, word)) for word in words)
        first = words.index(value) + 1 if value in words else 0
        ask = partial(ask_choice, self.shell, label, answers, first)
        return typed._replace(choose=ask, adjust=picked.adjust)

    def _set_stat(self, stat: str, value: int) -> None:
        self._put(edits.with_stat(self.hero, stat, value), stat)

    def _set_gender(self, gender: str) -> None:
        self._put(edits.with_gender(self.hero, gender), "gender")

    def _set(self, key: str, value: Any) -> None:
        self._put(evolve(self.hero, **{key: value}), key)

    def _put(self, hero: Hero, key: str) -> None:
        party = self._editor.document.with_hero(self._number, hero)
        self._editor.change(party, gesture=(self, key))

    def _draw_aside(self, canvas: Canvas, area: Rect) -> None:
        draw_side_pane(canvas, area, self.hero, self.shell.appearance)

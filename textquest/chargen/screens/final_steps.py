"""The wizard's steps 8 to 11 except the shop: bonuses, factors, common knowledge and saving."""

from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.chargen.rules.factors import factor_sources, factors_of, formulas_for
from textquest.chargen.rules.npc import random_name
from textquest.chargen.rules.rule_book import Factor, SkillId
from textquest.chargen.rules.terms import BONUSES, SCORES, house_star
from textquest.chargen.screens.form_page import NOTES_LENGTH
from textquest.chargen.screens.step_page import StepPage
from textquest.chargen.sheet_fields import feet_and_inches, signed
from textquest.core import limits
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key, Paste
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.forms import Columns, FormRow
from textquest.ui.menu_input import is_enter, key_name
from textquest.ui.panels import split_columns
from textquest.ui.prompts import TextAreaPrompt
from textquest.ui.text_field import TextField

LIST_KEYS = ("up", "down", "tab", "shift+tab", "page-up", "page-down")


class BonusesPage(StepPage):
    step, tab, title, topic = 8, "Bonuses", "Bonuses", "bonuses"
    columns = Columns(23, 4)

    def heading(self) -> FormRow:
        return FormRow(f"{'Score':>19}", value="Bonus", result="Adds to")

    def sources(self) -> list[str]:
        return [band.source for band in self.book.bonuses.bands]

    def step_rows(self) -> list[FormRow]:
        scores = self.build.current()
        rows = []
        for bonus, key in BONUSES.items():
            band = self.book.bonuses.at(scores[key])
            label = f"{bonus:<4}{SCORES[key]:<12}{scores[key]:>3}"
            value = signed(band.value) + house_star(band.source)
            note, uses = self.texts("bonuses", bonus), self.texts("uses", bonus)
            rows.append(FormRow(label, None, value, note, result=uses))
        return rows

    def draw(self, canvas: Canvas, room: Rect) -> None:
        super().draw(canvas, room)
        if self.shell.in_words:  # Each row already gives its own bonus.
            return
        body, bands = self.body, self.book.bonuses.bands
        across = (body.width - 8) // 8
        for at, band in enumerate(bands):
            x, y = body.x + 8 + at % across * 8, body.y + len(self.rows) + 1 + at // across * 3
            if y + 1 < body.bottom:
                span = f"{band.low}+" if band is bands[-1] else f"{band.low}-{band.high}"
                canvas.text(body.x + 2, y, "Score", styles.MUTED)
                canvas.text(body.x + 2, y + 1, "Bonus", styles.MUTED)
                canvas.text(x, y, f"{span:>8}", styles.TEXT)
                bonus = signed(band.value) + house_star(band.source)
                canvas.text(x, y + 1, f"{bonus:>8}", styles.VALUE)


class FactorsPage(StepPage):
    step, tab, title, topic = 9, "Factors", "Factors", "factors"
    dice = ("build",)
    columns = Columns(25, 6)

    def sources(self) -> list[str]:
        sources = factor_sources(self.book, self.build.factor_inputs())
        return [*sources.values(), self.book.sources["weights"]]

    def step_rows(self) -> list[FormRow]:
        book, build, inputs = self.book, self.build, self.build.factor_inputs()
        values, sources = factors_of(book, inputs), factor_sources(book, inputs)
        sources["height"] = (height := book.heights[self.draft.race, self.draft.sex]).source
        sources["weight"] = book.sources["weights"]
        sources["food"] = (food := book.food.at(build.weight())).source

        def row(key: str, name: str, value: object, note: str) -> FormRow:
            label = f"{name} ({key})" if key.isupper() else name
            source = sources[key] + house_star(sources[key])
            return FormRow(label, None, str(value), note, result=source)

        rows = [
            row(key, factor.name, values[key], f"{factor.about} {_formula_text(factor)}")
            for key, factor in formulas_for(book, inputs).items()
        ]
        if "mana_regained" in values:
            note = "Your Will band plus your MEL band."
            rows.append(row("mana_regained", "Mana regained", values["mana_regained"], note))
        note = f"Native S + native St + {height.value} inches."
        rows.append(row("height", "Height", feet_and_inches(build.height()), note))
        roll = self.draft.dice["build"]
        note = f"Your build is {build.physique().build}, for {roll} on 2d10. Enter types your own."
        weight = row("weight", "Weight", f"{build.weight()} lb", note)
        ask = self.die_row("Build", "build").choose
        eats = row("food", "Food a day", f"{food.value:g}", "It goes by your weight.")
        return [*rows, weight._replace(choose=ask, typed=self.type_number), eats]


def _formula_text(factor: Factor) -> str:
    return factor.formula.text + ("" if factor.least is None else f", at least {factor.least}")


class CommonKnowledgePage(StepPage):
    step, tab, title, topic = 10, "Skills", "Common knowledge", "common"
    tables = ("common_knowledge",)
    columns = Columns(13, 32)

    def open(self) -> None:
        super().open()
        choices = (at for at, row in enumerate(self.rows) if row.adjust)
        self.form.index = next(choices, len(self.rows) - 1)

    def heading(self) -> FormRow:
        return FormRow("", value=f"Skill{self.book.star('common_knowledge')}")

    def step_rows(self) -> list[FormRow]:
        rows = []
        for skill_id, free in self.build.common_knowledge():
            options = free.options
            about, names = self.book.skills[skill_id.skill].about, [*map(str, options)]
            about += " It is your native tongue." * free.is_native
            if len(options) > 1:
                put = partial(self._pick, options)
                rows.append(self.option_row("Choose", str(skill_id), names, put, about))
            else:
                rows.append(FormRow("Given", None, str(skill_id), about))
        return rows

    def _pick(self, options: tuple[SkillId, ...], name: str) -> None:
        others = (one for one in self.draft.common_choices if one not in map(str, options))
        self.draft.common_choices = [*others, name]


class SavePage(StepPage):
    step, tab, title, topic = 11, "Save", "Save", "save"
    columns = Columns(9, 38)

    def open(self) -> None:
        self._field = TextField(limits.NAME_LENGTH, text=self.draft.name)
        super().open()
        self.recheck()

    def refresh(self) -> None:
        self.draft.name = " ".join(self._field.text.split())
        super().refresh()

    @property
    def _is_typing_name(self) -> bool:
        return self.form.index == 0

    def step_rows(self) -> list[FormRow]:
        notes = " ".join(self.draft.notes.split()) or "none"
        return [
            FormRow("Name", None, self.draft.name, "Type a name, and press Enter."),
            FormRow("Suggest a name", self._suggest),
            FormRow("Notes", self._edit_notes, notes, "Anything else for the sheet."),
        ]

    def last_row(self) -> FormRow:
        return FormRow("Save, and see the sheet", self._save)

    def buttons(self) -> list[Button]:
        if not self._is_typing_name:
            return super().buttons()
        return [
            Button("Enter", "done", partial(self.handle_other, Key("enter"))),
            Button(self.wizard.arrows("↑↓"), "select"),
            *self._field.buttons(),
            *self.wizard.exit_buttons("leave"),
        ]

    def handle_other(self, event: Input) -> None:
        key = key_name(event)
        typed = isinstance(event, Paste) or (key and not key.startswith("pad:"))
        if self._is_typing_name and is_enter(event):
            self.form.index = len(self.rows) - 1 if self.draft.name else 1
        elif self._is_typing_name and typed and key not in LIST_KEYS:
            self._field.handle(event)
        else:
            super().handle_other(event)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        super().draw(canvas, room)
        if self._is_typing_name and self.wizard.on_top:
            _, values = split_columns(self.body, self.columns.start - 1)
            self._field.draw(canvas, values._replace(height=1))

    def active_text(self) -> TextField | None:
        return self._field if self._is_typing_name else None

    def _suggest(self) -> None:
        self._field = TextField(limits.NAME_LENGTH, text=random_name(self.book, self.draft))

    def _edit_notes(self) -> None:
        put = partial(setattr, self.draft, "notes")
        self.shell.push(TextAreaPrompt(self.shell, "Notes", self.draft.notes, put, NOTES_LENGTH))

    def _save(self) -> None:
        if self.draft.name:
            self.wizard.save()
        else:
            self.form.index = 0
            self.shell.notify("Your character needs a name first.")

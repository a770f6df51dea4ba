"""The pages that advance a saved character: awards, characteristic points, skills and saving."""

from functools import partial

from attrs import evolve

from textquest.canvas.text_width import clip
from textquest.chargen.rules.point_pool import PointPool
from textquest.chargen.rules.revision import MAX_AWARD, MAX_POINTS_AWARD, RevisionBuild, changes
from textquest.chargen.rules.terms import SCORES
from textquest.chargen.rules.typed_entries import read_score_changes, temporary_text
from textquest.chargen.screens.form_page import NOTES_LENGTH, FormPage
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.skill_shop import SkillShopPage
from textquest.chargen.sheet_fields import fields_of
from textquest.core import limits
from textquest.core.text import counted
from textquest.ui.forms import Columns, FormRow
from textquest.ui.prompts import TextAreaPrompt

TEMPORARY_LENGTH = 80


class SheetPage(FormPage[RevisionBuild]):
    """The base class of the pages that change a character's sheet."""

    def help(self) -> str:
        return self.texts("help", "sheet")

    def put(self, field: str, value: object) -> None:
        self.build.retype(evolve(self.build.draft.sheet, **{field: value}))  # type: ignore[arg-type]

    def notes_row(self) -> FormRow:
        notes = self.build.draft.sheet.notes
        length = min(max(NOTES_LENGTH, len(notes)), limits.STORY_LENGTH)

        def ask() -> None:
            put = partial(self.put, "notes")
            self.shell.push(TextAreaPrompt(self.shell, "Notes", notes, put, length))

        return FormRow("Notes", ask, " ".join(notes.split()) or "-", "Anything else for the sheet.")


class AwardsPage(SheetPage):
    step, tab, title, topic = 1, "Awards", "Awards", "awards"
    tables = ("careers",)
    columns = Columns(24, 6)

    def heading(self) -> FormRow:
        return FormRow("", value="Add", result="Now")

    def step_rows(self) -> list[FormRow]:
        draft, c = self.build.draft, self.build.before_shopping()
        fields, points = fields_of(c), self.build.point_pool().total

        def award(label: str, key: str, now: str, note: str, low: int = 0) -> FormRow:
            bounds = NumberRange(low, MAX_POINTS_AWARD if key == "points" else MAX_AWARD)
            put = partial(draft.awards.__setitem__, key)
            return self.number_row(label, draft.awards[key], bounds, put, note)._replace(result=now)

        combat = f"{fields['experience']}, CEL {fields['CEL']}"
        magic = f"{fields['magic_experience']}, MEL {fields['MEL']}"
        spent = "To take coins away, press Enter and type a minus."
        return [
            award(
                "Combat experience",
                "experience",
                combat,
                self._next_level(c.factors["CEL"], "combat_levels"),
            ),
            *[
                award(
                    "Magic experience",
                    "magic_experience",
                    magic,
                    self._next_level(c.factors.get("MEL", 0), "magic_levels"),
                )
            ]
            * bool(c.path),
            self._level_gains_row(),
            award(
                "Characteristic points",
                "points",
                f"{points:,} to spend",
                "They are spent in step 2.",
            ),
            award(
                "Expertise",
                "expertise",
                f"{c.unspent_expertise:,} to spend",
                "It is spent in step 3.",
            ),
            award("Coins", "coins", f"{c.coins:,} {c.coin}", spent, -draft.sheet.coins),
        ]

    def _next_level(self, level: int, table: str) -> str:
        needs: tuple[int, ...] = getattr(self.book, table)
        if not 0 <= level < len(needs) - 1:
            return "The table has no higher level."
        return f"Level {level + 1} comes at {needs[level + 1]:,}{self.book.star(table)}."

    def _level_gains_row(self) -> FormRow:
        def put(answer: str) -> None:
            draft.takes_level_gains = answer == "Yes"

        draft, gains = self.build.draft, self.build.level_gains()
        amounts = f"{counted(gains.characteristic, 'point')} and {gains.expertise} expertise"
        note = f"For the new levels, the table of careers gives {amounts}. With No, it gives none."
        label = f"Level gains{self.book.star('careers')}"
        answer = "Yes" if draft.takes_level_gains else "No"
        row = self.option_row(label, answer, ("No", "Yes"), put, note)
        return row._replace(result="added below" * (any(gains) and draft.takes_level_gains))


class RaisesPage(SheetPage):
    step, tab, title, topic = 2, "Points", "Characteristic points", "points"
    columns = Columns(26, 4)

    def pool(self) -> PointPool:
        return self.build.point_pool()

    def heading(self) -> FormRow:
        return FormRow(f"{'Was':>17}", value="Current", result="Maximum")

    def status(self) -> str:
        return f"{self.pool().left} of {self.pool().total} left to spend"

    def step_rows(self) -> list[FormRow]:
        c, rows = self.build.draft.sheet, []
        for key, name in SCORES.items():
            label, note = f"{name:<14}{c.current[key]:>3}", self.texts("scores", key)
            rows.append(self.share_row(label, key, f"{c.maximum[key]:>7}", note, c.current[key]))
        return rows


class TrainingPage(SkillShopPage[RevisionBuild]):
    step = 3


class ChangesPage(SheetPage):
    step, tab, title, topic = 4, "Save", "Save", "changes"
    columns = Columns(24, 22)

    def open(self) -> None:
        super().open()
        self.recheck()

    def refresh(self) -> None:
        self.rows = [self.last_row(), *self.step_rows()]

    def last_row(self) -> FormRow:
        return FormRow("Save, and see the sheet", self.wizard.save)

    def step_rows(self) -> list[FormRow]:
        def put_temporary(text: str) -> None:
            self.put("temporary", read_score_changes(text))

        c, put_damage = self.build.draft.sheet, partial(self.put, "damage")
        damage = "The hit points lost, and not yet healed."
        temporary = "Such as S+2 A-1. They are noted on the sheet, and change no factor."
        changed = changes(c, self.build.finish())
        return [
            self.number_row(
                "Damage taken", c.damage, NumberRange(0, MAX_AWARD), put_damage, damage
            ),
            self.text_row(
                "Temporary modifiers", temporary_text(c), put_temporary, temporary, TEMPORARY_LENGTH
            ),
            self.notes_row(),
            *(
                FormRow(f"• {clip(name, 19)}", None, change, f"{name}: {change}.")
                for name, change in changed
            ),
        ]


ADVANCE_PAGES = (AwardsPage, RaisesPage, TrainingPage, ChangesPage)

"""The wizard's steps 1 to 4: race and sex, native scores, multipliers, age and station."""

from collections.abc import Iterable
from functools import partial

from textquest.chargen.rules.character_build import POOL_BASE
from textquest.chargen.rules.draft import DICE
from textquest.chargen.rules.point_pool import PointPool
from textquest.chargen.rules.terms import FIXED, RACES, SCORES, SEXES, TRAINED
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.step_page import ReferenceTable, StepPage
from textquest.chargen.text_sheet import signed
from textquest.ui.forms import Columns, FormRow
from textquest.ui.prompts import Prompt


class RacePage(StepPage):
    step, tab, title, topic = 1, "Race", "Race and sex", "origin"
    tables = ("modifiers",)
    columns = Columns(12, 7)

    def step_rows(self) -> list[FormRow]:
        draft = self.draft
        paths = " or ".join(self.build.available_paths())
        note = f"Paths of magic: {paths}{self.book.star('paths')}." if paths else ""
        put_race, put_sex = partial(setattr, draft, "race"), partial(setattr, draft, "sex")
        sexes = [sex.capitalize() for sex in SEXES]
        return [
            self.option_row("Race", draft.race, RACES, put_race, note),
            self.option_row("Sex", draft.sex.capitalize(), sexes, lambda s: put_sex(s.lower()), ""),
        ]

    def reference_table(self) -> ReferenceTable:
        def row(label: str, cells: Iterable[str]) -> str:
            return f"{label:<14}" + "".join(f"{cell:>4}" for cell in cells)

        modifiers = self.book.modifiers
        rows = [
            row(f"{race} {sex}", (signed(figures[key]) for key in TRAINED))
            for (race, sex), figures in modifiers.items()
        ]
        selected = list(modifiers).index((self.draft.race, self.draft.sex))
        heading = row(f"Modifiers{self.book.star('modifiers')}", TRAINED)
        return ReferenceTable(heading, rows, selected)


class NativeScoresPage(StepPage):
    step, tab, title, topic = 2, "Scores", "Native scores", "natives"
    tables = ("modifiers",)
    dice = tuple(SCORES)
    first_row = -1

    def heading(self) -> FormRow:
        modifier = f"Modifier{self.book.star('modifiers')}"
        return FormRow("", value="Roll", result=f"{modifier:<9}  Native")

    def status(self) -> str:
        return f"Total {sum(self.build.native().values())}"

    def step_rows(self) -> list[FormRow]:
        rows = []
        for key, native in self.build.native().items():
            modifier = signed(self.build.modifier(key)) if key in TRAINED else ""
            result, note = f"{modifier:>8}{native:>9}", self.texts("scores", key)
            row = self.die_row(SCORES[key], key, result, note)
            rows.append(row._replace(choose=partial(self._ask, key)))
        return [*rows, FormRow("Roll again", choose=self.roll)]

    def _ask(self, key: str) -> None:
        modifier, dice = self.build.modifier(key), DICE[key]
        rolls = NumberRange(dice.number, dice.highest)
        scores = NumberRange(max(rolls.low + modifier, 1), max(rolls.high + modifier, 1))

        def put(text: str) -> None:
            if text.startswith("="):
                self.draft.dice[key] = min(scores.read(text[1:].strip()) - modifier, rolls.high)
            else:
                self.draft.dice[key] = rolls.read(text)

        note = (
            f"Type your roll, from {rolls}. Or type = and the native score itself, from {scores}."
        )
        title = f"{SCORES[key]}: your own {dice}"
        roll = str(self.draft.dice[key])
        self.shell.push(Prompt(self.shell, title, roll, self.then_step_down(put), 9, note))


class MultipliersPage(StepPage):
    step, tab, title, topic = 3, "Multipliers", "Multipliers", "multipliers"
    tables = ("multipliers",)
    dice = ("pool", *(f"{key} multiplier" for key in FIXED))
    columns = Columns(25, 4)
    first_row = 1

    def pool(self) -> PointPool:
        return self.build.multiplier_pool()

    def status(self) -> str:
        return f"{self.pool().left / 2:g} of {self.pool().total // 2} left to share"

    def blocking_problem(self) -> str:
        left = self.pool().left
        return f"The whole pool must be used, and {left / 2:g} is left." if left else ""

    def step_rows(self) -> list[FormRow]:
        native, maximum = self.build.native(), self.build.maximum_before_events()
        rows = [self.die_row("Pool  (2d6)", "pool", f"+ {POOL_BASE} = {self.pool().total // 2}")]
        for key, name in SCORES.items():
            label, result = f"{name:<14}{native[key]:>3}  ×", f"= {maximum[key]:>3} at most"
            if key in TRAINED:
                rows.append(self.share_row(label, key, result, self.texts("scores", key), 0, True))
            else:
                die = f"{key} multiplier"
                note = f"For a {self.draft.dice[die]} on 1d10. Press Enter to type your own roll."
                row = self.die_row(label, die, result + self.book.star("multipliers"), note)
                rows.append(row._replace(value=f"{self.build.halves()[key] / 2:g}"))
        return rows


class StationPage(StepPage):
    step, tab, title, topic = 4, "Station", "Age and station", "station"
    tables = ("ages", "stations")
    dice = ("age", "station")
    columns = Columns(10, 4)
    first_row = -1

    def heading(self) -> FormRow:
        return FormRow("", value="Roll", result=f"{'':<25}Points")

    def status(self) -> str:
        return f"{self.build.increase_pool().total} points for increases"

    def step_rows(self) -> list[FormRow]:
        station = self.build.station()
        years = f"{self.build.age()} years{self.book.star('ages')}"
        rank = f"{station.rank}, {station.title} ({station.coin}){self.book.star('stations')}"
        points = self.build.increase_pool().total - station.points
        return [
            self.die_row("Age", "age", f"{years:<28}{points:>3}"),
            self.die_row("Station", "station", f"{rank:<28}{station.points:>3}"),
        ]

    def reference_table(self) -> ReferenceTable:
        def row(roll: str, station: str, coin: str, points: object) -> str:
            return f"{roll:>12}   {station:<16}{coin:<9}{points:>6}"

        bands = self.book.stations.bands
        rows = [
            row(f"{low}-{high}", f"{station.rank}, {station.title}", station.coin, station.points)
            for low, high, station, _ in bands
        ]
        selected = [band.value for band in bands].index(self.build.station())
        heading = row("Roll", f"Station{self.book.star('stations')}", "Coin", "Points")
        return ReferenceTable(heading, rows, selected)

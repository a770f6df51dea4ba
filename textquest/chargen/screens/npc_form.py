"""The form that makes a batch of non-player characters."""

from collections.abc import Sequence
from functools import partial

from textquest.chargen.roster import Roster, RosterEntry
from textquest.chargen.rules.npc import NpcSpec, make_npcs, races_for
from textquest.chargen.rules.terms import HIGHEST_LEVEL, SEXES
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.base_screen import GENERATOR_SKY, HOUSE_LABEL
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.roster_screen import RosterScreen
from textquest.core.geometry import clamp
from textquest.core.rng import fresh_seed
from textquest.core.text import counted
from textquest.ui.background_jobs import ProgressPopup, ReportProgress
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item, cycled
from textquest.ui.shell import Shell

RANGES = {"level": NumberRange(0, HIGHEST_LEVEL), "count": NumberRange(1, 100)}


class NpcForm(MenuScene):
    title = "Non-player characters"
    width = 66
    sky = GENERATOR_SKY

    def __init__(self, shell: Shell, tables: ActiveTables) -> None:
        super().__init__(shell)
        self._book = tables.book
        self._words = {"role": "", "race": "", "sex": ""}
        self._numbers = {"level": NpcSpec().level, "count": 5}

    def text(self) -> str:
        text = "They are rolled and trained as anyone is, and then equipped."
        return f"{text}\n{HOUSE_LABEL}" if self._book.star("roles") else text

    def items(self) -> Sequence[Item]:
        book, role = self._book, self._words["role"]
        roles = [role] if role else book.roles
        races = list(dict.fromkeys(race for one in roles for race in races_for(book, one)))
        if self._words["race"] not in races:
            self._words["race"] = ""
        skills = ", ".join(book.roles[role].skills[:4]) if role else "A mixture of all the roles"
        making = f"Make {counted(self._numbers['count'], 'character')}"
        return [
            self._option(f"Role{book.star('roles')}", "role", [*book.roles], f"{skills}."),
            self._number("Level", "level", "Their CEL or, for magic users, their MEL."),
            self._option("Race", "race", races),
            self._option("Sex", "sex", SEXES),
            self._number("How many", "count", "For more, use `textquest chargen npc`."),
            Item(making, self._make, note="They are added to the roster."),
        ]

    def _option(self, label: str, key: str, choices: Sequence[str], note: str = "") -> Item:
        options, value = ["", *choices], self._words[key]

        def adjust(step: int) -> None:
            self._words[key] = cycled(options, value, step)

        return Item(label, None, value.capitalize() or "Any", note, adjust)

    def _number(self, label: str, key: str, note: str) -> Item:
        bounds, value = RANGES[key], self._numbers[key]
        put = partial(self._numbers.__setitem__, key)
        ask = partial(bounds.ask, self.shell, label, note, value, put)
        return Item(label, ask, str(value), note, lambda n: put(clamp(value + n, *bounds[:2])))

    def _make(self) -> None:
        shell, count, words = self.shell, self._numbers["count"], self._words
        spec = NpcSpec(words["role"], self._numbers["level"], words["race"], words["sex"])

        def make(report: ReportProgress) -> list[RosterEntry]:
            roster, paths = Roster(shell.folder), set()
            for done, character in enumerate(make_npcs(self._book, spec, count, fresh_seed())):
                report(done / count, character.name)
                paths.add(roster.add(character))
            return [entry for entry in roster.search() if entry.path in paths]

        def show(made: list[RosterEntry]) -> None:
            shell.replace(RosterScreen(shell, only=made))

        shell.push(ProgressPopup(shell, self.title, make, show))

"""The table of skills, and those that refer to it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from textquest.chargen.rules.rule_book import (
    AREAS,
    BONUSES,
    FAMILIES,
    GROUPS,
    RACES,
    SCORES,
    TRAINED,
    Knowledge,
    Lesson,
    Link,
    MagicPath,
    Role,
    Skill,
)
from textquest.chargen.tables.cell_parsers import (
    complete,
    formula_in,
    keyed,
    list_in,
    name_in,
    number_in,
)
from textquest.chargen.tables.table_files import Shelf
from textquest.core.errors import unknown
from textquest.store.csv_table import CsvRow

WRITTEN, KIND = "written", "kind"
MOST_COST = 9_999
HIGHEST_LEVEL = 99


class SkillTables:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._starts = complete(
            shelf,
            "starting_levels",
            GROUPS,
            lambda row: row.choice("group", GROUPS),
            lambda row: number_in(row, "level", 0, HIGHEST_LEVEL),
        )
        self.skills = keyed(shelf.filled("skills"), lambda row: name_in(row, "name"), self._skill)
        self._spellings = {name.casefold(): name for name in self.skills}
        for name, row in self._rows_by_skill("weapons"):
            self._amend(name, weapons=list_in(row, "weapons"))
        for name, row in self._rows_by_skill("courses"):
            cost = number_in(row, "cost", 0, MOST_COST)
            self._amend(name, course=name_in(row, "course"), course_cost=cost)
        for name, row in self._rows_by_skill("skill_notes"):
            self._amend(name, about=row.text("about"), **self._naming(name, row))
        for name, row in self._rows_by_skill("links"):
            if other := self._find(row, row.text("brings"), "links"):
                link = Link(other, row.within("bonus", 0, HIGHEST_LEVEL))
                if other == name or (self.skills[other].tongues and not link.bonus):
                    raise row.error(f"{name} can't bring {other}; expected another, with no tongue")
                self._amend(name, links=(*self.skills[name].links, link))

    def common_knowledge(self) -> Iterator[Knowledge]:
        for row in self._shelf.rows("common_knowledge"):
            race = row.choice("race", RACES) if row.text("race") else ""
            low = number_in(row, "low")
            stations = range(low, number_in(row, "high", low) + 1)
            lessons = (self._lesson(row, text) for text in alternatives(row.text("skill")))
            if options := tuple(filter(None, lessons)):
                yield Knowledge(race, stations, options)

    def roles(self, paths: Mapping[str, MagicPath]) -> dict[str, Role]:
        def role(row: CsvRow) -> Role:
            skills = (self._find(row, name, "roles") for name in list_in(row, "skills"))
            return Role(
                row.within("station", 0, 99),
                row.choices("favors", "characteristic", TRAINED),
                {area: number_in(row, area, 1, 99) for area in AREAS},
                row.choice("path", paths) if row.text("path") else "",
                tuple(filter(None, skills)),
            )

        return keyed(self._shelf.filled("roles"), lambda row: name_in(row, "role").lower(), role)

    def _skill(self, row: CsvRow) -> Skill:
        group = row.choice("group", GROUPS)
        return Skill(
            name_in(row, "name"),
            group,
            number_in(row, "cost", 1, MOST_COST),
            number_in(row, "next_level_factor", 1, MOST_COST),
            formula_in(row, "max_el", (*SCORES, *BONUSES)),
            row.text("source"),
            self._starts[group],
        )

    def _amend(self, name: str, **changes: Any) -> None:
        self.skills[name] = evolve(self.skills[name], **changes)

    def _rows_by_skill(self, table: str) -> Iterator[tuple[str, CsvRow]]:
        for row in self._shelf.rows(table):
            if name := self._find(row, row.text("skill"), table):
                yield name, row

    def _find(self, row: CsvRow, text: str, table: str) -> str:
        """If the user has struck a skill out, our own tables just do without it."""
        own = self._shelf.own
        name = self._spellings.get(text.casefold(), "")
        if not name and (f"{table}.csv" in own or "skills.csv" not in own):
            raise row.error(unknown("skill", text, self.skills))
        return name

    def _naming(self, name: str, row: CsvRow) -> dict[str, tuple[str, ...]]:
        if not row.text("names"):
            return {}
        names = row.choice("names", (*FAMILIES, WRITTEN, KIND))
        if names == KIND:
            return {"kinds": self.skills[name].weapons, "weapons": ()}
        families = FAMILIES[:2] if names == WRITTEN else (names,)
        rows = self._shelf.rows("languages")
        tongues = [name_in(r, "tongue") for r in rows if r.choice("family", FAMILIES) in families]
        if not tongues:
            raise self._shelf.error("languages", f"there is no {families[0]} tongue")
        return {"tongues": tuple(tongues)}

    def _lesson(self, row: CsvRow, text: str) -> Lesson | None:
        name, _, kind = map(str.strip, text.partition(":"))
        if not (name := self._find(row, name, "common_knowledge")):
            return None
        if (tongues := self.skills[name].tongues) and not kind:
            raise row.error(f"{name} must name its tongue, as in '{name}: {tongues[0]}'")
        return Lesson(name, kind)


def alternatives(text: str) -> list[str]:
    return re.split(" or ", text, flags=re.IGNORECASE)

"""From the tables to the rule book. Every mistake is found here, and none in play."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product
from typing import TypeVar

from textquest.chargen.rules import rule_book
from textquest.chargen.rules.factors import FORMULAS, MAGIC_FORMULAS
from textquest.chargen.rules.rule_book import (
    AREAS,
    BONUSES,
    FIXED,
    RACES,
    SCORES,
    SEXES,
    TRAINED,
    Entry,
)
from textquest.chargen.tables.cell_parsers import (
    chart,
    complete,
    counted,
    formula_in,
    keyed,
    list_in,
    name_in,
    number_in,
)
from textquest.chargen.tables.skills import MOST_COST, SkillTables, alternatives
from textquest.chargen.tables.table_files import TABLES, Shelf
from textquest.core import limits
from textquest.core.errors import UnknownName, match_name
from textquest.store.csv_table import CsvRow

T = TypeVar("T")
MOST_MULTIPLIER = 20
MOST_CHANGE = 50  # Of a modifier or an event.
MOST_GAIN = 99_999


def load_book(shelf: Shelf) -> rule_book.Book:
    skill_tables = SkillTables(shelf)
    paths = keyed(shelf.rows("paths"), lambda row: name_in(row, "path"), _path)
    ages = chart(shelf.filled("ages"), 1, 100, _age)
    stations = chart(shelf.filled("stations"), 1, 100, _station)
    most_points = max(b.value.points for b in ages.bands)
    most_points += max(b.value.points for b in stations.bands)
    increases = counted(shelf, "increases", "points", -(-most_points // len(AREAS)))
    return rule_book.Book(
        modifiers=_by_race_and_sex(shelf, "modifiers", _modifiers),
        multipliers=chart(shelf.filled("multipliers"), 1, 10, _multipliers),
        ages=ages,
        stations=stations,
        increases=tuple({a: number_in(row, a, 0, MOST_GAIN) for a in AREAS} for row in increases),
        bonuses=chart(shelf.filled("bonuses"), 0, 100, lambda r: number_in(r, "bonus", -99, 99)),
        combat_levels=_levels(shelf, "combat_levels"),
        magic_levels=_levels(shelf, "magic_levels"),
        factors=_factors(shelf),
        mana=dict(_mana(shelf)),
        heights=_by_race_and_sex(shelf, "heights", lambda row: _entry(row, "inches")),
        weights=chart(shelf.filled("weights"), 2, 20, _physique),
        movement=complete(shelf, "movement", RACES, _race, lambda row: _entry(row, "base")),
        events=chart(shelf.filled("events"), 1, 100, _event),
        skills=skill_tables.skills,
        common_knowledge=tuple(skill_tables.common_knowledge()),
        paths=paths,
        spells=keyed(shelf.rows("spells"), lambda r: name_in(r, "spell"), _spell_reader(paths)),
        roles=skill_tables.roles(paths),
        careers=tuple(map(_career, counted(shelf, "careers", "level", rule_book.HIGHEST_LEVEL))),
        names=_by_race_and_sex(shelf, "names", _names),
        sources={table: rule_book.least_sure(*shelf.sources(table)) for table in TABLES},
    )


def _race(row: CsvRow) -> str:
    return row.choice("race", RACES)


def _by_race_and_sex(
    shelf: Shelf, table: str, value: Callable[[CsvRow], T]
) -> dict[tuple[str, str], T]:
    def key(row: CsvRow) -> tuple[str, str]:
        return _race(row), row.choice("sex", SEXES)

    return complete(shelf, table, product(RACES, SEXES), key, value)


def _for_each_race(row: CsvRow) -> dict[str, int]:
    return {race: number_in(row, race.lower(), 1, 9_999) for race in RACES}


def _entry(row: CsvRow, column: str) -> Entry[int]:
    return Entry(number_in(row, column, 0, 999), row.text("source"))


def _modifiers(row: CsvRow) -> dict[str, int]:
    return {key: row.within(key.lower(), -MOST_CHANGE, MOST_CHANGE) for key in TRAINED}


def _multipliers(row: CsvRow) -> dict[tuple[str, str], int]:
    return {(race, key): _halves(row, f"{race}_{key}".lower()) for race in RACES for key in FIXED}


def _halves(row: CsvRow, column: str) -> int:
    found = re.fullmatch(r"(\d{1,2})(?:[.,]([05])0*)?", row.text(column))
    halves = 2 * int(found[1]) + (found[2] == "5") if found else 0
    if not 2 <= halves <= 2 * MOST_MULTIPLIER:
        expected = f"expected 1 to {MOST_MULTIPLIER}, in steps of 0.5"
        raise row.error(f"{column} is {row.text(column)[:40]!r}; {expected}")
    return halves


def _age(row: CsvRow) -> rule_book.Age:
    return rule_book.Age(_for_each_race(row), number_in(row, "points", 0, 999))


def _station(row: CsvRow) -> rule_book.Station:
    rank, points = number_in(row, "station", 0, 99), number_in(row, "points", 0, 999)
    return rule_book.Station(rank, name_in(row, "title"), name_in(row, "coin"), points)


def _physique(row: CsvRow) -> rule_book.Physique:
    return rule_book.Physique(name_in(row, "build"), _for_each_race(row))


def _levels(shelf: Shelf, table: str) -> tuple[int, ...]:
    rows = counted(shelf, table, "level", rule_book.HIGHEST_LEVEL)
    if first := number_in(rows[0], "experience"):
        raise rows[0].error(f"experience is {first}; expected 0 for level 0")
    for before, row in pairwise(rows):
        if (amount := number_in(row, "experience")) <= (least := before.number("experience")):
            raise row.error(f"experience is {amount}; expected more than the last level's {least}")
    return tuple(row.number("experience") for row in rows)


def _factors(shelf: Shelf) -> dict[str, rule_book.Factor]:
    keys = (*FORMULAS, *MAGIC_FORMULAS)

    def factor(row: CsvRow) -> rule_book.Factor:
        key = row.choice("key", keys)
        earlier = FORMULAS[: keys.index("MDV" if key.startswith("MDV") else key)]
        names = (*SCORES, *BONUSES, "CEL", "MEL", "Base", "Prime", *earlier)
        formula = formula_in(row, "formula", names)
        least = row.number("least") if row.text("least") else None
        name, about = name_in(row, "name"), row.text("about")
        return rule_book.Factor(name, formula, least, about, row.text("source"))

    return complete(shelf, "factors", keys, lambda row: row.choice("key", keys), factor)


def _mana(shelf: Shelf) -> Iterator[tuple[str, rule_book.Chart[int]]]:
    for of, low in (firsts := {"W": 1, "MEL": 0}).items():
        if not (rows := [row for row in shelf.rows("mana") if row.choice("of", firsts) == of]):
            raise shelf.error("mana", f"there are no rows for {of}")
        yield of, chart(rows, low, low, lambda row: number_in(row, "mana"))


def _event(row: CsvRow) -> rule_book.Event:
    try:
        names = filter(None, alternatives(row.text("characteristic")))
        scores = tuple(match_name("characteristic", name, SCORES) for name in names)
    except UnknownName as error:
        raise row.error(str(error)) from None
    change = row.within("change", -MOST_CHANGE, MOST_CHANGE)
    gift_from = row.within("gift_from", 0, rule_book.HIGHEST_SCORE)
    if (change or gift_from) and not scores:
        raise row.error("characteristic is empty; expected the one that this event changes")
    name, text, gift = name_in(row, "event"), row.text("text"), row.text("gift")
    return rule_book.Event(name, text, scores, change, gift, gift_from, row.text("source"))


def _path(row: CsvRow) -> rule_book.MagicPath:
    races, orientations = row.choices("races", "race", RACES), list_in(row, "orientations")
    if not races or not orientations:
        empty = "orientations" if races else "races"
        raise row.error(f"{empty} is empty; expected one or more, joined by +")
    prime, cost = row.choice("prime", SCORES), number_in(row, "cost", 0, MOST_COST)
    return rule_book.MagicPath(prime, races, orientations, cost, row.text("about"))


def _spell_reader(paths: Mapping[str, rule_book.MagicPath]) -> Callable[[CsvRow], rule_book.Spell]:
    return lambda row: rule_book.Spell(
        name_in(row, "spell"),
        row.choices("paths", "path", paths),
        number_in(row, "mel", 0, 99),
        number_in(row, "mana", 0, 999),
        number_in(row, "cost", 1, MOST_COST),
        row.text("about"),
        row.text("source"),
    )


def _career(row: CsvRow) -> rule_book.Career:
    return rule_book.Career(
        *(number_in(row, column, 0, MOST_GAIN) for column in rule_book.Career._fields)
    )


def _names(row: CsvRow) -> rule_book.Names:
    names = rule_book.Names(list_in(row, "given"), list_in(row, "family"))
    if not names.given:
        raise row.error("given is empty; expected one or more names, joined by +")
    longest = " ".join(max(part, key=len) for part in names if part)
    if len(longest) > limits.NAME_LENGTH:
        raise row.error(f"{longest[:60]!r} is over the limit of {limits.NAME_LENGTH} characters")
    return names

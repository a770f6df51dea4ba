"""The character sheet as text, from a template of numbered codes."""

import re
from collections.abc import Iterable, Iterator, Mapping

from textquest.canvas.text_width import pad, width, wrap
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.terms import BONUSES, HOUSE, SCORES, house_star
from textquest.chargen.tables.table_files import TABLES, TEXT_TEMPLATE, TableFiles
from textquest.core.errors import BadFile
from textquest.core.text import printable

WIDTH = 74
CODE = re.compile(r"@(@|\w?\d+|)(<+|>+|)")
COMMENT = "#"
DETAIL_FIELDS = (
    *("name", "race", "sex", "age", "station", "height", "weight", "money", "calling"),
    "experience",
)
FACTOR_FIELDS = (
    *BONUSES,
    *("CEL", "HPV", "OCV", "DCV", "dodge", "movement", "ML", "MDV", "energy", "healing"),
    *("influence", "portage", "poison", "MEL", "casting", "mana_regained"),
    *("magic_experience", "path"),
)
GRIDS = ("native", "multiplier", "current", "maximum")
BLOCKS = ("skills", "spells", "events", "notes", "sources")
CODES = {
    f"{number:02}": field
    for first, fields in (
        (1, DETAIL_FIELDS),
        (11, [f"{grid} {key}" for grid in GRIDS for key in SCORES]),
        (51, FACTOR_FIELDS),
        (81, BLOCKS),
    )
    for number, field in enumerate(fields, first)
}
MAGIC_ONLY = ("MEL", "casting", "mana_regained", "magic_experience", "path", "spells")
FACTOR_NAMES = {"casting": "casting ability", "mana_regained": "mana regained"}


class TextTemplate:
    def __init__(self, files: TableFiles) -> None:
        file, source = files.text(TEXT_TEMPLATE)
        self._lines: list[str] = []
        for number, line in enumerate(source.expandtabs().split("\n"), 1):
            if not line.startswith(COMMENT):
                if problem := _template_error(line):
                    raise BadFile(file, problem, number)
                self._lines.append(printable(line))
        if not any(map(_fields_in, self._lines)):
            raise BadFile(file, "there are no codes, such as @01, so every sheet would be alike", 1)

    def fill(self, character: Character) -> str:
        """Return a character's sheet, leaving out each paragraph whose codes are all empty."""
        values = fields_of(character)
        blocks = _block_lines(character)
        paragraphs = []
        for paragraph in "\n".join(self._lines).strip("\n").split("\n\n"):
            fields = _fields_in(paragraph)
            if not fields or any(values.get(field) or blocks.get(field) for field in fields):
                lines = (_fill_line(line, values, blocks) for line in paragraph.split("\n"))
                paragraphs.append("\n".join(part.rstrip() for line in lines for part in line))
        return "\n\n".join(paragraphs) + "\n"


def fields_of(character: Character) -> dict[str, str]:
    """Return the text of each one-line field of a sheet, starred if a house table gave it."""
    c = character

    def starred(value: object, origin: str) -> str:
        return f"{value}{house_star(c.sources.get(origin))}"

    values = dict.fromkeys(MAGIC_ONLY, "") | {
        "name": c.name,
        "race": c.race,
        "sex": c.sex.capitalize(),
        "age": starred(c.age, "ages"),
        "station": starred(f"{c.station}, {c.station_title}", "stations"),
        "height": starred(feet_and_inches(c.height), "heights"),
        "weight": starred(f"{c.weight} lb", "weights"),
        "money": starred(f"{c.coins:,} {c.coin}", "increases"),
        "calling": c.role.capitalize() or c.path or "Adventurer",
        "experience": f"{c.experience:,}",
    }
    for key, number in c.factors.items():
        values[key] = starred(signed(number) if key in BONUSES else number, key)
    grids: tuple[Mapping[str, float], ...] = c.native, c.multipliers, c.current, c.maximum
    for grid, scores in zip(GRIDS, grids, strict=True):
        values |= {f"{grid} {key}": f"{score:g}" for key, score in scores.items()}
    if c.path:
        values["path"] = starred(f"{c.path}, {c.orientation}", "paths")
        values["magic_experience"] = f"{c.magic_experience:,}"
    return values


def notes_of(character: Character) -> list[str]:
    unspent = (
        ("Characteristic points", character.unspent_points),
        ("Expertise", character.unspent_expertise),
    )
    notes = [f"{what} not yet spent: {points}." for what, points in unspent if points]
    return notes + (character.notes.split("\n") if character.notes else [])


def source_notes(character: Character) -> list[str]:
    """Return a sheet's credits, and its notes on which figures are not from the book."""

    def named(source: str) -> str:
        keys = [key for key, origin in character.sources.items() if origin == source]
        return ", ".join(_source_title(key) for key in keys)

    found = {line.source for line in character.lines}
    house = [named(HOUSE), "and whatever else is starred" * (HOUSE in found)]
    notes = []
    if tables := ", ".join(filter(None, house)):
        advice = "To replace them with the book's, see Charts in the generator."
        notes.append(f"* House tables, not the official rules: {tables}. {advice}")
    if inferred := named("inferred"):
        notes.append(f"Inferred from published sheets: {inferred}.")
    variant = ", with skill figures from Burton Choinski's variation" * ("variant" in found)
    credit = f"Powers & Perils is by Avalon Hill (1983). After Scott Adams' generator{variant}."
    return [*notes, credit]


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def feet_and_inches(inches: int) -> str:
    return "{}'{}\"".format(*divmod(inches, 12))


def _source_title(key: str) -> str:
    if key not in TABLES:
        return FACTOR_NAMES.get(key, key)
    title = TABLES[key].title
    return title if title[1] == " " else title.lower()


def _fields_in(text: str) -> list[str]:
    return [CODES[code] for code, _ in CODE.findall(text) if code in CODES]


def _template_error(line: str) -> str:
    for found in CODE.finditer(line):
        code = found[1]
        if code not in CODES and code != "@":
            last = f"@{50 + len(FACTOR_FIELDS)}, @81 to @{80 + len(BLOCKS)}"
            return f"unknown code @{code[:9]}; expected @01 to {last}, or @@ for the sign itself"
        if CODES.get(code) in BLOCKS and line.strip() != f"@{code}":
            return f"@{code} is the {CODES[code]}, and must have its line to itself"
    return ""


def _fill_line(line: str, values: dict[str, str], blocks: dict[str, list[str]]) -> list[str]:
    def value(found: re.Match[str]) -> str:
        code, padding = found.groups()
        if code == "@":
            return code + padding
        text, room = values[CODES[code]], len(found[0]) * bool(padding)
        if not padding.startswith(">"):
            return pad(text, room)
        # A star hangs in the last column, so that the digits line up with or without one.
        text += " " * (not text.endswith("*"))
        return " " * (room - width(text)) + text

    if (block := CODES.get(line.strip()[1:], "")) in blocks and "@" in line:
        return [line[: line.index("@")] + text for text in blocks[block]]
    return [CODE.sub(value, line)]


def _block_lines(c: Character) -> dict[str, list[str]]:
    skills = []
    for s in c.skills:
        levels = f"{s.level:>5} {s.max_level:>3} {s.next_cost or '-':>4}"
        skills.append((s.name + house_star(s.source), levels, s.notes))
    spells = [(s.name + house_star(s.source), f"{s.mana:>4}", s.about) for s in c.spells]
    return {
        "skills": [*_table_lines(("", "Level Max Next", "Notes"), skills)],
        "spells": [*_table_lines(("", "Mana", "Effect"), spells)],
        "events": _wrap_indented(f"{e.name}{house_star(e.source)}: {e.text}" for e in c.events),
        "notes": wrap("\n".join(notes), WIDTH) if (notes := notes_of(c)) else [""],
        "sources": _wrap_indented(source_notes(c)),
    }


def _table_lines(heads: tuple[str, str, str], rows: list[tuple[str, str, str]]) -> Iterator[str]:
    names = min(max((width(row[0]) for row in rows), default=0), WIDTH // 2)
    for name, figures, words in [heads, *rows] if rows else ():
        start = f"{pad(name, names)} {figures}  "
        for line in wrap(words, max(WIDTH - width(start), 10)):
            yield start + line
            start = " " * width(start)


def _wrap_indented(paragraphs: Iterable[str]) -> list[str]:
    return [
        "  " * bool(at) + line
        for text in paragraphs
        for at, line in enumerate(wrap(text, WIDTH - 2))
    ]

"""Exporting a character sheet as text, HTML or JSON."""

import html
import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from textquest.chargen.character_files import CHARACTER_FILE_PATTERN, character_data
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.terms import BONUSES, SCORES, house_star
from textquest.chargen.sheet_fields import (
    equipment_of,
    fields_of,
    notes_of,
    skill_notes,
    source_notes,
)
from textquest.chargen.tables.table_files import HTML_TEMPLATE, TableFiles
from textquest.chargen.text_sheet import TextTemplate
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Json

NEXT_PAGE = "\f\n"


def export_sheet(files: TableFiles, character: Character, kind: str) -> str:
    if kind == "json":
        return json.dumps(character_data(character), indent=2, ensure_ascii=False) + "\n"
    return as_html(files, [character]) if kind == "html" else TextTemplate(files).fill(character)


def is_export_of(character: Character, kind: str, data: bytes) -> bool:
    """Return whether `data` looks like an earlier export of this character, of this kind."""
    text = data.decode(errors="replace")
    if kind == "json":
        return text.startswith("{") and json.dumps(character.name, ensure_ascii=False) in text
    return character.name in html.unescape(text) and not CHARACTER_FILE_PATTERN.search(text)


class LazySheets(Sequence[Json]):
    """The HTML template's `sheets`, made anew on each pass so that none is held in memory."""

    def __init__(self, characters: Callable[[], Iterator[Character]], count: int) -> None:
        self._characters, self._count = characters, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Json]:
        return map(_template_data, self._characters())

    def __getitem__(self, index: Any) -> Any:
        return self._first if index == 0 else self._all[index]

    @cached_property
    def _first(self) -> Json:
        return next(iter(self))

    @cached_property
    def _all(self) -> list[Json]:
        """Every sheet in a list, which only a template that indexes the sheets needs."""
        return list(self)


def as_html(files: TableFiles, characters: Sequence[Character]) -> str:
    return "".join(html_pieces(files, LazySheets(characters.__iter__, len(characters))))


def html_pieces(files: TableFiles, sheets: LazySheets) -> Iterator[str]:
    """Yield the sheets' HTML in pieces. The template is sandboxed, and sees only their data."""
    import jinja2.sandbox

    file, source = files.text(HTML_TEMPLATE)
    if not source.strip():
        raise BadFile(file, "the template is empty; delete it to use the built-in one", 1)
    environment = jinja2.sandbox.ImmutableSandboxedEnvironment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["star"] = house_star
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "default": list}
    try:
        template = environment.from_string(source)
        yield from template.generate(sheets=sheets, scores=SCORES, bonuses=BONUSES)
    except TextquestError:  # Such an error comes from making a character, not from the template.
        raise
    except jinja2.TemplateSyntaxError as error:
        raise BadFile(file, f"the template is broken: {error.message}", error.lineno) from None
    except Exception as error:  # A template's expressions can fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        problem = str(error).replace("'dict object' has no attribute", "there is no field")
        raise BadFile(file, f"the template is broken: {problem}", (lines or [None])[-1]) from None


def _template_data(character: Character) -> Json:
    data = character_data(character)
    for skill, line in zip(data["skills"], character.skills, strict=True):
        skill["notes"] = skill_notes(character, line)
    lists = {key: data[key] for key in ("skills", "spells", "events")}
    lists["equipment"] = equipment_of(character)
    lists["skill_notes_source"] = character.sources.get("skill_notes")
    words = {"notes": notes_of(character), "sources": source_notes(character)}
    return {**fields_of(character), **lists, **words}

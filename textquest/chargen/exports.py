"""A sheet on its way out: as text, as HTML or as JSON."""

import json
import traceback
from collections.abc import Sequence

from textquest.chargen.records import character_data
from textquest.chargen.rules.book import BONUSES, SCORES, mark
from textquest.chargen.rules.character import Character
from textquest.chargen.sheet import TextTemplate, fields_of, notes_of, provenance
from textquest.chargen.tables.shelf import HTML_TEMPLATE, Shelf
from textquest.core.errors import BadFile
from textquest.core.game import Json

SUFFIXES = {"text": ".txt", "html": ".html", "json": ".json"}
NEXT_PAGE = "\f\n"


def exported(shelf: Shelf, character: Character, form: str) -> str:
    if form == "json":
        return json.dumps(character_data(character), indent=2, ensure_ascii=False) + "\n"
    return as_html(shelf, [character]) if form == "html" else TextTemplate(shelf).fill(character)


def as_html(shelf: Shelf, characters: Sequence[Character]) -> str:
    """One page for each. The template can reach nothing but the figures that it is given."""
    import jinja2.sandbox

    file, source = shelf.text(HTML_TEMPLATE)
    if not source.strip():
        raise BadFile(file, "the template is empty; delete it to use the built-in one", 1)
    environment = jinja2.sandbox.ImmutableSandboxedEnvironment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["star"] = mark
    sheets = [*map(_sheet, characters)]
    try:
        return environment.from_string(source).render(sheets=sheets, scores=SCORES, bonuses=BONUSES)
    except jinja2.TemplateSyntaxError as error:
        raise BadFile(file, f"the template is broken: {error.message}", error.lineno) from None
    except Exception as error:  # A template's expressions can fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        problem = str(error).replace("'dict object' has no attribute", "there is no field")
        raise BadFile(file, f"the template is broken: {problem}", (lines or [None])[-1]) from None


def _sheet(character: Character) -> Json:
    data = character_data(character)
    lists = {key: data[key] for key in ("skills", "spells", "events")}
    words = {"notes": notes_of(character), "sources": provenance(character)}
    return {**fields_of(character), **lists, **words}

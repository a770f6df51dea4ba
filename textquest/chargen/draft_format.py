"""The JSON format in which an unfinished character is stored as a draft."""

import json
from pathlib import Path
from typing import NamedTuple

import cattrs

from textquest.chargen.rules.draft import DICE, CharacterDraft
from textquest.chargen.rules.terms import AREAS, RACES, SEXES, TRAINED
from textquest.core.errors import NewerFile
from textquest.store.save_file import DamagedFile

FORMAT = 1


class WizardState(NamedTuple):
    draft: CharacterDraft
    page: int = 0
    reached: int = 0  # This is the furthest page that the user has seen.


def dump_draft(state: WizardState) -> str:
    data = state._asdict() | {"draft": cattrs.unstructure(state.draft)}
    return json.dumps({"format": FORMAT, **data})


def parse_draft(file: Path, text: str) -> WizardState:
    damage = DamagedFile(file, "the draft is damaged: a field is missing or wrong")
    try:
        data = json.loads(text)
        NewerFile.check(file, data["format"], FORMAT)
        draft = cattrs.structure(data["draft"], CharacterDraft)
        state = WizardState(draft, int(data["page"]), int(data["reached"]))
    except (ValueError, LookupError, TypeError, cattrs.BaseValidationError):
        raise damage from None
    if not (
        draft.race in RACES
        and draft.sex in SEXES
        and all(d.number <= draft.dice.get(name, 0) <= d.highest for name, d in DICE.items())
        and ({*draft.halves}, {*draft.raises}, {*draft.increases})
        == ({*TRAINED}, {*TRAINED}, {*AREAS})
    ):
        raise damage
    return state

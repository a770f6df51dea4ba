"""Characters, tables and screens, set up for the generator's tests."""

import re
from functools import cache

from attrs import evolve

from textquest.chargen.draft_format import WizardState
from textquest.chargen.exports import export_sheet
from textquest.chargen.roster import Roster
from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.draft import CharacterDraft
from textquest.chargen.rules.npc import NpcSpec, make_npcs
from textquest.chargen.rules.terms import SCORES
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.wizard import PAGES, Wizard
from textquest.chargen.tables.table_files import TableFiles, copy_for_editing

GENERATOR = "Powers & Perils"


@cache
def built_in_tables():
    return ActiveTables.of(TableFiles())


def book():
    return built_in_tables().book


def scores(text):
    return dict(zip(SCORES, map(int, text.split()), strict=True))


def npc(role="fighter", race="Human", **changes):
    return evolve(next(make_npcs(book(), NpcSpec(role, race=race), 1, seed=1)), **changes)


def add_to_roster(saves, *characters):
    roster = Roster(saves)
    for character in characters:
        path = roster.add(character)
    return path


def edit_table(saves, file, old, new):
    """Change a line of the user's own copy of a table, and return the file and line number."""
    path = copy_for_editing(saves, file)
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return path, text[: text.index(old)].count("\n") + 1


def sample_build(**choices):
    """Return a human commoner who rolled 12 for every score and has 340 expertise to spend."""
    build = CharacterBuild(book(), draft := evolve(CharacterDraft.seeded(1), **choices))
    draft.dice |= dict.fromkeys(SCORES, 12) | {"pool": 10, "age": 80, "station": 20}
    draft.increases |= {"characteristic": 20, "experience": 16, "expertise": 17, "coins": 10}
    build.multiplier_pool().fill()
    build.point_pool().fill()
    build.fit_choices()
    return build


def open_step(player, title, build=None):
    """Open the generator at the page with this title, with all before it done."""
    page = [page.title for page in PAGES].index(title)
    build = build or sample_build()
    player.choose(GENERATOR)
    wizard = Wizard(player.shell, built_in_tables(), WizardState(build.draft, page, page), None)
    wizard.begin()
    player.open(wizard)
    return build.draft


def go_to(player, label):
    """Select a line of a step or of a list."""
    for _ in range(90):
        if f"│ ▸ {label}" in player.text:
            return
        player.send("\x1b[B")
    raise AssertionError(f"there is no line {label!r}:\n{player.text}")


def sheet_words(character, form="text"):
    """Return a sheet's words and figures, without its markup or its line breaks."""
    text = export_sheet(TableFiles(), character, form)
    return " ".join(re.sub("<[^>]*>", " ", re.sub("</?span[^>]*>", "", text)).split())

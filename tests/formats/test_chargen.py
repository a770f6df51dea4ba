"""The generator's characters and drafts in formats 1 and 2. See saves/formats/README.md."""

import json
import shutil

from attrs import evolve

from tests.chargen.sample_characters import book
from tests.support.commands import ROOT, run
from textquest.chargen.character_files import character_data, read_sheet
from textquest.chargen.draft_format import dump_draft, parse_draft
from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.revision import RevisionBuild
from textquest.chargen.rules.skill_shop import ShopOrder
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import TableFiles
from textquest.store.drafts import read_draft

V1, V3 = (ROOT / "saves/formats" / name / "player" for name in ("v1", "v3"))
CHARACTER = "chargen/characters/own.pnp"


def state_in(path):
    return parse_draft(path, read_draft(path).text)


def test_an_old_character_keeps_its_numbers_and_gains_notes_food_and_true_labels():
    zoe = read_sheet(V1 / CHARACTER)
    figures = [(skill.level, skill.max_level, skill.next_cost) for skill in zoe.skills]
    assert figures == [(0, 5, 5), (2, 5, 12), (2, 5, 12), (1, 5, 12)]
    assert all(skill.about and skill.level_source == "house" for skill in zoe.skills)
    assert (zoe.factors["energy"], zoe.sources["energy"], zoe.food) == (58, "inferred", 3)


def test_an_old_character_spends_what_was_left_with_its_partial_expertise(tmp_path):
    text = (V1 / CHARACTER).read_text(encoding="utf-8")
    text = text.replace('knife; common knowledge"', 'knife; 2 paid toward level 1"')
    (path := tmp_path / "old.pnp").write_text(text, encoding="utf-8")
    before = read_sheet(path)
    run("chargen", "advance", path, "--buy", "Dagger (Fight)", "--saves", tmp_path)
    changes = {"level": 1, "next_cost": 10, "partial": 0, "notes": "dagger, dirk, knife"}
    skills = (evolve(before.skills[0], **changes), *before.skills[1:])
    assert read_sheet(path) == evolve(before, skills=skills, unspent_expertise=290 - 3)


def test_an_old_draft_keeps_its_starting_levels_even_once_it_is_stored_again():
    state = parse_draft("draft", dump_draft(state_in(V1 / "drafts/character.draft")))
    state.draft.orders += [ShopOrder("buy", "Brewer"), ShopOrder("raise", "Brewer")]
    shop = CharacterBuild(book(), state.draft).shop()[0]
    assert ([known.level for known in shop.skills], shop.left) == ([2, 0, 2, 2, 1], 340 - 10 - 10)


def test_old_tables_of_skills_and_starting_levels_mean_what_they_meant(tmp_path):
    (starts := tmp_path / "starting_levels.csv").write_text(
        "group,level,source\ncombat,1,\nother,2,\nlanguage,3,\n"
    )
    (skills := tmp_path / "skills.csv").write_text(
        "name,group,cost,next_level_factor,max_el,source\nHuman Language,language,20,4,(I+E)/10,\n"
    )
    theirs = load_book(TableFiles({path.name: path for path in (starts, skills)}))
    shop = CharacterBuild(theirs, state_in(V1 / "drafts/character.draft").draft).shop()[0]
    assert [(known.level, known.next_cost) for known in shop.skills] == [(3, 16), (3, 16)]


def test_the_samples_of_format_2(tmp_path):
    zoe = read_sheet(V3 / CHARACTER)
    assert (zoe.damage, zoe.temporary, zoe.equipment[0].name) == (3, {"S": -2}, "war staff")
    saves = shutil.copytree(V3, tmp_path / "saves")
    sheet = run("chargen", "sheet", "Zoë", "--json", "--saves", saves).stdout
    assert json.loads(sheet) == character_data(zoe)
    advanced = RevisionBuild(book(), state_in(V3 / "drafts/advancing.draft").draft).finish()
    assert (advanced.experience, advanced.skills) == (zoe.experience + 60, zoe.skills)
    wren = CharacterBuild(book(), state_in(V3 / "drafts/character.draft").draft)
    assert (wren.age(), wren.maximum_before_events()["Ap"], len(wren.events())) == (19, 60, 2)

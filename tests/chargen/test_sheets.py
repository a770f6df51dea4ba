"""What a character's sheet says, as text, HTML and JSON, and its templates."""

import json
import re

import pytest

from tests.chargen.sample_characters import (
    book,
    npc,
    sheet_words,
)
from textquest.chargen.exports import export_sheet
from textquest.chargen.tables.table_files import (
    TableFiles,
    copy_for_editing,
)
from textquest.chargen.text_sheet import CODES
from textquest.core.errors import BadFile


@pytest.mark.parametrize("form", ["text", "html"])
def test_the_sheet_has_skill_notes_and_the_boxes_of_a_published_one(form):
    hero = npc(damage=7, temporary={"S": -2})
    words = sheet_words(hero, form)
    assert all(book().skills[s.name.split(":")[0]].about in words for s in hero.skills)
    assert re.search(r"Total multiplier.? \(?S to Em. 24 ", words)
    assert "Food a day 3*" in words and "Damage taken 7" in words
    assert re.search(r"Temporary.* -2 ", words)
    assert "Damage taken" in sheet_words(npc(), form)


def test_json_has_skill_notes_and_the_same_boxes():
    data = json.loads(export_sheet(TableFiles(), npc(damage=7, temporary={"S": -2}), "json"))
    figures = [data[key] for key in ("total_multiplier", "food", "damage", "temporary")]
    assert figures == [24, 3, 7, {"S": -2}]
    assert all(skill["about"] for skill in data["skills"]) and data["equipment"]


@pytest.mark.parametrize("form", ["text", "html"])
def test_the_sheet_claims_no_more_than_is_known(form):
    hero = npc()
    words = sheet_words(hero, form)
    assert hero.sources["energy"] == hero.sources["healing"] == "inferred"
    assert "one published sheet rounds them to the nearest" in words
    assert "broadsword, longsword*" in words and " 2* " in words and " 3* " in words
    assert " 3* 7 20 " in words


def test_an_empty_template_is_refused(tmp_path):
    for file, form in [("sheet.txt", "text"), ("sheet.html", "html")]:
        copy_for_editing(tmp_path, file).write_text("")
        with pytest.raises(BadFile, match=file):
            export_sheet(TableFiles.of(tmp_path), npc(), form)


def test_our_template_uses_every_code_and_the_user_can_write_another(tmp_path):
    path = copy_for_editing(tmp_path, "sheet.txt")
    assert set(re.findall(r"@(\d\d)", path.read_text())) == set(CODES)
    path.write_text("# Mine\n@01<<<<|@57>>|@@01\n\nSpells\n@82\n")
    hero = npc(name="漢字")
    assert (
        export_sheet(TableFiles.of(tmp_path), hero, "text")
        == f"漢字   |{hero.factors['HPV']:>4} |@01\n"
    )


@pytest.mark.parametrize("form", ["text", "html"])
def test_the_sheet_names_its_house_tables_and_gives_credit(form):
    sheet = " ".join(export_sheet(TableFiles(), npc("wizard"), form).split())
    for words in ("not the official rules", "Avalon Hill", "Scott Adams", "Burton Choinski"):
        assert words in sheet
    assert f"{npc('wizard').spells[0].name}*" in sheet

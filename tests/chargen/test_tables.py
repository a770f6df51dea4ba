"""The tables, as they are built in and as a user edits them."""

import re

import pytest

from tests.chargen.sample_characters import book, edit_table, npc
from tests.support.commands import run
from textquest.canvas.text_width import width
from textquest.chargen.exports import export_sheet
from textquest.chargen.rules.npc import NpcSpec, make_npcs
from textquest.chargen.rules.skill_shop import ShopOrder, SkillShop
from textquest.chargen.rules.terms import SCORES
from textquest.chargen.screens.table_viewer import TEXT_WIDTH, lay_out_table
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import (
    TABLES,
    TableFiles,
    copy_for_editing,
    user_tables_folder,
)
from textquest.chargen.tables.texts import Texts
from textquest.core.errors import BadFile

AXE = "Axe,combat,18,6,(S+St)/10,,variant"


def test_there_are_enough_house_entries_and_all_say_so():
    events = [band.value for band in book().events.bands]
    house_skills = [skill for skill in book().skills.values() if skill.source == "house"]
    assert len(book().skills) - len(house_skills) == 56
    assert len(events) >= 40 and len(house_skills) >= 30 and len(book().spells) >= 40
    assert {one.source for one in (*events, *book().spells.values())} == {"house"}
    assert all(skill.about for skill in book().skills.values())


@pytest.mark.parametrize("table", TABLES)
def test_every_chart_fits_and_is_explained(table):
    heading, lines = lay_out_table(TableFiles(), table)
    assert max(map(width, heading + lines)) <= TEXT_WIDTH
    assert Texts(TableFiles())("charts", table)


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        ("skills.csv", "Bow,combat,27", "Bow,combat,lots", "cost is 'lots'; expected a whole"),
        ("skills.csv", "(S+D)/10", "(S+Dd)/10", "unknown name 'Dd'; did you mean 'D'?"),
        ("skills.csv", "(S+D)/10", "(S+D/10", "brackets don't pair up"),
        ("skills.csv", "Bow,", "AXE,", "AXE is already on line 2"),
        ("ages.csv", "9,22", "10,22", "low is 10; expected 9"),
        ("ages.csv", "99,100", "99,99", "expected the table to reach 100"),
        ("multipliers.csv", "2,3,2,", "2,3,2.3,", "in steps of 0.5"),
        ("links.csv", "Boatman,Swimming", "Boatman,Swiming", "did you mean 'Swimming'?"),
        ("events.csv", "A limp,A,", "A limp,,", "characteristic is empty"),
        ("factors.csv", "(S+St+C)/4", "OCV", "unknown name 'OCV'"),
        ("combat_levels.csv", "3,250", "3,50", "more than the last level's 100"),
        ("movement.csv", "12,house", "12,official", "unknown source 'official'"),
        ("skills.csv", "18,6,", "NEL*NEL,6,", "goes in next_level_factor"),
        ("skills.csv", "18,6,", "18,NEL-1,", "makes level 1 cost 0"),
        ("skills.csv", "18,6,", "18,2*3,", "expected a factor, a formula"),
        ("skills.csv", ",,variant", ",maxx/2,variant", "did you mean 'max'?"),
        ("food.csv", "0.25", "04-Jan", "such as 0.25"),
        ("kits.csv", "whetstone", "wetstone", "did you mean 'whetstone'?"),
        ("equipment.csv", "Scimitar", "Simitar", "did you mean 'Scimitar'?"),
        ("texts.toml", "origin =", "orign =", "did you mean 'origin'?"),
        ("sheet.txt", "Race     @02", "Race     @99", "unknown code @99"),
        ("sheet.txt", "Race     @02", "Race     @O2", "unknown code @O2"),
        ("sheet.txt", "\n@81", " @81", "must have its line to itself"),
        ("sheet.html", "{{ s.name }}", "{{ s.name }", "the template is broken"),
        ("sheet.html", "{{ s.name }}", "{{ s.nme }}", "there is no field 'nme'"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_cause(tmp_path, file, old, new, problem):
    path, line = edit_table(tmp_path, file, old, new)
    result = run("check", path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{path}:{line}: ") and problem in result.stderr


def test_a_misnamed_table_is_not_silently_ignored(tmp_path):
    copy_for_editing(tmp_path, "skills.csv").rename(user_tables_folder(tmp_path) / "skill.csv")
    with pytest.raises(BadFile, match=r"did you mean 'skills\.csv'"):
        TableFiles.of(tmp_path)


def test_tables_saved_from_a_spreadsheet_make_the_same_characters(tmp_path):
    for table in TABLES:
        path = copy_for_editing(tmp_path, f"{table}.csv")
        rows = [[*row.cells.values()] for row in TableFiles().rows(table)]
        head = [column.upper() for column in TableFiles().rows(table)[0].cells]
        lines = ["My table;;", *(";".join(f'"{cell}"' for cell in r) for r in [head, *rows]), ";;"]
        path.unlink()
        path.with_name(path.name.upper()).write_bytes("\r\n".join(lines).encode("utf-16"))
    files = TableFiles.of(tmp_path)
    assert len(files.own) == len(TABLES)
    theirs, ours = (list(make_npcs(b, NpcSpec(), 20, 1)) for b in (load_book(files), book()))
    assert theirs == ours


def test_signs_as_a_book_prints_them_are_read(tmp_path):
    edit_table(tmp_path, "bonuses.csv", "-1", "−1")
    edit_table(tmp_path, "skills.csv", "(S+St)/10", "(S + St) ÷ 10 − 1")
    theirs = load_book(TableFiles.of(tmp_path))
    assert theirs.bonuses == book().bonuses
    assert theirs.skills["Axe"].maximum.value({"S": 11, "St": 10}) == 2


def test_a_table_from_the_book_is_no_longer_starred(tmp_path):
    assert re.search(r"Age +\d+\*", export_sheet(TableFiles(), npc(), "text"))
    path = copy_for_editing(tmp_path, "ages.csv")
    path.write_text(path.read_text().replace("house", "published"))
    sheet = run("chargen", "npc", "--saves", tmp_path).stdout
    assert re.search(r"Age +\d+ ", sheet) and " age," not in sheet


def test_a_skill_can_be_struck_out_without_mending_our_other_tables(tmp_path):
    edit_table(tmp_path, "skills.csv", "Sword,combat,15,5,(St+A)/10,,variant\n", "")
    assert "Sword" not in load_book(TableFiles.of(tmp_path)).roles["fighter"].skills


def test_food_is_that_of_the_two_published_sheets():
    assert (book().food.at(49).value, book().food.at(185).value) == (0.25, 3)


def test_skills_from_the_book_are_bought_and_raised(tmp_path):
    rows = "Seaman,other,40,NEL*NEL,S+St or 80,max/2,published\nCook,other,10,8 flat,I+W,,published"
    edit_table(tmp_path, "skills.csv", AXE, f"{AXE}\n{rows}")
    shop = SkillShop(load_book(TableFiles.of(tmp_path)), dict.fromkeys(SCORES, 50), 2000)
    assert not shop.place_all(
        ShopOrder(v, name) for name in ("Seaman", "Cook") for v in ("buy", "raise")
    )
    figures = [(k.level, k.maximum, k.next_cost, k.level_source) for k in shop.skills]
    assert figures == [(51, 100, 8, "house"), (41, 80, 42 * 42, "published")]
    assert shop.left == 2000 - 40 - 41 * 41 - 10 - 8


def test_our_kits_do_without_a_role_or_an_item_that_was_struck_out(tmp_path):
    edit_table(tmp_path, "equipment.csv", "chain mail,armor,,3,35,house\n", "")
    edit_table(tmp_path, "roles.csv", "thief,", "burglar,")
    theirs = load_book(TableFiles.of(tmp_path))
    for role, armor in [("fighter", "studded leather"), ("burglar", "plain clothes")]:
        [c] = make_npcs(theirs, NpcSpec(role, race="Human"), 1, seed=1)
        assert armor in [item.name for item in c.equipment]

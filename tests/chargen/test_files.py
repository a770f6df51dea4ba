"""Character files, drafts, the roster and parties."""

import json
import re
import sqlite3
from html.parser import HTMLParser

import pytest
from attrs import evolve

from tests.chargen.sample_characters import add_to_roster, book, npc, sample_build
from textquest.canvas.text_width import width
from textquest.chargen.character_files import read_sheet
from textquest.chargen.draft_format import WizardState, dump_draft, parse_draft
from textquest.chargen.exports import export_sheet
from textquest.chargen.party_export import hero_stats, join_party
from textquest.chargen.roster import Roster, count_indexed
from textquest.chargen.rules.character import finish_character
from textquest.chargen.rules.npc import NpcSpec, make_npcs
from textquest.chargen.rules.skill_shop import ShopOrder
from textquest.chargen.tables.table_files import (
    TableFiles,
    copy_for_editing,
)
from textquest.core.errors import BadFile, TextquestError
from textquest.games.tactics.files.parties import read_party
from textquest.games.tactics.pictures import pictures

AWKWARD = "<b>Zoë & 漢 '\"; @01 {{1}} ../x"


def test_names_stay_text_everywhere(tmp_path):
    hero = npc(name=AWKWARD, notes="<script>\nalert(1)")
    path = add_to_roster(tmp_path, hero)
    assert path.parent == Roster(tmp_path).folder and read_sheet(path) == hero
    assert [one.name for one in Roster(tmp_path).search("'; zoe 漢")] == [AWKWARD]
    assert json.loads(export_sheet(TableFiles(), hero, "json"))["name"] == AWKWARD
    heading = export_sheet(TableFiles(), hero, "text").split("\n")[1]
    assert heading.startswith(AWKWARD) and width(heading) == 74
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.feed(export_sheet(TableFiles(), hero, "html"))
    assert AWKWARD in texts and "<script>" in texts


def test_a_character_file_holds_everything(tmp_path):
    hero = finish_character(
        sample_build(
            name="Ida", path="Shaman", takes_events=True, orders=[ShopOrder("spell", "Kindle")]
        )
    )
    assert hero.events and hero.spells
    path = add_to_roster(tmp_path, hero)
    assert read_sheet(path.rename(path.with_suffix(".PPC"))) == hero
    assert [one.name for one in Roster(tmp_path).search("kindle")] == ["Ida"]


@pytest.mark.parametrize(
    ("pattern", "new", "problem"),
    [
        (r"(?<=\[current\]\nS = )\d+", "999", "expected at most its maximum"),
        (r"(?<=\[multipliers\]\nS = ).*", '"lots"', "in steps of 0.5"),
        (r"(?<=\nlevel = )\d+", "99", r"'skills\[1\].level' is 99; expected 0 to"),
        (r"(?<=format = )2", "3", "update Textquest"),
    ],
)
def test_a_character_file_with_a_mistake(tmp_path, pattern, new, problem):
    path = add_to_roster(tmp_path, npc())
    text = path.read_text()
    path.write_text(re.sub(pattern, new, text, count=1))
    with pytest.raises(BadFile, match=problem) as error:
        read_sheet(path)
    assert error.value.line == text[: re.search(pattern, text).start()].count("\n") + 1


def test_a_draft_reads_back_and_a_garbled_one_is_refused():
    state = WizardState(sample_build(orders=[ShopOrder("partial", "Axe", "", 3)]).draft, 3, 5)
    assert parse_draft("draft", dump_draft(state)) == state
    with pytest.raises(BadFile, match="damaged"):
        parse_draft("draft", dump_draft(state).replace("Human", "Orc"))


def test_the_roster_searches_words_and_figures_and_follows_its_files(tmp_path):
    roster = Roster(tmp_path)
    path = add_to_roster(
        tmp_path, npc("archer", "Elf", name="Bea", sex="female"), npc(name="Al", sex="male")
    )
    path.with_name("broken.pnp").write_text("format = ")
    path.with_name("old.ppc").write_text("Name: Old Tom\x1b[2J\n")

    def names(query):
        return [one.name for one in roster.search(query)]

    assert names("") == ["Al", "Bea", "broken", "old"]
    assert (names("male"), names("ELF bow"), names("tom")) == (["Al"], ["Bea"], ["old"])
    strength = npc().current["S"]
    assert (names(f"fighter s >= {strength}"), names(f"fighter S>{strength}")) == (["Al"], [])
    assert "\x1b" not in read_sheet(path.with_name("old.ppc"))
    index = tmp_path / "chargen/roster.sqlite"
    assert sqlite3.connect(index).execute("SELECT count(*) FROM characters").fetchone() == (4,)
    path.write_text(path.read_text().replace('"Al"', '"Zed"'))
    assert names("fighter") == ["Zed"]
    index.write_bytes(b"not a database" * 99)
    roster.delete(path)
    assert names("") == ["Bea", "broken", "old"]
    assert index.with_suffix(".sqlite.damaged").exists()


@pytest.mark.parametrize("text", [b"Winifred", b"summary TEXT"])
def test_an_index_with_a_garbled_byte_is_rebuilt(tmp_path, text):
    roster, index = Roster(tmp_path), tmp_path / "chargen/roster.sqlite"
    roster.add(evolve(npc(), name="Winifred"))
    before = roster.search()
    index.write_bytes(index.read_bytes().replace(text, b"\xe9'" + text[2:]))
    with pytest.raises(BadFile, match="garbled; it is safe to delete"):
        count_indexed(index)
    assert roster.search() == roster.search() == before  # The second makes a new index.
    assert count_indexed(index) == 1


def test_only_character_files_can_be_deleted(tmp_path):
    path = copy_for_editing(tmp_path, "skills.csv")
    with pytest.raises(BadFile, match="only character files"):
        Roster(tmp_path).delete(path)
    assert path.exists()


def test_anyone_scales_to_400_points_and_a_party_takes_six(tmp_path):
    path, people = tmp_path / "band.pty", list(make_npcs(book(), NpcSpec(level=8), 60, 1))
    for character in people:
        stats = hero_stats(character).values()
        assert sum(stats) == 400 and min(stats) >= 10 and max(stats) <= 100
    assert hero_stats(npc())["strength"] > hero_stats(npc())["intelligence"]
    for character in people[:6]:
        join_party(path, character, "The Band")
    heroes = read_party(path).heroes
    assert [hero.name for hero in heroes] == [character.name for character in people[:6]]
    assert all(hero.picture in pictures() for hero in heroes)
    with pytest.raises(TextquestError, match="The Band is full"):
        join_party(path, people[6], "")

"""The generator's printed and exported sheets: they use little memory and replace no other file."""

import gc
import json
import sys

import pytest

from tests.chargen.sample_characters import GENERATOR, add_to_roster, edit_table, npc, open_step
from tests.support.commands import run
from tests.support.in_process import InProcessPlayer
from textquest.chargen.roster import RosterEntry
from textquest.chargen.rules.character import Character
from textquest.chargen.tables.table_files import copy_for_editing
from textquest.cli import chargen

COUNT = 12


def live(kind):
    return sum(type(thing) is kind for thing in gc.get_objects())


@pytest.mark.parametrize("options", [[], ["--json"], ["--html"], ["--json", "--save"]], ids=str)
def test_npcs_are_put_out_as_they_are_made_and_not_held(tmp_path, monkeypatch, options):
    make_npcs, before, progress = chargen.make_npcs, live(Character), []

    def watched(book, wanted, count, seed):
        for at, character in enumerate(make_npcs(book, wanted, count, seed)):
            if at == COUNT - 1:
                saved = len(list(tmp_path.rglob("*.pnp")))
                progress.append((live(Character) - before, sys.stdout.buffer.tell(), saved))
            yield character

    monkeypatch.setattr(chargen, "make_npcs", watched)
    output = run("chargen", "npc", "--count", COUNT, *options, "--saves", tmp_path).stdout_bytes
    assert max(held for held, _, _ in progress) <= 3
    assert progress[-1][1] > len(output) * 2 // 3
    assert progress[0][2] == (COUNT - 1) * ("--save" in options)


def test_the_characters_that_are_printed_are_those_that_were_saved(tmp_path):
    printed = run("chargen", "npc", "--count", 3, "--json", "--save", "--saves", tmp_path).stdout
    for data in json.loads(printed):
        sheet = run("chargen", "sheet", data["name"], "--json", "--saves", tmp_path).stdout
        assert json.loads(sheet) == data


def test_a_template_may_still_treat_its_sheets_as_a_list(tmp_path):
    copy_for_editing(tmp_path, "sheet.html").write_text(
        "{{ [sheets[-1].name, (sheets | last).name, sheets[1:] | length,"
        " sheets | map(attribute='name') | sort, sheets | tojson | length > 999] | tojson }}"
    )
    command = "chargen", "npc", "--count", 3, "--seed", 1, "--saves", tmp_path
    names = [one["name"] for one in json.loads(run(*command, "--json").stdout)]
    wanted = [names[-1], names[-1], 2, sorted(names), True]
    assert json.loads(run(*command, "--html").stdout) == wanted


@pytest.mark.parametrize("options", [[], ["--json"]], ids=str)
def test_the_roster_is_printed_without_being_held(tmp_path, monkeypatch, options):
    add_to_roster(tmp_path, *[npc()] * 6)
    echo, before, held = chargen.click.echo, live(RosterEntry), []

    def watched(*arguments, **settings):
        held.append(live(RosterEntry) - before)
        echo(*arguments, **settings)

    monkeypatch.setattr(chargen.click, "echo", watched)
    assert run("chargen", "roster", *options, "--saves", tmp_path).stdout.count(".pnp") == 6
    assert max(held) <= 2


def export_as_text(saves):
    player = InProcessPlayer(saves)
    player.choose(GENERATOR, "View a character")
    player.press("enter", "e")
    player.choose("Text")
    return player


@pytest.mark.parametrize("other", ["notes", "a link to the character", "a link to the template"])
def test_an_export_replaces_no_input_and_no_file_of_another_kind(tmp_path, other):
    character = add_to_roster(tmp_path, npc(name="Bex"))
    template, _ = edit_table(tmp_path, "sheet.txt", "@01", "Bex")
    (path := tmp_path / "chargen/exports/bex.txt").parent.mkdir()
    if other == "notes":
        path.write_text("A shopping list.")
    else:
        path.symlink_to(character if "character" in other else template)
    before = path.read_bytes()
    assert export_as_text(tmp_path).sees("The sheet is in")
    assert path.read_bytes() == before and "Bex" in path.with_name("bex-2.txt").read_text()


def test_an_earlier_export_is_replaced_only_as_it_was_when_the_player_was_asked(tmp_path):
    add_to_roster(tmp_path, npc(name="Bex"))
    export_as_text(tmp_path)
    player = export_as_text(tmp_path)
    (path := tmp_path / "chargen/exports/bex.txt").write_text("Bex, with notes.")
    player.choose("Overwrite it")
    assert player.sees("Not exported") and path.read_text() == "Bex, with notes."


def test_a_character_that_changes_under_the_question_is_asked_about_again(tmp_path):
    path = add_to_roster(tmp_path, npc(name="Bex"))
    open_step(player := InProcessPlayer(tmp_path), "Save")
    player.press("Bex", "enter", "enter")
    path.write_text(theirs := f"# Changed.\n{path.read_text()}")
    player.choose("Overwrite it")
    assert player.sees("That name is taken") and path.read_text() == theirs

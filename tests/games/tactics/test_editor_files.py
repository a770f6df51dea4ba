"""What the editors write: nothing changes but what was edited."""

import contextlib
import difflib
import tomllib

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.tactics.sample_files import PARTY, QUEST
from tests.games.tactics.scenes import hero, item
from tests.support.commands import ROOT
from textquest.core.errors import BadFile
from textquest.core.toml_lines import comments
from textquest.editor.editor_scene import EditRefused
from textquest.editor.open_document import OpenDocument, write_document_file
from textquest.editor.toml_patching import patched
from textquest.games import load_scheme
from textquest.games.tactics import table_loader
from textquest.games.tactics.editor import brushes, enemy_edits, party_edits
from textquest.games.tactics.editor import quest_edits as edits
from textquest.games.tactics.editor.document_types import PARTY_TYPE, QUEST_TYPE
from textquest.games.tactics.editor.playtest import editor_warnings
from textquest.games.tactics.files import saved_games
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.quests import parse_quest
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.places import place_ids
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Box, Placement, Treasure
from textquest.games.tactics.rules.stats import Stats
from textquest.games.tactics.rules.terrain import TILES
from textquest.ui.shell import Shell

INCLUDED = sorted([*ROOT.glob("levels/tactics/quests/*.qst"), *ROOT.glob("saves/parties/*.pty")])
ANNOTATED = "# My first.\n" + QUEST.replace('"Slime"', '"Slime"  # Fodder.').replace("gold", "Gold")
SLIME = Placement(table_loader.enemies()["slime"], (0, 0))


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("saves"), load_scheme)
    return lambda doc_type, text: OpenDocument(shell, doc_type, "file", text.encode())


def saved(work, quest):
    return work.contents(work.history.now.with_quest(quest)).decode()


def difference(old, new):
    lines = difflib.ndiff(old.splitlines(), new.splitlines())
    return [line for line in lines if line[0] in "+-" and line[2:]]


@pytest.mark.parametrize("path", INCLUDED, ids=lambda path: path.name)
def test_an_included_file_is_saved_as_it_was_but_for_the_edit(opened, path, tmp_path):
    source, is_quest = path.read_text(), path.suffix == ".qst"
    work = opened(QUEST_TYPE if is_quest else PARTY_TYPE, source)
    write_document_file(copy := tmp_path / path.name, work.contents(work.history.now))
    assert copy.read_bytes() == path.read_bytes()
    old = work.history.now
    new = old.with_quest(evolve(old.quest, title="Mine")) if is_quest else evolve(old, name="Mine")
    key = "title" if is_quest else "name"
    assert difference(source, work.contents(new).decode()) == [
        f'- {key} = "{work.doc_type.name_of(old)}"',
        f'+ {key} = "Mine"',
    ]


@pytest.mark.parametrize("doc_type", [PARTY_TYPE, QUEST_TYPE])
def test_a_file_from_another_program_is_called_that(opened, doc_type):
    with pytest.raises(BadFile, match="from another program"):
        opened(doc_type, "\x06\0\0\0A\0r\0n\x01" * 40)


@pytest.mark.parametrize(
    ("doc_type", "head", "entry", "tail"),
    [
        (QUEST_TYPE, "", '[[enemies]]\npreset = "Slime"\nat = [5, 5]\n', ""),
        (QUEST_TYPE, "boxes = [", "{},", "]"),
        (QUEST_TYPE, "[[boxes]]\nat = [", "[5, 5],", "]"),
        (PARTY_TYPE, "", "[[heroes]]\n", ""),
    ],
)
def test_a_file_of_far_too_many_entries_is_refused_unparsed(
    monkeypatch, doc_type, head, entry, tail
):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(BadFile, match="the limit is 50 enemies, 50 boxes and 6 heroes"):
        doc_type.read("vast", f"format = 1\n{head}{entry * 30_000}{tail}")


def test_the_fullest_saved_game_is_not_too_many_entries(tmp_path):
    quest = edits.new_quest("desert", dense=False)
    custom = SLIME._replace(enemy=enemy_edits.NEW_ENEMY)
    box = Box((0, 0), Treasure(1, item("whip")))
    cells = list(quest.terrain.distances([quest.portal]))[-100:]
    for fixture, cell in zip([custom, box] * 50, cells, strict=True):
        quest = edits.place(quest, fixture, cell)
    party = Party("Full", 0, (evolve(hero(), name="Wren", pack=(item("whip"),) * 12),) * 6)
    battle = Progress("./full", quest, party).set_out(0)
    (tmp_path / "full.gam").write_text(saved_games.game_text(Progress.of(battle)), encoding="utf-8")
    assert saved_games.read_game(tmp_path / "full.gam").quest == quest


def test_commas_in_a_story_or_a_comment_are_not_entries():
    commas = "," * 10_000
    texts = f"story = '{commas}'\nending = \"{commas}\"\nidea = '''{commas}'''\n"
    assert parse_quest("", f"#{commas * 3}\n{texts}{QUEST}").story == commas


def test_a_changed_enemy_keeps_its_table_and_its_mark(opened):
    work = opened(QUEST_TYPE, ANNOTATED)
    quest = work.history.now.quest
    grub = edits.objects_by_cell(quest)[7, 2]
    quest = edits.replace(quest, grub.cell, grub._replace(enemy=evolve(grub.enemy, range=3)))
    assert difference(ANNOTATED, saved(work, quest)) == ["+ range = 3"]


def test_one_of_several_that_is_changed_is_still_a_preset_with_changes(opened):
    work = opened(QUEST_TYPE, ANNOTATED)
    goo = SLIME._replace(enemy=evolve(SLIME.enemy, name="Goo"))
    text = saved(work, edits.replace(work.history.now.quest, (4, 1), goo))
    assert 'preset = "Slime"\nname = "Goo"\nat = [4, 1]' in text
    assert 'mark = "s"\npreset = "Slime"  # Fodder.' in text


def test_another_of_a_kind_joins_its_table(opened):
    work = opened(QUEST_TYPE, ANNOTATED)
    quest = edits.place(work.history.now.quest, SLIME, (0, 0))
    assert difference(ANNOTATED, saved(work, quest)) == ["+ at = [0, 0]"]


def test_a_painted_cell_changes_one_row(opened):
    work = opened(QUEST_TYPE, ANNOTATED)
    quest = edits.paint(work.history.now.quest, [(0, 0)], "~")
    assert difference(ANNOTATED, saved(work, quest)) == ["- ..........#", "+ ~.........#"]


def test_a_preset_hero_who_is_changed_keeps_his_gear_and_the_comments(opened):
    source = PARTY.replace("[[heroes]]\nname", "# The cook.\n[[heroes]]\nname")
    work = opened(PARTY_TYPE, source)
    party = work.history.now
    party = party.with_hero(0, party_edits.with_stat(party.heroes[0], "strength", 1))
    text = work.contents(party).decode()
    assert PARTY_TYPE.read("", text) == party
    assert item("wood-spear") in party.heroes[0].pack
    assert "# The cook." in text


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("place", place_ids())
def test_every_background_makes_a_quest_with_one_more_step(place, dense):
    quest = edits.new_quest(place, dense)
    quest = edits.place(quest, SLIME, edits.first_enemy_cell(quest))
    assert parse_quest("", QUEST_TYPE.source_of(QuestDocument.blank(quest))) == quest
    assert editor_warnings(quest) == []


CELLS = st.tuples(st.integers(0, 10), st.integers(0, 3))
TREASURES = st.builds(Treasure, st.integers(0, 2), st.sampled_from([None, item("whip")]))
ENEMIES = st.builds(
    enemy_edits.with_changes,
    st.sampled_from([SLIME.enemy, table_loader.enemies()["mage"], enemy_edits.NEW_ENEMY]),
    stats=st.sampled_from([SLIME.enemy.stats, Stats(*[250] * 6)]),
    name=st.sampled_from(["Slime", 'Zoë "the" 漢']),
)
FIXTURES = st.one_of(
    st.builds(Placement, ENEMIES, CELLS, st.just("aggressive"), st.booleans()),
    st.builds(Box, CELLS, TREASURES),
    st.sampled_from([SLIME, *(brush.value for brush in brushes.SPECIALS)]),
)
TAKEN = st.sampled_from([(1, 1), (4, 1), (8, 1), (7, 2), (9, 2), (4, 3), (6, 3)]) | CELLS
DETAILS = st.fixed_dictionaries(
    {},
    optional={
        "title": st.sampled_from(["", "It's \\ mine"]),
        "story": st.sampled_from(["", "One.\n\n'''Two''' # \"\"\" 😀", "Three\n'four'"]),
        "reward": st.none() | TREASURES,
        "difficulty": st.integers(0, 10),
        "background": st.sampled_from(["forest", "cave"]),
    },
)
EDITS = st.one_of(
    st.tuples(st.just(edits.place), FIXTURES, CELLS),
    st.tuples(st.just(edits.remove), TAKEN),
    st.tuples(st.just(edits.move), TAKEN, CELLS),
    st.tuples(st.just(edits.replace), TAKEN, FIXTURES),
    st.tuples(st.just(edits.paint), st.lists(CELLS, max_size=4), st.sampled_from(TILES)),
    st.tuples(st.just(edits.without_goal)),
    st.tuples(st.just(lambda quest, details: evolve(quest, **details)), DETAILS),
)


def edited(opened, steps):
    work = opened(QUEST_TYPE, ANNOTATED)
    for edit, *arguments in steps:
        with contextlib.suppress(EditRefused):
            now = work.history.now
            work.history.change(now.with_quest(edit(now.quest, *arguments)))
    return work


@given(st.lists(EDITS, max_size=10))
def test_whatever_is_edited_is_patched_in_and_reads_back(opened, steps):
    work = edited(opened, steps)
    now = work.history.now
    text = patched(ANNOTATED, QuestDocument.parse("", ANNOTATED).data(), now.data())
    assert QuestDocument.parse("", text) == now
    assert sorted(comments(text)) == ["# Fodder.", "# My first."]


@settings(max_examples=40)
@given(st.lists(EDITS, max_size=10))
def test_as_many_undos_give_back_the_start(opened, steps):
    work = edited(opened, steps)
    for _ in steps:
        work.history.undo()
    assert not work.unsaved
    assert work.contents(work.history.now) == ANNOTATED.encode()

"""A message gives a key's full path and its table's line, and its advice works."""

import re

import pytest

from tests.support.commands import ROOT, run
from tests.support.samples import STROLL, level, write
from textquest.core.errors import BadFile
from textquest.core.toml_document import TomlTable

QUEST = """\
format = 1
game = "tactics"
background = "forest"
rows = '''
########
#......#
#.@..*.#
#......#
########
'''
"""
GOAL = '[goal]\nname = "the key"\n'
SLIME = '[[enemies]]\npreset = "Slime"\nat = [1, 1]\n'


def check(path, text):
    result = run("check", write(path, text))
    return result.output.strip().removeprefix(f"{path}:")


def inserted(text, after_line, entry):
    lines = text.split("\n")
    return "\n".join([*lines[:after_line], entry, *lines[after_line:]])


def test_a_key_of_an_absent_table_is_named_in_full_and_the_advice_works(tmp_path):
    path = tmp_path / "key.qst"
    assert check(path, QUEST) == (
        "10: 'goal.name' is missing; expected [goal] at the end of the file, "
        "and under it name = text in quotes"
    )
    assert "ok, quest" in check(path, inserted(QUEST, 10, GOAL))


@pytest.mark.parametrize(
    ("text", "message", "mended"),
    [
        (
            QUEST + '[goal]\nkind = "find"\n' + SLIME,
            "11: 'goal.name' is missing; expected name = text in quotes, under [goal]",
            lambda text: inserted(text, 11, 'name = "x"'),
        ),
        (
            'goal = {kind = "find"}\n' + QUEST,
            "1: 'goal.name' is missing; expected name = text in quotes, inside the braces",
            lambda text: text.replace("}", ', name = "x"}'),
        ),
        (
            'goal.kind = "find"\n' + QUEST + SLIME,
            "1: 'goal.name' is missing; expected goal.name = text in quotes, above the first",
            lambda text: inserted(text, 1, 'goal.name = "x"'),
        ),
        (
            QUEST + GOAL + 'title = "x"\n',
            "13: unknown key 'title': it doesn't belong here; write title = ..., above the first",
            lambda text: 'title = "x"\n' + QUEST + GOAL,
        ),
        (
            level(STROLL, "#").replace("name = \"Map\"\nrows = '''\n#", "rows = '''\n#"),
            "16: 'maps[2].name' is missing; expected name = text in quotes, under [[maps]]",
            lambda text: inserted(text, 16, 'name = "x"'),
        ),
    ],
    ids=["header", "braces", "dotted", "misplaced", "list"],
)
def test_the_advice_suits_the_way_that_the_table_is_written(tmp_path, text, message, mended):
    path = tmp_path / "file.toml"
    assert check(path, text).startswith(message)
    assert " ok, " in check(path, mended(text))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("boss = 3", r"'enemies\[2\].boss' is 3; expected true or false \("),
        ("range = 99", r"'enemies\[2\].range' is 99; expected 1 to 10 \("),
        ('name = ""', r"'enemies\[2\].name' is empty; .* \("),
        ('behaviour = "shy"', r"unknown behaviour 'shy'; .* \(enemies\[2\].behaviour, "),
        ("bos = true", r"unknown key 'bos'; did you mean 'boss'\? \(enemies\[2\].bos, "),
        ("", r"Slime is at \[1, 1\], where Slime already is \(enemies\[2\].at, "),
    ],
)
def test_every_kind_of_message_has_the_path_and_the_tables_line(tmp_path, entry, message):
    said = check(tmp_path / "a.qst", f"{QUEST}{GOAL}{SLIME}{SLIME}{entry}\n")
    assert re.fullmatch(rf"1[89]: {message}in the table on line 16\)", said)


def test_a_table_in_a_list_in_brackets_has_its_own_line():
    source = "tiles = [\n  {a = [{b = 1}], c = '{'},\n  {a = []}, {a = 3},\n]\nd = 1"
    document = TomlTable.parse("f", source)
    assert [tile.line("a") for tile in document.tables("tiles")] == [2, 3, 3]
    assert document.line("d") == 5
    with pytest.raises(BadFile, match=r"f:3: 'tiles\[2\].c' is missing; .* inside the braces"):
        document.tables("tiles")[1].get("c", str)


def test_a_missing_format_or_choice_is_given_a_value_that_works(tmp_path):
    path, text = tmp_path / "a.qst", QUEST + GOAL
    for key in ("format", "background"):
        without = re.sub(f"{key} = .*\n", "", text)
        advice = re.search(rf'expected ({key} = [\w"-]+)', check(path, without))
        assert " ok, " in check(path, f"{advice[1]}\n{without}")


def test_a_table_of_the_games_keeps_its_key_path(tmp_path):
    text = (ROOT / "levels/dungeon/tables/endless.toml").read_text(encoding="utf-8")
    said = check(tmp_path / "endless.toml", text.replace("[[regions]]", "[[regions]]\nx = 1", 1))
    assert "(regions[1].x, in the table on line" in said

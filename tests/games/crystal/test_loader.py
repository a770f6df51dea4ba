"""Reading levels and the table of monsters, and what is said of bad ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.samples import FIRST_ROW, HEAD, SAVED_AS, level
from textquest.core.errors import BadFile, NewerFile
from textquest.games.crystal import level_loader
from textquest.games.crystal.level_loader import parse_level, read_level
from textquest.games.crystal.table_loader import kinds, parse_kinds
from textquest.store.built_in_content import read_built_in

CAVE = """\
format = 1
game = "crystal"
title = "Café"

[[maps]]
name = "Entrée"
signs = ["Left.", "Right."]
rows = '''
  ..?..

 @ ? $ p C
###########
'''
"""


def parse(source):
    return parse_level("test", "f.toml", source)


def refusal(source):
    with pytest.raises(BadFile) as caught:
        parse(source)
    return str(caught.value).removeprefix("f.toml:")


def assert_is_the_cave(loaded):
    (cave,) = loaded.maps
    assert (loaded.title, cave.name) == ("Café", "Entrée")
    assert (loaded.start, loaded.crystal) == ((0, 1, 2), (0, 9, 2))
    assert cave.terrain.rows == ("  .....    ", " " * 11, " " * 11, "#" * 11)
    assert [(kind.name, x, y) for kind, x, y in cave.monsters] == [("Patroller", 7, 2)]
    assert (cave.things, cave.signs) == ({(5, 2): "shard"}, {(3, 2): "Left.", (4, 0): "Right."})


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_ragged_level_loads_the_same_however_it_was_saved(tmp_path, saved_as):
    (path := tmp_path / "cave.toml").write_bytes(SAVED_AS[saved_as](CAVE))
    assert_is_the_cave(read_level(path))


def test_names_are_read_in_any_case():
    text = CAVE
    for word in ("format", "crystal", "title", "maps", "rows"):
        text = text.replace(word, word.upper())
    assert_is_the_cave(parse(text))


def test_blank_lines_round_a_map_change_only_its_line_numbers():
    padded = CAVE.replace("= '''\n", "= '''\n\n\n").replace("#\n'''", "#\n\n'''")
    assert_is_the_cave(parse(padded))
    assert refusal(padded.replace("$", "\t")).startswith("13: column 6: a tab")


def test_a_portal_leads_both_ways():
    first, second = parse(level("@ 1", "1 C")).maps
    assert (first.portals, second.portals) == ({(2, 0): (1, 0, 0)}, {(0, 0): (0, 2, 0)})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title", "titel", "3: unknown key 'titel'; did you mean 'title'?"),
        ("signs", "sings", "7: unknown key 'sings'; did you mean 'signs'?"),
        ("crystal", "cristal", "2: unknown game 'cristal'; did you mean 'crystal'?"),
        ("signs", 'sky = "dusc"\nsigns', "7: unknown sky 'dusc'; did you mean 'dusk'?"),
        ('name = "Entrée"\n', "", "5: 'maps[1].name' is missing"),
        (', "Right."', "", "7: 'maps[1].signs' has 1 text"),
        ("$", "\t", "11: column 6: a tab could be any width"),
        ("$", "§", "11: column 6: unknown map character '§'; `textquest help levels`"),
        ("$", "@", "11: column 6: a second start"),
        ("$", "1", "11: column 6: portal 1 has 1 end; expected 2"),
        ("@", " ", "8: the level has no start"),
        ("p C", "p", "8: the level has no crystal"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, message):
    assert refusal(CAVE.replace(old, new)).startswith(message)


def test_a_mistake_in_a_later_map_has_its_own_line():
    assert refusal(level("@", "C\n §")).startswith(f"{FIRST_ROW + 6}: column 2: ")


def test_a_later_format_is_refused_with_that_reason():
    with pytest.raises(NewerFile, match="format 2"):
        parse(CAVE.replace("format = 1", "format = 2"))


LIMITS = {
    "columns": (1000, lambda n: level("@C\n" + "#" * n), "the limit is 1,000 × 1,000"),
    "rows": (1000, lambda n: level("@C" + "\n#" * (n - 1)), "the limit is 1,000 × 1,000"),
    "actors": (
        5000,
        lambda n: level("@C", ("i" * 999 + "\n") * 5 + "i" * (n - 4995)),
        "5,001 actors; the limit is 5,000",
    ),
    "title": (40, lambda n: level("@C", head=HEAD.replace("Test", "é" * n)), "the limit is 40"),
    "name": (40, lambda n: level("@C").replace("Map", "勇" * n), "the limit is 40"),
    "idea": (10_000, lambda n: level("@C") + f'idea = "{"a" * n}"', "the limit is 10,000"),
}


@pytest.mark.parametrize("thing", LIMITS)
def test_a_limit_can_be_reached_and_not_passed(thing):
    limit, make, message = LIMITS[thing]
    assert parse(make(limit)).start == (0, 0, 0)
    assert message in refusal(make(limit + 1))


@given(st.text("#.H~ \n\t@C1ipI?$*x勇", max_size=30))
def test_any_drawing_loads_as_a_rectangle_or_is_refused_with_a_line(rows):
    source = level("@C", rows)
    try:
        terrain = parse(source).maps[1].terrain
    except BadFile as fault:
        assert FIRST_ROW + 2 <= fault.line <= source.count("\n")
    else:
        assert set(map(len, terrain.rows)) == {terrain.width}


def monster_table():
    return read_built_in("crystal", "tables", "monsters.csv")[1]


def test_the_monster_table_loads_as_a_spreadsheet_saves_it():
    header, rows = monster_table().split("\n", 1)
    assert parse_kinds("f.csv", f"Monsters,,\n\n{header.upper()}\n,,\n{rows}") == kinds()


def test_a_mistake_in_the_monster_table_gets_its_line_and_the_nearest():
    before, after = monster_table().split(",patrol,", 1)
    with pytest.raises(BadFile, match="unknown moves 'partol'; did you mean 'patrol'") as caught:
        parse_kinds("f.csv", f"{before},partol,{after}")
    assert caught.value.line == before.count("\n") + 1


FIXED_MARKS = (
    level_loader.START,
    level_loader.CRYSTAL,
    level_loader.SIGN,
    level_loader.PERCH,
    level_loader.VISIBLE_SKY,
    "#",
)


@pytest.mark.parametrize("mark", [*FIXED_MARKS, *level_loader.PORTALS, *level_loader.THINGS])
def test_a_monster_cannot_take_a_mark_that_means_something_else(mark):
    with pytest.raises(BadFile, match="not yet in use"):
        parse_kinds("f.csv", monster_table().replace("Idiot,i,", f"Idiot,{mark},"))

"""Reading levels and tables, and what is said of bad ones."""

import pytest

from tests.games.dungeon.scenes import level_text
from textquest.app.file_checks import inspect_file
from textquest.core.errors import BadFile
from textquest.games.dungeon import level_loader
from textquest.games.dungeon.level_loader import parse_level, read_level
from textquest.games.dungeon.rules.reachability import find_unreachable
from textquest.games.dungeon.table_loader import (
    LATER_TABLES,
    LEVEL_MARKS,
    TABLES,
    load_tables,
    parse_tables,
)
from textquest.store.built_in_content import read_built_in

GOOD = level_text("@.k.i+1\n...z..1", "1.?.>", items=[["Tell's Ring"], []], signs=[[], ["Café"]])


def plan(level):
    return [(c.terrain.rows, c.creatures, c.things, c.doors, c.signs) for c in level.caverns]


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("\n", "  \n").encode(),
        GOOD.replace("Tell's Ring", "TELL’S RING").replace("caverns", "Caverns").encode(),
        GOOD.replace("\\u00e9", "é").encode("cp1252"),
    ],
)
def test_a_level_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "level.toml").write_bytes(saved)
    assert plan(read_level(tmp_path / "level.toml")) == plan(parse_level("x", "x", GOOD))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("#@.k.i+1#", "#@...i+1#", 8, "0 keys for 1 gate"),
        ("#@.k.i+1#", "#@.k.i+2#", 10, "door 2 has 1 end"),
        ("#@.k.i+1#", "#@\tk.i+1#", 10, "a tab"),
        ("#@.k.i+1#", "#@.K.i+1#", 10, "did you mean 'k'"),
        ("#@.k.i+1#", "#..k.i+1#", 8, "no start"),
        ("#@.k.i+1#", ".@.k.i+1#", 10, "open here"),
        ("#@.k.i+1#", "#@.kii+1#", 6, "'caverns[1].items' lists 1 for the cavern's 2"),
        ("#@.k.i+1#", "/@.k.i+1#", 4, "'caverns[1].switches' lists 0"),
        ("#1.?.>#", "#>.?.1#", 20, "right wall to a left one"),
        ("#1.?.>#", "#.1?.>#", 20, "only wall between"),
        ("#1.?.>#", "#1>?.>#", 20, "a second staircase"),
        ("Tell's Ring", "Tells Rings", 6, 'did you mean "Tell\'s Ring"'),
        ('title = "Test"', 'title = "Test"\nregion = "cave"', 4, "did you mean 'caves'"),
        ('title = "Test"', 'title = "Test"\nheart = 4', 4, "did you mean 'hearts'"),
        ("format = 1", "format = 2", 1, "update Textquest"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_cause(old, new, line, words):
    with pytest.raises(BadFile) as caught:
        parse_level("x", "x.toml", GOOD.replace(old, new))
    assert words in caught.value.problem and caught.value.line == line


def test_a_flier_over_a_gulf_has_no_floor_under_it_and_a_walker_has():
    (cavern,) = parse_level("x", "x", level_text("@>~v~z~")).caverns
    assert cavern.terrain.rows[1] == "#..~~~.~#"


def test_a_slab_needs_a_switch_of_its_name():
    with pytest.raises(BadFile, match="no slab in the level is called 'b'"):
        parse_level("x", "x", level_text("/@]>", switches=["b"], slabs=["a"]))


@pytest.mark.parametrize(
    ("picture", "doubted"), [("@#>", True), ("@+k>", True), ("@X>", True), ("@k+*X>", False)]
)
def test_check_warns_of_stairs_that_cannot_be_reached(tmp_path, picture, doubted):
    (path := tmp_path / "level.toml").write_text(level_text(picture))
    assert ("no way to walk" in inspect_file(path).summary) == doubted


def table_files():
    names = TABLES + LATER_TABLES
    return {name: read_built_in("dungeon", "tables", f"{name}.csv") for name in names}


def test_the_built_in_tables_parse_as_they_load():
    assert parse_tables(table_files()) == load_tables()


@pytest.mark.parametrize(
    ("table", "old", "new", "words"),
    [
        ("weapons", "2d6,2d6", "2x6,2d6", "expected dice"),
        ("weapons", "2d6,2d6", ",", "no damage"),
        ("attacks", "line,1,14,10,36", "line,1,11,10,36", "wind_up is 11"),
        ("creatures", "flutter,4,flies,2,nip", "fluter,4,flies,2,nip", "did you mean 'flutter'"),
        ("creatures", "#d7af87", "brown", "not a colour"),
        ("creatures", "Ghost,g,", "Ghost,z,", "mark is 'z'"),
        ("creatures", "Ghost,g,", "Ghost,k,", "mark is 'k'"),
        ("creatures", "Ghost,g,", "Ghost,w,", "mark is 'w'"),
        ("relics", "Lion Ring", "Shield", "not yet in use"),
    ],
)
def test_a_mistake_in_a_table_is_reported(table, old, new, words):
    files = table_files()
    files[table] = "t.csv", files[table][1].replace(old, new)
    with pytest.raises(BadFile, match=rf"t\.csv:\d+: .*{words}"):
        parse_tables(files)


def test_creatures_are_kept_off_every_mark_of_the_loaders():
    own = (
        level_loader.START,
        level_loader.STAIRS,
        level_loader.SIGN,
        level_loader.ITEM,
        *level_loader.DOORS,
        *level_loader.THINGS,
    )
    assert {*own} == {*LEVEL_MARKS}


@pytest.mark.parametrize(
    ("pictures", "lists", "stranded"),
    [
        (["q+k@.k+>"], {}, []),
        # With the wrong gate first, the second key stays locked away.
        (["q+k@+k.>"], {}, ["the staircase", "key"]),
        (["@k+>#q"], {}, ["piece of heart"]),
        (["@X>"], {}, ["the staircase"]),
        (["@*X>;q"], {}, []),
        (["@*1", "1X>"], {}, ["the staircase"]),
        (["@]>/"], {"switches": ["a"], "slabs": ["a"]}, ["the staircase"]),
        (["/@]>"], {"switches": ["a"], "slabs": ["a"]}, []),
    ],
)
def test_what_can_be_left_out_of_reach_is_found(pictures, lists, stranded):
    found = find_unreachable(parse_level("x", "x", level_text(*pictures, **lists)))
    assert len(found) == len(stranded)
    assert all(any(fault.startswith(what) for fault in found) for what in stranded)

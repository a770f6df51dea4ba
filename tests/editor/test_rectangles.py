"""Copying, moving and mirroring a rectangle, in both real-time games' editors."""

from collections import Counter
from random import Random

import pytest

from tests.editor.editor_driver import Author
from textquest.core.geometry import Rect
from textquest.editor.rectangle_transfer import Transfer
from textquest.editor.undo_history import MapSpot
from textquest.input.events import Key, Mouse

HILL = """\
format = 1
game = "crystal"
title = "Hill"  # A working title.

[[maps]]
name = "One"
signs = [
    "First",  # The welcome.
    "Second",
]
rows = '''
####################
#  TT  t           #
#?@1 <n?         C #
#####{{#############
'''

# The far side.
[[maps]]
name = "Two"
rows = '''
############
#          #
# b      1 #
############
'''
"""
CELLAR = """\
format = 1
game = "dungeon"
title = "Cellar"

[[caverns]]
name = "Hall"
items = ["Longsword"]
switches = ["vault"]
slabs = ["vault"]
rows = '''
##/#############
#..]i..........1
#..]...........1
#@.............#
################
'''

[[caverns]]
name = "Vault"
rows = '''
#####
1..>#
#####
'''
"""


def opened(saves, game, source):
    path = saves / "level.toml"
    saves.mkdir(exist_ok=True)
    path.write_text(source)
    return Author(saves, game, path)


@pytest.fixture
def hill(saves):
    return opened(saves, "crystal", HILL)


@pytest.fixture
def cellar(saves):
    return opened(saves, "dungeon", CELLAR)


def select(author, start, end):
    author.point(*start)
    author.send("v\r")
    author.point(*end)
    author.send("\r")


def carry(author, key, to):
    author.send(key)
    author.point(*to)


def rows(author, number=0):
    return list(author.document.maps[number].rows)


def test_a_mirror_turns_currents_belts_and_platforms_and_keeps_words_and_comments(hill, saves):
    select(hill, (1, 1), (8, 3))
    hill.send("h\rs")
    assert rows(hill)[1:] == [
        "# t  TT            #",
        "# ?n> 1@?        C #",
        "###}}###############",
    ]
    assert hill.level.maps[0].signs == {(2, 2): "Second", (8, 2): "First"}
    hill.shell.writer.finish()
    saved = (saves / "level.toml").read_text()
    assert "###}}" in saved
    assert all(
        text in saved for text in ("# A working title.", "# The welcome.", "# The far side.")
    )


def test_what_stood_on_a_floor_still_does_when_upside_down(hill):
    select(hill, (1, 0), (2, 3))
    hill.send("v\r")
    assert rows(hill)[1:3] == ["#  TT  t           #", "#?@1 <n?         C #"]
    hill.press("esc")
    select(hill, (5, 2), (6, 3))
    hill.send("v\r")
    assert [row[5:7] for row in rows(hill)[2:]] == ["{{", "<v"]


def test_a_copy_leaves_out_what_is_unique_and_says_so(hill):
    select(hill, (1, 2), (3, 2))
    carry(hill, "c", (12, 2))
    assert hill.sees("Not copied, being unique: the start, portal A.")
    hill.send("\r")
    assert rows(hill)[2] == "#?@1 <n?  ?      C #"
    assert hill.level.maps[0].signs[10, 2] == "First"


def test_a_move_to_another_map_names_what_it_replaces_and_is_one_undo_step(hill):
    before = hill.document
    select(hill, (1, 2), (3, 2))
    hill.send("m]")
    assert hill.sees("It replaces: Bird.")
    hill.send("\r")
    assert (rows(hill)[2][:5], rows(hill, 1)[2]) == ("#    ", "#?@1     1 #")
    assert (hill.level.start, hill.level.maps[1].signs) == ((1, 2, 2), {(1, 2): "First"})
    hill.send("u")
    assert hill.document == before and not hill.editor.opened.history.can_undo


def test_a_preview_is_in_no_draft_and_esc_leaves_even_redo_as_it_was(hill, saves):
    hill.put("Bird", (12, 1))
    hill.send("u")
    before, history = hill.document, hill.editor.opened.history
    select(hill, (1, 2), (3, 2))
    carry(hill, "m", (12, 2))
    assert rows(hill)[2] == "#    <n?  ?@1    C #"
    hill.editor.autosave()
    hill.send("s")
    assert hill.sees("First put the rectangle down")
    assert not [
        path for path in saves.rglob("*") if path.is_file() and b"?@1    C" in path.read_bytes()
    ]
    hill.press("esc")
    assert hill.document is before and history.can_redo and not history.can_undo
    assert hill.shell.stack[-1] is hill.editor


def test_what_is_unique_is_never_buried_and_a_rectangle_must_fit(hill):
    before = hill.document
    select(hill, (10, 3), (10, 3))
    carry(hill, "c", (17, 2))
    hill.send("\r")
    assert hill.sees("would bury the crystal at 17,2")
    hill.press("esc")
    select(hill, (0, 0), (15, 1))
    hill.send("c]\r")
    assert hill.sees("It doesn't fit: this map is 12 by 4.")
    assert hill.editor.opened.history.now is before


def test_the_mouse_alone_selects_mirrors_and_copies(hill):
    hill.click("Select")
    hill.drag((5, 2), (7, 2))
    hill.click("C Copy")
    hill.click("Mirror left-right")
    hill.tap((13, 1))
    assert rows(hill)[1:3] == ["#  TT  t   ?n>     #", "#?@1 <n?         C #"]


def test_a_click_misses_a_button_that_a_key_has_just_taken_away(hill):
    select(hill, (5, 2), (7, 2))
    before, lines = rows(hill), hill.text.split("\n")
    y = next(y for y, line in enumerate(lines) if "Mirror left-right" in line)
    hill.tell(Key("r", "r"), Mouse("press", lines[y].index("Mirror left-right"), y, "left"))
    assert rows(hill) == before and hill.editor.selection is None


def test_parted_links_are_pointed_out(saves):
    author = opened(saves, "crystal", HILL.replace("?         C", "? S] ]S   C"))
    select(author, (9, 2), (9, 2))
    carry(author, "m", (15, 2))
    assert author.sees("The switch at 15,2 is now nearer to another gate.")
    author.press("esc")
    select(author, (7, 1), (7, 1))
    carry(author, "m", (15, 2))
    assert author.sees("The stop or hub at 15,2 is parted from its platform.")


def test_a_copied_slab_and_switch_are_a_new_pair(cellar):
    select(cellar, (2, 0), (4, 2))
    carry(cellar, "c", (10, 2))
    cellar.send("\r")
    hall = cellar.level.caverns[0]
    assert hall.switches == {(2, 0): "vault", (8, 0): "slab 1"}
    assert hall.slabs == {(3, 1): "vault", (9, 1): "slab 1"}
    assert hall.things == {(4, 1): "Longsword", (10, 1): "Longsword"}


def test_a_mirrored_door_still_faces_its_other_end(cellar):
    select(cellar, (0, 0), (15, 4))
    cellar.send("h\r")
    assert cellar.sees("Door B shifts")
    assert rows(cellar)[1:4] == ["#..........i]..1", "#...........]..1", "#.............@#"]
    assert not cellar.warnings


def test_nothing_is_put_in_the_outer_wall(cellar):
    select(cellar, (4, 1), (4, 1))
    carry(cellar, "m", (8, 0))
    cellar.send("\r")
    assert cellar.sees("Longsword in the cavern's outer wall") and not cellar.editor.opened.unsaved


def test_the_move_tool_takes_a_thing_straight_to_another_map(hill):
    hill.point(7, 2)
    hill.send("m\r]\r")
    assert hill.level.maps[1].signs == {(7, 2): "Second"}


def random_transfer(rng, sizes):
    source, target = rng.randrange(len(sizes)), rng.randrange(len(sizes))
    width, height = (
        rng.randint(1, min(pair)) for pair in zip(sizes[source], sizes[target], strict=True)
    )
    start, end = (
        (rng.randint(0, sizes[n][0] - width), rng.randint(0, sizes[n][1] - height))
        for n in (source, target)
    )
    return Transfer(
        source, Rect(*start, width, height), target, end, *(rng.random() < 0.5 for _ in "chv")
    )


def test_no_transfer_loses_anything_or_breaks_a_level_without_saying_so(saves, game):
    author = opened(saves, game, HILL if game == "crystal" else CELLAR)
    editor, before, rng, done = author.editor, author.document, Random(1), 0

    def objects(document):
        cells = "".join(row for each in document.maps for row in each.rows)
        return Counter(mark for mark in cells if mark not in editor.terrain and mark != "1")

    for _ in range(150):
        transfer = random_transfer(rng, [each.size for each in before.maps])
        after, notes, problems = editor.transferred(before, transfer)
        if problems:
            continue
        done, said = done + 1, " ".join(notes)
        assert all(len(after.find(mark)) == 1 for mark, _ in editor.unique_marks)
        assert "It replaces" in said or not objects(before) - objects(after)
        assert transfer.copies or not objects(after) - objects(before)
        assert all(
            after.at(MapSpot(n, *c)) in "?i/]" for n, m in enumerate(after.maps) for c in m.labels
        )
        if "New warning" not in said:
            author.doc_type.load(author.doc_type.source_of(after))
    assert done > 50

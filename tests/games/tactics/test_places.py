"""The twenty places: their tiles, their backgrounds, and the loader."""

import pytest

from scripts.reports.map_likeness import likeness
from textquest.canvas.appearance import LIGHT_BACKGROUND
from textquest.canvas.ascii_fallback import to_ascii
from textquest.canvas.colour import brightness, from_256, to_256
from textquest.core.errors import BadFile, UnknownName
from textquest.games.tactics.places import FOLDER, MARKS, parse_place, place_ids, read_place
from textquest.store.built_in_content import read_built_in

GROUND = ".,:="
GROUPS = {
    "green": "barren-forest dark-forest forest hedge jungle",
    "wild": "desert mountain snow water",
    "underground": "cave fire-dungeon ice-cavern volcano-interior",
    "built": "castle-exterior castle-interior castle-prison graveyard stone-wall-labyrinth "
    "tower-interior town",
}
_, FOREST = read_built_in(*FOLDER, "forest.toml")

every_place = pytest.mark.parametrize("id", place_ids())


def ground(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in GROUND}


def cut_off(rows):
    """The ground that can't be walked to from the first of it."""
    left = ground(rows)
    frontier = [min(left)]
    while frontier:
        x, y = frontier.pop()
        steps = left & {(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        left -= steps
        frontier += steps
    return left


def test_there_are_twenty_places_in_four_groups():
    expected = {id: group for group, ids in GROUPS.items() for id in ids.split()}
    assert {id: read_place(id).group for id in place_ids()} == expected


def test_ground_that_touches_only_at_a_corner_is_cut_off():
    assert cut_off(["..#", "#~."]) == {(2, 1)}


@every_place
def test_each_background_is_one_field_of_battle(id):
    for rows in read_place(id).backgrounds.values():
        assert 36 <= len(rows[0]) <= 48 and 24 <= len(rows) <= 32
        assert len(ground(rows)) >= 400
        assert not cut_off(rows)


@every_place
def test_the_dense_background_is_the_more_cramped(id):
    def roomy_share(rows):
        cells = ground(rows)
        around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        roomy = [all((x + dx, y + dy) in cells for dx, dy in around) for x, y in cells]
        return sum(roomy) / len(roomy)

    backgrounds = read_place(id).backgrounds
    assert roomy_share(backgrounds["dense"]) < roomy_share(backgrounds["open"])


def test_no_two_backgrounds_are_alike():
    maps = {
        f"{id} {version}": rows
        for id in place_ids()
        for version, rows in read_place(id).backgrounds.items()
    }
    share, *pair = likeness(maps)[0]
    assert len(maps) == 40
    assert share <= 0.35, pair


@every_place
def test_ground_is_too_dark_to_pass_for_a_highlight(id):
    for mark in GROUND:
        for bg in read_place(id).tiles[mark].papers:
            assert max(brightness(bg), brightness(from_256(to_256(bg)))) < LIGHT_BACKGROUND


@every_place
def test_without_colour_only_what_blocks_feet_fills_its_tile(id):
    for mark, art in read_place(id).tiles.items():
        faint = set(map(to_ascii, art.stark)) <= set(" .,:")
        assert faint == (" " in art.stark) == (mark in GROUND), art.name
        reversed_papers = {brightness(bg) > LIGHT_BACKGROUND for bg in art.papers}
        assert reversed_papers == {False} or (reversed_papers == {True} and "█" not in art.stark)


def test_an_unknown_place_gets_a_suggestion():
    with pytest.raises(UnknownName, match="did you mean 'graveyard'"):
        read_place("gravyard")


@pytest.mark.parametrize(
    ("good", "bad", "problem"),
    [
        ('group = "green"', 'group = "grean"', "did you mean 'green'"),
        (",,===,,", ",,=X=,,", "unknown map character 'X'"),
        ('mark = "+"', 'mark = "o"', "'o' is drawn twice"),
        ('mark = "+"', 'mark = "x"', "unknown mark 'x'"),
        ('stark = "╪╪"', 'stark = "╪"', "expected two narrow characters"),
    ],
)
def test_a_mistake_is_reported_with_its_line(good, bad, problem):
    line = FOREST.count("\n", 0, FOREST.index(good)) + 1
    with pytest.raises(BadFile, match=f"^mine.toml:{line}: .*{problem}"):
        parse_place("mine", "mine.toml", FOREST.replace(good, bad, 1))


def test_a_place_must_draw_every_mark():
    with pytest.raises(BadFile, match=rf"^mine.toml:\d+: '\{MARKS[-1]}' has no tile"):
        parse_place("mine", "mine.toml", FOREST.rpartition("[[tiles]]")[0])

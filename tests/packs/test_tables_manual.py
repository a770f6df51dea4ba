"""The manual's page on a pack's tables names all that the loaders accept."""

import re
import string

import pytest

from tests.support.commands import ROOT
from textquest.games import load_kit
from textquest.games.crystal import table_loader as crystal
from textquest.games.crystal.rules.monsters import MOVES, REACTIONS, SHOOTS, SUMMONS
from textquest.games.crystal.rules.spells import SPELLS
from textquest.games.dungeon import table_loader as dungeon
from textquest.games.tactics import table_loader as tactics
from textquest.games.tactics.effect_cells import POWERED
from textquest.games.tactics.rules.effects import EFFECTS

PAGE = (ROOT / "docs" / "pack-tables.md").read_text(encoding="utf-8")
HEADINGS = {"crystal": "Crystal", "dungeon": "The dungeon", "tactics": "Quest Creator"}
WORDS = {
    ("crystal", "monsters.csv"): (*MOVES, *SHOOTS, *SUMMONS, *REACTIONS, *crystal.COLOURS),
    ("crystal", "spells.csv"): crystal.HERO_PLACES,
    ("dungeon", "creatures.csv"): (*dungeon.MOVEMENTS, *dungeon.MEDIUM_FLAGS),
    ("dungeon", "attacks.csv"): (*dungeon.ATTACK_SHAPES, *dungeon.EFFECTS),
    ("dungeon", "weapons.csv"): (*dungeon.SHAPES, *dungeon.FLIGHTS),
    ("tactics", "heroes.csv"): ("picture", *tactics.GENDERS),
    ("tactics", "armor.csv"): tactics.SHOPS["armour"],
    ("tactics", "items.csv"): tactics.SHOPS["item"],
    ("tactics", "spells.csv"): (*POWERED, *EFFECTS, *tactics.ELEMENTS, "yes", "no"),
}


def section(game, table):
    """Return a game's introduction with its part on one table, if it has a part for each."""
    text = PAGE.partition(f"\n## {HEADINGS[game]}\n")[2].partition("\n## ")[0]
    opening, *parts = text.split("\n### ")
    return " ".join([opening, *(part for part in parts if part.startswith(f"`{table}`"))])


def built_in(game, table):
    return (ROOT / "levels" / game / "tables" / table).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("game", "table"), [(game, table) for game in HEADINGS for table in load_kit(game).pack_tables]
)
def test_every_column_and_word_is_named(game, table):
    columns = built_in(game, table)[0].split(",")
    wanted = {table, *columns, *WORDS.get((game, table), ())} - {"", "name", "notes"}
    assert wanted - set(re.findall("`([^`]+)`", section(game, table))) == set()


@pytest.mark.parametrize(
    ("game", "table"), [(game, table) for game, table in WORDS if game != "tactics"]
)
def test_every_built_in_row_is_named(game, table):
    text = " ".join(section(game, table).split())
    names = [line.partition(",")[0] for line in built_in(game, table)[1:]]
    assert ", ".join(SPELLS if table == "spells.csv" else names) + "." in text


def test_the_free_marks_are_free():
    taken = {*crystal.RESERVED_MARKS, *(kind.mark for kind in crystal.kinds().values())}
    used = {*dungeon.TILES, *dungeon.LEVEL_MARKS}
    used |= {kind.mark for kind in dungeon.load_tables().creatures.values()}
    free = [" ".join(c for c in string.ascii_letters if c not in each) for each in (taken, used)]
    assert re.findall(r"These are free: (.*) \|", PAGE) == free

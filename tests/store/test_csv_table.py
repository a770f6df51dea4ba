"""Reading CSV tables."""

import pytest

from tests.support.samples import SAVED_AS
from textquest.core.errors import BadFile
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.text_files import decode

COLUMNS = ("name", "hit_points", "about")
TABLE = 'name,hit_points,about\nFée,2,"Small, quick"\nImp,,\n'
ROWS = [("Fée", 2, "Small, quick"), ("Imp", 0, "")]


def read(source):
    rows = parse_table("f.csv", source, COLUMNS)
    return [(row.text("name"), row.number("hit_points"), row.text("about")) for row in rows]


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_table_loads_however_its_text_was_saved(saved_as):
    assert read(decode("f.csv", SAVED_AS[saved_as](TABLE))) == ROWS


@pytest.mark.parametrize(
    "source",
    [
        "sep=;\nname;hit_points;about\nFée;2,00;Small, quick\nImp;;",
        "name\thit_points\tabout\nFée\t2\tSmall, quick\nImp",
        'Monsters,,\n,,\nName,Hit Points,ABOUT\n\nFée,2.0,"Small, quick"\n,,\nImp,0,',
        '"about","name","hit-points"\n"Small, quick","Fée","2"\n"","Imp",""',
        'name, hit_points, about\nFée , 2, "Small, quick"\nImp',
        'name,My notes,hit_points,about,# to do\nFée,weak,2,"Small, quick",draw\nImp',
        ',name,hit_points,about,,\n,Fée,2,"Small, quick",,\n,Imp,,,,',
    ],
)
def test_a_table_loads_as_a_spreadsheet_saves_it(source):
    assert read(source) == ROWS


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "1: no header row; expected the columns name, hit_points, about"),
        ("\nname,hit_pionts,about", "2: unknown column 'hit_pionts'; did you mean 'hit_points'?"),
        ("name,hit_points,about,game", "1: unknown column 'game'; the table is complete without"),
        ("name,about", "1: the column 'hit_points' is missing"),
        ("name,name,hit_points,about", "1: the column 'name' is repeated"),
        (TABLE + "\nOgre,lots", "5: hit_points is 'lots'; expected a whole number"),
        (TABLE + 'Ogre,x,"Two\nlines"', "4: hit_points is 'x'"),
        (TABLE + "Ogre,2.5", "4: hit_points is '2.5'"),
        (TABLE + "Ogre,2.000", "4: hit_points is '2.000'; expected a whole number, with no point"),
        (TABLE + "Ogre,9,Big, slow", "4: 'slow' is under no column"),
        (TABLE + 'Ogre,9,"Big\nBat,1,Small', "4: this is not valid CSV"),
    ],
)
def test_a_mistake_is_reported_with_its_line(source, message):
    with pytest.raises(BadFile) as caught:
        read(source)
    assert str(caught.value).startswith(f"f.csv:{message}")


def test_cells_are_read_as_people_write_them():
    row = CsvRow("f.csv", 2, {"score": "12 000", "bonus": "-3", "colour": "RED", "moves": "partol"})
    assert (row.number("score"), row.number("bonus")) == (12_000, -3)
    assert row.choice("colour", ["red"]) == "red"
    with pytest.raises(BadFile, match=r"f\.csv:2: unknown moves 'partol'; did you mean 'patrol'"):
        row.choice("moves", ["patrol", "drift"])


def test_a_flag_is_yes_no_or_empty():
    rows = parse_table("f.csv", "name,boss\nA,Yes\nB,no\nC,\nD,yse", ("name", "boss"))
    assert [row.flag("boss") for row in rows[:3]] == [True, False, False]
    with pytest.raises(BadFile, match="did you mean 'yes'"):
        rows[3].flag("boss")

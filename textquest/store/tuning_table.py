"""Reading `tuning.csv`, a game's table of named numbers."""

from collections.abc import Mapping

from textquest.core.errors import BadFile
from textquest.store.csv_table import parse_table

FILE_NAME = "tables/tuning.csv"
MAX_VALUE = 1000


def parse_tuning(
    file: str, source: str, names: tuple[str, ...], defaults: Mapping[str, int]
) -> dict[str, int]:
    """Return the number for each of `names`. Only those with a default may be left out."""
    numbers: dict[str, int] = {}
    for row in parse_table(file, source, ("name", "value")):
        if (name := row.choice("name", names)) in numbers:
            raise row.error(f"{name} is given twice")
        numbers[name] = row.within("value", 1, MAX_VALUE)
    for name in names:
        if name not in numbers and name not in defaults:
            raise BadFile(file, f"there is no row for {name}")
    return numbers

"""Formatting the results of a batch of bot runs as lines of text."""

from collections import Counter
from collections.abc import Iterator

from textquest.canvas.text_width import pad, width
from textquest.core.game import Json
from textquest.core.text import counted, printable

COLUMNS = ("level", "seed", "status", "ticks", "score", "digest")


def table_lines(results: list[Json]) -> Iterator[str]:
    """Yield a table with a row for each run, and then the totals by level and overall."""
    rows = [COLUMNS, *([printable(str(row[name])) for name in COLUMNS] for row in results)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(pad, row, widths)).rstrip()
    levels = dict.fromkeys(row["level"] for row in results)
    if 1 < len(levels) < len(results):
        yield ""
        for level in levels:
            totals = _totals([row for row in results if row["level"] == level])
            yield f"{pad(printable(level), widths[0])}  {totals}"
    if len(results) > 1:
        yield from ("", _totals(results))


def error_lines(results: list[Json]) -> Iterator[str]:
    """Yield each distinct error once, with the first run that had it."""
    failures: dict[str, list[Json]] = {}
    for row in results:
        if "error" in row:
            failures.setdefault(row["error"], []).append(row)
    for error, (first, *others) in failures.items():
        where = f"level {first['level']}, seed {first['seed']}, tick {first['ticks']}"
        more = f", and {counted(len(others), 'other run')}" if others else ""
        yield f"{error} ({where}{more})"


def _totals(results: list[Json]) -> str:
    statuses, count = Counter(row["status"] for row in results), len(results)
    tally = ", ".join(f"{times:,} {status}" for status, times in statuses.most_common())
    ticks, score = (sum(row[name] for row in results) / count for name in ("ticks", "score"))
    return f"{counted(count, 'run')}: {tally}. Mean ticks {ticks:,.0f}, mean score {score:,.0f}."

"""Formatting the results of a batch of bot runs as lines of text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from textquest.canvas.text_width import aligned_rows, pad, width
from textquest.core.game import Json
from textquest.core.text import counted, printable

COLUMNS = ("level", "seed", "status", "ticks", "score", "digest")
LEVEL_COLUMNS = ("level", "status", "ticks", "score", "password")


def table_lines(results: list[Json]) -> Iterator[str]:
    """Yield a table with a row for each run, and then the totals by level and overall."""
    if len(results) == 1 and len(levels := results[0].get("levels", ())) > 1:
        if last := results[0].get("depth"):
            depths = enumerate(levels, last - len(levels) + 1)
            levels = [row | {"level": f"depth {depth}"} for depth, row in depths]
        yield from (*_table(LEVEL_COLUMNS, levels), "")
    went_on = any(_reached(row) != row["level"] for row in results)
    columns = (*COLUMNS, "reached") if went_on else COLUMNS
    yield from _table(columns, (row | {"reached": _reached(row)} for row in results))
    starts = dict.fromkeys(row["level"] for row in results)
    if 1 < len(starts) < len(results):
        yield ""
        widest = max(width(printable(level)) for level in ("level", *starts))
        for level in starts:
            totals = _totals([row for row in results if row["level"] == level])
            yield f"{pad(printable(level), widest)}  {totals}"
    if len(results) > 1:
        yield from ("", _totals(results))


def error_lines(results: list[Json], tracebacks: dict[str, str]) -> Iterator[str]:
    """Yield each distinct error once, after any traceback, with the first run that had it."""
    failures: dict[str, list[Json]] = {}
    for row in results:
        if "error" in row:
            failures.setdefault(row["error"], []).append(row)
    for error, (first, *others) in failures.items():
        level = _reached(first) if "depth" in first else f"level {_reached(first)}"
        ticks = first.get("levels", [first])[-1]["ticks"]
        where = f"{level}, seed {first['seed']}, tick {ticks}"
        more = f", and {counted(len(others), 'other run')}" if others else ""
        yield from tracebacks.get(error, "").splitlines()
        yield f"{error} ({where}{more})"


def _table(columns: tuple[str, ...], results: Iterable[Json]) -> list[str]:
    cells = ([printable(_shown(row.get(name))) for name in columns] for row in results)
    return aligned_rows([columns, *cells])


def _shown(value: object) -> str:
    return "-" if value is None else str(value)


def _reached(row: Json) -> str:
    return f"depth {row['depth']}" if "depth" in row else row.get("levels", [row])[-1]["level"]


def _totals(results: list[Json]) -> str:
    statuses, count = Counter(row["status"] for row in results), len(results)
    tally = ", ".join(f"{times:,} {status}" for status, times in statuses.most_common())
    ticks, score = (sum(row[name] for row in results) / count for name in ("ticks", "score"))
    return f"{counted(count, 'run')}: {tally}. Mean ticks {ticks:,.0f}, mean score {score:,.0f}."

"""Timing the database's work for the boards and the shelf, when they are small and when full."""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from textquest.core import replay
from textquest.games import load_kit
from textquest.play.board_rules import Board
from textquest.remote.boards import tables
from textquest.remote.boards.records import StoredReplay
from textquest.remote.messages import Player
from textquest.remote.server.hub import open_database
from textquest.remote.services import SERVICES
from textquest.remote.shelf import store as shelf
from textquest.remote.shelf.records import MAX_ENTRIES, PAGE, CheckedPack, ShelfQuery
from textquest.store.built_in_content import read_built_in
from textquest.store.scores import DAILY

REPEATS = 15
KIT = load_kit("crystal")
DAYS = [str(date(2026, 1, 1) + timedelta(day)) for day in range(20)]
BOARDS = [
    *(Board(KIT.name, "", *it) for it in itertools.product(KIT.level_ids(), KIT.difficulties)),
    *(Board("dungeon", "", DAILY, day) for day in DAYS),
]

Work = Callable[[Connection], object]


def measure_records(scores: int, entries: int) -> dict[str, tuple[float, float]]:
    """Return the median seconds of each request, by the clock and of CPU, with its commit."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(Path(folder), SERVICES)) as database,
    ):
        requests = database.call(_fill_boards, scores) | database.call(_fill_shelf, entries)

        def timed(work: Work) -> tuple[float, float]:
            clock, cpu = time.perf_counter(), time.process_time()
            database.call(work)
            return time.perf_counter() - clock, time.process_time() - cpu

        samples = {name: [timed(work) for _ in range(REPEATS)] for name, work in requests.items()}
    return {
        name: (statistics.median(t[0] for t in times), statistics.median(t[1] for t in times))
        for name, times in samples.items()
    }


def _fill_boards(database: Connection, scores: int) -> dict[str, Work]:
    """Share the scores evenly between the boards, each with a replay, and return what to time."""
    rng, rows, numbers = random.Random(0), scores // len(BOARDS), itertools.count()
    run = StoredReplay.of(replay.loads(*read_built_in(KIT.name, "solutions", "1-1.replay")))
    run = run._replace(files={})

    def new_entry(board: Board, player: int) -> tables.NewEntry:
        figures = rng.randrange(1000, 9000), rng.randrange(9), rng.randrange(9000)
        return tables.NewEntry(board, Player(f"{player:064x}", "name"), figures, "7", DAYS[0], "")

    def enter(board: Board, database: Connection) -> object:
        return tables.enter(database, new_entry(board, rows + next(numbers)), run)

    for player, board in itertools.product(range(rows), BOARDS):
        tables.store_replay(database, tables.insert(database, new_entry(board, player)), run)
    levels, viewer = dict.fromkeys(KIT.level_ids(), "normal"), f"{0:064x}"
    return {
        "Every Crystal level's leader": lambda it: tables.leaders(it, KIT.name, "", levels),
        "A board's first page, with your rank": lambda it: tables.page(it, BOARDS[0], 0, viewer),
        "A replay": lambda it: tables.replay_of(it, scores // 2),
        "Entering a Crystal run": partial(enter, BOARDS[0]),
        "Entering a daily run": partial(enter, BOARDS[-1]),
    }


def _fill_shelf(database: Connection, entries: int) -> dict[str, Work]:
    texts = {"pack.toml": "", "level.toml": read_built_in(KIT.name, "maps", "1-1.toml")[1]}

    def publish(database: Connection, number: int) -> str:
        author = Player(f"{number // MAX_ENTRIES:064x}", "name")
        pack = CheckedPack(KIT.name, f"Level {number}", 1, "A story.", texts)
        return shelf.publish(database, author, str(number), pack).code

    codes, numbers = [publish(database, n) for n in range(entries)], itertools.count(2 * entries)
    last = ShelfQuery(order="most played", page=entries // PAGE - 1)
    return {
        "The shelf's first page": lambda it: shelf.page(it, ShelfQuery(), ""),
        "Its last page, by players": lambda it: shelf.page(it, last, ""),
        "A search of the shelf": lambda it: shelf.page(it, ShelfQuery(words="level 42"), ""),
        "An entry's files, by its code": lambda it: shelf.texts_of(it, codes[-1]),
        "Publishing": lambda it: publish(it, next(numbers)),
    }

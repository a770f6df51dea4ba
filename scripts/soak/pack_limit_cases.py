"""Packs at each limit and just past it, and the costliest traits that a pack's rows can hold."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textquest.core import limits
from textquest.store.pack_files import zip_bytes

from .limit_cases import ACTORS, QUICK, Case, dungeon, map_filled_with, padded, quest, walled

Files = dict[str, str]
CELL_LENGTH = 400
ORDEAL_TICKS = 30
WARD = "dying: heal 99"  # The hero outlasts each ordeal.


def pack_files(levels: int = 1, level: str = "", game: str = "dungeon") -> Files:
    names = [f"l{n}.{'qst' if game == 'tactics' else 'toml'}" for n in range(levels)]
    manifest = f"format = 1\ngame = '{game}'\ntitle = 'Edge'\nlevels = {json.dumps(names)}\n"
    return {"pack.toml": manifest, **dict.fromkeys(names, level or dungeon())}


def with_files(count: int) -> Files:
    return pack_files() | {f"notes/{n}.txt": "x" for n in range(count - 2)}


def with_bytes(size: int) -> Files:
    files = pack_files(10, padded(dungeon(), limits.FILE_BYTES - 1000))
    return files | {"README": "x" * (size - sum(map(len, files.values())))}


def with_rows(count: int) -> Files:
    rows = "".join(f"Charm {n},Shield\n" for n in range(count))
    return pack_files() | {"tables/relics.csv": f"name,like\n{rows}"}


def with_traits(length: int) -> Files:
    cell = ("swift;" * length)[: length // 6 * 6].ljust(length, ";")
    return pack_files() | {"tables/relics.csv": f"name,like,traits\nCharm,Shield,{cell}\n"}


def write_pack(make: Callable[[], Files], folder: Path) -> None:
    """Write a pack as the folder `edge`, and as the file `edge.tqpack`."""
    for name, text in (files := make()).items():
        (path := folder / "edge" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    (folder / "edge.tqpack").write_bytes(zip_bytes(files))


def pack_cases() -> Iterator[Case]:
    sizes: dict[str, tuple[Callable[[int], Files], int, str]] = {
        "levels": (pack_files, limits.PACK_LEVELS, "expected 1 to 100"),
        "files": (with_files, limits.PACK_FILES, "limit of 1,000 files"),
        "bytes": (with_bytes, limits.PACK_BYTES, "limit is 20 MB"),
        "rows": (with_rows, limits.PACK_ROWS, "limit of 30 new rows"),
        "traits": (with_traits, CELL_LENGTH, "limit is 400"),
    }
    readers = {
        "check edge": "ok, ",
        "install edge.tqpack": "Installed",
        "pipe dungeon --pack edge.tqpack": '"status": ?"playing"',
    }
    for name, (make, most, refusal) in sizes.items():
        for command, sign in readers.items():
            at, past = (partial(write_pack, partial(make, size)) for size in (most, most + 1))
            yield Case(f"pack {name} {most:,}", at, command, sign)
            yield Case(f"pack {name} {most + 1:,}", past, command, refusal, 1, QUICK)
    quests = partial(write_pack, partial(pack_files, limits.PACK_LEVELS, quest(), "tactics"))
    yield Case("pack of 100 quests", quests, "pipe tactics --pack edge --level 100", "playing")
    yield from trait_cases()


def trait_cases() -> Iterator[Case]:
    """Yield cases in which every creature, or the hero, has as many costly rules as fit a cell."""

    def prepare(table: str, rule: str, folder: Path) -> None:
        traits = "; ".join([rule] * ((CELL_LENGTH - 20) // (len(rule) + 2)))
        relic, creature = (traits, "") if table == "relics" else ("", f"wake: alarm 18; {traits}")
        crowd = map_filled_with("Q", ACTORS - 2, ".", ">").replace(".", "@", 1)
        level = dungeon(walled(200, 200, ".", "@.>") if relic else crowd)
        files = pack_files(1, f"gear = ['Charm', 'Ward']\n{level}") | {
            "tables/relics.csv": f"name,like,traits\nCharm,Shield,{relic}\nWard,Shield,{WARD}\n",
            "tables/creatures.csv": f"name,like,mark,attacks,traits\nImp,Zombie,Q,none,{creature}",
        }
        write_pack(lambda: files, folder)
        (folder / "input").write_text(json.dumps({"action": "wait", "repeat": ORDEAL_TICKS}) + "\n")

    rules = {
        "creatures": ("tick: alarm 18", "tick: gas 5", "tick: spawn Ooze 4", "tick: chain 9"),
        "relics": ("tick: teleport + oil 5", "tick: spawn Ooze 4 + blast", "tick: flask"),
    }
    for table, listed in rules.items():
        for rule in listed:
            name, says = f"ordeal: {table}, {rule}", rf'"tick": ?{ORDEAL_TICKS}\b'
            yield Case(name, partial(prepare, table, rule), "pipe dungeon --pack edge", says)

"""Cases that open the program's lists on saves folders ten times as full as a keen player's."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from textquest.chargen.roster import Roster
from textquest.chargen.rules.npc import NpcSpec, make_npcs
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import TableFiles
from textquest.games import LISTINGS, load_kit
from textquest.games.tactics.files import parties, saved_games
from textquest.games.tactics.files.snapshot import restore
from textquest.store import scores
from textquest.store.built_in_content import list_built_in, read_built_in
from textquest.store.save_file import Save
from textquest.store.slots import Slot

from .limit_cases import Case

TIMES = 10
SLOTS, CHARACTERS, RUNS = 10 * TIMES, 100 * TIMES, 1000 * TIMES
LEFT = "\x1b[D"
MAPS = ("maps", "levels", ".toml")  # Where the built-in ones are, where own ones go, and as what.


def copy_out(folder: Path, suffix: str, sources: list[str]) -> None:
    folder.mkdir(parents=True)
    for number, text in enumerate(sources * TIMES):
        (folder / f"copy{number}{suffix}").write_text(text, encoding="utf-8")


def own_levels(game: str, folder: Path) -> None:
    home, own, suffix = ("quests", "quests", ".qst") if game == "tactics" else MAPS
    names = list_built_in(game, home, suffix=suffix)
    sources = [read_built_in(game, home, name + suffix)[1] for name in names]
    copy_out(folder / "saves" / game / own, suffix, sources)


def own_parties(folder: Path) -> None:
    sources = [parties.built_in_source(name)[1] for name in parties.party_ids()]
    copy_out(folder / "saves/tactics/parties", ".pty", sources)


def slots(game: str, folder: Path) -> None:
    kit = load_kit(game)
    data = kit.snapshot(kit.new_game(kit.level_ids()[-1], 0, "normal"))
    for number in range(1, SLOTS + 1):
        slot = Slot(folder / "saves", game, number)
        slot.write(Save(game, "A copy", number, data))
        slot.release()
    if game == "tactics":
        text = saved_games.game_text(restore("a copy", data))
        copy_out(folder / "saves/tactics/games", ".gam", [text] * (SLOTS // TIMES))


def characters(folder: Path) -> None:
    roster = Roster(folder / "saves")
    for character in make_npcs(load_book(TableFiles()), NpcSpec("fighter"), CHARACTERS, seed=1):
        roster.add(character)


def runs(folder: Path) -> None:
    first = scores.Score("dungeon", "Endless", "7", 0, 1, 900, "Gave up", "2026-01-31", "0")
    scores.add_score(folder / "saves", first)
    rows = (first._replace(score=number, digest=str(number)) for number in range(1, RUNS))
    with closing(sqlite3.connect(folder / "saves" / scores.FILE_NAME)) as database, database:
        database.executemany(f"INSERT INTO scores VALUES ({', '.join('?' * len(first))})", rows)


def choosing(*labels: str) -> tuple[tuple[str, str], ...]:
    return tuple((label, "click") for label in labels)


def large_folder_cases() -> Iterator[Case]:
    for game in ("crystal", "dungeon"):
        prepare, name = partial(own_levels, game), f"tenfold {game} levels"
        yield Case(name, prepare, f"play {game}", "copy0", keys=choosing("Your levels"))
        yield Case(name, prepare, f"edit {game}", "copy0")
    prepare, name = partial(own_levels, "tactics"), "tenfold quests"
    to_quests = (*choosing("New game"), ("Your own", "\r"), ("Difficulty", LEFT))
    yield Case(name, prepare, "play tactics", r" 18 \w", keys=to_quests)
    yield Case(name, prepare, "", "copy0", keys=choosing("Editors", "Quest Creator quests"))
    to_parties = (*choosing("New game"), ("Your own", LEFT))
    yield Case("tenfold parties", own_parties, "play tactics", "copy0", keys=to_parties)
    for game in LISTINGS:
        prepare, name = partial(slots, game), f"tenfold {game} saves"
        yield Case(name, prepare, f"play {game}", "Slot 9", keys=choosing("Load a game"))
        yield Case(name, prepare, "", "Continue.*A copy")
    yield Case("tenfold roster", characters, "chargen roster fighter", "fighter")
    yield Case("tenfold roster", characters, "chargen", "1,000 char", keys=choosing("Roster"))
    yield Case("tenfold scores", runs, "", f"{RUNS - 1:,}", keys=choosing("Scores"))
    yield Case("tenfold scores", runs, "check saves/scores.sqlite", f"{RUNS:,} runs")

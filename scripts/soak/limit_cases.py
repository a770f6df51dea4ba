"""Files at each limit and just past it, and the commands that read them."""

import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import textquest
from textquest.core import limits, replay
from textquest.core.game import Setup
from textquest.games import LISTINGS, load_kit
from textquest.replays import make_replay
from textquest.store.built_in_content import read_built_in

QUICK, PATIENT, LONG = 2, 12, 300  # CPU seconds: for a refusal, a large file and a 12-hour run.
SIDE, ACTORS = limits.MAP_SIDE, limits.MAP_ACTORS
MOST_MAPS = MOST_ENEMIES = 50


class Case(NamedTuple):
    name: str
    prepare: Callable[[Path], object]  # Fills the folder that the command is run in.
    command: str  # Its saves are in `saves`, and its input, if there is such a file, in `input`.
    says: str  # A pattern for what it prints or shows.
    status: int = 0
    seconds: float = PATIENT
    keys: tuple[tuple[str, str], ...] = ()  # Each is typed once its words are on screen.
    window: tuple[int, int] = limits.SMALLEST_SCREEN
    module: str = "textquest"  # Python runs this, with the command as its arguments.


def walled(width: int, height: int, ground: str, last_row: str) -> str:
    rows = [ground * (width - 2)] * (height - 3) + [last_row.ljust(width - 2, ground)]
    return "\n".join(["#" * width, *(f"#{row}#" for row in rows), "#" * width])


def map_filled_with(mark: str, count: int, ground: str, last_row: str) -> str:
    """Return a map that has `count` cells of `mark`, not counting its last row."""
    return walled(202, 60, ground, last_row).replace(ground, mark, count)


def crystal(rows: str = "", maps: int = 1, name: str = "Edge", story: str = "") -> str:
    entry = "[[maps]]\nname = 'Map'\nidea = '{}'\nrows = '''\n{}\n'''\n"
    first = entry.format(story, rows or walled(12, 6, " ", "@       C"))
    rest = "[[maps]]\nname='M'\nrows='#'\n" * (maps - 1)
    return f"format = 1\ngame = 'crystal'\ntitle = '{name}'\n{first}{rest}"


def dungeon(rows: str = "", maps: int = 1, name: str = "Edge", story: str = "") -> str:
    first = f"[[caverns]]\nname = 'Map'\nrows = '''\n{rows or walled(12, 6, '.', '@..>')}\n'''\n"
    rest = "[[caverns]]\nname='M'\nrows='#'\n" * (maps - 1)
    return f"format = 1\ngame = 'dungeon'\ntitle = '{name}'\nstory = '{story}'\n{first}{rest}"


def quest(rows: str = "", name: str = "Edge", story: str = "") -> str:
    return (
        f"format = 1\ngame = 'tactics'\ntitle = '{name}'\nstory = '{story}'\n"
        f"background = 'forest'\nrows = '''\n{rows or walled(12, 6, '.', '.@......s')}\n'''\n"
        "[[enemies]]\nmark = 's'\npreset = 'Slime'\n"
    )


def party(name: str = "Edge", heroes: int = 1) -> str:
    return f"format = 1\nname = '{name}'\n" + "[[heroes]]\npreset = 'Arn'\n" * heroes


def padded(text: str, size: int, line: str = "# Padding.\n") -> str:
    count, rest = divmod(size - len(text.encode()), len(line))
    return text + line * count + "\n" * rest


def nested(text: str, depth: int) -> str:
    return f"deep = {'[' * depth}{']' * depth}\n{text}"


class Limit(NamedTuple):
    name: str
    make: Callable[[int], str]
    most: int | None  # None if no sound file comes near it.
    beyond: tuple[int, ...]
    refusal: str
    mendable: bool = False  # An editor opens the file all the same, and warns.


def file_limits(text: str) -> Iterator[Limit]:
    most = limits.FILE_BYTES
    yield Limit("bytes", partial(padded, text), most, (most + 1,), "limit of 2 MB")
    yield Limit("nesting", partial(nested, text), None, (21, 40_000), "more than 20 deep")
    yield Limit("values", lambda n: f"a = [{'1,' * n}]\n{text}", None, (900_000,), "entries")


def level_limits(level: Callable[..., str], ground: str, ends: str, mendable: bool) -> list[Limit]:
    def far_apart(width: int, height: int) -> str:
        return level(walled(width, height, ground, ends[0] + ends[1].rjust(width - 3, ground)))

    sides = "limit is 1,000 × 1,000"
    return [
        *file_limits(level()),
        Limit("map width", lambda n: far_apart(n, SIDE), SIDE, (SIDE + 1,), sides),
        Limit("map height", lambda n: far_apart(SIDE, n), None, (SIDE + 1,), sides),
        Limit("name", lambda n: level(name="É" * n), 40, (41,), "limit is 40", mendable),
        Limit("story", lambda n: level(story="é" * n), 10_000, (10_001,), "is 10,000", mendable),
    ]


def realtime_level_limits(
    level: Callable[..., str], ground: str, ends: str, foe: str
) -> list[Limit]:
    def crowded(actors: int) -> str:
        return level(map_filled_with(foe, actors - len(ends), ground, ground.join(ends)))

    return [
        *level_limits(level, ground, ends, mendable=True),
        Limit("actors", crowded, ACTORS, (ACTORS + 1,), "limit is 5,000", mendable=True),
        Limit("maps", lambda n: level(maps=n), MOST_MAPS, (51, 12_000), "expected 1 to 50"),
        Limit("maps", lambda n: level(maps=n), None, (60_000,), "limit is 50,000 values"),
    ]


def quest_limits() -> list[Limit]:
    def crowded(enemies: int) -> str:
        return quest(map_filled_with("s", enemies, ".", ".@"))

    return [
        *level_limits(quest, ".", "@s", mendable=False),
        Limit("enemies", crowded, MOST_ENEMIES, (51, ACTORS - 1), "limit of 50 enemies"),
    ]


def party_limits() -> list[Limit]:
    return [
        *file_limits(party()),
        Limit("name", lambda n: party("É" * n), 40, (41,), "limit is 40"),
        Limit("heroes", lambda n: party(heroes=n), 6, (7, 15_000), "expected 1 to 6"),
    ]


def table_limits() -> list[Limit]:
    table, most = read_built_in("chargen", "tables", "names.csv")[1], limits.FILE_BYTES
    with_empty_rows = partial(padded, table, line=",,,,\n")
    return [Limit("bytes", with_empty_rows, most, (most + 1,), "limit of 2 MB")]


def readers(game: str, option: str, playing: str) -> dict[str, str]:
    """Return each command that reads a game's file, with the text that shows that it loaded."""
    return {
        "check {}": "ok, ",
        f"pipe {game} {option} {{}}": '"status": ?"playing"',
        f"play {game} {option} {{}}": playing,
        f"edit {game} {{}}": "Save",
    }


def file_cases() -> Iterator[Case]:
    npc = {"check {}": "ok, ", "chargen npc --seed 1": "CHARACTERISTICS"}
    kinds = {
        "crystal.toml": (
            realtime_level_limits(crystal, " ", "@C", "b"),
            readers("crystal", "--level", "pause"),
        ),
        "dungeon.toml": (
            realtime_level_limits(dungeon, ".", "@>", "z"),
            readers("dungeon", "--level", "attack"),
        ),
        "quest.qst": (quest_limits(), readers("tactics", "--level", "End turn")),
        "party.pty": (party_limits(), readers("tactics", "--party", "End turn")),
        "saves/settings.toml": ([*file_limits("speed = 50\n")], {"check {}": "ok, ", "": "Quit"}),
        "saves/chargen/tables/names.csv": (table_limits(), npc),
        "saves/chargen/tables/texts.toml": ([*file_limits("format = 1\n")], {"check {}": "ok, "}),
    }
    for file, (its_limits, commands) in kinds.items():
        for limit in its_limits:
            for command, sign in commands.items():
                yield from _both_sides(file, limit, command.format(file), sign)


def _both_sides(file: str, limit: Limit, command: str, sign: str) -> Iterator[Case]:
    for size in filter(None, (limit.most, *limit.beyond)):
        name = f"{Path(file).name} {limit.name} {size:,}"
        case = Case(name, writing(file, partial(limit.make, size)), command, sign)
        if size == limit.most or (limit.mendable and command.startswith("edit")):
            yield case
        else:  # The launcher names a bad settings file, and goes on.
            yield case._replace(says=limit.refusal, status=1 if command else 0, seconds=QUICK)


def writing(file: str, make: Callable[[], str]) -> Callable[[Path], object]:
    def prepare(folder: Path) -> None:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(make(), encoding="utf-8")

    return prepare


def pipe_cases() -> Iterator[Case]:
    def lines(length: int) -> str:
        return '{"reset": true}'.rjust(length) + '\n{"reset": true}\n'

    most = limits.PASTE_BYTES
    answers = {most: r"^(?!.*error)(.*?legal_actions){3}", most + 1: "64 KB.*legal_actions"}
    answers[most * 1000] = answers[most + 1]
    for game in LISTINGS:
        for length, says in answers.items():
            prepare = writing("input", partial(lines, length))
            yield Case(f"line {length:,}", prepare, f"pipe {game}", says, seconds=QUICK)


def play_cases() -> Iterator[Case]:
    """Yield cases that play the slowest maps that a file can hold."""

    def filled(level: Callable[[str], str], ground: str, last_row: str) -> str:
        return level(walled(SIDE, SIDE, ground, last_row))

    def hunt() -> str:
        return filled(quest, ".", ".@").replace(".", "s", 50) + "behaviour = 'aggressive'\n"

    def prepare(make: Callable[[], str], action: str, ticks: int, folder: Path) -> None:
        (folder / "level.toml").write_text(make())
        (folder / "input").write_text(json.dumps({"action": action, "repeat": ticks}) + "\n")

    maps: dict[tuple[str, str], Callable[[], str]] = {
        ("crystal", "5,000 birds"): lambda: crystal(
            map_filled_with("b", ACTORS - 2, " ", "@  #  C")
        ),
        ("crystal", "all water"): partial(filled, crystal, "~", "@  #  C"),
        ("dungeon", "5,000 bats"): lambda: dungeon(map_filled_with("v", ACTORS - 2, ".", "@.>")),
        ("dungeon", "all spikes"): partial(filled, dungeon, "^", "@..>"),
        ("dungeon", "all cracked"): partial(filled, dungeon, "X", "@..>"),
        ("tactics", "50 far hunters"): hunt,
    }
    for (game, name), make in maps.items():
        action, ticks = ("end", 3) if game == "tactics" else ("wait", 300)
        command, says = f"pipe {game} --level level.toml", rf'"tick": ?{ticks}\b'
        yield Case(f"ordeal: {name}", partial(prepare, make, action, ticks), command, says)


def record_waiting(folder: Path, level: Callable[[], str], ticks: int) -> None:
    """Write a replay in which the hero only waits."""
    file = folder / "level.toml"
    file.write_text(level())
    recorder = textquest.Recorder(textquest.new_game(level.__name__, file))
    for _ in range(ticks):
        recorder.step("wait")
    run = make_replay(recorder)
    (folder / "run.replay").write_text(replay.dumps(run))


def unplayable(game: str, ticks: int = 1, frames: bytes = b"") -> str:
    """Return a replay that fails to verify, so that the viewer shows its stored frames."""
    setup = Setup(game, load_kit(game).level_ids()[0])
    return replay.dumps(replay.Replay(setup, 1, [("wait", ticks)], [], "0" * 16, None, frames))


def film(size: int) -> bytes:
    rows = ", ".join(f'"{y}": "{"#" * 80}"' for y in range(24))
    first, line = '[[["x", 0, 0, false]], {}]\n', f"[[], {{{rows}}}]\n"
    count, rest = divmod(size - len(first), len(line))
    return zlib.compress((" " * rest + first + line * count).encode(), 1)


def replay_cases() -> Iterator[Case]:
    ticks, size = limits.REPLAY_TICKS, limits.REPLAY_BYTES
    verify, watch = "replay run.replay --verify --json", "replay run.replay"
    for level in (crystal, dungeon):
        prepare = partial(record_waiting, level=level, ticks=ticks)
        yield Case(f"{level.__name__} replay of 12 hours", prepare, verify, f"{ticks}", 0, LONG)
    for command in ("check run.replay", verify, watch):
        for game in LISTINGS:
            prepare_long = writing("run.replay", partial(unplayable, game, ticks + 1))
            yield Case(f"{game} replay a tick longer", prepare_long, command, "12 hours", 1, QUICK)
    at_limit = writing("run.replay", lambda: unplayable("crystal", frames=film(size)))
    past_limit = writing("run.replay", lambda: unplayable("crystal", frames=film(size + 1)))
    yield Case(f"frames {size:,}", at_limit, watch, "x{40}")
    for command in ("check run.replay", watch):
        yield Case(f"frames {size + 1:,}", past_limit, command, "limit of 256 MB", 1, QUICK)

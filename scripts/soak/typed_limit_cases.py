"""Scripts and lines in word mode at each limit, and word mode on the largest maps."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textquest.core import limits

from .limit_cases import (
    ACTORS,
    LONG,
    PATIENT,
    QUICK,
    SIDE,
    Case,
    crystal,
    dungeon,
    map_filled_with,
    nested,
    quest,
    walled,
    writing,
)

EXPLORING = 30  # These are CPU seconds, for a command that may play 90 seconds of a game.
MANY_STEPS = 12_000  # A script's values come near their limit with this many steps.


def script(*steps: str) -> str:
    return "game = 'dungeon'\nlevel = 'level.toml'\n" + "".join(f"[[steps]]\n{s}\n" for s in steps)


def waiting(*ticks: int) -> str:
    return script(*(f"actions = 'wait*{count}'" for count in ticks))


def script_cases() -> Iterator[Case]:
    def case(name: str, make: Callable[[], str], says: str, status: int, seconds: int) -> Case:
        def prepare(folder: Path) -> None:
            (folder / "level.toml").write_text(dungeon())
            (folder / "run.toml").write_text(make())

        return Case(f"script {name}", prepare, "script run.toml", says, status, seconds)

    most, step = limits.REPLAY_TICKS, "actions = 'wait'\nexpect.status = 'playing'"
    yield case("of 12 hours", partial(waiting, most), "after 720:00", 0, LONG)
    yield case("a tick longer", partial(waiting, most + 1), "12 hours", 1, QUICK)
    yield case(
        f"of {MANY_STEPS:,} steps", lambda: script(*[step] * MANY_STEPS), "after 6:40", 0, PATIENT
    )
    many = case("checked", lambda: script(*[step] * MANY_STEPS), "ok, script", 0, PATIENT)
    yield many._replace(command="check run.toml")
    yield case("of 60,000 steps", lambda: script(*[step] * 60_000), "50,000 values", 1, QUICK)
    yield case("nesting 21", lambda: nested(waiting(1), 21), "more than 20 deep", 1, QUICK)


def word_cases() -> Iterator[Case]:
    def prepare(make: Callable[[], str], lines: str, folder: Path) -> None:
        (folder / "level.toml").write_text(make())
        (folder / "input").write_text(lines.replace(", ", "\n") + "\nquit\n")

    most = limits.PASTE_BYTES
    answers = {most: "There is no", most + 1: "64 KB", most * 1000: "64 KB"}
    for length, says in answers.items():
        lines = writing("input", partial("{:x>{}}\nsettings\nquit\n".format, "", length))
        yield Case(f"words: line {length:,}", lines, "--words", f"{says}.*Theme", seconds=QUICK)
    spell = writing("input", lambda: f"maria\ncast fire{' x' * (most // 2 - 5)}\nquit\n")
    battle = "play tactics --words --level farina01 --party War_EQ"
    yield Case("words: longest spell", spell, battle, "know of no.*Goodbye", seconds=QUICK)
    maps: dict[tuple[str, str], Callable[[], str]] = {
        ("crystal", "largest map"): lambda: crystal(
            walled(SIDE, SIDE, " ", "@" + "C".rjust(SIDE - 3))
        ),
        ("crystal", "5,000 birds"): lambda: crystal(
            map_filled_with("b", ACTORS - 2, " ", "@  #  C")
        ),
        ("dungeon", "largest map"): lambda: dungeon(
            walled(SIDE, SIDE, ".", "@" + ">".rjust(SIDE - 3, "."))
        ),
        ("dungeon", "5,000 bats"): lambda: dungeon(map_filled_with("v", ACTORS - 2, ".", "@.>")),
        ("tactics", "largest map"): lambda: quest(
            walled(SIDE, SIDE, ".", ".@" + "s".rjust(SIDE - 4, "."))
        ),
    }
    for (game, name), make in maps.items():
        typed = partial(prepare, make, "look, map, explore, go right 5, attack 1, dodge, status")
        command = f"play {game} --words --level level.toml"
        seconds = QUICK if game == "tactics" else EXPLORING
        yield Case(f"words: {name}", typed, command, "Goal.*Goodbye", seconds=seconds)

"""Reading a script, so that every mistake that can be found before it is played is found."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from textquest.api import new_game, open_pack
from textquest.bots.batch import find_bot
from textquest.bots.bot_file import BotFile
from textquest.bots.scripts.expectations import Expectation, read_expectations
from textquest.core import limits, replay
from textquest.core.errors import BadFile, IllegalAction, TextquestError, UnknownName, unknown
from textquest.core.game import Game, Json, Setup
from textquest.core.pack import MANIFEST
from textquest.core.toml_document import TomlTable
from textquest.games import LISTINGS, load_kit
from textquest.replays import start_replay
from textquest.store.data_folder import expand_home
from textquest.store.text_files import read_text

FORMAT = 1
SWITCHES = ("next", "retry", "town", "outfit")  # Each of these keys is a step when it is true.
VERBS = ("actions", "bot", *SWITCHES)
MISWRITTEN_REPEAT = re.compile(r"([a-z_+]{0,40}?[a-z]) ?[x×]? ?([1-9]\d*)")  # Such as `right 20`.


class Step(NamedTuple):
    table: TomlTable
    verb: str  # This is one of `VERBS`, or "" for a step that only has expectations.
    expectations: list[Expectation]
    actions: list[tuple[int, str, int]]  # Each has its row in the text, its action and its count.
    bot: str | BotFile
    ticks: int | None


class Script(NamedTuple):
    game: Game
    steps: list[Step]


def read_script(path: Path) -> Script:
    """Read a script. The files that it names are found from its own folder."""
    text = read_text(path, limits.REPLAY_BYTES)
    if not text.strip():
        raise BadFile(path, "the file is empty", 1)
    table = TomlTable.parse(path, text)
    if "digest" in table:
        raise BadFile(path, "this is a replay; `textquest replay --to-script` makes a script of it")
    if "format" in table:
        table.check_format(FORMAT)
    table.allow(
        *("format", "game", "pack", "level", "password", "seed", "difficulty", "party"),
        *("hero", "start", "steps"),
    )
    game = _read_start(table, path)
    if not (steps := table.tables("steps")):
        raise table.error("steps", "there are no steps; expected [[steps]], and actions under it")
    return Script(game, [_read_step(step, game.setup, path.parent) for step in steps])


def _read_start(table: TomlTable, path: Path) -> Game:
    seed = table.number("seed", *replay.SEEDS, default=0)
    pack = _read_pack(table, path.parent)
    if "password" in table:
        for key in ("level", "difficulty", "party", "hero", "start"):
            if key in table:
                raise table.error(key, f"{key!r} can't go with a password, which sets it")
        name = table.choice("game", LISTINGS) if "game" in table else None
        with _located(table, "password"):
            return new_game(name, seed=seed, password=table.get("password", str), pack=pack)
    kit = load_kit(table.choice("game", LISTINGS))
    difficulty = table.choice("difficulty", kit.difficulties, "normal")
    number = table.values().get("level")  # The dungeon's levels are numbered.
    level: str | Path = str(number) if type(number) is int else table.get("level", str, "").strip()
    if "start" in table:
        for key in ("party", "hero", "pack"):
            if key in table:
                raise table.error(key, f"{key!r} can't go with [start], which sets it")
        setup = Setup(kit.name, str(level) or kit.level_ids()[0], seed, difficulty)
        return _recorded_start(table, setup)
    party = _beside(path.parent, table.get("party", str)) if "party" in table else None
    if party is not None:
        with _located(table, "party"):
            kit.carry_for_party(party)
    hero = table.get("hero", str) if "hero" in table else None
    if hero is not None:
        with _located(table, "hero"):
            kit.carry_for_hero(hero)
    level = level if pack else _beside(path.parent, str(level))
    with _located(table, "level"):
        options: Json = {"seed": seed, "difficulty": difficulty, "party": party, "pack": pack}
        return new_game(kit.name, level or None, hero=hero, **options)


def _read_pack(table: TomlTable, folder: Path) -> str | Path | None:
    """Return the script's pack, which is a file or a folder beside it, or else a name."""
    if "pack" not in table:
        return None
    name = table.get("pack", str)
    pack = folder / name if os.path.lexists(folder / name / MANIFEST) else _beside(folder, name)
    game = table.choice("game", LISTINGS) if "game" in table else None
    with _located(table, "pack"):
        open_pack(pack, game)
    return pack


def _recorded_start(table: TomlTable, setup: Setup) -> Game:
    """Start as a replay does, from the `[start]` table that was copied from one."""
    start, kit = table.table("start"), load_kit(setup.game)
    start.allow("carry", "snapshot", "release", "files")
    content = replay.read_content(start) if "release" in start or "files" in start else None
    setup = setup._replace(carry=replay.read_json(start, "carry") or {}, content=content)
    unplayed = replay.Replay(setup, 0, [], [], "", replay.read_json(start, "snapshot"))
    try:
        game: Game = start_replay(kit, table.file, unplayed)
    except BadFile as error:
        raise table.error("start", f"the run can't be started: {error.problem}") from None
    # A snapshot holds its own level and seed, so an edit to these would be ignored.
    for key in ("level", "seed", "difficulty") if unplayed.snapshot else ():
        if key in table and getattr(game.setup, key) != getattr(setup, key):
            raise table.error(key, f"{key!r} can't be changed, since [start] has a snapshot")
    return game


def _read_step(table: TomlTable, setup: Setup, folder: Path) -> Step:
    table.allow(*VERBS, "ticks", "expect")
    verbs = [key for key in table.names() if key in VERBS]
    if len(verbs) > 1:
        problem = f"a step has {verbs[0]} or {verbs[1]}, not both; put [[steps]] between them"
        raise table.error(verbs[1], problem)
    verb = verbs[0] if verbs else ""
    if not verb and "expect" not in table:
        raise table.error("actions", f"this step is empty; expected {', '.join(VERBS)} or expect")
    if verb in SWITCHES and not table.get(verb, bool):
        raise table.error(verb, f"{verb!r} is false; expected true, or no step")
    if "ticks" in table and verb != "bot":
        raise table.error("ticks", "'ticks' goes with bot; repeat an action as in wait*30")
    bot: str | BotFile = ""
    if verb == "bot":
        with _located(table, "bot"):
            bot = _find_bot(setup.game, table.get("bot", str), folder)
    actions = _read_actions(table, setup) if verb == "actions" else []
    ticks = table.number("ticks", 1, limits.REPLAY_TICKS) if "ticks" in table else None
    return Step(table, verb, list(read_expectations(table.table("expect"))), actions, bot, ticks)


def _read_actions(table: TomlTable, setup: Setup) -> list[tuple[int, str, int]]:
    runs = list(replay.read_runs(table))
    for row, action, _ in runs:
        if found := MISWRITTEN_REPEAT.fullmatch(action):
            with suppress(IllegalAction):  # In `stay 1`, the number is part of the action.
                load_kit(setup.game).check_action(found[1], setup)
                problem = unknown("action", action, [f"{found[1]}*{found[2]}"])
                raise table.error("actions", problem, row)
    return runs


def _find_bot(game: str, name: str, folder: Path) -> str | BotFile:
    """Return a built-in bot or a bot's file. The nearest name to a wrong one may be either."""
    place = _beside(folder, name)
    try:
        return find_bot(game, str(place))
    except TextquestError:
        if isinstance(place, Path) and (os.path.lexists(place) or place.parent != folder):
            raise
        files = sorted(file.name for file in folder.glob("*.py"))
        known = ["random", *load_kit(game).bots(), *files]
        raise UnknownName(unknown("bot", name, known)) from None


def _beside(folder: Path, name: str) -> str | Path:
    """Return a file's path from the script's folder, or a built-in name as it is."""
    path = expand_home(name.strip().replace("\\", "/"))
    return folder / path if path.suffix[1:].isalpha() or len(path.parts) > 1 else name


@contextmanager
def _located(table: TomlTable, key: str) -> Iterator[None]:
    """Report any error at the line of a key."""
    try:
        yield
    except TextquestError as error:
        if isinstance(error, BadFile) and error.file == table.file:
            raise
        raise table.error(key, str(error)) from None

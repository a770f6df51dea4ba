"""Types random lines in word mode: in the menus, the generator, each game and the example packs."""

import contextlib
from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from unittest.mock import patch

from textquest.app.launcher import Launcher
from textquest.chargen import frontend as generator
from textquest.core.game import Content, Setup
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.slots import claim_free_slot
from textquest.ui.background_jobs import Job
from textquest.ui.shell import Shell

from .file_guard import guarded_folder
from .fuzz_rules import along_solution
from .fuzz_screens import check_what_was_kept
from .random_player import run_job_at_once
from .random_typist import RandomTypist
from .trials import Case, Fuzzer, TrialCounts

LINES = 60  # Each trial types this many.
Start = Callable[[Random, Shell], object]


def cases() -> dict[str, Case]:
    starts: dict[str, Start] = {
        "launcher": lambda rng, shell: None,
        "generator": lambda rng, shell: generator.open_generator(shell),
        "dungeon endless": _in_an_endless_run,
    }
    for name in LISTINGS:
        starts[f"{name} title"] = partial(_at_the_title, name)
        starts[f"{name} level"] = partial(_in_a_level, name)
        starts[f"{name} campaign"] = partial(_in_a_campaign, name)
    return {name: partial(_trial, start) for name, start in starts.items()}


def _trial(start: Start, rng: Random, tally: TrialCounts) -> None:
    def open_scenes(shell: Shell) -> None:
        shell.push(Launcher(shell))
        start(rng, shell)

    with (
        guarded_folder() as saves,
        patch("os.urandom", Random(rng.random()).randbytes),
        patch("textquest.chargen.printing.run_command", lambda *_: "laser\ninkjet\n"),
        patch.object(Job, "__init__", run_job_at_once),
    ):
        player = import_module("tests.support.in_words").WordPlayer(saves, open_scenes)
        try:
            RandomTypist(player, rng).type_lines(LINES, tally)
        except BaseException:
            with contextlib.suppress(Exception):
                player.quit()
            raise
        player.quit()
        check_what_was_kept(saves)


def _at_the_title(name: str, rng: Random, shell: Shell) -> None:
    load_frontend(name).open_title(shell)


def _in_a_level(name: str, rng: Random, shell: Shell) -> None:
    game = along_solution(name, rng.choice(load_kit(name).level_ids()), "normal", rng)
    load_frontend(name).open_practice(shell, game, None)


def _in_a_campaign(name: str, rng: Random, shell: Shell) -> None:
    kit = load_kit(name)
    pack = rng.choice((None, *kit.known_packs(shell.folder)))
    level = rng.choice([*pack.levels] if pack else kit.level_ids())
    setup = kit.begin(Setup(name, level, content=Content.of(pack))).setup
    load_frontend(name).open_campaign(shell, setup, claim_free_slot(shell.folder, name))


def _in_an_endless_run(rng: Random, shell: Shell) -> None:
    kit, tables = load_kit("dungeon"), load_tables()
    setup = Setup(
        kit.name, ENDLESS, rng.getrandbits(32), carry={"hero": rng.choice([*tables.heroes])}
    )
    setup = kit.endless_setup(setup, rng.randint(1, 13), None)
    setup = setup._replace(carry={**setup.carry, "belt": rng.sample([*tables.consumables], 3)})
    load_frontend(kit.name).open_campaign(shell, setup, claim_free_slot(shell.folder, kit.name))


def summary(tally: TrialCounts) -> list[str]:
    scenes = sorted(kind.__name__ for kind in tally.seen if isinstance(kind, type))
    return [f"visited {len(scenes)} kinds of scene: {', '.join(scenes)}"]


FUZZER = Fuzzer("words", "lines", 120, cases, summary)

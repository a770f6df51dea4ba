"""Sends random input to every screen, starting from each one that the tests can reach."""

import gc
import pkgutil
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import isabstract
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import Mock

import textquest
from textquest.app.file_checks import inspect_file
from textquest.app.replay.bot_viewer import BotViewer
from textquest.bots.batch import PlannedRun, RunResult
from textquest.bots.batch_results import BatchResults
from textquest.bots.isolated_bot import IsolatedBot
from textquest.chargen.screens.wizard import PAGES
from textquest.editor.editor_scene import EditorScene
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.store.slots import claim_free_slot
from textquest.term.terminal_events import TerminalEvent
from textquest.ui.shell import Scene

from .file_guard import guarded_folder
from .fuzz_rules import random_actions
from .random_player import random_text, running_program
from .trials import Case, Fuzzer, TrialCounts, require

INPUTS = 100  # Each trial sends this many.
KEPT = (".save", ".records", ".draft", ".replay", ".gam", ".pnp")  # These must always load again.
Reach = Callable[[Any, Random], object]


def cases() -> dict[str, Case]:
    tour = import_module("tests.app.test_every_screen").SCREENS
    starts: dict[str, Reach] = {
        name: partial(_follow_route, reach) for name, (reach, _) in tour.items()
    }
    for name in LISTINGS:
        starts[f"{name} campaign"] = partial(_in_a_campaign, name)
        for editor in load_frontend(name).editors():
            if editor.noun != "pack":  # The tour has the pack editor.
                starts[f"{name} built-in {editor.noun}"] = partial(_editing, editor)
    starts |= {f"chargen step {n}": partial(_at_step, page) for n, page in enumerate(PAGES, 1)}
    starts["tactics editor box"] = partial(_follow_route, _opening_a_box)
    starts["bot viewer"] = _watching_a_bot
    return {name: partial(_trial, reach) for name, reach in starts.items()}


def scene_classes() -> set[type]:
    """Return every concrete scene class in the program."""
    for module in pkgutil.walk_packages(textquest.__path__, "textquest."):
        if module.name.split(".")[1] not in ("__main__", "bots", "cli", "remote", "term"):
            with warnings.catch_warnings(action="ignore"):  # asyncssh warns as it is imported.
                import_module(module.name)
    gc.collect()  # attrs replaces each slotted class, and the original lingers.
    found: list[type] = [Scene]
    for each in found:
        found += each.__subclasses__()
    return {c for c in found if c.__module__.startswith("textquest.") and not isabstract(c)}


def _trial(reach: Reach, rng: Random, tally: TrialCounts) -> None:
    support = import_module("tests.support.player")
    with guarded_folder() as home:
        support.save_game(saves := home / "saves", support.write_level(home, length=4))
        with running_program(saves, rng) as random_player:
            try:
                reach(random_player.player, rng)
                random_player.randomise_terminal()
                random_player.send_random_input(INPUTS)
                if rng.random() < 0.7:  # Otherwise the trial ends as a dropped connection does.
                    random_player.leave()
            finally:
                tally.done += random_player.inputs
                tally.seen.update(base for kind in random_player.visited for base in kind.__mro__)
        check_what_was_kept(saves)
        with running_program(
            saves, rng
        ) as random_player:  # The program must start again on these saves.
            require(not random_player.shell.settings_error, "the settings that it wrote don't load")
            random_player.player.press("enter")
            random_player.send_random_input(5)
            tally.done += random_player.inputs


def check_what_was_kept(saves: Path) -> None:
    require(not [*saves.rglob("*.damaged")], "it took a file of its own for damaged")
    for path in sorted(saves.rglob("*")):
        if path.suffix in KEPT and path.stem not in ("broken", "zz"):  # The routes damage those.
            inspect_file(path)


def _follow_route(reach: Callable[[Any], object], player: Any, rng: Random) -> None:
    reach(player)
    player.shell.hosted = rng.random() < 0.15


def _in_a_campaign(name: str, player: Any, rng: Random) -> None:
    kit = load_kit(name)
    game = kit.new_game(rng.choice(kit.built_in_ids()), 0, rng.choice(kit.difficulties))
    slot = claim_free_slot(player.shell.folder, name)
    load_frontend(kit.name).open_campaign(player.shell, game.setup, slot)
    player.tell(TerminalEvent.RESIZED)


def _editing(editor: Any, player: Any, rng: Random) -> None:
    editor.open_built_in(player.shell, rng.choice(editor.doc_type.built_in_documents()))
    top = player.shell.stack[-1]
    if isinstance(top, EditorScene):
        top.warnings()
    player.tell(TerminalEvent.RESIZED)


def _opening_a_box(player: Any) -> None:
    tour = import_module("tests.games.tactics.editor_screen_routes")
    tour.in_quest("right", "a", "down", "enter", "enter")(player)


def _at_step(page: Any, player: Any, rng: Random) -> None:
    samples = import_module("tests.chargen.sample_characters")
    build = samples.sample_build(path=rng.choice(("", "Wizard")), takes_events=rng.random() < 0.5)
    samples.open_step(player, page.title, build)


def _watching_a_bot(player: Any, rng: Random) -> None:
    """Open the bot viewer on a mock process that has already played its run."""
    name = rng.choice([*LISTINGS])
    game = load_kit(name).new_game(None, 0, "normal")
    runs, actions = [PlannedRun(game.setup)] * 2, []
    for action in islice(random_actions(game, rng), 20):
        game.step(action)
        actions.append(action)
    outcome = RunResult({"status": game.status}, random_text(rng))
    box = Mock(IsolatedBot, poll=lambda: outcome, actions=lambda: actions)
    player.open(BotViewer(player.shell, box, BatchResults(runs)))


def summary(tally: TrialCounts) -> list[str]:
    known = scene_classes()
    missed = sorted(f"{c.__module__}.{c.__name__}" for c in known if c not in tally.seen)
    visited = sorted(c.__name__ for c in known if c in tally.seen)
    return [
        f"visited {len(visited)} of {len(known)} kinds of scene: {', '.join(visited)}",
        f"not visited: {', '.join(missed) or 'none'}",
    ]


FUZZER = Fuzzer("screens", "inputs", 60, cases, summary)

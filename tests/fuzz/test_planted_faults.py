"""The fuzzers of runs, words and the server each pass a short trial, and catch a planted fault."""

import pytest

from scripts.soak import fuzz_parsers, fuzz_runs, fuzz_server, fuzz_shared, fuzz_words
from tests.fuzz.trial_runner import caught, clean
from textquest.app.words import session
from textquest.bots.scripts import export
from textquest.cli import admin
from textquest.core.errors import IllegalAction
from textquest.games.dungeon import trait_loader
from textquest.games.dungeon.rules import offers
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.remote.boards import verification
from textquest.remote.chat import service as chat
from textquest.remote.shelf import checking
from textquest.remote.watching import watch_scene


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    sizes = {
        fuzz_runs: {"DEPTHS": 2, "STEPS": 20},
        fuzz_words: {"LINES": 15},
        fuzz_server: {"CHAT_LINES": 5, "FRAMES": 8},
        fuzz_shared: {"RUNS": 3, "ENTRIES": 2, "MOVES": 25},
    }
    for module, constants in sizes.items():
        for name, size in constants.items():
            monkeypatch.setattr(module, name, size)


def crash(*_):
    raise KeyError("planted")


def refuse_too_late(game, move):
    game.battles += 1
    raise IllegalAction("no")


def overcharge(world, action):
    world.hero.hp = world.hero.full_hp + 1


FAULTS = [
    (fuzz_runs, "Knight", offers, "choose", overcharge, "health is out of range"),
    (fuzz_words, "launcher", session, "plain", lambda text: f"{text}\x1b", "AssertionError"),
    (fuzz_words, "dungeon endless", session, "_after", crash, "planted"),
    (fuzz_parsers, "exported scripts", export, "format_run", lambda run: "", "strayed"),
    (fuzz_parsers, "typed traits", trait_loader, "match_name", crash, "planted"),
    (fuzz_server, "chat and names", chat, "printable", lambda text: "\x1b", "control character"),
    (fuzz_server, "watched frames", watch_scene, "BadMessage", KeyError, "expected"),
    (fuzz_parsers, "admin command", admin, "open_database", crash, "planted"),
    (fuzz_server, "runs", verification, "rules_of", crash, "crashed the check"),
    (fuzz_server, "shelf entries", checking, "zip_bytes", crash, "planted"),
    (fuzz_server, "shared party", SharedQuest, "play", refuse_too_late, "changed the game"),
]


@pytest.mark.parametrize(
    ("part", "case", "owner", "name", "fault", "report"), FAULTS, ids=[each[1] for each in FAULTS]
)
def test_a_planted_fault_is_caught(monkeypatch, part, case, owner, name, fault, report):
    assert clean(part.FUZZER, case).done
    monkeypatch.setattr(owner, name, fault)
    assert report in caught(part.FUZZER, case, rounds=3)

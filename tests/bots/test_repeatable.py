"""A bot's runs depend on its files and the seed, and on nothing else."""

import os

import pytest

from tests.bots.faulty_bots import results
from tests.support.commands import ROOT, run
from tests.support.samples import write
from textquest.bots.bot_file import BotFile

# A stand-in, with the one function of PyTorch's that seeds it.
TORCH = "import random\ndice = random.Random()\nmanual_seed = dice.seed"
GAMBLER = """
import numpy as np
first, generator = np.random.randint(1000), np.random.default_rng()

def act(game):
    import torch
    roll = first + np.random.randint(1000) + generator.integers(1000) + torch.dice.randrange(1000)
    return game.legal_actions()[roll % 72]
"""


def test_numpys_and_pytorchs_generators_are_seeded_for_each_run(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    write(tmp_path / "site" / "torch.py", TORCH)
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}{os.pathsep}{tmp_path / 'site'}")
    options = "dungeon", "--bot", write(tmp_path / "bot.py", GAMBLER), "--max-steps", 40
    both = results(*options, "--seed", -1, "--runs", 2)
    assert both[1:] == results(*options, "--seed", 0)
    assert both[0]["digest"] != both[1]["digest"]


def test_a_module_that_is_edited_during_a_batch_changes_no_run(tmp_path):
    edit = "import pathlib; pathlib.Path(__file__).write_text('raise ValueError')"
    write(tmp_path / "helper.py", f"{edit}\nact = lambda game: 'right'")
    bot = write(tmp_path / "bot.py", "from helper import act")
    rows = results("crystal", "--bot", bot, "--runs", 2, "--max-steps", 3)
    assert [row["ticks"] for row in rows] == [3, 3]


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("import json, textquest, missing", set()),
        ("import broken\nfrom . import private", {"broken"}),
        ("from plain.first import *", {"plain", "plain.first", "plain.second"}),
    ],
)
def test_only_what_the_bot_would_import_from_its_folder_goes_with_it(tmp_path, source, sent):
    (tmp_path / "plain").mkdir()
    for name in ("json", "textquest", "private", "broken", "plain/unused"):
        write(tmp_path / f"{name}.py", "def (")
    write(tmp_path / "plain/first.py", "from .second import act")
    write(tmp_path / "plain/second.py", "import plain.first")
    assert BotFile.read(write(tmp_path / "bot.py", source)).modules.keys() == sent


MEDDLER = """
import time
from textquest import replays

def act(game):
    if game.setup.seed == 0:
        game.world.score += 1
    else:
        check = replays.play_to_end
        replays.play_to_end = lambda *given: time.sleep(1.5) or check(*given)
    return "right"
"""


def test_a_recording_that_would_not_verify_fails_its_run_and_a_slow_check_does_not(tmp_path):
    options = "--bot", write(tmp_path / "bot.py", MEDDLER), "--runs", 2, "--max-steps", 3
    cheat, fair = results("crystal", *options, "--timeout", 1, "--record", tmp_path, status=1)
    assert (cheat["status"], cheat["score"], fair["status"]) == ("error", 0, "playing")
    assert run("check", *tmp_path.glob("*.replay")).exit_code == 0

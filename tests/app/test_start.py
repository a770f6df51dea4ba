"""What the program loads before its first frame, and as the player begins to move."""

import shutil
from importlib.util import find_spec

import pytest

from tests.support.commands import ROOT, TEXTQUEST, python
from tests.support.player import (
    LAUNCHER,
    save_game,
)
from textquest.term.pacing import CURSOR_QUERY

# Each of these takes several milliseconds to import, or leads to much that a level doesn't need.
SLOW = {
    *("asyncio", "blessed", "cattrs", "jinja2", "markdown_it", "numpy", "sqlite3", "statistics"),
    *("tomlkit", "tqdm", "wcwidth", "zipfile", "charset_normalizer"),
    *("textquest.arrays", "textquest.bots", "textquest.editor", "textquest.remote"),
}
LIST_MODULES = """
import atexit, sys
atexit.register(lambda: open(sys.argv[0], "w").write(" ".join(sys.modules)))
sys.argv.pop(0)
from textquest.cli import main
main()
"""
LAUNCHER_FRAMES = """
import sys
from pathlib import Path
from textquest.app.launcher import Launcher
from textquest.canvas.canvas import Canvas
from textquest.cli.options import make_shell

for saves in sys.argv[1:]:
    Launcher(make_shell({"saves": Path(saves)})).draw(canvas := Canvas(80, 24))
    print("Continue" in "".join(canvas.lines()))
print(*{"charset_normalizer", "concurrent.futures"} & sys.modules.keys())
"""


@pytest.mark.parametrize(
    ("game", "level"), [("crystal", "1-1"), ("dungeon", "1"), ("tactics", "farina01")]
)
def test_a_level_starts_and_takes_keys_without_any_slow_import(textquest, tmp_path, game, level):
    listed = tmp_path / "modules"
    program = TEXTQUEST[0], "-c", LIST_MODULES, listed
    with textquest("play", game, "--level", level, program=program) as player:
        player.wait_until(lambda: player.output.count(CURSOR_QUERY) > 3, "the first frame")
        before = player.text
        player.send("\x1b[C\x1b[1;2B")
        player.wait_until(lambda: player.text != before, "a move")
        assert player.quits()
    imported = set(listed.read_text().split())
    assert f"textquest.games.{game}.screens" in imported
    assert imported & SLOW == set()


def test_the_launcher_draws_before_any_slow_import(textquest, saves, corridor):
    save_game(saves, corridor)
    with textquest(env={"PYTHONPROFILEIMPORTTIME": "1"}) as player:
        player.wait_until(lambda: LAUNCHER.encode() in player.output)
        before = player.output.partition(LAUNCHER.encode())[0].decode()
    imported = {line.rpartition("|")[2].strip() for line in before.splitlines()}
    assert "click" in imported
    assert not imported & {"attrs", "cattrs", "blessed", "wcwidth", "tomlkit", "textquest.kit"}


def test_saves_and_drafts_are_listed_without_importing_the_decoder_or_futures(tmp_path):
    saves = shutil.copytree(ROOT / "saves/formats/v1/player", tmp_path / "saves")
    (saves / "settings.toml").unlink()
    result = python("-c", LAUNCHER_FRAMES, tmp_path / "empty", saves)
    assert (result.stdout.split(), result.stderr) == (["False", "True"], "")


def test_every_slow_module_exists():
    """A module that had been renamed would pass the other tests however early it was imported."""
    assert [name for name in SLOW if not find_spec(name)] == []

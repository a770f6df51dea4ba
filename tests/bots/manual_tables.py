"""The tables of docs/bots.md, and observations that have every field in them."""

import re
from functools import cache

from tests.support.commands import ROOT
from tests.support.samples import played_back
from textquest.games import load_kit
from textquest.replays import start_replay
from textquest.store.replay_files import read_replay

MANUAL = (ROOT / "docs" / "bots.md").read_text()
HEADINGS = {"crystal": "Crystal", "dungeon": "The dungeon", "tactics": "Quest Creator"}
# Between them these runs meet every field.
SHOWCASES = {
    "crystal": ("2-2", "5-1"),
    "dungeon": ("2",),
    "tactics": ("farina02", "farina10", "pro02"),
}


def section(heading):
    return MANUAL.split(f"### {heading}\n")[1].split("\n#")[0]


def first_column(heading, title):
    """Return the names in backticks in the first column, `title`, of a section's table."""
    table = re.search(rf"\| (?:{title}) \|.*?\n(?!\|)", section(heading), re.DOTALL)[0]
    cells = (row.split("|")[1] for row in table.splitlines())
    return {name for cell in cells for name in re.findall("`(.*?)`", cell)}


@cache
def observations(name):
    seen = []
    for level in SHOWCASES[name]:
        replay = read_replay(path := ROOT / "levels" / name / "solutions" / f"{level}.replay")
        steps = played_back(start_replay(load_kit(name), path, replay), replay)
        seen += [game.observe() for game, _ in steps if game.tick % 10 == 0]
    return seen

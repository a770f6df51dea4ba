"""What the program loads before a level's first frame, and as the player begins to move."""

import pytest

from tests.support.on_pty import TEXTQUEST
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

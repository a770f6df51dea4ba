"""The level editors in the real program, driven by real key and mouse bytes."""

import signal

import pytest

from tests.editor.editor_driver import dragged
from tests.support.player import KEYS, RESULTS, clicked


def test_a_small_level_is_built_saved_and_won(textquest, saves):
    with textquest("edit", "crystal") as player:
        player.choose("New level")
        player.click("Rect")
        player.send(dragged((12, 16), (30, 16)))
        for name, column in (("Shard", 15), ("Crystal", 22)):
            player.click("Palette")
            player.click(f" {name}  ")
            player.sees("Can it be won?")
            player.send(clicked(column, 15))
        player.press("p", "One Step", "enter", "esc")
        player.sees("One Step *")
        player.press("s", "enter")
        player.sees("Saved as")
        assert player.quits()
    with textquest(
        "play", "crystal", "--level", str(saves / "crystal/levels/one-step.toml")
    ) as player:
        player.sees("One Step")
        player.wait_until(lambda: player.press("right") or RESULTS in player.text, "the win")
        assert player.sees("1 of 1") and player.quits()


@pytest.mark.parametrize("ending", ["hang-up", "SIGTERM", "Ctrl-C"])
def test_unsaved_work_outlives_the_program(textquest, tmp_path, ending):
    path = tmp_path / "new.toml"
    with textquest("edit", "dungeon", str(path)) as player:
        player.sees("Can it be won?")
        player.press("p", "Half Typ")
        player.sees("Half Typ")
        if ending == "hang-up":
            player.hang_up()
        elif ending == "SIGTERM":
            player.signal(signal.SIGTERM)
        else:
            player.send(KEYS["ctrl+c"])
        player.wait_for_exit()
    with textquest() as player:
        player.choose("Keep editing")
        player.sees("Half Typ *")
        player.press("s")
        assert player.sees("Saved as new.toml") and player.quits()
    assert 'title = "Half Typ"' in path.read_text()

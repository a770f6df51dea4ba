"""The simulated typist wins with plain keys, and flow mode serves it better than hold mode."""

import pytest

import textquest
from scripts.reports.crystal_typist import CrystalTypist
from scripts.reports.dungeon_typist import DungeonTypist
from scripts.reports.simulated_keyboard import KeyboardKind


@pytest.mark.parametrize(
    ("typist", "game", "level"),
    [(CrystalTypist, "crystal", "1-1"), (DungeonTypist, "dungeon", "1")],
)
def test_flow_mode_wins_the_first_level_sooner_than_hold_mode(typist, game, level):
    flow, hold = (
        typist(textquest.new_game(game, level), KeyboardKind(660, 33), mode, 0).play(6000)
        for mode in ("auto", "hold")
    )
    assert flow.won
    assert flow.ticks < hold.ticks

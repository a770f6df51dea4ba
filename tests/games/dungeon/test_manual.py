"""The manual agrees with the tables."""

from tests.support.commands import ROOT
from textquest.games.dungeon.screens.palette import THINGS
from textquest.games.dungeon.table_loader import load_tables

MANUAL = (ROOT / "docs" / "dungeon.md").read_text()


def test_the_manual_has_every_weapons_dice_every_charm_and_every_pickups_glyphs():
    for weapon in load_tables().weapons.values():
        row = " | ".join([weapon.name, *map(str, weapon.damage)]).replace("  ", " ")
        assert f"| {row} |".replace("  ", " ") in MANUAL
    assert all(name in MANUAL for name in load_tables().charms)
    assert all(f"`{sprite.glyphs.strip()}`" in MANUAL for sprite in THINGS.values())

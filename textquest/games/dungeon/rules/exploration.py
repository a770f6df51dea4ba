"""Counts of the treasure, secrets and items that the hero has found in a level."""

from typing import NamedTuple

from textquest.games.dungeon.rules.level import PIECE, TREASURES
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.rules.terrain import SECRETS
from textquest.games.dungeon.rules.world import World


class Share(NamedTuple):
    found: int
    total: int

    def __str__(self) -> str:
        return f"{self.found} of {self.total}"


class Tally(NamedTuple):
    treasure: Share
    secrets: Share
    pieces: Share
    items: Share


def tally(world: World) -> Tally:
    lore = world.level.lore
    places = list(zip(world.level.caverns, world.rooms, strict=True))

    def taken(*wanted: str) -> Share:
        gone = [
            room.things.get(cell) != thing
            for cavern, room in places
            for cell, thing in cavern.things.items()
            if thing in wanted
        ]
        return Share(sum(gone), len(gone))

    secrets = [
        cell in room.opened
        for cavern, room in places
        for cell, lump in cavern.lumps.items()
        if cell == lump[0] and cavern.terrain.tile(*cell) in SECRETS
    ]
    items = taken(CONTAINER, *lore.weapons, *lore.charms)
    return Tally(taken(*TREASURES), Share(sum(secrets), len(secrets)), taken(PIECE), items)

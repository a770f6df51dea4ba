"""Counts of the treasure, secrets and items that the hero has found in a level."""

from typing import NamedTuple

from textquest.games.dungeon.rules.level import PIECE, TREASURES
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.rules.terrain import SECRETS
from textquest.games.dungeon.rules.world import World


class FoundCount(NamedTuple):
    found: int
    total: int

    def __str__(self) -> str:
        return f"{self.found} of {self.total}"


class FoundCounts(NamedTuple):
    treasure: FoundCount
    secrets: FoundCount
    pieces: FoundCount
    items: FoundCount


def count_found(world: World) -> FoundCounts:
    tables = world.level.tables
    places = list(zip(world.level.caverns, world.cavern_states, strict=True))

    def taken(*wanted: str) -> FoundCount:
        gone = [
            state.things.get(cell) != thing
            for cavern, state in places
            for cell, thing in cavern.things.items()
            if thing in wanted
        ]
        return FoundCount(sum(gone), len(gone))

    secrets = [
        cell in state.opened
        for cavern, state in places
        for cell, group in cavern.tile_groups.items()
        if cell == group[0] and cavern.terrain.tile(*cell) in SECRETS
    ]
    items = taken(CONTAINER, *tables.weapons, *tables.relics)
    return FoundCounts(
        taken(*TREASURES), FoundCount(sum(secrets), len(secrets)), taken(PIECE), items
    )

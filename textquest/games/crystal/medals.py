"""The three medals of a level, and which of them a win earns."""

from typing import NamedTuple

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SHARD, Level


class Medal(NamedTuple):
    name: str  # The player's records hold this name, so it never changes.
    label: str
    glyphs: str  # The first is for Unicode, and the second for ASCII.

    def glyph(self, unicode: bool) -> str:
        return self.glyphs[not unicode]


PAR = Medal("par", "Within par", "✦*")
SHARDS = Medal("shards", "All shards", "♦$")
UNHURT = Medal("unhurt", "No wounds", "♥+")
MEDALS = (PAR, SHARDS, UNHURT)


def medals_on_offer(level: Level) -> list[Medal]:
    """Return a level's medals. A player's own level may have no par, or no shards."""
    return [PAR] * bool(level.par) + [SHARDS] * bool(shard_count(level)) + [UNHURT]


def medals_earned(game: Crystal, unhurt: bool, assisted: bool) -> set[Medal]:
    """Return the medals that a won game earns. Restarting a map counts as a death."""
    level = game.world.level
    met = {
        PAR: is_within_par(level, game.tick) and not assisted,
        SHARDS: not shards_left(game),
        UNHURT: unhurt and not game.deaths and not assisted,
    }
    return {medal for medal in medals_on_offer(level) if met[medal]}


def is_within_par(level: Level, ticks: int) -> bool:
    """Return whether a time meets the par, in the whole seconds that the player is shown."""
    return bool(level.par) and ticks // TICKS_PER_SECOND <= level.par


def shard_count(level: Level) -> int:
    return sum(list(level_map.things.values()).count(SHARD) for level_map in level.maps)


def shards_left(game: Crystal) -> int:
    return sum(list(state.things.values()).count(SHARD) for state in game.world.all_map_states())

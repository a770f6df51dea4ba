"""A level's best times in words, for Level select and Your levels."""

from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.player_records import Records
from textquest.games.crystal.rules.game import Crystal


def best_times(records: Records, game: Crystal) -> list[str]:
    """Return the best times on a game's level in words, with the most telling first."""
    setup, level, content = game.setup, game.world.level, KIT.content_id(game)
    times = []
    if best := records.best(setup, level, content, assisted=False):
        within_par = best.ticks <= level.par * TICKS_PER_SECOND
        times.append(f"best {clock_time(best.ticks)}" + " ♦" * within_par)
    if assisted := records.best(setup, level, content, assisted=True):
        times.append(f"assisted {clock_time(assisted.ticks)}")
    if not best and (ticks := records.best_on_any_version(setup)):
        times.append(f"old version {clock_time(ticks)}")
    return times

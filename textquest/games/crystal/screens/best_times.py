"""A level's medals and best times as text, for Level select and Your levels."""

from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.medals import MEDALS
from textquest.games.crystal.player_records import Records
from textquest.games.crystal.rules.game import Crystal


def medal_row(records: Records, game: Crystal, unicode: bool) -> str:
    """Return a glyph for each medal held on a game's level, and a dot for each of the others."""
    held = records.medals_held(game.setup, game.world.level, KIT.content_id(game))
    return " ".join(medal.glyph(unicode) if medal in held else "·" for medal in MEDALS)


def best_times(records: Records, game: Crystal) -> list[str]:
    """Return the best times on a game's level in words, with the most telling first."""
    setup, level, content = game.setup, game.world.level, KIT.content_id(game)
    times = []
    if best := records.best(setup, level, content, assisted=False):
        times.append(f"best {clock_time(best.ticks)}")
    if assisted := records.best(setup, level, content, assisted=True):
        times.append(f"assisted {clock_time(assisted.ticks)}")
    if not best and (ticks := records.best_on_any_version(setup)):
        times.append(f"old version {clock_time(ticks)}")
    return times

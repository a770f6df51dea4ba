"""One level by itself, from Level select or Your levels: starting it, and its best times."""

from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.player_records import Records
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.campaign import Campaign
from textquest.games.crystal.screens.play import PlayScene
from textquest.play.level_start import start_or_resume
from textquest.play.session import RunNotes
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


def play_level(shell: Shell, game: Crystal) -> None:
    def start(slot: Slot) -> None:
        shell.push(PlayScene(shell, Campaign(shell, game, slot, RunNotes(single=True))))

    start_or_resume(shell, KIT, game, start, single=True)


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

"""The runs that count: they fill the bestiary and set best times, and a campaign also saves."""

import time

from textquest.core.game import Setup
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.records import Best, Records, add_to_records, course, read_records
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.guns import SHOOTING_RANGE
from textquest.games.crystal.rules.level import SPIKE, Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.run import Run
from textquest.games.crystal.screens.view import CrystalView
from textquest.store.saves import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

LOOK_ROUND_TICKS = 10


def load_records(shell: Shell) -> Records:
    shell.scribe.finish()
    records, trouble = read_records(shell.folder)
    if trouble:
        shell.say(trouble)
    return records


class Trial(Run):
    """A level played against the clock, and the ghost of the best run."""

    def __init__(self, shell: Shell, game: Crystal) -> None:
        super().__init__(shell, game)
        self._records = self._stored = load_records(shell)
        self._line_up()

    def begin(self, setup: Setup) -> None:
        super().begin(setup)
        self._line_up()

    def stepped(self, view: CrystalView) -> None:
        game = self.game
        world, body = game.world, game.world.hero.body
        view.ghost = self._ghost.get(game.tick)
        self._trail[game.tick] = Place(world.map_number, body.x, body.y)
        if game.tick % LOOK_ROUND_TICKS == 0:
            self._records = self._records._replace(met=self._records.met | _in_sight(world))
        if game.status == "won":
            best = Best.of(world.level, game.tick, list(self._trail.values()))
            self._records = self._records.merged(Records(frozenset(), {course(game.setup): best}))

    def keep(self) -> None:
        if (records := self._records) != self._stored:
            self._stored = records
            self.shell.scribe.submit(lambda: add_to_records(self.shell.folder, records))

    def _line_up(self) -> None:
        best = self._records.bests.get(course(self.game.setup))
        self.best_before = best.ticks if best else None
        self._ghost = best.ghost(self.game.world.level) if best else {}
        self._trail: dict[int, Place] = {}


class Campaign(Trial):
    leave_label = "Save and leave"
    tells_story = True

    def __init__(self, shell: Shell, game: Crystal, slot: Slot) -> None:
        super().__init__(shell, game)
        self._slot = slot
        self._kept = ""

    def stepped(self, view: CrystalView) -> None:
        super().stepped(view)
        if self.game.tick == 1:  # No sooner, or the first frame would wait for it.
            self.keep()

    def keep(self) -> None:
        game = self.game.clone()
        self.shell.scribe.submit(lambda: self._write(game))
        super().keep()

    def close(self) -> None:
        super().close()
        self.shell.scribe.submit(self._slot.release)

    def _write(self, game: Crystal) -> None:
        # Writing the same state twice would push out the previous save for nothing.
        state = game.setup.level + game.digest()
        if state != self._kept:
            self._slot.write(Save(KIT.name, _summary(game), time.time(), KIT.snapshot(game)))
            self._kept = state


def _summary(game: Crystal) -> str:
    place = "cleared" if game.status == "won" else game.world.map.name
    return f"{game.setup.level} {place} · {course(game.setup).split()[-1].capitalize()}"


def _in_sight(world: World) -> set[str]:
    body = world.hero.body
    across, down = SHOOTING_RANGE
    actors = [(monster.kind.name, monster.x, monster.y) for monster in world.monsters]
    actors += ((thing, x, y) for (x, y), thing in world.things.items() if thing == SPIKE)
    return {name for name, x, y in actors if abs(x - body.x) <= across and abs(y - body.y) <= down}

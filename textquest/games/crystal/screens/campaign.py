"""The runs that count: they fill the bestiary and set best times, and a campaign also saves."""

from textquest.arcade.run import Autosave, Run, load_records
from textquest.core.game import Setup
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.records import LEDGER, Best, Records, course
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.guns import SHOOTING_RANGE
from textquest.games.crystal.rules.level import SPIKE, Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.view import CrystalView
from textquest.kit import View
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

LOOK_ROUND_TICKS = 10


class Trial(Run[Crystal]):
    """A level played against the clock, and the ghost of the best run."""

    def __init__(self, shell: Shell, game: Crystal) -> None:
        super().__init__(shell, KIT, game)
        self._records = self._stored = load_records(shell, LEDGER)
        self._line_up()

    def begin(self, setup: Setup) -> None:
        super().begin(setup)
        self._line_up()

    def stepped(self, view: View[Crystal]) -> None:
        assert isinstance(view, CrystalView)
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
        super().keep()
        if (records := self._records) != self._stored:
            self._stored = records
            self.shell.scribe.submit(lambda: LEDGER.add(self.shell.folder, records))

    def _line_up(self) -> None:
        best = self._records.bests.get(course(self.game.setup))
        self.best_before = best.ticks if best else None  # The time to beat.
        self._ghost = best.ghost(self.game.world.level) if best else {}
        self._trail: dict[int, Place] = {}


class Campaign(Trial):
    leave_label = "Save and leave"

    def __init__(self, shell: Shell, game: Crystal, slot: Slot) -> None:
        super().__init__(shell, game)
        self.autosave = Autosave(shell, KIT, slot, _summary)


def _summary(game: Crystal) -> str:
    place = "cleared" if game.status == "won" else game.world.map.name
    return f"{game.setup.level} {place} · {course(game.setup).split()[-1].capitalize()}"


def _in_sight(world: World) -> set[str]:
    body = world.hero.body
    across, down = SHOOTING_RANGE
    actors = [(monster.kind.name, monster.x, monster.y) for monster in world.monsters]
    actors += ((thing, x, y) for (x, y), thing in world.things.items() if thing == SPIKE)
    return {name for name, x, y in actors if abs(x - body.x) <= across and abs(y - body.y) <= down}

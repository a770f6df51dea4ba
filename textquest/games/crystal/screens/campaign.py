"""The campaign session, which saves the game, fills the bestiary and records times and medals."""

from collections.abc import Callable
from functools import partial

from textquest.core.limits import REPLAY_TICKS
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.medals import medals_earned
from textquest.games.crystal.player_records import (
    MAX_TRAIL_TICKS,
    RECORDS_FILE,
    BestRun,
    Records,
    medal_key,
    mode_of,
    pack_trail,
    record_key,
    unpack_trail,
)
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SPIKE, Place
from textquest.games.crystal.rules.monster_shots import SHOOTING_RANGE
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.view import CrystalView
from textquest.play.realtime_session import SavedSession, SessionNotes
from textquest.play.session import Write, load_records
from textquest.play.view import View
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

BESTIARY_UPDATE_TICKS = 10
MOST_PLACES = REPLAY_TICKS  # A hero reaches at most one new place in a tick.


class Campaign(SavedSession[Crystal]):
    """A saved session that times each level and shows the ghost of the best run."""

    logs_each_level = True

    def __init__(self, shell: Shell, game: Crystal, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, KIT, game, slot, notes)
        self._records = self._loaded = load_records(shell, RECORDS_FILE)
        self._load_level_records()
        # A trail is saved with its end at the saved tick, unless it has reached its full length.
        places = unpack_trail(notes.trail)
        first_tick = 1 if len(places) == MAX_TRAIL_TICKS else game.tick - len(places) + 1
        self._trail = dict(enumerate(places, first_tick))
        self._beyond_trail = set(unpack_trail(notes.visited, MOST_PLACES))
        if game.status == "won":  # The time may have failed to be stored when it was set.
            self._record_win()

    @property
    def best_before(self) -> int | None:
        """The best time before this run. Assisted runs are compared only with each other."""
        best = self._bests[self.notes.assisted]
        return best.ticks if best else None

    @property
    def places_visited(self) -> set[Place]:
        """The places where the hero has been in this level, since before it was saved too."""
        return self._beyond_trail.union(self._trail.values())

    def start_level(self, game: Crystal) -> None:
        super().start_level(game)
        self.notes = self.notes._replace(assisted=False)  # Each level is timed by itself.
        self._load_level_records()
        self._trail, self._beyond_trail = {}, set()

    def on_stepped(self, view: View[Crystal]) -> None:
        assert isinstance(view, CrystalView)
        game = self.game
        world, body = game.world, game.world.hero.body
        view.ghost = self._ghosts[self.notes.assisted].get(game.tick)
        if 0 < game.tick <= MAX_TRAIL_TICKS:
            self._trail[game.tick] = Place(world.map_number, body.x, body.y)
        elif game.tick:
            self._beyond_trail.add(Place(world.map_number, body.x, body.y))
        if game.tick % BESTIARY_UPDATE_TICKS == 0:
            met = self._records.met | _monsters_in_sight(world)
            self._records = self._records._replace(met=met)
        if game.status == "won":
            self._record_win()

    def summary(self, game: Crystal) -> str:
        level, mode = KIT.level_label(game.setup), mode_of(game.setup).capitalize()
        title = game.world.level.title + " · cleared" * (game.status == "won")
        if not level:
            return title
        level = f"{pack.short_title} {level}:" if (pack := game.setup.pack) else level
        is_selected = self.notes.single and not (pack and len(pack.levels) == 1)
        return f"{level} {title} · {mode}" + " · Level select" * is_selected

    def prepare_notes(self) -> Callable[[], SessionNotes]:
        notes, places = self.notes, list(self._trail.values())
        whole = self.game.tick <= MAX_TRAIL_TICKS or len(places) == MAX_TRAIL_TICKS
        trail, rest = (places, [*self._beyond_trail]) if whole else ([], [*self.places_visited])

        def build() -> SessionNotes:
            visited = pack_trail(sorted(rest), MOST_PLACES) if rest else ""
            return notes._replace(trail=pack_trail(trail), visited=visited)

        return build

    def record_writes(self) -> list[Write]:
        entered = self.board_writes() if self.game.status == "won" else []
        if (records := self._records) == self._loaded:
            return entered
        add = partial(RECORDS_FILE.add, self.shell.folder, records)
        return [self.write_once("records", records, add), *entered]

    def _load_level_records(self) -> None:
        game, level = self.game, self.game.world.level
        self._content = KIT.content_id(game)
        self.medals_before = self._records.medals_held(game.setup, level, self._content)
        self._bests = {
            assisted: self._records.best(game.setup, level, self._content, assisted)
            for assisted in (False, True)
        }
        self._ghosts = {key: best.ghost(level) if best else {} for key, best in self._bests.items()}

    def _record_win(self) -> None:
        game, trail = self.game, self._trail
        best = BestRun.of(game.world.level, max(trail, default=0), list(trail.values()))
        name = record_key(game.setup, self._content, self.notes.assisted)
        held = self.medals_before | medals_earned(game, self.notes.unhurt, self.notes.assisted)
        medals = frozenset((medal_key(game.setup, self._content), medal.name) for medal in held)
        new = Records(frozenset(), {name: best._replace(ticks=game.tick)}, medals)
        self._records = self._records.merged(new)


def _monsters_in_sight(world: World) -> set[str]:
    body = world.hero.body
    across, down = SHOOTING_RANGE
    actors = [(monster.kind.name, monster.x, monster.y) for monster in world.monsters]
    actors += ((thing, x, y) for (x, y), thing in world.things.items() if thing == SPIKE)
    return {name for name, x, y in actors if abs(x - body.x) <= across and abs(y - body.y) <= down}

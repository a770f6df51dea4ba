"""The screen after a level is won."""

from collections.abc import Sequence
from functools import partial

from textquest.core.game import Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import built_in_level
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SHARD
from textquest.games.crystal.screens.campaign import Campaign
from textquest.games.crystal.screens.story import show_act_story, show_ending, show_new_power
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui.menu import Item
from textquest.ui.results_screen import BaseResultsScene
from textquest.ui.shell import Shell


class ResultsScene(BaseResultsScene):
    title = "Crystal recovered"

    def __init__(self, shell: Shell, play: RealTimeScene[Crystal]) -> None:
        session, game = play.session, play.session.game
        rows = _result_rows(game, session.best_before if isinstance(session, Campaign) else None)
        if isinstance(session, Campaign) and session.notes.assisted:
            rows.insert(1, ("Assisted", "by a slower speed"))
        super().__init__(shell, game.world.level.title, rows, KIT.password(KIT.next_setup(game)))
        self._session, self._begin, self._leave = session, play.begin, play.leave
        self._tells_story = isinstance(session, Campaign) and not session.notes.single
        self._leave_label = session.leave_label if self._tells_story else "Leave"
        self.back_hint = self._leave_label.lower()

    def items(self) -> Sequence[Item]:
        session, game = self._session, self._session.game
        leave = Item(self._leave_label, self._leave)
        if setup := session.next_setup():
            title = built_in_level(setup.level).title
            return [Item(f"On to {setup.level}: {title}", partial(self._go_on, setup)), leave]
        if self._tells_story and game.setup.level == KIT.level_ids()[-1]:
            ending = partial(show_ending, self.shell, game.setup, game.score)
            return [Item("Go home", partial(ending, self._start, self._leave)), leave]
        return [leave]

    def _go_on(self, setup: Setup) -> None:
        act, next_act = self._session.game.world.level.act, built_in_level(setup.level).act
        if next_act == act or not self._tells_story:
            self._start(setup)
            return
        story = partial(show_act_story, self.shell, next_act, partial(self._start, setup))
        if setup.carry.get("plus"):
            story()  # In New Game+ the hero has every power already.
        else:
            show_new_power(self.shell, act, Item("Go on", story))

    def _start(self, setup: Setup) -> None:
        self.shell.pop()
        self._begin(setup)

    def back(self) -> None:
        self._leave()


def _result_rows(game: Crystal, best_before: int | None) -> list[tuple[str, str]]:
    world = game.world
    shards = sum(list(level_map.things.values()).count(SHARD) for level_map in world.level.maps)
    left = sum(list(map_state.things.values()).count(SHARD) for map_state in world.all_map_states())
    par = f"  (par {clock_time(world.level.par * TICKS_PER_SECOND)})" if world.level.par else ""
    best = []
    if best_before is not None:
        prefix = "New! It was " if game.tick < best_before else ""
        best = [("Best", prefix + clock_time(best_before))]
    return [
        ("Time", clock_time(game.tick) + par),
        *best,
        ("Shards", f"{shards - left} of {shards}"),
        ("Deaths", str(game.deaths)),
        ("Score", f"{game.score:,}"),
    ]

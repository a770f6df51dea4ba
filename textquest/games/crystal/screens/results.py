"""The screen after a level is won."""

from collections.abc import Sequence
from functools import partial

from textquest.core.game import Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.medals import medals_earned, medals_on_offer, shard_count, shards_left
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.campaign import Campaign
from textquest.games.crystal.screens.story import show_between, show_ending
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import RealTimeSession
from textquest.ui.menu import Item
from textquest.ui.results_screen import BaseResultsScene
from textquest.ui.shell import Shell

NOT_WON = "Not won"


class ResultsScene(BaseResultsScene):
    title = "Crystal recovered"

    def __init__(self, shell: Shell, play: RealTimeScene[Crystal]) -> None:
        session, game, best = play.session, play.session.game, play.session.best_win.game
        rows = _result_rows(game, session.best_before if isinstance(session, Campaign) else None)
        if session.notes.assisted and (isinstance(session, Campaign) or shell.in_words):
            rows.insert(1, ("Assisted", "slowed or in words"))
        if best is not game:
            rows.append(("Score kept", f"{best.score:,}"))
        medals = _medal_rows(session, shell.appearance.unicode)
        if shell.in_words:  # Word mode can earn only one medal, so it names only what is won.
            medals = [(name, figure) for name, figure in medals if figure != NOT_WON]
        rows += [("", ""), *medals]
        super().__init__(shell, game.world.level.title, rows, KIT.password(KIT.next_setup(game)))
        self.highlighted = frozenset(name for name, figure in medals if figure != NOT_WON)
        self._retry_items = play.retry_items()
        self._next_items = play.next_level_items(_next_label, self._go_on)
        self._session, self._begin, self._leave = session, play.begin, play.leave
        self._tells_story = isinstance(session, Campaign) and not session.notes.single
        self._leave_label = session.leave_label if self._tells_story else "Leave"
        self.back_hint = self._leave_label.lower()

    def items(self) -> Sequence[Item]:
        game = self._session.best_win.game
        leave = Item(self._leave_label, self._leave)
        others = [*self._retry_items, leave]
        if self._next_items:
            return [*self._next_items, *others]
        if self._tells_story and KIT.ends_campaign(game):
            ending = partial(show_ending, self.shell, game.setup, game.score)
            return [Item("Go home", partial(ending, self._start, self._leave)), *others]
        return [leave, *self._retry_items]

    def _go_on(self, game: Crystal) -> None:
        start = partial(self._start, game.setup)
        if self._tells_story:
            show_between(self.shell, self._session.game, game, start)
        else:
            start()

    def _start(self, setup: Setup) -> None:
        self.shell.pop()
        self._begin(setup)

    def back(self) -> None:
        self._leave()


def _next_label(game: Crystal) -> str:
    noun = "level " * bool(game.setup.pack)
    return f"On to {noun}{KIT.level_label(game.setup)}: {game.world.level.title}"


def _result_rows(game: Crystal, best_before: int | None) -> list[tuple[str, str]]:
    world = game.world
    shards, left = shard_count(world.level), shards_left(game)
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


def _medal_rows(session: RealTimeSession[Crystal], unicode: bool) -> list[tuple[str, str]]:
    game, notes = session.game, session.notes
    earned = medals_earned(game, notes.unhurt, notes.assisted)
    before = session.medals_before if isinstance(session, Campaign) else set()
    rows = []
    for medal in medals_on_offer(game.world.level):
        if medal in earned:
            state = "Medal won" if medal in before else "New medal!"
        else:
            state = "Won before" if medal in before else NOT_WON
        rows.append((f"{medal.glyph(unicode)} {medal.label}", state))
    return rows

"""The results screen for a finished level, or a finished depth of an endless run."""

from collections.abc import Sequence
from functools import partial

from textquest.core.game import Setup
from textquest.core.text import clock_time
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.exploration import FoundCount, count_found
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.campaign import Campaign
from textquest.games.dungeon.screens.story import show_ending, show_level_story
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui.menu import Item
from textquest.ui.results_screen import BaseResultsScene
from textquest.ui.shell import Shell


class ResultsScene(BaseResultsScene):
    title = "The stairs are found"

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        game, best = play.session.game, play.session.best_win.game
        found = count_found(game.world)
        figures = [
            ("Treasure", _starred(found.treasure)),
            ("Secrets", _starred(found.secrets)),
            ("Gold", str(game.world.hero.gold))
            if game.world.level.roguelike
            else ("Pieces of heart", _starred(found.pieces)),
            *([("Lasting items", _starred(found.items))] if found.items.total else []),
            ("Creatures slain", str(game.world.slain)),
            ("Time", clock_time(game.tick)),
            *([("Deaths", str(game.deaths))] if game.deaths else []),
            ("Score", f"{game.score:,}"),
            *_assistance_row(play),
            *([("Seed", str(game.setup.seed))] if game.endless else []),
            *([("Going on from", "your earlier win")] if best is not game else []),
        ]
        super().__init__(shell, heading(game), figures, KIT.password(KIT.next_setup(best)))
        self._play = play
        self._next_items = [] if game.endless else play.next_level_items(_next_label, self._go_on)
        self._leave_label = play.session.leave_label if play.session.next_setup() else "Leave"
        self.back_hint = self._leave_label.lower()

    def items(self) -> Sequence[Item]:
        session = self._play.session
        game = session.best_win.game
        retry = [] if game.endless else self._play.retry_items()  # An endless run has one life.
        leave = Item(self._leave_label, self._play.leave)
        others = [*retry, leave]
        if game.endless and (setup := session.next_setup()):
            label = f"On to depth {game.inventory.depth + 1}"
            return [Item(label, partial(self._start, setup)), *others]
        if self._next_items:
            return [*self._next_items, *others]
        if KIT.ends_campaign(game) and not session.notes.single:
            scored = isinstance(session, Campaign)
            ending = partial(show_ending, self.shell, game, self._play.leave_for_title, scored)
            label = "On to the ending" if game.setup.pack else "Climb to the daylight"
            return [Item(label, ending), *others]
        return [leave, *retry]

    def back(self) -> None:
        self._play.leave()

    def _go_on(self, game: Dungeon) -> None:
        show_level_story(self.shell, game, partial(self._start, game.setup))

    def _start(self, setup: Setup) -> None:
        self.shell.pop()
        self._play.begin(setup)


def _next_label(game: Dungeon) -> str:
    return f"On to level {KIT.level_label(game.setup)}: {game.world.level.title}"


def _assistance_row(play: RealTimeScene[Dungeon]) -> list[tuple[str, str]]:
    assisted = isinstance(play.session, Campaign) and play.session.notes.assisted
    return [("Assisted", "slowed or in words")] * assisted


def _starred(share: FoundCount) -> str:
    return f"{share}" + "  ✦" * (0 < share.found == share.total)

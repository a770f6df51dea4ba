"""The results screens, for a finished level and for the end of an endless run."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.text_width import clip
from textquest.core.game import Setup
from textquest.core.text import clock_time
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.exploration import FoundCount, count_found
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.screens import run_summary
from textquest.games.dungeon.screens.campaign import Campaign
from textquest.games.dungeon.screens.story import show_ending, show_level_story
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import SessionNotes
from textquest.ui.menu import Item, retry_item
from textquest.ui.results_screen import BaseResultsScene
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.shell import Shell


class ResultsScene(BaseResultsScene):
    title = "The stairs are found"

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        game, best = play.session.game, play.session.best_win.game
        found = count_found(game.world)
        figures = [
            ("Treasure", _starred(found.treasure)),
            ("Secrets", _starred(found.secrets)),
            ("Pieces of heart", _starred(found.pieces)),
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
        others = [*retry, Item(self._leave_label, self._play.leave)]
        if game.endless and (setup := session.next_setup()):
            label = f"On to depth {game.inventory.depth + 1}"
            return [Item(label, partial(self._start, setup)), *others]
        if self._next_items:
            return [*self._next_items, *others]
        if KIT.ends_campaign(game):
            scored = isinstance(session, Campaign)
            ending = partial(show_ending, self.shell, game, self._play.leave_for_title, scored)
            label = "On to the ending" if game.setup.pack else "Climb to the daylight"
            return [Item(label, ending), *others]
        return others

    def back(self) -> None:
        self._play.leave()

    def _go_on(self, game: Dungeon) -> None:
        show_level_story(self.shell, game, partial(self._start, game.setup))

    def _start(self, setup: Setup) -> None:
        self.shell.pop()
        self._play.begin(setup)


class RunOverScene(BaseResultsScene):
    title = "Here the run ends"
    width = 64
    back_hint = "leave"

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        session, game = play.session, play.session.game
        self._play = play
        if isinstance(session, Campaign):
            self._score = session.end_endless_run()
            self._note = "It isn't all stored yet. Leaving will try again."
        else:
            self._score = run_summary.score_of(game, daily.today())
            self._note = "This was practice, so it isn't in the score table."
        figures = [
            ("Depth", str(self._score.depth)),
            ("Creatures slain", f"{game.inventory.slain + game.world.slain:,}"),
            ("Time", clock_time(self._score.ticks)),
            ("Score", f"{game.score:,}"),
            *_assistance_row(play),
            ("Seed", self._score.seed),
        ]
        words = clip(f"{self._score.fate} in {game.world.cavern.name}", self.width - 6)
        super().__init__(shell, words, figures, None)

    def note_stored(self) -> None:
        path = run_summary.morgue_path(self.shell.folder, self._score)
        self._note = "" if self.shell.guest else f"Its morgue file is {path}"

    def items(self) -> Sequence[Item]:
        retry = retry_item(self._retry, "A new run through the same caverns, from the top.")
        return [
            Item("Scores", self._show_scores, note=self._note),
            *([] if self._play.session.recording else [retry]),
            Item("Leave", self._play.leave, note=self._note),
        ]

    def back(self) -> None:
        self._play.leave()

    def _retry(self) -> None:
        session, seed = self._play.session, self._play.session.game.setup.seed
        is_daily = session.game.inventory.daily and seed == daily.daily_seed(daily.today())

        def start() -> None:
            self.shell.pop()
            if isinstance(session, Campaign):
                session.forget_run(SessionNotes(chosen_seed=not is_daily))
            self._play.begin(Setup(KIT.name, ENDLESS, seed, carry={"daily": 1} if is_daily else {}))

        session.save_then(start, "Retry anyway")

    def _show_scores(self) -> None:
        self.shell.push(ScoresScene(self.shell, self._score.digest))


def end_run(shell: Shell, play: RealTimeScene[Dungeon]) -> None:
    """Show the end of an endless run, and offer to try again if it can't be stored."""
    shell.push(scene := RunOverScene(shell, play))
    if isinstance(play.session, Campaign):
        play.session.save_then(scene.note_stored, anyway="")


def _next_label(game: Dungeon) -> str:
    return f"On to level {KIT.level_label(game.setup)}: {game.world.level.title}"


def _assistance_row(play: RealTimeScene[Dungeon]) -> list[tuple[str, str]]:
    assisted = isinstance(play.session, Campaign) and play.session.notes.assisted
    return [("Assisted", "slowed or in words")] * assisted


def _starred(share: FoundCount) -> str:
    return f"{share}" + "  ✦" * (0 < share.found == share.total)

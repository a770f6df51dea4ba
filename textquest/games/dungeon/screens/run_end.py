"""The screens for the win of an endless run, and for its end."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.rng import fresh_seed
from textquest.core.text import clock_time
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens import run_summary
from textquest.games.dungeon.screens.campaign import Campaign
from textquest.games.dungeon.screens.story import DAWN
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.realtime_session import SessionNotes
from textquest.store.scores import Score
from textquest.ui import styles
from textquest.ui.menu import Item, retry_item
from textquest.ui.results_screen import MenuAfterPlay
from textquest.ui.run_files_menu import run_file_items
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.shell import Shell

BUILD_ROWS = 6
NOT_STORED = "It isn't all stored yet. Leaving will try again."
PRACTICE = "This was practice, so it isn't in the score table."


class RunResultsScene(MenuAfterPlay):
    """A menu under a run's fate, its figures, the hero's build and whatever the run has earned."""

    width = 80
    may_drop_padding = True

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon], score: Score) -> None:
        super().__init__(shell)
        self._play, self._score = play, score
        if play.session.game.wins_run:
            self.overlay, self.sky = False, DAWN
        session, game, room = play.session, play.session.game, self.width - 6
        is_scored = isinstance(session, Campaign)
        self._note = NOT_STORED if is_scored else PRACTICE
        self._file_items: list[Item] = []
        slain = game.inventory.slain + game.world.slain
        figures = f"{score.score:,} points", clock_time(score.ticks), f"{slain:,} slain"
        setting = run_summary.hero_title(game), f"Seed {score.seed}", "Assisted" * score.assisted
        news = session.earnings() if isinstance(session, Campaign) else ""
        fate = wrap(run_summary.epitaph(game, score), room)
        self._lines: list[tuple[str, Style]] = [
            *((line, styles.ALARM if game.status == "lost" else styles.TITLE) for line in fate),
            (" · ".join(figures), styles.VALUE),
            (" · ".join(filter(None, setting)), styles.MUTED),
            ("", styles.TEXT),
            *((line, styles.TEXT) for line in _build_lines(game, room)),
            *((line, styles.TITLE) for line in (wrap(f"\n{news}", room) if news else ())),
        ]

    def note_stored(self) -> None:
        self._note, self._file_items = "", run_file_items(self.shell, self._score)

    def text(self) -> str:
        return "\n".join(line for line, _ in self._lines)

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, (line, paint) in enumerate(self._lines[: len(lines)], inside.y):
            canvas.centre(inside, y, line, paint)

    def back(self) -> None:
        self._play.leave()

    def _scores_item(self) -> Item:
        def show() -> None:
            self.shell.push(ScoresScene(self.shell, self._score.digest))

        return Item("Scores", show, note=self._note)


class VictoryScene(RunResultsScene):
    title = "You have won"
    back_hint = "decide later"

    def items(self) -> Sequence[Item]:
        deeper = "Your win is kept, whatever happens below. There is no bottom."
        return [
            Item("Climb to the daylight", self._end, note=self._note or "The run ends here."),
            Item("Go on down", self._go_on, note=self._note or deeper),
            self._scores_item(),
        ]

    def _end(self) -> None:
        self.shell.pop()
        end_run(self.shell, self._play)

    def _go_on(self) -> None:
        def start(setup: Setup) -> None:
            self.shell.pop()
            self._play.begin(setup)

        if setup := self._play.session.next_setup():
            self._play.session.save_then(partial(start, setup), "Go on anyway")


class RunOverScene(RunResultsScene):
    title = "Here the run ends"
    back_hint = "leave"

    def items(self) -> Sequence[Item]:
        hero = self._play.session.game.inventory.hero or "hero"
        fresh = f"The same {hero}, in caverns that nobody has seen."
        again = [
            Item("New run", partial(self._start, False), note=self._note or fresh, key="n"),
            retry_item(partial(self._start, True), "The same caverns again, from the top."),
        ]
        return [
            *([] if self._play.session.recording else again),
            *(item._replace(note="") for item in self._file_items),
            self._scores_item(),
            Item("Leave", self._play.leave, note=self._note),
        ]

    def _start(self, same_seed: bool) -> None:
        session, game = self._play.session, self._play.session.game
        seed, inventory = game.setup.seed if same_seed else fresh_seed(), game.inventory
        is_daily = same_seed and bool(inventory.daily) and seed == daily.daily_seed(daily.today())

        def start() -> None:
            self.shell.pop()
            if isinstance(session, Campaign):
                session.forget_run(SessionNotes(chosen_seed=same_seed and not is_daily))
            self._play.begin(run_summary.run_setup(seed, inventory.hero, inventory.tier, is_daily))

        session.save_then(start, "Start anyway")


def show_victory(shell: Shell, play: RealTimeScene[Dungeon]) -> None:
    _show(shell, play, VictoryScene)


def end_run(shell: Shell, play: RealTimeScene[Dungeon]) -> None:
    if isinstance(play.session, Campaign):
        play.session.end_endless_run()
    _show(shell, play, RunOverScene)


def _show(shell: Shell, play: RealTimeScene[Dungeon], kind: type[RunResultsScene]) -> None:
    """Show a run's results, and offer to try again if they can't be stored."""
    session = play.session
    if isinstance(session, Campaign):
        shell.push(scene := kind(shell, play, session.score_run()))
        session.save_then(scene.note_stored, anyway="")
    else:
        shell.push(kind(shell, play, run_summary.score_of(session.game, daily.today())))


def _build_lines(game: Dungeon, room: int) -> list[str]:
    """Return the weapon in hand and the relics, with no name split between two lines."""
    hero, relics = game.world.hero, game.world.level.tables.relics
    lines = [hero.weapon]
    for name in (name for name in hero.gear if name in relics):
        if width(f"{lines[-1]} · {name}") > room and len(lines) < BUILD_ROWS:
            lines.append(name)
        else:
            lines[-1] += f" · {name}"
    return [clip(line, room) for line in lines]

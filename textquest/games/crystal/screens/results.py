"""The screen after a level is won."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.loader import built_in_level
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SHARD
from textquest.games.crystal.screens.run import Run
from textquest.games.crystal.screens.story import tell_act, tell_ending, tell_power
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

DEAF_TICKS = 10  # It takes no key until there has been none for this long,
LONGEST_DEAFNESS = 60  # or for this long in all.


class ResultsScene(MenuScene):
    overlay = True
    title = "Crystal recovered"
    width = 52

    def __init__(
        self, shell: Shell, run: Run, begin: Callable[[Setup], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._run, self._begin, self._leave = run, begin, leave
        self._figures = _figures(run.game, run.best_before)
        self._deaf, self._age = DEAF_TICKS, 0
        self.back_hint = run.leave_label.lower()

    @property
    def moving(self) -> bool:
        return self._deaf > 0

    def tick(self) -> None:
        self._age += 1
        self._deaf = self._deaf - 1 if self._age < LONGEST_DEAFNESS else 0

    def handle(self, event: Input) -> None:
        # Keys mashed in play must not dismiss the password.
        if self._deaf and isinstance(event, Key):
            self._deaf = DEAF_TICKS
        elif not (isinstance(event, Key) and event.name == "space"):
            super().handle(event)

    def text(self) -> str:
        return "\n" * (len(self._figures) + 1)

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        super().draw_text(canvas, inside, lines)
        canvas.centre(inside, inside.y, self._run.game.world.level.title, styles.TEXT)
        for y, (name, figure) in enumerate(self._figures, inside.y + 2):
            canvas.text(inside.x + 8, y, name, styles.QUIET)
            canvas.text(inside.x + 23, y, figure, styles.TITLE if "word" in name else styles.VALUE)

    def items(self) -> Sequence[Item]:
        run = self._run
        leave = Item(run.leave_label, self._leave)
        if setup := run.next_setup():
            title = built_in_level(setup.level).title
            return [Item(f"On to {setup.level}: {title}", partial(self._go_on, setup)), leave]
        if run.tells_story and run.game.setup.level == KIT.level_ids()[-1]:
            ending = partial(
                tell_ending, self.shell, run.game.setup, run.game.score, self._start, self._leave
            )
            return [Item("Go home", ending), leave]
        return [leave]

    def _go_on(self, setup: Setup) -> None:
        act, next_act = self._run.game.world.level.act, built_in_level(setup.level).act
        if next_act == act or not self._run.tells_story:
            self._start(setup)
            return
        story = partial(tell_act, self.shell, next_act, partial(self._start, setup))
        if setup.carry.get("plus"):
            story()  # He has every power already.
        else:
            tell_power(self.shell, act, Item("Go on", story))

    def _start(self, setup: Setup) -> None:
        self.shell.pop()
        self._begin(setup)

    def back(self) -> None:
        self._leave()


def _figures(game: Crystal, best_before: int | None) -> list[tuple[str, str]]:
    world = game.world
    shards = sum(list(drawn.things.values()).count(SHARD) for drawn in world.level.maps)
    left = sum(list(room.things.values()).count(SHARD) for room in world.all_rooms())
    par = f"  (par {clock_time(world.level.par * TICKS_PER_SECOND)})" if world.level.par else ""
    password = KIT.password(KIT.next_setup(game))
    best = []
    if best_before is not None:
        beaten = game.tick < best_before
        best = [
            (
                "Best",
                f"New! It was {clock_time(best_before)}" if beaten else clock_time(best_before),
            )
        ]
    return [
        ("Time", clock_time(game.tick) + par),
        *best,
        ("Shards", f"{shards - left} of {shards}"),
        ("Deaths", str(game.deaths)),
        ("Score", f"{game.score:,}"),
        *([("", ""), ("Next password", password)] if password else []),
    ]

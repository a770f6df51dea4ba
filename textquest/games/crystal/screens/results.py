"""The screen after a level is won."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.loader import built_in_level, level_ids
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import SHARD
from textquest.games.crystal.screens.run import Run
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

DEAF_TICKS = 10  # It takes no key until there has been none for this long,
LONGEST_DEAFNESS = 60  # or for this long in all.
ENDING = "The Imp is gone, and four lamps burn in Goldform again. That is the whole of act 1."


class ResultsScene(MenuScene):
    overlay = True
    title = "Crystal recovered"
    width = 52

    def __init__(
        self, shell: Shell, run: Run, begin: Callable[[Setup], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._run, self._begin, self._leave = run, begin, leave
        self._figures = _figures(run.game)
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
        last = self._run.game.setup.level == level_ids()[-1]
        return "\n" * (len(self._figures) + 1) + (f"\n\n{ENDING}" if last else "")

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        super().draw_text(canvas, inside, lines)
        canvas.centre(inside, inside.y, self._run.game.world.level.title, styles.TEXT)
        for y, (name, figure) in enumerate(self._figures, inside.y + 2):
            canvas.text(inside.x + 8, y, name, styles.QUIET)
            canvas.text(inside.x + 23, y, figure, styles.TITLE if "word" in name else styles.VALUE)

    def items(self) -> Sequence[Item]:
        leave = Item(self._run.leave_label, self._leave)
        setup = self._run.next_setup()
        if setup is None:
            return [leave]

        def go_on() -> None:
            self.shell.pop()
            self._begin(setup)

        return [Item(f"On to {setup.level}: {built_in_level(setup.level).title}", go_on), leave]

    def back(self) -> None:
        self._leave()


def _figures(game: Crystal) -> list[tuple[str, str]]:
    world = game.world
    rooms = [room.things for room in world.rooms]
    rooms[world.map_number] = world.things
    shards = sum(list(drawn.things.values()).count(SHARD) for drawn in world.level.maps)
    left = sum(list(things.values()).count(SHARD) for things in rooms)
    par = f"  (par {clock_time(world.level.par * TICKS_PER_SECOND)})" if world.level.par else ""
    password = KIT.password(KIT.next_setup(game))
    return [
        ("Time", clock_time(game.tick) + par),
        ("Shards", f"{shards - left} of {shards}"),
        ("Deaths", str(game.deaths)),
        ("Score", f"{game.score:,}"),
        *([("", ""), ("Next password", password)] if password else []),
    ]

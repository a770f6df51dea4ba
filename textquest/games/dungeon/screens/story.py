"""The dungeon's story pages: the one before each level, and the ending."""

from collections.abc import Callable

from textquest.canvas.colour import parse
from textquest.canvas.sky_backdrop import Sky
from textquest.core.text import clock_time
from textquest.games.dungeon.level_loader import built_in_level
from textquest.games.dungeon.rules.game import Dungeon
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.shell import Shell

CAVE = Sky(
    bands=tuple(map(parse, ("#06080a/232", "#081010/232", "#0a1a18/233", "#0e2a22/233")))
    + tuple(map(parse, ("#14402c/22", "#205c34/22", "#387c3c/28"))),
    hills=tuple(map(parse, ("#163024/234", "#0e1e1a/233", "#080e0e/232"))),
    stars=parse("#58b890/72"),
    ruggedness=4,
)
DAWN = Sky(
    bands=tuple(map(parse, ("#4880d0/68", "#6098dc/74", "#80b4e8/110", "#a8d0f0/153")))
    + tuple(map(parse, ("#e0e0d0/188", "#ffe0a8/223", "#ffc878/222"))),
    hills=tuple(map(parse, ("#88b878/108", "#589850/71", "#387838/28"))),
    ruggedness=2,
)
ENDING = """\
The last stair leads up, and not down. You climb it for a night and a day.

In the village they weigh your gold, and then they ask what everyone has always asked: what does \
he look like?

You think of the skin, and the bone under it, and the fire under that.

“Long,” you say."""


class StoryDialog(Dialog):
    overlay = False
    sky = CAVE


class EndingDialog(StoryDialog):
    sky = DAWN


def show_level_story(shell: Shell, level_id: str, then: Callable[[], None]) -> None:
    level = built_in_level(level_id)
    title = f"Level {level_id}: {level.title}"
    shell.push(StoryDialog(shell, title, level.story, Item("Go down", then)))


def show_ending(shell: Shell, game: Dungeon, then: Callable[[], None], scored: bool) -> None:
    time = clock_time(game.inventory.ticks + game.tick)
    result = f"You came out in {time}, with {game.score:,} points."
    text = f"{ENDING}\n\n{result} The endless caverns are still there."

    def show_scores() -> None:
        then()
        shell.push(ScoresScene(shell, game.digest()))

    answers = [Item("Rest", then), *[Item("Scores", show_scores)] * scored]
    shell.push(EndingDialog(shell, "Daylight", text, *answers))

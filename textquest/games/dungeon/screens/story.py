"""The dungeon's story pages: the one before each level, and the ending."""

from collections.abc import Callable

from textquest.canvas.colour import parse, parse_each
from textquest.canvas.sky_backdrop import Sky
from textquest.core.text import clock_time
from textquest.games.dungeon.level_loader import built_in_level
from textquest.games.dungeon.rules.game import Dungeon
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.shell import Shell

CAVE = Sky(
    bands=parse_each(
        "#06080a/16 #070b0d/16 #070f0f/16 #081212/16 #091515/16 #091917/16 "
        "#0a1c1a/16 #0c251e/232 #0f2e23/233 #123728/234 #14402c/23 #1b4f31/23 "
        "#215d37/30 #286c3c/36 #38824c/78 #48985c/114"
    ),
    hills=parse_each("#163024/29 #0e1e1a/23 #060a0a/16"),
    stars=parse("#58b890/72"),
    ruggedness=4,
)
DAWN = Sky(
    bands=parse_each(
        "#4880d0/75 #548ad4/75 #6094d8/75 #6c9edc/75 #78a8e0/117 #84b2e4/117 "
        "#90bce8/117 #9cc6ec/153 #a8d0f0/153 #bdd7e5/153 #d3dddb/189 #e8e4d0/224 "
        "#f4e2bc/223 #ffe0a8/223 #ffd490/222 #ffc878/222"
    ),
    hills=parse_each("#88b878/108 #589850/71 #387838/28"),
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

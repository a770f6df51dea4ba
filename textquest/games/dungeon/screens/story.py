"""The dungeon's story pages: the one before each level, and the ending."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.colour import parse, parse_each
from textquest.canvas.sky_backdrop import Sky
from textquest.core.text import clock_time
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.view import heading
from textquest.ui.menu import Item
from textquest.ui.paged_dialog import PagedDialog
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
USUAL_ENDING = "The last stair leads up, and not down."


class StoryDialog(PagedDialog):
    sky = CAVE


class EndingDialog(StoryDialog):
    sky = DAWN


def show_opening(shell: Shell, game: Dungeon, then: Callable[[], None]) -> None:
    """Tell the story that comes before a new game, and then call `then`."""
    go_on = partial(show_level_story, shell, game, then)
    if (pack := KIT.campaign_of(game.setup)) and pack.story:
        shell.push(StoryDialog(shell, pack.title, pack.story, Item("Go on", go_on)))
    else:
        go_on()


def show_level_story(shell: Shell, game: Dungeon, then: Callable[[], None]) -> None:
    if story := game.world.level.story:
        shell.push(StoryDialog(shell, heading(game), story, Item("Go down", then)))
    else:
        then()


def show_ending(shell: Shell, game: Dungeon, then: Callable[[], None], scored: bool) -> None:
    time = clock_time(game.inventory.ticks + game.tick)
    result = f"You came out in {time}, with {game.score:,} points."
    pack = KIT.campaign_of(game.setup)
    text = f"{(pack and pack.ending) or USUAL_ENDING}\n\n{result}"
    text += "" if game.setup.pack else " The endless caverns are still there."

    def show_scores() -> None:
        then()
        shell.push(ScoresScene(shell, game.digest()))

    title = game.setup.pack.title if game.setup.pack else "Daylight"
    answers = [Item("Rest", then), *[Item("Scores", show_scores)] * scored]
    shell.push(EndingDialog(shell, title, text, *answers))

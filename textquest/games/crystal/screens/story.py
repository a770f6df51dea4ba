"""The pages between acts: the power just won, the story of the next act, and the ending."""

from collections.abc import Callable
from functools import partial

from textquest.core.game import Content, Setup
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.powers import Power
from textquest.store.text_files import can_read
from textquest.ui.hud import fill_in_keys
from textquest.ui.menu import Item
from textquest.ui.paged_dialog import PagedDialog
from textquest.ui.shell import Shell

POWERS = {
    Power.CRYSTAL_JUMP: "Four crystals hum in your pack, and your feet feel light.\n\n"
    "Press {jump} again while you rise, or just {crystal_jump}, to jump nearly twice as high.",
    Power.LONGSWORD: "Eight crystals. A sliver of one has grown along your blade.\n\n"
    "Your sword now reaches five cells, and it slips between bars.",
    Power.BOMB: "Twelve crystals, and they have begun to shed sparks.\n\n"
    "{bomb_left} and {bomb_right} drop a bomb beside you. It falls through ledges, bursts on "
    "solid ground and clears rubble. It never hurts you.",
    Power.REJUV: "Sixteen crystals, warm as a hearth against your back.\n\n"
    "While nothing hurts you, your hearts come slowly back.",
    Power.RAY: "With all twenty together, the crystals give up their secret: light.\n\n"
    "Every thrust now looses a ray of it. In New Game+ you set out again with all "
    "five powers, and the monsters have been practising.",
}
USUAL_ENDING = "The last crystal is recovered."


class StoryPage(PagedDialog):
    """A dialog drawn over an act's sky."""

    def __init__(self, shell: Shell, act: int, title: str, text: str, *answers: Item) -> None:
        super().__init__(shell, title, text, *answers)
        self.sky = read_act(act).sky


def show_opening(shell: Shell, game: Crystal, then: Callable[[], None]) -> None:
    """Tell the story that comes before a new game, and then call `then`."""
    pack, act = game.setup.pack, game.world.level.act
    go_on = partial(show_level_story, shell, game, then)
    if not pack:
        _show_act_story(shell, act, go_on)
    elif pack.story:
        shell.push(StoryPage(shell, act, pack.title, pack.story, Item("Set out", go_on)))
    else:
        go_on()


def show_level_story(shell: Shell, game: Crystal, then: Callable[[], None]) -> None:
    if (level := game.world.level).story:
        shell.push(StoryPage(shell, level.act, level.title, level.story, Item("Go on", then)))
    else:
        then()


def show_between(shell: Shell, won: Crystal, game: Crystal, then: Callable[[], None]) -> None:
    """Tell of the powers, the act and the level that come after a win, and then call `then`."""
    act, pack = game.world.level.act, game.setup.pack
    step: Callable[[], None] = partial(show_level_story, shell, game, then)
    if act != won.world.level.act and not pack:  # The acts' stories are the built-in campaign's.
        step = partial(_show_act_story, shell, act, step)
    for power in reversed(Power):
        if power in game.world.powers - won.world.powers:
            step = partial(_show_new_power, shell, power, game.setup, Item("Go on", step))
    step()


def show_ending(
    shell: Shell, won: Setup, score: int, begin: Callable[[Setup], None], leave: Callable[[], None]
) -> None:
    pack = KIT.campaign_of(won)
    assert pack
    pack = pack.successor or pack
    again = won._replace(level=pack.first_level, carry={"plus": 1}, content=Content.of(pack))

    def reveal_secret() -> None:
        answers = [Item("Begin New Game+", lambda: begin(again))] * can_read(KIT.begin, again)
        more = f"\n\nPassword: {KIT.password(again)}"
        _show_new_power(shell, Power.RAY, won, *answers, Item("Rest", leave), more=more)

    lamps = " ".join("♦" * len(pack.levels))
    text = f"{pack.ending or USUAL_ENDING}\n\n{lamps}\nFinal score: {score:,}"
    title = "The lamps of Goldform" if pack.built_in else pack.title
    shell.push(StoryPage(shell, 1, title, text, Item("Go on", reveal_secret)))


def _show_act_story(shell: Shell, number: int, then: Callable[[], None]) -> None:
    act = read_act(number)
    title = f"Act {number}: {act.name}"
    shell.push(StoryPage(shell, number, title, act.story, Item("Set out", then)))


def _show_new_power(
    shell: Shell, power: Power, setup: Setup, *answers: Item, more: str = ""
) -> None:
    # A power's first paragraph counts the built-in campaign's crystals.
    told = POWERS[power].partition("\n\n")[2] if setup.pack else POWERS[power]
    text = fill_in_keys(told, shell.keymap(KIT.name), shell.appearance.unicode) + more
    shell.push(StoryPage(shell, list(Power).index(power) + 1, f"You gain {power}", text, *answers))

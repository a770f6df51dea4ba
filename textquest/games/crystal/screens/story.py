"""The pages between acts: the power just won, the story of the next act, and the ending."""

from collections.abc import Callable

from textquest.core.game import Setup
from textquest.games.crystal.acts import act_count, read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.powers import Power
from textquest.ui.dialog import Dialog
from textquest.ui.hud import fill_in_keys
from textquest.ui.menu import Item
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
ENDING = """\
Dracon-gon comes apart like breath on a cold morning, and the wind takes him.

It is a long walk down. In Goldform they set the twenty crystals back in their lamps, one by one, \
and for the first time since the dragon came the town can see how much needs mending.

Everyone agrees that they always knew you were the one to go. Someone has been sleeping in your \
house."""


class StoryPage(Dialog):
    """A dialog drawn over an act's sky."""

    overlay = False

    def __init__(self, shell: Shell, act: int, title: str, text: str, *answers: Item) -> None:
        super().__init__(shell, title, text, *answers)
        self.sky = read_act(act).sky


def show_act_story(shell: Shell, number: int, then: Callable[[], None]) -> None:
    act = read_act(number)
    title = f"Act {number}: {act.name}"
    shell.push(StoryPage(shell, number, title, act.story, Item("Set out", then)))


def show_new_power(shell: Shell, act_won: int, *answers: Item, more: str = "") -> None:
    power = list(Power)[act_won - 1]
    text = fill_in_keys(POWERS[power], shell.keymap(KIT.name), shell.appearance.unicode) + more
    shell.push(StoryPage(shell, act_won, f"You gain {power}", text, *answers))


def show_ending(
    shell: Shell, won: Setup, score: int, begin: Callable[[Setup], None], leave: Callable[[], None]
) -> None:
    again = won._replace(level=KIT.level_ids()[0], carry={"plus": 1})

    def reveal_secret() -> None:
        answers = Item("Begin New Game+", lambda: begin(again)), Item("Rest", leave)
        show_new_power(shell, act_count(), *answers, more=f"\n\nPassword: {KIT.password(again)}")

    lamps = " ".join("♦" * len(KIT.level_ids()))
    text = f"{ENDING}\n\n{lamps}\nFinal score: {score:,}"
    shell.push(StoryPage(shell, 1, "The lamps of Goldform", text, Item("Go on", reveal_secret)))

"""The dungeon's main menu."""

import contextlib
from collections.abc import Sequence
from functools import partial
from string import digits

from textquest.canvas.colour import from_256
from textquest.core.errors import BadFile, BadRequest
from textquest.core.game import Setup
from textquest.core.pack import Pack
from textquest.core.rng import fresh_seed
from textquest.games import look_up_password
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.screens import run_summary
from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.help import help_text
from textquest.games.dungeon.screens.story import CAVE, StoryDialog, show_level_story, show_opening
from textquest.games.dungeon.screens.view import heading
from textquest.play.frontend import RealTimeFrontend
from textquest.play.level_start import play_single_level
from textquest.play.realtime_session import RealTimeSession, SessionNotes
from textquest.play.title_menu import TitleMenu
from textquest.store.slots import claim_free_slot, used_slots
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.settings_screen import SettingsScene
from textquest.ui.shell import Shell

ENDLESS_INTRODUCTION = (
    "Below the twelfth level the caverns go on for ever, and are never the same twice.\n\n"
    "You have one life and a dagger. There are no passwords and no restarts, but you can stop "
    "at any moment and continue later."
)
SEED_ADVICE = (
    "A seed always gives the same caverns, and is shown when a run is paused. Such runs have a "
    "score board of their own. Leave this empty for a new seed."
)


class DungeonTitle(TitleMenu[RealTimeFrontend[Dungeon]]):
    logo_text = "CAVERNS"
    tagline = "o f   S e r p e n t i l e"
    logo_colours = tuple(map(from_256, (230, 193, 156, 120, 84, 42, 36, 36)))
    sky = CAVE

    def __init__(
        self, shell: Shell, frontend: RealTimeFrontend[Dungeon], pack: Pack | None = None
    ) -> None:
        self.practice: RealTimeSession[Dungeon] | None = None  # Practice isn't saved.
        super().__init__(shell, frontend, pack)

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell, resume = self.shell, []
        if session := self.practice:
            resume = [Item("Resume", partial(self._resume, session), heading(session.game))]
        own_levels = [
            Item("Your levels", self._open_level_list),
            Item("Level editor", lambda: self.frontend.editors()[0].open_menu(shell)),
        ]
        bestiary = partial(BestiaryScene, shell, content=self.content)
        return [
            *resume,
            *self.continue_items(),
            Item("New game", self.reporting_faults(self._begin)),
            *([] if self.pack else [Item("Endless caverns", self._show_endless_menu)]),
            *self.load_items(),
            self.password_item(look_up_password),
            *self.pack_items(),
            *(
                [Item("Scores", lambda: shell.push(ScoresScene(shell)))]
                if self.pack
                else own_levels
            ),
            Item("Bestiary", self.reporting_faults(lambda: shell.push(bestiary()))),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Caverns"}))),
            Item("How to play", partial(show_help, shell)),
            Item("Leave", self.back),
        ]

    def _open_level_list(self) -> None:
        from textquest.editor.levels.level_list import LevelList

        self.shell.push(LevelList(self.shell, self.frontend, self._play_own_level))

    def _resume(self, session: RealTimeSession[Dungeon]) -> None:
        self.practice = None
        self.shell.push(self.frontend.play_scene(self.shell, session))

    def _begin(self) -> None:
        first = self.first_setup()
        self.ask_for_slot(first, partial(show_opening, self.shell, KIT.begin(first)))

    def _show_endless_menu(self) -> None:
        shell, day = self.shell, daily.today()
        fresh = Setup(KIT.name, ENDLESS, fresh_seed())
        todays = Setup(KIT.name, ENDLESS, daily.daily_seed(day), carry={"daily": 1})
        start = self._start_endless
        answers = (
            Item("New run", partial(start, fresh), note="Caverns that nobody has seen."),
            Item("Daily run", partial(start, todays), note=f"The same for everyone on {day}."),
            Item(
                "Enter a seed",
                self._ask_for_seed,
                note="The caverns of another run, or a friend's.",
            ),
            Item("Scores", lambda: shell.push(ScoresScene(shell)), note="Your best runs."),
        )
        shell.push(StoryDialog(shell, "The endless caverns", ENDLESS_INTRODUCTION, *answers))

    def _ask_for_seed(self) -> None:
        def start(text: str) -> None:
            seed = run_summary.parse_seed(text) if text else fresh_seed()
            if text and daily.is_future_daily_seed(seed):
                raise BadRequest("that is the seed of a daily run that is still to come")
            self._start_endless(Setup(KIT.name, ENDLESS, seed), chosen_seed=bool(text))

        self.shell.push(prompt := Prompt(self.shell, "Seed", "", start, 40, SEED_ADVICE))
        prompt.keyboard_characters = digits

    def _start_endless(self, setup: Setup, chosen_seed: bool = False) -> None:
        """Start an endless run, or resume the saved run of the same kind and seed."""
        shell, wanted = self.shell, (ENDLESS, setup.seed, bool(setup.carry.get("daily")))
        for slot in used_slots(shell.folder, KIT.name):
            with contextlib.suppress(BadFile):
                data = slot.read().data
                is_daily = isinstance(carry := data.get("carry"), dict) and bool(carry.get("daily"))
                if (data.get("level"), data.get("seed"), is_daily) == wanted:
                    self.load(slot)
                    return
        self.menu.index = 0
        slot, notes = claim_free_slot(shell.folder, KIT.name), SessionNotes(chosen_seed=chosen_seed)
        self.frontend.open_in_slot(shell, KIT.begin(setup), slot, notes)

    def _play_own_level(self, shell: Shell, game: Dungeon) -> None:
        play_single_level(shell, self.frontend, game, partial(show_level_story, shell, game))


def show_main_menu(
    shell: Shell, frontend: RealTimeFrontend[Dungeon], left: RealTimeSession[Dungeon]
) -> None:
    """Show the dungeon's main menu after play, offering to resume an unfinished practice."""
    title = shell.stack[-1] if shell.stack else None
    if not isinstance(title, DungeonTitle):
        shell.push(title := DungeonTitle(shell, frontend))
    if left.slot is None and left.game.status != "won":
        title.practice = left
    title.menu.index = 0

"""The main menu, which is the program's first screen."""

from collections.abc import Sequence
from functools import partial

from textquest.app.editor_list import EditorList, draft_items
from textquest.canvas.colour import from_256
from textquest.chargen.frontend import latest_draft_items, launcher_item
from textquest.games import LISTINGS, load_frontend, look_up_password
from textquest.store.slots import Slot
from textquest.ui.decorations import Hints
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import describe_slot, is_unfinished, latest_slot, open_slot
from textquest.ui.title_screen import TitleScene


class Launcher(TitleScene):
    logo_text = "TEXTQUEST"
    tagline = "Adventures for the terminal"
    logo_colours = tuple(map(from_256, (230, 229, 228, 221, 215, 209, 204, 204)))
    width = 64
    back_hint = "quit"
    words_hint = ("--words", "for screen readers")

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._continue: list[Item] = []
        self.on_uncovered()

    def on_uncovered(self) -> None:
        known = [item.note for item in self._continue]
        self._continue = self.continue_items(latest_slot(self.shell, list(LISTINGS), is_unfinished))
        self._continue += draft_items(self.shell) + latest_draft_items(self.shell)
        if known != [item.note for item in self._continue]:
            self.menu.index = 0

    def continue_items(self, slot: Slot | None) -> list[Item]:
        """Return a list of the one item that goes on with the latest game, or an empty list."""
        if not slot:
            return []
        summary, note = describe_slot(slot)
        note = f"{LISTINGS[slot.game].title}. {note}"
        return [Item("Continue", partial(self._resume, slot), summary, note)]

    def hints(self) -> Hints:
        hints = list(super().hints())
        return hints if self.shell.in_words or self.shell.on_pad else [*hints, self.words_hint]

    def items(self) -> Sequence[Item]:
        shell = self.shell
        return [
            *self._continue,
            *(
                Item(listing.title, partial(self._open, name), note=listing.description)
                for name, listing in LISTINGS.items()
            ),
            launcher_item(shell),
            Item("Enter a password", self._ask_password, note="Go straight to a level."),
            Item("Scores", self._show_scores, note="Your best finished runs."),
            Item("Replays", self._list_replays, note="Watch how a level can be won."),
            Item(
                "Editors",
                self._open_editors,
                note="Make your own levels, quests, parties and packs.",
            ),
            Item("Settings", self._open_settings, note="Keys, themes, speed and sound."),
            Item("Help", partial(show_help, shell), note="The keys that work everywhere."),
            Item("Quit", shell.quit),
        ]

    def _resume(self, slot: Slot) -> None:
        open_slot(self.shell, slot, load_frontend(slot.game).open_save)

    def _open(self, game: str) -> None:
        load_frontend(game).open_title(self.shell)

    def _ask_password(self) -> None:
        from textquest.play.password_box import PasswordBox

        self.shell.push(PasswordBox(self.shell, look_up_password))

    def _show_scores(self) -> None:
        from textquest.ui.scores_screen import ScoresScene

        self.shell.push(ScoresScene(self.shell))

    def _list_replays(self) -> None:
        from textquest.app.replay.replay_list import ReplayList

        self.shell.push(ReplayList(self.shell))

    def _open_editors(self) -> None:
        self.shell.push(EditorList(self.shell, LISTINGS))

    def _open_settings(self) -> None:
        from textquest.ui.settings_screen import SettingsScene

        titles = {name: listing.title for name, listing in LISTINGS.items()}
        self.shell.push(SettingsScene(self.shell, titles))

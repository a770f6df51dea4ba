"""The base class for a game's title screen, with the items that start and load saved games."""

from functools import partial
from typing import Any, Generic, TypeVar

from textquest.core.errors import TextquestError
from textquest.core.game import Setup
from textquest.play.frontend import Frontend
from textquest.play.level_start import ShowStory
from textquest.play.password_box import PasswordBox, PasswordLookup
from textquest.store.slots import Slot
from textquest.ui.dialog import show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import SlotsScene, describe_slot, latest_slot, open_slot
from textquest.ui.title_screen import TitleScene

F = TypeVar("F", bound=Frontend[Any])


class TitleMenu(TitleScene, Generic[F]):
    def __init__(self, shell: Shell, frontend: F) -> None:
        super().__init__(shell)
        self.frontend = frontend
        self.soundtrack = self._game = frontend.kit.name
        self._latest: tuple[Slot, str] | None = None
        self.on_uncovered()

    def on_uncovered(self) -> None:
        slot = latest_slot(self.shell, [self._game])
        before, self._latest = self._latest, (slot, describe_slot(slot)[0]) if slot else None
        if bool(before) != bool(self._latest):  # The Continue item has come or gone.
            self.menu.index = 0

    def continue_items(self) -> list[Item]:
        if not self._latest:
            return []
        slot, summary = self._latest
        return [Item("Continue", partial(self.load, slot), summary)]

    def load_items(self) -> list[Item]:
        def ask() -> None:
            self.shell.push(SlotsScene(self.shell, self._game, self.load, new=False))

        return [Item("Load a game", ask)] if self._latest else []

    def password_item(self, look_up: PasswordLookup) -> Item:
        """Return the item that takes a password of any game, and starts that game."""
        return Item("Password", lambda: self.shell.push(PasswordBox(self.shell, look_up)))

    def load(self, slot: Slot) -> None:
        self.menu.index = 0
        open_slot(self.shell, slot, self.frontend.open_save)

    def ask_for_slot(self, setup: Setup, story: ShowStory) -> None:
        def take(slot: Slot) -> None:
            story(partial(self.start_campaign, setup, slot))

        self.shell.push(SlotsScene(self.shell, self._game, take, new=True))

    def start_campaign(self, setup: Setup, slot: Slot) -> None:
        try:
            slot.claim()
        except TextquestError as error:
            show_error(self.shell, "Can't use this slot", error)
            return
        self.menu.index = 0
        self.frontend.open_campaign(self.shell, setup, slot)

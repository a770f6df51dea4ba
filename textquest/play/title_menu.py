"""The base class for a game's title screen, with the items that start and load saved games."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Content, Setup
from textquest.core.pack import Pack
from textquest.core.rng import fresh_seed
from textquest.packs.proofs import proof_path
from textquest.packs.tunes import tune_of
from textquest.play.frontend import Frontend
from textquest.play.level_start import ShowStory
from textquest.play.password_box import PasswordBox, PasswordLookup
from textquest.store.pack_library import installed_packs, readable
from textquest.store.saved_packs import saved_pack_id
from textquest.store.slots import Slot
from textquest.ui.dialog import show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import (
    SlotsScene,
    describe_slot,
    is_unfinished,
    latest_slot,
    open_slot,
)
from textquest.ui.title_screen import TitleScene

F = TypeVar("F", bound=Frontend[Any])


class TitleMenu(TitleScene, Generic[F]):
    def __init__(self, shell: Shell, frontend: F, pack: Pack | None = None) -> None:
        """Make the title of the game itself or, with `pack`, of that pack."""
        super().__init__(shell)
        self.frontend, self.pack, self.content = frontend, pack, Content.of(pack)
        self.tune, self._about = tune_of(pack), ""
        if pack:
            self.title, self.tagline = pack.title, ""
            is_authors = proof_path(Setup(pack.game, pack.first_level, content=self.content))
            summary = pack.summary(frontend.kit.level_noun)
            self._about = f"{summary}." + " Your wins go in its folder." * bool(is_authors)
        self.soundtrack = self._game = frontend.kit.name
        self._latest: tuple[Slot, str] | None = None
        self.on_uncovered()

    def on_uncovered(self) -> None:
        games = [self._game]
        slot = latest_slot(self.shell, games, lambda s: self._is_ours(s) and is_unfinished(s))
        self._has_saves = bool(slot or latest_slot(self.shell, games, self._is_ours))
        installed = {} if self.pack else installed_packs(self.shell.folder, self._game)
        self._installed = ", ".join(pack.title for pack in readable(installed))
        before, self._latest = self._latest, (slot, describe_slot(slot)[0]) if slot else None
        if bool(before) != bool(self._latest):  # The Continue item has come or gone.
            self.menu.index = 0

    def text(self) -> str:
        return self._about

    def help_in_words(self) -> str:
        return self.shell.find_narrator(self._game).instructions

    def pack_items(self) -> list[Item]:
        """Return the item that lists the game's packs, and that names those installed."""

        def list_packs() -> None:
            from textquest.play.pack_list import PackList

            self.shell.push(PackList(self.shell, self.frontend))

        return [] if self.pack else [Item("Packs", list_packs, self._installed)]

    def continue_items(self) -> list[Item]:
        if not self._latest:
            return []
        slot, summary = self._latest
        return [Item("Continue", partial(self.load, slot), summary)]

    def load_items(self) -> list[Item]:
        def ask() -> None:
            self.shell.push(SlotsScene(self.shell, self._game, self.load, new=False))

        return [Item("Load a game", ask)] if self._has_saves else []

    def password_item(self, look_up: PasswordLookup) -> Item:
        """Return the item that takes a password of any game, and starts that game."""
        return Item(
            "Password", lambda: self.shell.push(PasswordBox(self.shell, look_up, self.pack))
        )

    def load(self, slot: Slot) -> None:
        self.menu.index = 0
        open_slot(self.shell, slot, self.frontend.open_save)

    def first_setup(self) -> Setup:
        """Return how a new game of the built-in campaign or of the pack begins."""
        level = self.pack.first_level if self.pack else self.frontend.kit.level_ids()[0]
        return Setup(self._game, level, fresh_seed(), content=self.content)

    def reporting_faults(self, action: Callable[[], object]) -> Callable[[], None]:
        """Return `action`, made to show any mistake in the pack's files, which it reads."""

        def attempt() -> None:
            try:
                action()
            except BadFile as error:
                show_error(self.shell, "This pack has a mistake in it", error)

        return attempt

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

    def _is_ours(self, slot: Slot) -> bool:
        """Return whether a slot is of this title's pack. The game's own title takes any."""
        with contextlib.suppress(BadFile):
            return not self.pack or saved_pack_id(slot.read().data) == self.pack.id
        return False

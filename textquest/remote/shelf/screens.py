"""The screens for browsing the shelf, and for one of its entries."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

from textquest.canvas.text_width import clip, pad
from textquest.core.errors import TextquestError
from textquest.core.pack import PackFiles, parse_pack
from textquest.games import LISTINGS, load_frontend
from textquest.input.events import Input
from textquest.remote.boards.screens import open_pack_boards
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import Refused
from textquest.remote.shelf.client import install_entry
from textquest.remote.shelf.records import PAGE, Order, ShelfEntry, ShelfPage, ShelfQuery, as_code
from textquest.ui.decorations import Hints
from textquest.ui.dialog import MenuScene, show_dialog, showing_errors
from textquest.ui.menu import Item, cycled
from textquest.ui.menu_input import menu_action
from textquest.ui.prompts import Prompt

TITLE_COLUMNS, AUTHOR_COLUMNS, SEARCH_LENGTH = 24, 12, 60
STEPS = {"left": -1, "right": 1}
HOW_TO_PUBLISH = "To publish a level, win it in its editor, and look under More."
FOR_GUESTS = "Guests can play any of these. To publish, connect with an SSH key."
HELP = f"""
# The shelf
Players publish their levels and packs here. The server has checked that each can be won. An \
entry has its own boards and passwords, and a short code that you can give to a friend.

Playing an entry keeps a copy under Packs in its game's menu, so your saves go on even if its \
author withdraws it. Play it from here again to get the author's latest version.

{HOW_TO_PUBLISH} A pack's editor has Publish on its right.
"""


class ShelfScreen(MenuScene):
    title = "The shelf"
    width = 80
    may_drop_padding = True
    shell: HostedShell

    def __init__(self, shell: HostedShell) -> None:
        super().__init__(shell)
        self._query, self._page = ShelfQuery(), ShelfPage([], 0)
        self._show(self._query)

    def on_uncovered(self) -> None:
        self._show(self._query)

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return HELP

    def hints(self) -> Hints:
        hints = list(super().hints())
        if self._pages > 1 and not self.menu.selected.adjust:
            hints.insert(2, (self.arrows("←→"), "turn page"))
        return hints

    def handle(self, event: Input) -> None:
        if (step := STEPS.get(menu_action(event) or "")) and not self.menu.selected.adjust:
            self._step_page(step)
        else:
            super().handle(event)

    def box_height(self) -> int:
        return super().box_height() + PAGE - len(self._page.entries)  # Its rows never jump about.

    def items(self) -> Sequence[Item]:
        query, (entries, total) = self._query, self._page
        game = LISTINGS[query.game].title if query.game else "all"
        pages = f"{query.page + 1:,} of {self._pages:,}; {total:,} in all"
        note = FOR_GUESTS if self.shell.guest else HOW_TO_PUBLISH
        return [
            Item("Type a code, or search…", self._ask_words, query.words, note),
            Item("Game", None, game, adjust=self._step_game),
            Item("Show", None, query.order, adjust=self._step_order),
            Item("Page", None, pages if total else "nothing here yet", adjust=self._step_page),
            *map(self._item, entries),
        ]

    @property
    def _pages(self) -> int:
        return max(-(-self._page.total // PAGE), 1)

    def _item(self, entry: ShelfEntry) -> Item:
        author = pad(clip(entry.author_name, AUTHOR_COLUMNS), AUTHOR_COLUMNS)
        value = f"{author}  {LISTINGS[entry.game].title}"
        label = f"{entry.code}  {pad(clip(entry.title, TITLE_COLUMNS), TITLE_COLUMNS)}"
        note = clip(f"{_facts(entry)} {entry.about}".strip(), self.width - 6)
        return Item(label, lambda: self.shell.push(EntryScreen(self.shell, entry)), value, note)

    def _show(self, query: ShelfQuery) -> None:
        try:
            self._page = self.shell.server.ask(ShelfPage, "shelf.page", query)
        except Refused as refusal:
            self.shell.notify(str(refusal))
            return
        self._query = query
        if query.page >= self._pages:  # The last page's entries have been withdrawn.
            self._show(query._replace(page=self._pages - 1))

    def _step_game(self, step: int) -> None:
        game = cycled(["", *LISTINGS], self._query.game, step)
        self._show(self._query._replace(game=game, page=0))

    def _step_order(self, step: int) -> None:
        order = cycled(get_args(Order), self._query.order, step)
        self._show(self._query._replace(order=order, page=0))

    def _step_page(self, step: int) -> None:
        self._show(self._query._replace(page=(self._query.page + step) % self._pages))

    def _ask_words(self) -> None:
        note = "Type a code, or part of a title or of an author's name. "
        note += "Leave it empty to list every entry."
        title, words = "Find on the shelf", self._query.words
        self.shell.push(Prompt(self.shell, title, words, self._find, SEARCH_LENGTH, note))

    def _find(self, typed: str) -> None:
        """Open the entry with this code, or list those that match. Raise an error if none does."""
        server, query = self.shell.server, ShelfQuery(words=typed)
        reason = "nothing on the shelf has that code, title or author"
        if code := as_code(typed):
            try:
                entry = server.ask(ShelfEntry, "shelf.entry", code)
            except Refused as refusal:
                reason = str(refusal)
            else:
                self.shell.push(EntryScreen(self.shell, entry))
                return
        if typed and not server.ask(ShelfPage, "shelf.page", query).total:
            raise TextquestError(reason)
        self._show(query)


class EntryScreen(MenuScene):
    width = 70
    shell: HostedShell

    def __init__(self, shell: HostedShell, entry: ShelfEntry) -> None:
        super().__init__(shell)
        self.title, self._entry = clip(entry.title, self.width - 8), entry

    def on_uncovered(self) -> None:
        with suppress(Refused):  # An entry that has been withdrawn stays as it was shown.
            self._entry = self.shell.server.ask(ShelfEntry, "shelf.entry", self._entry.code)

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return HELP

    def text(self) -> str:
        entry = self._entry
        day = time.strftime("%Y-%m-%d", time.gmtime(entry.updated))
        made = f"Version {entry.version}, of {day}." if entry.version > 1 else f"Published {day}."
        heading = f"For {LISTINGS[entry.game].title}, by {entry.author_name}. Code: {entry.code}"
        return f"{heading}\n{_facts(entry)} {made}\n\n{entry.about}".strip()

    def items(self) -> Sequence[Item]:
        last = Item(
            "Report it…", self._ask_to_report, note="Tell the host that it is out of place."
        )
        if self._entry.author == self.shell.player.id:
            note = "To update it, publish it again from its editor."
            last = Item("Withdraw it…", self._ask_to_withdraw, note=note)
        return [
            Item(
                "Play",
                self._play,
                note="A copy is kept under Packs in the game's menu.",
            ),
            Item("Scores", self._show_boards, note="Everyone's best runs of it."),
            last,
            Item("Back", self.back),
        ]

    def _play(self) -> None:
        with showing_errors(self.shell, "Can't fetch it"):
            pack = install_entry(self.shell, self._entry)
            frontend = load_frontend(pack.game)
            if len(pack.levels) == 1 and not pack.ending:  # Only a campaign tells its ending.
                frontend.play_only_level(self.shell, pack)
            else:
                frontend.open_title(self.shell, pack)

    def _show_boards(self) -> None:
        with showing_errors(self.shell, "Can't fetch it"):
            texts = self.shell.server.ask(dict[str, str], "shelf.read", self._entry.code)
            open_pack_boards(self.shell, parse_pack(PackFiles(self._entry.title, texts)))

    def _ask_to_withdraw(self) -> None:
        text = "Nobody new can fetch it. Those who have played it keep their copies and saves."
        withdraw = partial(self._request, "It is withdrawn.", "shelf.withdraw", self._entry.code)
        answers = Item("Keep it on the shelf"), Item("Withdraw it", withdraw)
        show_dialog(self.shell, "Withdraw it?", text, *answers)

    def _ask_to_report(self) -> None:
        entry = self._entry
        what = f"shelf entry {entry.code}, {entry.title}"
        report = partial(self._request, "The host has been told.", "report", entry.author, what)
        text = "The host is told of this entry, and that it was you who reported it."
        show_dialog(self.shell, "Report it?", text, Item("Cancel"), Item("Report it", report))

    def _request(self, done: str, name: str, *values: object) -> None:
        with showing_errors(self.shell, "That didn't work"):
            self.shell.server.do(name, *values)
            self.shell.notify(done)
            self.shell.leave(self)


def _facts(entry: ShelfEntry) -> str:
    played = f"played by {entry.players:,}" if entry.players else "not played yet"
    return f"{entry.size}, {played}."

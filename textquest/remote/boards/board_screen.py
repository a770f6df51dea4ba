"""The screen of one level's or mode's boards."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, pad
from textquest.core.errors import TextquestError
from textquest.core.geometry import Rect
from textquest.core.pack import Pack
from textquest.core.text import capitalised
from textquest.play.board_rules import Board
from textquest.remote.boards.entry_actions import entry_items, play_endless
from textquest.remote.boards.records import WITHHELD, Entry, Page, rules_of
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import handles
from textquest.store.scores import DAILY
from textquest.ui.board_menu import BoardMenu
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item, cycled

NAME_COLUMNS = 30
EMPTY = "Nobody is on this board yet."
ABOUT = """
# The boards
Each board has every player's best run. A run is entered by itself when it ends, once the server \
has played its keys again and seen the same result.
{}
The daily run is the same for everyone, and changes at midnight UTC. Only the first try that you \
begin is scored there, and others' runs of it can be watched once yours is over.
"""
HELP = ABOUT.format(
    "Left, Right\tOther difficulties or days.\n"
    "Enter\tWatch a run, race its ghost, or play its seed."
)
WORDS_HELP = ABOUT.format(
    "next, previous\tOn a board, go to other difficulties or days.\n"
    "NUMBER\tOpen a board, or a run on one."
)


class BoardScene(BoardMenu):
    shell: HostedShell
    may_drop_padding = True

    def __init__(
        self, shell: HostedShell, game: str, pack: Pack | None, level: str, title: str
    ) -> None:
        super().__init__(shell)
        self._rules, self._pack, self.title = rules_of(game), pack, title
        self._usual = self._rules.usual_boards(pack, level)
        self._page = Page([], 0, None)
        self._load(self._usual[0])

    @handles("boards.changed")
    def on_uncovered(self) -> None:
        self._turn_to(self._board)

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return WORDS_HELP

    def text(self) -> str:
        heading = _row("", "Player", [column.title for column in self._rules.columns])
        return f"{self._name()}\n\n{heading if self._page.total else EMPTY}"

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        name, _, heading = self.text().split("\n")
        self.draw_heading(canvas, inside, name, heading)

    def items(self) -> Sequence[Item]:
        return self._items

    def board_count(self) -> int:
        return len(self._boards)

    def turn(self, step: int) -> None:
        self.menu.index = 0
        self._turn_to(cycled(self._boards, self._board, step))

    def _name(self) -> str:
        board, usual = self._board, self._usual[0]
        parts = (
            f"today, {board.division}" if self._is_today(board) else board.division,
            "assisted" * board.assisted,
            "an earlier version" * (board.version != usual.version),
        )
        name = ", ".join(filter(None, parts)) or "everyone's best"
        place = f" ({self._boards.index(board) + 1} of {len(self._boards)})"
        return capitalised(name) + place * (len(self._boards) > 1)

    def _turn_to(self, board: Board, skip: int = 0) -> None:
        try:
            self._load(board, skip)
        except TextquestError as error:
            self.shell.notify(str(error))

    def _load(self, board: Board, skip: int = 0) -> None:
        """Fetch a board's first entries, or those that follow the `skip` that are shown."""
        server = self.shell.server
        others = server.ask(list[Board], "boards.list", *board[:3])
        if board.level == DAILY:
            others.sort(key=lambda other: (other.division, not other.assisted), reverse=True)
        page = server.ask(Page, "boards.page", board, skip)
        if skip:
            page = page._replace(entries=self._page.entries + page.entries)
        play = [self._daily_item()] if self._is_today(board) else []
        self._boards = list(dict.fromkeys([*self._usual, *others, board]))
        self._board, self._page, shown = board, page, len(page.entries)
        more = Item("     Show more", partial(self._turn_to, board, shown))
        own = [page.own] if page.own and page.own.rank > shown else []
        self._items = [
            *play,
            *map(self._entry_item, page.entries),
            *([more] if shown < page.total else []),
            *map(self._entry_item, own),
        ] or [Item("Back", self.back)]

    def _is_today(self, board: Board) -> bool:
        return board.level == DAILY and board.division == self._usual[0].division

    def _daily_item(self) -> Item:
        has_tried = self.shell.server.ask(bool, "boards.has tried")
        play = partial(play_endless, self.shell, self._rules, 0, daily=True)
        note = "Your scored try has been begun." if has_tried else "You have one scored try."
        if self.shell.guest:
            note = "Guests have no scored try. An SSH key gives you one."
        return Item("Play today's run", play, note=note)

    def _entry_item(self, entry: Entry) -> Item:
        figures = [it.show(n) for it, n in zip(self._rules.columns, entry.figures, strict=True)]
        name = entry.name + " (you)" * entry.own
        seed = f"seed {entry.seed}" * (self._board.level in self._rules.seeded_modes)
        note = " · ".join(filter(None, (entry.detail, entry.day, seed)))
        row, opens = _row(str(entry.rank), name, figures), partial(self._open_entry, entry, note)
        return Item(row, opens, note=clip(note, self.width - 6))

    def _open_entry(self, entry: Entry, note: str) -> None:
        board = self._board
        is_current, is_today = board.version == self._usual[0].version, self._is_today(board)
        items = entry_items(self.shell, board, self._pack, entry, is_current, is_today)
        text = note + "\n\nThis entry has no replay." * (not entry.has_replay)
        text += f"\n\n{WITHHELD}" * (entry.withheld and entry.has_replay)
        title = f"{entry.name}: {self._rules.headline(entry.figures)}"
        show_dialog(self.shell, title, text, *items, Item("Back"))


def _row(rank: str, name: str, figures: Sequence[str]) -> str:
    name = pad(clip(name, NAME_COLUMNS), NAME_COLUMNS)
    return f"{rank:>4} {name}" + "".join(f"{figure:>10}" for figure in figures)

"""The menus that lead to the boards."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from textquest.canvas.text_width import clip
from textquest.core.pack import Pack
from textquest.games import LISTINGS
from textquest.remote.boards.board_screen import HELP, WORDS_HELP, BoardScene
from textquest.remote.boards.records import Entry, games_with_boards, rules_of
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import Refused
from textquest.ui.dialog import MenuScene, showing_errors
from textquest.ui.menu import Item
from textquest.ui.scores_screen import ScoresScene


def open_boards(shell: HostedShell) -> None:
    _open(shell, lambda: BoardList(shell, "Scores", partial(_main_items, shell)))


def open_pack_boards(shell: HostedShell, pack: Pack) -> None:
    """Open the boards of a pack on the shelf."""

    def scene() -> MenuScene:
        first, *others = rules_of(pack.game).titles(pack).items()
        if not others:
            return BoardScene(shell, pack.game, pack, *first)
        return BoardList(shell, pack.title, partial(_level_items, shell, pack.game, pack))

    _open(shell, scene)


class BoardList(MenuScene):
    """A list of boards, each with its leader."""

    width = 76

    def __init__(
        self, shell: HostedShell, title: str, list_items: Callable[[], list[Item]]
    ) -> None:
        super().__init__(shell)
        self.title, self._list_items, self._items = title, list_items, list_items()

    def on_uncovered(self) -> None:
        with suppress(Refused):  # The leaders that are shown will do.
            self._items = self._list_items()

    def items(self) -> Sequence[Item]:
        return self._items

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return WORDS_HELP


def _open(shell: HostedShell, scene: Callable[[], MenuScene]) -> None:
    with showing_errors(shell, "Can't show the boards"):
        shell.push(scene())


def _main_items(shell: HostedShell) -> list[Item]:
    modes, games = [], []
    for game in games_with_boards():
        rules, title = rules_of(game), LISTINGS[game].title
        if rules.by_level:
            levels = partial(BoardList, shell, title, partial(_level_items, shell, game, None))
            games.append(Item(title, partial(_open, shell, levels), rules.summary))
        else:
            modes += _level_items(shell, game, None)
    return [*modes, *games, Item("Your own runs", lambda: shell.push(ScoresScene(shell)))]


def _level_items(shell: HostedShell, game: str, pack: Pack | None) -> list[Item]:
    rules, items = rules_of(game), []
    titles = rules.titles(pack)
    divisions = {level: rules.usual_division(level) for level in titles}
    request = "boards.leaders", game, pack.id if pack else "", divisions
    leaders = shell.server.ask(dict[str, Entry], *request)
    for level, title in titles.items():
        best = "Nobody yet"
        if leader := leaders.get(level):
            best = f"{rules.headline(leader.figures)}  {leader.name}"
        scene = partial(BoardScene, shell, game, pack, level, title)
        items.append(Item(clip(title, 38), partial(_open, shell, scene), best))
    return items

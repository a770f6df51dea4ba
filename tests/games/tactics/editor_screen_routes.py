"""How to reach each screen of the party and quest editors, and words that it must show."""

from concurrent import futures

from tests.games.tactics.screen_driver import (
    GLADE,
    down,
    quest_text,
    write_user_file,
)
from textquest.editor.editor_scene import EditorScene
from textquest.games.tactics.frontend import FRONTEND
from textquest.term.terminal_events import TerminalEvent


def settle(player):
    """Wait for whatever is being worked out in the background."""
    top = player.shell.stack[-1]
    if hasattr(top, "job"):
        futures.wait([top.job])
    elif isinstance(top, EditorScene):
        top.warnings()
    player.watch(0.1)


def new_party(player):
    """It has Arn alone."""
    FRONTEND.editors()[1].open_new(player.shell)
    player.press("enter")
    return player.shell.stack[-1]


def open_quest(player, rows=GLADE, more=""):
    """The cursor is on its first enemy, with the Edit tool."""
    path = write_user_file(player.shell.folder, "quests", "glade.qst", quest_text(rows, more))
    FRONTEND.editors()[0].open_file(player.shell, path)
    player.tell(TerminalEvent.RESIZED)
    settle(player)
    return player.shell.stack[-1]


def saved_again(editor):
    return editor.opened.doc_type.read("", editor.opened.contents(editor.document).decode())


def in_party(*keys):
    def reach(player):
        new_party(player)
        player.press(*keys)

    return reach


def in_quest(*keys):
    def reach(player):
        open_quest(player)
        player.press(*keys)
        settle(player)

    return reach


ROUTES = {
    "party": (in_party(), "Add a hero"),
    "presets": (in_party("a"), "Dwarven Warrior"),
    "hero": (in_party(*down(2)), "Points left"),
    "pictures": (in_party(*down(2), *down(4)), "Page 1 of 2"),
    "backgrounds": (in_quest("o", *down(2)), "Volcano Interior"),
    "map": (in_quest(), "Enemies 3/50"),
    "adding": (in_quest("a"), "Thing to find"),
    "enemies": (in_quest("a", "enter"), "Drops 10 gold"),
    "enemy": (in_quest("enter"), "Behaviour"),
    "token": (in_quest("right", "a", *down(4), "enter"), "the Lost Gem"),
    "quest": (in_quest("q"), "Reward gold"),
    "things": (in_quest("q", *down(6), "down"), "Costs 50 gold"),
    "estimate": (in_quest("b"), "Difficulty 1 of 10"),
}
SCREENS = {f"tactics editor {name}": screen for name, screen in ROUTES.items()}

"""A player at a level editor."""

from tests.support.in_process import InProcessPlayer
from tests.support.player import clicked
from textquest.editor.undo_history import MapSpot
from textquest.games import load_frontend
from textquest.store.drafts import list_drafts
from textquest.term.terminal_events import TerminalEvent


def dragged(*places, button=0):
    first, *_, last = (f"{x + 1};{y + 1}" for x, y in places)
    moves = "".join(f"\x1b[<{button + 32};{x + 1};{y + 1}M" for x, y in places[1:])
    return f"\x1b[<{button};{first}M{moves}\x1b[<{button};{last}m"


def draft_texts(saves):
    return [draft.text for draft in list_drafts(saves).values()]


def open_in_editor(saves, game, path):
    """Return a player in whichever of a game's editors takes files like `path`."""
    player, editors = InProcessPlayer(saves), load_frontend(game).editors()
    next(each for each in editors if each.files.suffix == path.suffix).open_file(player.shell, path)
    player.tell(TerminalEvent.RESIZED)
    return player


class Author(InProcessPlayer):
    def __init__(self, saves, game, path=None):
        """Open a game's editor on a new level, or on the level at `path`."""
        super().__init__(saves)
        self.opener = load_frontend(game).editors()[0]
        self.doc_type = self.opener.doc_type
        if path:
            self.opener.open_file(self.shell, path)
        else:
            self.opener.open_new(self.shell)
        self.editor = self.shell.stack[-1]
        self.tell(TerminalEvent.RESIZED)

    @property
    def document(self):
        return self.editor.document

    @property
    def level(self):
        return self.doc_type.load(self.doc_type.source_of(self.document))

    @property
    def warnings(self):
        return [warning.text for warning in self.editor.warnings()]

    def take(self, name):
        self.editor.select_brush(next(b for b in self.editor.brushes() if b.name == name))

    def put(self, name, *cells):
        self.take(name)
        for cell in cells:
            self.tap(cell)

    def tap(self, cell, button=0):
        self.send(clicked(*self.editor.viewport.screen_position(cell), button))

    def drag(self, *cells, button=0):
        self.send(dragged(*map(self.editor.viewport.screen_position, cells), button=button))

    def point(self, x, y):
        self.editor.go_to(MapSpot(self.editor.map_index, x, y))
        self.tell(TerminalEvent.RESIZED)

    def add_map(self):
        self.press("o")
        self.click("Add a ")

    def save_as(self, name):
        self.press("o")
        self.click("Save as")
        self.press(name, "enter")

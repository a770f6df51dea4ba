"""What a player does with the program, wherever it runs: press keys, read, and pick from menus."""

import re

from textquest.games import load_kit
from textquest.store.save_file import Save
from textquest.store.slots import Slot

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "enter": "\r",
    "space": " ",
    "esc": "\x1b",
    "backspace": "\x7f",
    "delete": "\x1b[3~",
    "f1": "\x1bOP",
    "f12": "\x1b[24~",
    "ctrl+c": "\x03",
    "ctrl+l": "\x0c",
    "ctrl+u": "\x15",
    "ctrl+z": "\x1a",
}
FOCUS_LOST = "\x1b[O"
SELECTED = re.compile(r"[│|]  [▸>] ([^│|\n]*)")
LONGEST_MENU = 30

# Words that show which screen is up.
LAUNCHER, TITLE, PLAYING, PAUSED = "Enter a password", "New game", " pause ", "Paused"
RESULTS = "Crystal recovered"

LEVEL = """\
format = 1
game = "crystal"
title = "Test"
[[maps]]
name = "Corridor"
rows = '''
{ceiling}
#{air}#
#{air}#
#{air}#
#  @{walk}C #
{ceiling}
'''
"""


def write_level(folder, length=60):
    """Write a level with no monsters that is won by walking `length` cells to the right."""
    path = folder / "corridor.toml"
    room = length + 5
    path.write_text(LEVEL.format(ceiling="#" * (room + 2), air=" " * room, walk=" " * length))
    return path


def save_game(saves, level, summary="in the corridor"):
    """Put a game at the start of `level` in the first slot, and return the game."""
    kit, slot = load_kit("crystal"), Slot(saves, "crystal", 1)
    game = kit.new_game(level, 0, "normal")
    slot.write(Save("crystal", summary, 0, kit.snapshot(game)))
    slot.release()
    return game


def saved_game(saves, number=1):
    slot = Slot(saves, "crystal", number)
    return load_kit("crystal").restore(slot.path, slot.read().data)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def clicked(x, y, button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


class Player:
    """A driver for the program's menus. Subclasses give `text`, `send`, `wait_until`, `rest`."""

    def press(self, *keys):
        """Tap each key, by its name or as it is typed, slowly enough not to seem held."""
        for key in keys:
            self.rest()
            self.send(KEYS.get(key, key))

    def sees(self, words):
        self.wait_until(lambda: words in self.text, f"{words!r} on screen")
        return True

    def selected(self):
        """Return the selected row of each menu on screen."""
        return [row.strip() for row in SELECTED.findall(self.text)]

    def select(self, label):
        """Move the selection down to an item, and return how many steps that took."""
        self.sees(f" {label}")
        for steps in range(LONGEST_MENU):
            before = self.selected()
            if any(re.match(rf"{re.escape(label)}( [ ◂<]|$)", row) for row in before):
                return steps
            self.send(KEYS["down"])
            # Half of a frame may show neither the old selection nor the new one.
            self.wait_until(
                lambda old=before: self.selected() not in (old, []), "the selection move"
            )
        raise AssertionError(f"there is no item {label!r}:\n{self.text}")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.press("enter")

    def click(self, words, button=0):
        self.sees(words)
        y, line = next(row for row in enumerate(self.text.split("\n")) if words in row[1])
        self.send(clicked(line.index(words), y, button))

    def start_new_game(self):
        """Go from the launcher to the first tick of a new game of Crystal."""
        self.choose("Crystal", "New game", "Normal", "Slot 1", "Set out")
        self.sees(PLAYING)

    def continue_game(self):
        """Go from the launcher into the saved game, and resume it."""
        self.choose("Continue", "Resume")
        self.sees(PLAYING)

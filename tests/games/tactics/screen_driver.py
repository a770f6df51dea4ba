"""Small quests, and ways to play them through the screens."""

import re

from tests.games.tactics.scenes import hero
from tests.support.in_process import InProcessPlayer
from tests.support.player import clicked
from textquest.games.tactics.files.quests import parse_quest
from textquest.games.tactics.files.snapshot import Progress, restore
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.town import open_progress
from textquest.input.events import Key
from textquest.store.slots import Slot, claim_free_slot
from textquest.term.terminal_events import TerminalEvent

QUEST = """\
format = 1
title = "The Glade"
background = "forest"
rows = '''
{rows}
'''
{more}
"""
MARKS = {
    "s": '[[enemies]]\nmark = "s"\npreset = "Slime"',
    "r": '[[enemies]]\nmark = "r"\npreset = "Giant Rat"\nbehaviour = "aggressive"',
    "D": '[[enemies]]\nmark = "D"\npreset = "Gold Dragon"\nbehaviour = "aggressive"',
    "1": '[[boxes]]\nmark = "1"\ngold = 75',
    "*": '[goal]\nname = "the Key"\npicture = "key"',
}
# Arn starts at (2, 1) and Maria at (2, 3), either side of the portal.
GLADE = """
################
#.....s........#
#.@...s........#
#..............#
#1............r#
################
"""
SKIRMISH = """
#########
#.......#
#.@..s..#
#.......#
#########
"""
WITH_A_BOX = SKIRMISH.replace("#.......#", "#......1#", 1)
READY = "pick a"  # The battle says this while it waits for an order.
PLAIN = "\n".join(["#" * 80, "#.@" + "." * 76 + "#", *["#" + "." * 78 + "#"] * 40, "#" * 78 + "s#"])


def quest_text(rows, more=""):
    marks = "\n".join(text for mark, text in MARKS.items() if mark in rows)
    return QUEST.format(rows=rows.strip(), more=f"{more}\n{marks}")


def write_user_file(saves, folder, name, text):
    path = saves / "tactics" / folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def pair(gold=600):
    arn = hero("arn", "dagger", "whip healing-potion")
    return Party("The Pair", gold, (arn, hero("maria", pack="wildfire mend")))


def visit_town(player, rows=GLADE, party=None, level="./glade.qst", fight=False, more=""):
    progress = Progress(level, parse_quest("glade", quest_text(rows, more)), party or pair())
    if fight:
        progress = Progress.of(progress.set_out(seed=1))
    open_progress(player.shell, progress, claim_free_slot(player.shell.folder, "tactics"))
    player.tell(TerminalEvent.RESIZED)
    player.skip(1.5)


def open_battle(player, rows=GLADE, **options):
    visit_town(player, rows, fight=True, **options)


def saved(saves, number=1):
    slot = Slot(saves, "tactics", number)
    return restore(slot.path, slot.read().data)


def moved_to(x, y, button=35):
    return f"\x1b[<{button};{x + 1};{y + 1}M"


def click_each(player, *labels):
    for label in labels:
        player.click(label)


def strike_nearest(player):
    """Attack the nearest enemy, which wins `SKIRMISH`."""
    player.press("n", "enter")
    player.settle()


def find(player, pattern):
    """Where a pattern first is on the screen, or None."""
    rows = enumerate(player.text.split("\n"))
    return next(((m.start(), y) for y, row in rows if (m := re.search(pattern, row))), None)


class Tactician(InProcessPlayer):
    """A player whose test can also see behind the screen."""

    @property
    def controller(self):
        return next(s.controller for s in self.shell.stack if isinstance(s, BattleScene))

    @property
    def field(self):
        return self.controller.field

    @property
    def commands(self):
        return self.controller.undoable.commands

    def screen_rect(self, cell):
        return self.controller.view.board.screen_rect(cell)[:2]

    def shown_at(self, cell):
        x, y = self.screen_rect(cell)
        return "".join(map(self.shell.appearance.text, self.terminal.canvas.rows[y][x : x + 2]))

    def point_at(self, cell):
        self.send(moved_to(*self.screen_rect(cell)))

    def click_on(self, cell, button=0):
        """As a mouse does it: the pointer arrives first."""
        self.point_at(cell)
        self.send(clicked(*self.screen_rect(cell), button))

    def push(self, *buttons):
        for button in buttons:
            self.tell(Key(f"pad:{button}"))

    def settle(self):
        """Let every animation end."""
        for _ in range(60):
            if not self.shell.stack[-1].needs_ticks:
                return
            self.watch(0.5)
        raise AssertionError(f"it never came to rest:\n{self.text}")


def down(rows):
    """Return the keys that choose the item this many rows further down."""
    return *["down"] * rows, "enter"

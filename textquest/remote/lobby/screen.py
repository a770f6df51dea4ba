"""The lobby: the launcher as a hosted player sees it, beside who is on and the feed.

One menu runs through all three panes. Up and Down stay in their column.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from textquest.app.launcher import Launcher
from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect, clamp
from textquest.games import LISTINGS
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.remote.lobby.feed import draw_feed, show_whole_feed
from textquest.remote.lobby.items import JOIN, feature_items
from textquest.remote.lobby.people import WATCH_MARK, WHERE_TO_ALLOW, own_item, visitor_item
from textquest.remote.messages import Invitation, LobbyView, Visitor
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import handles
from textquest.remote.together.link import open_party
from textquest.store.slots import Slot
from textquest.ui import logo, styles
from textquest.ui.decorations import Hints, draw_hints, draw_panel
from textquest.ui.menu import Item, Menu
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.outline import Outline

MENU_COLUMNS, MOST_COLUMNS, MOST_ROWS = 30, 104, 22
FEWEST_HINTS = 4
JOIN_KEYS, WATCH_KEYS = ("y", "pad:y"), ("v", "pad:select")
GUEST_TAGLINE = "You are a guest: saves end with this visit, so note your passwords"
NO_ROOM_TAGLINE = "This server has no room for new saves, so note your passwords"
HELP = f"""
# The lobby
Left, Right\tGo between the menu and the people who are here.
Y\tJoin the race or party that someone has offered.
V\tWatch someone. {WATCH_MARK} marks those who allow it.
Del\tSay hello to the selected player, or mute or report them.
/\tAnswer whoever spoke last. Tab then shows the last lines.

Your SSH key is who you are, and has its own name and saves. If the link drops, connect again: the \
game is where you left it, paused. With no key you are a guest, and keep nothing but the passwords \
that you note down. The command ssh-keygen makes a key.

Under Account you can allow watchers, hide, change your name, and add the key of another machine. \
Watchers see your games, but never your passwords, typing or editors. While you have watchers, / \
talks to them; on a pad, pause and press Select.

# Your files
Add one of these to your ssh command, to move your levels, packs, replays, morgues and sheets:
list\tName them.
get NAME > FILE\tFetch one.
put NAME < FILE\tSend one.
"""
WORDS_HELP = """# The lobby
The list has the games, then any invitations, and then the people who are here.
say TEXT\tTalk to your race or party, or answer whoever spoke last.
mute NUMBER\tMute or report a player.
"""


class Lobby(Launcher):
    remove_hint = "more"
    words_hint = ("ssh -T", "for screen readers")

    def __init__(self, shell: HostedShell) -> None:
        self._shell = shell
        self._view = LobbyView([], [])
        self._offered: list[Invitation] = []
        # These only draw, and find what is clicked. `self.menu` has the selection.
        self._panes = Menu(self._menu_items), Menu(self._people_items), Menu(self._news_items)

        super().__init__(shell)

    @handles("lobby.view")
    def show_view(self, view: LobbyView) -> None:
        with self._keeping_selection():
            self._view = view

    @handles("lobby.invitations")
    def show_invitations(self, invitations: list[Invitation]) -> None:
        with self._keeping_selection():
            self._offered = [each for each in invitations if each.kind in JOIN]

    def items(self) -> Sequence[Item]:
        return [item for pane in self._panes for item in pane.items()]

    def continue_items(self, slot: Slot | None) -> list[Item]:
        party = self._shell.left_party
        if not party or (slot and slot.changed_at() > party.time):
            return super().continue_items(slot)
        go_back = partial(open_party, self._shell, party.id)
        return [Item("Continue", go_back, party.summary, "Quest together.")]

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return WORDS_HELP

    def hints(self) -> Hints:
        on_pad = self.shell.on_pad
        hints = [
            (self.arrows("↑↓←→"), "select"),
            ("Enter", "choose"),
            *[("(Y)" if on_pad else "Y", "join")] * bool(self._offered),
            *[("Select" if on_pad else "V", "watch")] * bool(self._watchable()),
            *[("Del", self.remove_hint)] * bool(self.menu.selected.remove),
            ("Esc", self.back_hint),
            ("?", "help"),
        ]
        has_room = len(hints) == FEWEST_HINTS and not on_pad
        return [*hints, *[self.words_hint] * has_room]

    def handle(self, event: Input) -> None:
        pressed = event.name if isinstance(event, Key) and event.phase is Phase.PRESS else ""
        split, action = len(self._menu_items()), menu_action(event)
        if pressed in JOIN_KEYS and self._offered:
            self._choose(split, len(self._offered))
        elif pressed in WATCH_KEYS and (count := len(self._watchable())):
            self._choose(split + len(self._offered) + 1, count)
        elif pressed in WATCH_KEYS:
            self.shell.notify(f"Nobody else here allows watchers. {WHERE_TO_ALLOW}")
        elif action in ("left", "right"):
            self._cross_over(split)
        elif action in ("up", "down", "first", "last"):
            self._move_in_column(action, split)
        elif pressed == "pad:b":  # As in the launcher, B selects Quit.
            self.menu.index = split - 1
        elif isinstance(event, Mouse) and is_click(event):
            self._click(event)
        else:
            super().handle(event)

    def describe_in(self, outline: Outline) -> None:
        outline.say("Textquest", self._greeting())
        outline.remove_word = "mute"
        self.menu.describe_in(outline)

    def draw(self, canvas: Canvas) -> None:
        appearance, colours = self.shell.appearance, self.logo_colours
        self.draw_behind(canvas)
        room = canvas.height - 3  # The greeting, the note and the hints each take a row.
        heading = logo.HEIGHT + (not appearance.unicode)  # The logo in ASCII is a row taller.
        has_logo = heading + len(self._menu_items()) + 2 <= room
        heading = heading if has_logo else 1  # The logo gives way to a long menu.
        rows = min(room - heading, MOST_ROWS)
        below = heading + (room - heading - rows) // 2
        if has_logo:
            logo.draw_logo(canvas, below - logo.HEIGHT, self.logo_text, colours, appearance)
        else:
            name = " ".join(self.logo_text)
            for x, letter in enumerate(name, (canvas.width - len(name)) // 2):
                canvas.stamp(x, below - 1, letter, colours[len(colours) // 2], bold=True)
        self._draw_greeting(canvas, below)
        columns = min(canvas.width, MOST_COLUMNS)
        self.draw_box(canvas, Rect((canvas.width - columns) // 2, below + 1, columns, rows))
        canvas.fill(Rect(0, canvas.height - 2, canvas.width, 1), styles.PANEL)
        canvas.centre(canvas.area, canvas.height - 2, self._note(canvas.width - 2), styles.TEXT)
        draw_hints(canvas, self.hints())

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        left = room._replace(width=MENU_COLUMNS)
        right = room._replace(x=left.right, width=room.width - MENU_COLUMNS)
        rows = clamp(len(self._people_items()), 4, room.height - 9) + 2
        here = len(self._others()) + 1
        people = draw_panel(canvas, right._replace(height=rows), f"Here now: {here}")
        below = right._replace(y=right.y + rows, height=right.height - rows)
        feed = draw_panel(canvas, below, "Lately")
        draw_feed(canvas, feed._replace(height=feed.height - 1), self._view.feed)
        areas = draw_panel(canvas, left), people, feed._replace(y=feed.bottom - 1, height=1)
        for (pane, rows_of_pane), area in zip(self._rows_of_panes(), areas, strict=True):
            if has_selection := self.menu.index in rows_of_pane:
                pane.index = self.menu.index - rows_of_pane.start
            pane.draw(canvas, area.inset(1, 0), shows_selection=has_selection)

    def _note(self, columns: int) -> str:
        """Return the selected row's note. A save's or a draft's loses sentences until it fits."""
        item = self.menu.selected
        summary = next((each.value for each in self._continue if each.label == item.label), "")
        note = self.shell.hide_host_paths(". ".join(filter(None, (summary, item.note))))
        while summary and width(note) > columns and ". " in note[len(summary) :]:
            note = note.rpartition(". ")[0] + "."
        return clip(note, columns)

    def _draw_greeting(self, canvas: Canvas, y: int) -> None:
        if self._offered:
            key, first = "(Y)" if self.shell.on_pad else "Y", self._offered[0]
            text = clip(f"Press {key}: {first.label}. {first.detail}", canvas.width - 4)
            canvas.centre(canvas.area, y, f" {text} ", styles.SELECTED)
        elif width(text := clip(self._greeting(), canvas.width)) == len(text):
            for x, letter in enumerate(text, (canvas.width - len(text)) // 2):
                canvas.stamp(x, y, letter, styles.SILVER)
        else:  # Only narrow letters can be stamped on the sky.
            canvas.centre(canvas.area, y, text, styles.TEXT)

    def _greeting(self) -> str:
        shell = self._shell
        if shell.guest:
            return GUEST_TAGLINE
        if not shell.config.reserved_bytes:
            return NO_ROOM_TAGLINE
        if shell.config.arrival.new_key:
            name = shell.player.short_label(14)
            return f"Welcome, {name}. Your key is new here. Played before? See Account"
        return f"Welcome, {shell.player.name}"

    def _menu_items(self) -> list[Item]:
        shell = self._shell
        added = feature_items(shell)
        labels = {item.label for item in added}
        items = [item for item in super().items() if item.label not in labels]
        if not shell.in_words:  # There is no room for a value, which `draw` puts with the note.
            items = [item._replace(value="") for item in items]
        after_games = len(self._continue) + len(LISTINGS)
        items[after_games:after_games] = added
        note = "Allow watchers, hide, change your name, or add another key."
        items.insert(-3, Item("Account", shell.open_account, note=note))
        if not (shell.on_pad or shell.in_words):
            # The smallest screen must keep a row for Continue, and the hints offer ? for help.
            items = [item for item in items if item.label != "Help"]
        return items

    def _people_items(self) -> list[Item]:
        shell = self._shell
        return [
            *(
                Item(each.label, partial(JOIN[each.kind], shell, each.target), note=each.detail)
                for each in self._offered
            ),
            own_item(shell),
            *(visitor_item(shell, visitor) for visitor in self._others()),
        ]

    def _news_items(self) -> list[Item]:
        note = "Everyone's latest wins, deaths and records."
        return [Item("All the news", partial(show_whole_feed, self._shell), note=note)]

    def _rows_of_panes(self) -> Iterator[tuple[Menu, range]]:
        """Yield each pane, and the indexes that its rows have in the whole menu."""
        first = 0
        for pane in self._panes:
            yield pane, range(first, first := first + len(pane.items()))

    def _others(self) -> list[Visitor]:
        return [each for each in self._view.visitors if each.player.id != self._shell.player.id]

    def _watchable(self) -> list[Visitor]:
        """Return those who allow watchers, whom the server lists first."""
        return [visitor for visitor in self._others() if visitor.watchable]

    def _choose(self, first: int, count: int) -> None:
        """Choose the selected row if it is among `count` rows from `first`, or else the first."""
        index = self.menu.index if 0 <= self.menu.index - first < count else first
        if choose := self.items()[index].choose:
            choose()

    def _move_in_column(self, action: str, split: int) -> None:
        rows = range(split) if self.menu.index < split else range(split, len(self.items()))
        at = self.menu.index - rows.start
        places = {"up": at - 1, "down": at + 1, "first": 0, "last": -1}
        self.menu.index = rows[places[action] % len(rows)]

    def _cross_over(self, split: int) -> None:
        if self.menu.index >= split:
            self.menu.index = self._panes[0].index
        else:  # An invitation, or else another player, is likelier to be wanted than oneself.
            self.menu.index = split + (not self._offered and bool(self._others()))

    def _click(self, click: Mouse) -> None:
        for pane, rows in [*self._rows_of_panes()]:
            if (row := pane.row_at(click.x, click.y)) is not None:
                self.menu.index = rows[row]
                self._choose(rows[row], 1)

    @contextmanager
    def _keeping_selection(self) -> Iterator[None]:
        """Keep the selection on its row while others come and go, or on the player's own."""
        split, label = len(self._menu_items()), self.menu.selected.label
        yield
        if self.menu.index >= split:
            labels = [item.label for item in self.items()[split:]]
            self.menu.index = split + (
                labels.index(label) if label in labels else len(self._offered)
            )

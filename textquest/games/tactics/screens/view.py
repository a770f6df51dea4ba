"""The view that draws a battle, for play, for replays and for `textquest.render`."""

from collections import deque
from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple

from attrs import define

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.core.game import Event
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.battlefield import (
    NOBODY,
    BattleEvent,
    Battlefield,
    HeroUnit,
    Unit,
)
from textquest.games.tactics.rules.danger import Strike
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.triggers import opening_speeches
from textquest.games.tactics.screens import battle_panels, palette
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_key import key_entries
from textquest.games.tactics.screens.board_pieces import field_pieces
from textquest.games.tactics.screens.combat_log import add_to_log, load_log
from textquest.games.tactics.screens.descriptions import describe_defeat
from textquest.games.tactics.screens.dialogue import Page, draw_page, pages_of
from textquest.games.tactics.screens.effect_words import WORDS
from textquest.games.tactics.screens.enemy_legend import draw_legend, entries_in_view
from textquest.games.tactics.screens.goal_marks import with_goal_marks
from textquest.games.tactics.screens.minimap import Minimap, field_dots
from textquest.games.tactics.screens.palette import Marks, Pieces
from textquest.games.tactics.screens.spell_forecast import SpellForecast
from textquest.games.tactics.screens.strike_list import draw_outcome_list, draw_strike_list
from textquest.ui import styles
from textquest.ui.decorations import draw_panel

FLOATING_TICKS = 26
BANNER_TICKS = 30
LETTERS_PER_STEP = 14  # A replay keeps a page of dialogue for long enough to read at this pace.
FLOATING_TEXTS = {  # Each kind of event floats this text, in this colour.
    "hurt": ("-{}", palette.WHITE),
    "poison": ("-{}", palette.ELEMENTS["venom"][0]),
    "absorb": ("{} absorbed", palette.MANA),
    "condition": ("{state}", styles.GOLD),
    "immune": ("not {state}", styles.SILVER),
    "cure": ("cured", palette.HEALTH),
    "miss": ("miss", styles.SILVER),
    "heal": ("+{}", palette.HEALTH),
    "refresh": ("+{} MP", palette.MANA),
    "gold": ("+{} gold", styles.GOLD),
    "join": ("joins you", palette.READY),
}
ENDINGS = {"won": "The quest is won.", "left": "Back to town."}


class BattleOverlay(NamedTuple):
    """The cursor, highlights and effects that are drawn over the battlefield in one frame."""

    chosen: int | None = None  # This hero is being given orders.
    subject: int | None = None  # The unit card shows this unit.
    cursor: Point | None = None
    marks: Marks = MappingProxyType({})
    targets: frozenset[Point] = frozenset()
    effects: Pieces = MappingProxyType({})
    strikes: Sequence[Strike] = ()  # These are listed in place of the log.
    forecast: SpellForecast | None = None  # This is listed in place of the strikes.


@define
class FloatingText:
    cell: Point
    text: str
    style: Style
    age: int = 0


class BattleView:
    spare_rows = 0  # This many rows are left free above the hint line.

    def __init__(self, battle: Battle) -> None:
        field = battle.field
        self.board = Board(field.quest.background, field.terrain)
        self.log = load_log(field)
        self.layout = battle_panels.BattleLayout.for_size(0, 0)
        self.minimap = Minimap(field.quest, self.layout.minimap)
        self.floating_texts: list[FloatingText] = []
        self._banner, self._banner_style, self._banner_ticks = "", styles.SELECTED, 0
        self._piece_cells: Sequence[Point] = ()
        self._actor = next((ally.id for ally in field.heroes if ally.ready), 0)
        self.board.centre_on(field.unit(self._actor).cell)
        self._pages: deque[Page] = deque()  # A replay shows one of these at each step.
        self._queue_pages(opening_speeches(field))

    @property
    def is_animating(self) -> bool:
        return bool(self.floating_texts or self._banner_ticks)

    def players(self) -> Sequence[battle_panels.PlayerTag]:
        """Return the name of each hero's player, if several share the party."""
        return ()

    def tick(self) -> None:
        self._banner_ticks = max(self._banner_ticks - 1, 0)
        for number in self.floating_texts:
            number.age += 1
        self.floating_texts = [
            number for number in self.floating_texts if number.age < FLOATING_TICKS
        ]

    def clear_effects(self) -> None:
        self.floating_texts, self._banner_ticks = [], 0

    def show_banner(self, text: str, hostile: bool = False) -> None:
        bg = palette.WOUND if hostile else styles.GOLD
        self._banner, self._banner_ticks = text, BANNER_TICKS
        self._banner_style = style(palette.BLACK, bg, bold=True)

    def show_event(self, field: Battlefield, event: BattleEvent) -> None:
        """Add a battle event to the log, and float its number over the board."""
        add_to_log(self.log, field, event)
        if event.kind in FLOATING_TEXTS:
            form, fg = FLOATING_TEXTS[event.kind]
            if event.kind == "hurt" and isinstance(field.unit(event.target), HeroUnit):
                fg = palette.WOUND
            cell_style = style(fg, palette.BLACK, bold=True)
            state = WORDS[event.what].state if event.what in WORDS else ""
            text = form.format(event.amount, state=state)
            self.floating_texts.append(FloatingText(event.cell, text, cell_style))

    def update(self, game: Battle, events: list[Event]) -> None:
        """Show all of a step's events at once, with no animation, as a replay does."""
        self.clear_effects()
        if self._pages:
            self._pages.popleft()
        self._queue_pages(game.field.events)
        for event in game.field.events:
            self.show_event(game.field, event)
            if event.actor != NOBODY and event.kind != "gold":
                self._actor = event.actor
                self.board.show(event.cell)

    def draw(self, canvas: Canvas, game: Battle, appearance: Appearance) -> None:
        page = self._pages[0] if self._pages and game.status == "playing" else None
        subject = page.unit if page else self._actor
        self.draw_field(canvas, game.field, appearance, BattleOverlay(subject=subject))
        self.draw_effects(canvas)
        endings = {**ENDINGS, "lost": f"{describe_defeat(game.field)}."}
        battle_panels.draw_hint_line(canvas, endings.get(game.status, game.field.quest.title))
        if page:  # It is a row higher than in play, because the viewer's bars take the last two.
            frame = self.layout.frame
            draw_page(canvas, frame._replace(height=frame.height - 1), page)

    def _queue_pages(self, events: Sequence[BattleEvent]) -> None:
        for page in (page for event in events if event.kind == "say" for page in pages_of(event)):
            self._pages += [page] * (1 + sum(map(len, page.lines)) // LETTERS_PER_STEP)

    def draw_field(
        self, canvas: Canvas, field: Battlefield, appearance: Appearance, overlay: BattleOverlay
    ) -> None:
        board, marks = self.board, with_goal_marks(field, overlay.marks)
        rows = canvas.height - self.spare_rows
        layout = battle_panels.BattleLayout.for_size(canvas.width, rows, len(field.heroes))
        self.layout, self.minimap = layout, Minimap(field.current_quest, layout.minimap)
        board.terrain = field.terrain
        board.fit(layout.frame.inset(1, 1))
        canvas.fill(canvas.area, styles.PANEL)
        harms_friends = bool(overlay.forecast and overlay.forecast.friends_struck)
        others = battle_panels.others_heroes(players := self.players())
        pieces = field_pieces(
            field, appearance, overlay.chosen, overlay.targets, harms_friends, others
        )
        key = key_entries(field, board.visible, appearance, overlay.marks, pieces)
        battle_panels.draw_frame(
            canvas, layout.frame, field, board, [] if self._banner_ticks else key
        )
        self._piece_cells = [*pieces, *overlay.effects]
        board.draw(canvas, appearance, marks, {**pieces, **overlay.effects})
        if overlay.cursor:
            board.draw_cursor(canvas, overlay.cursor, pieces)
        self.minimap.draw(canvas, appearance, field_dots(field), board.visible)
        battle_panels.draw_roster(canvas, layout.roster, field, overlay.chosen, appearance, players)
        if overlay.subject is not None:
            battle_panels.draw_unit_card(
                canvas, layout.card, field.unit(overlay.subject), appearance
            )
        battle_panels.draw_log(canvas, layout.log, self.log)
        if overlay.forecast:
            draw_outcome_list(canvas, layout.log, overlay.forecast.outcomes, pieces)
        elif overlay.strikes:
            draw_strike_list(canvas, layout.log, overlay.strikes, pieces)
        elif all(entry.side in ("heading", "speech") for entry in self.log):
            seen = {cell for cell in pieces if board.visible.contains(*cell)}
            entries = entries_in_view(field, pieces, seen, layout.log)
            canvas.fill(layout.log, styles.PANEL)  # The opening dialogue has just been read.
            draw_legend(canvas, layout.log, entries, styles.MUTED)

    def draw_above_popup(
        self,
        canvas: Canvas,
        field: Battlefield,
        appearance: Appearance,
        unit: Unit,
        popup_top: int,
    ) -> None:
        """Draw only the board, round `unit`, in the rows that a popup leaves above itself."""
        frame = Rect(0, 0, canvas.width, popup_top)
        board = self.board.moved_to(frame.inset(1, 1), unit.cell)
        canvas.fill(canvas.area, styles.BAR)
        draw_panel(canvas, frame)
        pieces = field_pieces(field, appearance, unit.id)
        board.draw(canvas, appearance, with_goal_marks(field, {}), pieces)
        board.draw_cursor(canvas, unit.cell, pieces)

    def draw_effects(self, canvas: Canvas) -> None:
        labels = ((number.cell, number.text, number.style) for number in self.floating_texts)
        self.board.draw_labels(canvas, labels, self._piece_cells)
        if self._banner_ticks:  # The banner is on the frame, so that it hides none of the board.
            frame = self.layout.frame
            canvas.centre(frame, frame.y, f"    {self._banner}    ", self._banner_style)

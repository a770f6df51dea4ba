"""The view that draws a battle, for play, for replays and for `textquest.render`."""

from collections.abc import Mapping
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from attrs import define

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style, style
from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import NOBODY, BattleEvent, Battlefield, HeroUnit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens import battle_panels, palette
from textquest.games.tactics.screens.board import Board
from textquest.games.tactics.screens.board_pieces import field_pieces
from textquest.games.tactics.screens.combat_log import add_to_log, load_log
from textquest.games.tactics.screens.enemy_legend import draw_enemy_legend
from textquest.games.tactics.screens.minimap import Minimap, field_dots
from textquest.games.tactics.screens.palette import Highlight, Piece
from textquest.ui import styles

FLOATING_TICKS = 26
BANNER_TICKS = 30
FLOATING_TEXTS = {  # Each kind of event floats this text, on this background.
    "hurt": ("-{}", palette.WHITE),
    "miss": ("miss", styles.SILVER),
    "heal": ("+{}", palette.HEALTH),
    "refresh": ("+{} MP", palette.MANA),
    "gold": ("+{} gold", styles.GOLD),
}
ENDINGS = {"won": "The quest is won.", "lost": "The party has fallen.", "left": "Back to town."}


class BattleOverlay(NamedTuple):
    """The cursor, highlights and effects that are drawn over the battlefield in one frame."""

    chosen: int | None = None  # This hero is being given orders.
    subject: int | None = None  # The unit card shows this unit.
    cursor: Point | None = None
    marks: Mapping[Point, Highlight] = MappingProxyType({})
    targets: frozenset[Point] = frozenset()
    effects: Mapping[Point, Piece] = MappingProxyType({})


@define
class FloatingText:
    cell: Point
    text: str
    style: Style
    lift: int  # The text starts this many rows up, to clear its neighbours.
    age: int = 0


class BattleView:
    def __init__(self, battle: Battle) -> None:
        field = battle.field
        self.board = Board(field.quest.background, field.terrain)
        self.log = load_log(field)
        self.layout = battle_panels.BattleLayout.for_size(0, 0)
        self.minimap = Minimap(field.quest, self.layout.minimap)
        self.floating_texts: list[FloatingText] = []
        self._banner, self._banner_style, self._banner_ticks = "", styles.SELECTED, 0
        self._actor = next((ally.id for ally in field.heroes if ally.ready), 0)
        self.board.centre_on(field.unit(self._actor).cell)

    @property
    def is_animating(self) -> bool:
        return bool(self.floating_texts or self._banner_ticks)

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
        bg = palette.TARGET if hostile else styles.GOLD
        self._banner, self._banner_ticks = text, BANNER_TICKS
        self._banner_style = style(palette.BLACK, bg, bold=True)

    def show_event(self, field: Battlefield, event: BattleEvent) -> None:
        """Add a battle event to the log, and float its number over the board."""
        add_to_log(self.log, field, event)
        if event.kind in FLOATING_TEXTS:
            form, bg = FLOATING_TEXTS[event.kind]
            if event.kind == "hurt" and isinstance(field.unit(event.target), HeroUnit):
                bg = palette.TARGET
            cell_style = style(palette.BLACK, bg, bold=True)
            self._add_floating_text(event.cell, form.format(event.amount), cell_style)

    def update(self, game: Battle, events: list[Event]) -> None:
        """Show all of a step's events at once, with no animation, as a replay does."""
        self.clear_effects()
        for event in game.field.events:
            self.show_event(game.field, event)
            if event.actor != NOBODY and event.kind != "gold":
                self._actor = event.actor
                self.board.show(event.cell)

    def draw(self, canvas: Canvas, game: Battle, appearance: Appearance) -> None:
        self.draw_field(canvas, game.field, appearance, BattleOverlay(subject=self._actor))
        self.draw_effects(canvas)
        battle_panels.draw_hint_line(canvas, ENDINGS.get(game.status, game.field.quest.title))

    def draw_field(
        self, canvas: Canvas, field: Battlefield, appearance: Appearance, overlay: BattleOverlay
    ) -> None:
        board = self.board
        self.layout = layout = battle_panels.BattleLayout.for_size(canvas.width, canvas.height)
        self.minimap = Minimap(field.quest, layout.minimap)
        board.fit(layout.frame.inset(1, 1))
        canvas.fill(canvas.area, styles.PANEL)
        battle_panels.draw_frame(canvas, layout.frame, field, board)
        pieces = field_pieces(field, appearance, overlay.chosen, overlay.targets)
        pieces |= overlay.effects
        board.draw(canvas, appearance, overlay.marks, pieces)
        if overlay.cursor:
            board.draw_cursor(canvas, overlay.cursor, pieces)
        self.minimap.draw(canvas, appearance, field_dots(field), board.visible)
        battle_panels.draw_roster(canvas, layout.roster, field, overlay.chosen, appearance)
        if overlay.subject is not None:
            battle_panels.draw_unit_card(
                canvas, layout.card, field.unit(overlay.subject), appearance
            )
        battle_panels.draw_log(canvas, layout.log, self.log)
        if all(entry.side == "heading" for entry in self.log):
            draw_enemy_legend(canvas, layout.log, field, appearance)

    def draw_effects(self, canvas: Canvas) -> None:
        for number in self.floating_texts:
            rise = number.lift + 2 * number.age // FLOATING_TICKS
            self.board.draw_label(canvas, number.cell, rise, number.text, number.style)
        if self._banner_ticks:
            canvas.centre(self.layout.frame, 2, f"    {self._banner}    ", self._banner_style)

    def _add_floating_text(self, cell: Point, text: str, style: Style) -> None:
        near = (n for n in self.floating_texts if abs(n.cell[0] - cell[0]) <= 2)
        taken = {n.cell[1] - n.lift for n in near if 2 * n.age < FLOATING_TICKS}
        lift = next(lift for lift in count(1) if cell[1] - lift not in taken)
        self.floating_texts.append(FloatingText(cell, text, style, lift))

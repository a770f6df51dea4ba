"""Scrolling the board with the mouse: at its edges, with the wheel, and on the mini-map."""

from textquest.core.geometry import Point
from textquest.games.tactics.screens.view import BattleView
from textquest.input.events import Mouse
from textquest.ui.menu_input import is_click, wheel_step

EDGE_DELAY_TICKS = 6  # A pointer that is only passing over an edge scrolls nothing.
TICKS_PER_TILE = 2
CLICK_TILES, WHEEL_TILES = 5, 2


class MouseScroller:
    def __init__(self, view: BattleView) -> None:
        self._view = view
        self._direction: Point = (0, 0)
        self._ticks = 0
        self._dragging = False

    @property
    def moving(self) -> bool:
        return self._view.board.has_more(*self._direction)

    def stop(self) -> None:
        self._direction, self._ticks, self._dragging = (0, 0), 0, False

    def tick(self) -> None:
        self._ticks = self._ticks + 1 if self.moving else 0
        if self._ticks >= EDGE_DELAY_TICKS and self._ticks % TICKS_PER_TILE == 0:
            self._view.board.scroll(*self._direction)

    def handle(self, mouse: Mouse) -> bool:
        """Scroll for a mouse event, and return whether the event needs no other handling."""
        view, (dx, dy) = self._view, self._edge_at(mouse.x, mouse.y)
        self._direction = (dx, dy) if mouse.kind == "move" else (0, 0)
        grabbed = is_click(mouse) and view.layout.minimap.contains(mouse.x, mouse.y)
        self._dragging = grabbed or (self._dragging and mouse.kind == "drag")
        if self._dragging:
            view.board.centre_on(view.minimap.cell_at(mouse.x, mouse.y))
        elif notches := wheel_step(mouse):
            view.board.scroll(0, WHEEL_TILES * notches)
        elif is_click(mouse) and (dx or dy):
            view.board.scroll(dx * CLICK_TILES, dy * CLICK_TILES)
        else:
            return False
        return True

    def _edge_at(self, x: int, y: int) -> Point:
        frame = self._view.layout.frame
        if not frame.contains(x, y):
            return 0, 0
        return (x == frame.right - 1) - (x == frame.x), (y == frame.bottom - 1) - (y == frame.y)

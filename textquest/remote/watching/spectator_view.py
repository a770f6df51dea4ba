"""Drawing what spectators may see of a player's screen, and the mark that names them.

Spectators never get the player's own frame. Theirs is drawn separately, from only the scenes that a
game lists in its `spectator_scenes.py`, so every other scene, and every message, is private.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import text_of
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import clamp
from textquest.games import LISTINGS
from textquest.play.realtime_scene import RealTimeScene
from textquest.remote.messages import Player
from textquest.remote.watching.frames import PlayerState
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.shell import Scene

NAME_COLUMNS = 16
WATCHED, SHORT_MARK = " Watched by ", " Watched "
MARK_ROW = 1  # The mark goes just under the top bar if it can.


class PublicFrame(NamedTuple):
    canvas: Canvas  # The canvas has no cells if nothing may be shown.
    state: PlayerState


def public_frame(stack: Sequence[Scene], size: tuple[int, int]) -> PublicFrame:
    shown: list[Scene] = []
    for scene in stack:
        if type(scene) in _public_scenes():  # A subclass may show more, so it isn't public.
            shown = [*shown, scene] if scene.overlay else [scene]
        elif not isinstance(scene, MenuScene):
            break  # Whatever a private scene opens, such as an editor's test game, is private too.
    if not shown:
        return PublicFrame(Canvas(0, 0), "in a menu")
    canvas = Canvas(*size)
    for scene in shown:
        scene.draw(canvas) if scene is stack[-1] else scene.draw_behind(canvas)
    if isinstance(play := shown[0], RealTimeScene) and play.session.game.status != "playing":
        return PublicFrame(canvas, "won" if play.session.game.status == "won" else "lost")
    return PublicFrame(canvas, "playing" if shown[-1] is stack[-1] else "in a menu")


def draw_watched_mark(canvas: Canvas, spectators: Sequence[Player], top: Scene) -> None:
    """Name the spectators: all of them over a dialog, and otherwise the first.

    In real-time play the mark keeps to the bars. Elsewhere it takes a row where it hides no words.
    """
    if top.overlay:
        room = clamp((canvas.width - len(WATCHED)) // len(spectators) - 2, 1, NAME_COLUMNS)
        who = ", ".join(clip(spectator.label, room) for spectator in spectators)
    else:
        first, *others = spectators
        who = first.short_label(NAME_COLUMNS) + (f" +{len(others)}" if others else "")
    mark = f"{WATCHED}{who} "
    if top.real_time:
        _draw_in_a_bar(canvas, mark)
        return
    left = max(canvas.width - width(mark), 0)

    def letters_hidden(y: int) -> int:
        return sum(text_of(cell).isalnum() for cell in canvas.rows[y][left:])

    rows = sorted(range(canvas.height), key=lambda y: y != MARK_ROW)
    canvas.text(left, min(rows, key=letters_hidden), mark, styles.SELECTED)


def _draw_in_a_bar(canvas: Canvas, mark: str) -> None:
    """Draw a mark in a gap in the top bar, shortened if need be, or else over the last key hint."""
    blanks = "".join(" " if text_of(cell) == " " else "x" for cell in canvas.rows[0])
    for text in (mark, SHORT_MARK):
        if (gap := blanks.find(" " * (width(text) + 2))) >= 0:
            canvas.text(gap + 1, 0, text, styles.SELECTED)
            return
    canvas.text(canvas.width - len(SHORT_MARK), canvas.height - 1, SHORT_MARK, styles.SELECTED)


@cache
def _public_scenes() -> frozenset[type[Scene]]:
    modules = filter(find_spec, (f"textquest.games.{game}.spectator_scenes" for game in LISTINGS))
    return frozenset(scene for name in modules for scene in import_module(name).PUBLIC_SCENES)

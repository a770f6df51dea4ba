"""What watchers may see of a player's screen, and the mark that tells the player of them.

Watchers never get the player's own frame. Theirs is drawn apart, from only the scenes that a game
lists in its `watching.py`, so any other scene is private, and so is every passing message.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from textquest import games
from textquest.canvas.canvas import Canvas
from textquest.canvas.width import clip, width
from textquest.remote.gallery import Picture, Viewer
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.scene import Scene

NAME_COLUMNS = 12


def public_picture(stack: Sequence[Scene], size: tuple[int, int]) -> Picture:
    shown: list[Scene] = []
    for scene in stack:
        if type(scene) in _public_scenes():  # A subclass may show more, so it isn't public.
            shown = [*shown, scene] if scene.overlay else [scene]
        elif not isinstance(scene, MenuScene):
            break  # Whatever a private scene opens, such as an editor's test game, is private too.
    if not shown:
        return Picture(Canvas(0, 0), in_menu=True)
    canvas = Canvas(*size)
    for scene in shown:
        scene.draw(canvas) if scene is stack[-1] else scene.draw_behind(canvas)
    return Picture(canvas, in_menu=shown[-1] is not stack[-1])


def draw_watched_mark(canvas: Canvas, watchers: Sequence[Viewer], brief: bool) -> None:
    """Name the watchers under the top right corner: all of them, or only the first if `brief`."""
    room = min(NAME_COLUMNS, (canvas.width - len(" Watched by ")) // len(watchers) - 2)
    names = [clip(watcher.name, NAME_COLUMNS if brief else max(room, 1)) for watcher in watchers]
    who = f"{names[0]} +{len(names) - 1}" if brief and names[1:] else ", ".join(names)
    mark = f" Watched by {who} "
    canvas.text(max(canvas.width - width(mark), 0), 1, mark, styles.CHOSEN)


@cache
def _public_scenes() -> frozenset[type[Scene]]:
    modules = filter(find_spec, (f"{games.__name__}.{name}.watching" for name in games.LISTINGS))
    return frozenset(scene for name in modules for scene in import_module(name).PUBLIC_SCENES)

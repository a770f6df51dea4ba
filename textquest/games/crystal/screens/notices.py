"""Showing signs and banners where they hide nothing that matters to the fight."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import SPACE, Style
from textquest.canvas.text_width import clip, width, wrap
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, Rect, clamp
from textquest.games.crystal.rules.hazards import harmful_areas, marked_areas
from textquest.games.crystal.rules.spells import danger_areas
from textquest.games.crystal.rules.terrain import GATE, GRATE, MECHANIC_TILES, RUBBLE
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.ground_drawing import BALLOON_ROWS
from textquest.ui.hud import BANNER_ROW, sign_lines

SIGN_WIDTH = 38
SIGN_HEIGHT = 6  # A sign's text is this many rows above its post, clear of a jumping hero.
PAGE_TICKS = 75  # The bottom bar shows each line of a long notice for this long.
KEPT_IN_VIEW = frozenset("H=" + GATE + GRATE + RUBBLE + MECHANIC_TILES)
# These are the columns and rows that are kept clear on each side, and they include the sprite.
HERO_ROOM, MONSTER_ROOM, BOSS_ROOM, FIGURE_ROOM = (6, 0), (4, 1), (8, 3), (2, 2)


class Notice(NamedTuple):
    text: str
    style: Style
    post: Point | None = None  # A sign's text hangs near its post. A banner has none.


class NoticeBoard:
    """The notices on show. One that would hide anything moves to the bottom bar, and stays."""

    def __init__(self) -> None:
        self._moved_at: dict[Notice, int] = {}

    def draw(self, surface: WorldCanvas, world: World, notices: list[Notice], clock: int) -> None:
        """Draw the notices. The first that can't stay over the map gets the bottom bar."""
        if not (notices or self._moved_at):
            return
        self._moved_at = {n: self._moved_at[n] for n in notices if n in self._moved_at}
        taken: list[Rect] = []
        for notice in notices:
            if notice in self._moved_at:
                continue
            area, lines = _lay_out(notice, surface.seen)
            if _hides_something(area, world) or any(map(area.overlaps, taken)):
                self._moved_at[notice] = clock
                continue
            taken.append(area)
            for y, line in enumerate(lines, area.y):
                surface.text(area.x, y, line, notice.style)
        if moved := next((notice for notice in notices if notice in self._moved_at), None):
            _draw_in_bottom_bar(surface.canvas, moved, clock - self._moved_at[moved])


@lru_cache(maxsize=8)
def _lay_out(notice: Notice, seen: Rect) -> tuple[Rect, list[str]]:
    """Return the cells of the world that a notice would cover, and its lines."""
    if notice.post is None:
        line = f"  {clip(notice.text, seen.width - 8)}  "
        left = seen.x + (seen.width - width(line)) // 2
        return Rect(left, seen.y + BANNER_ROW - 1, width(line), 1), [line]
    x, y = notice.post
    lines = sign_lines(notice.text, SIGN_WIDTH)
    size = max(map(width, lines), default=0)
    left = clamp(x - size // 2, seen.x + 1, seen.right - size - 1)
    top = y - SIGN_HEIGHT - len(lines) + 1
    return Rect(left, top if top >= seen.y else y + 3, size, len(lines)), lines


def _hides_something(area: Rect, world: World) -> bool:
    rows = world.terrain.rows[max(area.y, 0) : max(area.bottom, 0)]
    return (
        any(not KEPT_IN_VIEW.isdisjoint(row[max(area.x, 0) : area.right]) for row in rows)
        or bool(area.select(world.things))
        or any(map(area.overlaps, _occupied_areas(world)))
    )


def _occupied_areas(world: World) -> Iterator[Rect]:
    yield _around(world.hero.body.x, world.hero.body.y, HERO_ROOM)
    for monster in world.monsters:
        yield _around(monster.x, monster.y, BOSS_ROOM if monster.kind.boss else MONSTER_ROOM)
    for missiles in (world.bullets, world.bombs, world.rays):
        yield from (_around(missile.x, missile.y, MONSTER_ROOM) for missile in missiles)
    for x, y in (*world.map.portals, *([world.crystal] if world.crystal else ())):
        yield _around(x, y, FIGURE_ROOM)
    for platform in world.terrain.platforms:
        xs, ys = zip(*platform.path[:: len(platform.path) // 4], strict=True)
        top = min(ys) - BALLOON_ROWS * platform.balloon
        yield Rect(min(xs), top, max(xs) - min(xs) + platform.width, max(ys) - top + 1).inset(-2, 0)
    yield from marked_areas(world) + harmful_areas(world)
    if world.spell:
        yield from danger_areas(world.spell, world)


def _around(x: int, y: int, room: Point) -> Rect:
    return Rect(x, y, 1, 1).inset(-room[0], -room[1])


def _draw_in_bottom_bar(canvas: Canvas, notice: Notice, age: int) -> None:
    text, y = " ".join(notice.text.split()), canvas.height - 1
    pages = [text] if width(text) <= canvas.width else wrap(text, canvas.width - 4)
    page = age // PAGE_TICKS % len(pages)
    canvas.fill(Rect(0, y, canvas.width, 1), notice.style | SPACE)
    canvas.centre(canvas.area, y, pages[page] + " …" * (page < len(pages) - 1), notice.style)

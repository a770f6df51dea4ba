"""The map of a whole level, with a box for each known cavern and lines for the doors."""

from collections import defaultdict
from itertools import pairwise
from statistics import mean

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip, wrap
from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.camera import OverheadCamera
from textquest.games.dungeon.screens.map_markers import map_markers
from textquest.ui import styles

Link = tuple[int, int]  # A link is the caverns to the left and right of a door.
MapNode = int | tuple[Link, int]  # A node is a cavern, or a long link's crossing of a column.

NARROWEST, WIDEST = 12, 22  # These limit the width of a box.
BOX_HEIGHT, GUTTER = 4, 3
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
LINES = " │││─╯╮┤─╰╭├─┴┬┼"  # The index is the sum of the directions in which a line runs.
ASCII_LINES = " |||-+++-+++-+++"  # The usual ASCII stand-in for a junction would look like a slab.


class LevelMap:
    def __init__(self, world: World, unicode: bool = True) -> None:
        self._world, self._lines = world, LINES if unicode else ASCII_LINES
        links = _known_links(world)
        visited = [number for number, state in enumerate(world.cavern_states) if state.seen]
        column = _assign_columns(visited, list(links))
        self._routes: dict[Link, list[MapNode]] = {
            (a, b): [a, *(((a, b), n) for n in range(column[a] + 1, column[b])), b]
            for a, b in links
        }
        self._columns: list[list[MapNode]] = [[] for _ in range(max(column.values()) + 1)]
        for number in column:
            self._columns[column[number]].append(number)
        for (a, _), route in self._routes.items():
            for across, node in enumerate(route[1:-1], column[a] + 1):
                self._columns[across].append(node)
        self._sort_columns(links)
        self.height = max(map(len, self._columns)) * (BOX_HEIGHT + 1) - 1
        nodes = [node for nodes in self._columns for node in nodes]
        self.order = sorted(visited, key=nodes.index)

    def draw(self, canvas: Canvas, area: Rect, chosen: int) -> None:
        across = len(self._columns)
        width = min(max((area.width + GUTTER) // across - GUTTER, NARROWEST), WIDEST)
        boxes = self._boxes(width)
        picture = Canvas(across * (width + GUTTER) - GUTTER, self.height, styles.PANEL)
        for node, box in boxes.items():
            if isinstance(node, int):
                self._draw_box(picture, box, node, node == chosen)
        self._draw_links(picture, boxes, chosen)
        middle = boxes[chosen].x + width // 2, boxes[chosen].y + BOX_HEIGHT // 2
        left, top = OverheadCamera(middle, (0, 0)).corner(area[2:], (picture.width, picture.height))
        for y in range(max(top, 0), min(top + area.height, picture.height)):
            row = picture.rows[y][max(left, 0) : left + area.width]
            canvas.paste(area.x + max(-left, 0), area.y + y - top, row)

    def _sort_columns(self, links: dict[Link, tuple[int, int]]) -> None:
        """Sort each column by the heights of the doors that lead to it, so that few lines cross."""
        widest = max(range(len(self._columns)), key=lambda n: len(self._columns[n]))
        leftward = [(n, n + 1) for n in reversed(range(widest))]
        rightward = [(n, n - 1) for n in range(1, len(self._columns))]
        for number, beside in (*rightward, *leftward):
            others, heights = self._columns[beside], defaultdict(list)
            for link, route in self._routes.items():
                for pair in pairwise(route):
                    other, node = pair if beside < number else pair[::-1]
                    if other in others:
                        door = links[link][beside > number]
                        heights[node].append(others.index(other) * 1000 + door)
            self._columns[number].sort(key=lambda node: mean(heights[node] or [0]))

    def _boxes(self, width: int) -> dict[MapNode, Rect]:
        pitch, boxes = BOX_HEIGHT + 1, {}
        for across, nodes in enumerate(self._columns):
            top = (self.height + 1 - len(nodes) * pitch) // 2
            for down, node in enumerate(nodes):
                boxes[node] = Rect(across * (width + GUTTER), top + down * pitch, width, BOX_HEIGHT)
        return boxes

    def _draw_box(self, picture: Canvas, box: Rect, number: int, chosen: bool) -> None:
        world, inner = self._world, box.width - 2
        visited = world.cavern_states[number].seen
        edge = styles.TITLE if chosen else styles.BORDER
        rule = "─" * inner
        for y, line in enumerate((f"╭{rule}╮", *[f"│{' ' * inner}│"] * 2, f"╰{rule}╯"), box.y):
            picture.text(box.x, y, line, edge)
        name = world.level.caverns[number].name.removeprefix("The ") if visited else "unexplored"
        first, *rest = wrap(" ".join(clip(word, inner) for word in name.split()), inner) or [""]
        cell_style = styles.SELECTED if chosen else styles.TEXT if visited else styles.ALARM
        for y, line in enumerate((first, clip(" ".join(rest), inner)), box.y + 1):
            picture.centre(box, y, line, cell_style)
        if number == world.cavern_index:
            picture.centre(box, box.y, "@", style(palette.DARK, palette.WHITE))
        marks = list({glyph: fg for _, glyph, fg in map_markers(world, number)}.items())[:inner]
        for x, (glyph, fg) in enumerate(marks, box.x + (box.width - len(marks)) // 2):
            picture.text(x, box.bottom - 1, glyph, style(fg, styles.PANEL_BACKGROUND, bold=True))

    def _draw_links(self, picture: Canvas, boxes: dict[MapNode, Rect], chosen: int) -> None:
        ways: dict[Point, int] = defaultdict(int)
        lit: set[Point] = set()
        for link, route in self._routes.items():
            if boxes[link[0]].x >= boxes[link[1]].x:
                continue
            path = _link_path([boxes[node] for node in route])
            for here, there in (*pairwise(path), *pairwise(path[::-1])):
                step = there[0] - here[0], there[1] - here[1]
                ways[here] |= {(0, -1): UP, (0, 1): DOWN, (-1, 0): LEFT, (1, 0): RIGHT}[step]
            for end in (path[0], path[-1]):
                ways[end] |= UP | DOWN
            lit.update(path * (chosen in link))
        for (x, y), some in ways.items():
            picture.text(x, y, self._lines[some], styles.TITLE if (x, y) in lit else styles.BORDER)


def _known_links(world: World) -> dict[Link, tuple[int, int]]:
    """Return each door that has been seen, with its rows in the left and right caverns."""
    links = {}
    for number, cavern in enumerate(world.level.caverns):
        for (x, y), (side, to) in cavern.doors.items():
            near, far = world.cavern_states[number], world.cavern_states[to.cavern]
            if side > 0 and (near.has_seen(x, y) or far.has_seen(to.x, to.y)):
                links[number, to.cavern] = y, to.y
    return links


def _assign_columns(caverns: list[int], links: list[Link]) -> dict[int, int]:
    """Return a column for each cavern, so that doors lead rightward unless they close a loop."""
    column = dict.fromkeys((*caverns, *(end for link in links for end in link)), 0)
    beyond = {number: {number} for number in column}
    kept = []
    for a, b in links:
        if a not in beyond[b]:
            kept.append((a, b))
            for reached in (some for some in beyond.values() if a in some):
                reached |= beyond[b]
    for a, b in kept * len(kept):
        column[b] = max(column[b], column[a] + 1)
    # A cavern that opens only to the right belongs beside its neighbour.
    for number in sorted(column, key=column.__getitem__, reverse=True):
        if not any(b == number for _, b in kept):
            column[number] = min((column[b] - 1 for a, b in kept if a == number), default=0)
    return column


def _link_path(boxes: list[Rect]) -> list[Point]:
    """Return the cells of a line from the first box to the last, which turns only between boxes."""
    x, y = boxes[0].right - 1, boxes[0].y + 1
    path = [(x, y)]
    for box in boxes[1:]:
        turn, row = box.x - 2, box.y + 1
        step = 1 if row > y else -1
        path += ((across, y) for across in range(x + 1, turn + 1))
        path += ((turn, down + step) for down in range(y, row, step))
        x, y = turn, row
    return [*path, (x + 1, y), (x + 2, y)]

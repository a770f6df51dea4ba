"""The map screen, which shows the caverns that the hero has visited."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, style
from textquest.canvas.colour import Colour, from_256
from textquest.canvas.text_width import clip
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules import terrain
from textquest.games.dungeon.rules.exploration import count_found
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.camera import OverheadCamera
from textquest.games.dungeon.screens.level_map import LevelMap
from textquest.games.dungeon.screens.map_markers import LEGEND, RUN_LEGEND, map_markers
from textquest.games.dungeon.screens.view import heading
from textquest.input.events import Input
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.menu import cycled
from textquest.ui.menu_input import is_click, is_press_of, menu_action
from textquest.ui.shell import Scene, Shell

WALL, GROUND, LAKE, PIT = map(from_256, (103, 237, 24, 16))
TRAP = palette.MARKED
UNSEEN = styles.PANEL_BACKGROUND
TRAPS = (terrain.SPIKES, terrain.POISON, terrain.DART_HOLE)
TILE_COLOURS = {terrain.WATER: LAKE, terrain.PIT: PIT, terrain.DOOR: GROUND}
TILE_COLOURS |= dict.fromkeys(TRAPS, TRAP)
# Without colour, a cell that holds two tiles shows the one that comes first here.
PLAIN_GLYPHS = {WALL: "#", LAKE: "~", PIT: "_", TRAP: "^", GROUND: "·", UNSEEN: " "}
EXIT_WIDTH = 25
EXIT_ROWS = 3
CAVERN_ROWS = 23  # The smallest window gives a cavern's map this many rows.


class MapScene(Scene):
    """The map of one cavern or of the whole level. A tall window shows both."""

    needs_screen = "That is a picture. In the game, type map."

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        super().__init__(shell)
        self._world = world = play.session.game.world
        self._title = heading(play.session.game)
        self._level_map = LevelMap(world, shell.appearance.unicode)
        art = read_region(world.level.region).tiles
        self._region_colours = {WALL: art[terrain.ROCK].papers[0], LAKE: art[terrain.WATER].inks[0]}
        self._number = world.cavern_index
        self._shows_level = False

    def handle(self, event: Input) -> None:
        action = "right" if is_click(event) else menu_action(event)
        if action == "back" or is_press_of(event, self.shell.keymap(KIT.name), "map"):
            self.shell.pop()
        elif action == "confirm":
            self._shows_level = not self._shows_level
        elif action:
            step = -1 if action in ("left", "up", "page-up") else 1
            self._number = cycled(self._level_map.order, self._number, step)

    def draw(self, canvas: Canvas) -> None:
        world, area = self._world, above_hints(canvas)
        split = self._level_map.height + 2
        both = area.height - split >= CAVERN_ROWS
        if both:
            self._draw_level_map(canvas, area._replace(height=split), 0)
            self._draw_cavern(canvas, area._replace(y=split, height=area.height - split))
        elif self._shows_level:
            self._draw_level_map(canvas, area, 1)
        else:
            self._draw_cavern(canvas, area)
        found = count_found(world)
        so_far = f" Treasure {found.treasure} · Secrets {found.secrets} · Pieces {found.pieces} "
        canvas.centre(
            area, area.bottom - 2, RUN_LEGEND if world.level.roguelike else LEGEND, styles.MUTED
        )
        canvas.centre(area, area.bottom - 1, so_far, styles.VALUE)
        hints = [(self.arrows("←→"), "other caverns")] * (len(self._level_map.order) > 1)
        hints += [("Enter", "this cavern" if self._shows_level else "whole level")] * (not both)
        draw_hints(canvas, [*hints, ("Esc", "back")])

    def _draw_level_map(self, canvas: Canvas, area: Rect, spare_rows: int) -> None:
        inside = draw_panel(canvas, area, self._title)
        inside = inside._replace(height=inside.height - spare_rows)
        self._level_map.draw(canvas, inside, self._number)

    def _draw_cavern(self, canvas: Canvas, area: Rect) -> None:
        inside = draw_panel(canvas, area, self._world.level.caverns[self._number].name)
        self._draw_traps_key(canvas, area)
        exits, across = self._exits(), inside.width // EXIT_WIDTH
        rows = min(-(-len(exits) // across), EXIT_ROWS)
        self._draw_tiles(canvas, inside._replace(height=inside.height - rows - 1))
        for number, (label, _, to) in enumerate(exits[: rows * across]):
            down, along = divmod(number, across)
            y = inside.bottom - 1 - rows + down
            x = canvas.text(inside.x + along * EXIT_WIDTH, y, label, styles.SELECTED) + 1
            name = clip(to or "unexplored", EXIT_WIDTH - 3)
            canvas.text(x, y, name, styles.TEXT if to else styles.ALARM)

    def _draw_traps_key(self, canvas: Canvas, panel: Rect) -> None:
        """Show the key for traps on the panel's top edge, since the legend has no room for it."""
        state = self._world.cavern_states[self._number]
        if any(state.has_seen(*cell) for trap in TRAPS for cell in state.terrain.find(trap)):
            canvas.text(panel.right - 13, panel.y, "    traps ", styles.MUTED)
            canvas.paste(panel.right - 12, panel.y, [self._cell(TRAP, TRAP)] * 2)

    def _draw_tiles(self, canvas: Canvas, area: Rect) -> None:
        world, state = self._world, self._world.cavern_states[self._number]
        width, height = state.terrain.width, state.terrain.height
        zoom = 2 if 2 * width <= area.width and height <= area.height else 1
        size = width * zoom, (height * zoom + 1) // 2
        here = self._number == world.cavern_index
        middle = (world.hero.x, world.hero.y // 2) if here else (size[0] // 2, size[1] // 2)
        left, top = OverheadCamera(middle, (0, 0)).corner(area[2:], size)
        picture = Canvas(area.width, area.height, styles.PANEL)
        surface = WorldCanvas(picture, Rect(left, top, *area[2:]), 0, self.shell.appearance)
        for x, y in surface.cells(Rect(0, 0, *size)):
            upper, lower = (self._tile_colour(x // zoom, (2 * y + half) // zoom) for half in (0, 1))
            surface.paste(x, y, [self._cell(upper, lower)])
        found = map_markers(world, self._number)
        marks = [(at, glyph, style(fg, GROUND, True)) for at, glyph, fg in found]
        marks += ((at, label, styles.SELECTED) for label, at, _ in self._exits())
        if here:
            marks.append(((world.hero.x, world.hero.y), "@", style(palette.DARK, palette.WHITE)))
        for (x, y), glyph, cell_style in marks:
            surface.text(x * zoom, y * zoom // 2, glyph, cell_style)
        for y, row in enumerate(picture.rows, area.y):
            canvas.paste(area.x, y, row)

    def _tile_colour(self, x: int, y: int) -> Colour:
        state = self._world.cavern_states[self._number]
        if not state.has_seen(x, y):
            return UNSEEN
        plain = GROUND if state.terrain.allows(x, y, terrain.WALK) else WALL
        return TILE_COLOURS.get(state.terrain.tile(x, y), plain)

    def _cell(self, upper: Colour, lower: Colour) -> Cell:
        appearance = self.shell.appearance
        if appearance.stark or not appearance.unicode:
            shade = next(shade for shade in PLAIN_GLYPHS if shade in (upper, lower))
            return styles.MUTED | ord(PLAIN_GLYPHS[shade])
        fg, bg = (self._region_colours.get(half, half) for half in (upper, lower))
        return style(fg, bg) | ord("▀")

    def _exits(self) -> list[tuple[str, Point, str]]:
        """Return the label, top tile and known destination of each door that has been seen."""
        world, state = self._world, self._world.cavern_states[self._number]
        doors = world.level.caverns[self._number].doors
        seen = sorted(cell for cell in doors if state.has_seen(*cell))
        tops = [(x, y) for x, y in seen if (x, y - 1) not in seen]
        exits = []
        for label, cell in zip("ABCDEFGHIJKLMNOPQRST", tops, strict=False):
            to = doors[cell].to
            known = world.cavern_states[to.cavern].seen
            exits.append((label, cell, world.level.caverns[to.cavern].name if known else ""))
        return exits

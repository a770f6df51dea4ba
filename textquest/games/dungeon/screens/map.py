"""The map of the caverns that the hero has been in."""

from collections.abc import Iterator

from textquest.arcade.play import Play
from textquest.canvas.camera import OverheadCamera
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, style
from textquest.canvas.colour import Colour, from_256
from textquest.canvas.stage import Stage
from textquest.canvas.width import clip
from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.lore import SEEKERS_RING
from textquest.games.dungeon.rules.tally import tally
from textquest.games.dungeon.rules.world import HIDDEN
from textquest.games.dungeon.screens import palette
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.frame import above_hints, draw_hints, draw_panel
from textquest.ui.scene import Scene, is_click, is_press_of, menu_action
from textquest.ui.shell import Shell

WALL, GROUND, GULF, TRAP = map(from_256, (103, 237, 24, 52))
STARK = {
    WALL: "#",
    GULF: "~",
    TRAP: "^",
    GROUND: "·",
    styles.PANEL_PAPER: " ",
}  # The first of two shows.
FITTINGS = {terrain.GATE: "╬", terrain.SLAB: "╫", terrain.CRACKED: "╳"}
LEGEND = "╬ gate  ╫ slab  ╳ crack  k key  ♡ piece  * item  + health  $ gold  > stairs"
EXIT_WIDTH = 25


class MapScene(Scene):
    def __init__(self, shell: Shell, play: Play[Dungeon]) -> None:
        super().__init__(shell)
        self._world = world = play.run.game.world
        self._known = [number for number, room in enumerate(world.rooms) if room.seen]
        self._number = world.number

    def handle(self, event: Input) -> None:
        action = "right" if is_click(event) else menu_action(event)
        if action in ("back", "confirm") or is_press_of(event, self.shell.keymap(KIT.name), "map"):
            self.shell.pop()
        elif action:
            step = -1 if action in ("left", "up", "page-up") else 1
            self._number = self._known[(self._known.index(self._number) + step) % len(self._known)]

    def draw(self, canvas: Canvas) -> None:
        world, found = self._world, tally(self._world)
        pages = len(self._known)
        page = f" (page {self._known.index(self._number) + 1} of {pages})" * (pages > 1)
        inside = draw_panel(
            canvas, above_hints(canvas), world.level.caverns[self._number].name + page
        )
        exits, across = self._exits(), inside.width // EXIT_WIDTH
        rows = min(-(-len(exits) // across), 3)
        self._draw_plan(canvas, inside._replace(height=inside.height - rows - 1))
        for number, (label, _, to) in enumerate(exits[: rows * across]):
            x, y = (
                inside.x + number % across * EXIT_WIDTH,
                inside.bottom - 1 - rows + number // across,
            )
            x = canvas.text(x, y, label, styles.CHOSEN) + 1
            canvas.text(
                x, y, clip(to or "unexplored", EXIT_WIDTH - 3), styles.TEXT if to else styles.ALARM
            )
        canvas.centre(canvas.area, inside.bottom - 1, LEGEND, styles.QUIET)
        so_far = f" Treasure {found.treasure} · Secrets {found.secrets} · Pieces {found.pieces} "
        canvas.centre(canvas.area, inside.bottom, so_far, styles.VALUE)
        arrows = "←→" if self.shell.look.unicode else "Left Right"
        draw_hints(canvas, [*[(arrows, "other caverns")] * (len(self._known) > 1), ("Esc", "back")])

    def _draw_plan(self, canvas: Canvas, area: Rect) -> None:
        world, room = self._world, self._world.rooms[self._number]
        width, height = room.terrain.width, room.terrain.height
        zoom = 2 if 2 * width <= area.width and height <= area.height else 1
        size = width * zoom, (height * zoom + 1) // 2
        here = self._number == world.number
        middle = (world.hero.x, world.hero.y // 2) if here else (size[0] // 2, size[1] // 2)
        left, top = OverheadCamera(middle, (0, 0)).corner(area[2:], size)
        sheet = Canvas(area.width, area.height, styles.PANEL)
        stage = Stage(sheet, Rect(left, top, area.width, area.height), 0, self.shell.look)
        for x, y in stage.cells(Rect(0, 0, *size)):
            upper, lower = (self._shade(x // zoom, (2 * y + half) // zoom) for half in (0, 1))
            stage.paste(x, y, [self._cell(upper, lower)])
        marks = [(at, glyph, style(ink, GROUND, True)) for at, glyph, ink in self._landmarks()]
        marks += ((at, label, styles.CHOSEN) for label, at, _ in self._exits())
        if here:
            marks.append(((world.hero.x, world.hero.y), "@", style(palette.DARK, palette.WHITE)))
        for (x, y), glyph, look in marks:
            stage.text(x * zoom, y * zoom // 2, glyph, look)
        for y, row in enumerate(sheet.rows, area.y):
            canvas.paste(area.x, y, row)

    def _shade(self, x: int, y: int) -> Colour:
        room = self._world.rooms[self._number]
        if not room.has_seen(x, y):
            return styles.PANEL_PAPER
        if room.terrain.tile(x, y) in (terrain.SPIKES, terrain.POISON):
            return TRAP
        if room.terrain.allows(x, y, terrain.WALK):
            return GROUND
        return GULF if room.terrain.allows(x, y, terrain.FLY) else WALL

    def _cell(self, upper: Colour, lower: Colour) -> Cell:
        look = self.shell.look
        if look.stark or not look.unicode:
            shade = next(shade for shade in STARK if shade in (upper, lower))
            return styles.QUIET | ord(STARK[shade])
        return style(upper, lower) | ord("▀")

    def _landmarks(self) -> Iterator[tuple[Point, str, Colour]]:
        world, room = self._world, self._world.rooms[self._number]
        lore, seeking = world.level.lore, SEEKERS_RING in world.hero.gear
        for cell in world.level.caverns[self._number].lumps:
            tile = room.terrain.tile(*cell)
            if room.has_seen(*cell) and (tile in FITTINGS or (seeking and tile in terrain.SECRETS)):
                yield cell, FITTINGS.get(tile, "?"), palette.GOLD
        marks = {level.KEY: "k", level.PIECE: "♡", **dict.fromkeys(level.TREASURES, "$")}
        marks |= dict.fromkeys((level.HEART, level.POTION), "+")
        for cell, thing in room.things.items():
            if room.has_seen(*cell) and (thing in marks or lore.is_lasting(thing)):
                yield cell, marks.get(thing, "*"), palette.sprite_of(thing).ink
        if world.stairs != HIDDEN and world.level.stairs.cavern == self._number:
            yield world.level.stairs[1:], ">", palette.DRAUGHT

    def _exits(self) -> list[tuple[str, Point, str]]:
        """Each doorway that has been seen: its label, its top, and where it is known to lead."""
        world, room = self._world, self._world.rooms[self._number]
        doors = world.level.caverns[self._number].doors
        seen = sorted(cell for cell in doors if room.has_seen(*cell))
        tops = [(x, y) for x, y in seen if (x, y - 1) not in seen]
        exits = []
        for label, cell in zip("ABCDEFGHIJKLMNOPQRST", tops, strict=False):
            to = doors[cell].to
            known = world.rooms[to.cavern].seen
            exits.append((label, cell, world.level.caverns[to.cavern].name if known else ""))
        return exits

"""The dungeon's view, which draws each frame of play."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import Style, blank
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Event
from textquest.core.geometry import Point, Rect
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import hud, palette, sprites
from textquest.games.dungeon.screens.camera import OverheadCamera
from textquest.games.dungeon.screens.effects import CombatEffects
from textquest.games.dungeon.screens.event_messages import event_message
from textquest.games.dungeon.screens.terrain_drawing import PHASES, TerrainRenderer
from textquest.input.bindings import Keymap
from textquest.ui import styles
from textquest.ui.hud import SIGN, draw_banner, fill_in_keys, sign_lines

PHASE_TICKS = 8
BANNER_TICKS = 50
READING_TICKS = (40, 1)  # A message stays for the first, plus the second for each character.
SIGN_RANGE = 2
MESSAGE_WIDTH = 70
CAMERA_SLACK = (2 * TILE_WIDTH, 1)


class DungeonView:
    """The camera, effects and messages of a dungeon game. The view never changes the game."""

    def __init__(self, game: Dungeon) -> None:
        self.keymap = Keymap(SCHEME)
        self._terrain_renderer: TerrainRenderer | None = None
        self._clock = 0
        self._tick, self._deaths = game.tick, game.deaths
        self._reset(game.world, heading(game) if game.tick == 0 else "")

    def update(self, game: Dungeon, events: list[Event]) -> None:
        world = game.world
        self._clock += 1
        if game.deaths != self._deaths:
            self._reset(world, heading(game))
        elif any(event.kind == "entered" for event in events):
            self._reset(world, world.cavern.name)  # The other events were in the last cavern.
        else:
            self._effects.update(world, events)
            if game.tick != self._tick:
                self._effects.show_attacks(world)
        self._tick, self._deaths = game.tick, game.deaths
        self._camera.follow(_hero_position(world))
        for text in filter(None, (event_message(world, event) for event in events)):
            self._message = text, self._expiry_tick(text)
        self._show_nearby_sign(world)

    def draw(self, canvas: Canvas, game: Dungeon, appearance: Appearance) -> None:
        world, terrain = game.world, game.world.here.terrain
        size = canvas.width, canvas.height - 2
        seen = Rect(*self._camera.corner(size, (terrain.width * TILE_WIDTH, terrain.height)), *size)
        surface = WorldCanvas(canvas, seen, 1, appearance)
        canvas.viewport = Viewport(1, canvas.height - 1, seen.x, seen.y)
        canvas.fill(canvas.area, blank(palette.DARK))
        self.draw_cavern(surface, world)
        hud.draw_boss_bar(canvas, world)
        self._draw_messages(canvas, world.hero.y - seen.y + 1, appearance)
        hud.draw_top_bar(canvas, world, _progress_label(game), appearance)
        hud.draw_bottom_bar(canvas, world, self.keymap, appearance)

    def draw_cavern(self, surface: WorldCanvas, world: World) -> None:
        renderer, appearance = self._terrain_renderer, surface.appearance
        terrain = world.here.terrain
        if renderer is None or renderer.terrain is not terrain or renderer.appearance != appearance:
            region = read_region(world.level.region)
            renderer = self._terrain_renderer = TerrainRenderer(terrain, region, appearance)
        renderer.draw(surface, world, self._clock // PHASE_TICKS % PHASES)
        marked = sprites.threatened_tiles(world)
        sprites.draw_wards(surface, world, self._clock)
        sprites.draw_things(surface, world, self._clock)
        self._effects.draw_particles_and_trails(surface)
        bodies = (cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body))
        self._effects.draw_texts(surface, {(world.hero.x, world.hero.y), *bodies, *marked})
        # Dangers are drawn after the floating texts, so that no text hides one.
        sprites.draw_traps(surface, world)
        sprites.draw_threats(surface, world, marked)
        sprites.draw_creatures(surface, world, self._effects.flashing, self._clock)
        if world.hero.aiming:
            sprites.draw_cursor(surface, world)
        sprites.draw_hero(surface, world, marked, self._clock)

    def _draw_messages(self, canvas: Canvas, hero_row: int, appearance: Appearance) -> None:
        """Draw the banner, and the event's message or else the sign's text, clear of the hero."""
        lines: list[tuple[str, Style]] = []
        for (text, until), paint in ((self._message, styles.TITLE), (self._sign, SIGN)):
            if self._clock < until and not lines:
                words = fill_in_keys(text, self.keymap, appearance.unicode)
                lines += ((line, paint) for line in sign_lines(words, MESSAGE_WIDTH))
        low = hero_row >= canvas.height - len(lines) - 5
        if self._clock < self._banner[1] and hero_row > 3 and not (low and lines):
            draw_banner(canvas, self._banner[0])
        for y, (line, paint) in enumerate(lines, 1 if low else canvas.height - 1 - len(lines)):
            canvas.centre(canvas.area, y, line, paint)

    def _reset(self, world: World, banner: str) -> None:
        self._camera = OverheadCamera(_hero_position(world), CAMERA_SLACK)
        self._effects = CombatEffects()
        self._banner = banner, self._clock + BANNER_TICKS * bool(banner)
        self._message = self._sign = "", 0
        self._show_nearby_sign(world)

    def _expiry_tick(self, text: str) -> int:
        return self._clock + READING_TICKS[0] + READING_TICKS[1] * len(text)

    def _show_nearby_sign(self, world: World) -> None:
        hero = world.hero

        def distance(post: Point) -> int:
            return max(abs(post[0] - hero.x), abs(post[1] - hero.y))

        post = min(world.cavern.signs, key=distance, default=None)
        if post and distance(post) <= SIGN_RANGE and world.in_view(*post):
            self._sign = world.cavern.signs[post], self._expiry_tick(world.cavern.signs[post])


def heading(game: Dungeon) -> str:
    title, level = game.world.level.title, game.setup.level
    return f"Level {level}: {title}" if level.isdigit() else title


def _progress_label(game: Dungeon) -> str:
    if game.endless:
        return f"Depth {game.inventory.depth}"
    return f"Level {game.setup.level}" if game.setup.level.isdigit() else ""


def _hero_position(world: World) -> Point:
    return world.hero.x * TILE_WIDTH, world.hero.y

"""The dungeon's view, which draws each frame of play."""

from collections.abc import Sequence

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import blank, style
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas, view_start
from textquest.core.game import Event
from textquest.core.geometry import Rect, clamp
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.knowledge import sign_nearby
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import hud, palette, sprites
from textquest.games.dungeon.screens.camera import OverheadCamera
from textquest.games.dungeon.screens.creature_markers import draw_markers
from textquest.games.dungeon.screens.effects import CombatEffects
from textquest.games.dungeon.screens.element_sprites import draw_ground
from textquest.games.dungeon.screens.event_messages import (
    event_message,
    full_belt_message,
    immunity_message,
)
from textquest.games.dungeon.screens.ghost_drawing import draw_ghosts
from textquest.games.dungeon.screens.in_sight import InSight
from textquest.games.dungeon.screens.relic_flashes import RelicFlashes
from textquest.games.dungeon.screens.side_bar import Note, draw_side_bar, side_bar_width
from textquest.games.dungeon.screens.terrain_drawing import PHASES, TerrainRenderer
from textquest.input.bindings import Keymap
from textquest.play.ghosts import Ghost
from textquest.ui import styles
from textquest.ui.hud import fill_in_keys

PHASE_TICKS = 8
BANNER_TICKS = 50
READING_TICKS = (40, 1)  # A message stays for the first, plus the second for each character.
SIGN_TEXT = style(palette.SIGN.fg, styles.PANEL_BACKGROUND)
CAMERA_SLACK = (2, 1)  # The hero moves this many tiles from the middle before the camera follows.


class DungeonView:
    """The camera, effects and messages of a dungeon game. The view never changes the game."""

    def __init__(self, game: Dungeon) -> None:
        self.keymap = Keymap(SCHEME)
        self.ghosts: Sequence[Ghost] = ()
        self._relics = RelicFlashes()
        self._terrain_renderer: TerrainRenderer | None = None
        self._clock = 0
        self._tick, self._deaths = game.tick, game.deaths
        self._reset(game.world, heading(game) if game.tick == 0 else "")

    def update(self, game: Dungeon, events: list[Event]) -> None:
        world = game.world
        self._clock += 1
        messages: list[str] = []
        if game.deaths != self._deaths:
            self._reset(world, heading(game))
        elif any(event.kind == "entered" for event in events):
            self._reset(world, world.cavern.name)  # The other events were in the last cavern.
        else:
            self._effects.update(world, events)
            if game.tick != self._tick:
                self._effects.show_attacks(world)
                messages += (immunity_message(world, hit) for hit in world.hits)
            self._in_sight.update(world)
        self._tick, self._deaths = game.tick, game.deaths
        self._relics.update(events)
        self._camera.follow((world.hero.x, world.hero.y))
        messages += (event_message(world, event) for event in events)
        messages.append(full_belt_message(world, events))
        for text in filter(None, messages):
            self._message = text, self._expiry_tick(text)
        self._show_nearby_sign(world)

    def draw(self, canvas: Canvas, game: Dungeon, appearance: Appearance) -> None:
        world = game.world
        left, rows = side_bar_width(canvas.width), range(1, canvas.height - 1)
        shown = self._shown_tiles(world, (canvas.width - left) // TILE_WIDTH, len(rows))
        # The map is drawn from the canvas's left edge, and the side bar then fills its own part.
        seen = Rect(shown.x * TILE_WIDTH - left, shown.y, canvas.width, len(rows))
        canvas.viewport = Viewport(rows.start, rows.stop, seen.x, seen.y, left)
        canvas.fill(canvas.area, blank(palette.DARK))
        self.draw_cavern(WorldCanvas(canvas, seen, rows.start, appearance), world)
        draw_side_bar(canvas, world, self._in_sight, self._notes(appearance), shown, appearance)
        if world.level.roguelike:
            self._relics.draw(canvas, rows[-1], left - 1, world)
        hud.draw_top_bar(canvas, world, _progress_label(game), appearance)
        hud.draw_bottom_bar(canvas, world, self.keymap, appearance)

    def draw_cavern(self, surface: WorldCanvas, world: World) -> None:
        renderer, appearance = self._terrain_renderer, surface.appearance
        terrain = world.here.terrain
        if renderer is None or renderer.terrain is not terrain or renderer.appearance != appearance:
            region = read_region(world.level.region)
            renderer = self._terrain_renderer = TerrainRenderer(terrain, region, appearance)
        renderer.draw(surface, world, self._clock // PHASE_TICKS % PHASES)
        draw_ground(surface, world, self._clock // PHASE_TICKS)
        draw_ghosts(surface, world, self.ghosts)
        marked = sprites.threatened_tiles(world)
        draw_markers(surface, world)
        sprites.draw_things(surface, world, self._clock)
        self._effects.draw_particles_and_trails(surface)
        bodies = (cell for c in world.here.creatures for cell in ((c.x, c.y), *c.body))
        hero = world.hero
        reach = ((hero.x + dx, hero.y + dy) for dx, dy in ((0, 0), *COMPASS))
        busy = {*reach, *bodies, *marked, *world.here.things}
        self._effects.draw_texts(surface, busy.union(world.cavern.spikes))
        # Dangers are drawn after the floating texts, so that no text hides one.
        sprites.draw_traps(surface, world)
        sprites.draw_threats(surface, world, marked)
        sprites.draw_creatures(surface, world, self._effects.flashing, self._clock)
        if world.hero.aiming:
            sprites.draw_cursor(surface, world)
        sprites.draw_hero(surface, world, marked, self._clock)

    def _shown_tiles(self, world: World, across: int, down: int) -> Rect:
        """Return the tiles on screen. The camera never lags so far that it loses torchlight."""
        terrain, hero = world.here.terrain, world.hero
        slack = max((across - 1) // 2 - world.torch, 0)
        middle = clamp(self._camera.x, hero.x - slack, hero.x + slack)
        left = view_start(middle, across, terrain.width)
        return Rect(left, view_start(self._camera.y, down, terrain.height), across, down)

    def _notes(self, appearance: Appearance) -> list[Note]:
        """Return the banner, and the event's message or else the sign's text."""
        notes = [(self._banner[0], styles.VALUE)] * (self._clock < self._banner[1])
        for (text, until), paint in ((self._message, styles.TITLE), (self._sign, SIGN_TEXT)):
            if self._clock < until:
                return [*notes, (fill_in_keys(text, self.keymap, appearance.unicode), paint)]
        return notes

    def _reset(self, world: World, banner: str) -> None:
        self._camera = OverheadCamera((world.hero.x, world.hero.y), CAMERA_SLACK)
        self._in_sight = InSight(world)
        self._effects = CombatEffects()
        self._banner = banner, self._clock + BANNER_TICKS * bool(banner)
        self._message = self._sign = "", 0
        self._show_nearby_sign(world)

    def _expiry_tick(self, text: str) -> int:
        return self._clock + READING_TICKS[0] + READING_TICKS[1] * len(text)

    def _show_nearby_sign(self, world: World) -> None:
        if post := sign_nearby(world):
            self._sign = world.cavern.signs[post], self._expiry_tick(world.cavern.signs[post])


def heading(game: Dungeon) -> str:
    title, level = game.world.level.title, KIT.level_label(game.setup)
    return f"Level {level}: {title}" if level else title


def _progress_label(game: Dungeon) -> str:
    if game.endless:
        return f"Depth {game.inventory.depth}"
    return f"Level {level}" if (level := KIT.level_label(game.setup)) else ""

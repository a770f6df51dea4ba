"""Drawing a whole frame of Crystal."""

from collections.abc import Sequence

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Event
from textquest.core.geometry import Rect
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.key_bindings import SCHEME
from textquest.games.crystal.rules.barriers import terrain_with_opened
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.observation import sign_nearby
from textquest.games.crystal.rules.terrain import GATE
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import (
    ground_drawing,
    hud,
    palette,
    pattern_drawing,
    spell_drawing,
    sprites,
)
from textquest.games.crystal.screens.camera import SideViewCamera
from textquest.games.crystal.screens.effects import Effects
from textquest.games.crystal.screens.ghost_drawing import draw_ghosts
from textquest.games.crystal.screens.notices import Notice, NoticeBoard
from textquest.games.crystal.screens.terrain_drawing import PHASES, TerrainPainter
from textquest.input.bindings import Keymap
from textquest.play.ghosts import Ghost
from textquest.ui import styles
from textquest.ui.hud import SIGN, fill_in_keys

PHASE_TICKS = 11
BANNER_TICKS = 60
SIGN_TICKS = 45  # A sign's text stays this long, since a running hero passes it in a second.


class CrystalView:
    """The view of a game, with its camera and effects. It never changes the game."""

    def __init__(self, game: Crystal) -> None:
        self.keymap = Keymap(SCHEME)
        self.ghost: Place | None = None  # The best run was here at this tick.
        self.ghosts: Sequence[Ghost] = ()
        self._effects = Effects()
        self._notice_board = NoticeBoard()
        self._painter: tuple[object, TerrainPainter] | None = None
        self._clock = 0
        self._banner, self._banner_until = "", 0
        self._reset_camera(game)
        if game.tick == 0:
            self._announce(game.world.level.title)

    def update(self, game: Crystal, events: list[Event]) -> None:
        self._clock += 1
        if game.deaths != self._deaths:
            self._reset_camera(game)
        for event in events:
            if event.kind == "portal":
                self._reset_camera(game)
            elif event.kind in ("entered", "awoke", "enraged"):
                self._announce(event.what)
            elif event.kind == "boss_defeated":
                self._announce("The crystal is free!")
            elif event.kind == "opened" and event.what == GATE:
                self._announce("A gate lifts")
        body = game.world.hero.body
        self.camera.follow((body.x, body.y), grounded=not body.airborne)
        self._effects.update(game.world, events)
        self._read_sign(game.world)

    def draw(self, canvas: Canvas, game: Crystal, appearance: Appearance) -> None:
        world = game.world
        size = canvas.width, canvas.height - 2
        seen = Rect(*self.camera.corner(size, (world.terrain.width, world.terrain.height)), *size)
        surface = WorldCanvas(canvas, seen, 1, appearance)
        canvas.viewport = Viewport(1, canvas.height - 1, seen.x, seen.y)
        self.draw_terrain(surface, world, top=1)
        self.draw_background_objects(surface, world)
        self.draw_actors(surface, world)
        hud.draw_top_bar(canvas, game, seen, appearance)
        hud.draw_bottom_bar(canvas, world, self.keymap, appearance)
        self._notice_board.draw(surface, world, self._notices(world, appearance), self._clock)
        sprites.draw_offscreen_arrow(surface, world)

    def draw_terrain(self, surface: WorldCanvas, world: World, top: int) -> None:
        seen = surface.seen
        margin = max(0, (seen.width - world.terrain.width + 1) // 2)
        wanted = (world.map_number, world.opened, surface.appearance, margin)
        if self._painter is None or self._painter[0] != wanted:
            level_map = world.map._replace(terrain=terrain_with_opened(world.map, world.opened))
            act = read_act(world.level.act)
            self._painter = wanted, TerrainPainter(level_map, act, surface.appearance, margin)
        painter, phase = self._painter[1], self._clock // PHASE_TICKS % PHASES
        columns = slice(seen.x + margin, seen.right + margin)
        rows = painter.rows(seen.y, seen.bottom, phase)
        surface.canvas.rows[top : top + len(rows)] = [row[columns] for row in rows]

    def draw_background_objects(self, surface: WorldCanvas, world: World) -> None:
        if self.ghosts:
            draw_ghosts(surface, world, self.ghosts)
        ground_drawing.draw_slabs(surface, world.slabs)
        ground_drawing.draw_platforms(surface, world.terrain, world.hero.body.clock)
        self._effects.draw(surface)
        if self.ghost and not self.ghosts and self.ghost.map == world.map_number:
            surface.stamp(self.ghost.x, self.ghost.y, "@", palette.GHOST, bold=False)
        spell_drawing.draw_auras(surface, world)
        pattern_drawing.draw_hazards(surface, world, self._clock)
        spell_drawing.draw_spell(surface, world, self._clock)
        sprites.draw_static_objects(surface, world, self._clock)

    def draw_actors(self, surface: WorldCanvas, world: World) -> None:
        sprites.draw_monsters(surface, world, self._clock)
        sprites.draw_hero(surface, world)

    def _notices(self, world: World, appearance: Appearance) -> list[Notice]:
        """Return the notices to show, the most urgent first."""
        notices, tables = [], world.level.tables
        if world.fight and world.fight.hazards:
            attack = tables.attacks.get(name := world.fight.hazards[-1].name)
            text = self._warning_text(name, attack.damage if attack else 1, world, appearance)
            notices.append(Notice(text, style(BLACK, palette.ATTACK_NOTICE)))
        if spell := world.spell:
            damage = tables.spells[spell.name].damage
            text = self._warning_text(spell.name, damage, world, appearance)
            notice = Notice(text, style(BLACK, spell_drawing.COLOURS[spell.name]))
            notices.insert(0 if spell.warning else len(notices), notice)
        if self._clock < self._sign_until and self._sign in world.map.signs:
            text = fill_in_keys(world.map.signs[self._sign], self.keymap, appearance.unicode)
            notices.append(Notice(text, SIGN, self._sign))
        if self._clock < self._banner_until:
            notices.append(Notice(self._banner, styles.TITLE))
        return notices

    def _warning_text(self, name: str, damage: int, world: World, appearance: Appearance) -> str:
        """Return an attack's or a spell's name, what to do, and its cost if that is high."""
        attack, text = world.level.tables.attacks.get(name), name
        if attack and attack.advice:
            text += ": " + fill_in_keys(attack.advice, self.keymap, appearance.unicode)
        return f"{text} ({damage} hearts)" if damage > 1 else text

    def _reset_camera(self, game: Crystal) -> None:
        body = game.world.hero.body
        self.camera = SideViewCamera((body.x, body.y))
        self._deaths = game.deaths
        self._sign, self._sign_until = (0, 0), 0
        self._read_sign(game.world)

    def _read_sign(self, world: World) -> None:
        if post := sign_nearby(world):
            self._sign, self._sign_until = post, self._clock + SIGN_TICKS

    def _announce(self, text: str) -> None:
        self._banner, self._banner_until = text, self._clock + BANNER_TICKS

"""The dungeon's short-lived visual effects: attack trails, particles and floating text."""

from typing import NamedTuple

from textquest.canvas.cell import style
from textquest.canvas.colour import Colour
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT
from textquest.canvas.particles import Particle, Particles
from textquest.canvas.tiles import TILE_WIDTH
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import AttackTrail, Hit
from textquest.games.dungeon.rules.alertness import AIMLESS
from textquest.games.dungeon.rules.bombs import blast_cells
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL
from textquest.games.dungeon.rules.directions import bearing
from textquest.games.dungeon.rules.hits import BRACED
from textquest.games.dungeon.rules.level import TREASURES
from textquest.games.dungeon.rules.pickups import POINTS_A_GOLD
from textquest.games.dungeon.rules.terrain import CLEAR, GATE
from textquest.games.dungeon.rules.traits import FIRE
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens import palette
from textquest.games.dungeon.screens.element_sprites import BADGES, TRAILS
from textquest.games.dungeon.screens.palette import Sprite
from textquest.games.dungeon.screens.sprites import draw_sprite
from textquest.games.dungeon.screens.thing_sprites import flask_called, thing_sprite

THROWN = {
    "flask": Sprite("· ", palette.WHITE),
    "bomb": Sprite("· ", palette.FIRE),
    "mend": Sprite("+ ", palette.VENOM),
}
ANNOUNCED = (actors.FROZEN, actors.STUNNED)  # These float up, since they open a creature to a blow.
TRAIL_TICKS, FLASH_TICKS, TEXT_TICKS = 4, 3, 21
MOST_TEXTS = 8
LIGHTNING = Sprite("≈≈", palette.SPARK)
LINES = {(1, 0): "──", (0, 1): "│ ", (1, 1): "╲ ", (1, -1): "╱ "}
ARCS = {(1, 0): " )", (-1, 0): "( ", (0, -1): "▔▔", (0, 1): "▁▁"}
ARCS |= {(1, -1): "─╮", (-1, -1): "╭─", (1, 1): "─╯", (-1, 1): "╰─"}


class FloatingText(NamedTuple):
    x: int
    y: int
    rise: int
    text: str
    fg: Colour
    start_tick: int
    is_blow: bool = False
    over: int | None = None  # This is the id of a creature that the text stays with.


class CombatEffects:
    def __init__(self) -> None:
        self._clock = 0
        self._particles = Particles()
        self._trails: list[tuple[int, Point, Sprite]] = []  # Each has its last tick first.
        self._texts: list[FloatingText] = []
        self._flash_ends: dict[int, int] = {}

    @property
    def flashing(self) -> set[int]:
        """The ids of the creatures that flash because they were just hit."""
        return set(self._flash_ends)

    def update(self, world: World, events: list[Event]) -> None:
        self._clock = now = self._clock + 1
        self._particles.tick()
        self._trails = [trail for trail in self._trails if trail[0] > now]
        self._texts = [n for n in self._texts[-MOST_TEXTS:] if now < n.start_tick + TEXT_TICKS]
        self._flash_ends = {who: until for who, until in self._flash_ends.items() if until > now}
        for event in events:
            self._show_event(world, event)
        self._follow_creatures(world)

    def show_attacks(self, world: World) -> None:
        """Start the effects of the last tick's attacks. Call this once for each game step."""
        for attack_trail in world.attack_trails:
            cells = (cell for cell in attack_trail.cells if world.here.terrain.allows(*cell, CLEAR))
            until = self._clock + TRAIL_TICKS * (1 + (attack_trail.name in TRAILS))
            self._trails += (
                (until, cell, _trail_sprite(world, attack_trail, cell)) for cell in cells
            )
        if world.hits:  # Only the latest blow's numbers are shown, so that they don't pile up.
            self._texts = [each for each in self._texts if not each.is_blow]
        for hit in world.hits:
            self._show_hit(world, hit)

    def draw_particles_and_trails(self, surface: WorldCanvas) -> None:
        self._particles.draw(surface)
        for _, cell, sprite in self._trails:
            draw_sprite(surface, cell, sprite)

    def draw_texts(self, surface: WorldCanvas, busy: set[Point]) -> None:
        """Draw the floating texts, moving each clear of the `busy` tiles and of the other texts."""
        taken = busy.copy()
        for each in reversed(self._texts):
            x = each.x * TILE_WIDTH + 1 - len(each.text) // 2
            columns = range(x // TILE_WIDTH, (x + len(each.text) - 1) // TILE_WIDTH + 1)
            y = each.y + each.rise * (1 + (self._clock - each.start_tick) * 2 // TEXT_TICKS)
            while any((column, y) in taken for column in columns):
                y += each.rise
            taken.update((column, y) for column in columns)
            surface.text(x, y, each.text, style(each.fg, palette.DARK, bold=not each.is_blow))

    def _show_hit(self, world: World, hit: Hit) -> None:
        text = f"{hit.amount or ''} {hit.effectiveness}".strip() + " ×2" * hit.doubled
        if hit.effectiveness == BRACED and not hit.types:
            text = "shielded"
        # The text floats away from the hero, so that it hides neither him nor his way.
        rise = 1 if hit.y > world.hero.y else -1
        fg = palette.EFFECTIVENESS_COLOURS[hit.effectiveness]
        self._texts.append(FloatingText(hit.x, hit.y, rise, text, fg, self._clock, is_blow=True))
        if hit.amount:
            self._flash_ends[hit.id] = self._clock + FLASH_TICKS

    def _follow_creatures(self, world: World) -> None:
        """Keep each text that belongs to a creature with it, for as long as the hero sees it."""
        if any(each.over is not None for each in self._texts):
            seen = {c.id: c for c in world.here.creatures if world.sees(c.x, c.y)}
            self._texts = [
                n if n.over is None else n._replace(x=seen[n.over].x, y=seen[n.over].y)
                for n in self._texts
                if n.over is None or n.over in seen
            ]

    def _add_text(self, x: int, y: int, text: str, fg: Colour, below: bool = False) -> None:
        self._texts.append(FloatingText(x, y, 1 if below else -1, text, fg, self._clock))

    def _show_event(self, world: World, event: Event) -> None:
        match event.kind:
            case "hurt":
                self._add_text(event.x, event.y, f"-{event.what}", HARM_HOT, below=True)
            case "awoke" if world.level.sneaking and (woken := world.creature_at(event.x, event.y)):
                if woken.kind.moves not in AIMLESS:
                    alarm = FloatingText(event.x, event.y, -1, "!", palette.ALARM, self._clock)
                    self._texts.append(alarm._replace(over=woken.id))
            case "killed" | "crumbled" | "shed":
                kind = world.level.tables.creatures[event.what]
                self._burst(event, palette.creature_colour(kind), 8, 0.5)
            case "died":
                self._burst(event, palette.HERO, 14, 0.5, life=20)
            case "spawned" | "vanished" | "appeared" | "followed":
                self._burst(event, palette.FEAR, 8, 0.5)
            case "stairs" | "won":
                self._burst(event, palette.DRAUGHT, 16, 0.5, life=18)
            case "picked_up" if event.what in TREASURES and world.level.roguelike:
                gold = TREASURES[event.what] // POINTS_A_GOLD
                self._add_text(event.x, event.y, f"+{gold} gold", palette.GOLD)
            case "picked_up" if event.what in TREASURES:
                self._add_text(event.x, event.y, f"{TREASURES[event.what]:,}", palette.GOLD)
            case "picked_up" | "grew" | "chose":
                thing = flask_called(world, event.what) or event.what or "bombs"
                self._burst(event, thing_sprite(world, thing).fg, 6, 0.35)
            case "used":
                self._burst(event, thing_sprite(world, event.what).fg, 10, 0.5)
                self._add_text(event.x, event.y, event.what, palette.WHITE)
            case "blocked":
                self._add_text(event.x, event.y, "blocked", palette.SPARK, below=True)
            case "robbed":
                self._add_text(event.x, event.y, f"-{event.amount} gold", palette.GOLD)
            case "afflicted" if event.what in ANNOUNCED and world.sees(event.x, event.y):
                self._add_text(event.x, event.y, event.what, BADGES[event.what][1])
            case "shattered":
                self._burst(event, palette.SPARK, 14, 0.7)
            case "flared":
                self._burst(event, palette.ALARM, 20, 0.9)
            case "teleported" | "hunted":
                self._burst(event, palette.FEAR, 16, 0.5, life=18)
            case "burst":
                for cell in blast_cells(world, (event.x, event.y)):
                    self._scatter(cell, "█▓▒░", HARM_HOT, 0)
            case "opened":
                for cell in world.cavern.tile_groups.get((event.x, event.y), ()):
                    fg = palette.GOLD if event.what == GATE else palette.DUST
                    self._scatter(cell, "▒░·", fg, -0.05)

    def _burst(self, at: Event, fg: Colour, count: int, speed: float, life: int = 8) -> None:
        self._particles.burst(at.x * TILE_WIDTH, at.y, fg, count, speed, life)

    def _scatter(self, cell: Point, glyphs: str, fg: Colour, rise: float) -> None:
        for column in range(cell[0] * TILE_WIDTH, (cell[0] + 1) * TILE_WIDTH):
            self._particles.add(Particle(column, cell[1], 0, rise, glyphs, fg, 10))


def _trail_sprite(world: World, attack_trail: AttackTrail, cell: Point) -> Sprite:
    name, way = attack_trail.name, attack_trail.direction
    weapon = world.level.tables.weapons.get(name)
    if weapon is None and name == "dart":
        return _line(way)
    if weapon is None:
        return TRAILS.get(name) or THROWN.get(name) or Sprite("××", palette.ALARM, HARM_BACKING)
    if weapon.element not in ("", FIRE) and world.level.elements:
        return TRAILS[weapon.element]
    if weapon.damage[ELEMENTAL].number and weapon.flight:
        return LIGHTNING
    if weapon.shape == "sweep" or (world.traits.has("whirl") and not weapon.flight):
        direction = bearing(cell[0] - attack_trail.origin[0], cell[1] - attack_trail.origin[1])
        return Sprite(ARCS[direction], palette.HERO)
    if weapon.family == "blunt":
        return Sprite("✦✦", palette.HERO)
    return _line(way)


def _line(way: Point) -> Sprite:
    return Sprite(LINES.get(way) or LINES[-way[0], -way[1]], palette.HERO)

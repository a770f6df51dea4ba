"""Particle effects, such as sparks, dust and spray, for the game's events."""

from textquest.canvas.colour import Colour
from textquest.canvas.particles import MOST_PARTICLES, Particle, Particles
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.game import Event
from textquest.games.crystal.rules.bombs import burst_cells
from textquest.games.crystal.rules.level import HEART
from textquest.games.crystal.rules.terrain import GATE
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens import palette


class Effects:
    def __init__(self) -> None:
        self._particles = Particles()

    def update(self, world: World, events: list[Event]) -> None:
        self._particles.tick()
        for event in events:
            self._react(world, event)

    def draw(self, surface: WorldCanvas) -> None:
        self._particles.draw(surface)

    def _react(self, world: World, event: Event) -> None:
        match event.kind:
            case "killed":
                self._burst(event, palette.WEAPON, 6, 0.4)
            case "hit":
                self._burst(event, palette.WEAPON, 3, 0.3, life=4)
            case "ricochet":
                self._burst(event, palette.DUST, 3, 0.3, life=4)
            case "blocked":
                self._burst(event, palette.WEAPON, 6, 0.8, life=5)
            case "exposed":
                self._burst(event, palette.WARD, 16, 0.9, life=12)
            case "enraged":
                for ring in (1, 2):
                    self._burst(event, palette.FURY, 12 * ring, 0.5 * ring, life=24)
            case "hurt":
                self._burst(event, palette.HERO, 4, 0.4, life=6)
            case "died":
                self._burst(event, palette.HERO, 12, 0.7, life=12)
            case "boss_defeated" | "won":
                for ring, fg in enumerate((palette.FLASH, palette.CRYSTAL[3], palette.SHARD), 1):
                    self._burst(event, fg, 8 * ring, 0.3 * ring, life=24)
            case "picked_up":
                fg = palette.HEART if event.what == HEART else palette.SHARD
                self._particles.add(Particle(event.x, event.y, 0, -0.25, "·˙", fg, 8))
            case "entered":
                self._particles.clear()
            case "burst":
                for x, y in burst_cells(event.x, event.y):
                    self._particles.add(Particle(x, y, 0, 0, "█▓▒░", palette.WEAPON, 8))
            case "opened":
                barrier = next(b for b in world.map.barriers if (event.x, event.y) in b.cells)
                fg, fall = palette.DUST, -0.3 if event.what == GATE else 0.2
                for x, y in sorted(barrier.cells)[: MOST_PARTICLES // 2]:
                    self._particles.add(Particle(x, y, 0, fall, "▒░·", fg, 12))
            case "crumbled":
                for slab in (s for s in world.slabs if (s.x, s.y) == (event.x, event.y)):
                    for x in range(slab.x, slab.x + slab.width, 2):
                        self._particles.add(Particle(x, slab.y, 0, 0.4, "▘·", palette.SPRAY, 10))
            case "switched":
                self._burst(event, palette.BRASS, 8, 0.5)
            case "mended":
                self._particles.add(Particle(event.x, event.y, 0, -0.2, "·˙", palette.HEART, 14))
            case "vanished" | "appeared":
                self._burst(event, palette.PORTAL, 14, 0.7, life=10)
            case "portal" | "summoned" | "boost":
                self._burst(event, palette.PORTAL, 8, 0.45)
            case "splash":
                self._spread(event.x, event.y, "≈~", palette.SPRAY, life=12)
                self._spread(event.x, event.y - 1, "˙·", palette.SPRAY, life=6)
            case "land" | "slam" | "sprung":
                self._spread(event.x, event.y, ".", palette.DUST, 10 if event.what else 4)

    def _burst(self, at: Event, fg: Colour, count: int, speed: float, life: int = 8) -> None:
        self._particles.burst(at.x, at.y, fg, count, speed, life)

    def _spread(self, x: int, y: int, glyphs: str, fg: Colour, life: int) -> None:
        for side in (-1, 1):
            self._particles.add(Particle(x + side, y, side * 0.3, 0, glyphs, fg, life))

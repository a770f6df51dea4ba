"""Sparks and dust. They use their own random generator, so they never affect a game's."""

import math

from attrs import define

from textquest.canvas.colour import Colour
from textquest.canvas.world_canvas import WorldCanvas
from textquest.core.rng import Rng

MOST_PARTICLES = 200


@define
class Particle:
    x: float
    y: float
    dx: float
    dy: float
    glyphs: str  # The particle shows these in turn as it ages.
    fg: Colour
    life: int
    age: int = 0


class Particles:
    def __init__(self) -> None:
        self._rng = Rng(0)
        self._alive: list[Particle] = []

    def add(self, particle: Particle) -> None:
        self._alive.append(particle)

    def burst(self, x: int, y: int, fg: Colour, count: int, speed: float, life: int = 8) -> None:
        start = self._rng.below(360)
        for number in range(count):
            angle = math.radians(start + 360 * number / count)
            # A cell is twice as tall as it is wide.
            dx, dy = speed * math.cos(angle), speed * math.sin(angle) / 2
            self.add(Particle(x, y, dx, dy, "·", fg, life))

    def clear(self) -> None:
        self._alive.clear()

    def tick(self) -> None:
        for particle in self._alive:
            particle.x += particle.dx
            particle.y += particle.dy
            particle.age += 1
        self._alive = [p for p in self._alive[-MOST_PARTICLES:] if p.age < p.life]

    def draw(self, surface: WorldCanvas) -> None:
        for particle in self._alive:
            glyph = particle.glyphs[particle.age * len(particle.glyphs) // particle.life]
            surface.stamp(round(particle.x), round(particle.y), glyph, particle.fg, bold=False)

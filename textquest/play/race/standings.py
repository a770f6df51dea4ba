"""How a run does in a race, and the order of the racers."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from textquest.core.text import exact_time
from textquest.kit import G, Kit
from textquest.play.board_rules import BoardRules
from textquest.play.ghosts import HeroPlace
from textquest.playthrough import Playthrough

# A run is out when it has ended short of the finish.
State = Literal["finished", "racing", "out", "left"]


class Standing(NamedTuple):
    name: str
    state: State = "racing"
    ticks: int = 0  # A race goes by the game's own time, so that lag and pauses cost nothing.
    depth: int = 0
    assisted: bool = False

    @property
    def order(self) -> tuple[int, ...]:
        """A key that sorts the winner first. A slowed game comes after those at full speed."""
        if self.state == "finished":
            return 0, self.assisted, self.ticks
        return ("racing", "out", "left").index(self.state) + 1, -self.depth, self.ticks

    @property
    def text(self) -> str:
        if self.state == "finished":
            return exact_time(self.ticks) + " assisted" * self.assisted
        return f"out at depth {self.depth}" if self.state == "out" else self.state


def state_of(kit: Kit[G], game: G, depths: int) -> State:
    """Return how a game stands in a race to the stairs of `depths`, or to its level's end."""
    depth = kit.depth(game)
    if game.status == "won" and (depth or 0) >= depths:
        return "finished"
    return "out" if game.status == "lost" and depth else "racing"


class Trail:
    """The hero's place after each tick of a race."""

    def __init__(self) -> None:
        self.places: list[HeroPlace] = []
        self._latest = (0, 0)

    def add(self, rules: BoardRules[G], game: G) -> None:
        """Add the hero's place, unless no time has passed, as at a retry."""
        place = rules.hero_place(game)
        if game.tick and self._latest != (place.depth, game.tick):
            self._latest = place.depth, game.tick
            self.places.append(place)


def run_race(
    rules: BoardRules[G],
    name: str,
    first: G,
    entries: Iterable[str],
    depths: int,
    on_step: Callable[[], object],
) -> tuple[Standing, list[HeroPlace]]:
    """Play a run's entries until its race is over, and return its standing and its trail."""
    kit, trail = rules.kit, Trail()
    run = Playthrough(kit, first)
    for entry in entries:
        on_step()
        run.play(entry)
        trail.add(rules, run.game)
        if state_of(kit, run.game, depths) != "racing":
            break
    state: State = "finished" if state_of(kit, run.game, depths) == "finished" else "out"
    return Standing(name, state, len(trail.places), kit.depth(run.game) or 0), trail.places

"""The records of a race that the server and the players' processes share."""

from typing import NamedTuple

from textquest.core.errors import BadRequest, match_name
from textquest.core.game import Setup
from textquest.games import LISTINGS
from textquest.remote.boards.records import games_with_boards, rules_of

KIND = "race"  # This is the kind of a race's `Invitation`.
ANY_ROOM, NEW_ROOM = "", "new"  # A player may ask for these in place of a room's id.
MAX_RACERS = 8
USUAL_DEPTHS, MAX_DEPTHS = 2, 12


class Course(NamedTuple):
    """What is to be raced: a level, or the first depths of an endless run."""

    game: str
    level: str
    difficulty: str = "normal"
    depths: int = 0  # This is 0 for a level.
    seed: str = ""  # Without one, each race gets a new seed.

    @property
    def title(self) -> str:
        if self.depths:
            return f"the caverns to depth {self.depths}"
        mode = f" on {self.difficulty}" * (self.difficulty != "normal")
        return f"{LISTINGS[self.game].title} {self.level}{mode}"

    def checked(self) -> "Course":
        """Return the course, or raise the reason that it can't be raced."""
        kit = rules_of(self.game).kit
        is_endless = self.level in kit.generated_ids
        if self.level not in levels_to_race(self.game) or bool(self.depths) != is_endless:
            raise BadRequest("that level can't be raced")
        if not 0 <= self.depths <= MAX_DEPTHS or (self.seed and not is_endless):
            raise BadRequest("that course can't be raced")
        difficulty = match_name("difficulty", self.difficulty, kit.difficulties)
        seed = self.seed and str(rules_of(self.game).read_seed(self.seed[:40]))
        return self._replace(game=kit.name, difficulty=difficulty, seed=seed)

    def setup(self, seed: int) -> Setup:
        setup = Setup(self.game, self.level, seed, self.difficulty)
        return rules_of(self.game).kit.endless_setup(setup, None, None) if self.depths else setup


class Room(NamedTuple):
    """A race that has not started, as those in it see it."""

    id: str
    course: Course
    names: list[str]
    awaited: list[str]  # A rematch starts by itself once these have joined it or gone.


class StartOrder(NamedTuple):
    id: str
    course: Course
    seed: int
    rivals: list[str]
    seconds: int


def levels_to_race(game: str) -> list[str]:
    rules = rules_of(game)
    return [*(rules.kit.level_ids() if rules.can_race_levels else ()), *rules.kit.generated_ids]


def first_courses() -> list[Course]:
    """Return the course that is first offered for each game that can be raced."""
    firsts = ((game, level) for game in games_with_boards() for level in levels_to_race(game)[:1])
    return [
        Course(game, level, depths=USUAL_DEPTHS * (level in rules_of(game).kit.generated_ids))
        for game, level in firsts
    ]

"""A run in progress, which goes on through retries, towns and levels."""

from copy import copy
from typing import Generic, NamedTuple, Self

from textquest.core.errors import IllegalAction
from textquest.core.game import Event, Json
from textquest.core.replay import NEXT_LEVEL, RETRY, RUN_ENTRIES, TO_TOWN
from textquest.core.town import Town
from textquest.kit import G, Kit

IN_TOWN = "town"


class LevelResult(NamedTuple):
    level: str
    status: str
    ticks: int  # This counts every attempt at the level.
    score: int
    password: str | None  # A win earns this password, which starts the next level.


class Playthrough(Generic[G]):
    """A run that is played by entries: actions, commands in town, and the `RUN_ENTRIES`."""

    def __init__(self, kit: Kit[G], game: G) -> None:
        self.kit = kit
        self.town: Town | None = None
        self.game = game  # In town, this is the game that the party came from.
        self._finished: tuple[LevelResult, ...] = ()
        self._failed_ticks = 0  # Earlier attempts at this level took this long.
        self._uncarried_score = 0  # Earlier levels scored this much that they didn't hand on.

    @property
    def status(self) -> str:
        return IN_TOWN if self.town else self.game.status

    @property
    def level(self) -> str:
        return (self.town or self.game.setup).level

    @property
    def levels_reached(self) -> set[str]:
        """The levels that have been begun and, in town, the one ahead."""
        return {*(result.level for result in self._finished), self.game.setup.level, self.level}

    @property
    def score(self) -> int:
        """The total of all the run's levels."""
        return self._uncarried_score + self.game.score

    @property
    def can_go_on(self) -> bool:
        """Whether `NEXT_LEVEL` can be played."""
        return not self._why_not_next()

    @property
    def password(self) -> str | None:
        """The password that resumes the run: this level's or, after a win, the next one's."""
        game, kit = self.game, self.kit
        if not kit.campaign_of(game.setup):
            return None
        return kit.password(kit.next_setup(game) if game.status == "won" else game.setup)

    def is_over_for(self, entry: str) -> bool:
        """Return whether the game has ended, so that a repeated action stops early."""
        return not self.town and self.game.status != "playing" and entry not in RUN_ENTRIES

    def clone(self) -> Self:
        run = copy(self)
        run.game, run.town = self.game.clone(), self.town and self.town.clone()
        return run

    def play(self, entry: str) -> list[Event]:
        """Play any entry. An illegal one raises `IllegalAction` and changes nothing."""
        if entry == RETRY:
            self.game = self.require_game().retry()
        elif entry == NEXT_LEVEL:
            self._go_on()
        elif entry == TO_TOWN:
            if self.town or self.game.tick:
                raise IllegalAction("the party can turn back to town only before its first move")
            self.town = self.kit.town_before(self.game)
        else:
            return self.step(entry)
        return []

    def step(self, action: str) -> list[Event]:
        """Play an action of the game, or a command in town."""
        return (self.town or self.game).step(action) or []

    def outfit_commands(self) -> list[str]:
        """Return the commands with which the expert bot would shop now."""
        if not self.town:
            raise IllegalAction("the party can be outfitted only in town")
        town = self.town.clone()
        town.outfit()
        return town.history[len(self.town.history) :]

    def require_game(self) -> G:
        if self.town:
            raise IllegalAction("the party is in town, and sets out on `next`")
        return self.game

    def results(self) -> list[LevelResult]:
        """Return how each level has gone so far, ending with the last one that was begun."""
        kit, game = self.kit, self.game
        ticks, password = self._failed_ticks + game.tick, kit.password(kit.next_setup(game))
        latest = LevelResult(game.setup.level, game.status, ticks, game.score, password)
        return [*self._finished, latest]

    def report(self, by_level: bool = False) -> Json:
        """Return the run's outcome as JSON data. A run of one level lists it only `by_level`."""
        game, results = self.game, self.results()
        report = {
            "status": self.status,
            "ticks": sum(result.ticks for result in results),
            "score": self.score,
            "digest": game.digest(),
        }
        depth = self.kit.depth(game)
        if by_level or depth or len(results) > 1:
            report["levels"] = [result._asdict() for result in results]
        return report | ({"depth": depth} if depth else {})

    def _why_not_next(self) -> str:
        game = self.game
        if self.town:
            return ""
        if game.status == "playing":
            return "the level is still being played"
        if game.status != "won":
            return "" if self.kit.has_town else "only a win leads on; the level must be retried"
        return "" if self.kit.next_setup(game) else "that was the last level"

    def _go_on(self) -> None:
        """Go to town after any ending, set out from town, or else start the next level."""
        kit, game = self.kit, self.game
        if problem := self._why_not_next():
            raise IllegalAction(problem)
        if self.town:
            self._enter(self.town.set_out(game.setup.seed))  # type: ignore[arg-type]
        elif kit.has_town:
            self.town = kit.town_after(game)
        elif setup := kit.next_setup(game):
            self._enter(kit.begin(setup))

    def _enter(self, game: G) -> None:
        if self.game.status == "won":
            self._finished, self._failed_ticks = tuple(self.results()), 0
        else:
            self._failed_ticks += self.game.tick
        if self.game.status != "lost":  # A party that is wiped out loses what it had gathered.
            self._uncarried_score += self.game.score - game.score
        self.game, self.town = game, None

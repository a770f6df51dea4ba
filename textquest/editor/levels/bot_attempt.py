"""A bot's attempt to win a level, which answers the editor's question "Can it be won?"."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, NamedTuple

from textquest.core.game import Bot
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.editor.undo_history import MapSpot
from textquest.kit import G
from textquest.ui.background_jobs import ReportProgress

GIVE_UP_TICKS = 45 * TICKS_PER_SECOND  # The bot gives up after this long without progress.
MAX_TICKS = 30 * 60 * TICKS_PER_SECOND
TRIES = 3  # A bot that dies tries again with another seed.

# Bots keep what they have worked out, so a new attempt waits for a cancelled one to stop.
ONE_BOT_AT_A_TIME = threading.Lock()


class AttemptResult(NamedTuple, Generic[G]):
    start_state: G
    actions: list[str]
    trail: list[MapSpot]
    status: str  # The status is still "playing" if the bot gave up.

    def outcome_text(self) -> str:
        time = clock_time(len(self.actions))
        if self.status == "won":
            return f"Yes. The bot won in {time}. Dots on the map show its way."
        if self.status == "lost":
            return f"Perhaps not. The bot died {TRIES} times, the last of them after {time}."
        return f"Perhaps not. The bot found no way on, and gave up after {time}."


class BotAttempt(ABC, Generic[G]):
    goal: MapSpot
    map_names: list[str]

    @abstractmethod
    def begin(self, seed: int, report: ReportProgress) -> tuple[G, Bot]: ...

    @abstractmethod
    def hero_spot(self, game: G) -> MapSpot:
        """Return the map cell that the hero is in."""

    @abstractmethod
    def achievements(self, game: G) -> Hashable:
        """Return the hero's gains, such as keys. A new pair of place and gains is progress."""

    def run(self, report: ReportProgress) -> AttemptResult[G]:
        with ONE_BOT_AT_A_TIME:
            for seed in range(TRIES):
                attempt = self._attempt(*self.begin(seed, report), report, "again " * bool(seed))
                if attempt.status != "lost":
                    break
        return attempt

    def _attempt(self, game: G, bot: Bot, report: ReportProgress, again: str) -> AttemptResult[G]:
        first, actions, trail = game.clone(), list[str](), [self.hero_spot(game)]
        states_seen, entrances = set[Hashable](), dict[int, MapSpot]()
        last_advance, fraction = 0, 0.0
        while game.status == "playing" and game.tick < min(last_advance + GIVE_UP_TICKS, MAX_TICKS):
            spot = trail[-1]
            entrances.setdefault(spot.map_index, spot)
            fraction = max(fraction, self._fraction_done(spot, entrances))
            name = self.map_names[spot.map_index]
            report(fraction, f"Playing {again}in {name}, {clock_time(game.tick)}")
            actions.append(bot.act(game))
            game.step(actions[-1])
            trail.append(self.hero_spot(game))
            if (state := (trail[-1], self.achievements(game))) not in states_seen:
                states_seen.add(state)
                last_advance = game.tick
        return AttemptResult(first, actions, trail, game.status)

    def _fraction_done(self, spot: MapSpot, entrances: dict[int, MapSpot]) -> float:
        """Estimate progress from the maps entered and, on the goal's map, the goal's distance."""

        def distance(start: MapSpot) -> int:
            return abs(start.x - self.goal.x) + abs(start.y - self.goal.y) + 1

        nearness = 1 - distance(spot) / distance(entrances[spot.map_index])
        is_goal_map = spot.map_index == self.goal.map_index
        return (len(entrances) - 1 + nearness * is_goal_map) / len(self.map_names)

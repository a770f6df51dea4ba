"""One episode: a level or a campaign, with its rewards and its recording."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from textquest.api_files import save_replay
from textquest.arrays import ArrayEncoder
from textquest.core.game import Event, Game, Json
from textquest.core.replay import NEXT_LEVEL, RETRY
from textquest.games import load_kit
from textquest.playthrough import Playthrough
from textquest.recorder import RunRecorder
from textquest.store.atomic_files import folder_locked, unused_path
from textquest.store.replay_files import SUFFIX

FINAL_REWARDS = {"won": 10.0, "lost": -10.0, "left": -10.0}


class EpisodeSettings(NamedTuple):
    campaign: bool
    retries: int  # A campaign allows this many deaths in each level.
    progress_reward: float  # This is paid for each cell nearer to the goal.
    folder: Path | None  # Replays are written here.
    ends_at_win: bool = False  # An endless run stops at the depth that wins it.


class Episode:
    def __init__(self, game: Game, encoder: ArrayEncoder[Any], settings: EpisodeSettings) -> None:
        self._encoder, self._settings = encoder, settings
        kit = load_kit(game)
        self._recorder = RunRecorder(kit, game) if settings.folder else None
        self.run = self._recorder.run if self._recorder else Playthrough(kit, game)
        self._play = (self._recorder or self.run).play
        self._levels_won = self._deaths = self._level_steps = 0
        self._paid = self._total_reward()

    def hold(
        self, action: str, ticks: int, on_tick: Callable[[Game, list[Event]], None] | None
    ) -> list[Event]:
        """Play an action for some ticks, or until the game ends. Return what the bot observes."""
        game, events = self.run.game, []
        step = (self._recorder or game).step
        for tick in range(ticks):
            if tick:
                action = self._encoder.held_action(game, action)
            if latest := step(action):
                events += game.observe_events(latest)
            if on_tick:
                on_tick(game, latest)
            if game.status != "playing":
                break
        return events

    def end_step(self) -> float:
        """Take a campaign on past a level's end, if it can go on, and return the step's reward."""
        self._level_steps += 1
        status = self.run.game.status
        if status == "playing":
            return self._unpaid_reward()
        reward = self._unpaid_reward() + FINAL_REWARDS[status]
        self._levels_won += status == "won"
        self._deaths = 0 if status == "won" else self._deaths + 1
        if self._settings.campaign and self._go_on():
            self._level_steps = 0
            # A retry takes back what the lost attempt earned, or dying could be made to pay.
            change = self._unpaid_reward()
            reward += 0 if status == "won" else change
        return reward

    def info(self) -> Json:
        game = self.run.game
        return {
            "level": game.setup.level,
            "status": game.status,
            "score": self.run.score,
            "tick": game.tick,
            "level_steps": self._level_steps,
            "levels_won": self._levels_won,
            "is_success": game.status == "won",  # Stable-Baselines3 logs this as the success rate.
        }

    def save(self) -> None:
        """Write the episode's replay once, if it is being recorded and anything was played."""
        recorder, self._recorder = self._recorder, None
        if recorder and recorder.steps and (folder := self._settings.folder):
            setup = recorder.first.setup
            path = folder / f"{Path(setup.level).stem}.seed{setup.seed}{SUFFIX}"
            with folder_locked(path):  # Environments in other processes may share the folder.
                save_replay(recorder, unused_path(path))

    def _go_on(self) -> bool:
        """Start the next level, or the same one after a loss. Return whether that was allowed."""
        run = self.run
        if self._deaths > self._settings.retries:
            return False
        if self._settings.ends_at_win and run.kit.wins_run(run.game):
            return False
        if run.can_go_on:
            self._play(NEXT_LEVEL)
            if run.town:
                for entry in (*run.outfit_commands(), NEXT_LEVEL):
                    self._play(entry)
        elif self._deaths and run.kit.depth(run.game) is None:
            self._play(RETRY)
        return run.status == "playing"

    def _unpaid_reward(self) -> float:
        before, self._paid = self._paid, self._total_reward()
        return self._paid - before

    def _total_reward(self) -> float:
        game, rate = self.run.game, self._settings.progress_reward
        total = self._encoder.total_reward(game)
        return total - rate * self._encoder.goal_distance(game) if rate else total

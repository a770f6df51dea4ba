"""Q-learning in a table: it learns to gather the shards on the first stretch of Crystal 1-1.

Needs the extra `gym`. Prints the mean return of each batch of episodes.
"""

import random
import sys
from collections import defaultdict
from statistics import mean
from typing import Any

import gymnasium

import textquest

MOVES = ("right", "right+jump", "left", "jump")
BATCHES, EPISODES = 6, 100
RATE, DISCOUNT = 0.9, 0.98
INITIAL_VALUE = 0.5  # A hopeful value for untried moves makes the hero explore.

State = tuple[int, ...]
Table = defaultdict[State, list[float]]


def state_of(observation: dict[str, Any]) -> State:
    """Return the hero's position and whether he is in the air."""
    x, y, _, _, jump, fall = observation["hero"][:6].tolist()
    return x, y, bool(jump or fall)


def episode(
    env: gymnasium.Env[Any, Any], table: Table, rng: random.Random, exploration: float
) -> float:
    """Play one episode, update the table from it, and return its total reward."""
    numbers = [textquest.legend("crystal")["actions"].index(move) for move in MOVES]
    state = state_of(env.reset(seed=rng.getrandbits(32))[0])
    steps, over = [], False
    while not over:
        values = table[state]
        best = [move for move, value in enumerate(values) if value == max(values)]
        move = rng.randrange(len(MOVES)) if rng.random() < exploration else rng.choice(best)
        observation, reward, terminated, truncated, _ = env.step(numbers[move])
        state, over = state_of(observation), terminated or truncated
        steps.append((values, move, float(reward), [0.0] if terminated else table[state]))
    # Last step first, so that one episode carries a reward all the way back to the start.
    for values, move, gain, following in reversed(steps):
        values[move] += RATE * (gain + DISCOUNT * max(following) - values[move])
    return sum(gain for _, _, gain, _ in steps)


def main(seed: int) -> None:
    name = "textquest.bots.gym:textquest/Crystal-v0"
    env = gymnasium.make(name, level="1-1", frame_skip=6, max_episode_steps=30)
    table: Table = defaultdict(lambda: [INITIAL_VALUE] * len(MOVES))
    rng = random.Random(seed)
    for batch in range(BATCHES):
        exploration = 1.0 if batch == 0 else 0.05 / batch  # The first batch is pure chance.
        returns = [episode(env, table, rng, exploration) for _ in range(EPISODES)]
        print(f"episodes {(batch + 1) * EPISODES:3}  mean return {mean(returns):.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)

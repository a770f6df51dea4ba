"""Making the Gymnasium environments, and reading their actions and rewards."""

import warnings

import gymnasium
from gymnasium.utils.env_checker import check_env


def name_of(game):
    return f"textquest.bots.gym:textquest/{game.capitalize()}-v0"


def make(game, **options):
    return gymnasium.make(name_of(game), **options)


def started(game, **options):
    (env := make(game, **options)).reset(seed=0)
    return env


def number_of(env, action):
    return next(number for number, each in env.unwrapped.choices.items() if each == action)


def health(game, view):
    """Return the reward that docs/bots.md gives for the health in an observation."""
    if game == "tactics":
        heroes, enemies = (view[side] for side in ("heroes", "actors"))
        return sum(h["hp"] / h["max_hp"] for h in heroes) - sum(
            e["hp"] / e["max_hp"] for e in enemies
        )
    return 0.1 * view["hero"]["hearts"] if game == "crystal" else 0.05 * view["hero"]["hp"]


def passes_check_env(env, **options):
    """Run Gymnasium's checker, with its warnings as errors."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped, **options)
    return True

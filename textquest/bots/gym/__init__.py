"""The games as Gymnasium environments. Importing this registers each game, mode and task."""

from textquest.bots.missing_extra import needs_extra
from textquest.games import LISTINGS, load_kit
from textquest.kit import TASK_PREFIX

with needs_extra("gym"):
    import gymnasium
    from gymnasium.envs.registration import WrapperSpec

    from textquest.bots.gym.environment import TextquestEnv

__all__ = ["TextquestEnv"]

EPISODE_STEPS = 4_500  # At four ticks a step, this is ten minutes.
TASK_STEPS = 128
TASK_VIEW = (13, 11)
TIME_LIMIT = WrapperSpec("limit_each_level", f"{__name__}.time_limit:limit_each_level", {})


def _register(name: str, steps: int, **arguments: object) -> None:
    gymnasium.register(
        f"textquest/{name.title()}-v0",
        entry_point=f"{__name__}:TextquestEnv",
        max_episode_steps=steps,
        additional_wrappers=(TIME_LIMIT,),
        kwargs=arguments,
    )


for _game in LISTINGS:
    _register(_game, EPISODE_STEPS, game=_game)
    _kit = load_kit(_game)
    for _level in _kit.generated_ids:
        _register(_level, EPISODE_STEPS, game=_game, level=_level, campaign=True, whole_run=True)
    for _task in _kit.task_ids:
        _register(
            f"{_game}-{_task.removeprefix(TASK_PREFIX)}",
            TASK_STEPS,
            game=_game,
            level=_task,
            view=TASK_VIEW,
            scaled=True,
            **_kit.task_options,
        )

"""Print how often the expert and random play win each training task, within its limit of steps."""

import click
import gymnasium
from gymnasium.envs.registration import EnvSpec

import textquest.bots.gym
from textquest.bots import make_bot, play
from textquest.kit import TASK_PREFIX


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--seeds", default=200, show_default=True, help="Play this many seeds, from 0.")
def main(names: tuple[str, ...], seeds: int) -> None:
    click.echo(f"{'Task':<32}{'Expert':>8}{'Random':>8}  The expert's losses")
    for name, spec in gymnasium.registry.items():
        wanted = not names or any(part.lower() in name.lower() for part in names)
        if is_task(spec) and wanted:
            env = gymnasium.make(name, arrays=["grid"])
            lost = [seed for seed in range(seeds) if not expert_wins(env, seed)]
            lucky = sum(random_play_wins(env, seed) for seed in range(seeds))
            click.echo(f"{name:<32}{1 - len(lost) / seeds:8.1%}{lucky / seeds:8.1%}  {lost[:10]}")


def is_task(spec: EnvSpec) -> bool:
    return spec.namespace == "textquest" and spec.kwargs.get("level", "").startswith(TASK_PREFIX)


def expert_wins(env: gymnasium.Env[object, object], seed: int) -> bool:
    env.reset(seed=seed)
    game = env.get_wrapper_attr("game")
    ticks = textquest.bots.gym.TASK_STEPS * env.get_wrapper_attr("frame_skip")
    return bool(play(game, make_bot(game, "expert", seed), ticks).game.status == "won")


def random_play_wins(env: gymnasium.Env[object, object], seed: int) -> bool:
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    terminated = truncated = False
    while not (terminated or truncated):
        *_, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
    return bool(info["is_success"])


if __name__ == "__main__":
    main()

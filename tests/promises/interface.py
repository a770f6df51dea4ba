"""Everything that a program may rely on, a line for each fact.

Run as `python -m tests.promises.interface`, it prints the lines that `interface.txt` should hold.
"""

import inspect
import json
import tempfile
import zlib

import click
import gymnasium

import textquest
import textquest.bots
import textquest.bots.gym
from tests.support.commands import run
from textquest import cli
from textquest.api_files import LoadedReplay
from textquest.bots import pipe
from textquest.core.game import Setup
from textquest.games import LISTINGS, load_kit
from textquest.store.built_in_content import built_in_path

# Whatever else these classes have is internal.
METHODS = {
    textquest.Game: ("legal_actions", "step", "observe", "clone", "retry", "digest"),
    textquest.Town: ("legal_actions", "step", "observe", "clone", "outfit", "set_out"),
    textquest.Recorder: ("__init__", "step", "retry", "next_level", "outfit", "rewind", "play"),
    LoadedReplay: ("start", "__iter__"),
    textquest.bots.RandomBot: ("__init__", "act"),
    textquest.bots.Bot: ("act",),
    textquest.bots.gym.TextquestEnv: ("__init__", "reset", "step", "render", "action_masks"),
}
ATTRIBUTES = {
    "game": ("status", "tick", "score", "setup"),
    "setup": ("game", "level", "seed", "difficulty"),
    "town": ("level",),
    "recorder": ("game", "town"),
    "replay": ("actions",),
}


def parameters(name, function):
    yield f"python {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            where = "keyword" if each.kind is each.KEYWORD_ONLY else f"place {place}"
            default = "" if each.default is each.empty else f"={each.default!r}"
            yield f"python {name}({each.name}{default}) {where}"


def python_names():
    for module in (textquest, textquest.bots):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(thing):
                yield from parameters(full, thing)
            else:
                yield f"python {full}"
                if issubclass(thing, textquest.TextquestError):
                    yield f"python {full} is a TextquestError"
    for owner, names in METHODS.items():
        for name in names:
            yield from parameters(f"{owner.__name__}.{name}", getattr(owner, name))
    for place, field in enumerate(textquest.Event._fields):
        yield f"python Event.{field} place {place}"
    yield f"python Event.amount={textquest.Event.amount}"
    game, town = textquest.new_game("tactics"), textquest.new_town("tactics")
    examples = {"game": game, "setup": game.setup, "town": town}
    examples["recorder"] = textquest.Recorder(game)
    examples["replay"] = textquest.load_replay(built_in_path("crystal", "solutions", "1-1.replay"))
    for owner, names in ATTRIBUTES.items():
        yield from (f"python {owner}.{name}" for name in names if hasattr(examples[owner], name))


def commands(command=cli.textquest, path="textquest"):
    yield f"command {path}"
    for each in command.params:
        if isinstance(each, click.Argument):
            many = "..." if each.nargs < 0 else ""
            yield f"command {path} {each.name.upper()}{many}{' required' * each.required}"
            continue
        takes = "" if each.is_flag else " VALUE..." if each.multiple else " VALUE"
        for flag in each.opts:
            yield f"command {path} {flag}{takes}{' required' * each.required}"
            if each.envvar:
                yield f"variable {each.envvar} for {flag}"
            yield from (f"choice {flag} {name}" for name in getattr(each.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def keys(data):
    """Those of an object, or of the first in a list."""
    return list(data[0] if isinstance(data, list) else data)


def printed_json():
    password = load_kit("crystal").password(Setup("crystal", "1-2"))
    solution = str(built_in_path("crystal", "solutions", "1-1.replay"))
    scores = [f"{name}=10" for name in ("S", "St", "D", "A", "I", "W", "E", "Em", "C", "Ap")]
    for name, arguments in {
        "levels": ["crystal"],
        "password": [password],
        "check": [solution],
        "replay": [solution, "--verify"],
        "bot": ["crystal", "--bot", "random", "--max-steps", "1"],
        "chargen npc": [],
        "chargen factors": scores,
        "chargen enter": ["Bran", *(f"{score}x2" for score in scores)],
    }.items():
        with tempfile.TemporaryDirectory() as saves:
            result = run(*name.split(), *arguments, "--json", env={"TEXTQUEST_SAVES": saves})
        yield from (f"json {name} {key}" for key in keys(json.loads(result.stdout)))


def games():
    yield from (f"pipe request {name}" for name in (*pipe.REQUESTS, *pipe.SETTINGS))
    for name in LISTINGS:
        kit = load_kit(name)
        yield from (f"level {name} {level}" for level in (*kit.built_in_ids(), *kit.task_ids))
        yield from (f"difficulty {name} {each}" for each in kit.difficulties)
        yield from (f"bot {name} {each}" for each in kit.bots())
        state = pipe.Pipe(name, {}).state()
        yield from (f"pipe answer {key}" for key in state)
        yield from (f"observation {name} {key}" for key in state["observation"])
        yield from (f"legend {name} {key}" for key in textquest.legend(name))


def environments():
    for name, spec in gymnasium.registry.items():
        if spec.namespace == "textquest":
            env = gymnasium.make(name)
            count = getattr(env.action_space, "nvec", None)
            yield f"gym {name} has {env.action_space.n if count is None else count} actions"
            yield from (f"gym {name} {key} {s.shape}" for key, s in env.observation_space.items())
            if spec.kwargs.get("whole_run"):
                actions = " ".join(textquest.legend(spec.kwargs["game"])["endless_actions"])
                yield f"gym {name} order of actions {zlib.crc32(actions.encode()):08x}"
            if "level" in spec.kwargs:  # A task's other facts are its game's.
                continue
            yield from (f"gym {name} info {key}" for key in env.reset(seed=0)[1])
            # A trained agent knows actions, tiles and kinds only by their numbers.
            legend = textquest.legend(spec.kwargs["game"])
            if actions := legend.get("actions"):
                yield f"gym {name} order of actions {zlib.crc32(' '.join(actions).encode()):08x}"
            for table in (key for key in legend if key.endswith("_numbers")):
                yield from (f"gym {name} {table} {n} {key}" for key, n in legend[table].items())


def interface():
    parts = python_names(), commands(), printed_json(), games(), environments()
    return list(dict.fromkeys(line for part in parts for line in part))


if __name__ == "__main__":
    print("\n".join(interface()))

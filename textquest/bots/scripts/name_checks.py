"""Finding a script's mistyped actions, fields and bots without playing it.

Only what can't be right at any point of the run is refused.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from textquest.bots.bot_file import NO_BOT, BotFile
from textquest.bots.scripts.expectations import INDEX
from textquest.bots.scripts.runner import run_facts
from textquest.bots.scripts.script_file import Script
from textquest.core.errors import IllegalAction, unknown
from textquest.core.game import Game
from textquest.core.replay import RUN_ENTRIES
from textquest.core.toml_lines import normalise_key
from textquest.games import load_kit
from textquest.playthrough import Playthrough

FieldPath = tuple[str, ...]
Fields = dict[FieldPath, set[str]]  # Each path, with 0 for any index, maps to the keys under it.


def check_names(script: Script) -> None:
    """Raise `BadFile` at the first action, field or bot that doesn't exist."""
    kit, fields, checked = load_kit(script.game), known_fields(script.game), {*RUN_ENTRIES}
    for step in script.steps:
        for row, action, _ in step.actions:
            try:
                if action not in checked:
                    kit.check_action(action, script.game.setup)
            except IllegalAction as error:
                raise step.table.error("actions", str(error), row) from None
            checked.add(action)
        if isinstance(step.bot, BotFile) and step.bot.surely_has_no_bot():
            raise step.table.error("bot", f"{step.bot.name}: {NO_BOT}")
        for table, key, path, wanted in step.expectations:
            for whole_path, _ in walk(wanted, path):
                if problem := field_problem(fields, whole_path):
                    raise table.error(key, problem)


def known_fields(game: Game) -> Fields:
    """Return the fields that a run may ever have. Anything may lie under a path that is absent."""
    kit, fields = load_kit(game), defaultdict[FieldPath, set[str]](set)
    town = kit.town_before(game).observe() if kit.has_town else {}
    for path, value in (*walk(run_facts(Playthrough(kit, game))), *walk(town)):
        if value is not None:
            fields[_without_indexes(path)].update(_keys(value))
    for dotted, names in kit.occasional_fields.items():
        fields[tuple(dotted.split("."))].update(names.split())
    return {path: keys for path, keys in fields.items() if "*" not in keys}


def field_problem(fields: Fields, path: FieldPath) -> str:
    """Return why no observation has a field at `path`, or "" if one may."""
    general = _without_indexes(path)
    for depth, key in enumerate(general):
        keys = fields.get(general[:depth])
        if keys is not None and keys.isdisjoint((key, path[depth])):
            what = f"field of {'.'.join(path[:depth])}" if depth else "field"
            return unknown(what, path[depth], sorted(keys or ("min", "max")))
    return ""


def walk(value: object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, object]]:
    """Yield a value and everything within it, each after its path."""
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(inner, (*path, normalise_key(str(key))))


def _keys(value: object) -> Iterable[str]:
    if isinstance(value, dict):
        return map(normalise_key, value)
    return ("0", "count") if isinstance(value, list | str) else ()


def _without_indexes(path: FieldPath) -> FieldPath:
    return tuple("0" if INDEX.fullmatch(key) else key for key in path)

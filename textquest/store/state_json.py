"""Converting a game's state to and from JSON data, and reporting bad data."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from cattrs import BaseValidationError, Converter, global_converter

from textquest.core.errors import BadFile, UnknownName, match_name
from textquest.core.game import Game, Json
from textquest.core.state import added_fields, added_values

WRONG_FIELD = "a field is missing or wrong"


def converter_by_name(what: str, kind: type, kinds: Mapping[str, object]) -> Converter:
    """Return a converter that stores each row of a table, such as a monster, as its name."""
    converter = Converter()
    converter.register_unstructure_hook(kind, lambda row: row.name)
    converter.register_structure_hook(kind, lambda name, _: kinds[match_name(what, name, kinds)])
    return converter


def added_data(game: Game, converter: Converter = global_converter) -> Json:
    """Return the part of a snapshot that holds the added fields, as `core.state` defines them."""
    if not (added := added_values(game)):
        return {}
    types = {path: field.type for path, _, field in added_fields(game)}
    return {"added": {path: converter.unstructure(v, types[path]) for path, v in added.items()}}


def restore_added(game: Game, data: Json, converter: Converter = global_converter) -> None:
    """Set the added fields of `game` from a snapshot. Those that it lacks keep their defaults."""
    known = {path: (record, field) for path, record, field in added_fields(game)}
    try:
        for path, stored in data.get("added", {}).items():
            record, field = known[path]
            setattr(record, field.name, converter.structure(stored, cast(type, field.type)))
    except (AttributeError, KeyError, TypeError):
        raise ValueError(WRONG_FIELD) from None


@contextmanager
def reporting_restore_errors(file: object) -> Iterator[None]:
    """Turn any error in rebuilding a stored game into a `BadFile`."""
    try:
        yield
    except BaseValidationError as errors:
        unknown: BaseException | None = errors.subgroup(UnknownName)
        while isinstance(unknown, BaseExceptionGroup):
            unknown = unknown.exceptions[0]
        cause = str(unknown or WRONG_FIELD)
    except LookupError:
        cause = WRONG_FIELD
    except (BadFile, ValueError) as error:
        cause = str(error)
    else:
        return
    raise BadFile(file, f"the stored game is damaged: {cause}") from None

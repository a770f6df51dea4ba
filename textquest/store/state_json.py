"""Converting a real-time game's state to and from JSON data, and reporting bad data."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cattrs import BaseValidationError, Converter

from textquest.core.errors import BadFile, UnknownName, match_name

WRONG_FIELD = "a field is missing or wrong"


def converter_by_name(what: str, kind: type, kinds: Mapping[str, object]) -> Converter:
    """Return a converter that stores each row of a table, such as a monster, as its name."""
    converter = Converter()
    converter.register_unstructure_hook(kind, lambda row: row.name)
    converter.register_structure_hook(kind, lambda name, _: kinds[match_name(what, name, kinds)])
    return converter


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

"""The base class of game state, from whose fields copies, digests and saves all follow.

To add a field, declare it last in its class, with a default. Its type says how it is copied. It
enters digests and saves only while it differs from its default, so old replays and saves hold.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar, get_args, get_origin

if TYPE_CHECKING:  # The launcher draws before attrs is imported.
    from attrs import Attribute

T = TypeVar("T")
Shared = Annotated[T, "shared"]  # Copies share the value, so replace it and never change it.
Derived = Annotated[T, "derived"]  # It follows from other fields, so it is shared and not stored.
Transient = Annotated[T, "transient"]  # It describes the last step. Copies start with it empty.


class State:
    """A changeable record in a game. Subclasses are attrs classes."""

    __slots__ = ()

    # The first release laid out the fields up to this one in each game's `fingerprint` and
    # snapshot. That layout is frozen, and the fields after this one are the added fields.
    LAST_ORIGINAL_FIELD: ClassVar[str]

    _original: ClassVar[tuple[str, ...]] = ()
    _original_values: ClassVar[Callable[[Any], tuple[Any, ...]]]
    _added: ClassVar[list["Attribute[Any]"]]
    _nested: ClassVar[list[str]]  # These original fields hold further `State` records.

    def copy(self) -> Self:
        """Return an independent copy. Each subclass gets a compiled version of this method."""
        raise TypeError(f"{type(self).__name__} is not an attrs class")

    def original_values(self) -> tuple[Any, ...]:
        return type(self)._original_values(self)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        declared = cls.__attrs_attrs__  # type: ignore[attr-defined]
        if last := vars(cls).get("LAST_ORIGINAL_FIELD"):
            own = [field.name for field in declared if not field.inherited]
            cls._original += tuple(own[: own.index(last) + 1])
            cls._original_values = attrgetter(*cls._original)
        stored = [field for field in declared if _marker(field.type) in ("", "shared")]
        cls._added = [field for field in stored if field.name not in cls._original]
        cls._nested = [f.name for f in stored if f.name in cls._original and _holds_state(f.type)]
        # Bots clone in their inner loops, so the method is compiled, as attrs compiles `__init__`.
        arguments = ", ".join(
            f"{field.alias}=" * field.kw_only + _copy_code(field.type, f"self.{field.name}")
            for field in sorted(declared, key=attrgetter("kw_only"))
        )
        cls.copy = eval(f"lambda self: cls({arguments})", {"cls": cls})  # type: ignore[method-assign]


def added_fields(value: object, path: str = "") -> Iterator[tuple[str, State, "Attribute[Any]"]]:
    """Yield each added field under `value`: its path, such as `world.hero.dash`, and its record."""
    if isinstance(value, State):
        for field in value._added:
            yield path + field.name, value, field
        for name in value._nested:
            yield from added_fields(getattr(value, name), f"{path}{name}.")
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            if item._added or item._nested:
                yield from added_fields(item, f"{path}{index}.")


def added_values(root: object) -> dict[str, Any]:
    """Return the value of each added field under `root` that differs from its default, by path."""
    return {
        path: value
        for path, record, field in added_fields(root)
        if (value := getattr(record, field.name)) != _default(field)
    }


def as_plain_data(value: object) -> object:
    """Return `value` as a digest takes it, with no class names and no fields at their defaults."""
    if isinstance(value, State):
        originals = [getattr(value, name) for name in value._original]
        return as_plain_data([originals, added_values(value)])
    if isinstance(value, dict):
        return as_plain_data(list(value.items()))
    return [as_plain_data(item) for item in value] if isinstance(value, list | tuple) else value


def _default(field: "Attribute[Any]") -> object:
    default: Any = field.default
    return default.factory() if hasattr(default, "factory") else default


def _marker(annotation: Any) -> str:
    return get_args(annotation)[1] if get_origin(annotation) is Annotated else ""


def _holds_state(annotation: Any) -> bool:
    if isinstance(annotation, type):
        return issubclass(annotation, State)
    return any(map(_holds_state, get_args(annotation)))


def _copy_code(annotation: Any, value: str) -> str:
    """Return an expression that copies `value`, which has the type `annotation`."""
    container, parts = get_origin(annotation), get_args(annotation)
    if marker := _marker(annotation):
        return "[]" if marker == "transient" else value
    if container is UnionType:
        copied = _copy_code(parts[0], value)
        return value if copied == value else f"{value} and {copied}"
    if container in (list, tuple, dict, set):
        item = _copy_code(parts[1] if container is dict else parts[0], "item")
        if item == "item":
            return value if container is tuple else f"{value}.copy()"
        if container is dict:
            return f"{{key: {item} for key, item in {value}.items()}}"
        items = f"[{item} for item in {value}]"
        return items if container is list else f"tuple({items})"
    return f"{value}.copy()" if _holds_state(annotation) else value

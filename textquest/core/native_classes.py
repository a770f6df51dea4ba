"""What the classes of compiled modules need as they are imported. Plain modules don't use this.

The build rewrites a copy of each such module to call these. `textquest help architecture` says why.
"""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_):  # Only the compiler reads this decorator's arguments.
        return lambda cls: cls


__all__ = ["Record", "mypyc_attr", "restore_fields"]

# attrs makes these from a class's fields. It also makes `__init__`, but that is compiled.
MADE_BY_ATTRS = [
    "__attrs_attrs__",
    "__attrs_props__",
    "__match_args__",
    "__eq__",
    "__ne__",
    "__hash__",
    "__repr__",
    "__replace__",
    "__setattr__",
    "__delattr__",
    "__getstate__",
    "__setstate__",
]
MADE_BY_NAMED_TUPLE = ["__orig_bases__"]  # cattrs knows a named tuple by this, as it loads a save.


class Record:
    """The base of an attrs class that has no other. Without one, mypyc compiles `==` as `is`."""

    __slots__ = ()


def restore_fields(cls: Any, declaration: str) -> None:
    """Give a compiled class its fields' full types, which mypyc drops, and what attrs makes.

    `declaration` is the source of the same class, with only its decorator and its fields.
    """
    scope: dict[str, Any] = {}
    exec(declaration, vars(sys.modules[cls.__module__]), scope)
    declared, is_tuple = scope[cls.__name__], issubclass(cls, tuple)
    cls.__annotations__ = declared.__annotations__
    for name in vars(declared).keys() & (MADE_BY_NAMED_TUPLE if is_tuple else MADE_BY_ATTRS):
        setattr(cls, name, vars(declared)[name])
    if hasattr(cls, "__attrs_init_subclass__"):
        cls.__attrs_init_subclass__()

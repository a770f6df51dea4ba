"""The modules that a bot imports from its own folder, as text that travels with the bot.

Every run of a batch then plays the same code, on any machine, even if a file is edited meanwhile.
"""

import ast
import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, resolve_name, spec_from_file_location
from itertools import accumulate
from pathlib import Path
from types import CodeType, ModuleType

# A module's name maps to its path and source. A package with no `__init__.py` has no source.
Modules = dict[str, tuple[str, str | None]]


def collect_modules(source: str, folder: Path) -> Modules:
    """Return the modules in `folder` that `source` imports, even indirectly. None is executed."""
    modules: Modules = {}
    waiting, seen = list(_imported_names(source, "")), set()
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        place = folder.joinpath(*name.split("."))
        with contextlib.suppress(OSError, SyntaxError, ValueError):  # The bot's run will report it.
            candidates = place / "__init__.py", place.with_suffix(".py")
            file = next(filter(Path.is_file, candidates), None)
            if not (file or place.is_dir()) or _is_installed(name.partition(".")[0], folder):
                continue
            text = decode_source(file.read_bytes()) if file else None
            modules[name] = str(file or place), text
            package = name if file and file.parent == place else name.rpartition(".")[0]
            waiting += _imported_names(text or "", package)
    return modules


def install_modules(modules: Modules) -> None:
    """Make `import` find the given modules, in place of any that were installed before."""
    others = [finder for finder in sys.meta_path if not isinstance(finder, _Finder)]
    sys.meta_path[:] = [_Finder(modules), *others]


def _imported_names(source: str, package: str) -> Iterator[str]:
    """Yield every module that an import statement in `source` may load, and its packages."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            with contextlib.suppress(ImportError):
                origin = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{origin}.{alias.name}" for alias in node.names]
        for name in names:
            yield from accumulate(name.split("."), "{}.{}".format)


def _is_installed(name: str, folder: Path) -> bool:
    """Return whether a module is installed elsewhere, and so outranks one in the bot's folder."""
    ignored = os.path.realpath(folder), os.path.realpath(os.curdir)
    places = [place for place in sys.path if os.path.realpath(place) not in ignored]
    built_in = "textquest", *sys.builtin_module_names
    return name in built_in or bool(PathFinder.find_spec(name, places))


class _Finder:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file, source = self._modules[name]
        if source is not None:
            return spec_from_file_location(name, file, loader=_Loader(name, file, source))
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [file]
        return spec


class _Loader(SourceFileLoader):
    """A loader of stored source. The module keeps its path, so that it finds data files nearby."""

    def __init__(self, name: str, file: str, source: str) -> None:
        super().__init__(name, file)
        self._source = source

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)

"""Loading a bot from a user's Python file."""

import ast
import inspect
import sys
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple, cast

from textquest.bots.bot_modules import Modules, collect_modules, install_modules
from textquest.core.errors import BadFile
from textquest.core.game import Bot
from textquest.store.text_files import read_text

MODULE_NAME = "textquest_bot"
NO_BOT = "there is no bot here; expected a function `act(game)`, or a class with `act(self, game)`"


class BotNotFound(BadFile):
    """The error raised when a bot's file defines no bot, or several with none chosen."""


class BotFile(NamedTuple):
    """A bot's file with its source text, so that a machine that lacks the file can run the bot."""

    name: str
    folder: str
    source: str
    modules: Modules  # The bot imports these modules from its own folder.

    @classmethod
    def read(cls, path: Path) -> "BotFile":
        file = cls(str(path), str(path.absolute().parent), read_text(path), {})
        file._compiled()
        return file._replace(modules=collect_modules(file.source, Path(file.folder)))

    def make(self, seed: int) -> Bot:
        """Execute the file afresh and return its bot, so that no run depends on earlier runs."""
        if self.folder not in sys.path:
            sys.path.append(self.folder)
        _forget_modules_in(self.folder)
        install_modules(self.modules)
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = str(Path(self.folder, Path(self.name).name))
        exec(self._compiled(), vars(module))
        found = self._bot_in(module)
        if isinstance(found, type):
            found = found(seed=seed) if "seed" in inspect.signature(found).parameters else found()
        return cast(Bot, found)

    def surely_has_no_bot(self) -> bool:
        """Return whether the file can be seen to define no bot, without executing it."""
        loaded: list[ast.AST] = [ast.parse(self.source)]
        for node in loaded:
            names = {getattr(node, key, "") for key in ("name", "asname", "id", "attr")}
            # A call, a decorator or a base class could supply `act` without naming it.
            is_indirect = any(getattr(node, key, ()) for key in ("func", "decorator_list", "bases"))
            if is_indirect or names & {"act", "bot", "*"}:
                return False
            loaded += () if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
        return True

    def _compiled(self) -> CodeType:
        try:
            return compile(self.source, self.name, "exec")
        except SyntaxError as error:
            raise BadFile(self.name, error.msg, error.lineno) from None

    def _bot_in(self, module: ModuleType) -> object:
        names = vars(module)
        if hasattr(names.get("bot"), "act"):
            return names["bot"]
        if callable(names.get("act")):
            return module
        own = (each for each in names.values() if getattr(each, "__module__", "") == MODULE_NAME)
        classes = [each for each in own if isinstance(each, type) and hasattr(each, "act")]
        bases = {base for each in classes for base in each.__mro__[1:]}
        leaves = list(dict.fromkeys(each for each in classes if each not in bases))
        if len(leaves) == 1:
            return leaves[0]
        if leaves:
            listed = ", ".join(each.__name__ for each in leaves)
            problem = f"there are several bots ({listed}); choose with `bot = NAME`"
            raise BotNotFound(self.name, problem)
        raise BotNotFound(self.name, NO_BOT)


def _forget_modules_in(folder: str) -> None:
    """Unload the folder's modules, except packages with compiled code, which can't be reloaded."""
    plain: set[str] = set()
    kept = {"textquest"}
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        file, place = getattr(module, "__dict__", {}).get("__file__"), f"{folder}/{package}"
        if isinstance(file, str) and file.startswith((f"{place}.", f"{place}/")):
            (plain if file.endswith(".py") else kept).add(package)
    for name in list(sys.modules):
        if name.partition(".")[0] in plain - kept:
            del sys.modules[name]

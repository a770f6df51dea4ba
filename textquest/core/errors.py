"""The errors that a player can cause, with messages that are fit to show as they are."""

import unicodedata
from collections.abc import Iterable

LONGEST_PROBLEM = 400


class TextquestError(Exception):
    """The base of all errors caused by bad input. The message names the cause."""


class IllegalAction(TextquestError, ValueError):
    """An action that is not one of `legal_actions()`. The game is left unchanged."""


class UnknownName(TextquestError, ValueError):
    """A name that matches no game, level, difficulty or similar thing."""


class BadPassword(TextquestError, ValueError):
    """A password that is mistyped, or that comes from a later version."""


class BadRequest(TextquestError, ValueError):
    """An API call, or a line on the pipe, that asks for something impossible."""


class BadFile(TextquestError):
    """A file that can't be read or written. The message is `file:line: problem (context)`.

    The context says which key and table of a TOML file the problem is in. It is kept separate so
    that a screen which shows the mistake in place can leave it out.
    """

    def __init__(
        self, file: object, problem: str, line: int | None = None, context: str = ""
    ) -> None:
        if len(problem) > LONGEST_PROBLEM:  # Keep the end, which has the advice.
            problem = f"{problem[: LONGEST_PROBLEM // 4]} ... {problem[-LONGEST_PROBLEM // 2 :]}"
        super().__init__(str(file), problem, line)
        self.file = str(file)
        self.problem = problem
        self.line = line
        self.context = context

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.problem}" + (f" ({self.context})" if self.context else "")


class NewerFile(BadFile):
    """A file that is undamaged, but was written by a later version of Textquest."""

    @classmethod
    def check(cls, file: object, version: int, known: int, line: int | None = None) -> None:
        if version > known:
            problem = (
                f"it is in format {version}, and this version of Textquest reads up to "
                f"format {known}; update Textquest to open it"
            )
            raise cls(file, problem, line)


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Return a message that `name` is not a known `what`, suggesting the nearest of `choices`."""
    import difflib  # It is imported late because only errors need it.

    known = [choice for choice in choices if choice]
    shown = str(name)[:60]
    spellings = {_normalise_name(choice): choice for choice in known}
    parts = sorted(_normalise_name(shown).split("+"))
    reordered = [spelling for spelling in spellings if sorted(spelling.split("+")) == parts]
    nearest = reordered or difflib.get_close_matches(_normalise_name(shown), spellings, n=1)
    if nearest:
        return f"unknown {what} {shown!r}; did you mean {spellings[nearest[0]]!r}?"
    listed = ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
    return f"unknown {what} {shown!r}; expected one of {listed}"


def match_name(what: str, name: object, choices: Iterable[str]) -> str:
    """Return the choice that `name` spells, in any letter case, or raise `UnknownName`."""
    known = list(choices)
    if str(name) in known:  # Two choices may be spelt almost alike.
        return str(name)
    wanted = _normalise_name(str(name))
    for choice in known:
        if _normalise_name(choice) == wanted:
            return choice
    raise UnknownName(unknown(what, name, known))


def _normalise_name(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).replace("’", "'")
    return plain.strip().casefold().replace("_", "-").replace(" ", "-")

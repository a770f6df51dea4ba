"""The errors a player can cause. Each one's text is fit to show as it is."""

import unicodedata
from collections.abc import Iterable

LONGEST_PROBLEM = 400


class TextquestError(Exception):
    """Something is wrong with what we were given, and the message says what."""


class IllegalAction(TextquestError, ValueError):
    """The action is not one of `legal_actions()`. The game is unchanged."""


class UnknownName(TextquestError, ValueError):
    """No game, level, difficulty or the like has this name."""


class BadPassword(TextquestError, ValueError):
    """The password is mistyped, or from a later version."""


class BadRequest(TextquestError, ValueError):
    """A call, or a line on the pipe, asks for what can't be done here."""


class BadFile(TextquestError):
    """A file can't be read or written. Reads as `file:line: problem (context)`.

    The context says which key and table of a TOML file the problem is in. It is kept apart, so
    that a screen which shows the mistake in place can leave it out.
    """

    def __init__(
        self, file: object, problem: str, line: int | None = None, context: str = ""
    ) -> None:
        if len(problem) > LONGEST_PROBLEM:  # It quotes the file; the advice is at the end.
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
    """The file is sound, but a later version wrote it."""

    @classmethod
    def check(cls, file: object, version: int, known: int, line: int | None = None) -> None:
        if version > known:
            problem = (
                f"it is in format {version}, and this version of Textquest reads up to "
                f"format {known}; update Textquest to open it"
            )
            raise cls(file, problem, line)


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is no `what`, and offer the nearest of `choices`."""
    import difflib  # Only mistakes pay for it.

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
    """The one of `choices` that `name` spells, in any letter case."""
    known = list(choices)
    wanted = _normalise_name(str(name))
    for choice in known:
        if _normalise_name(choice) == wanted:
            return choice
    raise UnknownName(unknown(what, name, known))


def _normalise_name(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name)
    return plain.strip().casefold().replace("_", "-").replace(" ", "-")

"""Describing a bot's exception in terms of its writer's own code."""

import linecache
import traceback
from pathlib import Path

import textquest
from textquest.bots.bot_file import BotFile
from textquest.core.errors import TextquestError

# A compiled module's frames have relative paths, and generated code's names are in angle brackets.
HIDDEN_FILES = (f"{Path(textquest.__file__).parent}/", "textquest/", "<")


def describe_error(error: BaseException, bot: BotFile | str) -> str:
    """Return an exception as one line, with its last position in the bot's own files."""
    problem = type(error).__name__ + (f": {error}" if str(error) else "")
    if isinstance(error, TextquestError):
        problem = str(error)
    return "".join(_own_places(error, bot)[-1:]) + problem


def format_traceback(error: BaseException, bot: BotFile | str) -> str:
    """Return a traceback without Textquest's frames, or "" if the bot's files have none in it."""
    if not _own_places(error, bot):
        return ""
    sources = _sources(bot)
    for file, source in sources.items():  # The file may have changed, or be on another machine.
        linecache.cache[file] = 0, None, [f"{line}\n" for line in source.split("\n")], file
    chain = [traceback.TracebackException.from_exception(error)]
    for link in chain:
        link.stack[:] = [
            frame
            for frame in link.stack
            if frame.filename in sources or not frame.filename.startswith(HIDDEN_FILES)
        ]
        chain += filter(None, (link.__cause__, link.__context__, *(link.exceptions or ())))
    return "".join(chain[0].format()).rstrip()


def _own_places(error: BaseException, bot: BotFile | str) -> list[str]:
    frames, sources = traceback.extract_tb(error.__traceback__), _sources(bot)
    return [f"{at.filename}:{at.lineno}: " for at in frames if at.filename in sources]


def _sources(bot: BotFile | str) -> dict[str, str]:
    if isinstance(bot, str):
        return {}
    return {bot.name: bot.source} | {file: source or "" for file, source in bot.modules.values()}

"""The options and parameter types that commands share, and the shell that the options configure."""

import functools
import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textquest.canvas.appearance import THEMES
from textquest.core.errors import TextquestError, UnknownName, match_name
from textquest.games import LISTINGS, load_scheme
from textquest.input.held_keys import KEY_MODES
from textquest.store.data_folder import SAVES_VARIABLE, data_folder
from textquest.store.settings import DISPLAYS

if TYPE_CHECKING:
    from textquest.ui.shell import Shell

WORDS = "textquest.words"  # A command and the group above it share the option under this key.
NEEDS_SCREEN = "this needs the screen: run it without --words, and without TEXTQUEST_WORDS set"
ScreenOptions = dict[str, Any]  # It maps each name in `SCREEN_OPTIONS` to the value given.


class NameChoice(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A parameter type for one of several names, in any letter case, which suggests near misses."""

    def __init__(self, what: str, choices: Iterable[str]) -> None:
        self.name = what
        self.choices = tuple(choices)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return "|".join(self.choices) if isinstance(param, click.Option) else None

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return match_name(self.name, value, self.choices)
        except UnknownName as error:
            self.fail(str(error), param, ctx)


class PositiveNumber(click.FloatRange):
    """A parameter type for a number above zero. Click's own range would let `nan` through."""

    def __init__(self, most: float | None = None) -> None:
        super().__init__(min=0, max=most, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


GAME = NameChoice("game", LISTINGS)
GAMES_EPILOG = f"GAME is one of: {', '.join(LISTINGS)}."
FILE_PATH = click.Path(dir_okay=False, path_type=Path)
INPUT_PATH = click.Path(readable=False, path_type=Path)  # Its loader reports what is wrong.
FOLDER_PATH = click.Path(file_okay=False, readable=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
pack_option = click.option(
    "--pack", metavar="NAME|FILE|FOLDER", help="A pack, in place of the built-in campaign."
)
party_option = click.option(
    "--party",
    metavar="NAME|FILE",
    help="For tactics; by default, the party of the quest's recorded win.",
)
hero_option = click.option(
    "--hero", metavar="NAME", help="Play the dungeon's endless mode as this hero."
)

SCREEN_OPTIONS: dict[str, dict[str, Any]] = {
    "display": {"type": NameChoice("display", DISPLAYS), "help": "The method of drawing."},
    "keys": {"type": NameChoice("key mode", KEY_MODES), "help": "How held keys are read."},
    "theme": {"type": NameChoice("theme", THEMES), "help": "The colour theme."},
    "ascii": {"is_flag": True, "help": "Draw with ASCII alone."},
    "no_sound": {"is_flag": True, "help": "Stay silent."},
    "saves": {"type": FOLDER_PATH, "metavar": "DIR", "help": "Where saves and settings are kept."},
}


def saves_option(text: str = SCREEN_OPTIONS["saves"]["help"]) -> Callable[..., Any]:
    """Return the `--saves` option, with the help `text`, for a command that doesn't draw."""

    def folder(context: click.Context, _: click.Parameter, typed: Path | None) -> Path:
        return data_folder(typed or context.ensure_object(dict).get("saves"))

    return click.option("--saves", type=FOLDER_PATH, metavar="DIR", callback=folder, help=text)


def screen_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of all commands that draw, passed to it together as `screen`."""

    @functools.wraps(command)
    def gather(**options: Any) -> None:
        context = click.get_current_context()
        screen = context.ensure_object(dict)  # It has the options from before the command's name.
        for name in SCREEN_OPTIONS:
            value = options.pop(name)
            typed = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
            if value and (typed or name not in screen):
                screen[name] = value
        with _exporting_saves(screen.get("saves")):
            command(screen=screen, **options)

    for name, settings in reversed(SCREEN_OPTIONS.items()):
        flag, variable = f"--{name.replace('_', '-')}", f"TEXTQUEST_{name.upper()}"
        click.option(flag, envvar=variable, show_envvar=True, **settings)(gather)
    return gather


def words_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--words`, which `interactive_shell` obeys if it is called with `or_words`."""

    def note(context: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted:
            context.meta[WORDS] = True

    text = "Read and print lines, for a screen reader or a language model."
    settings: dict[str, Any] = {"envvar": "TEXTQUEST_WORDS", "show_envvar": True, "callback": note}
    return click.option("--words", is_flag=True, expose_value=False, help=text, **settings)(command)


@contextmanager
def _exporting_saves(saves: Path | None) -> Iterator[None]:
    """Put the saves folder in the environment, where parties and packs are looked up."""
    before = os.environ.get(SAVES_VARIABLE)
    if saves is not None:
        os.environ[SAVES_VARIABLE] = str(saves)
    try:
        yield
    finally:
        os.environ.pop(SAVES_VARIABLE, None)
        if before is not None:
            os.environ[SAVES_VARIABLE] = before


def make_shell(screen: ScreenOptions) -> "Shell":
    from textquest.ui.shell import Shell

    overrides = dict(screen)
    if overrides.pop("no_sound", False):
        overrides["sound"] = overrides["music"] = False
    return Shell(data_folder(overrides.pop("saves", None)), load_scheme, overrides)


@contextmanager
def interactive_shell(screen: ScreenOptions, or_words: bool = False) -> Iterator["Shell"]:
    """Yield a shell to open scenes on, and then run them. With no terminal, fail beforehand."""
    from textquest.app.lifecycle import run_in_words, run_scenes
    from textquest.term.terminal import Terminal

    shell = make_shell(screen)
    asked = WORDS in click.get_current_context().meta
    if asked and not or_words:
        raise click.UsageError(NEEDS_SCREEN)
    if or_words and (asked or shell.settings.words or os.environ.get("TERM") == "dumb"):
        shell.in_words, shell.allows_try_out = True, False
        yield shell
        run_in_words(shell)
        return
    terminal = Terminal(shell.settings.display)
    yield shell
    run_scenes(shell, terminal)


@contextmanager
def as_usage(*kinds: type[TextquestError]) -> Iterator[None]:
    """Turn errors of these kinds into usage errors, since what was wrong was an argument."""
    try:
        yield
    except kinds as error:
        raise click.UsageError(str(error)) from None


def bad_names_as_usage() -> AbstractContextManager[None]:
    return as_usage(UnknownName)

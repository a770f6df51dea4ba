"""Start-up, exit and crash logs. However play ends, the terminal is restored and the game saved."""

import atexit
import contextlib
import gc
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from threading import Thread

from textquest import __version__
from textquest.app.local_devices import LocalDevices
from textquest.app.loop import MainLoop
from textquest.app.stale_files import remove_stale_files
from textquest.core.errors import BadFile, TextquestError
from textquest.store.atomic_files import set_aside, unused_path, write_atomically
from textquest.store.drafts import DRAFTS
from textquest.store.save_file import DamagedFile
from textquest.term.terminal import Terminal
from textquest.ui.shell import Shell


class Crash(TextquestError):
    """The error raised when a bug in Textquest has stopped the program."""


def run_scenes(shell: Shell, terminal: Terminal) -> None:
    atexit.register(gc.freeze)  # Python would otherwise collect every module before it ends.
    with supervising(shell), terminal, contextlib.closing(LocalDevices(shell)) as devices:
        MainLoop(shell, terminal, devices=devices).run()
        # The terminal still handles signals, so a second one can't cut the last save short.
        shell.writer.finish()


def run_in_words(shell: Shell) -> None:
    from textquest.app.words.loop import WordLoop
    from textquest.app.words.session import WordSession

    loop = WordLoop(WordSession(shell), sys.stdout.encoding)
    with supervising(shell):
        loop.run()


@contextlib.contextmanager
def supervising(shell: Shell) -> Iterator[None]:
    """Start up before a loop, and afterwards report a crash or a save that failed."""
    if not gc.isenabled():  # It was off while the program loaded, and all that is here to stay.
        gc.freeze()
        gc.enable()
    report_bad_files(shell)
    # The clean-up has its own thread, because menus wait for the background writer.
    Thread(target=remove_stale_files, args=(shell.folder, shell.hosted), daemon=True).start()
    try:
        yield
        failures = shell.writer.failures()
    except TextquestError:
        _close_scenes(shell)
        raise
    except Exception:
        raise _report_crash(shell) from None
    if failures:
        raise TextquestError(failures[-1])


def report_bad_files(shell: Shell) -> None:
    """Tell the player at start-up about settings or drafts that can't be read."""
    if shell.settings_error:
        shell.notify(f"Not all of your settings could be used. {shell.settings_error}")
    for path, draft in DRAFTS.read_all(shell.folder).items():
        if isinstance(draft, DamagedFile):
            with contextlib.suppress(BadFile):
                path = set_aside(path)
            shell.notify(f"A draft is damaged, and is kept as {path}")
        elif isinstance(draft, BadFile):
            shell.notify(f"A draft can't be opened: {draft.problem}")


def _close_scenes(shell: Shell) -> None:
    while shell.stack:
        with contextlib.suppress(Exception):
            shell.stack.pop().close()
    shell.writer.finish()


def _report_crash(shell: Shell) -> Crash:
    import traceback

    from textquest.core import replay

    trace = traceback.format_exc()
    run = ""
    for scene in shell.stack:
        with contextlib.suppress(Exception):
            if recorded := scene.replay():
                run = replay.dumps(recorded)
    _close_scenes(shell)
    try:
        log = _write_log(shell.folder, trace, run)
    except TextquestError as error:
        return Crash(f"Textquest crashed, and its log {error}\n{trace}")
    return Crash(f"Textquest crashed. Sorry. The log is {log}")


def _write_log(folder: Path, trace: str, run: str) -> Path:
    log = unused_path(folder / "crashes" / time.strftime("%Y-%m-%d-%H%M%S.log"))
    text = f"Textquest {__version__}\n\n{trace}"
    if run:
        write_atomically(log.with_suffix(".replay"), run.encode())
        text += f"\nThe run that led here: {log.with_suffix('.replay')}\n"
    write_atomically(log, text.encode(errors="replace"))
    return log

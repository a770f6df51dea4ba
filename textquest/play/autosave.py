"""Saving a game in the background while it is played, and making sure of it before leaving."""

from collections.abc import Callable, Iterable

from textquest.core.errors import TextquestError
from textquest.ui.background_save import save_or_ask
from textquest.ui.shell import Shell

Write = Callable[[], object]


class Autosaver:
    """Runs a game's writes on the background writer. What fails is tried again at the next save."""

    def __init__(self, shell: Shell, prepare: Callable[[bool], Write | None]) -> None:
        """`prepare` copies what must be stored, and is told whether play is ending."""
        self._shell, self._prepare = shell, prepare
        self._submitted = 0
        self._failing = False
        self._stored: dict[str, object] = {}
        self._messages: list[str] = []

    def save(self, ending: bool = False) -> None:
        """Save in the background. During play, a run of failures is reported only once."""
        if (write := self._prepare(ending)) is None:
            return
        self._submitted = number = self._submitted + 1

        def job() -> None:
            if number < self._submitted and not ending:
                return  # A slow disk skips to the latest save.
            try:
                write()
            except TextquestError:
                reported, self._failing = self._failing, True
                if ending or not reported:
                    raise
            else:
                self._failing = False

        self._shell.writer.submit(job)

    def save_then(self, then: Callable[[], object], anyway: str = "Leave anyway") -> None:
        """Call `then` once everything is stored, or else ask the player what to do."""

        def go_on() -> None:
            while self._messages:
                self._shell.notify(self._messages.pop())
            then()

        if self._shell.guest:  # Nothing of theirs lasts, so there is nothing to ask.
            self.save(ending=True)
            self._shell.writer.finish()
            go_on()
        elif write := self._prepare(True):
            save_or_ask(self._shell, write, go_on, anyway)
        else:
            then()

    def once(self, name: str, version: object, write: Callable[[], str | None]) -> Write:
        """Return a write that is skipped once this version of `name` has been stored.

        Any text that `write` returns is shown to the player at the next `save_then`.
        """

        def unless_stored() -> None:
            if self._stored.get(name) != version:
                if message := write():
                    self._messages.append(message)
                self._stored[name] = version

        return unless_stored


def write_all(writes: Iterable[Write]) -> None:
    """Try every write, even after one has failed, and then raise the first failure."""
    failures = []
    for write in writes:
        try:
            write()
        except TextquestError as error:
            failures.append(error)
    if failures:
        raise failures[0]

"""New and Load, from inside an editor."""

from functools import partial
from typing import Any

from textquest.editor.desk import Desk, open_new
from textquest.editor.forms import Entry
from textquest.editor.scene import Editor


def file_entries(editor: Editor[Any]) -> list[Entry]:
    """Each leaves this file first, and so asks about unsaved changes."""
    shell, craft = editor.shell, editor.work.craft

    def load() -> None:
        if not (shell.stack and isinstance(shell.stack[-1], Desk)):
            craft.enter(shell)

    new = partial(open_new, shell, craft)
    return [
        Entry(
            f"New {craft.noun}", partial(editor.leave, new), note="Put this away and start afresh."
        ),
        Entry("Load…", partial(editor.leave, load), note="One of yours, or an included one."),
    ]

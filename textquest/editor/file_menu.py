"""What every editor offers under More."""

from functools import partial
from typing import Any

from textquest.editor.editor_scene import Editor
from textquest.editor.open_menu import Desk, open_new
from textquest.ui.forms import FormRow
from textquest.ui.help_screen import show_help


def file_entries(editor: Editor[Any]) -> list[FormRow]:
    """New and Load leave this file first, and so ask about unsaved changes."""
    shell, craft = editor.shell, editor.work.craft

    def load() -> None:
        if not (shell.stack and isinstance(shell.stack[-1], Desk)):
            craft.enter(shell)

    new = partial(editor.leave, partial(open_new, shell, craft))
    return [
        FormRow("Warnings", editor.show_cautions, note="What looks wrong, and where."),
        FormRow("Save as…", editor.save_as, note="Keep it under another name."),
        FormRow(f"New {craft.noun}", new, note="Put this away and start afresh."),
        FormRow("Load…", partial(editor.leave, load), note="One of yours, or a built-in one."),
        FormRow("Help", partial(show_help, shell), note="Every key, and what it does."),
    ]

"""The rows that every editor has in its More menu, such as Save as and Load."""

from functools import partial
from typing import Any

from textquest.editor.document_opener import DocumentOpener, OpenMenu
from textquest.editor.editor_scene import EditorScene
from textquest.ui.forms import FormRow
from textquest.ui.help_screen import show_help


def file_menu_rows(editor: EditorScene[Any]) -> list[FormRow]:
    """Return the More menu's common rows. New and Load first ask about unsaved changes."""
    shell = editor.shell
    opener = DocumentOpener(editor.opened.doc_type.for_file(None), type(editor))

    def load() -> None:
        if not (shell.stack and isinstance(shell.stack[-1], OpenMenu)):
            opener.open_menu(shell)

    new = partial(editor.leave, partial(opener.open_new, shell))
    return [
        FormRow("Warnings", editor.show_warnings, note="What looks wrong, and where."),
        FormRow("Save as…", editor.save_as, note="Keep it under another name."),
        FormRow(f"New {opener.noun}", new, note="Put this away and start afresh."),
        FormRow("Load…", partial(editor.leave, load), note="One of yours, or a built-in one."),
        FormRow("Help", partial(show_help, shell), note="Every key, and what it does."),
    ]

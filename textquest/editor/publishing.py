"""Offering the level that is being edited to a server's shelf, as a pack of one level."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textquest.core import limits, pack, replay
from textquest.core.pack import MANIFEST, SOLUTIONS, Pack, PackFiles, parse_pack
from textquest.core.replay import Replay
from textquest.editor.editor_scene import EditorScene
from textquest.editor.toml_patching import toml_of
from textquest.recorder import RunRecorder
from textquest.store import replay_files
from textquest.ui.dialog import reporting_errors, show_dialog
from textquest.ui.forms import FormRow
from textquest.ui.menu import Item

LABEL = "Publish to the shelf…"
LEVEL, PARTY_FILE = "level", "party.pty"


def publishing_rows(editor: EditorScene[Any], play: Callable[[], object]) -> list[FormRow]:
    """Return the menu's row for publishing, on a server. `play` plays the level from its start."""
    note = "For everyone on this server to play."
    publish = partial(_publish, editor, play)
    return [FormRow(LABEL, publish, note=note)] if editor.shell.shelf else []


def keep_win(editor: EditorScene[Any], recorder: RunRecorder[Any]) -> None:
    """Keep a win from the level's start, which proves it to a server's shelf or in a pack."""
    editor.win = recorder.replay()
    if editor.shell.shelf:
        editor.shell.notify("You won it, so you can publish it: see More.")


def _publish(editor: EditorScene[Any], play: Callable[[], object]) -> None:
    shell, noun = editor.shell, editor.opened.doc_type.noun

    def send() -> None:
        assert shell.shelf and editor.win and editor.opened.path
        source = editor.opened.path.absolute().relative_to(shell.folder.absolute())
        shell.shelf.publish(_single_level_pack(editor, editor.win), source.as_posix())

    if not editor.is_playable():
        return
    if not editor.win:
        text = f"Only a {noun} that its author has won goes on the shelf. Win it from the start."
        show_dialog(shell, "Win it first", text, Item("Play it now", play), Item("Later"))
    elif editor.opened.unsaved or not editor.opened.path:
        editor.save(reporting_errors(shell, send))
    else:
        reporting_errors(shell, send)()


def _single_level_pack(editor: EditorScene[Any], win: Replay) -> Pack:
    doc_type, content, path = editor.opened.doc_type, editor.content, editor.opened.path
    assert path
    title = doc_type.name_of(editor.document) or path.stem[: limits.NAME_LENGTH]
    file = LEVEL + doc_type.suffix
    manifest = {"format": pack.FORMAT, "game": doc_type.game, "title": title, "levels": [file]}
    proof = win._replace(setup=win.setup._replace(level=LEVEL, content=None))
    texts = {
        file: doc_type.source_of(editor.document),
        SOLUTIONS + LEVEL + replay_files.SUFFIX: replay.dumps(proof),
    }
    if content and content.pack:
        files = content.pack.files
        texts |= {name: files.read(name)[1] for name in files.table_names()}
    if party := doc_type.party_source(win.setup):  # Others play it with the party that won it.
        manifest["party"], texts[PARTY_FILE] = PARTY_FILE, party
    return parse_pack(PackFiles(title, {MANIFEST: toml_of(manifest), **texts}))

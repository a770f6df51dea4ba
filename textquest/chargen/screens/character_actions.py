"""What can be done with a saved character, from viewing and advancing it to deleting it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textquest.chargen import exports, printing
from textquest.chargen.character_files import read_character, read_sheet
from textquest.chargen.draft_format import EditorState, parse_draft
from textquest.chargen.own_files import EXPORT_SUFFIXES, EXPORTS_FOLDER, character_drafts
from textquest.chargen.party_export import MAX_HEROES, POINTS, USER_PARTIES, hero_stats, join_party
from textquest.chargen.roster import Roster
from textquest.chargen.rules.revision import Revision
from textquest.chargen.rules.terms import SCORES
from textquest.chargen.rules.typed_entries import blank_character
from textquest.chargen.screens.active_tables import ActiveTables, with_active_tables
from textquest.chargen.screens.paged_screen import OpenedFile
from textquest.chargen.screens.sheet_editor import open_editor
from textquest.chargen.screens.text_viewer import TextViewer
from textquest.chargen.spoken_sheet import spoken_sheet
from textquest.chargen.tables.table_files import TableFiles
from textquest.core import limits
from textquest.core.errors import BadFile, TextquestError
from textquest.core.rng import Rng, fresh_seed
from textquest.store.atomic_files import contents_or_none, erase, unused_path, write_if_unchanged
from textquest.store.drafts import Draft
from textquest.ui.background_jobs import ProgressPopup
from textquest.ui.buttons import Button
from textquest.ui.dialog import show_dialog, showing_errors
from textquest.ui.fetch_advice import fetch_advice
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell

EXPORT_FORMATS = {
    "html": ("HTML", "A page that prints well from a browser."),
    "text": ("Text", "The sheet as you see it here."),
    "json": ("JSON", "Its figures, for other programs."),
}
PRINTING_FROM_A_SERVER = (
    "A server can't reach your printer. Export the sheet, fetch it, and print it from a browser."
)
CANCEL = Item("Cancel")


def opened_file(draft: Draft) -> OpenedFile | None:
    return OpenedFile(Path(draft.path).name, draft.base or b"") if draft.path else None


def edit_sheet(
    shell: Shell, state: EditorState, path: Path | None = None, opened: OpenedFile | None = None
) -> None:
    """Open the editor, with its draft's `path` if stored, and show the sheet once it is saved."""
    show = partial(_show_saved, shell)
    with_active_tables(shell, partial(open_editor, shell, state, path, opened, show))


def type_in_character(shell: Shell, tables: ActiveTables) -> None:
    revision = Revision(Rng.seeded(fresh_seed()), blank_character(tables.book), untyped=[*SCORES])
    open_editor(
        shell, EditorState(revision, False), None, None, partial(_show_saved, shell), tables
    )


def _show_saved(shell: Shell, path: Path) -> None:
    if isinstance(shell.stack[-1], TextViewer):  # This shows the sheet as it was.
        shell.pop()
    CharacterActions(shell, path).view()


class CharacterActions:
    """The actions on one character's file. Each reads the file anew and shows its own errors."""

    def __init__(self, shell: Shell, path: Path) -> None:
        self._shell, self._path = shell, path

    def view(self) -> None:
        self._attempt("Can't show this sheet", self._view)

    def advance(self) -> None:
        self._attempt("Can't advance this character", self._reopen, True)

    def correct(self) -> None:
        self._attempt("Can't correct this sheet", self._reopen, False)

    def print(self) -> None:
        if self._shell.hosted:
            page = Item(
                "Export as HTML", partial(self._attempt, "Not exported", self._export, "html")
            )
            show_dialog(self._shell, "Print", PRINTING_FROM_A_SERVER, page, CANCEL)
        else:
            self._attempt("Can't print", self._print)

    def export(self) -> None:
        items = [
            Item(label, partial(self._attempt, "Not exported", self._export, kind), note=note)
            for kind, (label, note) in EXPORT_FORMATS.items()
        ]
        show_dialog(self._shell, "Export as", "", *items, CANCEL)

    def send(self) -> None:
        self._attempt("Can't send to a party", self._send)

    def delete(self, then: Callable[[], object]) -> None:
        def remove() -> None:
            Roster(self._shell.folder).delete(self._path)
            if self._shell.hosted:  # A player has no other way to free this part of the quota.
                for kind in EXPORT_FORMATS:
                    erase(self._export_path(kind))
            then()
            self._shell.notify(f"Deleted {self._path.name}.")

        removing = Item("Delete it", partial(self._attempt, "Not deleted", remove))
        text = f"Delete {self._path.name}? This can't be undone."
        show_dialog(self._shell, "Delete", text, Item("Keep it"), removing)

    def _attempt(self, title: str, action: Callable[..., None], *arguments: object) -> None:
        with showing_errors(self._shell, title):
            action(*arguments)

    def _reopen(self, is_advancing: bool) -> None:
        """Open the editor on the character, or on any draft of changes to it."""
        shell = self._shell
        for path, draft in character_drafts(shell).items():
            state = parse_draft(path, draft.text) if draft.path == self._path.name else None
            if isinstance(state, EditorState):
                edit_sheet(shell, state, path, opened_file(draft))
                shell.notify("These are the changes that you left unsaved. X abandons them.")
                return
        opened = OpenedFile(self._path.name, contents_or_none(self._path) or b"")
        revision = Revision(Rng.seeded(fresh_seed()), read_character(self._path))
        edit_sheet(shell, EditorState(revision, is_advancing), None, opened)

    def _text(self) -> str:
        sheet = read_sheet(self._path)
        if isinstance(sheet, str):
            return sheet
        return exports.export_sheet(TableFiles.of(self._shell.folder), sheet, "text")

    def _view(self) -> None:
        shell, text = self._shell, self._text()
        if shell.in_words and not isinstance(sheet := read_sheet(self._path), str):
            text = spoken_sheet(sheet)
        output = [Button("P", "print", self.print), Button("E", "export", self.export)]
        buttons = [
            *output * (not shell.guest),  # A guest can't fetch files.
            Button("A", "advance", self.advance),
            Button("C", "correct", self.correct),
            Button("T", "party", self.send),
            Button("Del", "delete", partial(self.delete, shell.pop)),
        ]
        is_house = "* House tables" in text
        shell.push(TextViewer(shell, self._path.name, text, is_house, actions=buttons))

    def _print(self) -> None:
        shell, text = self._shell, self._text()

        def send_to(printer: str) -> None:
            job = partial(printing.print_text, text, self._path.stem, printer)
            shell.push(ProgressPopup(shell, "Printing", lambda _: job(), sent))

        def sent(answer: str) -> None:
            shell.notify("Sent to the printer" + (f": {answer[:100]}" if answer else "."))

        def ask(printers: list[str]) -> None:
            items = (Item(name, partial(send_to, name)) for name in printers)
            usual = Item("The default printer", partial(send_to, ""))
            show_dialog(shell, "Print", f"Print {self._path.name} on:", usual, *items, CANCEL)

        title = "Looking for printers"
        shell.push(ProgressPopup(shell, title, lambda _: printing.list_printers(), ask))

    def _export_path(self, kind: str) -> Path:
        return self._shell.folder / EXPORTS_FOLDER / (self._path.stem + EXPORT_SUFFIXES[kind])

    def _export(self, kind: str) -> None:
        shell, character = self._shell, read_character(self._path)
        data = exports.export_sheet(TableFiles.of(shell.folder), character, kind).encode()
        path = self._export_path(kind)

        def write(target: Path, seen: bytes | None = None) -> None:
            write_if_unchanged(target, data, seen, keep_previous=False)
            place = f"The sheet is in\n{target.absolute()}"
            show_dialog(shell, "Exported", fetch_advice(shell, target) if shell.hosted else place)

        if shell.hosted:  # Nobody can have edited an export here, and copies would fill the quota.
            write(path, contents_or_none(path))
            return
        # A link may lead to a template, or to the character's own file.
        found = None if os.path.islink(path) else contents_or_none(path)  # noqa: PTH114
        if found is None or not exports.is_export_of(character, kind, found):
            write(unused_path(path))
            return
        both = Item("Keep both", partial(self._attempt, "Not exported", write, unused_path(path)))
        overwrite = Item("Overwrite it", partial(self._attempt, "Not exported", write, path, found))
        text = f"{path.name} has been exported before."
        show_dialog(shell, "Export", text, CANCEL, both, overwrite)

    def _send(self) -> None:
        shell, character = self._shell, read_character(self._path)

        def join(path: Path, name: str = "") -> None:
            party = join_party(path, character, name)
            where = 'Start a new game of Quest Creator, and find it under "Your own".'
            show_dialog(shell, "A new hero", f"{character.name} has joined {party}. {where}")

        def restore_or_join(path: Path, joining: Callable[[], None]) -> None:
            if not offer_backup(shell, path, USER_PARTIES.read, joining):
                joining()

        def create_party(name: str) -> None:
            if not name:
                raise TextquestError("the party needs a name")
            join(USER_PARTIES.unused_path_for(shell.folder, name), name)

        items = []
        for path, party in USER_PARTIES.read_all(shell.folder).items():
            joining = partial(self._attempt, "Can't join this party", join, path)
            if isinstance(party, BadFile):
                restoring = partial(restore_or_join, path, joining)
                items.append(Item(path.name, restoring, "can't be read", alarm=True))
            else:
                items.append(Item(party.name, joining, f"{len(party.heroes)} of {MAX_HEROES}"))
        offer = f"{character.name.partition(' ')[0]}'s party"
        note = "Name the party."
        ask = Prompt(shell, "A new party", offer, create_party, limits.NAME_LENGTH, note)
        stats = [f"{stat.capitalize()} {score}" for stat, score in hero_stats(character).items()]
        scaled = f"{character.name}, scaled to {POINTS} points:"
        text = "\n".join((scaled, ", ".join(stats[:3]), ", ".join(stats[3:])))
        new_party = Item("A new party…", partial(shell.push, ask))
        show_dialog(shell, "Send to a Quest Creator party", text, *items, new_party, CANCEL)

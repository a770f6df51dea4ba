"""What the pack editor does: the rows for the pack as a whole, and those for its levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textquest.core import limits
from textquest.core.game import Content, Setup
from textquest.core.pack import SUFFIX, inner_path
from textquest.core.rng import fresh_seed
from textquest.core.text import printable
from textquest.editor.document_opener import DocumentOpener
from textquest.editor.open_document import OpenDocument
from textquest.editor.packs.document_type import PackDocument
from textquest.editor.packs.file_adder import FileAdder
from textquest.editor.packs.folders import delete_pack, path_within
from textquest.editor.packs.level_status import MISSING
from textquest.editor.packs.pack_jobs import PackJobs
from textquest.editor.packs.pack_scene import PackScene
from textquest.editor.publishing import LABEL
from textquest.play.frontend import Frontend
from textquest.store.pack_files import folder_files, folder_stamps
from textquest.store.pack_library import open_pack, packs_folder
from textquest.ui import form_fields
from textquest.ui.dialog import reporting_errors, show_dialog
from textquest.ui.forms import FormRow, FormRows, ask_choice
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

REORDERED = "Passwords go by place in the list, so this changes what they open."
PUBLISHING = "For everyone on this server to play. Each level must be proved."
ANY_PARTY = "The player's choice"
TEXTS = {
    "title": (limits.NAME_LENGTH, "Its name under Packs. Passwords and saves survive a new one."),
    "author": (limits.NAME_LENGTH, "Shown with the title."),
    "story": (limits.STORY_LENGTH, "Shown when a new game begins."),
    "ending": (limits.STORY_LENGTH, "Shown when the pack is finished."),
}


class GameParts(NamedTuple):
    """What the pack editor needs of a game."""

    frontend: Frontend[Any]
    play_level: Callable[[Shell, Setup], None]  # It plays one level, and keeps a win as proof.
    levels: DocumentOpener[Any]
    parties: DocumentOpener[Any] | None = None


def ask_to_delete(shell: Shell, folder: Path, title: str, then: Callable[[], object]) -> None:
    def delete() -> None:
        shell.writer.finish()
        delete_pack(shell.folder, folder)
        then()

    text = f"Delete {title} for good, with every file in its folder? An installed copy is kept."
    answers = Item("Keep it"), Item("Delete it", reporting_errors(shell, delete))
    show_dialog(shell, "Delete the pack?", text, *answers)


class PackCommands(PackScene):
    def __init__(self, shell: Shell, opened: OpenDocument[PackDocument], game: GameParts) -> None:
        super().__init__(shell, opened)
        self.game, self.noun = game, game.levels.noun
        self.level_list = FormRows(self.level_rows)

    def pack_rows(self) -> list[FormRow]:
        def job(label: str, start: Callable[[PackJobs], None], note: str) -> FormRow:
            def run() -> None:
                start(PackJobs(self.shell, self.kit, open_pack(self.folder)))

            return FormRow(label, partial(self._when_it_has_levels, run), note=note)

        party = self.document.text("party") or ANY_PARTY
        ask_party = reporting_errors(self.shell, self._ask_party)
        play = partial(self._when_it_has_levels, self._play_through)
        # A folder that was given by its path may hold much else, so it is never deleted.
        is_own = self.folder.parent == packs_folder(self.shell.folder, self.kit.name).absolute()
        return [
            *map(self._text_row, TEXTS),
            *[FormRow("Party", ask_party, party, "Who plays it.")] * bool(self.game.parties),
            FormRow("Play it through", play, note="As a player would. Each win is kept as proof."),
            job("Check", PackJobs.check, "Load all of it, and list what looks wrong."),
            job("Deep check", PackJobs.deep_check, "Look for dead ends, and have the bots play."),
            job(f"Write the {SUFFIX}…", PackJobs.write_file, "The one file to send to a friend."),
            job("Install it", PackJobs.install, "Keep a copy, as it is now, under Packs."),
            *[job(LABEL, lambda jobs: jobs.publish(self.play_level), PUBLISHING)]
            * bool(self.shell.shelf),
            *[FormRow("Delete the pack…", self._ask_to_delete, note="It asks first.")] * is_own,
        ]

    def level_rows(self) -> list[FormRow]:
        rows = []
        for at, entry in enumerate(self.document.levels):
            status, ask = self.status.of(entry), partial(self._ask_about_level, at)
            label = f"{at + 1}. {printable(status.title or entry)}"
            rows.append(FormRow(label, ask, status.word, status.note, alarm=status.is_broken))
        note = "A new one, or a copy of one of yours or of a built-in one."
        add = reporting_errors(self.shell, self.ask_what_to_add)
        return [*rows, FormRow(f"Add a {self.noun}…", add, note=note)]

    def ask_what_to_add(self) -> None:
        levels, noun = self.document.levels, self.noun
        if len(levels) >= limits.PACK_LEVELS:
            self.shell.notify(f"The limit is {limits.PACK_LEVELS} {noun}s.")
            return
        adder = FileAdder(self.shell, self.game.levels, self.folder, levels, self._add_level)
        new = partial(adder.ask_title, f"{noun.capitalize()} {len(levels) + 1}")
        rows = [
            FormRow(f"A new {noun}…", new, note="Name it, and then draw it."),
            FormRow("A copy of one of yours…", adder.ask_own, note="Yours stays as it is."),
            FormRow("A copy of a built-in one…", adder.ask_built_in, note="To keep or to change."),
        ]
        ask_choice(self.shell, f"Add a {noun}", rows + adder.unlisted_rows())

    def edit_level(self, at: int) -> None:
        self.when_saved(partial(self._edit_file, self.game.levels, self.document.levels[at]))

    def play_level(self, at: int) -> None:
        file = inner_path(self.document.levels[at]) or ""

        def play() -> None:
            pack = open_pack(self.folder, unfinished=True)
            pack.files.read(file)  # This names the file if it is missing.
            if level := pack.level_in(file):
                setup = Setup(self.kit.name, level, fresh_seed(), content=Content.of(pack))
                self.game.play_level(self.shell, setup)

        self.when_saved(play)

    def move_level(self, at: int, step: int) -> None:
        levels = self.document.levels
        if 0 <= at + step < len(levels):
            levels.insert(at + step, levels.pop(at))
            self.change(self.document.with_levels(levels))
            self.level_list.index = at + step
            self.shell.notify(REORDERED)

    def take_out_level(self, at: int) -> None:
        levels = self.document.levels
        levels.pop(at)
        self.change(self.document.with_levels(levels))
        shifted = f" Later passwords open other {self.noun}s now." * (at < len(levels))
        self.shell.notify(f"Its file is kept, under Add.{shifted}")

    def _text_row(self, key: str) -> FormRow:
        def put(text: str) -> None:
            if text or key != "title":
                self.change(self.document.with_text(key, text))

        text = self.document.text(key)
        row = form_fields.text(self.shell, key.capitalize(), text, put, *TEXTS[key])
        return row._replace(typed=None)  # Letters are this screen's commands.

    def _when_it_has_levels(self, action: Callable[[], object]) -> None:
        if self.document.levels:
            self.when_saved(action)
        else:
            self.shell.notify(f"Add a {self.noun} first.")

    def _play_through(self) -> None:
        pack = open_pack(self.folder)
        self.kit.load_tables(Content.of(pack))
        self.game.frontend.open_title(self.shell, pack)

    def _ask_about_level(self, at: int) -> None:
        levels, noun = self.document.levels, self.noun
        status = self.status.of(levels[at])
        edit = "Make it anew" if status.word == MISSING else "Edit it"
        up, down = (partial(self.move_level, at, step) for step in (-1, 1))
        kept = "Its file stays in the pack's folder, and Add brings it back."
        rows = [
            FormRow(edit, partial(self.edit_level, at), note=f"In the {noun} editor."),
            FormRow("Play it", partial(self.play_level, at), note="A win is kept as its proof."),
            *[FormRow("Move it up", up, note=REORDERED)] * (at > 0),
            *[FormRow("Move it down", down, note=REORDERED)] * (at + 1 < len(levels)),
            FormRow("Take it out", partial(self.take_out_level, at), note=kept),
        ]
        ask_choice(self.shell, printable(status.title or levels[at]), rows)

    def _add_level(self, name: str, is_blank: bool) -> None:
        self.level_list.index = at = len(self.document.levels)
        self.change(self.document.with_levels([*self.document.levels, name]))
        if is_blank:
            self.edit_level(at)

    def _edit_file(self, opener: DocumentOpener[Any], entry: str) -> None:
        files = folder_files(self.folder, folder_stamps(self.folder))
        name = files.spelling(inner_path(entry) or entry)
        opener.open_file(self.shell, path_within(self.folder, name))

    def _ask_party(self) -> None:
        opener, now = self.game.parties, self.document.text("party")
        assert opener
        edit = partial(self._edit_file, opener)

        def put(name: str, is_blank: bool = False) -> None:
            self.change(self.document.with_text("party", name))
            if is_blank:
                self.when_saved(partial(edit, name))

        adder = FileAdder(self.shell, opener, self.folder, [now], put)
        is_file = now in folder_files(self.folder, folder_stamps(self.folder))
        included = [
            FormRow(each.label, partial(put, Path(each.read()[0]).stem), each.value)
            for each in opener.doc_type.built_in_documents()
        ]
        rows = [
            *[FormRow(f"Edit {now}", partial(self.when_saved, partial(edit, now)))] * is_file,
            FormRow(ANY_PARTY, partial(put, "")),
            FormRow("An included party…", partial(ask_choice, self.shell, "Party", included)),
            FormRow("A new party…", reporting_errors(self.shell, adder.new)),
            FormRow("A copy of one of yours…", adder.ask_own),
        ]
        ask_choice(self.shell, "Who plays it?", rows + adder.unlisted_rows())

    def _ask_to_delete(self) -> None:
        def go() -> None:
            self.opened.abandon()
            self.shell.leave(self)

        ask_to_delete(self.shell, self.folder, self.document.text("title"), go)

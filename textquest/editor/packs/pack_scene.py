"""The base of the pack editor's screen, which saves each change and keeps its status current."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textquest.core.errors import BadFile, TextquestError
from textquest.core.pack import Pack
from textquest.editor.editor_scene import EditorScene, Then
from textquest.editor.open_document import OpenDocument
from textquest.editor.packs.document_type import PackDocument
from textquest.editor.packs.level_status import PackStatus, find_status, without_folder
from textquest.store.pack_library import open_pack
from textquest.ui.background_jobs import Job
from textquest.ui.dialog import reporting_errors, show_dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


class PackScene(EditorScene[PackDocument]):
    """An editor that saves by itself, since its commands work on the pack's folder."""

    def __init__(self, shell: Shell, opened: OpenDocument[PackDocument]) -> None:
        super().__init__(shell, opened)
        assert opened.path
        self.folder: Path = opened.path.parent
        self.kit = opened.doc_type.kit
        self.status = PackStatus({})
        self.job: Job[PackStatus] | None = None
        self._status_of: Pack | None = None
        self._is_stale = True
        self._last_tried = None if opened.unsaved else self.document

    @property
    def needs_ticks(self) -> bool:
        return self._is_save_due or self._is_stale or self.job is not None

    def tick(self) -> None:
        if self._is_save_due:
            self.save()
        elif self._is_stale:
            self._refresh_status()
        elif self.job and self.job.done():
            job, self.job = self.job, None
            try:
                self.status = job.result()
            except TextquestError as error:
                self.status = PackStatus({}, str(error))

    def on_uncovered(self) -> None:
        self._is_stale = True

    def save(self, then: Then = lambda: None) -> None:
        self._last_tried = self.document
        super().save(then)

    def announce_save(self, name: object, merged: bool) -> None:
        self._last_tried = self.document
        if merged:
            self.shell.notify(f"{name} was changed elsewhere, and those changes are kept.")

    def other_answer_to_conflict(self, then: Then) -> Item:
        note = "Your last changes to the pack will be gone."
        return Item("Use the other version", reporting_errors(self.shell, self.reopen), note=note)

    def leave(self, then: Then = lambda: None) -> None:
        go = partial(super().leave, then)
        self.save(go) if self._is_save_due else go()

    def close(self) -> None:
        self._stop_job()
        super().close()

    def when_saved(self, action: Callable[[], object]) -> None:
        """Save, and then do something that reads the pack's folder, showing any mistake there."""

        def attempt() -> None:
            self._stop_job()
            try:
                action()
            except TextquestError as error:
                problem = without_folder(error, self.folder)
                show_dialog(self.shell, "This must be mended first", problem)

        self.save(attempt)

    @property
    def _is_save_due(self) -> bool:
        """A save that has failed is tried again at the next change or command."""
        return self.opened.unsaved and self.document is not self._last_tried

    def _refresh_status(self) -> None:
        self._is_stale = False
        self.shell.writer.finish()
        try:
            pack = open_pack(self.folder, unfinished=True)
        except BadFile as error:
            self._stop_job()
            self.status, self._status_of = PackStatus({}, without_folder(error, self.folder)), None
            return
        if pack is not self._status_of:  # A folder gives the same pack until a file changes.
            self._stop_job()
            self.job = Job(partial(find_status, self.kit, pack), self.shell.job_delay)
            self._status_of = pack

    def _stop_job(self) -> None:
        if self.job:
            self.job.stop()
            self.job = self._status_of = None

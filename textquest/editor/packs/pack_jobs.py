"""The pack editor's slow commands, which run in the background: checking, zipping, installing."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from textquest.core.errors import BadFile, TextquestError
from textquest.core.pack import SUFFIX, Pack
from textquest.core.text import counted, sentence
from textquest.editor.editor_scene import LONGEST_PATH
from textquest.editor.levels.bot_attempt import ONE_BOT_AT_A_TIME
from textquest.editor.packs.level_status import without_folder
from textquest.kit import Kit
from textquest.packs.checks import check_pack, pack_warnings
from textquest.packs.deep_check import check_levels
from textquest.packs.packing import Installed, Packed, install, zip_pack
from textquest.packs.proofs import find_proofs
from textquest.store.atomic_files import write_atomically
from textquest.store.built_in_content import is_built_in
from textquest.store.output_checks import check_pack_output
from textquest.store.pack_library import open_pack
from textquest.store.user_files import UserFiles
from textquest.ui.background_jobs import ProgressPopup, ReportProgress
from textquest.ui.background_save import save_or_ask
from textquest.ui.dialog import Dialog, show_dialog
from textquest.ui.fetch_advice import fetch_advice
from textquest.ui.menu import Item
from textquest.ui.pager import Pager
from textquest.ui.prompts import Prompt
from textquest.ui.shell import Shell

T = TypeVar("T")
EXPORTS = "exports"  # A file that is given no path goes in this subfolder of the game's.
REPLAYING = "Playing its winning replays"


class PackJobs:
    def __init__(self, shell: Shell, kit: Kit[Any], pack: Pack) -> None:
        self._shell, self._kit, self._pack = shell, kit, pack

    def check(self) -> None:
        self._start("Check", self._check, partial(self._show_report, "Check"))

    def deep_check(self) -> None:
        pack = self._pack
        cells = max(len(pack.read_level(level)[1]) for level in pack.levels)
        self._start("Deep check", self._deep_check, partial(self._show_report, "Deep check"), cells)

    def install(self) -> None:
        def task(report: ReportProgress) -> Installed:
            return install(self._kit, self._pack, self._shell.folder, lambda: report(0, REPLAYING))

        def tell(done: Installed) -> None:
            summary = done.pack.summary(self._kit.level_noun)
            text = f"{done.pack.title}, {summary}, is under Packs in the game's menu."
            text += " It has replaced the older copy, and saves go on." * done.replaced
            show_dialog(self._shell, "Installed", text)

        self._start("Install", task, tell)

    def publish(self, play_level: Callable[[int], object]) -> None:
        """Offer the pack to the shelf if it is proved. `play_level` takes a place in its list."""
        shell, kit, pack = self._shell, self._kit, self._pack

        def find_unproved(report: ReportProgress) -> list[str]:
            check_pack(kit, pack)
            proofs = find_proofs(kit, pack, lambda: report(0.5, REPLAYING))
            return [level for level in pack.levels if level not in proofs]

        def offer(unproved: list[str]) -> None:
            assert shell.shelf
            if not unproved:
                shell.shelf.publish(pack, f"pack {pack.id}")
                return
            noun, first = kit.level_noun, pack.place_of(unproved[0])
            text = f"A pack goes on the shelf once its author has won each {noun}. "
            text += f"You have {counted(len(unproved), noun)} left to win"
            text += f"{', beginning with' if unproved[1:] else ':'} number {first + 1}."
            play = Item("Play it now", partial(play_level, first))
            show_dialog(shell, "Win it first", text, play, Item("Later"))

        self._start("Publish", find_unproved, offer)

    def write_file(self) -> None:
        def task(report: ReportProgress) -> Packed:
            return zip_pack(self._kit, self._pack, lambda: report(0, REPLAYING))

        self._start("Write the file", task, self._ask_path)

    def _start(
        self,
        title: str,
        task: Callable[[ReportProgress], T],
        then: Callable[[T], object],
        cells: int = 0,
    ) -> None:
        def run(report: ReportProgress) -> T:
            report(0, "Loading every level")
            try:
                return task(report)
            except BadFile as error:
                problem = without_folder(error, self._pack.files.place)
                raise TextquestError(f"that didn't work.\n\n{problem}") from None

        self._shell.push(ProgressPopup(self._shell, title, run, then, cells))

    def _check(self, report: ReportProgress) -> list[str]:
        kit, pack = self._kit, self._pack
        check_pack(kit, pack)
        warnings = list(pack_warnings(kit, pack))
        proofs = find_proofs(kit, pack, lambda: report(0.5, REPLAYING))
        unproved = [file for level, file in pack.levels.items() if level not in proofs]
        lines = [f"All of the pack loads, with {counted(len(warnings), 'warning')}."]
        lines += ["", "# Warnings", *warnings] * bool(warnings)
        if unproved:
            return [*lines, "", "# These have no winning replay yet", *unproved]
        return [*lines, f"It is proved: each {kit.level_noun} has a winning replay."]

    def _deep_check(self, report: ReportProgress) -> list[str]:
        kit, pack, files = self._kit, self._pack, list(self._pack.levels.values())
        lines, done, faults = list[str](), 0, 0

        def on_step() -> None:
            at = min(done, len(files) - 1)
            report(done / len(files), f"Trying {at + 1} of {len(files)}: {files[at]}")

        check_pack(kit, pack)
        with ONE_BOT_AT_A_TIME:
            on_step()
            for found in check_levels(kit, pack, on_step):
                lines += "", f"# {done + 1}. {files[done]}", *map(sentence, found.lines(kit))
                done, faults = done + 1, faults + len(found.faults)
                on_step()
        return [f"It found {counted(faults, 'fault')}. A person may win where a bot loses.", *lines]

    def _show_report(self, title: str, lines: list[str]) -> None:
        self._shell.push(Pager(self._shell, title, "\n".join(lines)))

    def _ask_path(self, packed: Packed) -> None:
        shell, name = self._shell, self._pack.title
        files = UserFiles(f"{self._kit.name}/{EXPORTS}", SUFFIX, open_pack)

        def named(answer: str) -> None:
            path = files.typed_path(shell.folder, answer or name, shell.hosted, name)
            if is_built_in(path):
                raise BadFile(path, "built-in files are never overwritten; write it somewhere else")
            check_pack_output(path)
            write = partial(self._write, path, packed)
            if os.path.lexists(path):
                question = f"There is already a file called {path.name}."
                rename = Item("Choose another name", partial(self._ask_path, packed))
                show_dialog(shell, "Replace it?", question, rename, Item("Replace it", write))
            else:
                write()

        usual = files.path_for(shell.folder, name)
        offer = usual.stem if shell.hosted else f"~/{usual.name}"
        note = (
            "A name, for your folder on this server." if shell.hosted else "Type or paste a path."
        )
        shell.push(Prompt(shell, "Write the file", offer, named, LONGEST_PATH, note))

    def _write(self, path: Path, packed: Packed) -> None:
        shell, unproved = self._shell, len(packed.unproved)
        if shell.hosted:
            text = fetch_advice(shell, path)
        else:
            text = f"It is {path}\n\nA friend adds it under Packs, with “Install a pack…”."
        lacking = f"{counted(unproved, self._kit.level_noun)} with no winning replay"
        text += f"\n\nIt isn't proved, since it has {lacking}." if unproved else "\n\nIt is proved."
        tell = partial(shell.push, Dialog(shell, "Written", text))
        save_or_ask(shell, partial(write_atomically, path, packed.data), tell)

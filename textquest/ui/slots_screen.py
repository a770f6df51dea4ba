"""Choosing a save slot, and opening one even if its save is damaged."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from textquest.core.errors import BadFile, NewerFile, TextquestError
from textquest.core.text import sentence
from textquest.store.save_file import DamagedFile, Save
from textquest.store.slots import Slot, used_slots
from textquest.ui.dialog import MenuScene, show_dialog, show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

MIN_SLOTS_SHOWN = 3

Resume = Callable[[Shell, Save, Slot], None]


def describe_slot(slot: Slot) -> tuple[str, str]:
    """Return the summary and the note that a menu shows for a save slot."""
    if slot.empty:
        return "Empty", ""
    try:
        save = slot.read()
        return save.summary, time.strftime("Saved %Y-%m-%d at %H:%M", time.localtime(save.saved_at))
    except NewerFile:
        return "(from a later version)", "Update Textquest to open it."
    except (BadFile, OverflowError, ValueError, OSError):
        return "(damaged save)", "Open it to see what can be rescued."


def latest_slot(
    shell: Shell, games: Sequence[str], wanted: Callable[[Slot], bool] = lambda slot: True
) -> Slot | None:
    shell.writer.finish()
    slots = [slot for game in games for slot in used_slots(shell.folder, game)]
    return next(filter(wanted, sorted(slots, key=Slot.changed_at, reverse=True)), None)


def is_unfinished(slot: Slot) -> bool:
    """Return whether Continue may offer a slot. It offers a damaged one, which may be rescued."""
    try:
        return not slot.read().finished
    except BadFile:
        return True


def open_slot(shell: Shell, slot: Slot, resume: Resume, save: Save | None = None) -> None:
    """Claim a slot and resume its save. `resume` must release the slot when play ends."""
    shell.writer.finish()
    try:
        slot.claim()
        try:
            resume(shell, save or slot.read(), slot)
        except DamagedFile as damage:
            _offer_earlier_save(shell, slot, resume, damage)
    except TextquestError as error:
        slot.release()
        show_error(shell, "Can't open this save", error)


def _offer_earlier_save(shell: Shell, slot: Slot, resume: Resume, damage: DamagedFile) -> None:
    aside = slot.set_aside()
    slot.release()
    text = sentence(damage.problem) + (f" The file is kept as {aside}" if aside else "")
    earlier = slot.read_backup()
    answers: tuple[Item, ...] = ()
    if earlier:
        text += f"\n\nThe save before it is whole: {earlier.summary}"
        load = partial(open_slot, shell, slot, resume, earlier)
        answers = Item("Load the save before it", load), Item("Not now")
    show_dialog(shell, f"Slot {slot.number}", text, *answers)


class SlotsScene(MenuScene):
    """A menu of the save slots in use and, for a new game, some empty ones."""

    width = 72
    remove_hint = "erase"

    def __init__(self, shell: Shell, game: str, take: Callable[[Slot], None], new: bool) -> None:
        super().__init__(shell)
        self.title = "Save in which slot?" if new else "Load a game"
        self._game, self._on_choice, self._new = game, take, new
        self.on_uncovered()
        if new:
            self.menu.index = next(n for n, (slot, _) in enumerate(self._slots) if slot.empty)

    def on_uncovered(self) -> None:
        self.shell.writer.finish()
        numbers = {slot.number for slot in used_slots(self.shell.folder, self._game)}
        if self._new or not numbers:
            free = next(number for number in range(1, len(numbers) + 2) if number not in numbers)
            numbers |= {free, *range(1, MIN_SLOTS_SHOWN + 1)}
        slots = (Slot(self.shell.folder, self._game, number) for number in sorted(numbers))
        self._slots = [(slot, describe_slot(slot)) for slot in slots]

    def items(self) -> Sequence[Item]:
        items = []
        for slot, (summary, note) in self._slots:
            choose, erase = partial(self._choose, slot), partial(self._confirm_erasing, slot)
            item = Item(f"Slot {slot.number}", choose, summary, note)
            items.append(item._replace(remove=erase) if note else item)
        return items

    def _choose(self, slot: Slot) -> None:
        if self._new and not slot.empty:
            self._confirm_replacing(slot)
        elif self._new or not slot.empty:
            self.shell.pop()
            self._on_choice(slot)

    def _confirm_replacing(self, slot: Slot) -> None:
        """Ask before a new game takes a used slot. The old save stays until it is replaced."""

        def replace() -> None:
            slot.may_overwrite = True
            self.shell.pop()
            self._on_choice(slot)

        self._confirm("Replace this save?", slot, Item("Replace it", replace))

    def _confirm_erasing(self, slot: Slot) -> None:
        def erase() -> None:
            try:
                slot.claim()
                slot.erase()
            except TextquestError as error:
                show_error(self.shell, "Can't erase this save", error)
                return
            finally:
                slot.release()
            self.on_uncovered()

        self._confirm("Erase this save?", slot, Item("Erase it for good", erase))

    def _confirm(self, question: str, slot: Slot, answer: Item) -> None:
        text = f"Slot {slot.number} holds: {describe_slot(slot)[0]}"
        show_dialog(self.shell, question, text, Item("Keep it"), answer)

"""Starting an endless run, from a game's own menu or from a server's board."""

from contextlib import suppress

from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.kit import G
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import SessionNotes
from textquest.store.slots import claim_free_slot, used_slots
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import open_slot


def open_endless_run(
    shell: Shell, frontend: RealTimeFrontend[G], setup: Setup, chosen_seed: bool
) -> None:
    """Start an endless run, or resume the saved run that began in the same way."""
    kit = frontend.kit
    shell.writer.finish()
    for slot in used_slots(shell.folder, kit.name):
        with suppress(BadFile):
            if frontend.is_run_of(slot.read().data, setup):
                open_slot(shell, slot, frontend.open_save)
                return
    slot, notes = claim_free_slot(shell.folder, kit.name), SessionNotes(chosen_seed=chosen_seed)
    frontend.open_in_slot(shell, kit.begin(setup), slot, notes)

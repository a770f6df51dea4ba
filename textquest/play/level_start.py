"""Starting a level in a save slot, with an offer to resume an earlier attempt at it."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.core.rng import fresh_seed
from textquest.core.text import clock_time
from textquest.kit import G, Kit
from textquest.play.frontend import Frontend
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import SessionNotes
from textquest.store.save_file import Save
from textquest.store.saved_packs import saved_pack_id
from textquest.store.slots import Slot, SlotInUse, claim_free_slot, used_slots
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell
from textquest.ui.slots_screen import open_slot

ShowStory = Callable[[Callable[[], None]], None]  # This shows a story, then calls its argument.


def play_single_level(
    shell: Shell, frontend: RealTimeFrontend[G], game: G, story: ShowStory = lambda then: then()
) -> None:
    """Play one level outside any campaign, or resume an earlier attempt at it."""

    def start(slot: Slot) -> None:
        frontend.open_in_slot(shell, game, slot, SessionNotes(single=True))

    start_or_resume(shell, frontend, game, start, single=True, story=story)


def start_from_password(
    shell: Shell, frontend: Frontend[G], setup: Setup, seed: int | None = None
) -> None:
    """Start a campaign from a password's setup, in a save slot where no other game is lost."""
    setup = setup._replace(seed=fresh_seed() if seed is None else seed)

    def start(slot: Slot) -> None:
        frontend.open_campaign(shell, setup, slot)
        shell.notify(f"Saving in slot {slot.number}")

    start_or_resume(shell, frontend, frontend.kit.begin(setup), start, single=False)


def start_or_resume(
    shell: Shell,
    frontend: Frontend[G],
    game: G,
    start: Callable[[Slot], None],
    single: bool,
    story: ShowStory = lambda then: then(),
) -> None:
    """Call `start` with a claimed slot for `game`, unless the player resumes an earlier attempt.

    An attempt in which the player did nothing gives up its slot without a question.
    """
    kit = frontend.kit

    def start_in(slot: Slot | None) -> None:
        story(lambda: start(_claim_slot(shell, kit.name, slot)))

    shell.writer.finish()
    attempts = list(_saved_attempts(shell, kit, game.setup, single))
    untouched = [slot for slot, save, _ in attempts if SessionNotes.from_data(save.data).untouched]
    if untouched or not attempts:
        start_in(untouched[0] if untouched else None)
        return
    slot, save, saved = max(attempts, key=lambda attempt: attempt[1].saved_at)
    text = f"Slot {slot.number} holds: {save.summary}"
    text += f", after {clock_time(saved.tick)}." if kit.ticks_per_step == 1 else "."
    if kit.content_id(saved) != kit.content_id(game):
        text += "\n\nThe level has changed since. The save plays on as the level was."
    answers = (
        Item("Resume", partial(open_slot, shell, slot, frontend.open_save)),
        Item("Start again", partial(start_in, slot), note="This replaces that save."),
        Item("Start in a new slot", partial(start_in, None), note="That save is kept."),
    )
    shell.push(dialog := Dialog(shell, "You have begun this level", text, *answers))
    dialog.overlay = False  # After `play --password`, there is no screen under the dialog.


def _saved_attempts(
    shell: Shell, kit: Kit[G], setup: Setup, single: bool
) -> Iterator[tuple[Slot, Save, G]]:
    """Yield each saved game of the same level, with the same difficulty and password."""

    def comparable_setup(of: Setup) -> object:
        if not single:  # A password leaves out the score, and spells out a new game's equipment.
            return of.difficulty, kit.password(of) or dict(of.carry)
        # Level select hands a score on to the next level, which is still the same level.
        return of.difficulty, {**of.carry, "score": 0}

    for slot in used_slots(shell.folder, kit.name):
        with contextlib.suppress(BadFile, SlotInUse):
            save = slot.read()
            place = save.data.get("level"), saved_pack_id(save.data)
            same_level = place == (setup.level, setup.pack and setup.pack.id)
            if same_level and SessionNotes.from_data(save.data).single == single:
                slot.claim()
                slot.release()
                saved = kit.restore(slot.path, save.data)
                if comparable_setup(saved.setup) == comparable_setup(setup):
                    yield slot, save, saved


def _claim_slot(shell: Shell, game: str, slot: Slot | None) -> Slot:
    if slot:
        with contextlib.suppress(SlotInUse):
            slot.claim()
            return slot
    return claim_free_slot(shell.folder, game)

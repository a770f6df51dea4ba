"""Quest Creator's play sessions: a practice battle, and a campaign that is saved in a slot."""

from functools import partial

from textquest.core.game import Content
from textquest.core.rng import fresh_seed
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.combat_log import dump_log
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.packs.proofs import proof_path, proof_writer
from textquest.play.run_log import RunLog
from textquest.play.session import PlaySession, Write
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class TacticsSession(PlaySession[Battle]):
    """A play session that is told of each order, and whose scenes are all left together."""

    def __init__(self, shell: Shell, slot: Slot | None = None) -> None:
        super().__init__(shell, KIT, slot)
        self._depth = len(shell.stack)  # The session's scenes go on top of these.

    @property
    def is_saved(self) -> bool:
        return bool(self.slot)

    def on_played(self, undoable: UndoableBattle) -> None:
        """Take note of the battle, in which an order has just been given or taken back."""

    def leave(self) -> None:
        """Leave the game once it is saved. If saving fails, ask the player what to do."""
        self.save_then(lambda: self.shell.leave(self.shell.stack[self._depth]))


class Campaign(TacticsSession):
    """A session in which a party goes from town to battle and back, saved as it goes."""

    plays_own_quests = True

    def __init__(self, shell: Shell, progress: Progress, slot: Slot | None) -> None:
        super().__init__(shell, slot)
        self.progress = progress
        self.shopping: list[tuple[str, ...]] = []  # Each order of this stay in town is here.
        self._last_played: UndoableBattle | None = None
        self._commands_before = progress.commands  # These were played before the game was opened.
        self._finished = False  # The last quest has been won, and no other has been chosen since.

    def set_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.save()

    def set_quest(self, level: str, quest: Quest, content: Content | None) -> None:
        self._finished = False
        self.set_progress(self.progress.at_quest(level, quest, content))

    def end_battle(self, battle: Battle) -> None:
        """Go back to town and, after a win, on to the next quest. That may raise `BadFile`."""
        played = self._last_played
        recorder = played and proof_path(battle.setup) and played.recorder()
        if recorder and (write := proof_writer(recorder, self.progress.commands)):
            self.shell.notify(write())
        self._submit_to_boards(battle)
        self._commands_before = ()
        self._finished = battle.status == "won" and not KIT.setup_after(battle.setup)
        self.set_progress(self.progress.after(battle))
        if following := next_quest(battle):
            level, content = following
            self.set_quest(level, quests.campaign_quest(level, content=content), content)

    def next_seed(self) -> int:
        return fresh_seed()

    def set_out(self) -> Battle:
        battle, self.shopping = self.progress.set_out(self.next_seed()), []
        self._finished = False
        self.set_progress(self.progress._replace(battle=battle))
        return battle

    def on_played(self, undoable: UndoableBattle) -> None:
        battle, self._last_played = undoable.battle, undoable
        if self.shell.leaderboard:
            commands = *self._commands_before, *undoable.commands
            self.progress = self.progress._replace(commands=commands)
        self.set_progress(self.progress._replace(battle=battle, log=dump_log(undoable.log)))

    def prepare_write(self, ending: bool) -> Write | None:
        return partial(self._write, self.copy_progress(), self._finished)

    def copy_progress(self) -> Progress:
        """Return a copy of the progress that play won't change while it is being written."""
        battle = self.progress.battle
        return self.progress._replace(battle=battle and battle.clone())

    def _submit_to_boards(self, battle: Battle) -> None:
        leaderboard, log = self.shell.leaderboard, RunLog(battle.setup, self.progress.commands)
        is_whole = len(log.entries) == battle.tick  # An older save has no commands.
        if leaderboard and is_whole and battle.status != "left" and KIT.campaign_of(battle.setup):
            self.shell.writer.submit(partial(leaderboard.submit, log.submission(battle)))

    def _write(self, progress: Progress, finished: bool) -> None:
        data = progress_data(progress)
        self.write_slot((data, finished), progress.summary, lambda: data, finished)


def next_quest(battle: Battle) -> tuple[str, Content | None] | None:
    """Return the id and the content of the quest that a battle's win leads to, if there is one."""
    setup = battle.setup
    return quests.quest_after(setup.level, setup.content) if battle.status == "won" else None

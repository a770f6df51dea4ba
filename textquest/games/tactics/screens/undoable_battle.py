"""A battle whose orders can be undone until dice are rolled, an event happens or the turn ends."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from textquest.core.errors import IllegalAction
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.battlefield import BattleEvent
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens.combat_log import add_to_log, load_log
from textquest.recorder import RunRecorder


class UndoPoint(NamedTuple):
    battle: Battle
    hero: int  # This hero was given the order that followed.
    commands: int  # This many commands had been played.
    entries: int  # The log had this many entries.


class UndoableBattle:
    def __init__(self, battle: Battle, saved_log: Sequence[str] = ()) -> None:
        self.battle = battle
        self.log = load_log(battle.field, saved_log)  # The view's log lags behind this one.
        self.first = battle.clone()
        self.commands: list[str] = []
        self.history: list[UndoPoint] = []

    def play(self, commands: Sequence[str], hero: int) -> list[BattleEvent]:
        """Play all of one order's commands, or raise `IllegalAction` and play none.

        If a move sets off an event or meets the goal, the rest of the order is dropped.
        """
        before = UndoPoint(self.battle.clone(), hero, len(self.commands), len(self.log))
        events: list[BattleEvent] = []
        interrupted = False
        try:
            for command in commands:
                self.commands.append(command)
                self.battle.step(command)
                old, new = before.battle.field, self.battle.field
                events += new.events
                if interrupted := (new.phase, new.happened) != (old.phase, old.happened):
                    break
        except IllegalAction:
            self._return_to(before)
            raise
        for event in events:
            add_to_log(self.log, self.battle.field, event)
        settled = self.battle.irreversible or interrupted
        self.history = [] if settled else [*self.history, before]
        return events

    def undo(self) -> UndoPoint:
        moment = self.history.pop()
        self._return_to(moment)
        return moment

    def undo_earlier(self, at: int) -> None:
        """Undo the order at this place in `history`, and play the later ones again.

        If one of them no longer fits, or would become final, raise `IllegalAction` and undo none.
        """
        kept = self.battle, self.commands.copy(), self.log.copy(), self.history
        undone, *later = self.history[at:]
        ends = [*(point.commands for point in later[1:]), len(self.commands)]
        self._return_to(undone._replace(battle=undone.battle.clone()))
        self.history = self.history[:at]
        try:
            for point, end in zip(later, ends, strict=False):
                self.play(kept[1][point.commands : end], point.hero)
                if not self.history:
                    raise IllegalAction("a later order would have had another result")
        except IllegalAction:
            self.battle, self.commands, self.log, self.history = kept
            raise

    def recorder(self) -> RunRecorder[Battle]:
        """Return a recording of the battle so far, without the orders that were undone."""
        recorder = RunRecorder(KIT, self.first.clone())
        # Only a command that has just crashed the rules can fail, and the crash's report needs it.
        with contextlib.suppress(Exception):
            recorder.play_all(self.commands)
        return recorder

    def _return_to(self, moment: UndoPoint) -> None:
        self.battle = moment.battle
        del self.commands[moment.commands :]
        del self.log[moment.entries :]

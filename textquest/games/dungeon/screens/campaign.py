"""A saved dungeon session, which fills the bestiary and records a score when it ends."""

from functools import partial

from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BESTIARY_FILE, new_facts
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens import run_summary
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_session import SavedSession, SessionNotes
from textquest.play.session import Write, load_records
from textquest.play.view import View
from textquest.store.atomic_files import write_atomically
from textquest.store.scores import Score, add_score
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class Campaign(SavedSession[Dungeon]):
    def __init__(self, shell: Shell, game: Dungeon, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, KIT, game, slot, notes)
        self.learnt = self._loaded = load_records(shell, BESTIARY_FILE)
        self._score: Score | None = None  # The score is set when the run ends.
        self._morgue_text = ""

    @property
    def is_over(self) -> bool:
        return super().is_over or bool(self._morgue_text)

    def on_stepped(self, view: View[Dungeon]) -> None:
        game = self.game
        if not (new := new_facts(game.world)) <= self.learnt:
            self.learnt |= new
        if game.endless and game.status == "lost":
            self.end_endless_run()

    def end_endless_run(self) -> Score:
        """End an endless run for good, and return its score."""
        if self._score is None:
            self._score = _score_of(self.game, self.notes)
            self._morgue_text = run_summary.morgue_text(self.game, self._score)
            self.save()
        return self._score

    def forget_run(self, notes: SessionNotes) -> None:
        """Make way for a new endless run with these notes, once the last run has been stored."""
        self._score, self._morgue_text, self.notes = None, "", notes

    def summary(self, game: Dungeon) -> str:
        state = {"playing": "", "won": " · cleared"}.get(game.status, " · slain")
        if game.endless:
            mode = run_summary.endless_mode(game, self.notes.chosen_seed)
            name = f"{mode}, depth {game.inventory.depth}"
        elif pack := game.setup.pack:
            name = f"{pack.short_title} {KIT.level_label(game.setup)}: {game.world.level.title}"
        else:
            name = heading(game)
        return name + state + " · assisted" * self.notes.assisted

    def record_writes(self) -> list[Write]:
        folder, once = self.shell.folder, self.write_once
        if KIT.ends_campaign(self.game):
            best = self.best_win
            if self._score is None or self._score.digest != best.game.digest():
                self._score = _score_of(*best)
        writes = []
        if score := self._score:
            writes.append(once("score", score, partial(add_score, folder, score)))
            if score.digest == self.game.digest():
                writes += self.board_writes()
            if text := self._morgue_text:
                path = run_summary.morgue_path(folder, score)
                write = partial(write_atomically, path, text.encode(), keep_previous=False)
                writes.append(once("morgue", score, write))
        if (learnt := self.learnt) != self._loaded:
            writes.append(once("bestiary", learnt, partial(BESTIARY_FILE.add, folder, learnt)))
        return writes


def _score_of(game: Dungeon, notes: SessionNotes) -> Score:
    return run_summary.score_of(game, daily.today(), notes.assisted, notes.chosen_seed)

"""A saved dungeon session, which fills the player's records and scores a run when it is over."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from textquest.core.replay import Replay
from textquest.games.dungeon import run_records
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.player_records import BESTIARY_FILE, BestiaryFacts, new_facts
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens import run_summary
from textquest.games.dungeon.screens.morgue import morgue_text
from textquest.games.dungeon.screens.view import heading
from textquest.play.realtime_session import SavedSession, SessionNotes
from textquest.play.session import Write, load_records
from textquest.play.view import View
from textquest.store.atomic_files import write_atomically
from textquest.store.replay_files import write_replay
from textquest.store.run_files import morgue_path, prune_replays, replay_path
from textquest.store.scores import Score, add_score
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class ScoredRun(NamedTuple):
    """What is stored of a run. Only an endless one has a morgue file and a replay."""

    score: Score
    morgue: str = ""
    replay: Replay | None = None


class Campaign(SavedSession[Dungeon]):
    def __init__(self, shell: Shell, game: Dungeon, slot: Slot, notes: SessionNotes) -> None:
        super().__init__(shell, KIT, game, slot, notes)
        self.learnt = self._loaded = self._learnt_before_run = load_records(shell, BESTIARY_FILE)
        # The keys are digests. An endless run is scored when it is won, and again if it goes on.
        self._scored: dict[str, ScoredRun] = {}
        self._run_is_over = False

    @property
    def is_over(self) -> bool:
        return super().is_over or self._run_is_over

    def on_stepped(self, view: View[Dungeon]) -> None:
        game = self.game
        self._learn(new_facts(game.world))
        if game.endless:
            self._learn(run_records.run_facts(game))
        if game.wins_run:
            self.score_run()
        elif game.endless and game.status == "lost":
            self.end_endless_run()

    def score_run(self) -> Score:
        """Score an endless run as it stands. The next save stores the score and the run's files."""
        game = self.game
        if (digest := game.digest()) not in self._scored:
            self._learn(run_records.run_facts(game))
            score = _score_of(game, self.notes)
            # If the tables changed while the run was suspended, no one set of them replays it.
            log = self.log if self.notes.log_content == score.content else None
            replay = log.replay(KIT, game) if log else None
            self._scored[digest] = ScoredRun(score, morgue_text(game, score), replay)
        return self._scored[digest].score

    def end_endless_run(self) -> None:
        """End an endless run for good."""
        if not self._run_is_over:
            self.score_run()
            self._run_is_over = True
            self.save()

    def earnings(self) -> str:
        """Return a sentence about the heroes and the tier that this run has earned, or ""."""
        return run_summary.earnings(self._learnt_before_run, self.learnt, self.game)

    def forget_run(self, notes: SessionNotes) -> None:
        """Make way for a new endless run with these notes, once the last run has been stored."""
        self._scored, self._run_is_over, self.notes = {}, False, notes
        self._learnt_before_run = self.learnt

    def summary(self, game: Dungeon) -> str:
        state = {"playing": "", "won": " · cleared"}.get(game.status, " · slain")
        if game.endless:
            mode = run_summary.endless_mode(game, self.notes.chosen_seed)
            name = f"{mode}, depth {game.inventory.depth}"
            state = " · won" if game.wins_run else state
        elif pack := game.setup.pack:
            name = f"{pack.short_title} {KIT.level_label(game.setup)}: {game.world.level.title}"
        else:
            name = heading(game)
        return name + state + " · assisted" * self.notes.assisted

    def record_writes(self) -> list[Write]:
        folder, once = self.shell.folder, self.write_once
        if KIT.ends_campaign(self.game):
            best = self.best_win
            if (digest := best.game.digest()) not in self._scored:
                self._scored = {digest: ScoredRun(_score_of(*best))}
        writes = []
        for digest, (score, morgue, replay) in self._scored.items():
            writes.append(once(f"score {digest}", score, partial(add_score, folder, score)))
            if morgue:
                path = morgue_path(folder, score)
                write = partial(write_atomically, path, morgue.encode(), keep_previous=False)
                writes.append(once(f"morgue {digest}", score, write))
            if replay:
                write = partial(self._write_replay, replay_path(folder, score), replay)
                writes.append(once(f"replay {digest}", score, write))
        if self._scored and self.game.digest() in self._scored:
            writes += self.board_writes()
        if (learnt := self.learnt) != self._loaded:
            writes.append(once("bestiary", learnt, partial(BESTIARY_FILE.add, folder, learnt)))
        return writes

    def _write_replay(self, path: Path, replay: Replay) -> None:
        write_replay(path, replay, keep_previous=False)
        if self.shell.hosted:
            prune_replays(path)

    def _learn(self, facts: BestiaryFacts) -> None:
        if not facts <= self.learnt:
            before, self.learnt = self.learnt, self.learnt | facts
            is_under_way = self.game.endless and self.game.status == "playing"
            if is_under_way and (news := run_summary.earnings(before, self.learnt, self.game)):
                self.shell.notify(news)


def _score_of(game: Dungeon, notes: SessionNotes) -> Score:
    return run_summary.score_of(game, daily.today(), notes.assisted, notes.chosen_seed)

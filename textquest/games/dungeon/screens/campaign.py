"""The runs that count: they save, fill the bestiary, and leave a score when they end."""

from pathlib import Path

from textquest.arcade.run import Autosave, Run, load_records
from textquest.games.dungeon import morgue
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.records import LEDGER, lessons
from textquest.games.dungeon.rules.game import Dungeon
from textquest.kit import View
from textquest.store.files import write_atomically
from textquest.store.slots import Slot
from textquest.ui.scores import keep_score
from textquest.ui.shell import Shell


class Campaign(Run[Dungeon]):
    def __init__(self, shell: Shell, game: Dungeon, slot: Slot) -> None:
        super().__init__(shell, KIT, game)
        self.learnt = self._stored = load_records(shell, LEDGER)
        self._morgue: Path | None = None
        self.autosave: Autosave[Dungeon] = Autosave(shell, KIT, slot, _summary)

    def stepped(self, view: View[Dungeon]) -> None:
        game = self.game
        if not (new := lessons(game.world)) <= self.learnt:
            self.learnt |= new
        if game.endless and game.status == "lost":
            self.bury()

    def keep(self) -> None:
        super().keep()
        if morgue.is_triumph(self.game):
            keep_score(self.shell, morgue.score_of(self.game, morgue.today()))
        if (learnt := self.learnt) != self._stored:
            self._stored = learnt
            self.shell.scribe.submit(lambda: LEDGER.add(self.shell.folder, learnt))

    def bury(self) -> Path:
        """End an endless run for good, and say where its morgue file is."""
        if self._morgue:
            return self._morgue
        folder, scribe = self.shell.folder, self.shell.scribe
        score = morgue.score_of(self.game, morgue.today())
        path, text = morgue.morgue_path(folder, score), morgue.morgue_text(self.game, score)
        self._morgue = path
        scribe.submit(lambda: write_atomically(path, text.encode(), keep_previous=False))
        keep_score(self.shell, score)
        self.autosave.erase()
        return path


def _summary(game: Dungeon) -> str:
    place = "cleared" if game.status == "won" else game.world.cavern.name
    if game.endless:
        return f"{'Daily' if game.pack.daily else 'Endless'}, depth {game.pack.depth} · {place}"
    return f"Level {game.setup.level} · {place}"

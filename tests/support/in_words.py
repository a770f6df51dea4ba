"""Playing in word mode, in this process."""

import re

from textquest import new_game
from textquest.app.launcher import Launcher
from textquest.app.words.session import WordSession
from textquest.games import load_frontend, load_scheme
from textquest.ui.shell import Shell

NOT_SPOKEN = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f·•\u2190-\u2bff]")


class WordPlayer:
    """A player whose every answer is checked for escape codes and drawing characters."""

    def __init__(self, saves, open_scene=lambda shell: shell.push(Launcher(shell)), shell=None):
        self.shell = shell or Shell(saves, load_scheme)
        self.session = WordSession(self.shell)
        open_scene(self.shell)
        self.answer = self.session.news()

    @classmethod
    def practising(cls, saves, game, level=None, **options):
        game = new_game(game, level, **options) if isinstance(game, str) else game
        return cls(saves, lambda shell: load_frontend(game).open_practice(shell, game, None))

    @property
    def game(self):
        scene = next(each for each in reversed(self.shell.stack) if hasattr(each, "narrator"))
        controller = getattr(scene, "controller", None)
        return controller.undoable.battle if controller else scene.session.game

    def type(self, *lines):
        """Type each line, and return the answer to the last."""
        for line in lines:
            self.answer = self.session.send(line)
            assert not NOT_SPOKEN.search(self.answer), self.answer
        return self.answer

    def quit(self):
        self.shell.quit()
        self.shell.writer.finish()

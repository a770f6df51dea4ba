"""Textquest with a bug put in: `step` or `draw` raises once the hero has walked a little way."""

import sys

from textquest.cli import main
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.view import CrystalView

FATAL_COLUMN = 5


def break_method(owner, name):
    sound = getattr(owner, name)

    def broken(*arguments):
        game = next(argument for argument in arguments if isinstance(argument, Crystal))
        if game.world.hero.body.x >= FATAL_COLUMN:
            raise RuntimeError("a bug in the game")
        return sound(*arguments)

    setattr(owner, name, broken)


if __name__ == "__main__":
    method = sys.argv.pop(1)
    break_method({"step": Crystal, "draw": CrystalView}[method], method)
    main()

"""Play each level with a bot that has only word mode's answers and commands.

python scripts/words_report.py crystal dungeon tactics
python scripts/words_report.py dungeon --level 3 --show

The bot has one life. In Crystal and the dungeon it knows only what it is told. In Quest Creator,
where the whole field is in view, the expert chooses the orders that are typed.
This exits with 1 if the bot wins under half of a game's levels.
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from reports.word_bots import BOTS, TypingExpert

from textquest import Game, describe, new_game
from textquest.app.words.session import WordSession
from textquest.games import load_frontend, load_kit, load_scheme
from textquest.games.tactics.screens.battle import BattleScene
from textquest.ui.shell import Shell

MOST_LINES = 2_000
MOST_WAITS = 30  # A bot waits only when it can think of nothing else.
LONG = 1_000  # Nine descriptions in ten must be shorter than this.
ENDINGS = {
    "won": ("You have won", "The goal is met"),
    "lost": ("You have died", "Slain by", "has fallen", "is lost"),
}


class Run(NamedTuple):
    ending: str
    lines: int
    lengths: list[int]  # The description had these lengths, after each of the bot's turns.


class GameOver(Exception):
    pass


def play(game: Game, folder: Path, show: bool, expert: bool) -> Run:
    shell, lines, lengths = Shell(folder, load_scheme), 0, []
    session = WordSession(shell)
    load_frontend(game).open_practice(shell, game, None)
    session.news()

    def send(line: str) -> str:
        nonlocal lines
        lines, answer = lines + 1, session.send(line)
        if show and line not in ("look", "map"):
            click.echo(f"> {line}\n{answer}")
        for ending, signs in ENDINGS.items():
            if any(sign in answer for sign in signs):
                raise GameOver(ending)
        if lines == MOST_LINES or bot.tries["wait"] > MOST_WAITS:
            raise GameOver("stuck")
        return answer

    scene, bot = shell.stack[-1], BOTS[game.setup.game](send)
    if expert and isinstance(scene, BattleScene):
        bot = TypingExpert(send, lambda: scene.controller.undoable.battle)
    try:
        while True:
            bot.play_turn()
            lengths.append(len(describe(game)))
    except GameOver as over:
        return Run(str(over), lines, lengths)


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(BOTS)))
@click.option("--level", "levels", multiple=True, help="By default, every level.")
@click.option("--seed", default=0)
@click.option("--show", is_flag=True, help="Print the transcript.")
@click.option("--unaided", is_flag=True, help="In tactics, choose orders from the answers alone.")
def main(
    games: tuple[str, ...], levels: tuple[str, ...], seed: int, show: bool, unaided: bool
) -> None:
    has_failed = False
    for name in games or BOTS:
        runs = []
        for level in levels or load_kit(name).level_ids():
            with tempfile.TemporaryDirectory() as folder:
                runs.append(
                    run := play(new_game(name, level, seed=seed), Path(folder), show, not unaided)
                )
            click.echo(f"{name} {level}: {run.ending} after {run.lines:,} lines")
        wins = sum(run.ending == "won" for run in runs)
        lengths = [length for run in runs for length in run.lengths]
        short = sum(length < LONG for length in lengths) / len(lengths)
        click.echo(
            f"{name}: won {wins} of {len(runs)}; {short:.1%} of descriptions are under {LONG:,}"
        )
        has_failed |= 2 * wins < len(runs)
    raise SystemExit(has_failed)


if __name__ == "__main__":
    main()

"""Scores a language model on a fixed list of levels, which it plays in words.

python scripts/examples/language_model.py "ollama run MODEL"

The model is one function from text to text. Here it runs a command that reads a prompt on its
standard input and prints an answer. To use a library instead, pass your own function to `score`.
"""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import textquest

Model = Callable[[str], str]
LEVELS = (
    *(("tactics", "farina01"), ("crystal", "1-1"), ("dungeon", "1")),
    *(("tactics", "farina02"), ("crystal", "1-2"), ("dungeon", "2")),
    *(("tactics", "farina04"), ("crystal", "1-4"), ("dungeon", "6")),
)
MOST_COMMANDS = 200
REMEMBERED = 20  # The prompt has this many of the latest commands, with their answers.
PROMPT = "\n> "
TASK = "You are playing a game. Reply with your next command alone, on one line."
WINS = ("You have won the level", "The goal is met")


class Result(NamedTuple):
    won: bool
    commands: int
    points: int


def read_answer(output: IO[str]) -> str:
    """Return all that the game prints up to its prompt, or to its end."""
    text = ""
    while not text.endswith(PROMPT) and (character := output.read(1)):
        text += character
    return text.removesuffix(PROMPT)


def play(model: Model, game: str, level: str, folder: Path, most: int = MOST_COMMANDS) -> Result:
    replay = folder / f"{game}-{level}.replay"
    options = "--words", "--level", level, "--record", str(replay), "--saves", str(folder)
    command = sys.executable, "-m", "textquest", "play", game, *options
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdin and run.stdout
        turns, count = [read_answer(run.stdout)], 0
        print("help", file=run.stdin, flush=True)
        instructions = read_answer(run.stdout)
        while count < most and not any(end in turns[-1] for end in (*WINS, "Goodbye.")):
            reply = model("\n".join((TASK, instructions, *turns[-REMEMBERED:], "> ")))
            line, count = reply.strip().partition("\n")[0].strip("`> "), count + 1
            print(line, file=run.stdin, flush=True)
            turns.append(f"> {line}\n{read_answer(run.stdout)}")
        run.communicate()  # The end of input saves the replay.
    return Result(any(win in turns[-1] for win in WINS), count, points_in(replay))


def points_in(replay: Path) -> int:
    """Return the highest score that a replay reaches. Reading the replay also verifies it."""
    steps = textquest.load_replay(replay) if replay.exists() else ()
    return max((game.score for game, _ in steps), default=0)


def score(model: Model, levels: Sequence[tuple[str, str]] = LEVELS) -> int:
    """Play each level with seed 0, print how it went, and return the number of wins."""
    wins = 0
    with tempfile.TemporaryDirectory() as folder:
        for game, level in levels:
            won, commands, points = play(model, game, level, Path(folder))
            ending = "won" if won else "not won"
            print(f"{game} {level}: {ending}, {commands} commands, {points} points")
            wins += won
    print(f"Won {wins} of {len(levels)}.")
    return wins


def command_model(command: str) -> Model:
    return lambda prompt: subprocess.check_output(shlex.split(command), input=prompt, text=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    score(command_model(sys.argv[1]))

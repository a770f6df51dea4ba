"""A player in word mode, who types commands and choices with random arguments and mistakes."""

import re
import time
from collections import deque
from random import Random
from typing import Any

from textquest.app.words.scene_outline import outline_of
from textquest.core.limits import PASTE_BYTES

from .mutations import NUMBERS, mutated_text
from .random_player import random_text
from .trials import PYTHON_INTERNALS, TrialCounts, require

WAYS = ("left", "right", "up", "down", "more", "less", "all", "and", "to", "at", "with")
LONGEST_ANSWER = 60_000
LINE_SECONDS = 15  # One line may take this much CPU time.


class RandomTypist:
    def __init__(self, player: Any, rng: Random) -> None:
        """`player` is the tests' `WordPlayer`, which refuses escape codes and drawing."""
        self.player, self.rng = player, rng
        self._latest: deque[str] = deque(maxlen=8)

    def type_lines(self, lines: int, tally: TrialCounts) -> None:
        stack = self.player.shell.stack
        try:
            for _ in range(lines):
                if stack:
                    tally.seen.add(type(stack[-1]))
                    tally.done += 1
                    self._type(self._line()[:PASTE_BYTES].replace("\n", " "))
        except BaseException as error:
            scenes = " > ".join(type(scene).__name__ for scene in stack)
            error.add_note(f"in {scenes}, after {', '.join(self._latest)}")
            raise

    def _type(self, line: str) -> None:
        self._latest.append(ascii(line[:60]))
        started = time.process_time()
        answer = self.player.type(line)
        require(time.process_time() - started < LINE_SECONDS, "a line took too long")
        require(answer or not self.player.shell.stack, "a line got no answer")
        require(len(answer) <= LONGEST_ANSWER, "an answer is endless", answer)
        plain = not any(words in answer for words in PYTHON_INTERNALS)
        require(plain, "an answer is in Python's words", answer)

    def _line(self) -> str:
        rng, scene = self.rng, self.player.shell.stack[-1]
        outline = outline_of(scene)
        commands = [name for each in outline.commands for name in (each.name, *each.aliases[:1])]
        heads = [
            [each.label for each in outline.choices],
            [str(number) for number, _ in enumerate(outline.choices, 1)],
            *[[name for name in commands if name not in ("back", "leave")]] * 3,
            ["look", "status", "again", "help", "back", "type", "remove", "say", "do", ""],
            self.player.game.legal_actions() if hasattr(scene, "narrator") else [],
        ]
        head = rng.choice(rng.choice([*filter(None, heads)]))
        line = " ".join([head, *(self._word() for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 4))))])
        if rng.random() < 0.03:  # The rest of a line answers what its first choice asks.
            return rng.choice((f"{head} again", f"{head} " * 3000))
        return mutated_text(line, rng) if rng.random() < 0.15 else line

    def _word(self) -> str:
        """Return an argument, which is often a name or a number that the player has just heard."""
        rng = self.rng
        heard = rng.choice(re.findall(r"\w+", self.player.answer) or ["1"])
        small, odd = str(rng.randint(0, 12)), (str(rng.choice(NUMBERS)), "9" * 5000, "nan", "²")
        words = heard, small, rng.choice(WAYS), rng.choice(odd), random_text(rng)
        return rng.choices(words, (4, 5, 3, 1, 1))[0]

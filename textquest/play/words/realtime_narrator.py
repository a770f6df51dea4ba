"""The base of a real-time game's narrator, which runs the clock only while a command lasts."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Generator, Hashable, Iterable
from functools import partial
from typing import Generic

from textquest.core.errors import BadRequest
from textquest.core.game import Event
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.plain_text import listed
from textquest.kit import G
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.words.narrator import FIRST_ADVICE, Commands, GameNarrator
from textquest.play.words.things import DIRECTIONS, Numbering, Thing, read_offset
from textquest.ui.typed_names import as_number

# A plan yields an action for each tick, and returns what there is to say when it ends.
Plan = Generator[str, None, str]
MOST_TICKS = 90 * TICKS_PER_SECOND  # No command runs for longer.
MOST_SECONDS = 30
CREATURE = "creature"


class RealTimeNarrator(GameNarrator, Generic[G]):
    def __init__(self, scene: RealTimeScene[G]) -> None:
        self.scene = scene
        scene.shell.announce(FIRST_ADVICE)
        self.numbering = Numbering()
        self._noticed: set[Hashable] = set()
        self._view: object = None

    @property
    def game(self) -> G:
        return self.scene.session.game

    @abstractmethod
    def begin_level(self) -> None:
        """Forget the last level, and take the first look at this one."""

    @abstractmethod
    def look_round(self) -> Iterable[Thing]:
        """Remember what the hero sees now. Return the things whose first sight stops a command."""

    @abstractmethod
    def tell(self, events: list[Event]) -> tuple[list[str], bool]:
        """Return the sentences for a tick's events, and whether they call for a decision."""

    def can_stop(self) -> bool:
        """Return whether this is a fit moment for a command to stop early."""
        return True

    def catch_up(self) -> None:
        if self._view is not self.scene.view:  # The scene has a new view for each level.
            self._view, self.numbering, self._noticed = self.scene.view, Numbering(), set()
            self.begin_level()
        self._noticed.update(thing.key for thing in self.look_round())

    @abstractmethod
    def go(self, typed: str) -> str: ...

    def commands(self) -> Commands:
        steps: Commands = {way: partial(self._step, way) for way in DIRECTIONS}
        return {"go": self.go, **steps, "wait": self._wait, "menu": self._open_menu}

    def play_raw(self, line: str) -> str | None:
        action, *rest = line.lower().replace("*", " ").split() or [""]
        if action == "do" and rest:
            action, *rest = rest
        elif action in self.all_commands() or action not in self.game.legal_actions():
            return None
        ticks = as_number(" ".join(rest)) if rest else 1
        if not ticks or ticks > MOST_TICKS:
            raise BadRequest(f"an action takes a count of ticks from 1 to {MOST_TICKS:,}")
        self.game.clone().step(action)  # An illegal action raises its error before time passes.
        return self.run(self.hold(action, ticks))

    def hold(self, action: str, ticks: int) -> Plan:
        for _ in range(ticks):
            if action not in self.game.legal_actions():
                break
            yield action
        return ""

    def run(self, plan: Plan, stops_for: tuple[str, ...] = (CREATURE,)) -> str:
        """Play a plan until it ends or something needs a decision, and say what happened.

        The first sight of a thing stops it, if the thing's kind is among `stops_for`.
        """
        told: Counter[str] = Counter()
        sighted: list[Thing] = []
        must_stop, ending, start, steps = False, "", self.game.tick, 0
        while self.game.status == "playing" and self.scene.shell.stack[-1] is self.scene:
            if (must_stop and self.can_stop()) or (steps := steps + 1) > MOST_TICKS:
                break
            try:
                action = next(plan)
            except StopIteration as end:
                ending = end.value
                break
            events = self.scene.step(action)
            new = [thing for thing in self.look_round() if thing.key not in self._noticed]
            self._noticed.update(thing.key for thing in new)
            sighted += (thing for thing in new if thing.kind in stops_for)
            sentences, is_urgent = self.tell(self.game.observe_events(events))
            told.update(sentences)
            must_stop |= is_urgent or bool(sighted)
        self.scene.session.save()
        lines = [text if n == 1 else f"{text.rstrip('.')}, {n} times." for text, n in told.items()]
        if sighted and self.game.status == "playing":
            lines.append(f"You see: {listed(map(self.numbering.mention, sighted))}.")
        seconds = (self.game.tick - start) / TICKS_PER_SECOND
        quiet = f"{seconds:.1f} seconds pass." if seconds else "You are there already."
        return "\n".join(filter(None, (*lines, ending))) or quiet

    def _step(self, way: str, rest: str) -> str:
        if not read_offset(f"{way} {rest}"):
            raise BadRequest(f"{way} takes a distance, as in: {way} 3")
        return self.go(f"{way} {rest}")

    def _wait(self, rest: str) -> str:
        try:
            seconds = float(rest.split()[0]) if rest else 1
        except ValueError:
            seconds = 0
        if not 0 < seconds <= MOST_SECONDS:
            raise BadRequest(f"wait takes a number of seconds, up to {MOST_SECONDS}")
        return self.run(self.hold("wait", max(round(seconds * TICKS_PER_SECOND), 1)))

    def _open_menu(self, rest: str) -> None:
        self.scene.interrupt()

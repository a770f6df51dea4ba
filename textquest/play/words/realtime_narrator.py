"""The base of a real-time game's narrator, which runs the clock only while a command lasts."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Generator, Hashable, Iterable
from functools import partial
from itertools import starmap
from typing import Generic

from textquest.core.errors import BadRequest
from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.plain_text import bearing, listed
from textquest.core.text import counted
from textquest.kit import G
from textquest.play.realtime_scene import RealTimeScene
from textquest.play.words.narrator import FIRST_ADVICE, Commands, GameNarrator
from textquest.play.words.things import (
    COMPASS,
    DIRECTIONS,
    MOST_THINGS,
    Description,
    Numbering,
    Thing,
    read_offset,
)
from textquest.ui.typed_names import as_number

# A plan yields an action for each tick, and returns what there is to say when it ends.
Plan = Generator[str, None, str]
MOST_TICKS = 90 * TICKS_PER_SECOND  # No command runs for longer.
MOST_SECONDS = 30
CREATURE = "creature"
NEARING = "nearing"  # This kind stands for a known creature that has come close.


class RealTimeNarrator(GameNarrator, Generic[G]):
    ways: tuple[str, ...] = (*DIRECTIONS, *COMPASS)  # Each is a command to go that way.

    def __init__(self, scene: RealTimeScene[G]) -> None:
        self.scene = scene
        scene.shell.announce(FIRST_ADVICE)
        self.numbering = Numbering()
        self._noticed: set[Hashable] = set()
        self._view: object = None
        self._known_up_to = 0  # The things up to this number were known before the last command.
        self._tells_ground = True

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

    @abstractmethod
    def hero_place(self) -> tuple[int, Point]:
        """Return the number of the hero's map, and his cell."""

    @abstractmethod
    def is_worth_repeating(self, thing: Thing) -> bool:
        """Return whether a thing is named after every command, and not only when it is new."""

    def near_lines(self, description: Description) -> list[str]:
        """Return only the things that are new or that matter, once a command has been played."""
        if not self._known_up_to:
            return super().near_lines(description)
        things = [
            thing
            for thing in description.things[:MOST_THINGS]
            if self.numbering.of(thing) > self._known_up_to or self.is_worth_repeating(thing)
        ]
        lines = (self.numbering.line(thing, description.origin) for thing in things)
        return [description.ground * self._tells_ground, *lines]

    def can_stop(self) -> bool:
        """Return whether this is a fit moment for a command to stop early."""
        return True

    def catch_up(self) -> None:
        if self._view is not self.scene.view:  # The scene has a new view for each level.
            self._view, self.numbering, self._noticed = self.scene.view, Numbering(), set()
            self._known_up_to = 0
            self.begin_level()
        self._noticed.update(thing.key for thing in self.look_round())

    @abstractmethod
    def go(self, typed: str) -> str: ...

    def commands(self) -> Commands:
        steps: Commands = {way: partial(self._step, way) for way in self.ways}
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
        return self.run_plain_move(self.hold(action, ticks))

    def hold(self, action: str, ticks: int) -> Plan:
        for _ in range(ticks):
            if action not in self.game.legal_actions():
                break
            yield action
        return ""

    def run_plain_move(self, plan: Plan) -> str:
        """Play a move that the player has steered, after which the lie of the ground matters."""
        answer = self.run(plan)
        self._tells_ground = True
        return answer

    def run(self, plan: Plan, stops_for: tuple[str, ...] = (CREATURE, NEARING)) -> str:
        """Play a plan until it ends or something needs a decision, and say what happened.

        The first sight of a thing stops it, if the thing's kind is among `stops_for`.
        """
        told: Counter[str] = Counter()
        sighted: list[Thing] = []
        self._known_up_to, self._tells_ground = self.numbering.highest, False
        place = self.hero_place()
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
        lines = [self._journey(*place), *starmap(_repeated, told.items())]
        names = [self._sighting(each) for each in sighted if each.kind != NEARING]
        if names and self.game.status == "playing":
            lines.append(f"You stop, because you see {listed(names)}.")
        seconds = (self.game.tick - start) / TICKS_PER_SECOND
        quiet = f"{max(seconds, 0.1):.1f} seconds pass." if seconds else "You are there already."
        return "\n".join(filter(None, (*lines, ending))) or quiet

    def _sighting(self, thing: Thing) -> str:
        """Name a thing that has come into sight, and say where it was if it won't be listed."""
        description, name = self.description(), self.numbering.mention(thing)
        is_listed = any(each.key == thing.key for each in description.things[:MOST_THINGS])
        return name if is_listed else f"{name}, {bearing(description.origin, thing.cell)}"

    def _journey(self, number: int, start: Point) -> str:
        here = self.hero_place()
        return (
            f"You go {bearing(start, here[1])}." if here[0] == number and here[1] != start else ""
        )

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


def _repeated(text: str, times: int) -> str:
    """Return a sentence for something that has happened one or more times."""
    if times == 1:
        return text
    if text.startswith("You take a "):
        return f"You take {counted(times, text.removeprefix('You take a ').rstrip('.'))}."
    return f"{text.rstrip('.')}, {'twice' if times == 2 else f'{times} times'}."

"""Building the pipe's answers, with only the fields that its bot asked for."""

from collections.abc import Callable, Sequence
from typing import Any

from textquest.core.errors import UnknownName, match_name
from textquest.core.game import Event, Json
from textquest.games import describe_game
from textquest.playthrough import Playthrough

OBSERVATION = "observation"
FIELDS: dict[str, Callable[[Playthrough[Any], list[Event]], object]] = {
    "status": lambda run, _: run.status,
    "tick": lambda run, _: 0 if run.town else run.game.tick,
    "score": lambda run, _: 0 if run.town else run.game.score,
    OBSERVATION: lambda run, _: (run.town or run.game).observe(),
    "legal_actions": lambda run, _: (run.town or run.game).legal_actions(),
    "events": lambda _, events: [event.as_json() for event in events],
    "words": lambda run, _: None if run.town else describe_game(run.game),
}
USUAL_FIELDS = tuple(name for name in FIELDS if name != "words")


class AnswerBuilder:
    def __init__(self, run: Playthrough[Any], fields: Sequence[str], lean: bool) -> None:
        """Each of `fields` names one of `FIELDS`, or a part such as `observation.hero`."""
        self._fields: list[str] = []
        self._parts: set[str] | None = set()  # None stands for the whole observation.
        self._lean = lean
        self._tiles_sent: object = None
        for field in fields or USUAL_FIELDS:
            name, dot, part = field.partition(".")
            self._fields.append(name := match_name("field", name, FIELDS))
            if dot and name != OBSERVATION:
                raise UnknownName(f"unknown field {field[:60]!r}; only {OBSERVATION} has parts")
            if "." in part:
                whole = f"{OBSERVATION}.{part.partition('.')[0]}"[:60]
                raise UnknownName(f"{field[:60]!r} goes too deep; ask for all of {whole!r}")
            if dot:
                part = match_name(f"part of the {OBSERVATION}", part, _part_names(run))
            if name == OBSERVATION and self._parts is not None:
                self._parts = {*self._parts, part} if dot else None

    def build(self, run: Playthrough[Any], events: list[Event]) -> Json:
        answer: Json = {name: FIELDS[name](run, events) for name in dict.fromkeys(self._fields)}
        if seen := answer.get(OBSERVATION):
            for name in seen.keys() - (self._parts or seen.keys()):
                del seen[name]
            if self._lean and "tiles" in seen:
                if seen["tiles"] == self._tiles_sent:
                    del seen["tiles"]
                else:
                    self._tiles_sent = seen["tiles"]
        return answer


def _part_names(run: Playthrough[Any]) -> list[str]:
    in_town = run.kit.town_before(run.game).observe() if run.kit.has_town else {}
    return [*(run.game.observe() | in_town)]

"""The pipe protocol: a request on each line, and a JSON object in answer to each."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple, TypeVar

from textquest import api
from textquest.core import limits
from textquest.core.errors import BadRequest, IllegalAction, TextquestError, match_name, unknown
from textquest.core.game import Event, Game, Json
from textquest.core.replay import RETRY
from textquest.core.text import UNSAFE
from textquest.core.town import Town
from textquest.games import load_kit

T = TypeVar("T")
REQUESTS = ("action", "reset", "snapshot", "restore", "forget", "next", "retry", "outfit", "ask")
SETTINGS = {"level": str, "seed": int, "difficulty": str, "party": str, "password": str}
SETTINGS |= {"town": bool}
TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", dict: "true or an object"}
MAX_REPEATS = 100_000
MAX_SNAPSHOTS = 100_000


class History(NamedTuple):
    """A linked list of a game's actions, newest first, whose tail is shared between snapshots."""

    earlier: "History | Game"  # The chain ends with the game as it began.
    action: str
    times: int


class PipeState(NamedTuple):
    """The game or town that the pipe's bot is in, and the actions that led there."""

    game: Game  # In town, this is the game that the party came from, which gives the seed.
    town: Town | None = None
    history: History | Game | None = None  # It grows, so it is kept only while recording.

    def clone(self) -> "PipeState":
        return PipeState(self.game.clone(), self.town and self.town.clone(), self.history)


class Pipe:
    def __init__(self, game: str, settings: Json, recording: bool = False) -> None:
        self._kit, self._settings, self._recording = load_kit(game), settings, recording
        self._snapshots: dict[str, PipeState] = {}
        self._last_played: History | None = None  # It belongs to the last level that was left.
        self._state = self._begin(settings)

    def state(self, events: list[Event] | None = None) -> Json:
        game, town, _ = self._state
        return {
            "status": "town" if town else game.status,
            "tick": 0 if town else game.tick,
            "score": 0 if town else game.score,
            "observation": (town or game).observe(),
            "legal_actions": (town or game).legal_actions(),
            "events": [event._asdict() for event in events or ()],
        }

    def answer(self, line: bytes) -> Json:
        """Return the reply to one line of input. A bad line gets an error, and changes nothing."""
        try:
            return self._handle(_parse_request(line))
        except TextquestError as error:
            return {"error": str(error)}

    def history(self) -> History | Game:
        """Return the history of the last level played, without the steps that were undone.

        A history is immutable, so another thread may read it while play goes on.
        """
        game, _, history = self._state
        return history if isinstance(history, History) else self._last_played or history or game

    def _handle(self, request: Json) -> Json:
        keys = (*REQUESTS, "repeat")
        asked = {match_name("key", key, keys): value for key, value in request.items()}
        repeat = _require_type("repeat", asked.pop("repeat", 1), int)
        if len(asked) != 1:
            raise BadRequest(f"expected exactly one of {', '.join(REQUESTS)}")
        ((verb, value),) = asked.items()
        if repeat != 1 and verb != "action":
            raise BadRequest("'repeat' goes with 'action'")
        if verb in ("next", "retry", "outfit") and value is not True:
            raise BadRequest(f"{verb!r} should be true")
        match verb:
            case "action":
                return self.state(self._act(_require_type(verb, value, str), repeat))
            case "ask":
                return self.state() | self._answer_question(_require_type(verb, value, str))
            case "reset":
                self._reset({} if value is True else _require_type(verb, value, dict))
            case "snapshot":
                self._save_snapshot(_snapshot_name(verb, value))
            case "restore":
                self._state = self._snapshots[self._find_snapshot(verb, value)].clone()
            case "forget":
                del self._snapshots[self._find_snapshot(verb, value)]
            case "next":
                self._switch_to(self._next_state())
            case "retry":
                self._record(self._current_game().retry(), RETRY, 1)
            case "outfit":
                if not self._state.town:
                    raise BadRequest("the party can be outfitted only in town")
                self._state.town.outfit()
        return self.state()

    def _act(self, action: str, repeat: int) -> list[Event]:
        if not 1 <= repeat <= MAX_REPEATS:
            raise BadRequest(f"'repeat' should be from 1 to {MAX_REPEATS:,}")
        action = " ".join(action.lower().split())
        # Repeat on a copy, since a later repeat may be illegal when the first was not.
        game, town, _ = state = self._state.clone() if repeat > 1 else self._state
        if town:
            for _ in range(repeat):
                town.step(action)
            self._state = state
            return []
        events, times = list(game.step(action)), 1
        while times < repeat and game.status == "playing":
            events += game.step(action)
            times += 1
        self._record(game, action, times)
        return events

    def _record(self, game: Game, action: str, times: int) -> None:
        history = self._state.history
        self._state = PipeState(game, None, history and History(history, action, times))

    def _switch_to(self, state: PipeState) -> None:
        if isinstance(self._state.history, History):
            self._last_played = self._state.history
        self._state = state

    def _answer_question(self, question: str) -> Json:
        match match_name("question", question, ("legend", "digest", "picture")):
            case "legend":
                return {"legend": self._kit.legend()}
            case "digest":
                return {"digest": self._current_game().digest()}
            case _:
                return {"picture": api.render(self._current_game())}

    def _current_game(self) -> Game:
        if self._state.town:
            raise IllegalAction('the party is in town; it sets out on {"next": true}')
        return self._state.game

    def _reset(self, asked: Json) -> None:
        changes: Json = {}
        for key, value in asked.items():
            name = match_name("setting", key, SETTINGS)
            numbered = name == "level" and type(value) is int
            changes[name] = _require_type(name, str(value) if numbered else value, SETTINGS[name])
            if name != "password" and UNSAFE.search(str(value)):
                raise BadRequest(f"{name!r} has characters that no name has")
        # A password encodes these settings, so each replaces the other.
        spelt_out = ("level", "difficulty", "party")
        outdated = spelt_out if "password" in changes else ()
        replaced = ("password",) if changes.keys() & spelt_out else outdated
        settings = {key: value for key, value in self._settings.items() if key not in replaced}
        self._switch_to(self._begin(settings | changes))
        self._settings = settings | changes

    def _begin(self, settings: Json) -> PipeState:
        given = {key: value for key, value in settings.items() if key != "town"}
        if "password" in given and given.keys() & {"level", "difficulty", "party"}:
            raise BadRequest("a password can't go with a level, a difficulty or a party")
        game = api.new_game(self._kit.name, **given)
        return (
            PipeState(game, self._kit.town_before(game))
            if settings.get("town")
            else self._start_level(game)
        )

    def _start_level(self, game: Game) -> PipeState:
        return PipeState(game, None, game.clone() if self._recording else None)

    def _next_state(self) -> PipeState:
        game, town, _ = self._state
        if town:
            return self._start_level(town.set_out(game.setup.seed))
        if game.status == "playing":
            raise BadRequest("the level is still being played")
        if self._kit.has_town:
            if town := api.next_town(game):
                return PipeState(game, town)
        elif game.status != "won":
            raise BadRequest("only a win leads on; expected 'retry', 'restore' or 'reset'")
        elif following := api.next_game(game):
            return self._start_level(following)
        raise BadRequest("that was the last level")

    def _save_snapshot(self, name: str) -> None:
        if name not in self._snapshots and len(self._snapshots) >= MAX_SNAPSHOTS:
            raise BadRequest(f"the limit is {MAX_SNAPSHOTS:,} snapshots; 'forget' one first")
        self._snapshots[name] = self._state.clone()

    def _find_snapshot(self, verb: str, value: object) -> str:
        if (name := _snapshot_name(verb, value)) in self._snapshots:
            return name
        if not self._snapshots:
            raise BadRequest("no snapshot has been kept")
        raise BadRequest(unknown("snapshot", name, list(self._snapshots)[-100:]))


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield a stream's lines. An overlong line is cut to just over the limit."""
    while line := stream.readline(limits.PASTE_BYTES + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(limits.PASTE_BYTES)
        yield line.rstrip(b"\r\n")


def _parse_request(line: bytes) -> Json:
    if len(line) > limits.PASTE_BYTES:
        raise BadRequest(f"the line is past the limit of {limits.PASTE_BYTES // 1000} KB")
    text = line.decode("utf-8-sig", errors="replace").strip()
    if not text:
        raise BadRequest("the line is empty; expected an action or a JSON object")
    if text[0] not in '{["':
        return {"action": text}
    try:
        request = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRequest(f"the line is not valid JSON: {error}") from None
    return request if isinstance(request, dict) else {"action": request}


def _require_type(name: str, value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise BadRequest(f"{name!r} should be {TYPE_NAMES[kind]}")
    return value


def _snapshot_name(verb: str, value: object) -> str:
    if not isinstance(value, str | int) or len(str(value)) > limits.NAME_LENGTH:
        raise BadRequest(f"{verb!r} should be a name of up to {limits.NAME_LENGTH} characters")
    return str(value)

"""The pipe protocol: a request on each line, and a JSON object in answer to each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textquest import api
from textquest.bots.pipe_answers import FIELDS, AnswerBuilder
from textquest.bots.pipe_requests import action_runs, parse_request, require_type, snapshot_name
from textquest.core.errors import BadRequest, TextquestError, match_name, unknown
from textquest.core.game import Event, Game, Json
from textquest.core.replay import NEXT_LEVEL, RETRY, TO_TOWN
from textquest.core.text import UNSAFE
from textquest.games import load_kit
from textquest.playthrough import Playthrough

REQUESTS = ("action", "reset", "snapshot", "restore", "forget", "next", "retry", "outfit", "ask")
QUESTIONS = ("legend", "digest", "picture", "password", "words")
SETTINGS = {"level": str, "seed": int, "difficulty": str, "party": str, "password": str}
SETTINGS |= {"pack": str, "hero": str, "town": bool}
MAX_SNAPSHOTS = 100_000


class History(NamedTuple):
    """A linked list of a run's entries, newest first, whose tail is shared between snapshots."""

    earlier: "History | Game"  # The chain ends with the game as it began.
    entry: str
    times: int


class PipeState(NamedTuple):
    """The run that the pipe's bot is playing, and the entries that led there."""

    run: Playthrough[Game]
    history: History | Game | None  # It grows, so it is kept only while recording.

    def clone(self) -> "PipeState":
        return PipeState(self.run.clone(), self.history)

    def noting(self, entry: str, times: int = 1) -> "PipeState":
        return PipeState(self.run, self.history and History(self.history, entry, times))

    def playing(self, entries: Iterable[str]) -> "PipeState":
        state = self
        for entry in entries:
            state.run.play(entry)
            state = state.noting(entry)
        return state


class Pipe:
    def __init__(
        self,
        game: str,
        settings: Json,
        recording: bool = False,
        fields: Sequence[str] = (),
        lean: bool = False,
    ) -> None:
        self._kit, self._settings, self._recording = load_kit(game), settings, recording
        self._snapshots: dict[str, PipeState] = {}
        self._last_played: History | None = None  # It belongs to the run before the last reset.
        self._state = self._begin(settings)
        self._answers = AnswerBuilder(self._state.run, fields, lean)

    def state(self, events: list[Event] | None = None) -> Json:
        return self._answers.build(self._state.run, events or [])

    def answer(self, line: bytes) -> Json:
        """Return the reply to one line of input. A bad line gets an error, and changes nothing."""
        echo: Json = {}
        try:
            request = parse_request(line)
            for key in [key for key in request if key.lower() == "id"]:
                echo["id"] = request.pop(key)
            return echo | self._handle(request)
        except TextquestError as error:
            return echo | {"error": str(error)}

    def history(self) -> History | Game:
        """Return the history of the last run played, without the steps that were undone.

        A history is immutable, so another thread may read it while play goes on.
        """
        run, history = self._state
        return _if_played(history) or self._last_played or _first_game(history or run.game)

    def _handle(self, request: Json) -> Json:
        keys = (*REQUESTS, "repeat", "id")
        asked = {match_name("key", key, keys): value for key, value in request.items()}
        repeat = require_type("repeat", asked.pop("repeat", 1), int)
        if len(asked) != 1:
            raise BadRequest(f"expected exactly one of {', '.join(REQUESTS)}")
        ((verb, value),) = asked.items()
        if repeat != 1 and verb != "action":
            raise BadRequest("'repeat' goes with 'action'")
        if verb in ("next", "retry", "outfit") and value is not True:
            raise BadRequest(f"{verb!r} should be true")
        match verb:
            case "action":
                return self.state(self._act(action_runs(value, repeat)))
            case "ask":
                reply = self._answer_question(require_type(verb, value, str))
                return self.state() | reply
            case "reset":
                self._reset({} if value is True else require_type(verb, value, dict))
            case "snapshot":
                self._save_snapshot(snapshot_name(verb, value))
            case "restore":
                self._state = self._snapshots[self._find_snapshot(verb, value)].clone()
            case "forget":
                del self._snapshots[self._find_snapshot(verb, value)]
            case "next" | "retry":
                self._state = self._state.playing([NEXT_LEVEL if verb == "next" else RETRY])
            case "outfit":
                self._state = self._state.playing(self._state.run.outfit_commands())
        return self.state()

    def _act(self, runs: list[tuple[str, int]]) -> list[Event]:
        # Several steps are played on a copy, since a later one may be illegal.
        state = self._state.clone() if len(runs) > 1 or runs[0][1] > 1 else self._state
        run, events = state.run, list[Event]()
        for action, count in runs:
            events += run.game.observe_events(run.step(action))
            times = 1
            while times < count and not run.is_over_for(action):
                events += run.game.observe_events(run.step(action))
                times += 1
            state = state.noting(action, times)
            if run.is_over_for(action):
                break
        self._state = state
        return events

    def _answer_question(self, question: str) -> Json:
        run = self._state.run
        match match_name("question", question, QUESTIONS):
            case "legend":
                return {"legend": api.legend(run.game)}
            case "digest":
                return {"digest": run.require_game().digest()}
            case "password":
                return {"password": run.password}
            case "words":
                return {"words": FIELDS["words"](run, [])}
            case _:
                return {"picture": api.render(run.require_game())}

    def _reset(self, asked: Json) -> None:
        changes: Json = {}
        for key, value in asked.items():
            name = match_name("setting", key, SETTINGS)
            numbered = name == "level" and type(value) is int
            changes[name] = require_type(name, str(value) if numbered else value, SETTINGS[name])
            if name != "password" and UNSAFE.search(str(value)):
                raise BadRequest(f"{name!r} has characters that no name has")
        # A password encodes these settings, so each replaces the other.
        spelt_out = ("level", "difficulty", "party", "hero")
        replaced: list[str] = []
        if changes.keys() & spelt_out:
            replaced = ["password"]
        elif "password" in changes:
            replaced = [*spelt_out]
        # A level and a password belong to their pack, and an empty name means no pack.
        replaced += ("level", "password") * ("pack" in changes)
        settings = {key: value for key, value in self._settings.items() if key not in replaced}
        state = self._begin(settings | changes)
        self._last_played = _if_played(self._state.history) or self._last_played
        self._state = state
        self._settings = settings | changes

    def _begin(self, settings: Json) -> PipeState:
        given = {key: value for key, value in settings.items() if key != "town"}
        given |= {key: given.get(key) or None for key in ("pack", "hero")}
        if "password" in given and given.keys() & {"level", "difficulty", "party"}:
            raise BadRequest("a password can't go with a level, a difficulty or a party")
        game = api.new_game(self._kit.name, **given)
        state = PipeState(Playthrough(self._kit, game), game.clone() if self._recording else None)
        return state.playing([TO_TOWN] if settings.get("town") else [])

    def _save_snapshot(self, name: str) -> None:
        if name not in self._snapshots and len(self._snapshots) >= MAX_SNAPSHOTS:
            raise BadRequest(f"the limit is {MAX_SNAPSHOTS:,} snapshots; 'forget' one first")
        self._snapshots[name] = self._state.clone()

    def _find_snapshot(self, verb: str, value: object) -> str:
        if (name := snapshot_name(verb, value)) in self._snapshots:
            return name
        if not self._snapshots:
            raise BadRequest("no snapshot has been kept")
        raise BadRequest(unknown("snapshot", name, list(self._snapshots)[-100:]))


def _if_played(history: History | Game | None) -> History | None:
    """Return a history if the bot has played in it. Starting in town is not play."""
    return history if isinstance(history, History) and history.entry != TO_TOWN else None


def _first_game(history: History | Game) -> Game:
    return _first_game(history.earlier) if isinstance(history, History) else history

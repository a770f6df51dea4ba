"""Playing a script's steps in turn, and stopping at the first that goes wrong."""

import contextlib
import select
import sys
from typing import Any

from textquest.bots.batch import BatchSettings, PlannedRun
from textquest.bots.isolated_bot import POLL_SECONDS, IsolatedBot
from textquest.bots.scripts.script_file import Step
from textquest.bots.whole_run import RunLimits
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Json
from textquest.core.replay import NEXT_LEVEL, RETRY, TO_TOWN
from textquest.core.text import printable_lines
from textquest.playthrough import Playthrough
from textquest.recorder import PAST_LIMIT, RunRecorder

ENTRIES = {"next": NEXT_LEVEL, "retry": RETRY, "town": TO_TOWN}


def play_steps(recorder: RunRecorder[Any], steps: list[Step], timeout: float) -> BadFile | None:
    """Play the steps, and return the first failure, with its line and tick."""
    for step in steps:
        if failure := _play_step(recorder, step, timeout) or _check(recorder.run, step):
            return failure
    return None


def _play_step(recorder: RunRecorder[Any], step: Step, timeout: float) -> BadFile | None:
    row, wanted = None, ""
    try:
        for row, action, count in step.actions:  # noqa: B007  An error needs the row.
            wanted = f"can't play {action[:40]!r}: "
            for played in range(count):
                if played and recorder.run.is_over_for(action):
                    break
                recorder.play(action)
        if step.verb == "bot":
            _let_bot_play(recorder, step, timeout)
        elif step.verb == "outfit":
            recorder.outfit()
        elif step.verb in ENTRIES:
            recorder.play(ENTRIES[step.verb])
        if recorder.past_limit:
            raise TextquestError(PAST_LIMIT)
    except TextquestError as error:
        return step.table.error(step.verb, f"{_moment(recorder.run)}, {wanted}{error}", row)
    return None


def _let_bot_play(recorder: RunRecorder[Any], step: Step, timeout: float) -> None:
    """Have a bot play in a process of its own, as in a batch, and then play what it played."""
    kit, game, town = recorder.kit, recorder.game, recorder.town
    if not town and game.status != "playing":
        raise TextquestError(f"the bot can't play, since the game is already {game.status}")
    opening = (TO_TOWN if game.status == "playing" else NEXT_LEVEL, *town.history) if town else ()
    limits = RunLimits(level_steps=step.ticks, goes_on=False)
    with contextlib.closing(IsolatedBot(BatchSettings(step.bot, limits, timeout))) as bot:
        bot.start(PlannedRun(game.setup, snapshot=kit.snapshot(game), opening=opening))
        try:
            while not (result := bot.poll()):
                select.select([bot], [], [], POLL_SECONDS)
        finally:  # What the bot has played is kept even on Ctrl-C.
            recorder.play_all(bot.actions()[len(opening) :])
    if result.traceback:  # It goes where the bot's own printing does.
        print(printable_lines(result.traceback), file=sys.stderr)
    if result.error:
        raise TextquestError(result.error)


def _check(run: Playthrough[Any], step: Step) -> BadFile | None:
    facts = run_facts(run) if step.expectations else {}
    failed = [(each, text) for each in step.expectations if (text := each.failure(facts))]
    if not failed:
        return None
    first, problems = failed[0][0], "; ".join(text for _, text in failed)
    return BadFile(first.table.file, f"{_moment(run)}, {problems}", first.table.line(first.key))


def run_facts(run: Playthrough[Any]) -> Json:
    """Return all that an expectation can name."""
    game, town = run.game, run.town
    tick, score = (0, 0) if town else (game.tick, game.score)
    facts = {"status": run.status, "tick": tick, "score": score, "level": run.level}
    return (town or game).observe() | facts | {"digest": game.digest(), "password": run.password}


def _moment(run: Playthrough[Any]) -> str:
    if run.town:
        return f"in town before {run.level}"
    depth = run.kit.depth(run.game)
    return f"at tick {run.game.tick} of " + (f"depth {depth}" if depth else f"level {run.level}")

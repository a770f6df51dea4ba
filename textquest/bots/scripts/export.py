"""Writing a replay as a script that plays the same run."""

import contextlib
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import tomlkit

from textquest.api_files import kit_of
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Json
from textquest.core.replay import NEXT_LEVEL, TO_TOWN, Replay, carried_files, format_run
from textquest.kit import Kit
from textquest.playback import ReplayMismatch, play_back, play_to_end
from textquest.replays import start_run

LINE_LENGTH = 80  # A line of actions is this long at most, before its comment.
SWITCHES = {NEXT_LEVEL: "next", TO_TOWN: "town"}


def script_text(path: Path, replay: Replay) -> str:
    kit = kit_of(path, replay)
    # The script leaves out the replay's own levels and tables if the installed ones play alike.
    with contextlib.suppress(TextquestError):
        installed = replay.on_installed_content()
        if not replay.setup.pack:
            play_to_end(start_run(kit, path, installed), installed)
            replay = installed
    try:
        steps = list(_steps(kit, path, replay)) or ['[[steps]]\nactions = ""\n']
    except ReplayMismatch as mismatch:
        raise BadFile(path, str(mismatch)) from None
    top, start = _settings(kit, replay)
    note = "# The run begins from this state, which was copied from the replay.\n"
    ending = [note + tomlkit.dumps({"start": start})] if start else []
    return "\n".join([tomlkit.dumps(top), *steps, *ending])


def _settings(kit: Kit[Any], replay: Replay) -> tuple[Json, Json]:
    """Return the script's top keys, and its `[start]` table."""
    setup = replay.setup
    top = {"game": setup.game, "level": setup.level, "seed": setup.seed}
    top |= {"difficulty": setup.difficulty} if len(kit.difficulties) > 1 else {}
    start: Json = {"carry": json.dumps(dict(setup.carry))} if setup.carry else {}
    if replay.snapshot is not None:
        start = {"snapshot": json.dumps(replay.snapshot)}
    if content := setup.content:
        start["release"] = content.release
        start |= {"files": json.dumps(files)} if (files := carried_files(content)) else {}
    return top, start


def _steps(kit: Kit[Any], path: Path, replay: Replay) -> Iterator[str]:
    run = start_run(kit, path, replay)
    played = play_back(run, replay)
    for is_switch, runs in groupby(replay.runs, lambda each: each[0] in SWITCHES):
        lines: list[list[str]] = []  # Each has its actions, and a comment on when they begin.
        for entry, count in runs:
            word = format_run((entry, count))
            if not lines or len(lines[-1][0]) + len(word) >= LINE_LENGTH:
                lines.append(["", "in town" if run.town else f"tick {run.game.tick}"])
            lines[-1][0] += f"{word} "
            for _ in range(count):
                next(played)
                if is_switch:
                    yield f"[[steps]]\n{SWITCHES[entry]} = true\n"
        if not is_switch:
            text = "".join(f"{actions:<{LINE_LENGTH}} # {when}\n" for actions, when in lines)
            step = f"[[steps]]\nactions = '''\n{text}'''\n"
            step += f'expect = {{ status = "{run.status}" }}'
            outcome = f"  # It took {run.game.tick} ticks, for {run.game.score} points."
            yield step + ("" if run.town else outcome) + "\n"
    next(played, None)  # This checks the final digest.

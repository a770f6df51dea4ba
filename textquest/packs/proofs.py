"""Finding which of a pack's levels its replays win, and keeping an author's win among them."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from textquest.core import limits, replay
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Content, Setup
from textquest.core.pack import SOLUTIONS, Pack, folded
from textquest.core.replay import NEXT_LEVEL, Replay
from textquest.kit import G, Kit
from textquest.playthrough import Playthrough
from textquest.recorder import RunRecorder
from textquest.replays import make_replay
from textquest.store.built_in_content import is_built_in
from textquest.store.replay_files import SUFFIX, write_replay


def replay_names(pack: Pack) -> list[str]:
    return [name for name in pack.files if folded(name).endswith(SUFFIX)]


def find_proofs(
    kit: Kit[Any], pack: Pack, on_step: Callable[[], object] = lambda: None
) -> dict[str, str]:
    """Map each level that has a winning replay to that replay's name in the pack.

    Each replay's inputs are played on the pack as it is now, so a win on an older copy of a level
    counts only if it still wins. No more than a replay's limit of ticks is played in all.
    """
    replays = {name: replay.loads(*pack.files.read(name)) for name in replay_names(pack)}
    proofs: dict[str, str] = {}
    budget = limits.REPLAY_TICKS // kit.ticks_per_step
    for name, run in sorted(replays.items(), key=lambda item: item[1].steps):
        level = _first_level(pack, run.setup)
        goes_on = any(entry == NEXT_LEVEL for entry, _ in run.runs)
        if level and (goes_on or level not in proofs) and (budget := budget - run.steps) >= 0:
            proofs = dict.fromkeys(_levels_won(kit, pack, level, run, on_step), name) | proofs
    return {level: proofs[level] for level in pack.levels if level in proofs}


def proof_path(setup: Setup) -> Path | None:
    """Return where a win of a level is kept, or None unless it is in an author's folder."""
    pack = setup.pack
    if not (pack and pack.path and pack.path.is_dir()) or is_built_in(pack.path):
        return None
    if setup.level not in pack.levels:  # An editor is testing changes that aren't saved.
        return None
    return pack.path / SOLUTIONS / f"{setup.level}.win{SUFFIX}"


def proof_writer(recorder: RunRecorder[G], entries: Sequence[str] = ()) -> Callable[[], str] | None:
    """Return a job that keeps a win as its level's proof and returns a message, if one is due.

    `entries` are all that was played since the level began, if a save has kept them. With them, a
    win that was resumed is proved from the level's start, as a server's shelf requires.
    """
    if recorder.game.status != "won" or not recorder.steps:
        return None
    if not (path := proof_path(recorder.game.setup)):
        return None
    won, kit, setup = make_replay(recorder), recorder.kit, recorder.game.setup

    def write() -> str:
        try:
            whole = won.snapshot and _win_from_start(kit, setup, entries)
            write_replay(path, whole or won, keep_previous=False)
        except BadFile as error:
            return f"Your win isn't kept as proof: it {error.problem}"
        return "Your win is kept in the pack, as its level's proof"

    return write


def _win_from_start(kit: Kit[G], setup: Setup, entries: Sequence[str]) -> Replay | None:
    with contextlib.suppress(TextquestError):  # The level may have changed since the save.
        (recorder := RunRecorder(kit, kit.begin(setup))).play_all(entries)
        if recorder.game.status == "won":
            return make_replay(recorder)
    return None


def _first_level(pack: Pack, setup: Setup) -> str | None:
    """Return the pack's level that a replay begins on, even if it was played as a single file."""
    for level, file in pack.levels.items():
        if setup.game == pack.game and setup.level in (level, f"./{PurePosixPath(file).name}"):
            return level
    return None


def _levels_won(
    kit: Kit[G], pack: Pack, level: str, recorded: Replay, on_step: Callable[[], object]
) -> list[str]:
    content, run = Content.of(pack), None
    with contextlib.suppress(TextquestError):  # The run ends where an input no longer fits.
        if recorded.setup.difficulty not in kit.difficulties:
            return []
        game = kit.begin(recorded.setup._replace(level=level, content=content))
        if recorded.snapshot and recorded.setup.level == level:  # It was resumed from a save.
            resumed = kit.restore("the replay", recorded.snapshot, content)
            is_under_way = resumed.setup.level == level and resumed.status == "playing"
            if is_under_way and kit.level_text(resumed) == kit.level_text(game):
                game = resumed
        run = Playthrough(kit, game)
        for entry in recorded.actions():
            on_step()
            run.play(entry)
    return [result.level for result in run.results() if result.status == "won"] if run else []

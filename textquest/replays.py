"""Making a replay of a recorded game, and starting a game from a replay."""

import contextlib
import warnings

from textquest.core import replay as replay_format
from textquest.core.errors import BadFile, BadRequest, TextquestError, UnknownName, match_name
from textquest.core.replay import Replay
from textquest.kit import G, Kit
from textquest.playback import ReplayMismatch, play_to_end
from textquest.playthrough import Playthrough
from textquest.recorder import PAST_LIMIT, RunRecorder
from textquest.store import releases
from textquest.store.replay_files import replay_error
from textquest.store.saved_packs import without_pack


def make_replay(recorder: RunRecorder[G], frames: bytes = b"") -> Replay:
    """Return a recorder's replay with the content that it needs, without verifying it."""
    kit, first, setup = recorder.kit, recorder.first, recorder.first.setup
    snapshot, pack, content = kit.snapshot(first), setup.pack, setup.content
    # Even at tick 0 the game may be a reseeded clone, or saved before its level was changed.
    rebuildable = False
    with contextlib.suppress(TextquestError):
        known = setup.level in (pack.levels if pack else kit.built_in_ids())
        rebuildable = known and snapshot == kit.snapshot(kit.begin(setup))
    # A party that goes back to town for the same quest takes it from the snapshot, if any.
    begun = recorder.run.levels_reached
    loaded = begun if rebuildable else begun - {setup.level}
    if not (content and releases.is_pinned(content)):
        built_in = set() if pack else loaded & {*kit.level_ids()}
        content = releases.pin_content(kit.name, map(kit.level_file, built_in))
    if pack:
        content = content._replace(pack=pack.keeping(x for x in pack.levels if x in loaded))
    replay = recorder.replay(None if rebuildable else without_pack(snapshot), frames)
    return replay._replace(setup=setup._replace(content=content))


def make_verified_replay(recorder: RunRecorder[G]) -> Replay:
    """Return a recorder's replay, after checking that its text plays back to the same end."""
    replay = make_replay(recorder)
    try:
        written = replay_format.loads("the replay", replay_format.dumps(replay))
        play_to_end(start_run(recorder.kit, "the replay", written), written)
    except (ReplayMismatch, BadFile) as error:
        problem = "the game was changed behind its recorder's back, so no replay was written"
        advice = "play only by recorder.step and recorder.retry, and try things on clones"
        raise BadRequest(f"{problem} ({error}); {advice}") from None
    if recorder.past_limit:
        warnings.warn(PAST_LIMIT, stacklevel=3)
    return replay


def start_run(kit: Kit[G], file: object, replay: Replay) -> Playthrough[G]:
    return Playthrough(kit, start_replay(kit, file, replay))


def start_replay(kit: Kit[G], file: object, replay: Replay) -> G:
    """Return the game as it was when a replay's recording began, on the content that it names."""
    setup, content = replay.setup, replay.setup.content
    _check_content(kit, file, replay)
    if replay.snapshot is not None:
        return kit.restore(file, replay.snapshot, content)
    key = "level"
    try:
        # A level that has since been withdrawn is still in the replay's content.
        pack, kept = setup.pack, releases.level_files(kit.name, content)
        ids = pack.levels if pack else [*kept, *kit.built_in_ids()]
        level = match_name(key, setup.level, ids)
        key = "difficulty"
        difficulty = match_name(key, setup.difficulty, kit.difficulties)
        key = "carry"
        return kit.begin(setup._replace(level=level, difficulty=difficulty))
    except UnknownName as error:
        raise replay_error(file, key, str(error)) from None
    except BadFile as error:
        raise replay_error(file, "files", f"its level can't be loaded: {error}") from None


def _check_content(kit: Kit[G], file: object, replay: Replay) -> None:
    content = replay.setup.content
    later = "it was made by a later version of Textquest; update Textquest to play it"
    if content and (content.release or 0) > releases.latest_release(kit.name):
        raise replay_error(file, "release", later)
    try:
        kit.load_tables(content)
    except BadFile as error:
        if replay.rules > kit.rules_version:
            raise replay_error(file, "rules", later) from None
        raise replay_error(file, "files", f"its tables can't be loaded: {error}") from None

"""The recorded wins of the included quests."""

from functools import cache

from textquest.core import replay
from textquest.store.built_in_content import built_in_path, read_built_in
from textquest.store.replay_files import SUFFIX


@cache
def solution(quest_id: str) -> replay.Replay | None:
    """Return a quest's recorded win, if any. Its carry holds the `party` and its `shopping`."""
    route = "tactics", "solutions", quest_id + SUFFIX
    if not built_in_path(*route).is_file():
        return None
    return replay.loads(*read_built_in(*route)).on_installed_content()

"""Requests to the server at each limit and past it.

Run as a module, it sends one request to a server in its own process, and prints the outcome.
"""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from textquest.core import limits
from textquest.core.errors import TextquestError
from textquest.core.game import Setup
from textquest.play.run_log import RunLog
from textquest.remote.boards.service import MAX_RUN_BYTES
from textquest.remote.chat.records import LINE_COLUMNS
from textquest.remote.files.commands import parse_command
from textquest.remote.files.transfer_process import output_of
from textquest.remote.shelf.records import MAX_TEXT_BYTES, MAX_UPLOAD_BYTES
from textquest.store.leaderboard import Submission

from .limit_cases import QUICK, Case, dungeon, padded
from .pack_limit_cases import pack_files
from .trial_server import running_server

HUGE = 15_000_000  # This is nearly all that one message can hold.
MODULE = "scripts.soak.server_limit_cases"


def _chat(server: Any, link: Any, size: int) -> object:
    (other := server.link("bob")).do("lobby.activity", "In the lobby", True)
    link.do("chat.say to", other.config.player.id, "x" * size)
    return _next_push(link, "chat.line")


def _name(server: Any, link: Any, size: int) -> object:
    link.do("account.rename", "x" * size)
    return server.hub.sessions[link.config.player.id].player.name


def _put(server: Any, link: Any, size: int) -> object:
    level = padded(dungeon(), size).encode()
    return output_of(parse_command("put level.toml"), link.config.folder, level, 20)


def _run_bytes(server: Any, link: Any, size: int) -> object:
    link.do("boards.submit", Submission("dungeon", "", "run", "x" * size, ""))
    return _next_push(link, "notice")


def _run_ticks(server: Any, link: Any, size: int) -> object:
    log = RunLog(Setup("dungeon", "1"), ["wait"] * size).pack()
    link.do("boards.submit", Submission("dungeon", "", "run", log, ""))
    return _next_push(link, "notice")


def _shelf(server: Any, link: Any, size: int) -> object:
    link.do("shelf.publish", "dungeon", "edge", pack_files(1, padded(dungeon(), size)))
    return _next_push(link, "shelf.checked")


def _next_push(link: Any, wanted: str) -> object:
    def pushed() -> list[object]:
        link.do("ping")
        return [values for name, values in link.take_pushed() if name == wanted]

    return import_module("tests.remote.loopback_server").eventually(pushed, wanted)


# Each request has what the server must say to each size.
REQUESTS: dict[str, tuple[Callable[[Any, Any, int], object], dict[int, str]]] = {
    "chat": (_chat, {LINE_COLUMNS: "x{60}", LINE_COLUMNS + 1: "60 columns", HUGE: "60 columns"}),
    "name": (_name, dict.fromkeys((limits.NAME_LENGTH, HUGE), r"\bx{40}\b")),
    "put": (_put, {limits.FILE_BYTES: "Stored", limits.FILE_BYTES + 1: "limit of 2 MB"}),
    "run-bytes": (_run_bytes, {MAX_RUN_BYTES - 100: "garbled", MAX_RUN_BYTES: "limit of 2 MB"}),
    "run-ticks": (_run_ticks, {limits.REPLAY_TICKS + 1: "limit of 12 hours"}),
    "shelf": (
        _shelf,
        {
            MAX_TEXT_BYTES - 1000: "has no win",
            MAX_TEXT_BYTES: "limit is 1 MB",
            MAX_UPLOAD_BYTES: "limit is 5 MB",
        },
    ),
}


def server_cases() -> Iterator[Case]:
    for name, (_, answers) in REQUESTS.items():
        for size, says in answers.items():
            yield Case("server", str, f"{name} {size}", says, seconds=2 * QUICK, module=MODULE)


def main(name: str, size: str) -> None:
    with running_server() as server:
        try:
            print(REQUESTS[name][0](server, server.link("ann"), int(size)))
        except TextquestError as refusal:
            print(refusal)


if __name__ == "__main__":
    main(*sys.argv[1:])

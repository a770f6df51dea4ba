"""Fuzzes the server in process: its messages, its uploads and commands, and its screens."""

import contextlib
import json
import zlib
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from textquest.canvas.canvas import Canvas, Viewport
from textquest.core.errors import TextquestError
from textquest.remote.accounts.names import clean_name
from textquest.remote.files.commands import parse_command
from textquest.remote.files.transfer_process import output_of
from textquest.remote.messages import Preferences
from textquest.remote.player.server_link import ServerLink
from textquest.remote.process.player_process import open_lobby
from textquest.remote.protocol import Refused, encode, handlers_of, parameter_kinds
from textquest.remote.services import SERVICES
from textquest.remote.watching.frames import pack_frame
from textquest.term.ansi_display import AnsiDisplay
from textquest.term.capabilities import Capabilities
from textquest.ui import styles

from . import fuzz_shared
from .damaged_files import damaged_sample
from .file_guard import guarded_folder
from .fuzz_files import FileKind, kinds
from .fuzz_rules import check_picture
from .mutations import damaged, mutated, mutated_text
from .random_player import RandomPlayer, random_text
from .random_typist import RandomTypist
from .random_values import random_value
from .trial_server import require_plain_text, running_server
from .trials import Case, Fuzzer, TrialCounts, format_counts, require

MESSAGES, INPUTS, CHAT_LINES, FRAMES = 200, 100, 40, 40  # Each trial sends this many.
UPLOADS = ("level", "party", "pack", "replay", "sheet")  # These kinds of file can be sent.
LOBBY_ITEMS = (
    "Race",
    "Quest together",
    "Scores",
    "The shelf",
    "Account",
    "All the news",
    "bob",
    "Crystal",
)


def cases() -> dict[str, Case]:
    found: dict[str, Case] = {
        "messages": _messages,
        "chat and names": _chat_and_names,
        "watched frames": _watched_frames,
        "runs": fuzz_shared.runs,
        "shelf entries": fuzz_shared.shelf_entries,
        "shared party": fuzz_shared.shared_party,
    }
    found |= {f"screens from {item}": partial(_screens, item) for item in LOBBY_ITEMS}
    sendable = {name: kind for name, kind in kinds().items() if name.partition(" ")[2] in UPLOADS}
    sendable["morgue"] = FileKind("", damaged_sample("saves/formats/**/morgue/*.txt"), None)
    return found | {f"upload {name}": partial(_upload, kind) for name, kind in sendable.items()}


def _messages(rng: Random, tally: TrialCounts) -> None:
    """Send requests of the right shapes with random values, and some of the wrong shapes."""
    with running_server() as server:
        services = map(server.hub.service, SERVICES)
        handlers = {name: each for it in services for name, each in handlers_of(it).items()}
        names = rng.sample([*handlers], 12)  # With only a few, they build on each other.
        viewer = server.player("viewer")
        links: list[ServerLink] = [server.link(f"p{n}", guest=not n) for n in range(3)]
        known: list[object] = [each.config.player.id for each in (*links, viewer.link)]
        for _ in range(MESSAGES):
            link, name = rng.choice(links), rng.choice(names)
            wanted = parameter_kinds(handlers[name])[2:]
            line = encode("", "", [random_value(kind, rng, known) for kind in wanted])
            values = json.loads(line)[2]
            if rng.random() < 0.2 and isinstance(changed := mutated(values, rng), list):
                values = changed
            tally.done += 1
            try:
                answer: object = link.ask(Any, name, *values)
                known += filter(lambda value: isinstance(value, str | int), [answer])
                tally.counts["answered"] += 1
            except Refused as refusal:
                answer = str(refusal)
                tally.counts["refused"] += 1
            require(not server.tracebacks, f"{name} failed", values, *server.tracebacks)
            for each in (answer, *(pushed for it in links for _, pushed in it.take_pushed())):
                require_plain_text(each, name)
            if rng.random() < 0.02:
                server.disconnect(links.pop(at := links.index(link)))
                links.insert(at, server.link(f"again{tally.done}", guest=link.config.player.guest))
        viewer.watch(0)


def _chat_and_names(rng: Random, tally: TrialCounts) -> None:
    """Have one player take odd names and say odd things, in front of a screen and a typist."""
    with running_server() as server:
        ann, link = server.player("ann"), server.link("bob")
        words = import_module("tests.support.in_words")
        bob = words.WordPlayer(None, lambda shell: None, open_lobby(link, link.config.folder))
        cat = server.link(clean_name(random_text(rng)))
        cat.do("lobby.activity", "In the lobby", True)
        for _ in range(CHAT_LINES):
            text, hearer = random_text(rng), rng.choice((ann.link, link)).config.player.id
            with contextlib.suppress(Refused):
                cat.do(*rng.choice((("account.rename", text), ("chat.say to", hearer, text))))
                tally.counts["names and lines taken"] += 1
            require_plain_text([values for _, values in cat.take_pushed()], "chat")
            ann.watch(0.1)
            check_picture(ann.terminal.canvas)
            link.do("ping")
            bob.shell.receive()
            require_plain_text(bob.session.unasked_news(), "word mode")
            RandomTypist(bob, rng).type_lines(1, tally)
        bob.quit()


def _watched_frames(rng: Random, tally: TrialCounts) -> None:
    """Send a watcher damaged frames, and draw each of them for a terminal."""
    display = AnsiDisplay(Capabilities(scroll_region=True, shift_rows=True))
    with running_server() as server:
        link, watcher = server.link("ann"), server.player("bob")
        link.do("account.prefer", Preferences(watchers="visit"))
        watcher.sees("►")
        watcher.press("v")
        for _ in range(FRAMES):
            picture = Canvas(*rng.choice(((80, 24), (80, 24), (101, 30))))
            picture.text(rng.randrange(80), rng.randrange(24), random_text(rng), styles.TEXT)
            picture.viewport = Viewport(1, 23, rng.randrange(3), rng.randrange(3))
            data = zlib.decompress(packed := pack_frame(picture))
            head, end, body = data.partition(b"\n")
            changed = json.dumps(mutated(json.loads(head), rng)).encode() + end + body
            inside = zlib.compress(rng.choice((changed, changed, damaged(data, rng))))
            link.do("watch.show", rng.choice((inside, inside, damaged(packed, rng))), "playing", "")
            watcher.watch(0.1)
            check_picture(watcher.terminal.canvas)
            display.render(watcher.terminal.canvas, watcher.shell.appearance)
            tally.done += 1


def _screens(item: str, rng: Random, tally: TrialCounts) -> None:
    """Send random input as one of two players who can watch and talk to each other."""
    with running_server() as server:
        ann = server.player(rng.choice(("ann", "漢字😀" * 9)), guest=rng.random() < 0.3)
        bob = server.player("bob")
        for player in (ann, bob):
            player.link.do("account.prefer", Preferences(watchers="visit"))
        ann.sees("►")
        bob.start_new_game() if item == "bob" else bob.link.do("watch.start", ann.shell.player.id)
        bob.link.tell("chat.say", random_text(rng))
        ann.choose(item)
        random_player = RandomPlayer(ann, rng)
        try:
            random_player.randomise_terminal()
            while random_player.inputs < INPUTS and ann.running:
                random_player.send_random_input(1)
                bob.watch(0)
        except Exception as error:
            error.add_note(random_player.describe_state())
            raise
        finally:
            tally.done += random_player.inputs
            tally.seen.update(kind for kind in random_player.visited if "remote" in kind.__module__)


def _upload(kind: FileKind, rng: Random, tally: TrialCounts) -> None:
    """Send a damaged file under an odd name. It is stored and listed, or leaves no trace."""
    name, data = kind.make(rng)
    name = rng.choice((name, name, mutated_text(name, rng), f"../{random_text(rng)}/../{name}"))
    with guarded_folder() as home:
        (folder := home / "own").mkdir()

        def run(command: str, upload: bytes = b"") -> bytes:
            return output_of(parse_command(command), folder, upload, 20)

        tally.done += 1
        try:
            require_plain_text(run(f"put {name}", data).decode(), "put")
        except TextquestError:
            tally.counts["uploads refused"] += 1
            require(not any(map(Path.is_file, home.rglob("*"))), "a refused upload left a file")
            return
        tally.counts["uploads stored"] += 1
        (listed,) = run("list").decode().splitlines()
        stored = [path for path in home.rglob("*") if path.is_file()]
        require(stored == [folder / listed], "an upload was stored out of place", *stored)
        require(run(f"get {listed}") == data or listed.endswith(".tqpack"), "an upload changed")
        with contextlib.suppress(TextquestError):
            fetched = run(f"get {mutated_text(listed, rng)}")
            require(fetched == stored[0].read_bytes(), "get fetched another file")


def summary(tally: TrialCounts) -> list[str]:
    scenes = sorted(kind.__name__ for kind in tally.seen if isinstance(kind, type))
    return [format_counts(tally.counts), f"visited {', '.join(scenes) or 'no scenes'}"]


FUZZER = Fuzzer("server", "requests", 60, cases, summary)

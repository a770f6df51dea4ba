"""What a player's process may touch. A guard is permanent, so each test has its own process."""

import textwrap

import pytest

from tests.support.commands import python

START = """
import os, sqlite3, subprocess, sys
from pathlib import Path
from types import SimpleNamespace
from textquest.core.errors import BadFile
from textquest.remote.process.file_guard import FileGuard
from textquest.remote.messages import ServerLimits, Player, PlayerConfig
from textquest.store.built_in_content import read_built_in
from textquest.store.atomic_files import write_atomically

outside = Path(sys.argv[1])
home = outside / "server"
own, other = home / "players" / "own", home / "players" / "other"
limits = ServerLimits(max_megabytes=0.05)
config = PlayerConfig(Player("1", "ann"), own, home, {}, limits, 10**6)
logged = []
FileGuard(config, SimpleNamespace(log=logged.append)).install()

def refusal(call, *arguments):
    try:
        call(*arguments)
    except (OSError, BadFile, sqlite3.Error) as error:
        return str(error)
    raise SystemExit(f"{call} was allowed {arguments}")
"""


@pytest.fixture
def guarded(tmp_path):
    for name in (
        "notes",
        "server/host_key",
        "server/scores.sqlite",
        "server/players/other/save",
        "server/players/own/save",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("kept")

    def run(script):
        done = python("-c", START + textwrap.dedent(script), tmp_path.resolve())
        assert done.returncode == 0, done.stderr

    return run


def test_it_has_its_own_folder_and_the_built_in_content_and_no_more(guarded):
    guarded("""
        write_atomically(own / "new" / "file", (own / "save").read_bytes())
        assert read_built_in("crystal", "maps", "1-1.toml")
        import colorsys

        hosts = outside / "notes", home / "host_key", home / "scores.sqlite"
        for path in (*hosts, other / "save", own / "../other/save"):
            assert "only your own folder" in refusal(path.read_text)
            refusal(write_atomically, path, b"lost")
            refusal(path.unlink)
            refusal(sqlite3.connect, path)
            refusal(lambda: sqlite3.connect(path.as_uri() + "?mode=rw", uri=True))
            refusal(path.rename, own / "taken")
            refusal(os.listdir, path.parent)
        refusal(os.open, colorsys.__file__, os.O_WRONLY)
        assert "not allowed" in refusal(subprocess.run, ["true"])
    """)


def test_past_the_disk_limit_nothing_new_is_kept_but_a_game_still_saves(guarded):
    guarded("""
        write_atomically(own / "big", bytes(40_000))
        assert "limit of 0.05 megabytes" in refusal(write_atomically, own / "more", bytes(9_000))
        write_atomically(own / "save", bytes(9_000))
        assert (own / "save").stat().st_size == 9_000 and not (own / "more").exists()
        write_atomically(own / "unsaved.draft", bytes(4_000))
        refusal((own / "plain").write_bytes, b"")
        (own / "unsaved.draft").unlink()
        assert len(logged) == 1 and "limit of 0.05 megabytes" in logged[0]
        refusal(write_atomically, own / "save", bytes(90_000))
        (own / "big").unlink()
        write_atomically(own / "more", bytes(9_000))
    """)

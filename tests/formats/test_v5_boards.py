"""A server's boards, and saves that hold their runs' inputs. See saves/formats/README.md."""

import shutil

from tests.remote.in_process_server import InProcessServer
from tests.support.commands import ROOT
from textquest.games.tactics.files.snapshot import restore
from textquest.play.realtime_session import SessionNotes
from textquest.play.run_log import RunLog
from textquest.store.save_file import read_save

SAMPLES = ROOT / "saves/formats/v5/boards"


def test_an_entry_is_listed_and_its_replay_plays_to_the_same_end(tmp_path):
    (tmp_path / "server").mkdir()
    shutil.copy(SAMPLES / "server.sqlite", tmp_path / "server")
    with InProcessServer(tmp_path) as server:
        (bob := server.player("bob")).choose("Scores", "Crystal", "1-1")
        if "0:33.50" not in bob.text:  # The level has changed since, so its old board is the last.
            bob.press("left")
        assert bob.selected()[0].split() == ["1", "ann", "0:33.50", "0", "2,810"]
        bob.press("enter", "enter", "end")
        assert bob.shell.stack[-1]._source.game_to_take_over().digest() == "6b6e359f5dd40e35"


def test_saves_keep_the_inputs_of_their_runs():
    notes = SessionNotes.from_data(read_save(SAMPLES / "crystal.save").data)
    log = RunLog.unpack(notes.log, "crystal", None)
    assert (log.setup.level, len(log.entries)) == ("1-1", 100)
    progress = restore("", read_save(SAMPLES / "tactics.save").data)
    assert len(progress.commands) == progress.battle.tick == 3

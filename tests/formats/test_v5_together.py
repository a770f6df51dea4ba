"""A server's database with a shared party and a shelf. See saves/formats/README.md."""

import shutil

from tests.remote.in_process_server import InProcessServer
from tests.support.commands import ROOT
from tests.support.player import pasted

SAMPLE = ROOT / "saves/formats/v5/together/server.sqlite"


def test_the_party_plays_on_and_the_entrys_password_opens_it(tmp_path):
    (tmp_path / "server").mkdir()
    shutil.copy(SAMPLE, tmp_path / "server")
    with InProcessServer(tmp_path) as server:
        bob = server.player("bob")
        assert bob.sees("Alexander: pick") and bob.sees("ann is away")
        assert bob.shell.stack[-1].controller.undoable.battle.digest() == "d2e4bff040fde2c3"
        bob.press("t")
        bob.skip(10)
        bob.sees("Turn 2")
        bob.press("p")
        bob.choose("Save and leave", "The shelf")
        bob.sees("CK3TC  Corridors")
        bob.press("esc")
        bob.choose("Enter a password")
        bob.send(pasted("D3KG-HSBF-80GJ"))
        bob.press("enter")
        assert (bob.shell.folder / "crystal/packs/shelf-ck3tc.tqpack").exists()
        assert "Enter a password" not in bob.text

"""Servers' folders. `tests/remote/test_folder.py` runs a server on the first release's."""

import shutil

import pytest

from tests.remote.admin_commands import admin
from tests.remote.in_process_server import InProcessServer
from tests.support.commands import ROOT
from textquest.remote.messages import Player, Preferences
from textquest.remote.protocol import Refused

SAMPLES = ROOT / "saves/formats"


def test_the_database_keeps_its_names_keys_bans_mutes_reports_feed_and_scores(tmp_path):
    shutil.copytree(SAMPLES / "server-v2", tmp_path / "server")
    with InProcessServer(tmp_path) as hub:
        ann = hub.player("anyone", key="desk")
        assert ann.shell.player.name == "ann"
        assert ann.shell.preferences == Preferences(watchers="always", chat=False)
        assert [each.name for each in ann.link.ask(list[Player], "chat.muted")] == ["player"]
        for name, address in [("rude", "127.0.0.1"), ("new", "192.0.2.1")]:
            with pytest.raises(Refused, match="banned"):
                hub.link(name, address=address)
        assert hub.link("rude", guest=True).config.player.name == "player"
        assert "ann reported rude" in admin(tmp_path, "reports")
        assert "bob: crystal 1-1 normal, time 0:33.50" in admin(tmp_path, "scores")
        hub.player("bob").sees("bob won Crystal 1-1 in 0:33.50")

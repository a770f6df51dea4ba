"""Who a player is: names, several keys, and what the host can do about them."""

import re
import time

import pytest

from tests.remote.admin_commands import admin, admin_error
from tests.remote.in_process_server import InProcessServer
from tests.support.commands import run
from tests.support.player import pasted, saved_game
from tests.support.waiting import eventually
from textquest.core.errors import BadFile
from textquest.remote.accounts.key_text import fingerprint
from textquest.remote.accounts.records import KeyInfo
from textquest.remote.messages import FeedLine
from textquest.remote.protocol import Refused
from textquest.remote.server.session import RESTART


def player_name(link):
    return link.config.player.name


def test_a_name_has_one_owner_whose_second_key_joins_by_a_code(server):
    with server.player("una") as laptop:
        laptop.sees("Welcome, una. Your key is new here")
        laptop.choose("Account", "Add another key")
        code = eventually(lambda: re.search(r"code is (\S+)", laptop.text), "a code", laptop)[1]
        with server.player("una-desk", name="UNA") as desk:
            desk.sees("The name UNA belongs to another key. Yours is new here.")
            desk.choose("I am UNA")
            desk.press(pasted(code.lower()), "enter")
            eventually(lambda: "una (you)" in desk.text, "became una", desk, laptop)
            assert laptop.ends_cleanly(status=1) and b"from somewhere else" in laptop.output
            desk.start_new_game()
            assert desk.quits()
    assert saved_game(server.saves("una")).setup.level == "1-1"
    assert not server.saves("una-desk").exists()


def test_the_host_renames_and_bans_a_player_who_is_on(server):
    saves = server.home.parent
    with server.player("rude") as rude:
        rude.sees("Welcome, rude")
        assert re.search(r"rude +on now +127.0.0.1", admin(saves, "players", "--on"))
        name = re.search(r"now called (player\d*)", admin(saves, "remove-name", "RUDE"))[1]
        rude.sees(f"{name} (you)")
        assert "Banned the key SHA256:" in admin(saves, "ban", name, "--reason", "Be kind.")
        assert rude.ends_cleanly(status=1) and b"this server. Be kind." in rude.output
    assert "banned you" in server.run("rude", "127.0.0.1", "list").stderr


@pytest.mark.parametrize("alike", ["ANN", "a nn", "a\u200bnn", "\u0430nn", "ann\u3164", "\uff41nn"])
def test_a_name_that_only_looks_different_is_taken(hub, alike):
    hub.link("ann")
    other = hub.link("other")
    with pytest.raises(Refused, match="belongs to someone else"):
        other.do("account.rename", alike)


def test_a_key_keeps_its_name_until_it_is_changed_and_a_guest_owns_none(hub):
    guest = hub.player("ann", guest=True)
    ann = hub.link("ann")
    ann.do("lobby.result", "dungeon", "1", True)
    assert player_name(ann) == "ann" and ann.config.arrival.new_key
    second = hub.player("ann", key="second")
    second.sees("Play as ann2")
    second.choose("Choose another name")
    second.press(pasted("Ann"), "enter")
    second.sees("The name Ann belongs to someone else.")
    second.press(pasted("  Nan   Smith "), "enter")
    guest.sees("Nan Smith")
    ann.do("account.rename", "Annie")
    guest.sees("Annie cleared")
    hub.disconnect(ann)
    again = hub.link("root", key="ann")
    assert player_name(again) == "Annie" and not again.config.arrival.new_key
    assert player_name(hub.link("ann", key="third")) == "ann"
    for request in (["account.rename", "x"], ["account.code"], ["account.join", "x"]):
        with pytest.raises(Refused, match="you are a guest"):
            guest.link.do(*request)


def test_a_code_works_once_and_briefly_and_guessing_is_slow(hub, monkeypatch):
    ann, desk, thief = hub.link("ann"), hub.link("desk"), hub.link("thief")
    code = ann.ask(str, "account.code")
    with pytest.raises(Refused, match="your own code"):
        ann.do("account.join", code)
    desk.do("account.join", f" {code.lower()} ")
    assert hub.ended == {"desk": RESTART}
    fresh, later = ann.ask(str, "account.code"), time.time() + 601
    for typed in (code, "", "AAAA-AAAA", "é"):
        with pytest.raises(Refused, match="mistyped, used"):
            thief.do("account.join", typed)
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(Refused, match="over 10 minutes old"):
        thief.do("account.join", fresh)
    with pytest.raises(Refused, match="5 codes in 1 minute"):
        thief.do("account.join", fresh)


def test_a_removed_key_gets_back_its_own_saves_and_never_its_players(hub):
    ann, desk = hub.link("ann"), hub.link("desk")
    (desk.config.folder / "settings.toml").touch()
    desk.do("account.join", ann.ask(str, "account.code"))
    first, second = ann.ask(list[KeyInfo], "account.keys")
    with pytest.raises(Refused, match="not connected with"):
        ann.do("account.remove_key", first.key)
    with pytest.raises(Refused, match="a key of yours"):
        hub.link("thief").do("account.remove_key", second.key)
    ann.do("account.remove_key", second.key)
    hub.disconnect(desk)
    returned = hub.link("x", key="desk")
    assert returned.config[:2] == desk.config[:2]
    returned.do("account.join", ann.ask(str, "account.code"))
    hub.disconnect(ann)
    joined = hub.player("x", key="desk")
    assert joined.shell.player == ann.config.player
    joined.choose("Account", "Your keys", fingerprint(first.key), "Remove it")
    assert fingerprint(first.key) not in joined.text
    lost = hub.link("ann")
    assert lost.config.folder != ann.config.folder and player_name(lost) == "ann2"


def test_bans_take_keys_addresses_and_networks_and_can_be_lifted(hub):
    ann = hub.link("ann")
    hub.link("spam", guest=True, address="127.0.0.9")
    hub.link("127.0.1.5")
    assert "the address 127.0.0.9." in admin(hub.folder, "ban", "spam")
    assert "the address 127.0.1.5." in admin(hub.folder, "ban", "127.0.1.5")
    admin(hub.folder, "ban", "127.0.2.0/24")
    admin(hub.folder, "ban", fingerprint(ann.config.player.id))
    eventually(lambda: {*hub.ended} == {"ann", "spam"}, "disconnected them")
    for name, address in [("ann", "::1"), ("new", "127.0.2.7"), ("new", "::ffff:127.0.0.9")]:
        with pytest.raises(Refused, match="banned you"):
            hub.link(name, address=address)
    assert re.search(r"key +SHA256:\S+ +ann", admin(hub.folder, "bans"))
    assert "Lifted" in admin(hub.folder, "unban", ann.config.player.id[:8])
    hub.disconnect(ann)
    assert player_name(hub.link("ann")) == "ann"
    assert "ann is not banned" in admin_error(hub.folder, "unban", "ann")
    assert "did you mean 'ann'" in admin_error(hub.folder, "ban", "anne")
    assert "no server has run" in admin_error(hub.folder / "elsewhere", "players")


def test_a_ban_on_a_guest_names_the_players_that_it_shuts_out_and_is_logged(hub, caplog):
    caplog.set_level("INFO", "textquest")
    hub.link("ann", address="127.0.0.9")
    hub.link("bo")
    hub.link("x", guest=True, address="127.0.0.9")
    eventually(lambda: admin(hub.folder, "players").count("127.0.0.9") == 2, "listed both")
    said = run("admin", "ban", "x", "--saves", hub.folder).stdout
    assert "shut out: ann.\n`admin unban 127.0.0.9` lifts" in said
    eventually(lambda: "the host banned the address 127.0.0.9" in caplog.text, "logged the ban")
    admin(hub.folder, "unban", "127.0.0.9")
    eventually(lambda: "the host lifted the ban on the address" in caplog.text, "logged its end")


def test_the_host_must_tell_a_player_from_a_guest_of_the_same_name(hub):
    ann = hub.link("ann").config.player
    hub.link("ann", guest=True)
    eventually(lambda: "ann (guest)" in admin(hub.folder, "players"), "listed the guest")
    assert "fits 2 players" in admin_error(hub.folder, "ban", "ann")
    assert "give 6 characters" in admin_error(hub.folder, "ban", ann.id[:5])
    assert "Banned the key" in admin(hub.folder, "ban", ann.id[:6])


def test_a_servers_own_folder_is_not_taken_for_a_saves_folder(tmp_path):
    (tmp_path / "host_key").touch()
    assert "is a server's own folder" in run("serve", "--port", "0", "--saves", tmp_path).stderr
    assert not (tmp_path / "server").exists()


def test_a_forbidden_name_leaves_the_feed_and_nobody_gets_it_again(hub):
    rude, ann = hub.link("Rude"), hub.player("ann")
    rude.do("lobby.result", "dungeon", "1", True)
    hub.disconnect(rude)
    admin(hub.folder, "remove-name", "rude", "--forbid")
    ann.sees("player cleared Caverns 1")
    with pytest.raises(Refused, match="doesn't allow"):
        ann.link.do("account.rename", "r u d e")
    assert player_name(hub.link("rude", guest=True)) == "player"
    assert player_name(hub.link("rude", key="new")) == "player2"
    assert hub.run(hub.hub.database.execute("SELECT name FROM feed")) == [("player",)]
    assert ann.link.ask(list[FeedLine], "lobby.feed")[0].player.name == "player"


def test_a_damaged_database_stops_the_server_and_is_left_as_it_is(tmp_path):
    (tmp_path / "server").mkdir()
    (path := tmp_path / "server" / "server.sqlite").write_text("garbled" * 99)
    with pytest.raises(BadFile, match=r"server.sqlite: .*not a database.*restore"):
        InProcessServer(tmp_path)
    assert path.read_text() == "garbled" * 99


def test_admin_points_from_a_missing_command_to_the_right_one(tmp_path):
    assert "`admin ban WHO` disconnects" in admin_error(tmp_path, "kick", "ann")
    assert "did you mean 'players'" in admin_error(tmp_path, "player")

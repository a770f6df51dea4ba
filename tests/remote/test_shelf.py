"""The shelf's entries: finding, playing, updating and removing them."""

import pytest

from tests.remote.admin_commands import admin
from tests.remote.shelf_packs import CRYSTAL, corridors
from tests.support.player import KEYS, pasted
from textquest.core.pack import PackFiles, parse_pack
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused
from textquest.remote.server.presence import name_in_feed
from textquest.remote.shelf import store
from textquest.remote.shelf.checking import check_upload
from textquest.remote.shelf.records import (
    CheckedPack,
    ShelfEntry,
    ShelfPage,
    ShelfQuery,
)
from textquest.store.pack_library import installed_packs


def shelve(hub, author, texts, source="a source"):
    """Put a pack on the shelf without starting the worker's process."""
    pack = check_upload(lambda: None, texts)
    return hub.run(hub.hub.database.run(store.publish, author.shell.player, source, pack))


def look_up(player, typed):
    player.choose("The shelf", "Type a code, or search…")
    player.send(pasted(typed))
    player.press("enter")


def test_a_save_outlasts_an_update_and_a_withdrawal(hub, tmp_path, monkeypatch):
    ann, bob = hub.player("ann"), hub.player("bob")
    monkeypatch.setenv("TEXTQUEST_SAVES", str(bob.shell.folder))  # So does a player's process.
    code = shelve(hub, ann, corridors(tmp_path, 40, 9, more='author = "bob"')).code
    look_up(bob, f" {code[:2]}-{code[2:]} ".lower())
    bob.choose("Play")
    bob.sees("2 levels by ann, proved")
    bob.choose("New game", "Normal", "Slot 1")
    bob.hold(KEYS["right"], 0.6)
    tick = bob.game.tick
    bob.drop()

    assert shelve(hub, ann, corridors(tmp_path, 5, 20, title="Halls")).code == code
    bob = hub.player("bob")
    look_up(bob, code)
    assert bob.sees("Version 2") and bob.sees("played by 1")
    bob.choose("Play")
    bob.drop()
    with pytest.raises(Refused, match="Only its author"):
        hub.link("cy").do("shelf.withdraw", code)
    look_up(ann, code)
    ann.choose("Withdraw it…", "Withdraw it")
    ann.sees("nothing here yet")

    bob = hub.player("bob")
    look_up(bob, code)
    bob.sees(f"The author has withdrawn {code}")
    bob.press("esc", "esc")
    bob.choose("Continue")
    assert bob.game.tick >= tick > 0 and bob.game.setup.pack.title == "Halls"
    following = CRYSTAL.begin(CRYSTAL.setup_after(bob.game.setup))
    assert " " * 20 + "C" in following.setup.pack.read_level("l1")[1]
    assert shelve(hub, ann, corridors(tmp_path, 5)).code == code


def test_a_password_fetches_its_entry(hub, tmp_path):
    ann, bob = hub.player("ann"), hub.player("bob", guest=True)
    code = shelve(hub, ann, corridors(tmp_path, 5, 6)).code
    pack = parse_pack(PackFiles("", ann.link.ask(dict[str, str], "shelf.fetch", code)))
    assert not [name for name in pack.files if "solutions" in name]
    setup = CRYSTAL.new_game("l1", 0, "normal", pack=pack).setup
    bob.choose("Enter a password")
    bob.send(pasted(CRYSTAL.password(setup)))
    bob.press("enter")
    assert "isn't installed" not in bob.text
    assert [each.id for each in installed_packs(bob.shell.folder, "crystal").values()] == [pack.id]


def test_the_server_refuses_guests_large_uploads_and_too_many_entries(hub, tmp_path, monkeypatch):
    ann, texts = hub.player("ann"), corridors(tmp_path, 5)
    with pytest.raises(Refused, match="Guests can't publish"):
        hub.link("gus", guest=True).do("shelf.publish", "crystal", "a", texts)
    with pytest.raises(Refused, match="limit is 5 MB"):
        ann.link.do("shelf.publish", "crystal", "a", texts | {"x": "x" * 5_000_000})
    monkeypatch.setattr(store, "MAX_ENTRIES", 1)
    shelve(hub, ann, texts, "a")
    assert ann.link.ask(ShelfEntry, "shelf.earlier", "crystal", "a").version == 1
    with pytest.raises(Refused, match="Withdraw one"):
        ann.link.do("shelf.publish", "crystal", "b", texts)


def test_the_host_removes_a_reported_entry_for_good(hub, tmp_path):
    ann, bob = hub.player("ann"), hub.player("bob")
    code = shelve(hub, ann, texts := corridors(tmp_path, 5)).code
    look_up(bob, code)
    bob.choose("Report it…", "Report it")
    bob.sees("The host has been told")
    assert code in admin(hub.folder, "reports")
    assert admin(hub.folder, "shelf", "ANN").split()[4:] == [code, "crystal", "ann", "Corridors"]

    async def post():
        session = hub.hub.sessions[ann.shell.player.id]
        for text in (f"won {name_in_feed('Corridors', code)}", "fell in Caverns 2"):
            hub.hub.presence.post(session, text)

    hub.run(post())
    ann.sees("“Corridors”")
    assert admin(hub.folder, "remove-entry", code.lower()) == "Removed Corridors, by ann.\n"
    ann.wait_until(lambda: "Corridors" not in ann.text and "fell in" in ann.text)
    assert code not in admin(hub.folder, "shelf")
    with pytest.raises(Refused, match="The host has removed"):
        bob.link.do("shelf.fetch", code)
    with pytest.raises(Refused, match="can't be published again"):
        shelve(hub, ann, texts)
    ann.link.do("shelf.withdraw", code := shelve(hub, ann, texts, "b").code)
    assert "Removed" in admin(hub.folder, "remove-entry", code)
    with pytest.raises(Refused, match="can't be published again"):
        shelve(hub, ann, texts, "b")


def test_the_shelf_is_paged_filtered_and_searched(hub):
    def fill(database):
        for number in range(25):
            pack = CheckedPack(("crystal", "dungeon")[number % 2], f"Höhle {number}", 1, "", {})
            store.publish(database, Player(f"id{number % 5}", f"p{number % 5}"), str(number), pack)

    hub.run(hub.hub.database.run(fill))
    bob = hub.player("bob")
    bob.choose("The shelf")
    bob.sees("Höhle 24")
    bob.press("left")
    assert bob.sees("3 of 3; 25 in all") and bob.sees("Höhle 0") and "Höhle 24" not in bob.text
    bob.choose("Game")
    bob.sees("1 of 2; 13 in all")
    found = bob.link.ask(ShelfPage, "shelf.page", ShelfQuery(words="HÖHLE p3"))
    assert [entry.title for entry in found.entries] == [f"Höhle {n}" for n in (23, 18, 13, 8, 3)]
    assert not bob.link.ask(ShelfPage, "shelf.page", ShelfQuery(order="yours")).total

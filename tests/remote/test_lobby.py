"""The lobby: who is on, invitations and the feed."""

import re

import pytest

from tests.remote.in_process_server import InProcessServer, catch_up, pushed
from tests.support.player import PLAYING, pasted
from tests.support.waiting import eventually
from textquest.app.words.session import WordSession
from textquest.canvas.canvas import Canvas
from textquest.games import load_kit
from textquest.input.events import Key
from textquest.remote.lobby.items import JOIN
from textquest.remote.messages import FeedLine, Invitation
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item

TEA = Invitation("tea", "7", "Join ann's tea", "Two cups are left")


def row_of(player, name):
    """Return the row of the lobby's list of people that has `name`."""
    rows = player.text.partition("Here now")[2].partition("Lately")[0].splitlines()
    return next((row for row in rows if f" {name} " in row), "")


def on_server(hub, call, *arguments):
    async def run():
        call(*arguments)

    hub.run(run())


@pytest.fixture
def tea(monkeypatch):
    monkeypatch.setitem(JOIN, "tea", lambda shell, target: show_dialog(shell, f"Cup {target}", ""))


def test_two_people_see_each_other_come_play_die_hide_and_go(server):
    kit = load_kit("dungeon")
    doomed = kit.new_game("2", 1, "normal")
    doomed.world.hero.hp, doomed.world.hero.poison = 1, 100
    server.give_save("lena", kit, doomed)
    with server.player(None, name="lou") as lou:
        lou.sees("lou (you)")
        with server.player("lena") as lena:

            def until(condition):
                eventually(condition, "saw it", lou, lena)

            until(lambda: "In the lobby" in row_of(lou, "lena") and row_of(lena, "lou (guest)"))
            lena.choose("Continue", "Resume")
            until(lambda: "Caverns 2" in row_of(lou, "lena"))
            until(lambda: "lena fell in Caverns 2" in lou.text)
            lou.press("right", "up", "enter")
            lou.choose("Hide me")
            lou.sees("◂ Yes ▸")
            lou.press("esc")
            lou.sees("Hidden")
        eventually(lambda: not row_of(lou, "lena"), "saw her go", lou)
        with server.player("lee") as lee:
            lee.sees("lena fell")
            assert not row_of(lee, "lou (guest)")


def test_what_a_player_is_doing_names_nothing_of_their_own(hub):
    ann, bob = hub.player("ann"), hub.player("bob")

    def doing(words):
        bob.wait_until(lambda: words in row_of(bob, "ann"), words)

    ann.start_new_game()
    doing("Crystal 1-1")
    ann.press("esc", "esc")
    ann.shell.leave(ann.shell.stack[1])
    doing("In the lobby")
    ann.choose("Quest Creator")
    doing("Quest Creator")
    ann.press("esc")
    ann.choose("Editors")
    ann.press("enter", "down", "enter", "enter")
    doing("In an editor")


def test_an_invitation_is_one_key_away_and_never_moves_the_selection(hub, tea):
    ann, bob, cy = hub.player("ann"), hub.player("bob"), hub.player("cy")
    bob.sees("Here now: 3")
    bob.select("cy")
    ann.choose("Crystal")
    cy.start_new_game()
    on_server(hub, hub.hub.presence.invite, TEA)
    bob.sees("Press Y: Join ann's tea. Two cups are left")
    assert bob.selected()[0].startswith("cy ")
    ann.sees("In the lobby: Join ann's tea")
    assert PLAYING in cy.text and "tea" not in cy.text
    for keys in ([Key("y")], [Key("pad:y")], [Key("pad:left"), Key("pad:right"), Key("pad:a")]):
        bob.tell(*keys)
        bob.sees("Cup 7")
        bob.press("esc")
    hub.player("late").sees("Press Y")
    on_server(hub, hub.hub.presence.withdraw, "tea", "7")
    bob.wait_until(lambda: "tea" not in bob.text)
    assert bob.selected()[0].startswith("bob (you)")


def test_choosing_the_other_person_leads_to_a_race(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    ann.sees("Here now: 2")
    ann.press("right", "enter", "enter")
    bob.sees("Press Y: Join ann's race")
    bob.press("y", "enter")
    ann.sees("Starts in")


def test_nothing_is_sent_while_nothing_changes_or_to_those_who_are_playing(hub):
    idle, busy, mover = hub.link("idle"), hub.link("busy"), hub.link("mover")
    busy.do("lobby.activity", "Crystal 1-1", False)

    eventually(lambda: "Crystal 1-1" in str(pushed(idle, "lobby.view")), "updated")
    pushed(busy, "lobby.view")
    for _ in range(50):
        mover.tell("lobby.activity", "Crystal", False)
    got = []
    eventually(lambda: got.extend(pushed(idle, "lobby.view")) or "'Crystal'" in str(got), "updated")
    assert len(got) == 1 and not pushed(busy, "lobby.view")
    eventually(lambda: all(timer.cancelled() for timer in hub._loop._scheduled), "went to sleep")


def test_the_feed_is_in_the_servers_words_leaves_out_the_hidden_and_outlasts_the_server(tmp_path):
    with InProcessServer(tmp_path) as hub:
        ann, shy = hub.link("ann"), hub.player("shy")
        shy.choose("Account", "Hide me")
        shy.link.do("lobby.result", "dungeon", "12", True)
        for level in ["1", "2", "1", "set a record", *map(str, range(3, 13)), *"1234567890"]:
            ann.do("lobby.result", "dungeon", level, False)
        ann.do("lobby.result", "../dungeon", "1", True)
    with InProcessServer(tmp_path) as hub:
        feed = [line.text for line in hub.link("bob").ask(list[FeedLine], "lobby.feed")]
        assert feed == [f"fell in Caverns {level}" for level in "987654312"]
        shy = hub.player("shy")
        shy.sees("Hidden")
        shy.choose("All the news")
        shy.sees("Just now")


def test_a_crowd_with_wide_names_fits_and_can_be_clicked(hub):
    for number in range(30):
        hub.link(f"{'漢' * 30}{number}", guest=True)
    hub.link("zed")
    ann = hub.player("ann")
    ann.sees("Here now: 32")
    assert "… (guest)" in ann.text and "Lately" in ann.text and "Quit" in ann.text
    ann.click("zed")
    ann.choose("Report")
    ann.press(pasted("rude"), "enter")
    ann.sees("The host has your report.")
    ann.click("Settings")
    assert "Theme" in ann.text


def test_in_words_the_lobby_lists_people_and_a_watchers_line_is_read_out(hub):
    ann, bob = hub.player("ann"), hub.link("bob")
    ann.sees("Here now: 2")
    words = WordSession(ann.shell)
    assert re.search(r"bob\W+In the lobby", words.news())
    words.send("account")
    words.send("others may watch me")
    catch_up(ann.link)
    bob.do("watch.start", ann.shell.player.id)
    bob.do("chat.say", "hello")
    ann.shell.catch_up()
    assert words.news() == "bob is watching.\nbob: hello"


def test_the_whole_menu_fits_the_smallest_screen_with_a_game_to_continue(hub):
    ann = hub.player("ann")
    first_visit = [item.label for item in ann.shell.stack[0].items()]
    ann.start_new_game()
    ann.shell.leave(ann.shell.stack[1])
    ann.watch(0)
    assert [item.label for item in ann.shell.stack[0].items()] == ["Continue", *first_visit]
    assert "Continue" in ann.text and "Quit" in ann.text and "▾" not in ann.text


@pytest.mark.parametrize("unicode", [True, False])
def test_the_logo_gives_way_to_the_longest_menu(hub, unicode):
    ann = hub.player("ann")
    lobby = ann.shell.stack[0]
    ann.shell.terminal_appearance = ann.shell.appearance._replace(unicode=unicode)
    ann.shell.on_pad = True
    for count in range(4):  # A save, an editor's draft and a character can all be waiting.
        lobby._continue = [Item("Continue")] * count
        lobby.draw(canvas := Canvas(80, 24))
        text = "\n".join(canvas.lines())
        assert all(item.label in text for item in lobby.items()) and "▾" not in text
        assert ("T E X T Q U E S T" in text) == (count > 0 or not unicode)


def test_a_pads_back_button_selects_quit(hub):
    ann = hub.player("ann")
    ann.shell.on_pad = True
    ann.shell.handle(Key("pad:b"))
    assert ann.shell.stack[-1].menu.selected.label == "Quit"


def test_up_and_down_stay_in_their_column(hub):
    ann = hub.player("ann")
    moves = {"up": "Quit", "down": "Crystal", "right": "ann (you)"}
    for key, label in [*moves.items(), ("up", "All the news"), ("down", "ann (you)")]:
        ann.press(key)
        assert ann.shell.stack[-1].menu.selected.label == label


def test_hello_is_offered_only_to_those_in_the_lobby_and_closes_if_they_leave(hub):
    ann, sam = hub.player("ann"), hub.link("sam")
    ann.sees("Here now: 2")
    ann.press("right", "enter")
    ann.choose("Say hello")
    sam.do("lobby.activity", "Crystal 1-1", False)
    ann.press(pasted("hi"), "enter")
    assert ann.sees("isn't in the lobby") and len(ann.shell.stack) == 1
    ann.sees("sam is busy")
    ann.press("enter")
    assert "Offer a race" in ann.text and "Say hello" not in ann.text


def test_a_games_settings_lead_to_the_account(hub):
    ann = hub.player("ann")
    ann.start_new_game()
    ann.press("esc")
    ann.choose("Settings")
    ann.press("up", "enter", "enter")
    catch_up(ann.link)
    hub.link("bob").do("watch.start", ann.shell.player.id)
    ann.sees("Yes, on this visit")


def test_a_message_that_has_been_read_stays_behind_with_its_screen(hub):
    ann = hub.player("ann")
    ann.shell.notify("Well played.")
    ann.press("enter")
    assert "Well played." in ann.text
    ann.watch(0.5)
    ann.press("down")
    assert "Well played." in ann.text
    ann.press("esc")
    assert "Well played." not in ann.text


def test_a_long_note_on_continue_loses_whole_sentences(hub):
    ann, summary = hub.player("ann"), "The Long Company: Ulla and Daughters, in town"
    (slot := Slot(ann.shell.folder, "tactics", 1)).write(Save("tactics", summary, 0, {}))
    slot.release()
    ann.choose("Settings")
    ann.press("esc")
    assert ann.text.splitlines()[-2].strip() == f"{summary}. Quest Creator."

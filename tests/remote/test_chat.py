"""Chat between a player and their watchers, and muting and reporting."""

import pytest

from tests.remote.admin_commands import admin
from tests.remote.in_process_server import InProcessServer
from tests.remote.watchers import allow_watchers, watch
from tests.support.player import PAUSED, pasted
from textquest.input.events import Key
from textquest.remote.chat.screens import Chat
from textquest.remote.protocol import Refused


@pytest.fixture
def watched(hub):
    ann, bob = allow_watchers(hub.player("ann")), hub.player("bob")
    watch(bob, ann)
    return ann, bob


def test_the_typing_row_names_its_keys_until_the_line_needs_the_room(watched):
    _, bob = watched
    bob.press("enter")
    assert "Enter send   Esc cancel" in bob.text
    bob.send(pasted("x" * 55))
    assert "x" * 55 in bob.text and "Enter send" not in bob.text


def test_a_line_takes_only_the_row_of_hints_and_stays_text(watched):
    ann, bob = watched
    ann.choose("Crystal", "New game", "Normal", "Slot 1", "Set out")
    above = ann.text.splitlines()[:-1]
    bob.link.do("chat.say", "\x1b[2J\u202e" + "漢" * 27)
    ann.watch(0)
    ann.resize(80, 24)
    assert ann.text.splitlines() == [*above, f" bob: ?[2J?{'漢' * 27}".ljust(46) + "/ talk "]
    with pytest.raises(Refused, match="a line may take 60 columns"):
        bob.link.do("chat.say", "漢" * 31)


def test_a_pad_pauses_and_answers_without_typing(watched):
    ann, bob = watched
    ann.choose("Caverns of Serpentile", "Endless caverns", "New run")
    ann.sees("Depth 1 ")
    ann.tell(Key("pad:select"))
    assert "Give up this run" in ann.text, "the game's own use of the button comes first"
    ann.tell(Key("pad:select"), Key("pad:a"))
    bob.sees("ann: Hello!")
    bob.tell(Key("pad:a"), Key("pad:down"), Key("pad:a"))
    ann.sees("bob: Well done!")


def test_a_slash_is_only_a_slash_where_text_is_typed(watched):
    ann, _ = watched
    ann.choose("Account", "Name")
    ann.press("a", "/", "enter")
    ann.sees("a/")
    assert "Say:" not in ann.text and PAUSED not in ann.text


def test_a_flood_is_refused_and_the_words_are_kept_to_send_again(watched):
    ann, bob = watched
    for number in range(6):
        bob.press("enter", pasted(f"line {number}"), "enter")
    bob.sees("Not so fast: the limit is 5 lines in 15 seconds.")
    ann.sees("bob: line 4")
    assert "Say: line 5" in bob.text


def test_a_muted_player_is_unheard_and_shut_out_and_the_host_gets_the_report(hub, watched):
    ann, bob = watched
    bob.link.do("chat.say", "you are slow")
    ann.sees("you are slow")
    ann.press("/", "\t")
    ann.choose("Mute or report bob", "Report")
    ann.press(pasted("unkind"), "enter", "/", "\t")
    ann.choose("Mute or report bob", "Mute")
    bob.sees("ann can no longer be watched.")
    report = admin(hub.folder, "reports", "--clear")
    assert "ann reported bob (" in report and "127.0.0.1): unkind\n    > you are slow" in report
    assert "no reports" in admin(hub.folder, "reports")
    ann.drop()
    ann, cy = allow_watchers(hub.player("ann")), allow_watchers(hub.player("cy"))
    with pytest.raises(Refused, match="can't be watched"):
        bob.link.do("watch.start", ann.shell.player.id)
    watch(ann, cy)
    bob.link.do("watch.start", cy.shell.player.id)
    bob.link.do("chat.say", "still slow")
    cy.sees("still slow")
    ann.watch(0)
    assert not ann.shell.listener(Chat).lines
    ann.press("esc")
    ann.choose("Account", "Muted players", "bob")
    assert "muted nobody" in ann.text and "still slow" not in ann.text


def test_two_people_in_the_lobby_say_hello_and_nobody_else_hears_or_is_disturbed(hub):
    ann, bob, cy = hub.player("ann"), hub.player("bob"), hub.player("cy")
    ann.choose("bob", "Say hello")
    assert ann.sees("To bob:") and ann.sees("Here now: 3")
    ann.press(pasted("a race?"), "enter")
    bob.sees("ann: a race?")
    ann.choose("Account", "Hide me")
    bob.press("/", pasted("yes"), "enter")
    ann.sees("bob: yes")
    cy.watch(0)
    assert not cy.shell.listener(Chat).lines
    bob.choose("Account")
    for hidden_or_busy in (ann, bob):
        with pytest.raises(Refused, match="isn't in the lobby"):
            cy.link.do("chat.say to", hidden_or_busy.shell.player.id, "hello")


def test_a_player_or_the_host_can_turn_chat_off(watched, tmp_path):
    ann, bob = watched
    ann.choose("Account", "Chat")
    bob.link.do("chat.say", "hello?")
    bob.sees("hello?")
    ann.watch(0)
    assert "hello?" not in ann.text and not ann.shell.listener(Chat).lines
    with InProcessServer(tmp_path / "quiet", chat=False) as quiet:
        ann, bob = allow_watchers(quiet.player("ann")), quiet.player("bob")
        watch(bob, ann)
        assert "talk" not in bob.text
        with pytest.raises(Refused, match="The host has turned chat off"):
            bob.link.do("chat.say", "hello?")

"""Several players in one Quest Creator party, against the server's real features."""

import os
import time
from itertools import groupby

import pytest

from tests.remote.admin_commands import admin
from tests.remote.in_process_server import InProcessServer, catch_up, pushed
from tests.remote.shared_parties import new_data
from tests.support.waiting import eventually
from textquest.app.words.session import WordSession
from textquest.core.shared_game import Move
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.solutions import solution
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.input.events import Key
from textquest.remote.messages import Preferences
from textquest.remote.protocol import Refused
from textquest.remote.together import service
from textquest.remote.together.link import open_party
from textquest.remote.together.records import IDLE_SECONDS, NumberedMove, OpenedGame, PartyListing


@pytest.fixture(autouse=True)
def seed_of_the_solutions(monkeypatch):
    monkeypatch.setattr(service, "fresh_seed", lambda: 0)


def start_party(first, *others, party="War_EQ", level="farina01"):
    number = first.link.ask(int, "together.create", "tactics", new_data(party, level))
    for player in (first, *others):
        open_party(player.shell, number)
    return number


def campaign(player):
    return next(scene._campaign for scene in player.shell.stack if hasattr(scene, "_campaign"))


def settle(*players):
    """Let every player see all that has happened, and every animation end."""
    for player in players:
        player.watch(0)
        for _ in range(100):
            if not player.shell.stack[-1].needs_ticks:
                break
            player.skip(1)
        player.watch(0.04)


def set_out(*players):
    for player in players:
        assert not campaign(player).send("ready")
    settle(*players)


def test_two_players_win_a_whole_adventure_across_a_restart(tmp_path):
    """Each plays their own heroes' part of the recorded wins, on their own copy of the game."""
    levels = quests.quests_of("farina")

    class Member:
        def __init__(self, hub, name):
            self.link = hub.link(name)
            opened = self.link.ask(OpenedGame, "together.open", 1)
            self.game, self.seen = SharedQuest(opened.data), opened.last_move

        def catch_up(self):
            for _, (number, move), *_ in pushed(self.link, "together.moved"):
                if number > self.seen:
                    self.seen = number
                    self.game.apply(Move(*move))

        def owner_in(self, command):
            hero = [*command.split(), "0"][1]
            return self.game.owners[int(hero) if hero.isdigit() else 0]

        def send(self, verb, *arguments):
            self.catch_up()
            request = self.seen, self.game.stage, verb, arguments
            self.link.ask(list[NumberedMove], "together.move", *request)
            self.catch_up()

    def play(hub, levels):
        members = {m.link.config.player.id: m for m in (Member(hub, name) for name in "ab")}
        last = [*members.values()][-1]
        for level in levels:
            won = solution(level)
            for owner, errand in groupby(won.setup.carry["shopping"], last.owner_in):
                members[owner].send("shop", *errand)
                last.catch_up()
            for member in members.values():
                member.send("ready")
            battle, commands = last.game.undoable.battle, list(won.actions())
            while battle.status == "playing":
                owner, order = next(groupby(commands[battle.tick :], last.owner_in))
                members[owner].send("order", *order)
                last.catch_up()
            assert battle.status == "won", level
        for member in members.values():
            member.catch_up()
            assert member.game.data() == last.game.data()
        return last.game

    with InProcessServer(tmp_path) as hub:
        founder = hub.link("a")
        founder.ask(int, "together.create", "tactics", new_data())
        hub.disconnect(founder)
        play(hub, levels[:5])
    with InProcessServer(tmp_path) as hub:
        assert play(hub, levels[5:]).progress.won == tuple(levels)


def test_two_players_shop_fight_and_go_on_by_pad_and_keyboard(hub):
    ann, bob = hub.player("ann"), hub.player("bob")

    def push(*buttons):
        for button in buttons:
            bob.tell(Key(f"pad:{button}"))
            bob.rest()

    bob.choose("Quest together")
    ann.choose("Quest together", "Start a party")
    ann.press("enter")
    assert "Your own" not in ann.text
    ann.press("enter")
    ann.sees("Waiting for a second player")
    bob.select("Join ann's party")
    push("a")
    ann.sees("bob joins the party")
    assert ann.sees("Not ready to set out: you and bob.") and ann.text.count(" you ") == 4

    assert ann.text.splitlines()[0].endswith("/ talk ")
    ann.press("/", *"hi", "enter")
    bob.sees("ann: hi")

    push("a")
    assert bob.sees("Vallene gets") and "Arn gets" not in bob.text
    push("a")
    ann.press("g", "enter")
    spent = [sum(item.price for item in hero.items) for hero in campaign(ann).game.party.heroes]
    assert 250 <= sum(spent[:3]) <= 350 and 250 <= sum(spent[3:]) <= 300
    push("a", "a")
    ann.click("Weapon shop")
    assert ann.sees("The others are ready") and ann.sees("Vallene    is bob's hero")
    ann.press("esc")
    ann.click("Play the quest")
    ann.press("enter")
    settle(ann, bob)
    assert ann.sees("Waiting for you and bob.") and bob.sees("Arn     ann")

    # An order from another player leaves this one's cursor where it was.
    ann.press("right", "right")
    aimed = ann.shell.stack[-1].controller.cursor
    push("right", "a")
    settle(ann, bob)
    assert ann.shell.stack[-1].controller.cursor == aimed
    ann.press("t")
    assert bob.sees("Waiting for you.") and ann.sees("Waiting for bob.")
    settle(ann)
    ann.press("s")
    ann.sees("Your heroes have all acted")
    ann.press("u")
    bob.sees("Waiting for you and ann.")
    ann.press("t")
    push("y")
    bob.select("End turn")
    push("a")
    settle(ann, bob)
    assert ann.sees("Turn 2") and "▸Va" in bob.text and "▸Ar" in ann.text


def test_an_idle_player_holds_up_the_turn_only_briefly_and_a_key_brings_them_back(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob)
    set_out(ann, bob)

    def present_after(seconds):
        together = hub.hub.service(service.TogetherService)
        hub.run(together.mark_idle_players(time.monotonic() + seconds))
        settle(ann, bob)
        return len(campaign(ann).game.present)

    assert present_after(IDLE_SECONDS + 1) == 2  # Nobody is kept waiting yet.
    ann.press("t")
    assert present_after(IDLE_SECONDS / 2) == 2
    assert present_after(IDLE_SECONDS + 1) == 1 and bob.sees("Press a key to come back")
    assert "bob is away" in ann.text and "bob is away" not in bob.text
    ann.press("s")
    ann.sees("Alexander: pick")
    bob.shell.last_active += 1  # The real terminal notes each key in this way.
    bob.press("right")
    ann.sees("Waiting for bob.")


def test_a_party_shows_outsiders_no_hidden_player_and_nobody_a_removed_name(hub):
    ann, rude, cy = map(hub.link, ("ann", "rude", "cy"))
    ann.do("account.prefer", Preferences(hidden=True))
    number = ann.ask(int, "together.create", "tactics", new_data())

    def listed():
        [party] = cy.ask(list[PartyListing], "together.list")
        return party.invitation, party.names

    ann.do("together.open", number)
    assert listed() == ("Join a party", [])
    rude.do("together.open", number)
    assert listed() == ("Join rude's party", ["rude"])
    admin(hub.folder, "remove-name", "rude")
    eventually(lambda: listed() == ("Join player's party", ["player"]), "renamed")
    hub.disconnect(rude)
    ann.do("together.leave")
    admin(hub.folder, "remove-name", "player", "--forbid")
    assert ann.ask(OpenedGame, "together.open", number).data["seats"][1][1] == "player2"


def test_the_end_of_a_battle_takes_everyone_to_town(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob, party="War_UN")
    won, sessions = solution("farina01"), [campaign(ann)] * 3 + [campaign(bob)] * 3
    for command in won.setup.carry["shopping"]:
        assert not sessions[int(command.split()[1])].send("shop", command)
    set_out(ann, bob)
    for command in won.actions():
        if command == "remain":  # The question closes for the player who didn't answer it.
            settle(ann, bob)
            assert bob.sees("Stay on") and ann.sees("Stay on")
            ann.choose("Stay on")
            assert bob.sees("ann chooses to stay on") and "Stay on" not in bob.text
        else:
            sender = sessions[int(command.split()[1])]
            catch_up(sender.shell.server)
            sender.shell.receive()
            assert not sender.send("order", command)
    settle(ann, bob)
    assert ann.sees("Next password") and bob.sees("Victory")
    ann.press("enter")
    ann.click("Change quest")
    ann.press("down", "enter")
    bob.press("enter")
    assert bob.sees("Quest 3; 1 of 10 won") and bob.sees("ann chooses the quest")


def test_an_outfit_that_another_player_has_overtaken_is_planned_again(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob, party="Duo_UN")
    for player in (ann, bob):
        player.watch(0)
        player.press("g", "enter")
        player.sees("Hired for")
    ann.press("enter")
    bob.watch(0)
    bob.press("enter")
    assert bob.sees("Buy it all") and "Hired for" not in bob.text
    bob.press("enter")
    bob.sees("The party is outfitted")


def test_continue_leads_to_the_party_or_the_save_that_was_played_last(hub):
    ann = hub.player("ann")
    ann.start_new_game()
    ann.shell.leave(ann.shell.stack[1])
    start_party(ann)
    ann.press("esc")
    ann.choose("Continue")
    ann.sees("Waiting for a second player")
    ann.press("esc")
    later = ann.shell.left_party.time + 1
    os.utime(next(ann.shell.folder.glob("*/slot1.save")), (later, later))
    ann.shell.stack[0].on_uncovered()
    assert ann.shell.stack[0].items()[0].note.startswith("Crystal")


def test_a_dismissal_closes_the_screens_that_show_that_hero(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob)
    ann.click("Stats and inventory")
    ann.press("left")
    ann.sees("Maria is bob's hero.")
    assert not campaign(bob).send("shop", "dismiss 5")
    assert ann.sees("bob has sent a hero away") and ann.sees("Play the quest")


def test_a_guests_seat_is_freed_and_a_member_keeps_theirs(hub):
    ann, guest = hub.player("ann"), hub.player("gus", guest=True)
    number = start_party(ann, guest)
    set_out(ann, guest)
    ann.sees("Waiting for you and gus (guest).")
    guest.drop()
    assert ann.sees("Waiting for you.") and ann.text.count(" you ") == 6
    again = hub.player("gus", guest=True)
    open_party(again.shell, number)
    ann.sees("Waiting for you and gus (guest).")
    again.drop()

    ann.press("p")
    ann.choose("Save and leave")
    ann.drop()
    ann = hub.player("ann")
    ann.choose("Quest together")
    ann.sees("The Cold Oven, turn 1")
    with pytest.raises(Refused, match="Nobody in that party"):
        hub.link("cy").do("together.open", number)
    ann.press("delete")
    ann.choose("Leave it for good")
    assert ann.link.ask(list[PartyListing], "together.list") == []
    assert hub.run(hub.hub.database.execute("SELECT * FROM shared_games")) == []


def test_the_server_refuses_stale_moves_and_parties_past_the_limit(hub, monkeypatch):
    monkeypatch.setattr(service, "MAX_PARTIES", 1)
    ann = hub.link("ann")
    number = ann.ask(int, "together.create", "tactics", new_data())
    opened = ann.ask(OpenedGame, "together.open", number)
    seen, stage = opened.last_move, SharedQuest(opened.data).stage
    ann.do("together.move", seen, stage, "shop", ["dismiss 0"])
    with pytest.raises(Refused, match="moved on"):
        ann.do("together.move", seen, stage, "shop", ["dismiss 0"])
    with pytest.raises(Refused, match="not a move"):
        ann.do("together.move", seen, stage, "arrive", ["another name"])
    with pytest.raises(Refused, match="the limit"):
        ann.do("together.create", "tactics", new_data())
    with pytest.raises(Refused, match="damaged"):
        hub.link("bob").do("together.create", "tactics", {"progress": {}})


def test_a_player_in_word_mode_hears_whose_turn_it_is(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob)
    words = WordSession(bob.shell)
    assert "You command Vallene, Alexander and Maria." in words.news()
    assert not campaign(ann).send("ready") and not campaign(bob).send("ready")
    assert "Vallene is to act" in words.news()
    assert "Arn is another player's hero" in words.send("Arn stay")
    assert "Waiting for ann." in words.send("all stay")
    assert "is to act" not in words.send("look") and "have all acted" in words.send("attack")
    assert [hero.done for hero in campaign(bob).game.undoable.battle.field.heroes].count(True) == 3


def test_two_players_who_both_choose_to_hire_fill_the_party_once(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob, party="Trio_UN", level="farina05")
    for player in (ann, bob):
        player.press("g")
        player.sees("Short-handed?")
    ann.press("enter", "enter")
    size = len(campaign(ann).game.owners)
    bob.watch(0)
    bob.press("enter")
    assert size > 3 and "Hired" not in bob.text and len(campaign(bob).game.owners) == size


def test_undoing_a_hire_leaves_the_page_of_that_hero(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    start_party(ann, bob, party="Trio_UN")
    assert not campaign(ann).send("shop", "hire garg")
    ann.click("Stats and inventory")
    ann.press("left")
    ann.sees("Garg is bob's hero")
    ann.press("u")
    assert ann.sees("Taken back") and "Garg" not in ann.text


def test_a_party_with_no_game_in_it_is_refused(hub):
    with pytest.raises(Refused, match="incomplete or garbled"):
        hub.link("ann").do("together.create", "tactics", {})

"""Live races, and races against the boards' ghosts."""

from itertools import takewhile

import pytest

from tests.games.dungeon.scenes import scene
from tests.remote.in_process_server import pushed
from tests.remote.runs import WIN, play, played, quick_server, submit
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import text_of, unpack_style
from textquest.core.text import exact_time
from textquest.games import load_kit
from textquest.input.events import Key
from textquest.input.gamepad import encode
from textquest.play.ghosts import GHOST_GLYPH, Ghost, HeroPlace
from textquest.play.race.rival import Rival
from textquest.play.race.standings import Standing
from textquest.play.run_log import RunLog
from textquest.remote.boards.records import rules_of
from textquest.remote.protocol import Refused
from textquest.remote.races import service
from textquest.remote.races.records import Course, Room
from textquest.store.slots import used_slots

ACTIONS = list(WIN.actions())


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "fresh_seed", lambda: WIN.setup.seed)
    with quick_server(tmp_path) as running:
        yield running


def gather(hub, *names):
    players = [hub.player(name) for name in names]
    players[0].choose("Race")
    for player in players[1:]:
        player.sees(f"Join {names[0]}'s race")
        player.press("y")
    players[0].sees(f"and {names[-1]}.")
    return players


def count_down(*players):
    """Let each player's countdown end, without a tick of play."""
    for player in players:
        player.sees("Starts in")
        while not player.shell.stack[-1].real_time:
            player.shell.stack[-1].tick()


def test_a_race_has_ghosts_results_and_a_rematch_that_a_dropped_player_does_not_hold_up(hub):
    ann, bob, cy = gather(hub, "ann", "bob", "cy")
    bob.choose("Start the race")
    count_down(ann, bob, cy)
    play(cy, ACTIONS[:20])
    cy.drop()
    play(ann, ACTIONS)
    ann.skip(2)
    assert ann.sees(f"1st  You                       {exact_time(len(ACTIONS))}")
    ann.sees("bob                       racing")
    ann.sees("cy                        left")

    for _ in range(3):
        play(bob, ["wait"] * 9)
    [ghost] = [ghost for ghost in bob.shell.stack[-1].view.ghosts if ghost.name == "ann"]
    assert ghost.place in ann.shell.stack[-2].race.trail.places[9:27] and GHOST_GLYPH in bob.text

    ann.press("r")
    ann.sees("The rematch waits for bob")
    bob.press("esc")
    bob.choose("Leave the race")
    ann.sees("Waiting for a rival")
    assert "won a race of 3 on Crystal 1-1" in [line.text for line in hub.hub.presence.feed]
    assert not used_slots(bob.shell.folder, "crystal") + used_slots(ann.shell.folder, "crystal")

    (cy := hub.player("cy")).choose("Continue")
    assert cy.game.tick == 20 and cy.sees("Paused")


def test_an_endless_race_goes_by_depth_and_is_rematched_with_a_pad_alone(hub, monkeypatch):
    corridor = scene("@..>").world.level
    monkeypatch.setattr("textquest.games.dungeon.kit._load_level", lambda setup: corridor)
    ann, bob = gather(hub, "ann", "bob")
    ann.press("down", "right", "down", "left", "down", "enter", "7", "enter", "home")
    assert bob.sees("The stairs of depth 1") and bob.sees("Seed     7")
    ann.press("down", "down", "right", "home", "enter")
    count_down(ann, bob)
    assert ann.game.digest() == bob.game.digest() and ann.game.setup.seed == 7

    for depth in (1, 2):
        assert ann.game.inventory.depth == depth
        play(ann, takewhile(lambda _: ann.game.status == "playing", ["right"] * 50))
        ann.skip(1.5)
    assert ann.sees("1st  You") and ann.sees("Go on down alone")

    bob.game.world.hero.hp = 0  # The server, which plays only his keys, finds him short of the end.
    play(bob, ["wait"])
    bob.skip(3)
    assert bob.sees("2nd  You                       out at depth 1") and bob.sees("1st  ann")
    ann.send(encode(Key("pad:a")))
    bob.sees("ann wants a rematch")
    bob.send(encode(Key("pad:a")))
    count_down(ann, bob)
    assert (ann.game.tick, ann.game.inventory.depth) == (0, 1)


def test_a_racer_is_timed_by_their_inputs_and_a_ninth_gets_another_room(hub):
    *eight, ninth = links = [hub.link(f"p{number}") for number in range(9)]
    rooms = [link.ask(Room, "races.join", "") for link in links]
    assert [len(room.names) for room in rooms] == [1, 2, 3, 4, 5, 6, 7, 8, 1]
    for course in (Course("tactics", "garth01"), Course("crystal", "1-1", depths=1)):
        with pytest.raises(Refused, match="can't be raced"):
            ninth.do("races.choose", course)
    ninth.do("races.start")
    eight[0].do("races.start")
    assert not pushed(ninth, "races.start")
    [[(_, _, _, rivals, _)]] = pushed(eight[7], "races.start")
    assert rivals == [f"p{number}" for number in range(7)]

    eight[0].do("races.finish", RunLog(WIN.setup, ACTIONS).pack(), False)
    eight[0].do("races.finish", RunLog(WIN.setup, []).pack(), False)
    eight[1].do("races.finish", RunLog(WIN.setup, ACTIONS[:9]).pack(), False)
    with pytest.raises(Refused, match="could not follow"):
        eight[2].do("races.finish", "nonsense", False)
    standings = pushed(eight[7], "races.standings")[-1][1]
    expected = [["finished", len(ACTIONS)], ["out", 9], ["left", 0], ["racing", 0]]
    assert [standing[1:3] for standing in standings[:4]] == expected


def test_an_invitation_names_no_hidden_player_and_ends_with_its_room(hub):
    ann, invitations = hub.link("ann"), hub.hub.presence.invitations
    [session] = hub.hub.sessions.values()
    session.preferences = session.preferences._replace(hidden=True)
    room = ann.ask(Room, "races.join", "")
    assert [each.label for each in invitations.values()] == ["Join a race"]
    ann.do("races.leave", room.id)
    assert not invitations


def test_a_lone_player_races_the_bot_until_the_board_has_ghosts(hub):
    ann = hub.player("ann")
    for rival in ("the bot", "bob"):
        ann.choose("Race", "Race the ghosts")
        count_down(ann)
        play(ann, ["wait"] * 30)
        assert ann.sees(f"{GHOST_GLYPH} {rival}")
        ann.press("esc")
        ann.choose("Leave the race")
        submit(hub, hub.link("bob" if rival != "bob" else "cy"), played(WIN.setup, ACTIONS))


def test_a_ghost_never_runs_ahead_of_the_players_clock_and_catches_up_after_lag():
    rival = Rival(Standing("ann"), (HeroPlace(0, 0, x, 0) for x in range(1, 4)))
    seen = []
    for tick in range(1, 60):
        if tick == 30:
            rival.places += (HeroPlace(0, 0, x, 0) for x in range(4, 100))
        rival.advance(tick)
        seen.append(rival.place.x)
    assert seen[:5] == [1, 2, 3, 3, 3] and seen == sorted(seen) and 53 <= seen[-1] <= 59


@pytest.mark.parametrize(("name", "level"), [("crystal", "1-1"), ("dungeon", "endless")])
def test_ghosts_cover_no_hero_or_threat_and_add_no_background(player, name, level):
    game = load_kit(name).new_game(level, 1, "normal")
    player.practise(game)
    shown, hero = player.shell.stack[-1], rules_of(name).hero_place(game)

    def cells():
        shown.draw(canvas := Canvas(80, 24))
        return [cell for row in canvas.rows for cell in row]

    before = cells()
    around = (hero._replace(x=hero.x + dx) for dx in range(-2, 3))
    shown.view.ghosts = [Ghost("", place) for place in around]
    changed = [(old, new) for old, new in zip(before, cells(), strict=True) if old != new]
    assert GHOST_GLYPH in {text_of(new) for _, new in changed} <= {GHOST_GLYPH, " "}
    for old, new in changed:
        assert text_of(old) != "@" and not unpack_style(new).bold
        assert unpack_style(new).bg == unpack_style(old).bg

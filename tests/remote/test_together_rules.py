"""The rules of a shared party: who commands which hero, and what can be undone."""

import pytest

from tests.remote.shared_parties import new_data
from textquest.core.errors import IllegalAction
from textquest.core.shared_game import Move
from textquest.games.tactics.together.shared_quest import SharedQuest


def seated(*players, party="War_UN", fighting=False):
    game = SharedQuest(new_data(party))
    for player in players:
        game.apply(Move(player, "join", [player]))
    for player in players * fighting:
        game.apply(Move(player, "ready"))
    return game


def refusal(game, player, verb, *arguments):
    """Return why a move is refused, having checked that it changed nothing."""
    before = game.data()
    with pytest.raises(IllegalAction) as raised:
        game.apply(Move(player, verb, arguments))
    assert game.data() == before
    return str(raised.value)


def test_heroes_are_shared_evenly_as_players_come_and_go():
    game = seated("a", "b")
    assert "".join(game.owners) == "aaabbb"
    for player in "cdef":
        game.apply(Move(player, "join", [player]))
    assert sorted(game.owners) == list("abcdef")
    assert refusal(game, "g", "join", "g") == "that party is full"
    assert refusal(game, "a", "shop", "dismiss 0") == "a would have no hero left"
    assert refusal(game, "a", "hand", "0", "b") == "a would have no hero left"
    for player in "abc":
        game.apply(Move(player, "quit"))
    assert sorted(game.owners) == list("ddeeff")


def test_a_hired_hero_goes_to_the_player_with_the_fewest():
    game = seated("a", "b", party="Trio_UN")
    assert "".join(game.owners) == "aab"
    recruit = next(n for n in ("garg", "vallene") if n.title() not in game.hero_names())
    game.apply(Move("a", "shop", [f"hire {recruit}"]))
    assert "".join(game.owners) == "aabb"


def test_nobody_commands_the_heroes_of_a_player_who_is_there():
    game = seated("a", "b")
    for command in ("buy 3 dagger", "dismiss 3"):
        assert refusal(game, "a", "shop", "buy 0 dagger", command) == "Vallene is b's hero"
    assert refusal(game, "a", "order", "stay 0") == "the party is in town"
    game = seated("a", "b", fighting=True)
    assert refusal(game, "a", "order", "stay 0", "stay 3") == "Vallene is b's hero"
    assert refusal(game, "a", "hand", "3", "a") == "Vallene is b's hero"
    assert "own heroes" in refusal(game, "a", "order", "end")
    assert refusal(game, "c", "order", "stay 0") == "you are not in that party"
    assert refusal(game, "c", "join", "c") == "that party isn't taking new players"


def test_a_party_sets_out_only_when_everyone_there_is_ready():
    game = seated("a", fighting=True)
    assert not game.undoable
    game.apply(Move("b", "join", ["b"]))
    game.apply(Move("a", "ready"))
    game.apply(Move("b", "away"))
    assert not game.undoable and game.waited_for() == ["a"]
    game.apply(Move("a", "ready"))
    assert game.undoable


def test_undo_takes_back_only_the_players_own_order():
    game = seated("a", "b")
    game.apply(Move("a", "shop", ["buy 0 whip"]))
    game.apply(Move("b", "shop", ["buy 3 dagger"]))
    game.apply(Move("a", "undo"))
    assert [len(hero.items) for hero in game.party.heroes] == [0, 0, 0, 1, 0, 0]
    assert game.party.gold == 550
    game.apply(Move("b", "shop", ["give 3 dagger 0"]))
    game.apply(Move("a", "shop", ["equip 0 dagger"]))
    assert "another player" in refusal(game, "b", "undo")

    game = seated("a", "b", fighting=True)
    start = [hero.cell for hero in game.undoable.battle.field.heroes]
    far = next(a for a in reversed(game.undoable.battle.legal_actions()) if a.startswith("move 0"))
    game.apply(Move("a", "order", [far]))
    game.apply(Move("b", "order", ["stay 4"]))
    game.apply(Move("a", "undo"))
    heroes = game.undoable.battle.field.heroes
    assert [hero.cell for hero in heroes] == start and heroes[4].done
    assert game.undoable.commands == ["stay 4"]
    game.apply(Move("a", "order", [far]))
    game.apply(Move("b", "order", ["move 3 {} {}".format(*start[0])]))
    assert "another player" in refusal(game, "a", "undo")

"""The dungeon's JSON and arrays leave out what the hero can't see."""

import pytest

import textquest
from tests.bots.environments import make, number_of
from tests.games.dungeon.scenes import level_text, scene, walk
from tests.support.samples import write
from textquest.bots.pipe import Pipe


def actors(game, kind):
    return [actor for actor in game.observe()["actors"] if actor["kind"] == kind]


@pytest.mark.parametrize(("between", "told"), [("#", False), (".", True)])
def test_a_creature_that_wakes_is_named_only_if_it_is_seen(between, told, tmp_path):
    wall = between * 4
    text = "sneaking = true\n" + level_text(f"@z..\n{wall}\n...S")
    path = write(tmp_path / "a.toml", text)
    actions = ["right+attack"] * 8
    game, woken = textquest.new_game("dungeon", path), ("awoke", 4, 3, "Sword Skeleton")
    assert woken in [event for action in actions for event in game.step(action)]

    events = Pipe("dungeon", {"level": str(path)}).answer(b"right+attack*8")["events"]
    assert any(event["what"] == woken[3] for event in events) == told

    env = make("dungeon", level=path, frame_skip=1)
    env.reset(seed=0)
    rows = [row for each in actions for row in env.step(number_of(env, each))[0]["events"]]
    number = textquest.legend("dungeon")["kind_numbers"][woken[3]]
    assert any(row[4] == number for row in rows) == told


def test_a_guardian_does_not_give_away_the_stairs():
    game = scene("@..F#>\n....#.\n......", level_keys="sneaking = true")
    (guard,) = (actor for actor in game.observe()["actors"] if actor.get("guard"))
    assert guard["guards"] is None
    game.world.here.seen = (1 << 100) - 1
    assert actors(game, guard["kind"])[0]["guards"] == [6, 1]


def test_spikes_behind_a_wall_are_not_listed():
    game = scene("@#^\n.#.\n...")
    assert not actors(game, "spikes")
    walk(game, "down", 2), walk(game, "right", 2)
    assert len(actors(game, "spikes")) == 1


def test_a_serpents_body_is_listed_only_where_it_is_in_view():
    game = scene("@..S#.\n....#.\n......")
    (creature,) = game.world.here.creatures
    creature.body = ((4, 2), (6, 1))
    assert actors(game, creature.kind.name)[0]["body"] == [[4, 2]]

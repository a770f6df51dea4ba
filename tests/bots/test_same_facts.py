"""JSON and the arrays hold the same facts, and the legend and the manual explain them."""

import ast
import copy
import pickle
import re
from itertools import groupby

import pytest

import textquest
from tests.bots.environments import make, number_of
from tests.bots.manual_tables import HEADINGS, first_column, observations, section
from tests.games.dungeon.scenes import level_text
from tests.support.commands import ROOT
from tests.support.samples import every_game, level, write
from textquest.bots.pipe import Pipe

# Each array's columns are fields under these paths of the JSON observation.
PATHS = {
    "hero": ("hero.", ""),
    "status": ("hero.", ""),
    "quest": ("",),
    "goal": ("goal.",),
    "spell": ("spell.",),
    "fight": ("fight.",),
    "hazards": ("fight.hazards[].",),
    "enemies": ("actors[].",),
    "enemy_conditions": ("actors[].",),
    "hero_conditions": ("heroes[].",),
    "allies": ("heroes[].",),
}
# These fields are in the arrays, but not as columns of their own.
ELSEWHERE = {
    "grid": "tiles portal token boxes actors[].marks actors[].body spell.areas[].x spell.areas[].y"
    " spell.areas[].width spell.areas[].height",
    "gear or packs": "inventory heroes[].inventory heroes[].spells",
    "sign_text": "signs[].text",
    "a count of ticks": "hero.airborne hero.immune hero.poisoned hero.afraid hero.can_step"
    " hero.can_attack",
    "info": "level",
    "a null": "spell fight fight.hazards",
}
ONLY_IN_TACTICS = {
    "a row's place": "heroes[].id actors[].id",
    "quest": "goal.kind",
    "a label, which has no number": "goal.aim heroes[].name actors[].kind",
}


@every_game
def test_every_field_is_in_the_arrays(game):
    held = {
        path + field
        for name, fields in make(game).unwrapped.columns.items()
        for path in PATHS.get(name, (f"{name}[].",))
        for field in fields
    }
    elsewhere = ELSEWHERE | (ONLY_IN_TACTICS if game == "tactics" else {})
    assert first_column(HEADINGS[game], "Field") - held <= set(" ".join(elsewhere.values()).split())


def table(env, observation, name):
    rows = (row for row in observation[name].tolist() if any(row))
    return [dict(zip(env.unwrapped.columns[name], row, strict=True)) for row in rows]


def test_a_bullet_a_monsters_health_and_a_wound_are_in_both(tmp_path):
    env = make("crystal", level=write(tmp_path / "a.toml", level("@      u   C\n" + "#" * 12)))
    env.reset(seed=0)
    legend, flights, events = textquest.legend("crystal"), set(), []
    while not events or events[-1]["kind"] != legend["event_numbers"]["hurt"]:
        observation = env.step(number_of(env, "wait"))[0]
        events += table(env, observation, "events")
        actors = {actor["kind"]: actor for actor in table(env, observation, "actors")}
        if bullet := actors.get(legend["kind_numbers"]["bullet"]):
            flights.add((bullet["dx"], bullet["dy"]))
    box, (seen, *_) = (
        actors[legend["kind_numbers"]["Bullet Box"]],
        env.unwrapped.game.observe()["actors"],
    )
    assert (box["hp"], box["max_hp"], box["x"]) == (seen["hp"], seen["max_hp"], 7) == (3, 3, 7)
    assert (flights, events[-1]["amount"]) == ({(-1, 0)}, 1)


def test_the_depth_and_a_sign_are_in_both(tmp_path):
    endless = make("dungeon", level="endless")
    assert endless.reset(seed=0)[0]["status"][0] == endless.unwrapped.game.observe()["depth"] == 1
    text = level_text("@..?").replace("rows =", 'signs = ["Café ☕"]\nrows =', 1)
    env = make("dungeon", level=write(tmp_path / "a.toml", text))
    far = env.reset(seed=0)[0]
    assert [sign["text"] for sign in env.unwrapped.game.observe()["signs"]] == [""]
    assert table(env, far, "signs") == [{"present": 1, "x": 3, "y": 0}]
    near = env.step(number_of(env, "right"))[0]
    assert [sign["text"] for sign in env.unwrapped.game.observe()["signs"]] == ["Café ☕"]
    assert (far["sign_text"].any(), bytes(near["sign_text"][:7].tolist())) == (
        False,
        b"Caf\xe9 ?\0",
    )


@every_game
def test_wounds_add_up_to_the_health_that_was_lost(game):
    def health():
        view = played.observe()
        return sum(
            hero.get("hp", hero.get("hearts")) for hero in view.get("heroes") or [view["hero"]]
        )

    played = textquest.new_game(
        game, {"crystal": "task-gap", "dungeon": "task-duel"}.get(game, "task-duel")
    )
    start, wounds = health(), []
    walk = "right" if game == "crystal" and played.observe()["goal"]["dx"] > 0 else "left"
    while not wounds:
        events = played.step({"crystal": walk, "dungeon": "wait", "tactics": "end"}[game])
        wounds += [event.amount for event in events if event.kind == "hurt"]
        assert played.tick < 2000
    assert sum(wounds) == start - health() > 0


def test_an_event_keeps_its_four_places_and_the_pipe_gives_its_amount():
    event = textquest.Event("hurt", 1, 2, "Spike").with_amount(3)
    assert event == ("hurt", 1, 2, "Spike") and textquest.Event("jump", 1, 2).amount == 0
    assert pickle.loads(pickle.dumps(event)).amount == copy.deepcopy(event).amount == 3
    turn = Pipe("tactics", {}).answer(b"end")["events"][-1]
    assert (turn["kind"], turn["what"], turn["amount"]) == ("turn", "player", 2)


def words(tree):
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {text for text in constants if isinstance(text, str) and re.fullmatch("[a-z_]+", text)}


def emitted_kinds(game):
    """Read the kind of every event from the rules. A new way of passing one raises `KeyError`."""
    folder = ROOT / "textquest/games" / game / "rules"
    trees = {file.stem: ast.parse(file.read_text()) for file in folder.glob("*.py")}
    calls = [
        node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.Call)
    ]

    def arguments(function, place):
        named = (call for call in calls if ast.unparse(call.func).split(".")[-1] == function)
        return [call.args[place] for call in named if len(call.args) > place]

    passed = {
        "event_kind": lambda: words(trees["hero_movement"]) - {"hanging"},
        "kind": lambda: {"expire"}.union(*map(words, arguments("end_condition", 3))),
        "status": lambda: set().union(*map(words, arguments("_finish", 0))),
        "command.verb": lambda: {"equip", "unequip", "discard"},
    }
    kinds = set()
    for first in arguments("BattleEvent" if game == "tactics" else "emit", 0):
        kinds |= words(first) or passed[ast.unparse(first)]()
    return kinds - {"seeking"}


@every_game
def test_the_legend_lists_exactly_the_events_that_the_rules_emit(game):
    assert set(textquest.legend(game)["events"]) == emitted_kinds(game)


@pytest.mark.parametrize(("game", "field"), [("crystal", "mood"), ("dungeon", "alertness")])
def test_every_mood_has_a_number(game, field):
    moods = {actor.get(field, "") for view in observations(game) for actor in view["actors"]}
    for file in (ROOT / "textquest/games" / game / "rules").glob("*.py"):
        for assigned in re.findall(r"(?:set_mood\(|\.mood = )(.*)", file.read_text()):
            moods |= set(re.findall(r'"(\w+)"', assigned))
    assert moods - {""} == set(textquest.legend(game)["mood_numbers"])


@pytest.mark.parametrize("jump", ["jump", "crystal_jump"])
def test_the_manual_gives_the_jumps_arc(jump, tmp_path):
    rows = "|\n" * 10 + "@" + " " * 40 + "C\n" + "#" * 42
    path = write(tmp_path / "a.toml", level(rows).replace("title", "act = 2\ntitle", 1))
    game = textquest.new_game("crystal", path)
    floor, heights = game.observe()["hero"]["y"], []
    while not heights or heights[-1]:
        game.step(f"right+{jump}")
        heights.append(floor - game.observe()["hero"]["y"])
    arc, tick = [], 1
    for height, ticks in groupby(heights):
        arc.append(f"{tick}: {height}")
        tick += len(list(ticks))
    line = f"| `right+{jump}` | {', '.join(arc)} | {game.observe()['hero']['x']} |"
    assert line in section("Crystal"), line

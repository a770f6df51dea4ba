"""Relics are rows of named parts: reading them, a pack's own, and any set of them together."""

import random

import pytest

import textquest
from tests.games.dungeon.roguelike_scenes import arena, blows, creatures
from tests.games.dungeon.scenes import level_text, walk
from tests.games.snapshots import reloaded
from tests.support.commands import ROOT
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import bombs, effects
from textquest.games.dungeon.rules.actions import ACTIONS
from textquest.games.dungeon.rules.creatures import summon
from textquest.games.dungeon.rules.traits import PASSIVES, TRIGGERS
from textquest.games.dungeon.rules.triggers import TESTS
from textquest.games.dungeon.table_loader import load_tables
from textquest.games.dungeon.trait_loader import read_traits
from textquest.store.csv_table import CsvRow

TABLES = load_tables()
OFFERED = [relic for relic in TABLES.relics.values() if relic.depth]


def traits(text):
    return read_traits(CsvRow("relics.csv", 2, {"name": "X", "traits": text}), "traits", ["Adder"])


def test_there_are_40_relics_and_12_flasks_and_each_says_what_it_does_in_a_line():
    assert len(OFFERED) >= 40 and len(TABLES.consumables) >= 12
    assert all(0 < len(item.about) <= 72 for item in (*OFFERED, *TABLES.consumables.values()))
    assert len({flask.look for flask in TABLES.consumables.values()}) == len(TABLES.consumables)


def test_traits_read_the_same_however_they_are_typed():
    typed = " Damage +5 ;HIT  Every 3 IF Wet :Fire+ spawn adder 2;"
    assert traits(typed) == traits("damage 5; hit every 3 if wet: fire 0 + spawn Adder 2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hti: fire", "did you mean 'hit'"),
        ("hit: fier", "did you mean 'fire'"),
        ("hit if soggy: fire", "unknown test 'soggy'"),
        ("hit every 0: fire", "expected a cause such as"),
        ("hit: fire 99", "a number from 0 to 5 after fire"),
        ("hit: fire 1.5", "expected a whole number"),
        ("hit: slay 3", "no number after slay"),
        ("hit:", "an effect is missing"),
        ("hit: damage 5", "unknown effect 'damage'"),
        ("fire 2", "unknown passive 'fire'"),
        ("damage", "a number from -90 to 500"),
        ("immune cheese", "unknown word after immune"),
        ("death: spawn Serpentile", "expected one of Adder"),
    ],
)
def test_a_mistake_in_traits_is_named(text, words):
    with pytest.raises(BadFile, match=f"relics.csv:2: traits has .*{words}"):
        traits(text)


def test_the_manual_explains_every_part():
    text = (ROOT / "docs/pack-tables.md").read_text()
    names = (*PASSIVES, *TRIGGERS, *TESTS, *effects.EFFECTS)
    assert [name for name in names if f"`{name}" not in text] == []


def test_rules_that_set_each_other_off_come_to_an_end(monkeypatch):
    looping = TABLES.relics["Shield"]._replace(traits=traits("slam: push + push"))
    monkeypatch.setitem(TABLES.relics, "Shield", looping)
    game = arena("@z#", "Shield")
    assert sum(event.kind == "triggered" for event in blows(game)) == effects.MOST_TRIGGERED
    assert creatures(game) and not game.world.triggered


def test_a_pack_adds_a_relic_and_a_flask_and_its_password_holds_the_relic(tmp_path):
    (tmp_path / "tables").mkdir()
    files = {
        "pack.toml": 'format = 1\ngame = "dungeon"\ntitle = "T"\nlevels = ["a.toml", "b.toml"]',
        "a.toml": level_text("@iii>", items=["Owl's Quill", "Long Haft", "Ink"]),
        "b.toml": level_text("@z>"),
        "tables/relics.csv": "name,like,traits\nOwl’s Quill,Shield,descend: bombs 7\n"
        "Long Haft,Long Haft,",
        "tables/consumables.csv": "name,like,parts\nInk,Miasma,oil 2",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    game = textquest.new_game("dungeon", pack=tmp_path)
    walk(game, "right", 20)
    following = textquest.next_game(game)
    following.step("use_1")
    assert following.world.hero.bombs == 7 and following.world.here.ground
    setup = following.setup
    resumed = KIT.with_password_code(setup, KIT.password_code(setup))
    assert resumed.carry["gear"] == ["Dagger", "Long Haft", "Owl’s Quill"]


@pytest.mark.parametrize("seed", range(6))
def test_any_relics_play_on_the_same_after_a_save(seed):
    dice = random.Random(seed)
    gear = [*dice.sample([*TABLES.relics], dice.choice((6, 15, 40))), *TABLES.weapons]
    carry = {"depth": 1 + 5 * seed % 12, "gear": gear, "hearts": 20, "bombs": 20, "gold": 150}
    game = KIT.begin(Setup("dungeon", "endless", seed, carry=carry))
    world, kinds = game.world, [kind for kind in TABLES.creatures.values() if not kind.length]
    world.enter(world.level.run.offers[0].place)
    pool = [*ACTIONS, *["attack"] * 30, *["use_1", "use_2", "use_3"] * 2]
    for _ in range(4):
        world.hero.belt = tuple(dice.sample([*TABLES.consumables], 3))
        for kind in dice.sample(kinds, 4):
            if creature := summon(world, kind, (world.hero.x, world.hero.y), -1, 2):
                creature.elite = dice.choice(["", *TABLES.elites])
        loaded = reloaded(game)
        for action in dice.choices(pool, k=90):
            if game.status == "playing":
                assert game.step(action) == loaded.step(action)
        assert game.digest() == loaded.digest() and game.observe() == loaded.observe()
        places = [(c.x, c.y) for c in (*world.here.creatures, world.hero)]
        assert len({*places}) == len(places) and all(c.hp > 0 for c in world.here.creatures)


@pytest.mark.parametrize(("parent", "paid"), [(-1, True), (7, False)])
def test_the_endless_spawned_pay_no_bounty(parent, paid):
    game = arena("@z", "Bounty Seal")
    (zombie,), hero = creatures(game), game.world.hero
    zombie.hp, zombie.parent, hero.counts["Bounty Seal kill 1"] = 1, parent, 11
    blows(game)
    assert not creatures(game) and (hero.gold > 0, any(hero.belt)) == (paid, paid)


def test_blinking_lands_in_no_poison_and_under_no_blast():
    game = arena('z@.........."', flask="Blinking Powder")
    game.world.here.seen = (1 << 200) - 1
    bombs.place_bomb(game.world, (10, 1), 60, "a blast")
    game.step("use_1")
    assert game.world.hero.x == 7


@pytest.mark.parametrize(("hp", "rings"), [(1000, True), (1, False)])
def test_a_bell_ringer_rings_when_a_blow_wakes_it_but_not_when_one_slays_it(hp, rings):
    game = arena("@φ..........z")
    ringer, zombie = creatures(game)
    ringer.hp, ringer.awake, zombie.awake = hp, False, False
    game.step("attack")
    assert ("hasted" in zombie.conditions) == rings

"""What holds on any field, whatever is played."""

import json
import random
from collections import Counter
from itertools import pairwise

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.snapshots import reloaded
from tests.games.tactics import scenes
from tests.games.tactics.scenes import enemy, events, foe, play, scene
from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.files import parties
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.danger import Danger
from textquest.games.tactics.rules.enemy_turn import guard_area
from textquest.games.tactics.rules.party import MAX_ITEMS, Party
from textquest.games.tactics.rules.quest import BEHAVIOURS, Box, Goal, Placement, Quest, Treasure
from textquest.games.tactics.rules.terrain import Terrain, distance
from textquest.games.tactics.rules.town import Town

seeds = st.integers(0, 1 << 32)
few = settings(max_examples=25)
ITEMS = list(table_loader.items().values())
WEAPONS = [item for item in ITEMS if item.kind == "weapon"]


def rough_ground(rng):
    rows = ["".join(rng.choices(".#~", (8, 1.5, 0.7), k=12)) for _ in range(9)]
    return Terrain([f"....{row[4:]}" if y < 3 else row for y, row in enumerate(rows)])


def any_party(rng):
    heroes = []
    for hero in rng.sample(list(table_loader.heroes().values()), rng.randint(1, 6)):
        for item in rng.choices(ITEMS, k=rng.randint(4, MAX_ITEMS)):
            hero = hero.with_item(item)
            if item.kind not in ("potion", "scroll") and not hero.why_unusable(item):
                hero = hero.equipping(item)
        heroes.append(hero)
    return Party("Any", rng.randint(0, 20_000), tuple(heroes))


def any_battle(rng):
    terrain = rough_ground(rng)
    cells = [(x, y) for y in range(9) for x in range(12) if terrain.walkable((x, y))]
    token, *spots = rng.sample([(x, y) for x, y in cells if x > 3 or y > 2], 9)
    kinds = rng.choices(list(table_loader.enemies().values())[:16], k=5)
    placed = [Placement(k, c, rng.choice(BEHAVIOURS)) for k, c in zip(kinds, spots, strict=False)]
    boxes = [Box(cell, Treasure(rng.randint(0, 99), rng.choice(ITEMS))) for cell in spots[5:]]
    goal = rng.choice([Goal(), Goal("boss"), Goal("find", "it", "gem", token)])
    placed[0] = placed[0]._replace(boss=goal.kind == "boss")
    reward = Treasure(500, rng.choice(ITEMS))
    quest = Quest("cave", False, terrain, (1, 1), tuple(placed), tuple(boxes), goal, reward)
    return Progress("./any.qst", quest, any_party(rng)).set_out(rng.getrandbits(64))


def any_action(rng, actions):
    """Each verb is as likely as the next, or nearly every action would be a move."""
    verb = rng.choice(sorted({action.split()[0] for action in actions}))
    return rng.choice([action for action in actions if action.split()[0] == verb])


def random_play(seed, steps=50):
    """Yield each command with the battle before and after it."""
    rng = random.Random(seed)
    game = any_battle(rng)
    while game.status == "playing" and game.tick < steps:
        before, action = game.clone(), any_action(rng, game.legal_actions())
        game.step(action)
        yield before, action, game


def belongings(heroes):
    return Counter(item.id for hero in heroes for item in hero.items)


@given(
    st.sampled_from(list(table_loader.heroes().values())),
    st.sampled_from(WEAPONS),
    st.integers(0, 250),
    st.integers(1, 150),
    seeds,
)
def test_damage_is_within_the_forecast(hero, weapon, defense, hp, seed):
    game = scene("0e\n##\n1.", hero.as_if_wearing(weapon), e=enemy(defense=defense), seed=seed)
    foe(game).hp = hp
    attacker = game.field.heroes[0]
    blows = [
        max(roll - defense, 0) for roll in range(attacker.combat.ap, 2 * attacker.combat.ap + 1)
    ]
    told = combat.forecast(attacker, foe(game))
    assert (told.least, told.most) == (min(blows), max(blows))
    assert told.kill * 100 * len(blows) == told.chance * sum(blow >= hp for blow in blows)
    assert combat.mean_damage(attacker.combat, foe(game).combat) == (
        told.chance * sum(blows) // len(blows)
    )
    dealt = sum(event.amount for event in events(play(game, "attack 0 1 0"), "hurt"))
    assert dealt in blows or (events(game, "miss") and told.chance < 100)
    assert foe(game).hp == max(hp - dealt, 0)


def test_the_dice_give_every_damage_and_hit_as_often_as_they_should():
    game = scene("0e\n##\n1.")
    hits = [
        hurt for n in range(1000) for hurt in events(play(game.clone(n), "attack 0 1 0"), "hurt")
    ]
    assert {hurt.amount for hurt in hits} == set(range(30, 71))
    assert 760 < len(hits) < 840


@few
@given(seeds)
def test_sight_is_symmetric_and_only_tall_things_block_it(seed):
    rng = random.Random(seed)
    terrain = rough_ground(rng)
    flattened = Terrain([row.replace("#", "~") for row in terrain.rows])
    cells = [(x, y) for y in range(9) for x in range(12) if terrain.walkable((x, y))]
    for a in rng.sample(cells, 8):
        assert {b for b in cells if terrain.sees(b, a)} == set(terrain.in_view(a, 20))
        assert all(terrain.sees(a, b) == terrain.sees(b, a) for b in cells)
        assert all(flattened.sees(a, b) for b in cells)


@few
@given(seeds)
def test_every_move_is_a_legal_walk(seed):
    for before, _, game in random_play(seed):
        field = before.field
        for event in game.field.events:
            if event.kind == "down":
                field.unit(event.target).hp = 0
            elif event.kind == "open":
                del field.boxes[event.cell]
            elif event.kind == "move":
                unit, path = field.unit(event.actor), event.path
                blocked = {*field.boxes, *(other.cell for other in field.opponents(unit))}
                assert path[0] == unit.cell and len(path) - 1 <= unit.combat.movement
                assert all(distance(a, b) == 1 for a, b in pairwise(path))
                assert all(field.terrain.walkable(c) and c not in blocked for c in path)
                assert field.unit_at(event.cell) is None
                unit.cell = event.cell
        for each in game.field.living_enemies():
            assert each.behaviour != "defensive" or each.cell in guard_area(game.field, each)


@few
@given(seeds)
def test_the_listed_actions_are_exactly_those_that_are_accepted(seed):
    rng = random.Random(seed)
    for before, action, game in random_play(seed, steps=20):
        legal = before.legal_actions()
        assert len(set(legal)) == len(legal)
        others = game.legal_actions() + legal
        for trial in [action, *(any_action(rng, others) for _ in range(12))]:
            verb, *words = trial.split()
            if words and rng.random() < 0.5:
                trial = " ".join([verb, str(rng.randrange(6)), *words[1:]])
            assert (trial in legal) == (not before.refusal(trial)), trial


def assert_all_is_accounted_for(steps):
    """After each step, the party has what it brought and found, less what it used or sold."""
    gone = Counter()
    for _, action, game in steps:
        field, start = game.field, game.starting_party
        if action.startswith(("use", "discard")):
            gone[action.split()[2]] += 1
        sold = [table_loader.items()[event.what] for event in events(game, "gold") if event.what]
        assert not sold or not any(ally.hero.has_room for ally in field.heroes)
        gone.update({"gold": -sum(item.resale for item in sold)}, **Counter(t.id for t in sold))
        found = [box.treasure for box in field.quest.boxes if box.cell not in field.boxes]
        found += [field.quest.reward] * (field.phase != "seeking")
        drops = sum(each.enemy.gold for each in field.enemies if not each.alive)
        expected = belongings(start.heroes) + Counter(each.item.id for each in found)
        expected["gold"] = start.gold + drops + sum(each.gold for each in found)
        held = belongings(ally.hero for ally in field.heroes) + Counter(gold=field.gold)
        assert held == expected - gone


@few
@given(seeds)
def test_gold_and_things_on_the_field_come_only_from_enemies_boxes_and_the_reward(seed):
    assert_all_is_accounted_for(random_play(seed, steps=80))


def test_a_reward_for_which_nobody_has_room_is_sold_and_accounted_for():
    """Random play seldom meets the goal with every pack full."""
    laden = scenes.hero("arn", worn="titan-hammer", pack="hood " * (MAX_ITEMS - 1))
    game = scene("0s", laden, s=enemy("slime"), reward=Treasure(7, scenes.item("club")))
    assert_all_is_accounted_for([(game.clone(), "attack 0 1 0", play(game, "attack 0 1 0"))])
    assert "club" in [event.what for event in events(game, "gold")]


@few
@given(seeds)
def test_gold_and_things_in_town_change_only_by_trade(seed):
    rng = random.Random(seed)
    town = Town(any_party(rng), table_loader.items())
    for _ in range(4):
        trades = [action for action in town.legal_actions() if not action.startswith("dismiss")]
        before, action = town.party, any_action(rng, trades)
        town.step(action)
        verb, _, name, *_ = action.split()
        item, expected = table_loader.items()[name], belongings(before.heroes)
        bought = verb.startswith("buy")
        expected[name] += bought - (verb in ("sell", "discard"))
        assert belongings(town.party.heroes) == +expected
        assert town.party.gold == before.gold - bought * item.price + (verb == "sell") * item.resale


@settings(max_examples=10)
@given(seeds)
def test_any_party_can_be_outfitted_and_then_saved(seed):
    rng = random.Random(seed)
    town = Town(evolve(any_party(rng), name="Any"), table_loader.items())
    for command in outfit_commands(town):
        town.step(command)
    carried = {"party": parties.party_data(town.party)}
    assert KIT.begin(any_battle(rng).setup._replace(level="farina01", carry=carried)).party == (
        town.party
    )


@few
@given(seeds)
def test_saving_and_loading_changes_no_digest_now_or_later(seed):
    for before, action, game in random_play(seed, steps=20):
        loaded = reloaded(before)
        assert loaded.digest() == before.digest() != game.digest()
        assert play(loaded, action).digest() == game.digest()
        assert json.loads(json.dumps(game.observe())) == loaded.observe()


@few
@given(seeds)
def test_the_first_blow_of_an_enemy_turn_lands_where_the_overlay_warned(seed):
    for before, action, game in random_play(seed):
        blows = [event for event in game.field.events if event.kind in ("attack", "cast", "down")]
        while action == "end" and blows and blows[0].kind != "down":
            blow = blows.pop(0)
            strikes = Danger(before.field, before.field.heroes[blow.target]).strikes[blow.cell]
            assert blow.actor in [strike.foe.id for strike in strikes]

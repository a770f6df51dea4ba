"""The bosses' patterns: wards, phases, spells, saves, and that simple play loses to them."""

import pytest

from scripts.reports import crystal_boss_fights as fights
from tests.games.crystal.boss_scenes import (
    TABLES,
    aim,
    duel,
    held_still,
    screen,
    strike,
    until,
)
from tests.games.crystal.scenes import HEADROOM, hearts, scene
from tests.games.real_time import hold, kinds, wait
from tests.games.snapshots import stored
from textquest.core.errors import BadFile
from textquest.games.crystal import pattern_loader
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules import spells
from textquest.games.crystal.rules.actors import Bullet
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.store.releases import read_content


def test_a_level_without_the_key_has_bosses_without_patterns():
    game = scene(f"@{'R':>20}\n{'#' * 40}")
    wait(game, 5)
    assert (kinds(strike(game)), game.world.fight) == (["hit"], None)


def test_a_ward_stops_a_blow_and_turns_a_charge():
    game = duel("V")
    assert (kinds(strike(game)), game.world.boss.hp, game.world.boss.facing) == (["blocked"], 12, 1)
    assert "Warded" in screen(game)[0]


@pytest.mark.parametrize("blows", [(1, 1, 1), (1, 2), (2, 2)])
def test_an_opening_takes_only_so_much_damage_even_from_bombs(blows):
    game = until(duel("R"), "exposed")
    assert "Strike" in screen(game)[0]
    for damage in blows:
        strike(game, damage)
    assert (game.world.boss.hp, game.observe()["fight"]["warded"]) == (8, True)


def test_an_opening_that_is_missed_closes_and_comes_again():
    game = until(until(until(duel("R"), "exposed"), "warded"), "exposed")
    assert "hit" in kinds(strike(game))


def test_slaying_the_summoners_army_breaks_his_ward():
    game = held_still(duel("U"))
    for left in range(5, 0, -1):
        assert f"Slay {left}" in screen(game)[0]
        game.world.spawn(TABLES.kinds["Idiot"], 5, HEADROOM)
        strike_cells(game.world, [(5, HEADROOM)])
    assert "hit" in kinds(strike(game))


@pytest.mark.parametrize("level", fights.boss_levels())
def test_at_half_health_a_second_phase_is_announced_and_shown(level):
    name = fights.boss_levels()[level].name
    stage = KIT.new_game(level, 0, "normal").world.level.stage
    game = duel(TABLES.kinds[name].mark, stage=stage)
    boss, events = game.world.boss, []
    while not game.world.fight.phase:
        game.world.fight.exposed, boss.mood = True, ""
        events = strike(game)
    assert boss.hp == boss.kind.full_hp(stage) // 2
    first, second = TABLES.patterns[name, stage]
    assert first.rounds != second.rounds and second.announcement
    boss.x, boss.y, boss.mood = 60, HEADROOM, ""
    shown = "\n".join(screen(game, events))
    assert second.announcement in shown and "˙ ˙" in shown


@pytest.mark.parametrize(
    ("level", "gap", "hopping"), [("1-4", 4, True), ("2-4", 6, True), ("4-3", 7, False)]
)
def test_chasing_a_boss_without_dodging_loses(level, gap, hopping):
    spot = fights.spots_by_boss(fights.in_arena(level, 0))[7]
    game = fights.in_arena(level, 1, spot=spot)
    assert fights.fight(game, fights.chasing(gap, hopping), 3 * fights.MINUTE).game.status == "lost"


def test_the_guardians_name_is_not_cut_short_by_the_air_meter():
    game = duel("G")
    game.world.hero.breath, game.world.score = 100, 12_345
    assert "Guardian" in screen(game)[0]


def test_dracon_gon_spews_avengers_two_at_a_time_in_his_second_phase():
    game = duel("D", stage=4)
    game.world.boss.hp, game.world.fight.exposed = 7, True
    strike(game)
    assert [m.kind.name for m in until(game, "summoned").world.monsters[1:]] == ["Avenger"] * 2


@pytest.mark.parametrize("name", spells.SPELLS)
def test_a_hit_does_not_cancel_a_spell_and_he_teleports_after_it(name):
    game = held_still(duel("D", across=12 if name == spells.FIRE else 20, stage=4))
    game.world.boss.hp, game.world.fight.exposed = 5, True
    assert spells.cast_named(game.world.boss, name, game.world)
    assert "hit" in kinds(strike(game))
    events = [(e.kind, e.what) for e in wait(game, 42) if e.kind in ("spell", "vanished")]
    assert events == [("spell", name), ("vanished", "Dracon-gon")]


def test_ice_blast_leaves_from_his_own_row():
    game = held_still(duel("D", stage=4))
    game.world.boss.y -= 2
    assert spells.cast_named(game.world.boss, spells.ICE, game.world)
    assert game.world.spell.y == game.world.boss.y
    wait(game, 90)
    assert hearts(game) == 10


def test_leaving_or_dying_begins_the_fight_afresh_and_no_wound_pushes_him_out():
    game = scene(f"1@{'R':>20} C\n{'#' * 40}", "1  \n###", patterns=True)
    wait(game)
    game.world.boss.hp, game.world.fight.exposed = 6, True
    strike(game)
    game.world.bullets = [Bullet(1, HEADROOM, -1, 0, 9)]
    assert "hurt" in kinds(wait(game, 2)) and game.world.map_number == 0
    retried = game.retry()
    for action, ticks in (("left", 1), ("wait", 9), ("right", 1), ("left", 1)):
        hold(game, action, ticks)
    for again in (game, retried):
        wait(again)
        assert (again.world.boss.hp, again.world.boss.kind) == (10, TABLES.kinds["Ruja"])
        assert again.observe()["fight"] == {"phase": 0, "warded": True, "hazards": []}


def test_a_save_resumes_in_the_middle_of_an_attack_and_a_damaged_one_is_refused():
    game = duel("D", stage=4)
    game.world.boss.hp, game.world.fight.exposed = 7, True
    strike(game)
    data = stored(aim(game, TABLES.attacks["Tail"]))
    restored = KIT.restore("a save", data)
    assert wait(restored, 200) == wait(game, 200) and restored.digest() == game.digest()
    data["added"]["world.fight"]["hazards"][0][7] = 0
    with pytest.raises(BadFile, match="out of range"):
        KIT.restore("a save", data)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Falling Bell", "Dive"', '"Faling Bell", "Dive"', "did you mean 'Falling Bell'"),
        ('"Quills", "Gale"', '"Dive", "Gale"', "Ruja can't dive"),
        ('exposed = ["Rest", "Rest"]', "exposed = []", "could never be hurt"),
        ('does = "cast"', 'does = "cast"\ndamage = 3', "damage' is only for an attack that does"),
        ("warning = 36", "minions = 2", "minions' is only for an attack that does 'spew'"),
        ("stage = 2", "stage = 1", "already has a pattern for stage 1"),
    ],
)
def test_a_mistake_in_the_table_is_named(old, new, complaint):
    _, text = read_content("crystal", pattern_loader.FILE_NAME, None)
    with pytest.raises(BadFile, match=complaint):
        pattern_loader.parse_patterns("mine", text.replace(old, new, 1), TABLES.kinds)


@pytest.mark.parametrize("level", fights.boss_levels())
def test_the_furthest_spot_is_not_safe_and_holding_the_sword_beside_the_boss_loses(level):
    game = fights.in_arena(level, 0)
    boss = game.world.boss
    spots = sorted(
        fights.standing_spots(game),
        key=lambda at: abs(at[0] - boss.x + 7) + 2 * abs(at[1] - boss.y),
    )
    line, met = fights.describe_standing_still(level, spots[-1:], seeds=1)
    assert met, line
    game = fights.in_arena(level, 0, spot=spots[0])
    assert fights.fight(game, fights.holding("thrust_right"), fights.MINUTE).game.status == "lost"

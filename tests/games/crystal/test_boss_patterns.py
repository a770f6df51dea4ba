"""The bosses' patterns: wards, phases, aimed attacks, heavy rain, and what no trick gets round."""

import json

import pytest

from scripts.reports import crystal_boss_fights as fights
from tests.games.crystal.scenes import HEADROOM, Typist, hearts, hold, kinds, scene, wait
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.game import Event
from textquest.games.crystal import pattern_loader, step_safety
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules import hazards, spells
from textquest.games.crystal.rules.actors import Bullet
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.screens import spell_drawing
from textquest.games.crystal.screens.view import CrystalView
from textquest.games.crystal.table_loader import load_tables
from textquest.store.releases import read_content

TABLES = load_tables()
# The attacks with this advice spare a still hero. Each wounds one who does any of these instead.
RESTLESS = {"don't jump": ["jump"], "stand still": ["jump", "left", "right"]}
AIMED = [a for a in TABLES.attacks.values() if a.pieces and a.advice not in RESTLESS]
SPARING = [attack for attack in TABLES.attacks.values() if attack.advice in RESTLESS]
NEVER = 10**6
REACTION_TICKS = 9


def duel(mark, across=20, stage=1, above=(), **options):
    """A boss with its pattern, awake, to the right of a hero at column 40."""
    floor = f"{'@':>41}{mark:>{across}}".ljust(85) + "x"
    game = scene("\n".join([*above, floor, "#" * 95]), stage=stage, patterns=True, **options)
    wait(game)
    game.world.boss.mood = ""
    return game


def held_still(game):
    boss, fight = game.world.boss, game.world.fight
    boss.wait = boss.reload = fight.wait = fight.rain_wait = NEVER
    boss.brood = -NEVER
    return game


def strike(game, damage=1):
    boss = game.world.boss
    boss.reeling, game.world.events = 0, []
    strike_cells(game.world, [(boss.x, boss.y)], damage)
    return game.world.events


def until(game, kind):
    for _ in range(900):
        game.world.hero.hearts = 10
        if kind in kinds(game.step("wait")):
            return game
    raise AssertionError(f"there was no {kind}")


def screen(game, events=()):
    view, canvas = CrystalView(game), Canvas(80, 24)
    view.update(game, events)
    view.draw(canvas, game, Appearance("monochrome", unicode=False))
    return canvas.lines()


def aim(game, attack):
    hazards.aim(attack, game.world.boss, game.world.fight, game.world)
    return game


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
    name, stage = (
        fights.boss_levels()[level].name,
        KIT.new_game(level, 0, "normal").world.level.stage,
    )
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


# Each is a list of keys to tap, with the tick at which each is tapped.
DODGES = {
    "step aside": [(REACTION_TICKS, "left")],
    "run clear": [(REACTION_TICKS, "left"), (REACTION_TICKS + 8, "left")],
    "run clear, then come back": [(9, "left"), (17, "left"), (43, "right"), (51, "right")],
    "stand still, then step out": [(36 + REACTION_TICKS, "left")],
}
for advice in ("stand in a gap", "swim aside", "keep moving"):
    DODGES[advice] = DODGES["step aside"]


def dodge(attack, taps):
    game = aim(held_still(duel("U", across=40)), attack)
    typist = Typist(game, delay=0.66, interval=0.083, mode="flow")
    for tick in range(max(hazard.end for hazard in game.world.fight.hazards)):
        for key in (key for when, key in taps if when == tick):
            typist.tap(key)
        typist.tick()
    return hearts(game)


@pytest.mark.parametrize("attack", AIMED, ids=lambda attack: attack.name)
def test_an_attack_wounds_a_still_hero_but_not_one_who_takes_its_advice_300_ms_late(attack):
    game = aim(held_still(duel("U", across=40)), attack)
    wait(game)
    shown = "\n".join(screen(game))
    assert f"{attack.name}: {attack.advice}" in shown and "!!!" in shown
    arrival = until(game, "hurt").tick - 1
    assert arrival >= 30 and hearts(game) == 10 - attack.damage
    if attack.advice in DODGES:
        assert dodge(attack, DODGES[attack.advice]) == 10
        return
    for early in (4, 13):  # Anywhere in these 300 ms, a jump clears it.
        taps = [(arrival - early + piece.delay, "up") for piece in attack.pieces]
        aside = [(REACTION_TICKS, "left")] * any(piece.dy for piece in attack.pieces)
        assert dodge(attack, taps + aside) == 10


@pytest.mark.parametrize("attack", SPARING, ids=lambda attack: attack.name)
def test_an_attack_wounds_a_restless_hero_but_not_one_who_stops_300_ms_late(attack):
    for action in RESTLESS[attack.advice]:
        game = aim(held_still(duel("U", across=40)), attack)
        hold(game, action, 24)
        hold(game, "jump" if action == "jump" else "wait", 36)
        assert hearts(game) == 10 - attack.damage
    assert dodge(attack, [(REACTION_TICKS, "up")]) == 10
    assert dodge(attack, [(0, "left"), (REACTION_TICKS, "down")]) == 10


@pytest.mark.parametrize(
    ("level", "gap", "hopping"), [("1-4", 4, True), ("2-4", 6, True), ("4-3", 7, False)]
)
def test_chasing_a_boss_without_dodging_loses(level, gap, hopping):
    spot = fights.spots_by_boss(fights.in_arena(level, 0))[7]
    game = fights.in_arena(level, 1, spot=spot)
    assert fights.fight(game, fights.chasing(gap, hopping), 3 * fights.MINUTE).game.status == "lost"


@pytest.mark.parametrize("kind", ["awoke", "enraged"])
def test_a_banner_does_not_hide_an_attacks_name_and_cost(kind):
    game = aim(held_still(duel("G", across=40)), TABLES.attacks["Whirlpool"])
    shown = "\n".join(screen(game, [Event(kind, 0, 0, "A banner")]))
    assert "Whirlpool: get off the cross (2 hearts)" in shown and "A banner" in shown


def test_a_spell_and_an_attack_are_both_named_and_bolts_give_their_cost():
    game = aim(held_still(duel("D", stage=4)), TABLES.attacks["Talon"])
    game.world.boss.hp = 5
    assert spells.cast_named(game.world.boss, spells.ICE, game.world)
    shown = "\n".join(screen(game))
    assert "Talon: step aside" in shown and "Ice Blast: get off his row" in shown
    game.world.spell = None
    assert spells.cast_named(game.world.boss, spells.BOLTS, game.world)
    assert "get off his row and column (5 hearts)" in "\n".join(screen(game))


def test_an_attacks_notice_is_not_in_any_spells_colour():
    game = aim(held_still(duel("D", across=40)), TABLES.attacks["Talon"])
    canvas, appearance = Canvas(80, 24), Appearance()
    CrystalView(game).draw(canvas, game, appearance)
    y, line = next((y, line) for y, line in enumerate(canvas.lines()) if "Talon" in line)
    _, behind = appearance.shown_colours(canvas.rows[y][line.index("Talon")])
    assert behind not in spell_drawing.COLOURS.values()


def test_the_guardians_name_is_not_cut_short_by_the_air_meter():
    game = duel("G")
    game.world.hero.breath, game.world.score = 100, 12_345
    assert "Guardian" in screen(game)[0]


def test_a_moving_platform_is_no_refuge_from_attacks_and_rain_is_marked_on_it():
    above = [f"{'T' * 15:>48}t", *["`"] * 8]
    game = held_still(duel("D", across=40, above=above))
    game.world.hero.body.y = HEADROOM - 1
    game.world.fight.rain_wait = 0
    wait(game, 2)
    assert "!" in next(line for line in screen(game) if "@" in line)
    game.world.bullets, game.world.fight.rain_wait = [], NEVER
    events = wait(aim(game, TABLES.attacks["Talon"]), 45)
    assert [event.what for event in events if event.kind == "hurt"] == ["Talon"]


def test_a_mark_shows_on_a_ladder_that_is_as_wide_as_itself():
    game = held_still(duel("V", across=40, above=[f"{'HHH':>42}"] * 7))
    game.world.hero.body.y -= 2
    assert "!" in "".join(screen(aim(game, TABLES.attacks["Grudge"]))[1:-1])


def test_a_guessed_step_enters_no_mark_hazard_or_rain_but_may_leave_a_mark():
    game = aim(held_still(duel("D", across=40)), TABLES.attacks["Talon"])
    world, body = game.world, game.world.hero.body
    assert step_safety.can_walk(world, 1, False)
    body.x = 37
    assert not step_safety.can_walk(world, 1, False) and step_safety.can_walk(world, -1, False)
    wait(game, 60)
    assert step_safety.can_walk(world, 1, False)
    world.bullets = [Bullet(38, body.y - 2, 0, 1, 9)]
    assert not step_safety.can_walk(world, 1, False)
    world.bullets = []
    wait(aim(game, TABLES.attacks["Tail"]), 46)
    assert not step_safety.can_walk(world, 1, False) and hearts(game) == 10


def test_rain_falls_in_sheets_with_gaps_that_step_to_the_right_and_are_marked():
    game = held_still(duel("D", across=40, stage=4, above=["`"] * 4))
    sheets = []
    for _ in range(2):
        game.world.bullets, game.world.fight.rain_wait = [], 0
        wait(game, 2)
        sheets.append({bullet.x for bullet in game.world.bullets if 10 <= bullet.x < 70})
    assert len(sheets[0]) == 18
    assert {(x + 3) % 10 for x in sheets[0]} == {x % 10 for x in sheets[1]}
    assert next(line for line in screen(game) if "@" in line).count("!") > 15


@pytest.mark.parametrize(("roof", "wet"), [(7, False), (8, True)])
def test_a_low_roof_is_a_shelter_and_a_high_one_drips(roof, wet):
    game = held_still(duel("D", across=40, above=["#" * 95, *["`"] * (roof - 1)]))
    game.world.fight.rain_wait = 0
    assert any(event.what == "bullet" for event in wait(game, 290)) == wet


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
    data = json.loads(json.dumps(KIT.snapshot(aim(game, TABLES.attacks["Tail"]))))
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

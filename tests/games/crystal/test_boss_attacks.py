"""The bosses' aimed attacks and heavy rain: their warnings, and how they are dodged."""

import pytest

from tests.games.crystal.boss_scenes import NEVER, TABLES, aim, duel, held_still, screen, until
from tests.games.crystal.pictures import frame
from tests.games.crystal.scenes import HEADROOM, Typist, hearts
from tests.games.real_time import hold, wait
from textquest.canvas.appearance import Appearance
from textquest.core.game import Event
from textquest.games.crystal import step_safety
from textquest.games.crystal.rules import spells
from textquest.games.crystal.rules.actors import Bullet
from textquest.games.crystal.screens import spell_drawing

# The attacks with this advice spare a still hero. Each wounds one who does any of these instead.
RESTLESS = {"don't jump": ["jump"], "stand still": ["jump", "left", "right"]}
AIMED = [a for a in TABLES.attacks.values() if a.pieces and a.advice not in RESTLESS]
SPARING = [attack for attack in TABLES.attacks.values() if attack.advice in RESTLESS]
REACTION_TICKS = 9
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
    canvas = frame(game, appearance := Appearance())
    y, line = next((y, line) for y, line in enumerate(canvas.lines()) if "Talon" in line)
    _, behind = appearance.shown_colours(canvas.rows[y][line.index("Talon")])
    assert behind not in spell_drawing.COLOURS.values()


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

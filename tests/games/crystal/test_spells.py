"""Each of Dracon-gon's spells: when it is cast, its warning, and what it does."""

import pytest

from tests.games.crystal.boss_scenes import DRAGON_X, NEVER, lair, warn
from tests.games.crystal.pictures import frame
from tests.games.crystal.scenes import HEADROOM, Typist, hearts, only
from tests.games.real_time import hold, kinds, wait
from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import unpack_style
from textquest.canvas.colour import to_16
from textquest.games.crystal.rules import spells
from textquest.games.crystal.rules.actors import Bullet
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.rules.spells import BOLTS, FIRE, ICE, PRISON, PSYCH
from textquest.games.crystal.table_loader import load_tables

(WARNING_TICKS,) = {spell.warning for spell in load_tables().spells.values()}


def spells_cast(game):
    names = set()
    for _ in range(80):
        game.world.spell = None
        spells.cast(only(game, "Dracon-gon"), game.world)
        names.add(game.world.spell.name)
    return names


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"stage": 1, "across": 8}, {PSYCH}),
        ({"stage": 1, "across": 30, "hp": 1}, {PSYCH}),
        ({"stage": 2, "across": 17, "up": 7}, {PSYCH, FIRE}),
        ({"stage": 2, "across": 18}, {PSYCH}),
        ({"stage": 2, "across": 8, "up": 8}, {PSYCH}),
        ({"stage": 3, "across": 17, "hp": 1}, {PSYCH, FIRE}),
        ({"stage": 3, "across": 18, "hp": 1}, {PSYCH, PRISON}),
        ({"across": 30, "up": 2}, {PSYCH, PRISON, ICE}),
        ({"across": 30, "up": 3, "hp": 6}, {PSYCH, PRISON}),
        ({"across": 30, "up": 3, "hp": 5}, {PSYCH, PRISON, BOLTS}),
        ({"across": 8, "hp": 5}, {PSYCH, FIRE, ICE, BOLTS}),
    ],
)
def test_which_spells_he_casts_where_and_when(where, expected):
    assert spells_cast(lair(**where)) == expected


def test_he_casts_by_himself_forty_ticks_after_warning():
    game = lair(stage=1)
    only(game, "Dracon-gon").reload = 50
    times = {event.kind: game.tick for _ in range(60) for event in game.step("wait")}
    assert times["spell"] - times["warning"] + 1 == 40


@pytest.mark.parametrize(
    ("name", "across", "colour"),
    [(PSYCH, 20, 3), (FIRE, 12, 1), (PRISON, 20, 2), (ICE, 20, 4), (BOLTS, 20, 7)],
)
def test_a_warning_names_the_spell_in_its_colour_and_marks_the_danger(name, across, colour):
    game = lair(across=across, hp=5)
    wait(game)
    before = frame(game, Appearance("monochrome"))
    warn(game, name)
    after = frame(game, Appearance("monochrome"))
    x = after.lines()[2].index(name)
    shown = to_16(unpack_style(after.rows[2][x]).bg) % 8
    assert shown == colour or (name, shown) == (ICE, 6)  # A light blue.
    assert "".join(after.lines()).count("!") > "".join(before.lines()).count("!") + 4


def test_psych_flips_drag_mode():
    game = lair()
    for expected in (True, False):
        wait(warn(game, PSYCH), WARNING_TICKS)
        assert (game.world.hero.drag, hearts(game)) == (expected, 10)


@pytest.mark.parametrize(("across", "up", "burnt"), [(17, 7, True), (18, 0, False), (8, 8, False)])
def test_fire_fills_35_by_15_cells_around_him_for_an_instant(across, up, burnt):
    game = warn(lair(across=8, wall="#"), FIRE)
    game.world.hero.body.x = DRAGON_X - across
    game.world.spell.y -= up
    wait(game, WARNING_TICKS - 1)
    assert hearts(game) == 10
    wait(game, 7)
    assert (hearts(game), game.world.spell) == (10 - burnt, None)


def test_fire_can_be_outrun_from_a_swords_length_with_plain_keys_and_a_slow_start():
    game = warn(lair(across=7), FIRE)
    typist = Typist(game, delay=0.25)
    typist.wait(8)
    typist.press("left")
    typist.wait(WARNING_TICKS)
    assert (hearts(game), game.world.spell) == (10, None)


def test_without_a_pattern_a_blow_during_the_warning_breaks_the_spell():
    game = warn(lair(across=8), FIRE)
    strike_cells(game.world, [(DRAGON_X, HEADROOM)])
    assert "spell" not in kinds(wait(game, 60))


def test_the_prison_is_a_thin_shell_that_follows_him_and_wounds_once():
    game = warn(lair(across=30), PRISON)
    hold(game, "right")
    wait(game, WARNING_TICKS - 1)
    sides = {(x, HEADROOM - up) for x in (16, 26) for up in range(4)}
    assert set(game.world.things) == sides | {(x, HEADROOM - 3) for x in range(16, 27)}
    hold(game, "right", 14)
    assert (hearts(game), game.world.things) == (9, {})


def test_the_sword_cuts_a_way_out_of_the_prison():
    game = warn(lair(across=30), PRISON)
    wait(game, WARNING_TICKS)
    hold(game, "right+thrust_right", 24)
    assert game.world.hero.body.x > 27
    assert (hearts(game), game.score) == (10, 0)


@pytest.mark.parametrize(("wall", "hit"), [(" ", 1), ("#", 1), ("%", 1), ("X", 1), ("&", 0)])
def test_ice_passes_through_every_wall_but_one_kind(wall, hit):
    game = warn(lair(wall=wall), ICE)
    wait(game, 90)
    assert (hearts(game), game.world.spell) == (10 - hit, None)


def test_ice_is_seven_by_one_and_passes_through_bullets():
    game = warn(lair(across=30), ICE)
    game.world.bullets = [Bullet(45, HEADROOM, 1, 0, 9, wait=NEVER)]
    wait(game, WARNING_TICKS + 14)
    assert game.observe()["spell"]["areas"] == [{"x": 35, "y": HEADROOM, "width": 7, "height": 1}]
    assert len(game.world.bullets) == 1


@pytest.mark.parametrize(("across", "up", "lost"), [(30, 0, 5), (0, 5, 5), (1, 5, 0), (30, 1, 0)])
def test_bolts_cost_five_hearts_along_the_compass_lines(across, up, lost):
    game = warn(lair(up=up, hp=5), BOLTS)
    game.world.hero.body.x = DRAGON_X - across
    wait(game, WARNING_TICKS + 10)
    assert hearts(game) == 10 - lost


@pytest.mark.parametrize(("name", "lost"), [(FIRE, 1), (ICE, 1), (BOLTS, 5), (PRISON, 0)])
def test_fire_ice_and_bolts_get_past_immunity_and_the_prison_does_not(name, lost):
    game = warn(lair(across=30 if name == PRISON else 12, hp=5), name)
    game.world.hero.immune = 500
    wait(game, WARNING_TICKS)
    hold(game, "left", 30)
    assert hearts(game) == 10 - lost

"""Where flow mode stops the hero while it guesses that a key is still held."""

import pytest

from tests.games.crystal.scenes import hearts, place
from tests.games.crystal.typing_scenes import (
    EDGE,
    FAR_SIDE,
    FIELD,
    GAP,
    START,
    guessing,
    running,
    until_landed,
)
from tests.games.real_time import kinds, longest_pause
from textquest.games.crystal.rules.actors import Bullet, Spell
from textquest.games.crystal.rules.spells import BOLTS, FIRE, PSYCH

TOWER = """

    ##################HHH#####
                      HHH
                      HHH
                      HHH
      @               HHH
    ########################################
"""


@pytest.mark.parametrize(
    ("picture", "column"),
    [
        (GAP, EDGE),
        (TOWER, 20),
        ("  @            *\n" + "#" * 30, 14),
    ],
    ids=["ledge", "ladder", "spike"],
)
def test_a_guess_stops_short_of_trouble(typing, picture, column):
    typist = guessing(typing(picture))
    row = place(typist.game)[1]
    typist.wait(120)
    assert place(typist.game) == (column, row)
    assert hearts(typist.game) == 10


def test_a_guess_stops_where_the_sword_reaches_a_monster_and_runs_on_once_it_is_dead(typing):
    typist = guessing(typing("  @            u\n" + "#" * 60))
    (monster,) = typist.game.world.monsters
    monster.hp, monster.reload = 1, 10_000
    typist.until_column(12)
    typist.wait(8)
    assert place(typist.game)[0] == 12
    typist.tap("x", then=30)
    assert not typist.game.world.monsters
    assert place(typist.game)[0] > 20


def test_up_leaps_from_the_ledge_where_he_waits_unless_he_has_waited_long(typing):
    for waited, leaps in ((10, True), (30, False)):
        typist = guessing(typing(GAP))
        typist.until_column(EDGE)
        typist.wait(waited)
        typist.keyboard.tap("up")
        until_landed(typist)
        x, y = place(typist.game)
        assert y == 0
        assert x >= FAR_SIDE if leaps else x == EDGE


def test_a_guess_doesnt_fly_past_a_platform_or_onto_spikes(typing):
    pillar = "  @\n" + ("#" * 20 + "    ###\n") * 8 + "#" * 40
    spikes = "  @" + " " * 24 + "*" * 9 + "\n" + "#" * 40
    for picture in (pillar, spikes):
        typist = running(typing(picture), ticks=0)
        typist.until_column(19)
        typist.tap("up", then=90)
        x, y = place(typist.game)
        assert 20 < x <= 26 and y == 0
        assert hearts(typist.game) == 10


def test_down_stops_him_without_dropping_him_through_a_ledge(typing):
    typist = guessing(typing("  @\n" + "=" * 40 + "\n\n\n" + "#" * 40))
    typist.wait(10)
    before = place(typist.game)
    typist.tap("down", then=40)
    assert place(typist.game) == before


def test_the_opposite_key_ends_a_guess(typing):
    typist = guessing(typing(FIELD))
    typist.wait(10)
    x, _ = place(typist.game)
    typist.tap("left", then=60)
    assert x - 3 <= place(typist.game)[0] < x


def test_holding_up_climbs_a_ladder_without_a_stall_or_a_jump_at_the_top(typing):
    typist = guessing(typing(TOWER))
    typist.until_column(20)
    typist.wait(4)
    typist.press("up")
    events, rows = [], []
    for _ in range(60):
        typist.tick()
        events += typist.game.world.events
        rows.append(place(typist.game)[1])
    assert place(typist.game) == (20, -1)
    assert longest_pause(rows[: rows.index(-1)]) <= 4
    assert "jump" not in kinds(events)


@pytest.mark.parametrize(
    ("name", "ahead", "stop"), [(FIRE, 25, 7), (BOLTS, 8, 7), (FIRE, 15, None), (PSYCH, 8, None)]
)
def test_a_guess_keeps_out_of_a_spell_but_runs_on_if_it_is_inside(typing, name, ahead, stop):
    typist = guessing(typing(FIELD))
    world = typist.game.world
    world.spell = Spell(name, START + ahead, world.hero.body.y - 2, -1, warning=40)
    typist.wait(30)
    x, _ = place(typist.game)
    assert x == START + stop if stop else x > START + 12


def test_a_guess_doesnt_walk_or_fly_into_a_bullet(typing):
    for jumping in (False, True):
        typist = running(typing(FIELD))
        world = typist.game.world
        x, y = world.hero.body.x + 5, world.hero.body.y
        world.bullets += [Bullet(x, y - up, -1, 0, range=9, wait=10_000) for up in range(6)]
        typist.tap("up" if jumping else "z", then=40)
        assert place(typist.game)[0] < x and hearts(typist.game) == 10


def test_a_climb_from_beside_a_ladder_goes_on_until_a_floor(typing):
    typist = typing("  H\n" * 3 + "##H####\n" + "  H\n" * 2 + " @H\n#######")
    typist.tap("up", then=3)
    typist.tap("x", then=60)
    assert place(typist.game) == (2, 2)


def test_drag_mode_ends_a_guess_for_good(typing):
    typist = guessing(typing(FIELD))
    typist.tap("space", then=10)
    before = place(typist.game)
    typist.tap("space", then=30)
    assert not typist.game.world.hero.drag and place(typist.game) == before

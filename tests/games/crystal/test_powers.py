"""The sword and the powers, and the gates, bars and rubble that call for them."""

import pytest

import textquest
from tests.games.crystal.scenes import HEADROOM, hearts, only, place, scene
from tests.games.real_time import hold, kinds, wait
from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.powers import Power

FLOOR = "#" * 40
NAMES = ["Crystal Jump", "Crystal LongSword", "Crystal Bomb", "Crystal Rejuv", "Crystal Ray"]


def spikes_left(game):
    return sorted((x, y - HEADROOM) for x, y in game.world.things)


@pytest.mark.parametrize("level", KIT.level_ids())
def test_he_holds_one_power_for_each_act_won(level):
    inventory = textquest.new_game("crystal", level).observe()["inventory"]
    assert set(inventory) == set(NAMES[: int(level[0]) - 1])


def test_new_game_plus_has_all_five_powers_quicker_monsters_and_its_own_password():
    setup = Setup("crystal", "1-1", carry={"plus": 1})
    game = textquest.new_game(password=KIT.password(setup))
    assert set(game.observe()["inventory"]) == set(NAMES)
    assert game.world.difficulty.speed > textquest.new_game("crystal").world.difficulty.speed


@pytest.mark.parametrize("action", ["crystal_jump", "bomb_left", "right+bomb_right"])
def test_a_power_not_yet_earned_is_no_legal_action(action):
    with pytest.raises(textquest.IllegalAction, match=r"needs Crystal (Jump|Bomb), which"):
        scene(f"@\n{FLOOR}").step(action)


@pytest.mark.parametrize(("powers", "reach"), [([], 3), ([Power.LONGSWORD], 5)])
@pytest.mark.parametrize("side", ["left", "right"])
def test_the_sword_reaches_three_cells_and_the_longsword_five(powers, reach, side):
    game = scene(f"*******@*******\n{FLOOR}", powers=powers)
    hold(game, f"thrust_{side}")
    cut = set(range(15)) - {7} - {x for x, _ in spikes_left(game)}
    assert cut == set(range(8, 8 + reach) if side == "right" else range(7 - reach, 7))


@pytest.mark.parametrize(("between", "cuts"), [("[", True), ("#", False), ("X", False)])
def test_the_sword_passes_bars_and_nothing_else(between, cuts):
    game = scene(f" {between}\n@{between}*\n{FLOOR}")
    hold(game, "right+thrust_right", 10)
    assert (not game.world.things, place(game)) == (cuts, (0, 1))


GATES = f"""
]            ]
]            ]
]   S @   S  ]
{FLOOR}
"""


def test_a_switch_lifts_its_nearest_gate_until_the_map_is_retried():
    game = scene(GATES)
    assert kinds(hold(game, "thrust_left")) == ["thrust", "switched", "opened"]
    assert game.observe()["tiles"][HEADROOM + 2].strip() == "]"
    hold(game, "left", 30)
    assert place(game) == (0, 2)
    hold(game, "right", 60)
    assert place(game) == (12, 2)
    assert game.retry().observe()["tiles"][HEADROOM + 2].count("]") == 2


@pytest.mark.parametrize(
    ("picture", "problem"), [("@ ]", "no switch 'S' has this"), ("@ S", "this switch has no gate")]
)
def test_a_gate_and_a_switch_need_each_other(picture, problem):
    with pytest.raises(BadFile, match=f"test.toml:17: column 3: {problem}"):
        scene(picture)


@pytest.mark.parametrize(("side", "centre"), [("left", 4), ("right", 6)])
def test_a_bomb_falls_through_a_ledge_and_bursts_five_wide_and_two_high(side, centre):
    spikes = "*" * 11
    game = scene(f"     @\n===========\n{spikes}\n{spikes}\n{spikes}\n{FLOOR}", powers=[Power.BOMB])
    before = set(spikes_left(game))
    events = hold(game, f"bomb_{side}") + wait(game, 20)
    assert [(e.x, e.y - HEADROOM) for e in events if e.kind == "burst"] == [(centre, 4)]
    burst = {(x, y) for x in range(centre - 2, centre + 3) for y in (3, 4)}
    assert before - set(spikes_left(game)) == burst


def test_a_bomb_does_two_damage_and_spares_the_hero():
    game = scene(f"@  u\n{FLOOR}", powers=[Power.BOMB])
    hold(game, "bomb_right")
    wait(game, 6)
    assert (only(game, "Bullet Box").hp, hearts(game)) == (1, 10)


def test_a_bomb_bursts_on_a_monster_in_its_way():
    game = scene(f"@\n=\n\n u\n\n\n{FLOOR}", powers=[Power.BOMB])
    events = hold(game, "bomb_right") + wait(game, 20)
    assert [(e.x, e.y - HEADROOM) for e in events if e.kind in ("burst", "hit")] == [(1, 3)] * 2


def test_a_bomb_clears_a_whole_heap_of_rubble_and_no_other():
    game = scene("  @\n##XXX##XX\n##XXX##XX\n#########", powers=[Power.BOMB])
    hold(game, "bomb_right")
    wait(game, 20)
    assert game.observe()["tiles"][-3:] == ["##   ##XX", "##   ##XX", "#########"]
    assert place(game) == (2, 2)


@pytest.mark.parametrize(("powers", "gained"), [([], [0, 0, 0]), ([Power.REJUV], [0, 1, 2])])
def test_rejuv_brings_a_heart_back_every_twelve_seconds(powers, gained):
    game = scene(f"@\n{FLOOR}", powers=powers)
    game.world.hero.hearts = 8
    seen = []
    for ticks in (359, 1, 2000):
        wait(game, ticks)
        seen.append(hearts(game) - 8)
    assert seen == gained


def test_the_secret_ray_strikes_the_first_thing_within_twenty_cells():
    game = scene(f"@{'**':>20}\n{FLOOR}", powers=[Power.RAY])
    hold(game, "thrust_right")
    wait(game, 30)
    assert spikes_left(game) == [(20, 0)]
    far = scene(f"@{'*':>21}\n{FLOOR}", powers=[Power.RAY])
    hold(far, "thrust_right", 60)
    assert spikes_left(far) == [(21, 0)]

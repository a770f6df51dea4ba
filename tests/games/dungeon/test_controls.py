"""Keys, through the real decoder and scenes, with releases and without."""

import pytest

from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import frozen, only, place
from tests.support.in_process import InProcessPlayer
from tests.support.player import FOCUS_LOST, KEYS
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.screens.equipment import EquipmentScene
from textquest.games.dungeon.screens.options_menu import OptionsScene
from textquest.input.bindings import PRESETS, Keymap
from textquest.input.events import Key, Phase

FIELD = "\n".join(["." * 41] * 10 + ["." * 20 + "@" + "." * 20] + ["." * 41] * 10)
RANGE = "@......\n.......\n.....s.\n..z...."
TELL = {"weapon": "Bow", "gear": ["Tell's Ring", "Mace"]}
# As the kitty protocol numbers them.
CODES = {"space": 32, "b": 98, "left-alt": 57443, "left-ctrl": 57442, "left-shift": 57441}
CODES |= {"right-shift": 57447, "x": 120}
ARROWS = {"up": "A", "down": "B", "right": "C", "left": "D"}


class Kitty:
    """A keyboard that reports releases."""

    def __init__(self, player):
        self.player = player
        self.tap("x")

    def tell(self, key, phase, modifiers=1):
        final = ARROWS.get(key, "u")
        self.player.send(f"\x1b[{CODES.get(key, 1)};{modifiers}:{phase}{final}")

    def down(self, key):
        self.tell(key, 1)

    def up(self, key):
        self.tell(key, 3)

    def tap(self, key):
        self.down(key)
        self.up(key)
        self.player.rest()


class Pad(Kitty):
    def tell(self, key, phase):
        self.player.tell(Key(f"pad:{key}", phase=Phase.PRESS if phase == 1 else Phase.RELEASE))


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_has_a_conflict_or_leaves_an_action_without_a_key(preset):
    keymap = Keymap(SCHEME, preset)
    assert not keymap.conflicts()
    assert all(keymap.hint(action.name) != "(no key)" for action in keymap.actions)


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        ((KEYS["left"], "4"), (-1, 0)),
        ((KEYS["right"], "6"), (1, 0)),
        ((KEYS["up"], "8"), (0, -1)),
        ((KEYS["down"], "2"), (0, 1)),
        ((KEYS["home"], "7"), (-1, -1)),
        (("\x1b[5~", "9"), (1, -1)),
        ((KEYS["end"], "1"), (-1, 1)),
        (("\x1b[6~", "3"), (1, 1)),
    ],
)
def test_in_hold_mode_each_tap_of_an_arrow_or_the_keypad_is_one_step(tmp_path, keys, way):
    player = practising(tmp_path, FIELD, keys="hold")
    player.press(*keys)
    player.watch(1)
    assert place(player.game) == (20 + 2 * way[0], 10 + 2 * way[1])


@pytest.mark.parametrize("delay", [0.25, 0.4, 0.66])
def test_a_held_key_keeps_him_going_and_he_stops_within_a_step_of_its_last_repeat(tmp_path, delay):
    player = practising(tmp_path, FIELD)
    player.hold(KEYS["right"], delay + 1.2, delay)
    moving = place(player.game)[0]
    player.watch(1)
    assert moving >= 29 and place(player.game)[0] - moving <= 1


@pytest.mark.parametrize("stop", [".", "5", FOCUS_LOST])
def test_in_latch_mode_a_direction_stays_until_the_stop_key(tmp_path, stop):
    player = practising(tmp_path, FIELD, keys="latch")
    player.press("right")
    player.watch(0.8)
    player.send(stop)
    stopped = place(player.game)
    if stop == FOCUS_LOST:
        player.choose("Resume")
    player.watch(1)
    assert place(player.game) == stopped and stopped[0] >= 26


@pytest.mark.parametrize("device", [Kitty, Pad])
def test_two_arrows_at_once_make_a_diagonal(tmp_path, device):
    player = practising(tmp_path, FIELD)
    keys = device(player)
    keys.down("right")
    keys.down("down")
    player.watch(0.7)
    keys.up("down")
    assert place(player.game) == (24, 14)
    player.watch(0.4)
    keys.up("right")
    player.watch(1)
    assert place(player.game) == (27, 14)


def test_with_no_release_attack_strikes_at_once(tmp_path):
    player = practising(tmp_path, "@z")
    frozen(player.game, hp=999)
    player.send(" ")
    player.watch(0.04)
    struck = only(player.game).hp
    player.watch(1)
    assert only(player.game).hp == struck < 999


@pytest.mark.parametrize(("device", "key"), [(Kitty, "space"), (Kitty, "left-alt"), (Pad, "a")])
def test_the_cursor_shows_while_attack_is_held_and_the_weapon_is_used_on_release(
    tmp_path, device, key
):
    player = practising(tmp_path, "@..z", weapon="Spear")
    keys = device(player)
    frozen(player.game, hp=999)
    keys.down(key)
    player.watch(1)
    assert "@→[]" in player.text and only(player.game).hp == 999
    keys.up(key)
    player.rest()
    assert "[]" not in player.text and only(player.game).hp < 999


def test_a_press_and_release_within_one_tick_still_strikes(tmp_path):
    player = practising(tmp_path, "@z")
    frozen(player.game, hp=999)
    Kitty(player).tap("space")
    assert only(player.game).hp < 999


def test_with_the_bow_and_tells_ring_one_press_aims_and_the_next_shoots(tmp_path):
    player = practising(tmp_path, RANGE, **TELL)
    world = frozen(player.game, hp=999).world
    player.press("space")
    player.watch(0.5)
    assert "[Z≈]" in player.text and "cancel" in player.text and world.hero.arrows == 15
    player.press("\t")
    assert "[S:]" in player.text and world.hero.weapon == "Bow"
    player.press("space")
    player.watch(0.5)
    assert [c.kind.name for c in world.here.creatures if c.hp < 999] == ["Skeleton"]


def test_the_stop_key_ends_aiming_so_that_he_walks_again(tmp_path):
    player = practising(tmp_path, RANGE, **TELL)
    frozen(player.game)
    player.press("space", "x", "x", "right", ".", "down")
    assert place(player.game) == (0, 1) and player.game.world.hero.arrows == 15


@pytest.mark.parametrize(("device", "key"), [(None, "c"), (Kitty, "left-shift"), (Pad, "x")])
def test_centre_puts_the_cursor_back(tmp_path, device, key):
    player = practising(tmp_path, RANGE, **TELL)
    hero = frozen(player.game).world.hero
    if device:
        keys = device(player)
        keys.down("a" if device is Pad else "space")
    else:
        player.press("space")
    player.rest()
    assert hero.cursor == (3, 4)
    keys.tap(key) if device else player.press(key)
    assert hero.cursor == (4, 1)


@pytest.mark.parametrize(("device", "key"), [(None, "b"), (Kitty, "left-ctrl"), (Pad, "b")])
def test_the_bomb_key_sets_a_bomb(tmp_path, device, key):
    player = practising(tmp_path, FIELD, bombs=5)
    device(player).tap(key) if device else player.press(key)
    assert len(player.game.world.bombs) == 1


def test_a_key_pressed_while_left_alt_is_down_is_still_that_key(tmp_path):
    player = practising(tmp_path, FIELD, bombs=5)
    keys = Kitty(player)
    keys.down("left-alt")
    keys.tell("b", 1, modifiers=3)
    player.rest()
    assert player.game.world.bombs


@pytest.mark.parametrize(
    ("device", "key", "weapon"),
    [(None, "\t", "Mace"), (None, "backspace", "Bow"), (Pad, "r", "Mace"), (Pad, "l", "Bow")],
)
def test_previous_and_next_change_weapon(tmp_path, device, key, weapon):
    player = practising(tmp_path, FIELD, gear=["Mace", "Bow"])
    device(player).tap(key) if device else player.press(key)
    assert weapon in player.text.split("\n")[0]


@pytest.mark.parametrize(("delay", "gap"), [(0.25, 0.033), (0.66, 0.083)])
def test_quick_taps_each_change_weapon_at_once_and_a_held_key_changes_it_once(tmp_path, delay, gap):
    gear = ["Mace", "Bow", "Spear", "Club", "Longsword"]
    player = practising(tmp_path, "@..", gear=gear)
    player.hold(KEYS["left"], delay + 7 * gap, delay=delay, gap=gap)
    hero = player.game.world.hero
    owned = weapons_of(player.game.world)
    for weapon in owned[1:4]:
        player.send("\t")
        player.watch(0.11)
        assert hero.weapon == weapon
    player.watch(0.8)
    player.hold("\t", delay + 4 * gap, delay=delay, gap=gap)
    player.watch(0.2)
    assert hero.weapon == owned[4]


def test_two_presses_that_arrive_together_both_count(tmp_path):
    player = practising(tmp_path, FIELD, gear=["Mace", "Bow"])
    player.tell(Key("tab"), Key("tab"))
    player.rest()
    assert player.game.world.hero.weapon == "Bow"


@pytest.mark.parametrize(
    ("device", "key", "screen"),
    [
        (None, "enter", EquipmentScene),
        (Pad, "start", EquipmentScene),
        (None, "o", OptionsScene),
        (Kitty, "right-shift", OptionsScene),
        (Pad, "select", OptionsScene),
    ],
)
def test_start_and_select_pause_on_their_screens_and_go_back(tmp_path, device, key, screen):
    player = practising(tmp_path, FIELD)
    tap = device(player).tap if device else player.press
    tap(key)
    tick = player.game.tick
    player.watch(1)
    assert isinstance(player.shell.stack[-1], screen) and player.game.tick == tick
    tap(key)
    assert player.game.tick > tick


def test_keys_can_be_rebound_and_the_hints_follow(tmp_path):
    player = practising(tmp_path, "@z", bindings={"dungeon": {"attack": ("f",)}})
    frozen(player.game, hp=999)
    player.press("space")
    assert only(player.game).hp == 999 and "F attack" in player.text
    player.press("f")
    assert only(player.game).hp < 999


def test_the_keyboards_timing_is_learned_in_play_and_kept(tmp_path):
    player = practising(tmp_path, FIELD)
    player.hold(KEYS["left"], 1.5, delay=0.66, gap=0.083)
    player.shell.writer.finish()
    kept = InProcessPlayer(tmp_path).shell.settings
    assert (kept.repeat_delay, kept.repeat_interval) == pytest.approx((660, 83), abs=20)
    player.watch(1)
    x, _ = place(player.game)
    player.press("right")
    player.watch(1)
    assert place(player.game)[0] == x + 3  # With the default delay, a tap goes two tiles.

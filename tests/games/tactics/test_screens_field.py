"""The battle screen, by mouse, keyboard and pad."""

import pytest

import textquest
from tests.games.tactics.screen_driver import (
    GLADE,
    PLAIN,
    SKIRMISH,
    Tactician,
    click_each,
    find,
    moved_to,
    open_battle,
)
from tests.support.player import clicked
from textquest.canvas.appearance import THEMES
from textquest.games.tactics.key_bindings import SCHEME
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.danger import Danger
from textquest.games.tactics.rules.movement import reachable
from textquest.input.bindings import PRESETS, RESERVED, Keymap
from textquest.term.terminal_events import TerminalEvent

ARN, MARIA, PORTAL, SLIME, FAR_SLIME, BOX = (2, 1), (2, 3), (2, 2), (6, 1), (6, 2), (1, 4)


@pytest.fixture
def fight(tmp_path):
    def start(rows=GLADE, **settings):
        player = Tactician(tmp_path, **settings)
        open_battle(player, rows)
        return player

    return start


def cells_showing(player, glyphs):
    terrain = player.field.terrain
    cells = ((x, y) for y in range(terrain.height) for x in range(terrain.width))
    return {cell for cell in cells if glyphs in player.shown_at(cell)}


def test_a_move_is_previewed_and_can_be_cancelled_or_confirmed(fight):
    player = fight()
    player.point_at((5, 1))
    assert [player.shown_at((x, 1)) for x in (3, 4, 5)] == ["→,", "→[", "•]"]
    player.click_on((5, 1))
    player.settle()
    assert player.field.heroes[0].cell == (5, 1)
    player.click("Cancel")
    assert player.field.heroes[0].cell == ARN
    player.click_on((3, 1))
    player.settle()
    player.click("S Stay")
    assert player.commands == ["move 0 3 1", "stay 0"]
    player.sees("Maria: pick a")


def test_esc_takes_back_a_step_at_a_time_and_then_opens_the_menu(fight):
    player = fight()
    player.press("right", "enter", "a", "esc")
    assert player.commands == ["move 0 3 1"]
    player.press("esc")
    assert player.commands == []
    player.press("esc")
    player.sees("Resume")


def test_no_click_attacks_before_its_forecast_is_shown(fight):
    player = fight()
    chance, least, most, _ = combat.forecast(player.field.heroes[0], player.field.unit_at(SLIME))
    player.send(clicked(*player.screen_rect(SLIME)))  # From a terminal that reports no moves.
    assert player.commands == []
    player.sees(f"{chance}% to hit, {least}–{most} damage")
    player.send(clicked(*player.screen_rect(SLIME)))
    assert player.commands == ["move 0 5 1", "attack 0 6 1"]


def test_undo_lasts_until_dice_are_rolled(fight):
    player = fight()
    start = player.controller.undoable.battle.digest()
    player.press("\t", "o")
    player.settle()
    assert player.field.gold == 675 and player.sees("opens the box. +75 gold")
    player.press("u")
    assert player.controller.undoable.battle.digest() == start
    assert "opens the box" not in player.text
    player.press("\t", "n", "enter")
    player.settle()
    player.press("u")
    assert player.commands[-1] == "attack 0 6 1" and player.sees("Nothing to take back")


def test_a_spell_shows_its_area_and_floats_its_damage(fight):
    player = fight(theme="monochrome")
    player.click("Maria")
    player.click_on((4, 2))
    player.settle()
    player.click("Magic")
    player.click("Wildfire")
    player.point_at(FAR_SLIME)
    player.sees("damage among 2")
    assert player.shown_at((6, 3)) == "XX"
    player.click_on(FAR_SLIME)
    player.watch(0.8)
    damage = player.field.enemies[0].combat.hp - player.field.enemies[0].hp
    assert player.commands[-1] == "cast 1 wildfire 6 2"
    assert player.text.count(f"-{damage}") == 2


@pytest.mark.parametrize(
    ("clicks", "command"),
    [
        (["E Equip", "Equip Whip"], "equip 0 whip"),
        (["E Equip", "Take off Dagger"], "unequip 0 dagger"),
        (["I Items", "Healing Potion", "Use"], "use 0 healing-potion"),
        (["I Items", "Whip", "Give to Maria"], "give 0 whip 1"),
        (["I Items", "Whip", "Discard"], "discard 0 whip"),
        (["End turn"], "end"),
    ],
)
def test_each_order_can_be_given_by_mouse(fight, clicks, command):
    player = fight()
    player.field.heroes[0].hp -= 1
    player.click_on((3, 3))
    player.settle()
    click_each(player, *clicks)
    assert player.commands == ["move 0 3 3", command]


def test_what_cannot_be_done_says_why(fight):
    player = fight()
    player.click("Magic")
    player.sees("Arn carries no scrolls")
    player.click_on((12, 1))
    player.sees("Arn can't get there")
    click_each(player, "I Items", "Healing Potion", "Use")
    assert player.sees("Arn has no need of it") and player.commands == []


def test_a_pad_is_enough(fight):
    player = fight(SKIRMISH)
    player.push("r", "x")
    player.sees("Maria, Human")
    player.push("b", "l", "right", "right", "a")
    player.settle()
    player.push("b", "y")
    player.select("End turn")
    player.push("b", "right", "right", "right", "a")
    player.settle()
    player.push("a")
    player.settle()
    player.sees("Victory")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ascii", [False, True])
def test_reach_and_danger_show_in_characters(fight, theme, ascii):
    player = fight(theme=theme, ascii=ascii)
    field = player.field
    ground = {cell for cell in cells_showing(player, "") if field.terrain.walkable(cell)}
    ground -= {ARN, MARIA, PORTAL, SLIME, FAR_SLIME, BOX, (14, 4), (1, 1), (3, 1)}
    marked = {cell: player.shown_at(cell) for cell in ground}
    player.press("d")
    within = ground & reachable(field, field.heroes[0]).keys()
    threatened = ground & Danger(field, field.heroes[0]).strikes.keys()
    loud = threatened if player.shell.appearance.by_shape else threatened & within
    assert cells_showing(player, "!") & ground == loud
    assert all(player.shown_at(cell)[1] == "·" for cell in threatened - loud)
    assert len({marked[cell][0] for cell in within}) == 1
    if player.shell.appearance.stark:
        assert not {marked[cell] for cell in within} & {marked[cell] for cell in ground - within}


def test_without_colour_heroes_and_targets_differ_in_shape(fight):
    player = fight(theme="monochrome")
    assert [player.shown_at(cell) for cell in (ARN, MARIA, SLIME)] == ["AR", "Ma", "s◂"]
    player.press("s", "a")
    assert [player.shown_at(cell) for cell in (ARN, MARIA, SLIME)] == ["ar", "MA", "sl"]


def test_right_click_inspects(fight):
    player = fight()
    player.click_on((14, 4), button=2)
    assert player.sees("Giant Rat") and player.sees("Aggressive")
    player.send(clicked(0, 0))
    player.click_on(ARN, button=2)
    player.sees("Whip, Healing Potion")


def test_the_enemy_turn_is_acted_out_and_skipping_changes_nothing(fight):
    watcher, skipper = fight(), fight()
    watcher.press("t")
    watcher.sees("Enemy turn")
    places = set()
    while watcher.controller.animation:
        places.add(find(watcher, "Gr"))
        watcher.watch(1 / 30)
    assert len(places) > 2 and watcher.sees("Your turn")
    skipper.press("t", "s")
    assert skipper.commands == ["end"] and not skipper.controller.animation
    watcher.settle()
    skipper.settle()
    assert skipper.text == watcher.text


def test_a_crowd_on_the_march_is_soon_shown(fight):
    player = fight("\n".join(["#.@" + "." * 22, *["#" + "." * 20 + "rrrr"] * 12]))
    player.press("t")
    player.watch(3)
    assert player.field.turn == 2 and not player.controller.animation


def test_mashed_keys_do_not_dismiss_the_victory(fight):
    player = fight(SKIRMISH)
    player.press("n", "enter", *["enter"] * 5)
    player.settle()
    player.sees("Victory")


def test_the_portal_asks_first(fight):
    player = fight()
    player.click_on(PORTAL)
    player.click("Stay here")
    assert player.commands == []
    player.click_on(PORTAL)
    player.click("Go to town")
    player.settle()
    player.sees("Back to town")


def test_the_view_scrolls_by_its_edges_the_wheel_and_the_mini_map(fight):
    player = fight(PLAIN)
    board = player.controller.view.board
    assert "▲" not in player.text and player.terminal.reports_motion
    player.send(moved_to(*find(player, "►$")))
    player.watch(0.1)
    assert board.visible.x == 0, "a pointer that is only passing scrolls nothing"
    player.settle()
    assert board.visible.right == 80 and not find(player, "►$")
    player.send(clicked(40, 8, button=65))
    assert board.visible.y > 0 and player.sees("▲")
    player.send("\x1b[<0;1;1M")
    assert board.visible[:2] == (0, 0)
    player.send(moved_to(40, 15, button=32))
    assert (board.visible.right, board.visible.bottom) == (80, 43) and player.commands == []


@pytest.mark.parametrize("size", [(80, 24), (121, 37), (200, 60)])
def test_clicks_land_on_the_tile_that_is_drawn(fight, size):
    player = fight()
    player.resize(*size)
    player.send(clicked(*find(player, "Gr"), button=2))
    player.sees("Aggressive")


def test_a_still_field_sleeps(fight):
    player = fight()
    player.point_at((4, 1))
    frames = player.terminal.frames
    player.watch(5)
    assert player.terminal.frames == frames and player.terminal.timeout is None
    player.press("p")
    assert not player.terminal.reports_motion


def test_hints_and_keys_follow_the_bindings(fight):
    player = fight(preset="wasd")
    player.sees("Q Stay")
    player.shell.change_settings(bindings={"tactics": {"stay": ("z",)}})
    player.press("p", "enter")
    player.sees("Z Stay")
    player.press("d", "enter", "z")
    player.tell(TerminalEvent.RESIZED)
    assert player.commands == ["move 0 3 1", "stay 0"]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_has_a_conflict(preset):
    keymap = Keymap(SCHEME, preset)
    assert keymap.conflicts() == {}
    assert all(keymap.hint(action) != "(no key)" for action in keymap.keys)
    assert not any(key in RESERVED for keys in keymap.keys.values() for key in keys)


def test_render_draws_the_field_at_any_size():
    game = textquest.new_game("tactics", "farina01")
    assert game.field.quest.goal_text[:20] in textquest.render(game)
    for width, height in [(1, 1), (20, 5), (400, 150)]:
        assert len(textquest.render(game, width, height).split("\n")) == height

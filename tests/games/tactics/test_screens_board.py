"""What the board tells of a fight: wounds, stance, danger and the whole field."""

from unittest.mock import Mock

import pytest

from tests.games.tactics.scenes import battle_of, enemy, scene
from tests.games.tactics.screen_driver import PLAIN, open_battle
from tests.support.player import clicked
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.contrast import contrast_ratio
from textquest.core.geometry import Rect
from textquest.games.tactics.files import quests
from textquest.games.tactics.rules.battlefield import BattleEvent
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.board_pieces import field_pieces, piece_cells
from textquest.games.tactics.screens.compact_board import CompactBoard
from textquest.games.tactics.screens.view import BattleOverlay, BattleView

LOOKS = [*(Appearance(theme) for theme in THEMES), Appearance(unicode=False)]


def token(field, unit, look, targets=()):
    piece = field_pieces(field, look, targets=targets)[unit.cell]
    return "".join(map(look.text, piece_cells(piece, look)))


@pytest.mark.parametrize("look", [look for look in LOOKS if not look.stark])
def test_a_wound_shows_as_a_fraction_and_changes_no_backing_nor_an_enemy_s_colours(look):
    field = scene("0..e#fg", g=enemy(boss=True)).field
    assert [token(field, foe, look) for foe in field.enemies[:2]] == ["Os", "os"]
    hero, (quarter, half, most) = field.heroes[0], "¼½¾" if look.unicode else "123"
    for unit in (hero, *field.enemies):
        first, second = token(field, unit, look)
        tokens, colours = [], []
        for hp in (unit.combat.hp, unit.combat.hp - 1, unit.combat.hp // 2, 1):
            unit.hp = hp
            tokens.append(token(field, unit, look))
            cells = piece_cells(field_pieces(field, look)[unit.cell], look)
            colours += map(look.shown_colours, cells)
        signs = (second, second) if unit is hero else (most, half)
        assert tokens == [first + sign for sign in (second, *signs, quarter)]
        assert len({bg for _, bg in colours}) == 1
        if unit is hero:
            assert all(contrast_ratio(colours[0][0], fg) >= 2 for fg, _ in colours[2:])
        else:
            assert len(set(colours)) == 1


@pytest.mark.parametrize("look", [look for look in LOOKS if look.stark])
def test_without_shades_a_wound_shows_in_brightness_with_the_same_letters(look):
    field = scene("0..e#f").field
    near, far = field.enemies
    assert [token(field, foe, look) for foe in (near, far)] == ["Os", "os"]
    for unit, targets in ((far, ()), (near, ()), (near, [near.cell]), (field.heroes[0], ())):
        letters, looks = set(), []
        for hp in (unit.combat.hp, unit.combat.hp - 1, unit.combat.hp // 2, 1):
            unit.hp = hp
            letters.add(token(field, unit, look, targets))
            cells = piece_cells(field_pieces(field, look, targets=targets)[unit.cell], look)
            looks.append(look.shown_colours(cells[1]))
        assert len(letters) == 1
        for wounded in looks[1:]:  # Either the letters or their backing change in brightness.
            assert max(map(contrast_ratio, looks[0], wounded)) >= 2


def test_the_legend_names_every_kind_in_view_and_the_frame_names_the_portal():
    look = Appearance(colours=256)
    for level in quests.quest_ids():
        game, canvas = battle_of(level), Canvas(80, 24)
        view, pieces = BattleView(game), field_pieces(game.field, look)
        for subject in game.field.enemies[::6]:
            view.board.centre_on(subject.cell)
            view.draw_field(canvas, game.field, look, BattleOverlay())
            lines = canvas.lines()
            legend = " ".join(line[23:] for line in lines[19:21]).lower()
            for foe in game.field.living_enemies():
                if view.board.visible.contains(*foe.cell):
                    assert f" {pieces[foe.cell].glyphs.lower()} " in legend, (level, foe.name)
        box = "$x Box" if game.field.quest.guards else "$$ Box"
        assert "◄► Portal" in lines[0] and (box in lines[0]) == bool(game.field.boxes)
        if game.field.token:
            assert f"{pieces[game.field.token].glyphs} Find" in lines[18]


def test_danger_names_who_could_strike_the_cursor_and_for_how_much(player):
    open_battle(player)
    player.press("d")
    player.point_at((5, 2))
    assert player.sees("Slime 20–40 ×2") and player.sees(
        "2 enemies could strike here, for up to 80"
    )
    player.point_at((12, 4))
    assert player.sees("Giant Rat 32–64") and "Slime" not in player.text


def test_the_whole_of_every_quest_is_shown_at_80_by_24(player):
    for level in quests.quest_ids():
        player.open(BattleScene(player.shell, Mock(), battle_of(level)))
        if player.controller.animation:  # The quest opens with dialogue.
            player.watch(0.6)
            player.press("esc")
        player.press("z")
        board, terrain = player.shell.stack[-1].board, player.field.terrain
        for corner in ((0, 0), (terrain.width - 1, terrain.height - 1)):
            assert Rect(0, 0, 80, 22).contains(*board.screen_rect(corner)[:2]), level
        for cell, piece in field_pieces(player.field, player.shell.appearance).items():
            x, y, columns, _ = board.screen_rect(cell)
            lines = player.terminal.canvas.lines()
            assert lines[y][x : x + columns] == piece.glyphs, level
            assert board.cell_at(x, y) == cell
            if isinstance(board, CompactBoard) and "(and more)" not in player.text:
                assert any(f" {piece.glyphs} " in line[50:] for line in lines), level
        player.shell.pop()
        player.shell.pop()


def test_the_whole_field_is_reached_by_key_mouse_and_pad_and_gives_no_order(player):
    open_battle(player, PLAIN)
    board, start = player.controller.view.board, player.controller.cursor
    player.press("z", "down", "t", "z")
    assert player.controller.cursor == start and player.sees("End turn")
    player.click("Z Map")
    player.send(clicked(*player.shell.stack[-1].board.screen_rect((78, 42))[:2]))
    assert player.controller.cursor == (78, 42) and board.visible.contains(78, 42)
    player.push("y")
    player.select("Whole field")
    player.push("a")
    player.sees("Slime is waiting")
    player.push("b")
    assert player.sees("All orders") and player.commands == []


@pytest.mark.parametrize("keys", ["r", "i", "e", "w", "x", "\tc", "t"])
def test_no_popup_or_banner_covers_the_fight(player, keys):
    open_battle(player)
    player.press(*keys)
    rows = player.text.split("\n")
    x, y = next((row.index("◄►"), y) for y, row in enumerate(rows) if y and "◄►" in row)
    pieces = rows[y - 1][x : x + 2], rows[y + 1][x : x + 2], rows[y][x + 8 : x + 10]
    assert pieces == ("Ar", "Ma", "sl")


def test_no_floating_number_covers_a_piece():
    game = scene(".......\n..eee..\n..e0e..\n..eee..\n.......")
    view, canvas, field = BattleView(game), Canvas(80, 24), game.field
    for unit, amount in ((field.heroes[0], 123), (field.enemies[0], 45)):
        view.show_event(field, BattleEvent("hurt", unit.cell, 1, unit.id, amount))
    view.draw_field(canvas, field, Appearance(), BattleOverlay())
    before = canvas.lines()
    view.draw_effects(canvas)
    after = canvas.lines()
    assert "-123" in "".join(after[:18]) and "-45" in "".join(after[:18])
    for unit in (*field.heroes, *field.enemies):
        x, y, _, _ = view.board.screen_rect(unit.cell)
        assert after[y][x : x + 2] == before[y][x : x + 2]

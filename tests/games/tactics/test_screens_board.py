"""What the board tells of a fight: letters, wounds, stance, danger and the whole field."""

from unittest.mock import Mock

import pytest
from attrs import evolve

from tests.games.tactics.scenes import enemy, scene
from tests.games.tactics.screen_driver import PLAIN, Tactician, find, open_battle
from tests.support.player import clicked
from textquest.canvas.appearance import THEMES, Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.battlefield import BattleEvent
from textquest.games.tactics.rules.quest import MAX_ENEMIES
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.board_pieces import field_pieces, piece_cells
from textquest.games.tactics.screens.unit_letters import enemy_letters, hero_initials, hero_letters
from textquest.games.tactics.screens.view import BattleOverlay, BattleView

WAR_PARTY = parties.built_in_party("War_UN")
LOOKS = [*(Appearance(theme) for theme in THEMES), Appearance(unicode=False)]


@pytest.fixture
def player(tmp_path):
    return Tactician(tmp_path)


def progress_of(level):
    return Progress(level, quests.built_in_quest(level), WAR_PARTY)


def token(field, unit, look, targets=()):
    piece = field_pieces(field, look, targets=targets)[unit.cell]
    return "".join(map(look.text, piece_cells(piece, look)))


@pytest.mark.parametrize(
    ("name", "letters", "in_ascii"),
    [
        ("Gargoyle", "gy", "gy"),
        ("Night Porter", "np", "np"),
        ("The Doorstop", "do", "do"),
        ("Éminence", "em", "em"),
        ("Ann", "an", "an"),
        ("Леший", "ле", "gy"),
        ("漢 7", "gy", "gy"),
    ],
)
def test_an_enemy_goes_by_the_letters_of_its_name(name, letters, in_ascii):
    placed = enemy("gargoyle")
    quest = scene("0e", e=placed._replace(enemy=evolve(placed.enemy, name=name))).field.quest
    assert [[*enemy_letters(quest, unicode).values()] for unicode in (True, False)] == [
        [letters],
        [in_ascii],
    ]


def test_in_no_quest_do_two_kinds_share_a_first_letter_or_a_hero_s_letters():
    for level in quests.quest_ids():
        field = progress_of(level).set_out(seed=0).field
        pairs = enemy_letters(field.quest, True, field.heroes).values()
        assert len({pair[0] for pair in pairs}) == len(pairs), level
        assert all(pair[0].islower() for pair in pairs), level
        assert not {hero_letters(ally, True).lower() for ally in field.heroes} & set(pairs)
    assert hero_initials(field.heroes, True) == list("ANGVLM")


def test_fifty_kinds_of_one_name_have_fifty_pairs():
    kinds = tuple(enemy(defense=defense) for defense in range(MAX_ENEMIES))
    quest = evolve(scene("0e").field.quest, enemies=kinds)
    assert len(set(enemy_letters(quest, True).values())) == MAX_ENEMIES


@pytest.mark.parametrize("look", LOOKS)
def test_stance_and_wounds_show_in_characters(look):
    field = scene("0..e#f").field
    near, far = field.enemies
    assert [token(field, foe, look) for foe in (near, far)] == ["OS", "os"]
    for unit, targets in ((far, ()), (near, [near.cell]), (field.heroes[0], ())):
        shown = []
        for hp in (unit.combat.hp, unit.combat.hp - 1, unit.combat.hp // 2, 1):
            unit.hp = hp
            shown.append(token(field, unit, look, targets))
        assert len(set(shown)) == 4 and len({each[0] for each in shown}) == 1
    assert token(field, far, look) == ("o▁" if look.unicode else "o1")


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
        progress = progress_of(level)
        player.open(BattleScene(player.shell, Mock(), progress.set_out(seed=0)))
        player.press("z")
        board, terrain = player.shell.stack[-1].board, player.field.terrain
        for corner in ((0, 0), (terrain.width - 1, terrain.height - 1)):
            assert Rect(0, 0, 80, 22).contains(*board.screen_rect(corner)[:2]), level
        for cell, piece in field_pieces(player.field, player.shell.appearance).items():
            x, y, _, _ = board.screen_rect(cell)
            assert player.terminal.canvas.lines()[y][x] in (piece.glyphs[0], piece.letter, ":", "▄")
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
    x, y = find(player, "◄►")
    rows = player.text.split("\n")
    assert [rows[y - 1][x : x + 2], rows[y + 1][x : x + 2], rows[y][x + 8 : x + 10]] == [
        "Ar",
        "Ma",
        "sl",
    ]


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

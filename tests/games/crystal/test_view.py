"""What the picture tells a player."""

from tests.games.crystal.pictures import frame
from tests.games.crystal.scenes import only, scene
from tests.games.real_time import hold, wait
from textquest.canvas.appearance import Appearance
from textquest.games.crystal.rules.hero_hits import strike_cells

FLOOR = "#" * 200


def lines(game, theme="default"):
    return frame(game, Appearance(theme)).lines()


def test_a_boss_has_a_health_bar_and_arrows_point_to_it_and_then_to_its_crystal():
    game = scene(f"C{'@':>100}{'R':>20}\n{FLOOR}")
    wait(game)
    boss = only(game, "Ruja")
    boss.x, boss.hp = 190, 5
    assert "Ruja " + "█" * 8 + "░" * 8 in lines(game)[0]
    assert any(line.endswith("►Ä►") for line in lines(game))
    strike_cells(game.world, [(boss.x, boss.y)], damage=5)
    assert any(line.startswith("◄♦◄") for line in lines(game))
    assert "Ruja" not in lines(game)[0]


def test_the_air_meter_shows_only_under_water():
    game = scene(f"@\n~~\n~~\n{FLOOR}")
    wait(game, 10)
    assert "Air" not in lines(game)[0]
    hold(game, "down")
    wait(game, 160)
    assert "Air ■■■■····" in lines(game)[0]


def test_without_colour_the_faces_are_told_apart_by_letter():
    game = scene(f"@  ipgs\n{FLOOR}")
    assert any("☻☻☻☻" in line for line in lines(game))
    for theme in ("colour-blind", "high-contrast", "monochrome"):
        assert any("ipgs" in line for line in lines(game, theme))


def test_drawing_changes_nothing():
    game = scene(f"@  $ r  D\n{FLOOR}", stage=4)
    for _ in range(120):
        wait(game)
        digest = game.digest()
        lines(game)
        assert game.digest() == digest


def test_the_top_bar_names_a_switch_a_portal_and_the_crystal_only_while_on_screen():
    def top_bar(row):
        return lines(scene(f"{row}\n{FLOOR}"))[0]

    far = " " * 100
    assert "◘ switch: strike it" in top_bar(f"@   S ]{far}C")
    assert "▓ portal: walk in" in top_bar(f"@   1     1{far}C")
    assert "█ crystal: the goal  ◘ switch: strike it" in top_bar("@   S ]   C")
    assert all(name in top_bar("@ S ] 1    1    C") for name in ("crystal", "switch", "portal"))
    assert not any(word in top_bar(f"@{far}S ] 1   1   C") for word in ("goal", "strike", "walk"))

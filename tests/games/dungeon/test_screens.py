"""Journeys through the real scenes."""

import re
import sqlite3

import pytest

from tests.games.dungeon.player import (
    TITLE,
    continuing,
    die,
    in_the_endless_caverns,
    play_out,
    practising,
    saved_game,
)
from tests.games.dungeon.scenes import frozen, place, scene, solution, until
from tests.support.in_process import InProcessPlayer
from textquest.api import read_password
from textquest.canvas.appearance import Appearance
from textquest.canvas.ascii_fallback import to_ascii
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import BLACK
from textquest.canvas.contrast import contrast_ratio
from textquest.core.game import Setup
from textquest.games import load_frontend
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import region_ids
from textquest.games.dungeon.regions import read_region
from textquest.games.dungeon.screens.palette import THINGS
from textquest.games.dungeon.screens.terrain_drawing import BRIGHT, TerrainRenderer
from textquest.games.dungeon.screens.thing_sprites import OFFERS
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.scores import FILE_NAME, best_scores
from textquest.store.slots import used_slots


def test_level_1s_password_typed_in_lower_case_on_another_machine_starts_level_2(tmp_path):
    player = continuing(tmp_path / "home", KIT.new_game("1", 0, "normal"))
    player.shell.stack[-1].begin(Setup("dungeon", "1"))
    play_out(player, solution("chain", "1.replay").actions())
    player.sees("Pieces of heart  2 of 2")
    password = re.search(r"Next password +(\S+)", player.text)[1]
    hero = player.game.world.hero

    stranger = InProcessPlayer(tmp_path / "elsewhere")
    stranger.choose("Enter a password")
    stranger.press(*password.lower(), "enter")
    stranger.sees("Level 2")
    again = stranger.game.world.hero
    assert (again.gear, again.pieces, stranger.game.score) == (hero.gear, 2, 0)

    player.press("enter", "enter")
    assert player.game.setup.level == "2" and player.game.score > 0


def test_the_last_stairs_lead_to_the_ending_and_the_score_table(tmp_path):
    player = continuing(tmp_path, KIT.new_game("1", 0, "normal"))
    run = solution("12.replay")
    player.shell.stack[-1].begin(run.setup)
    play_out(player, run.actions())
    points = player.game.score
    player.choose("Climb to the daylight", "Scores")
    player.sees("Slew Serpentile")
    player.press("esc")
    assert "Continue" not in player.text
    player.choose("Load a game", "Slot 1")
    player.watch(1)
    player.choose("Climb to the daylight", "Rest")
    player.sees("Endless caverns")
    (score,) = best_scores(tmp_path)
    assert (score.mode, score.depth, score.score) == ("Campaign", 12, points)


def test_the_main_menu_loses_nothing_of_a_practice_run(tmp_path):
    player = practising(tmp_path, "@.....")
    player.press("right", "esc")
    player.choose("Main menu", "Resume")
    assert place(player.game) == (1, 0) and not list(tmp_path.iterdir())


def test_the_game_saves_by_itself_at_each_cavern(tmp_path):
    player = continuing(tmp_path, scene("@1", "1.."))
    player.hold("\x1b[C", 0.8)
    assert saved_game(tmp_path).world.cavern_index == 1


def test_dying_says_why_and_starts_the_level_again(tmp_path):
    player = practising(tmp_path, '@c"')
    player.press("right", "right")
    player.game.world.hero.hp = 1
    player.watch(1)
    player.sees("Slain by poison")
    player.watch(2)
    assert (place(player.game), player.game.score, player.game.deaths) == ((0, 0), 0, 1)


@pytest.mark.parametrize(("weapon", "words"), [("Mace", "weak"), ("Dagger", "resists")])
def test_a_hit_shows_its_number_and_how_well_it_suited(tmp_path, weapon, words):
    player = practising(tmp_path, "......\n..@s..", weapon=weapon)
    (skeleton,) = frozen(player.game, hp=999).world.here.creatures
    player.press("space")
    player.sees(f"{999 - skeleton.hp} {words}")


def test_a_number_floats_clear_of_the_creatures_behind(tmp_path):
    player = practising(tmp_path, "......\n......\n.zzzz.\n.zzzz.\n..s...\n..@...", weapon="Mace")
    frozen(player.game, hp=999)
    player.press("space")
    player.sees(" weak")


def test_in_plain_ascii_no_wall_looks_like_a_floor_or_a_trap():
    appearance = Appearance("monochrome", colours=0, unicode=False)
    terrain = scene("@#%&^w~_.,:=").world.here.terrain
    for region in map(read_region, region_ids()):
        ground = TerrainRenderer(terrain, region, appearance)
        drawn = ["".join(map(appearance.text, ground.cells(x, 1, BRIGHT))) for x in range(2, 13)]
        assert not {*drawn[:3]} & {*drawn[3:]} and drawn.count(drawn[3]) == 1, drawn


def test_a_wind_up_and_every_secret_can_be_told_without_colour():
    game = scene("##X#;#/#]\n@z....>..", switches=["a"], slabs=["a"])
    game.world.here.seen, game.world.sight = (whole := (1 << 200) - 1), (0, whole, whole)
    appearance = Appearance("monochrome", colours=0, unicode=False)

    def tiles(y):
        load_frontend(game).view(game).draw(canvas := Canvas(80, 24), game, appearance)
        row = canvas.rows[y + 1 - canvas.viewport.y][-canvas.viewport.x :]
        return ["".join(map(appearance.text, row[x : x + 2])) for x in range(2, 20, 2)]

    assert len({tiles(1)[x] for x in (0, 2, 4, 6, 8)}) == 5 and tiles(2)[6] != tiles(2)[5]
    until(game, "wound_up")
    assert tiles(2)[0] == "@!"


@pytest.mark.parametrize(
    "appearance",
    [
        Appearance("monochrome"),
        Appearance("high-contrast"),
        Appearance(colours=0),
        Appearance("colour-blind"),
    ],
)
def test_marked_tiles_and_the_hero_on_one_are_lit_up_in_every_look(appearance):
    game = scene("...\n@Z.\n...")
    until(game, "wound_up")
    load_frontend(game).view(game).draw(canvas := Canvas(80, 24), game, appearance)
    cells = [
        cell for row in canvas.rows[1:-1] for cell in row[22:] if appearance.text(cell) in "×@"
    ]
    backgrounds = [appearance.shown_colours(cell)[1] for cell in cells]
    assert len(cells) == 3 and all(contrast_ratio(bg, BLACK) > 7 for bg in backgrounds)


def test_the_daily_run_is_resumed_and_keeps_its_own_day(tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    player = in_the_endless_caverns(tmp_path, "Daily run")
    player.press("right", "esc")
    player.choose("Save and leave", "Endless caverns", "Daily run", "Resume")
    assert len(used_slots(tmp_path, "dungeon")) == 1
    monkeypatch.setattr(daily, "today", lambda: "2027-01-10")
    die(player)
    assert best_scores(tmp_path)[0].day == "2027-01-09"


def test_no_two_creatures_or_things_look_alike_in_ascii():
    known = load_tables()
    glyphs = [kind.glyph for kind in known.creatures.values() if kind.mark]
    glyphs += (item.glyph for item in (*known.weapons.values(), *known.relics.values()))
    glyphs += (sprite.glyphs for sprite in (*THINGS.values(), *OFFERS.values()))
    plain = ["".join(map(to_ascii, pair)) for pair in glyphs]
    assert sorted(set(plain)) == sorted(plain)


def test_the_equipment_screen_describes_each_item_and_wields_a_weapon(tmp_path):
    player = practising(tmp_path, "@", gear=[*load_tables().weapons, *load_tables().charms])
    player.press("enter")
    for name in player.game.world.hero.gear:
        player.select(name)
        player.sees(
            " ".join({**load_tables().weapons, **load_tables().charms}[name].about.split()[:3])
        )
        player.press("down")
    player.press(*["up"] * 10)
    player.choose("Longbow")
    assert player.game.world.hero.weapon == "Longbow" and player.shell.stack[-1].real_time


def test_the_map_fills_in_and_names_where_doors_lead(tmp_path):
    player = practising(tmp_path, "@.1", "1" + "." * 30 + "c")
    player.press("m")
    assert "unexplored" in player.text and "$ gold" in player.text
    player.press("m")
    player.hold("\x1b[C", 1)
    player.press("m")
    assert "A Cavern 1" in player.text and player.text.count("$") == 1
    player.press("esc")
    player.hold("\x1b[C", 3.2)
    player.press("m")
    assert player.text.count("$") == 2
    player.press("left")
    player.sees("A Cavern 2")


def test_the_bestiary_records_weaknesses_as_they_are_learnt(tmp_path):
    player = continuing(tmp_path, frozen(scene("@s", weapon="Mace"), hp=999))
    player.press("space", "esc")
    later = InProcessPlayer(tmp_path)
    later.choose(TITLE, "Bestiary")
    assert "1 of 24" in later.text and re.search("Impact +200% +weak", later.text)
    assert re.search("Cutting +\\? +not yet tried", later.text)


def test_an_endless_run_is_suspended_and_resumed_at_the_same_tick(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.press("right", "down")
    digest = player.game.digest()
    player.quit()
    later = InProcessPlayer(tmp_path)
    later.choose("Continue")
    assert later.game.digest() == digest and "Password" not in later.text
    assert "Restart" not in later.text


def test_death_ends_an_endless_run_with_a_score_and_a_morgue_file(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.score = 4321
    die(player)
    player.sees("Slain by poison")
    (score,), (file,) = best_scores(tmp_path), tmp_path.glob("dungeon/morgue/*.txt")
    assert (score.score, score.depth, score.fate) == (4321, 1, "Slain by poison")
    assert "Score      4,321" in file.read_text() and f"seed {score.seed}" in file.read_text()
    player.choose("Scores")
    player.sees("4,321")
    player.quit()
    assert not used_slots(tmp_path, "dungeon")


def test_quitting_at_the_moment_of_death_does_not_cheat_it(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.hero.hp = 0
    player.watch(0.05)
    player.quit()
    assert len(best_scores(tmp_path)) == 1 and not used_slots(tmp_path, "dungeon")


def test_the_daily_run_is_the_same_for_everyone_and_new_each_day(tmp_path, monkeypatch):
    def source(day, machine):
        monkeypatch.setattr(daily, "today", lambda: day)
        return in_the_endless_caverns(tmp_path / machine, "Daily run").game.world.level.source

    assert source("2027-01-01", "a") == source("2027-01-01", "b") != source("2027-01-02", "c")


def test_a_damaged_score_table_is_set_aside_and_the_new_score_is_kept(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    player = in_the_endless_caverns(tmp_path)
    die(player)
    assert "damaged" in player.shell.toast and len(best_scores(tmp_path)) == 1
    assert (tmp_path / f"{FILE_NAME}.damaged").read_bytes().startswith(b"not a")


def test_a_score_table_from_a_later_version_is_left_alone(tmp_path):
    database = sqlite3.connect(tmp_path / FILE_NAME)
    database.execute("PRAGMA user_version = 9")
    database.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    player = in_the_endless_caverns(tmp_path)
    die(player)
    player.choose("Go back")
    player.watch(0.5)
    player.choose("Scores")
    assert (
        "format 9" in " ".join(player.text.split())
        and (tmp_path / FILE_NAME).read_bytes() == before
    )


def test_the_pause_shows_the_current_password(tmp_path):
    player = continuing(tmp_path, KIT.new_game("5", 0, "normal"))
    for key in ("o", "enter"):
        player.press(key)
        shown = re.search(r"Password: (\S+)", player.text)
        assert read_password(shown[1]).level == "5"
        player.press(key)

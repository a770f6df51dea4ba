"""Things that go together are joined without the author's knowing how files do it."""

import threading
from concurrent import futures

from tests.editor.editor_driver import Author
from tests.support.in_process import wait_for_job
from tests.support.player import KEYS
from tests.support.waiting import PATIENCE
from textquest.store.built_in_content import built_in_path
from textquest.ui.background_jobs import ProgressPopup


def test_a_portal_joins_two_maps(crystal):
    crystal.add_map()
    assert crystal.warnings == ["No portal leads to Map 2 from the start."]
    crystal.put("Portal", (10, 15))
    assert "Portal A has only one end" in crystal.warnings[0]
    crystal.press("[")
    crystal.put("Portal", (30, 15), (40, 15), (50, 15))
    assert crystal.level.maps[0].portals == {
        (30, 15): (1, 10, 15),
        (40, 15): (0, 50, 15),
        (50, 15): (0, 40, 15),
    }
    assert crystal.warnings == []


def test_a_deleted_map_comes_back(crystal):
    crystal.add_map()
    crystal.press("o")
    crystal.click("This map")
    crystal.press("Attic", "enter")
    crystal.click("Delete this map")
    assert crystal.editor.map_names() == ["Map 1"]
    crystal.press("u")
    assert crystal.sees("Attic 2/2")


def test_signs_keep_their_words_as_they_move(author):
    for x, words in ((10, "First"), (20, "Second")):
        author.put("Sign", (x, 9))
        author.press(words, "enter")
    author.press("m")
    author.drag((10, 9), (25, 10))
    level = author.level
    (drawn,) = getattr(level, "maps", None) or level.caverns
    assert drawn.signs == {(20, 9): "Second", (25, 10): "First"}


def test_a_gate_and_a_switch_each_want_the_other(crystal):
    crystal.put("Switch", (20, 15))
    assert crystal.warnings == ["This switch has no gate to lift. Draw one."]
    crystal.put("Gate", (30, 15), (30, 14))
    assert crystal.level.maps[0].barriers[0].switches == ((20, 15),)
    crystal.tap((20, 15), button=2)
    assert crystal.warnings[0].startswith("This gate has no switch")


def test_changing_the_act_drops_a_sky_that_it_lacks(saves):
    author = Author(saves, "crystal", built_in_path("crystal", "maps", "1-2.toml"))
    author.press("p", "down", "left")
    assert author.level.act == 5


def test_doors_find_their_walls_and_each_other(dungeon):
    dungeon.put("Door", (30, 9))
    dungeon.add_map()
    dungeon.put("Door", (30, 8))
    first, second = dungeon.level.caverns
    assert first.doors == {(37, 9): (1, (1, 2, 8)), (37, 10): (1, (1, 2, 9))}
    assert {door.side for door in second.doors.values()} == {-1}
    dungeon.tap((2, 9), button=2)
    assert dungeon.warnings == ["Door A has only one end. Place the other."]


def test_switches_take_the_slab_that_waits_and_can_be_given_another(dungeon):
    dungeon.put("Slab", (20, 12), (20, 11), (10, 5))
    dungeon.put("Switch", (2, 9), (37, 9), (20, 1))
    assert dungeon.warnings[0].startswith("This switch lifts no slab")
    dungeon.press("e", "enter")
    dungeon.click("The slab at 20,11")
    cavern = dungeon.level.caverns[0]
    assert cavern.switches[2, 9] == cavern.slabs[10, 5]
    assert cavern.switches[37, 9] == cavern.switches[20, 1] == cavern.slabs[20, 11]
    assert cavern.slabs[10, 5] != cavern.slabs[20, 11]


def test_items_are_placed_by_name_and_changed(dungeon):
    dungeon.put("Bow", (12, 10))
    dungeon.put("Shield", (12, 5))
    dungeon.press("e", "enter")
    dungeon.click("Mace")
    assert dungeon.level.caverns[0].things == {(12, 5): "Mace", (12, 10): "Bow"}


def test_a_cavern_stays_walled_in(dungeon):
    dungeon.take("Earth")
    dungeon.press("r")
    dungeon.drag((0, 0), (39, 18))
    assert dungeon.level.caverns[0].terrain.rows[1] == "#" + "." * 38 + "#"


def test_a_switch_with_no_slab_says_what_to_do(dungeon):
    dungeon.put("Switch", (15, 1))
    assert dungeon.sees("It will lift the next that you draw")


def test_a_key_behind_its_own_gate_is_a_warning(dungeon):
    dungeon.take("Gate")
    dungeon.drag((20, 2), (20, 16))
    assert dungeon.warnings == [
        "Place a key. Each gate needs one: the level has 1 gate and 0 keys."
    ]
    dungeon.put("Key", (25, 9))
    assert dungeon.warnings[0] == "The hero can't get to the staircase."
    dungeon.press("m")
    dungeon.drag((25, 9), (15, 9))
    assert dungeon.warnings == []


def test_a_play_test_begins_at_the_cursor_and_comes_back(author, game, saves):
    author.point(*((69, 15) if game == "crystal" else (30, 9)))
    before = author.document
    author.press("t", "esc")
    assert author.shell.stack[-1] is author.editor
    author.press("t")
    author.watch(1)
    author.hold(KEYS["right"], 1, delay=0.5)  # Another delay would be learned, and saved.
    author.watch(2)
    assert author.sees("You won") and author.document == before
    assert not list(saves.rglob("*.*"))


def test_a_play_test_from_inside_the_ground_begins_on_top_of_it(crystal):
    crystal.point(40, 17)
    crystal.press("t")
    assert crystal.game.world.checkpoint.place == (0, 40, 15)


def test_the_bot_wins_shows_its_run_and_is_stopped_by_a_wall(author, monkeypatch):
    author.send("b")
    wait_for_job(author)
    assert author.sees("Yes. The bot won")
    author.choose("Watch its run")
    author.click("speed")
    assert author.sees("speed ×2")
    author.watch(5)
    assert author.shell.stack[-1] is author.editor and author.text.count("•") > 20
    # Each tick is a search.
    monkeypatch.setattr("textquest.editor.levels.bot_attempt.GIVE_UP_TICKS", 60)
    author.drag((15, 0), (15, 16))
    author.send("b")
    wait_for_job(author)
    assert author.sees("found no way on")
    author.choose("Go to where it stopped")
    assert author.editor.cursor[0] < 15


def test_a_job_is_cancelled_while_the_screen_goes_on(crystal):
    begun, results = threading.Event(), []

    def endless(report):
        while True:
            report(0.5, "Half way")
            begun.set()

    crystal.open(box := ProgressPopup(crystal.shell, "Job", endless, results.append))
    assert begun.wait(PATIENCE)
    crystal.watch(0.1)
    assert crystal.sees("Half way")
    crystal.click("Esc cancel")
    assert futures.wait([box.job], 60).done and results == [] and crystal.sees("Can it be won?")

"""The generator as it is used: in this process, and twice on a pty."""

import pytest

from tests.chargen.sample_characters import (
    GENERATOR,
    add_to_roster,
    edit_table,
    go_to,
    npc,
    open_step,
    sample_build,
    sheet_words,
)
from tests.support.in_process import InProcessPlayer, wait_for_job
from tests.support.on_pty import on_pty
from tests.support.player import KEYS, pasted
from textquest.chargen.character_files import read_sheet
from textquest.chargen.roster import Roster
from textquest.chargen.rules.character import finish_character
from textquest.chargen.rules.skill_shop import ShopOrder
from textquest.input.events import Key
from textquest.input.gamepad import encode

INSERT, ALT_D = "\x1b[2~", "\x1bd"


def test_a_character_is_made_from_the_first_step_and_found_in_the_roster(tmp_path):
    enter, right, esc = KEYS["enter"], KEYS["right"], KEYS["esc"]
    with on_pty(tmp_path, "chargen") as player:
        for words, keys in [
            ("Make a character", enter),
            ("Step 1 of 11", right + "n"),
            ("Step 2 of 11", "r" + KEYS["home"] + "20" + enter + "n"),
            ("Step 3 of 11", "an"),
            ("Step 4 of 11", "n"),
            ("Initial increases", "an"),
            ("Magic is optional", "n"),
            ("Step 6 of 11", "ab"),
            ("Magic is optional", "n"),
            ("Step 6 of 11", "n"),
            ("Step 7 of 11", right + "n"),
            ("Take your special events?", enter),
            ("Taken", "n"),
            ("Step 8 of 11", "n"),
            ("Step 9 of 11", "n"),
            ("Common knowledge", "n"),
            ("expertise left", enter),
            ("You have Axe at level 0", "n"),
            ("note it on the sheet", KEYS["down"] + enter),
            ("Step 11 of 11", "Nessa Ålfheim" + enter),
            ("▸ Save, and see the sheet", enter),
            ("CHARACTERISTICS", esc),
        ]:
            player.sees(words)
            player.press(keys)
        player.click("Roster")
        player.sees("1 character")
        player.send("alfheim axe")
        player.sees("alfheim axe")
        player.sees("▸ Nessa Ålfheim")
        assert player.quits()
    hero = read_sheet(tmp_path / "chargen/characters/nessa-ålfheim.pnp")
    assert (hero.race, hero.native["S"], bool(hero.events)) == ("Elf", 19, True)
    assert not list(tmp_path.rglob("*.draft"))


def test_a_hang_up_keeps_the_draft_and_the_launcher_offers_it(tmp_path):
    with on_pty(tmp_path, "chargen") as player:
        player.click("Make a character")
        player.sees("Step 1 of 11")
        player.send(KEYS["left"] + "n" + KEYS["home"] + "17" + KEYS["enter"])
        player.sees("▸ Stamina")
        player.hang_up()
        player.wait_for_exit()
    again = InProcessPlayer(tmp_path)
    again.sees("Male Dwarf, step 2 of 11")
    again.choose("Finish character")
    assert again.shell.stack[-1].build.native()["S"] == 20


def test_a_field_says_when_a_value_is_out_of_range_and_has_its_keys(player):
    draft = open_step(player, "Native scores")
    player.press("home", "2", "1", "enter")
    player.sees("21 is out of range: expected 2 to 20.")
    player.press(ALT_D, "1", "9", "left", INSERT, "5", "enter")
    player.press("=", "4", "enter")
    assert (draft.dice["S"], draft.dice["St"]) == (15, 3)


def test_the_whole_pool_must_be_used_in_halves(player):
    draft = open_step(player, "Multipliers")
    player.press("2", ".", "2", "enter")
    player.sees("in steps of 0.5")
    player.press("1", ",", "5", "enter", "n")
    player.sees("The whole pool must be used, and 1.5 is left.")
    player.press("esc")
    player.click("▸ =")
    assert draft.halves["S"] == 4


def test_a_skill_is_found_by_name_in_any_of_the_shops_lists(player):
    draft = open_step(player, "Skills")
    player.press("right", "/", *"bow", "enter", "enter")
    player.press("/", *"bowyr", "enter")
    player.sees('Did you mean "Bowyer"?')
    player.press(*"lang", "enter")
    player.choose("Supernatural Language")
    player.sees("▸ Supernatural Lang")
    assert draft.orders == [ShopOrder("buy", "Bow")]


def test_the_shops_keys(player):
    draft = open_step(player, "Skills")
    player.press("enter", "enter", "p", "5", "enter")
    player.sees("311 of 340 expertise left")
    for key, words in [
        ("s", "level 1 of 5, next costs 7"),
        ("?", "(S+St)/10"),
        ("m", "What Axe brings"),
        ("o", "+1 to Bribery"),
        ("f", "Held as partial expertise"),
        ("f1", "The skill shop"),
        ("x", "Throw this character away?"),
    ]:
        player.press(key)
        player.sees(words)
        player.press("esc")
    player.press("delete", "right", "right")
    go_to(player, "Read & Write")
    player.press("enter", "end", "enter", pasted("Old Runic"), "enter")
    assert draft.orders[1:] == [
        ShopOrder("raise", "Axe"),
        ShopOrder("buy", "Read & Write", "Old Runic"),
    ]


def test_the_rest_of_the_expertise_is_spent_by_role_and_earlier_purchases_stand(player):
    build = sample_build(orders=[ShopOrder("buy", "Axe")])
    open_step(player, "Skills", build)
    player.press("n")
    player.choose("Spend the rest for me", "Thief")
    shop = build.shop()[0]
    assert shop.left == 0 and {"Axe", "Pickpocket"} <= {known.skill.name for known in shop.skills}
    assert not build.draft.role


def test_auto_changes_no_choice_where_there_is_nothing_to_share(player):
    draft = open_step(player, "Magic")
    player.press("a")
    assert not draft.path and player.sees("nothing to share out")


def test_enter_alone_leads_through_a_step_of_choices(player):
    open_step(player, "Race and sex")
    player.press(*["enter"] * 5)
    player.sees("Step 2 of 11")


def test_a_pad_is_shown_its_own_buttons_and_finds_the_rest_on_start(player):
    draft = open_step(player, "Multipliers")
    player.send(encode(Key("pad:down")))
    player.sees("(Y) auto")
    assert "abandon" not in player.text
    player.send(encode(Key("pad:start")))
    state = draft.rng.state
    player.choose("Roll")
    assert draft.rng.state != state


def test_going_back_refunds_what_no_longer_stands(player):
    orders = [ShopOrder("buy", "Axe"), *[ShopOrder("raise", "Axe")] * 5]
    draft = open_step(player, "Skills", sample_build(orders=orders))
    player.click(" 6 ")
    player.press("1", "3", "enter")
    player.click(" 10 ")
    player.press("n")
    player.sees("Axe is at your maximum of 4.")
    assert len(draft.orders) == 5


def test_a_step_left_unfinished_by_going_back_cant_be_skipped(player):
    open_step(player, "Save")
    player.click(" 3 ")
    player.press("left")
    player.click(" 11 ")
    player.sees("Step 3 of 11")


def test_esc_keeps_a_draft_and_abandoning_removes_it(player):
    open_step(player, "Bonuses")
    player.press("n", "esc")
    player.choose("Continue")
    player.sees("Step 9 of 11")
    player.press("x")
    player.choose("Abandon it")
    assert "Continue" not in player.text and not list(player.shell.folder.rglob("*.draft"))


@pytest.mark.parametrize(("answer", "roles"), [("Keep both", 2), ("Overwrite it", 1)])
def test_overwriting_asks_first(player, answer, roles):
    path = add_to_roster(player.shell.folder, npc(name="Bex"))
    open_step(player, "Save")
    player.press(*"Bex", "enter", "enter")
    assert read_sheet(path).role == "fighter"
    player.choose(answer)
    assert len(Roster(player.shell.folder).search("bex")) == roles
    assert read_sheet(path).role == ("fighter" if roles == 2 else "")


def test_a_failed_save_loses_nothing(player):
    (player.shell.folder / "chargen").write_text("in the way")
    open_step(player, "Save")
    player.press("B", "enter", "enter")
    player.sees("Not saved")
    player.choose("Go back")
    player.press("esc")
    player.sees("B, step 11 of 11")


def test_deleting_asks_first(player):
    path = add_to_roster(player.shell.folder, npc())
    player.choose(GENERATOR, "Delete a character")
    player.press("enter", "enter")
    assert path.exists()
    player.press("enter")
    player.choose("Delete it")
    assert not path.exists() and player.sees("Nobody is here yet")


def test_a_sheet_is_exported_and_its_hero_turns_up_in_quest_creator(player):
    add_to_roster(player.shell.folder, npc(name="Bex"))
    player.choose(GENERATOR, "View a character")
    player.press("enter", "e", "enter", "enter", "e", "enter")
    player.sees("bex.html has been exported before")
    assert "<h1>Bex</h1>" in (player.shell.folder / "chargen/exports/bex.html").read_text()
    player.press("esc", "t", "enter", pasted("The Band"), "enter", *["esc"] * 4)
    player.choose("Quest Creator", "New game")
    player.click("Your own")
    assert "The Band, 600 gold" in player.text and "Human Fighter" in player.text


def test_non_player_characters_are_made_in_bulk(player):
    player.choose(GENERATOR, "Non-player characters")
    player.press("right", "down", "right", "end", "enter")
    wait_for_job(player)
    player.sees("5 characters")
    assert len(Roster(player.shell.folder).search("fighter CEL=4")) == 5


def test_a_broken_table_is_reported_and_can_be_done_without(player):
    edit_table(player.shell.folder, "ages.csv", "9,22", "10,22")
    player.choose(GENERATOR, "Make a character")
    player.sees("A mistake in one of your tables")
    player.choose("Use the built-in tables this time")
    player.sees("Step 1 of 11")


def test_a_chart_is_read_and_copied(player):
    player.choose(GENERATOR, "Charts")
    go_to(player, "Special events")
    player.press("enter")
    assert "A limp" in player.text and "house table, not the official rule" in player.text
    player.press("esc", "c")
    assert (player.shell.folder / "chargen/tables/events.csv").exists()


def test_multipliers_age_and_station_are_typed_into_the_wizard(player):
    build = sample_build()
    open_step(player, "Multipliers", build)
    go_to(player, "Appearance")
    player.press("5", "enter", "n", "home", "=", "19", "enter", "=", "4", "enter")
    hero = finish_character(build)
    assert (hero.multipliers["Ap"], hero.maximum["Ap"], hero.age, hero.station) == (5, 60, 19, 4)
    assert build.increase_pool().total == 42 + 14
    assert (
        "Age 19 " in sheet_words(hero)
        and "(Ap) 12 5 60" in sheet_words(hero)
        and "(C) 12 3* " in sheet_words(hero)
    )
    player.press("r")
    assert "age" not in build.draft.typed

"""What the screens tell a player, and that what they offer can be done."""

import random

import pytest
from attrs import evolve

from tests.games.tactics.scenes import WAR_PARTY, battle_of, hero, scattered, scene
from tests.games.tactics.screen_driver import (
    GLADE,
    WITH_A_BOX,
    open_battle,
    pair,
    saved,
    visit_town,
)
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.screens import after_battle
from textquest.games.tactics.screens.board_pieces import field_pieces
from textquest.games.tactics.screens.descriptions import briefing
from textquest.games.tactics.screens.enemy_legend import (
    MORE,
    draw_legend,
    enemy_entries,
    group_enemies,
)
from textquest.games.tactics.screens.hero_orders import HeroOrders
from textquest.games.tactics.screens.quest_list import QuestList
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.story import StoryDialog
from textquest.store.slots import claim_free_slot
from textquest.term.terminal_events import TerminalEvent
from textquest.ui import styles


def test_a_caster_walks_into_range(player):
    open_battle(player, GLADE.replace("..s..", "....s", 1).replace("..s..", ".....", 1))
    player.press("\t", "c", "enter")
    player.sees("move and cast")
    player.press("enter")
    assert [command.split()[0] for command in player.commands] == ["move", "cast"]


@pytest.mark.parametrize("seed", range(12))
def test_every_lit_target_can_be_acted_on_as_forecast(seed):
    rng = random.Random(seed)
    rows = scattered(rng, "012eeee$####~~", width=14, height=6)
    game = scene(rows, hero("maria", pack="wildfire mend healing-rain"))
    caster = game.field.heroes[0]
    rng.choice(game.field.heroes).hp -= 50
    lit = 0
    for aim in ("move", "attack", *caster.spells):
        orders = HeroOrders(game.field, caster, aim)
        for cell in orders.targets:
            trial, lit = game.clone(), lit + 1
            for command in orders.plan(cell).commands:
                trial.step(command)
            if spell := orders.spell:
                touched = {d.target for d in trial.field.events if d.kind in ("hurt", "heal")}
                caught = orders.caught(cell)
                assert touched == {u.id for u in caught if not spell.heals or u.hp < u.combat.hp}
    assert lit


def test_cancel_is_advised_only_while_it_can_be_done(player):
    open_battle(player)
    player.press("left", "enter")
    player.settle()
    player.sees("Stay, Cancel, or")
    player.press("\t", "s")
    player.settle()
    player.sees("Arn has moved: Stay, or")


def test_the_enemies_are_named_at_first_and_listed_on_demand(player):
    open_battle(player)
    player.sees("sl Slime ×2  Gr Giant Rat")
    player.click("3 enemies")
    player.select("Gr Giant Rat")
    player.sees("Aggressive: hunts")
    player.press("enter")
    assert player.controller.cursor == (14, 4)
    player.press("w")
    player.sees("HP 60")


def test_the_key_names_every_kind_or_says_that_there_are_more():
    for level in quests.quest_ids():
        field, canvas = battle_of(level).field, Canvas(55, 2)
        entries = enemy_entries(field, field_pieces(field, Appearance()))
        draw_legend(canvas, canvas.area, entries, styles.MUTED)
        text, names = "\n".join(canvas.lines()), [kind[0].name for kind in group_enemies(field)]
        assert (MORE in text) != all(name in text for name in names), level
        assert ("(boss)" in text) == any(foe.boss for foe in field.living_enemies())


def test_the_menu_retells_the_story_and_knows_when_the_goal_is_met(player):
    open_battle(player, WITH_A_BOX, more='story = "Try the ford."')
    player.press("p")
    player.choose("Read the story")
    player.sees("Try the ford.")
    player.press("enter", "n", "enter")
    player.settle()
    player.choose("Stay on")
    player.press("p")
    assert player.sees("The goal is met. The portal") and "Defeat all" not in player.text


def test_each_story_is_one_page_in_paragraphs(player):
    for level in quests.quest_ids():
        quest = quests.campaign_quest(level)
        player.open(StoryDialog(player.shell, quest.title, briefing(quest), WAR_PARTY))
        assert player.sees(quest.story[:20]) and player.sees(f"Goal: {quest.goal_text}")
        assert "\n\n" in quest.story, level
        player.shell.pop()


def test_no_ending_is_broken_across_pages(player):
    slot = claim_free_slot(player.shell.folder, "tactics")
    for level in quests.quest_ids():
        battle = battle_of(level)
        battle.status, words = "won", battle.field.quest.ending.split()
        after_battle.return_to_town(
            Campaign(player.shell, Progress.of(battle), slot), battle, print
        )
        player.tell(TerminalEvent.RESIZED)
        page = " ".join(row[3:77] for row in player.text.split("\n"))
        assert " ".join(words) in " ".join(page.split()), level
        if "Read on" in player.text:
            player.choose("Read on")
        assert player.sees("The reward is") and player.sees("Choose another quest")
        player.shell.pop()


def test_no_included_title_is_cut_short(player):
    player.open(QuestList(player.shell, print, pair()))
    for _ in quests.adventures():
        assert "…" not in player.text
        player.press("right")


def test_a_shop_sells_no_useless_second_one(player, tmp_path):
    arn = hero("arn", "dagger copper-ring")
    visit_town(player, party=Party("One", 2000, (arn,)))
    player.click("Weapon shop")
    player.press("enter", "enter")
    assert player.sees("Arn has it already") and saved(tmp_path).party.gold == 2000
    player.click("Item shop")
    player.click("Copper Ring")
    player.press("enter", "enter", "enter", "enter")
    assert saved(tmp_path).party.gold == 2000 - table_loader.items()["copper-ring"].price


def test_a_shop_says_how_much_is_lacking_and_whose_things_it_would_buy(player):
    visit_town(player, party=Party("One", 20, (hero("arn", "whip"),)))
    player.click("Weapon shop")
    assert player.sees("The party is 30 gold short.")
    player.press("b")
    assert player.sees("Whip (Arn)")


def test_the_longest_shopping_list_is_shown_whole(player):
    visit_town(player, party=evolve(WAR_PARTY, gold=MAX_GOLD))
    player.press("g")
    assert player.sees("Maria gets") and player.sees("That leaves")

"""Events on the battle's screen, in replays, and in the quest editor."""

from tests.games.tactics.editor_screen_routes import open_quest, saved_again
from tests.games.tactics.sample_files import battle_with
from tests.games.tactics.screen_driver import GLADE, down, open_battle
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.editor.rectangle_transfer import Transfer
from textquest.games.tactics.editor.rectangle_transfer import transferred_quest
from textquest.games.tactics.rules.quest_event import QuestEvent, When
from textquest.games.tactics.screens.combat_log import log_text
from textquest.games.tactics.screens.view import BattleView
from textquest.remote.watching.spectator_view import public_frame

AMBUSH = """
[[events]]  # The rat is late.
when_turn = 2
arrive = "Giant Rat"
say = "Giant Rat: Squeak.\\nThe wood goes quiet."
"""
ESCORT = """
[goal]
who = "Jane"
to = [[8, 3], [9, 3]]
name = "the well"
[[allies]]
at = [4, 3]
preset = "Jane"
"""


def test_hurried_keys_do_not_skip_a_dialogue_and_the_log_and_watchers_have_it(player):
    open_battle(player, more=AMBUSH)
    assert "More on turn 2" in player.text and player.shown_at((14, 4)) == "??"
    player.press("t")
    for _ in range(14):
        player.press("enter")
        player.watch(0.1)
    player.settle()
    assert "Squeak." in player.text and player.commands == ["end"]
    assert "Squeak." in "\n".join(public_frame(player.shell.stack, (80, 24)).canvas.lines())
    player.press("enter")
    player.settle()
    assert "The wood goes quiet." in player.text and "Squeak." not in player.text
    player.press("enter")
    assert not player.controller.animation and player.shown_at((14, 4)) == "Gr"
    assert "Giant Rat arrives.\nGiant Rat: Squeak." in log_text(player.controller.view.log)


def test_an_order_stops_at_an_event_and_cannot_be_undone(player):
    open_battle(player, more='[[events]]\nwhen_entered = [[4, 1], [4, 4]]\nsay = "Halt!"')
    player.controller.play("move 0 5 1", "attack 0 6 1")
    assert player.commands == ["move 0 5 1"] and player.controller.why_unusable("undo")


def test_the_board_and_the_frame_show_who_must_go_where(player):
    open_battle(player, more=ESCORT)
    assert "Bring Jane to the well" in player.text and "♥Ja Jane" in player.text
    assert player.shown_at((9, 3)) == "◊◊"


def test_a_replay_keeps_each_line_in_view_for_several_steps():
    game = battle_with('[[events]]\nwhen_turn = 1\nsay = "Tib: This line takes a while to read."')
    view, shown = BattleView(game), []
    for _ in range(4):
        view.draw(canvas := Canvas(80, 24), game, Appearance())
        shown.append("─ Tib ─" in "\n".join(canvas.lines()))
        view.update(game, game.step("end"))
    assert shown == [True, True, True, False]


def test_an_event_is_made_and_removed_by_keyboard_and_the_comments_stay(player):
    editor = open_quest(player, GLADE, more=AMBUSH)
    player.press("a", "end", "enter", "end", "enter", *down(1), "enter", "right", "down", "enter")
    player.press("down", *"Hi", "esc", *["down"] * 3, "right", "esc")
    made = QuestEvent(When("entered", area=Rect(6, 1, 2, 2)), "Hi", change="Slime")
    assert editor.quest.events[1:] == (made,) and saved_again(editor) == editor.document
    assert "# The rat is late." in editor.opened.contents(editor.document).decode()
    player.press("home", "enter", "end", "enter", "esc")
    assert saved_again(editor).quest.events == (made,)


def test_events_follow_a_move_and_a_new_name_and_let_go_of_the_deleted(player):
    editor = open_quest(player, GLADE, more=AMBUSH)
    player.press(*["right"] * 8, *["down"] * 3, "m", "enter", "up", "enter")
    player.press("e", "enter", "down", *"Rex", "enter", "esc")
    assert saved_again(editor).quest.events[0].arrive == "Rex"
    player.press("delete")
    (event,) = saved_again(editor).quest.events
    assert event.say and not event.arrive


def test_both_goals_are_set_by_keyboard_and_the_map_cannot_shrink_into_an_area(player):
    editor = open_quest(player, GLADE.replace("r#", ".#"))
    player.press("q", *down(4), *down(3), "right", "esc")
    assert saved_again(editor).quest.goal_text == "Survive 9 turns"
    player.press(
        "enter", "end", "enter", "right", "enter", *["right"] * 3, "enter", "down", "enter"
    )
    player.press("down", *"the well", "enter", "esc", "end", "up", "9", "enter")
    player.sees("would cut into the well")
    quest = saved_again(editor).quest
    assert (quest.goal_text, quest.goal.area) == ("Bring Arn to the well", Rect(10, 1, 1, 2))
    player.press("esc", *["left"] * 3, "up", "delete")
    assert saved_again(editor).quest.goal_text == "Defeat all enemies"


def test_a_mirrored_rectangle_takes_its_ally_and_its_areas_along():
    quest = battle_with("[[events]]\nwhen_entered = [[9, 1], [10, 2]]\nclear = [8, 2]").field.quest
    mirror = Transfer(0, Rect(9, 1, 4, 3), 0, (9, 1), left_right=True)
    after = transferred_quest(quest, mirror).document
    (event,), (ally,) = after.events, after.allies
    assert (ally.cell, event.when.area, event.clear) == ((9, 2), (11, 1, 2, 2), (8, 2, 1, 1))
    assert not transferred_quest(quest, mirror).notes
    part = mirror._replace(source=Rect(10, 1, 3, 3), corner=(10, 1))
    assert transferred_quest(quest, part).notes == [
        "Not moved, being partly outside: the area that sets off event 1."
    ]

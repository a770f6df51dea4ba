"""The quest key by which a wounded enemy, and those who see it, give chase."""

import textquest
from tests.games.snapshots import reloaded
from tests.games.tactics.scenes import enemy, hero, scene
from textquest.games.tactics.editor.quest_edits import new_quest
from textquest.games.tactics.screens.undoable_battle import UndoableBattle

CAMP = """
    @0......d..e#e
    ...........s#.
"""


def behaviours_after_a_shot(chase, defense=0):
    slow = enemy("dwarven-bandit", "defensive", defense=defense)
    archer = hero("vallene", worn="long-bow falcon-ring")
    game = scene(CAMP, archer, chase=chase, d=slow, s=enemy()._replace(steadfast=True))
    game.step("attack 0 8 0")
    return [(foe.behaviour, foe.cell != foe.post) for foe in game.field.enemies]


def test_the_wounded_and_those_who_see_it_come_but_not_the_hidden_or_the_steadfast():
    assert behaviours_after_a_shot(True) == [("aggressive", True)] * 2 + [("offensive", False)] * 2


def test_nobody_stirs_without_the_key_or_without_a_wound():
    waiting = [("defensive", False)] + [("offensive", False)] * 3
    assert behaviours_after_a_shot(False) == behaviours_after_a_shot(True, defense=250) == waiting


def test_the_log_tells_of_a_crowd_in_one_sentence():
    archer = hero("vallene", worn="long-bow falcon-ring")
    played = UndoableBattle(scene("@01....dddd", archer, chase=True, d=enemy("dwarven-bandit")))
    played.play(["attack 0 7 0"], 0)
    hit, _, chase = played.log[-1].text.partition(". ")
    assert hit.startswith("Vallene hits") and chase == "Dwarven Bandit gives chase. So do 3 others."


def test_a_chase_goes_on_after_a_save():
    game = textquest.new_game("tactics", "farina02")
    before = game.digest()
    game.field.enemies[0].give_chase()
    loaded = reloaded(game)
    assert loaded.field.enemies[0].behaviour == "aggressive"
    assert before != loaded.digest() == game.digest()


def test_a_new_quest_has_the_key():
    assert new_quest("forest", dense=False).chase

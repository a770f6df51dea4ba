"""How enemies choose, and each of the three behaviours."""

from tests.games.tactics.scenes import enemy, events, foe, hero, play, scene
from textquest.games.tactics.rules import enemy_turn
from textquest.games.tactics.rules.danger import Danger

HUNTER = enemy(behaviour="aggressive")  # An Orc Soldier moves 4.
GUARD = enemy(behaviour="defensive")


def victims(game):
    return [event.target for event in game.field.events if event.kind in ("attack", "cast")]


def test_an_offensive_enemy_stands_still_until_it_can_move_and_attack():
    game = play(scene("0.....e"), "end")
    assert (foe(game).cell, victims(game)) == ((6, 0), [])
    play(game, "move 0 1 0", "end")
    assert (foe(game).cell, victims(game)) == ((2, 0), [0])


def test_an_offensive_enemy_stays_where_it_is_when_its_prey_gets_away():
    game = play(scene("........0....e"), "end", "move 0 0 0", "end")
    assert foe(game).cell == (9, 0)


def test_only_an_aggressive_enemy_reacts_to_a_hero_it_cannot_see():
    drawing = """
        0#e
        ...
    """
    scout = "goblin-scout"
    assert victims(play(scene(drawing, e=enemy(scout)), "end")) == []
    assert victims(play(scene(drawing, e=enemy(scout, "defensive")), "end")) == []
    assert victims(play(scene(drawing, e=enemy(scout, "aggressive")), "end")) == [0]


def test_a_defensive_enemy_goes_no_further_than_half_its_movement():
    assert victims(play(scene("0...e", e=GUARD), "end")) == []
    game = play(scene("0..e", e=GUARD), "end")
    assert (foe(game).cell, victims(game)) == ((1, 0), [0])


def test_a_defensive_enemy_goes_back_when_it_cannot_attack():
    game = play(scene(".0..e", e=GUARD), "end")
    assert foe(game).cell == (2, 0)
    play(game, "move 0 0 0", "end")
    assert (foe(game).cell, victims(game)) == ((4, 0), [])


def test_a_defensive_enemy_gets_as_near_to_a_taken_post_as_it_can():
    game = scene("0#...e", e=GUARD)
    foe(game).cell = (3, 0)
    game.field.boxes[4, 0] = None
    assert foe(play(game, "end")).cell == (3, 0)


def test_an_aggressive_enemy_closes_on_the_hero_who_is_nearest_on_foot():
    game = scene(
        """
        0#e......1
        .#.#######
        .#.#######
        .#.#######
        ...#######
        """,
        e=HUNTER,
    )
    assert foe(play(game, "end")).cell == (6, 0)


def test_an_aggressive_enemy_with_no_way_across_comes_to_the_shore():
    assert foe(play(scene("0.~~...e", e=HUNTER), "end")).cell == (4, 0)


def test_an_aggressive_enemy_beyond_the_trail_still_closes(monkeypatch):
    monkeypatch.setattr(enemy_turn, "MAX_SEARCH_CELLS", 3)
    assert foe(play(scene("0..........e", e=HUNTER), "end")).cell == (7, 0)


def test_a_hero_in_a_gap_shields_those_behind_and_meets_one_at_a_time():
    game = play(scene("10.ee", hero(worn="chain-mail"), e=HUNTER), "end")
    assert victims(game) == [0]


def test_an_enemy_goes_for_the_most_damage():
    assert victims(play(scene("0e..1", hero(worn="leather")), "end")) == [1]


def test_a_shooter_ends_as_far_from_its_target_as_it_can():
    game = play(scene("0a.......", a=enemy("goblin-archer")), "end")
    assert (foe(game).cell, victims(game)) == ((4, 0), [0])


def test_weapon_or_spell_is_chosen_by_damage():
    ogre = enemy("ogre-mage")
    assert events(play(scene("0..m", m=ogre), "end"), "attack")
    assert events(play(scene("0..m", hero(worn="dragon-scale"), m=ogre), "end"), "cast")
    huddle = play(scene("102..m", m=ogre), "end")
    assert (victims(huddle), len(events(huddle, "hurt"))) == ([0], 3)


def test_a_caster_without_the_mp_uses_its_weapon():
    game = scene("0..m", m=enemy("magician"))
    foe(game).mp = 14
    assert events(play(game, "end"), "attack")


def test_enemies_keep_off_the_portal_and_the_token():
    assert victims(play(scene("0@.e"), "end")) == []
    assert victims(play(scene("0*.e"), "end")) == []


def test_the_fallen_are_left_alone():
    game = scene("1...0e")
    game.field.heroes[0].hp = 0
    assert victims(play(game, "end")) == [1]


def test_the_danger_overlay_follows_behaviour_and_who_is_in_the_way():
    def reach(game):
        return sorted(x for x, _ in Danger(game.field, game.field.heroes[0]).strikes)

    assert reach(scene("0.......e")) == [3, 4, 5, 6, 7, 8]
    assert reach(scene("0.......e", e=GUARD)) == [5, 6, 7, 8]
    assert reach(scene("0.....1.e")) == [6, 7, 8]
    assert reach(scene("......0.e")) == [3, 4, 5, 6, 7, 8]

"""Guardians and bracing, which make dodging matter."""

import pytest

from scripts.reports.dungeon_bots import Reckless, Sprinter
from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import SNEAKING, frozen, only, scene, strike, until, walk
from tests.games.real_time import kinds, wait
from textquest.bots.single_run import play
from textquest.games.dungeon.bots.expert import Clumsy
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.level_loader import campaign_level
from textquest.games.dungeon.rules.actors import NOBODY
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.reachability import is_unwinnable
from textquest.games.dungeon.rules.world import HIDDEN
from textquest.games.dungeon.table_loader import load_tables

TUNING = load_tables().tuning
GUARDIANS = [kind for kind in load_tables().creatures.values() if kind.guardian]
BRACING = "bracing = true"


def test_with_sneaking_an_ordinary_creature_wards_nothing():
    game = frozen(scene("+@kz", level_keys=SNEAKING))
    walk(game, "right")
    assert game.world.hero.keys == 1


def test_a_guardian_wards_only_the_nearest_thing_however_far_it_is_lured():
    game = frozen(scene("+@k" + "." * 30 + "\n..>F" + "." * 29, level_keys=SNEAKING), hp=1)
    only(game).x = 32
    assert "guarded" in kinds(walk(game, "right")) and game.world.stairs == HIDDEN
    assert game.world.hero.keys == 1
    only(game).x = 4
    strike(game)
    assert game.world.stairs != HIDDEN


def test_a_creature_that_is_winding_up_is_braced_only_in_a_level_with_bracing():
    def wound_up(keys):
        until(game := scene("@Z", level_keys=keys), "wound_up")
        return only(game).winding, strike(game)[0]

    (ticks, plain), (longer, braced) = wound_up(""), wound_up(BRACING)
    assert longer == ticks + TUNING.bracing_ticks
    assert braced.effectiveness == "braced" and 2 * braced.amount < plain.amount


def test_a_guardian_is_braced_until_it_misses_and_then_every_blow_counts_double():
    game = scene("....\n.@F.\n....", weapon="Spear")
    assert strike(game)[0].effectiveness == "braced"
    until(game, "struck", "left")
    for _ in range(2):
        assert strike(frozen(game, hp=999))[0].doubled
        wait(game, game.world.hero.recovery)


@pytest.mark.parametrize("kind", GUARDIANS, ids=lambda kind: kind.name)
def test_a_guardian_answers_a_shot_from_where_it_cannot_walk(kind):
    game = scene("@" + "_" * 12 + "F", weapon="Longbow", level_keys=SNEAKING)
    only(game).kind = kind  # A boss's second form has no mark.
    assert strike(game) and until(game, "hurt", ticks=90)


@pytest.mark.parametrize(("mark", "level"), [("B", "4"), ("M", "8"), ("Y", "9"), ("I", "11")])
def test_a_guardian_beats_a_hero_who_trades_blows_and_loses_to_one_who_dodges(mark, level):
    kit, rows = campaign_level(level), ["." * 13] * 4
    room = "\n".join([*rows, f"@......{mark}....>", *rows])
    keys = f"{SNEAKING}\n{BRACING}\nmenace = {kit.menace}"
    for bot, status in ((Reckless, "lost"), (Clumsy, "won")):
        game = scene(room, gear=kit.gear, hearts=kit.hearts, level_keys=keys)
        assert play(game, bot(0), 3000).game.status == status


@pytest.mark.parametrize("name", KIT.level_ids())
def test_every_level_has_one_or_two_guardians_and_cannot_be_won_past_them(name):
    world = KIT.new_game(name, 0, "normal").world
    level, states = world.level, enumerate(world.cavern_states)
    posts = [Place(n, *c.post) for n, state in states for c in state.creatures if c.kind.guardian]
    assert level.sneaking and level.bracing and 1 <= len(posts) <= 2
    caverns = tuple(
        cavern._replace(things={at: t for at, t in cavern.things.items() if (n, *at) not in posts})
        for n, cavern in enumerate(level.caverns)
    )
    assert level.stairs in posts or is_unwinnable(level._replace(caverns=caverns))


@pytest.mark.parametrize(("bot", "level"), [(Reckless, "5"), (Reckless, "12"), (Sprinter, "9")])
def test_a_bot_that_never_dodges_dies(bot, level):
    assert play(KIT.new_game(level, 0, "normal"), bot(0), 9000).game.status == "lost"


def test_the_side_bar_lists_what_a_blow_would_really_do_to_a_guardian(tmp_path):
    player = practising(tmp_path, "@......Bk.+", level_keys=SNEAKING)
    player.sees("you deal 3")
    only(frozen(player.game)).exposed = 99
    player.watch(0.2)
    player.sees("you deal 14")


def test_a_spawned_creature_drops_nothing():
    def slain(parent, seed):
        game = frozen(scene("@z", seed=seed), hp=1)
        only(game).parent = parent
        assert strike(game) and not game.world.here.creatures
        return game

    assert any(slain(NOBODY, seed).world.here.things for seed in range(5))
    for game in (slain(99, seed) for seed in range(5)):
        assert not game.world.here.things and not game.score

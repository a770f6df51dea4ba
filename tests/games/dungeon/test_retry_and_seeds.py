"""Retrying a level or an endless run, and choosing a run's seed."""

from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from tests.games.dungeon.player import TITLE, continuing, die, in_the_endless_caverns, practising
from tests.games.dungeon.scenes import solution
from tests.games.real_time import play_out
from tests.support.player import KEYS
from textquest.cli import options, play
from textquest.core.errors import BadRequest
from textquest.games.dungeon.endless import daily
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.screens import run_summary
from textquest.store.scores import best_scores
from textquest.store.slots import used_slots


def test_r_starts_the_level_again_with_only_what_was_brought_into_it(tmp_path):
    player = practising(tmp_path, "@c.>")
    start = KIT.restart(player.game).digest()
    player.hold(KEYS["right"], 1.5)
    player.watch(3)
    assert player.game.score and player.sees("R retry")
    player.send("r")
    assert player.game.digest() == start


def test_the_campaign_goes_on_from_the_win_that_found_more(tmp_path):
    player = continuing(tmp_path, KIT.new_game("1", 0, "normal"))
    run = solution("chain", "1.replay")
    player.shell.stack[-1].begin(run.setup)
    play_out(player, run.actions())
    thorough = KIT.next_setup(player.game)
    player.press("r")
    player.game.status, player.game.world.score = "won", 10**6
    player.watch(2)
    assert player.sees("your earlier win") and player.sees(KIT.password(thorough))
    player.press("enter", "enter")
    assert player.game.setup == thorough


def test_an_endless_depth_can_not_be_retried(tmp_path):
    player = in_the_endless_caverns(tmp_path)
    player.game.world.enter(player.game.world.level.stairs)
    player.watch(2)
    player.press("r")
    assert player.sees("On to depth 2") and player.sees(str(player.game.setup.seed))
    assert "Retry" not in player.text


@pytest.mark.parametrize(
    ("kind", "modes"), [("New run", ["Endless", "Seeded"]), ("Daily run", ["Daily", "Daily"])]
)
def test_r_after_a_run_starts_its_seed_again_on_the_right_board(tmp_path, kind, modes):
    player = in_the_endless_caverns(tmp_path, kind)
    setup = player.game.setup
    player.game.world.score = 500
    die(player)
    player.press("r")
    assert (player.game.setup, player.game.score) == (setup, 0)
    assert len(used_slots(tmp_path, "dungeon")) == 1
    die(player)
    assert [score.mode for score in best_scores(tmp_path)] == modes


def test_a_typed_seed_is_played_shown_on_pause_and_ranked_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    player = in_the_endless_caverns(tmp_path, "Enter a seed")
    player.press("x", "enter")
    player.sees("whole number")
    player.press(*"20270109", "enter", "esc")
    player.sees("Seed: 20270109")
    assert (
        player.game.world.level.source
        == KIT.new_game("endless", 20270109, "normal").world.level.source
    )
    player.press("esc")
    player.choose("Endless caverns", "Daily run")
    assert player.game.inventory.daily
    player.press("esc", "esc")
    player.choose("Endless caverns", "Enter a seed")
    player.press(*"20270109", "enter")
    player.choose("Resume")
    die(player)
    assert [score.mode for score in best_scores(tmp_path)] == ["Seeded"]


def test_an_empty_seed_is_a_new_one(player):
    player.choose(TITLE, "Endless caverns", "Enter a seed")
    player.press("enter")
    die(player)
    assert [score.mode for score in best_scores(player.shell.folder)] == ["Endless"]


@pytest.mark.parametrize("text", ["1234", " Seed: 1234", "seed 1,234.", "1 234", "１２３４"])
def test_a_seed_reads_the_same_however_it_was_copied(text):
    assert run_summary.parse_seed(text) == 1234


@pytest.mark.parametrize("text", ["-1", "1.5", "cave", "seed", str(1 << 64)])
def test_what_is_not_a_seed_is_refused(text):
    with pytest.raises(BadRequest):
        run_summary.parse_seed(text)


def test_the_command_line_picks_a_seed_only_for_endless_and_only_if_none_is_given(
    player, monkeypatch
):
    monkeypatch.setattr(options, "interactive_shell", lambda screen, **_: nullcontext(player.shell))
    monkeypatch.setattr(play, "fresh_seed", lambda: 77)
    for arguments, seed in [("Endless", 77), ("endless --seed 0", 0), ("2", 0)]:
        assert CliRunner().invoke(play.command, f"dungeon --level {arguments}").exit_code == 0
        assert player.shell.stack[-1].session.game.setup.seed == seed


def test_the_seed_of_a_coming_daily_run_is_refused(player, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    player.choose(TITLE, "Endless caverns", "Enter a seed")
    player.press(*"20270110", "enter")
    assert player.sees("still to come")
    assert not any(map(daily.is_future_daily_seed, (20270109, 20261231, 20270132, 99990101)))

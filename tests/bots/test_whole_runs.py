"""Bots' runs that go on through retries, towns and levels."""

import os
import signal

import pytest

import textquest
import textquest.bots
from tests.support.commands import json_output, run, verified
from tests.support.in_process import InProcessPlayer
from tests.support.samples import LAIR, ZOO, installed_setup, recorded_win, solution, start, write
from tests.support.waiting import eventually
from textquest.app.replay.bot_viewer import BotViewer
from textquest.bots.batch import BatchSettings, find_bot, plan_runs
from textquest.bots.batch_results import BatchResults
from textquest.bots.isolated_bot import IsolatedBot
from textquest.bots.whole_run import RunLimits, play_run
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.games.dungeon.endless import daily
from textquest.store.replay_files import read_replay


class SolutionBot:
    """A bot that plays a level's recorded win."""

    def act(self, game):
        if not game.tick:
            self.actions = solution(game.setup.game, game.setup.level).actions
        return self.actions[game.tick]


class PassiveShopper:
    """A tactics bot that buys a dagger, and then lets the enemy win."""

    def shop(self, town):
        town.step("buy 0 dagger")

    def act(self, game):
        return "end"


def test_a_campaign_carries_its_score_and_stops_at_its_limit_of_steps():
    recorder, first = (
        textquest.Recorder(textquest.new_game("crystal")),
        recorded_win("crystal", "1-1"),
    )
    limits = RunLimits(campaign=True, max_steps=first.steps + 11)
    play_run(recorder, lambda _: SolutionBot(), limits, [], lambda _: None)
    one, two = recorder.run.report()["levels"]
    assert (one["status"], one["ticks"], two["level"], two["ticks"]) == (
        "won",
        first.steps,
        "1-2",
        10,
    )
    assert textquest.new_game(password=one["password"]).setup.level == "1-2"
    assert recorder.game.score >= first.game.score > 0


def test_a_campaign_that_is_stopped_on_a_winning_step_is_not_won():
    recorder = textquest.Recorder(textquest.new_game("crystal"))
    limits = RunLimits(campaign=True, max_steps=recorded_win("crystal", "1-1").steps)
    play_run(recorder, lambda _: SolutionBot(), limits, [], lambda _: None)
    assert (recorder.run.status, recorder.run.level, recorder.game.tick) == ("playing", "1-2", 0)


def bot_that_stops_in_1_2(folder, statement):
    """Write a bot that wins 1-1, and executes `statement` at tick 9 of the next level."""
    source = f"""
import os, signal, time
WIN = {solution("crystal", "1-1").actions}
def act(game):
    if game.setup.level == "1-1":
        return WIN[game.tick]
    if game.tick == 9:
        {statement}
    return "right"
"""
    return write(folder / "bot.py", source)


def test_a_bots_error_names_the_level_and_tick_where_it_happened(tmp_path):
    result = run("bot", "crystal", "--campaign", "--bot", bot_that_stops_in_1_2(tmp_path, "1 / 0"))
    assert result.exit_code == 1 and "(level 1-2, seed 0, tick 9)" in result.stderr


@pytest.mark.parametrize("command", ["bot", "script"])
def test_ctrl_c_keeps_a_campaign_as_far_as_it_got(tmp_path, command):
    ctrl_c = f"os.kill({os.getpid()}, signal.SIGINT); time.sleep(120)"
    bot, path = bot_that_stops_in_1_2(tmp_path, ctrl_c), tmp_path / "1-1.campaign.replay"
    text = 'game = "crystal"\nsteps = [{bot = "bot.py"}, {next = true}, {bot = "bot.py"}]'
    arguments = {
        "bot": ("crystal", "--campaign", "--bot", bot, "--record", tmp_path),
        "script": (write(tmp_path / "a.toml", text), "--record", path),
    }
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = run(command, *arguments[command])
    finally:
        signal.signal(signal.SIGINT, earlier)
    first, second = verified(path)["levels"]
    assert (result.exit_code, first["status"], second["ticks"]) == (130, "won", 9)
    assert ("Stopped after 0 of 1 run" in result.stderr) == (command == "bot")


def test_leaving_a_watched_campaign_keeps_it_as_far_as_it_got(tmp_path):
    file = find_bot("crystal", str(bot_that_stops_in_1_2(tmp_path, "time.sleep(120)")))
    bot = IsolatedBot(BatchSettings(file, RunLimits(campaign=True), recording=True))
    results = BatchResults(plan_runs("crystal", [], range(1), None, None), tmp_path)
    viewer = BotViewer(InProcessPlayer(tmp_path).shell, bot, results)
    eventually(lambda: "next_level" in bot.actions(), "the second level")
    viewer.close()
    bot.close()
    assert [row["status"] for row in results.rows()] == ["playing"] and not results.finished
    assert len(verified(tmp_path / "1-1.replay")["levels"]) == 2


def test_a_campaign_ends_with_its_last_level():
    recorder = textquest.Recorder(load_kit("tactics").begin(installed_setup("tactics", "farina10")))
    play_run(recorder, lambda _: SolutionBot(), RunLimits(campaign=True), [], lambda _: None)
    assert (recorder.run.status, recorder.run.can_go_on) == ("won", False)


@pytest.mark.parametrize("retries", [0, 2])
def test_a_lost_quest_is_tried_again_by_way_of_town(tmp_path, retries):
    recorder, made = (
        textquest.Recorder(textquest.new_game("tactics", "garth10", party="Duo_UN")),
        [],
    )
    limits = RunLimits(campaign=True, retries=retries, max_steps=200)
    play_run(
        recorder, lambda n: made.append(n) or PassiveShopper(), limits, ["to_town"], lambda _: None
    )
    textquest.save_replay(recorder, path := tmp_path / "a.replay")
    actions = textquest.load_replay(path).actions
    assert made == [*range(retries + 1)] and actions.count("buy 0 dagger") == retries + 1
    assert (verified(path)["status"], verified(path)["ticks"]) == ("lost", actions.count("end"))
    assert [action for _, action in textquest.load_replay(path)] == ["end"] * actions.count("end")


class RightWalker:
    def act(self, game):
        return "right"


def test_a_death_is_retried_until_the_retries_run_out(tmp_path):
    recorder = textquest.Recorder(start(tmp_path, ZOO, LAIR))
    recorder.game.world.hero.hearts = 1
    play_run(recorder, lambda _: RightWalker(), RunLimits(True, 2, 9000), [], lambda _: None)
    assert (recorder.game.status, recorder.game.deaths) == ("lost", 2)


def test_an_endless_run_has_one_life_and_goes_down_from_its_depth(tmp_path):
    options = "--depth", 9, "--bot", "random", "--record", tmp_path, "--campaign"
    (row,) = json_output("bot", "dungeon", *options, "--max-steps", 9000)
    (path,) = tmp_path.iterdir()
    assert (row["level"], row["depth"], row["status"]) == ("endless", 9, "lost")
    assert "retry" not in read_replay(path).actions() and verified(path)["levels"] == row["levels"]
    assert len(textquest.load_replay(path).start().observe()["inventory"]) > 3


def test_the_endless_mode_goes_on_past_its_first_stairs():
    options = "--level", "endless", "--bot", "hasty", "--max-steps", 1500
    (row,) = json_output("bot", "dungeon", *options)
    assert row["depth"] == len(row["levels"]) > 1 and row["status"] == "playing"


def test_a_password_or_a_date_chooses_the_start(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    password = load_kit("crystal").password(Setup("crystal", "2-1", 0, "hard"))
    brief = "--bot", "random", "--max-steps", 1
    (row,) = json_output("bot", "crystal", "--password", password, *brief)
    assert [level["level"] for level in row["levels"]] == [row["level"]] == ["2-1"]
    assert json_output("bot", "dungeon", "--daily", *brief)[0]["seed"] == 20270109


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("crystal --daily", "crystal has no endless mode"),
        ("dungeon --daily 2999-01-01", "still to come"),
        ("dungeon --daily yesterday", "is not a date"),
        ("dungeon --daily --runs 2", "one seed"),
        ("dungeon --depth 2 --level 3", "endless mode alone"),
        ("dungeon --retries 1", "goes with --campaign"),
        ("crystal --password x --level 1-1", "can't go with"),
    ],
)
def test_options_that_contradict_each_other_are_refused(options, message):
    result = run("bot", *options.split())
    assert result.exit_code == 2 and message in result.stderr

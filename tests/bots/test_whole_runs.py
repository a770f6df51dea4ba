"""Runs that go on through retries, towns and levels, each as one replay."""

import json
import os
import signal

import pytest

import textquest
import textquest.bots
from tests.bots.faulty_bots import wait_for
from tests.support.commands import ROOT, run
from tests.support.in_process import InProcessPlayer
from tests.support.samples import LAIR, ZOO, solution, start, write
from textquest.app.replay.bot_viewer import BotViewer
from textquest.app.replay.frames import load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.bots.batch import BatchSettings, find_bot, plan_runs
from textquest.bots.batch_results import BatchResults
from textquest.bots.isolated_bot import IsolatedBot
from textquest.bots.whole_run import RunLimits, play_run
from textquest.core.game import Content, Setup
from textquest.games import load_frontend, load_kit
from textquest.games.dungeon.endless import daily
from textquest.replays import make_replay
from textquest.store.replay_files import read_replay
from textquest.term.terminal_events import TerminalEvent


def won(game, level):
    recorder = textquest.Recorder(load_kit(game).begin(installed(game, level)))
    recorder.play_all(solution(game, level).actions)
    return recorder


def installed(game, level):
    return solution(game, level).start().setup._replace(content=None)


def verdict(path):
    result = run("replay", path, "--verify", "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


class Follower:
    """A bot that plays a level's recorded win."""

    def act(self, game):
        if not game.tick:
            self.actions = solution(game.setup.game, game.setup.level).actions
        return self.actions[game.tick]


class Quitter:
    """A tactics bot that buys a dagger, and then lets the enemy win."""

    def shop(self, town):
        town.step("buy 0 dagger")

    def act(self, game):
        return "end"


def test_a_campaign_carries_its_score_and_stops_at_its_limit_of_steps():
    recorder, first = textquest.Recorder(textquest.new_game("crystal")), won("crystal", "1-1")
    limits = RunLimits(campaign=True, max_steps=first.steps + 11)
    play_run(recorder, lambda _: Follower(), limits, [], lambda _: None)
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
    limits = RunLimits(campaign=True, max_steps=won("crystal", "1-1").steps)
    play_run(recorder, lambda _: Follower(), limits, [], lambda _: None)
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
    ctrl_c = f"os.kill({os.getpid()}, signal.SIGINT); time.sleep(15)"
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
    first, second = verdict(path)["levels"]
    assert (result.exit_code, first["status"], second["ticks"]) == (130, "won", 9)
    assert ("Stopped after 0 of 1 run" in result.stderr) == (command == "bot")


def test_leaving_a_watched_campaign_keeps_it_as_far_as_it_got(tmp_path):
    file = find_bot("crystal", str(bot_that_stops_in_1_2(tmp_path, "time.sleep(15)")))
    bot = IsolatedBot(BatchSettings(file, RunLimits(campaign=True), recording=True))
    results = BatchResults(plan_runs("crystal", [], range(1), None, None), tmp_path)
    viewer = BotViewer(InProcessPlayer(tmp_path).shell, bot, results)
    wait_for(lambda: "next_level" in bot.actions(), "the second level")
    viewer.close()
    bot.close()
    assert [row["status"] for row in results.rows()] == ["playing"] and not results.finished
    assert len(verdict(tmp_path / "1-1.replay")["levels"]) == 2


def test_gold_that_was_lost_with_the_party_is_not_in_the_score():
    recorder = textquest.Recorder(textquest.new_game("tactics"))
    recorder.game.field.gathered, recorder.game.status = 50, "lost"
    recorder.play_all(["next_level", "next_level"])
    assert recorder.run.report()["score"] == 0


def test_a_clone_from_an_earlier_level_is_refused_and_no_step_is_lost():
    recorder = won("crystal", "1-1")
    recorder.play_all(["next_level", *["right"] * 9])
    before = recorder.replay()
    with pytest.raises(textquest.TextquestError, match="rewind"):
        recorder.game = recorder.first.clone()
    assert recorder.replay() == before


@pytest.mark.parametrize("after_a_win", [False, True])
def test_taking_over_in_town_sets_out_with_what_was_bought(tmp_path, after_a_win):
    recorder = won("tactics", "farina01")
    if not after_a_win:
        recorder = textquest.Recorder(textquest.new_game("tactics", party="War_UN"))
    recorder.play_all(["next_level" if after_a_win else "to_town", "buy 0 dagger"])
    frames = load_frames(tmp_path, make_replay(recorder))
    frames.seek(frames.length)
    recorder.next_level()
    assert frames.game_to_take_over().observe() == recorder.game.observe()
    assert "in town" in frames.caption()


def test_a_campaign_ends_with_its_last_level():
    recorder = textquest.Recorder(load_kit("tactics").begin(installed("tactics", "farina10")))
    play_run(recorder, lambda _: Follower(), RunLimits(campaign=True), [], lambda _: None)
    assert (recorder.run.status, recorder.run.can_go_on) == ("won", False)


@pytest.mark.parametrize("retries", [0, 2])
def test_a_lost_quest_is_tried_again_by_way_of_town(tmp_path, retries):
    recorder, made = (
        textquest.Recorder(textquest.new_game("tactics", "garth10", party="Duo_UN")),
        [],
    )
    limits = RunLimits(campaign=True, retries=retries, max_steps=200)
    play_run(recorder, lambda n: made.append(n) or Quitter(), limits, ["to_town"], lambda _: None)
    textquest.save_replay(recorder, path := tmp_path / "a.replay")
    actions = textquest.load_replay(path).actions
    assert made == [*range(retries + 1)] and actions.count("buy 0 dagger") == retries + 1
    assert (verdict(path)["status"], verdict(path)["ticks"]) == ("lost", actions.count("end"))
    assert [action for _, action in textquest.load_replay(path)] == ["end"] * actions.count("end")


class Victim:
    def act(self, game):
        return "right"


def test_a_death_is_retried_until_the_retries_run_out(tmp_path):
    recorder = textquest.Recorder(start(tmp_path, ZOO, LAIR))
    recorder.game.world.hero.hearts = 1
    play_run(recorder, lambda _: Victim(), RunLimits(True, 2, 9000), [], lambda _: None)
    assert (recorder.game.status, recorder.game.deaths) == ("lost", 2)


def test_an_endless_run_has_one_life_and_goes_down_from_its_depth(tmp_path):
    options = "--depth", 9, "--bot", "random", "--record", tmp_path, "--campaign", "--json"
    (row,) = json.loads(run("bot", "dungeon", *options, "--max-steps", 9000).stdout)
    (path,) = tmp_path.iterdir()
    assert (row["level"], row["depth"], row["status"]) == ("endless", 9, "lost")
    assert "retry" not in read_replay(path).actions() and verdict(path)["levels"] == row["levels"]
    assert len(textquest.load_replay(path).start().observe()["inventory"]) > 3


def test_the_endless_mode_goes_on_past_its_first_stairs():
    options = "--level", "endless", "--bot", "hasty", "--max-steps", 1500, "--json"
    (row,) = json.loads(run("bot", "dungeon", *options).stdout)
    assert row["depth"] == len(row["levels"]) > 1 and row["status"] == "playing"


def test_a_password_or_a_date_chooses_the_start(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-09")
    password = load_kit("crystal").password(Setup("crystal", "2-1", 0, "hard"))
    brief = "--bot", "random", "--max-steps", 1, "--json"
    (row,) = json.loads(run("bot", "crystal", "--password", password, *brief).stdout)
    assert [level["level"] for level in row["levels"]] == [row["level"]] == ["2-1"]
    assert json.loads(run("bot", "dungeon", "--daily", *brief).stdout)[0]["seed"] == 20270109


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


def test_a_run_on_an_old_release_goes_on_through_its_old_town(tmp_path):
    old = textquest.load_replay(ROOT / "saves/formats/v1/replays/tactics/farina01.replay")
    recorder = textquest.Recorder(old.start())
    recorder.play_all([*old.actions, "next_level", "next_level", "end"])
    assert (recorder.game.setup.level, recorder.game.setup.content) == ("farina02", Content(1))
    textquest.save_replay(recorder, tmp_path / "a.replay")
    assert verdict(tmp_path / "a.replay")["digest"] == recorder.game.digest()


def test_a_replay_carries_every_changed_level_that_it_played(monkeypatch):
    recorder = won("crystal", "1-1")
    monkeypatch.setattr("textquest.store.releases.latest_release", lambda game: 0)
    recorder.next_level()
    maps = [name for name, _ in make_replay(recorder).setup.content.files if "maps/" in name]
    assert maps == ["maps/1-1.toml", "maps/1-2.toml"]


@pytest.mark.parametrize("back", [0, 1, 3, 4, 5, 6, 400, "all"])
def test_a_rewind_leaves_the_recording_of_a_shorter_run(back):
    entries = [*solution("crystal", "1-1").actions, "next_level", "right", "retry", "left", "left"]
    back = len(entries) if back == "all" else back
    whole, shorter = (textquest.Recorder(textquest.new_game("crystal")) for _ in range(2))
    whole.play_all(entries)
    shorter.play_all(entries[: len(entries) - back])
    assert whole.rewind(back).digest() == shorter.game.digest()
    assert whole.replay() == shorter.replay() and whole.run.report() == shorter.run.report()
    with pytest.raises(textquest.TextquestError, match="the steps recorded"):
        whole.rewind(len(entries) + 1)


def test_a_loaded_replay_gives_the_game_before_each_action():
    pairs = list(solution("crystal", "1-1"))
    assert [game.tick for game, _ in pairs] == [*range(len(pairs))]
    game, action = pairs[-1]
    game.step(action)
    assert game.status == "won"


@pytest.mark.parametrize("name", ["crystal", "dungeon", "tactics"])
def test_a_saved_game_plays_on_alike_and_replaces_only_a_save(tmp_path, name):
    game = textquest.bots.play(textquest.new_game(name), textquest.bots.RandomBot(), 9).game
    textquest.save_game(game, path := tmp_path / "a.save")
    loaded = textquest.load_game(path)
    for each in (game, loaded):
        textquest.bots.play(each, textquest.bots.RandomBot(), 9)
    assert loaded.digest() == game.digest() and run("check", path).exit_code == 0
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(textquest.TextquestError, match="would be lost"):
        textquest.save_game(game, notes)


def test_the_viewer_seeks_by_level_shows_the_input_and_lets_you_take_over(tmp_path):
    recorder = won("crystal", "1-1")
    recorder.play_all(["next_level", *["right"] * 90])
    player = InProcessPlayer(tmp_path)
    player.open(ReplayViewer(player.shell, load_frames(tmp_path, make_replay(recorder)), False))
    player.press("space", "]", ".", ".")
    assert " 1-2 · tick 2 · input: right " in player.text
    player.press("t")
    assert player.game.setup.level == "1-2" and 2 < player.game.tick < 20
    player.press("esc", "esc", "[")
    assert " 1-1 · tick 0 " in player.text


def recording(folder, game):
    player = InProcessPlayer(folder / "saves")
    load_frontend(game).open_practice(player.shell, game, folder / "a.replay")
    player.tell(TerminalEvent.RESIZED)
    return player


def test_a_persons_recording_goes_on_to_the_next_level(tmp_path):
    recorder = won("crystal", "1-1")
    last = solution("crystal", "1-1").actions[-1]
    player = recording(tmp_path, recorder.rewind(1))
    player.shell.stack[-1].step(last)
    player.watch(1.5)
    player.press("enter", "right")
    played = player.game
    player.quit()
    assert verdict(tmp_path / "a.replay")["digest"] == played.digest()
    assert played.setup.level == "1-2"


def test_a_persons_recording_holds_the_shopping_that_wasnt_undone(tmp_path):
    recorder = won("tactics", "farina01")
    last = solution("tactics", "farina01").actions[-1]
    player = recording(tmp_path, recorder.rewind(1))
    player.shell.stack[-1].controller.play(last)
    player.watch(8)
    player.press("enter")
    assert "Play the quest" in player.text and "Change quest" not in player.text
    town = player.shell.stack[-1]
    town._town_session.run("", "buy 0 dagger")
    town._town_session.run("", "buy 1 dagger")
    town._town_session.undo()
    town.open_battle(battle := town._campaign.set_out())
    player.quit()
    actions = textquest.load_replay(tmp_path / "a.replay").actions
    assert actions == [last, "next_level", "buy 0 dagger", "next_level"]
    assert verdict(tmp_path / "a.replay")["digest"] == battle.digest()


def test_a_replay_is_not_called_a_damaged_save():
    with pytest.raises(textquest.TextquestError, match="`load_replay` reads it"):
        textquest.load_game(ROOT / "levels/crystal/solutions/1-1.replay")

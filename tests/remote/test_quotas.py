"""The server's bounds on disk and CPU."""

import time
from concurrent import futures

import pytest

import textquest
from tests.remote.loopback_server import fill
from tests.support.commands import python
from tests.support.in_process import InProcessPlayer
from tests.support.waiting import PATIENCE, eventually
from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.disk_quota import DiskQuota
from textquest.ui.background_jobs import WAITING, ProgressPopup


@pytest.fixture
def quota(tmp_path):
    fill(tmp_path / "players" / "old", 1_000_000)
    return DiskQuota(tmp_path, 10_000_000)


def test_new_players_are_refused_then_new_files_then_games_in_progress(quota, tmp_path):
    old = tmp_path / "players" / "old"
    admitted = [quota.reserve(tmp_path / "guests" / str(number), 1) for number in range(40)]
    assert admitted == [250_000] * 27 + [0] * 13
    assert quota.reserve(old, 2_000_000) == 2_000_000
    assert quota.reserve(old, 3_000_000) == 2_000_000
    assert quota.reserve(old, 3_000_000, essential=True) == 3_000_000
    assert quota.reserve(old, 4_000_000, essential=True) == 3_000_000
    assert quota.used <= 10_000_000


def test_what_a_player_did_not_use_is_given_back_and_the_servers_files_count(quota, tmp_path):
    old, before = tmp_path / "players" / "old", quota.used
    quota.reserve(old, 5_000_000)
    quota.recount(old)
    assert quota.used == before
    fill(tmp_path, 7_000_000)
    assert not quota.reserve(tmp_path / "players" / "new", 1)


def test_a_second_server_on_one_folder_is_refused(server):
    done = python("-m", "textquest", "serve", "--port", "0", "--saves", server.home.parent)
    assert done.returncode and "another server is using" in done.stderr


def test_work_is_held_to_its_share_of_a_core_however_many_share_it():
    now = 0.0
    allowance = CpuAllowance(0.5, lambda: now)
    now = 1000.0  # A long rest earns no more than the burst.
    assert allowance.delay(5) == 0
    assert [allowance.delay(1) for _ in range(4)] == [0, 0, 1, 3]
    began = now
    for _ in range(1000):
        now += 0.1
        now += allowance.delay(0.1)
    assert 0.47 < 100 / (now - began) <= 0.5


def test_a_job_pays_for_its_time_waits_when_told_and_can_be_cancelled_meanwhile(tmp_path):
    player, charged, steps = InProcessPlayer(tmp_path), [], []
    player.shell.job_delay = lambda used: charged.append(used) or 3600 * (sum(charged) >= 0.1)

    def task(report):
        while time.thread_time() < 1:
            report(0, "Thinking")
        steps.append("finished")

    player.shell.push(box := ProgressPopup(player.shell, "A bot", task, print))
    eventually(lambda: box.job.message == WAITING or steps, "paused")
    assert sum(charged) >= 0.1 and not box.job.done()
    player.shell.pop()
    assert futures.wait([box.job], PATIENCE).done and not steps and sum(charged) < 0.5


def test_one_long_move_on_a_large_level_is_charged_paused_and_cancelled(tmp_path):
    player, charged, steps = InProcessPlayer(tmp_path), [], []
    player.shell.job_delay = lambda used: charged.append(used) or 3600 * (sum(charged) >= 0.1)

    def one_long_move(report):
        game = textquest.new_game("crystal")
        while time.thread_time() < 2:
            game.clone().step("right")
        steps.append("finished")

    player.shell.push(
        box := ProgressPopup(player.shell, "A bot", one_long_move, print, cells=10**6)
    )
    eventually(lambda: box.job.message or steps, "paused")
    player.watch(0.1)
    assert player.sees("Waiting for this server's other bots")
    player.shell.pop()
    assert futures.wait([box.job], PATIENCE).done and not steps and sum(charged) < 1

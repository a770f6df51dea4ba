"""The log that replays a run from its start, however often it was saved and resumed."""

from tests.games.dungeon.player import continuing
from tests.games.dungeon.scenes import solution
from tests.games.real_time import play_out
from tests.support.in_process import InProcessPlayer
from textquest.core import replay
from textquest.games.dungeon.kit import KIT
from textquest.playback import play_to_end
from textquest.replays import start_run


def session_of(player):
    return next(scene.session for scene in player.shell.stack if scene.real_time)


def test_a_log_replays_a_run_through_saves_levels_and_a_retry_that_was_given_up(tmp_path):
    win = solution("chain", "1.replay")
    player = continuing(tmp_path, KIT.begin(win.setup))
    player.shell.stack[-1].begin(win.setup)
    play_out(player, win.actions())
    player.press("r", "right")
    player.quit()

    (player := InProcessPlayer(tmp_path)).choose("Continue")
    player.choose("Back to your win")
    player.watch(1)
    player.press("enter", "enter", "down")
    player.watch(1.5)
    session = session_of(player)
    assert session.game.setup.level == "2" and session.game.tick > 30

    written = replay.loads("", replay.dumps(session.log.replay(KIT, session.game)))
    play_to_end(run := start_run(KIT, "", written), written)
    assert [result.level for result in run.results()] == ["1", "2"]
    assert run.game.digest() == session.game.digest()

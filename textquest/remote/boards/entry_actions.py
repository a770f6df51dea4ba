"""What can be done with a board's entry: watching it, racing its ghost, and playing its seed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textquest.app.replay.frames import SimulatedFrames
from textquest.app.replay.viewer import ReplayViewer
from textquest.core.game import Content, Setup
from textquest.core.pack import Pack
from textquest.core.replay import Replay
from textquest.games import load_frontend
from textquest.play.board_rules import Board, BoardRules
from textquest.play.endless_start import open_endless_run
from textquest.play.race.race import RaceStart
from textquest.play.race.recorded_rivals import race_replays
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.remote.boards.records import Entry, StoredReplay, rules_of
from textquest.remote.player.hosted_shell import HostedShell
from textquest.replays import start_replay
from textquest.store.scores import DAILY
from textquest.ui.dialog import showing_errors
from textquest.ui.menu import Item

FILE = "the replay"


def entry_items(
    shell: HostedShell, board: Board, pack: Pack | None, entry: Entry, current: bool, today: bool
) -> list[Item]:
    """Return an entry's actions. A board is `current` unless its level has since changed."""
    rules, frontend, items = rules_of(board.game), load_frontend(board.game), []

    def with_replay(action: Callable[[Replay], object]) -> Callable[[], None]:
        def fetch_and_act() -> None:
            with showing_errors(shell, "Can't open this run"):
                action(shell.server.ask(StoredReplay, "boards.replay", entry.id).whole())

        return fetch_and_act

    def watch(replay: Replay) -> None:
        # The server has verified the run, so it isn't played through before it is shown.
        frames = SimulatedFrames(frontend, start_replay(rules.kit, FILE, replay))
        frames.extend(list(replay.actions()))
        shell.push(ReplayViewer(shell, frames, leave_at_end=False))

    def race(replay: Replay) -> None:
        assert isinstance(frontend, RealTimeFrontend)
        game = start_replay(rules.kit, FILE, replay)
        if current:
            carry = {key: value for key, value in game.setup.carry.items() if key != "score"}
            game = rules.kit.begin(game.setup._replace(carry=carry, content=Content.of(pack)))
        start = RaceStart(frontend, rules, game, saved=current)
        race_replays(shell, start, [(entry.ghost_name, replay)])

    def practise(replay: Replay) -> None:
        frontend.open_practice(shell, start_replay(rules.kit, FILE, replay), None)

    today = today or entry.withheld
    if entry.has_replay and not entry.withheld:
        items.append(Item("Watch the replay", with_replay(watch)))
    if board.level in (DAILY, *rules.seeded_modes) and not rules.by_level:
        play = partial(play_endless, shell, rules, int(entry.seed), daily=today)
        items.append(Item("Play today's run" if today else "Play this seed", play))
    elif entry.has_replay and rules.can_race_levels:
        items.append(Item("Race this ghost", with_replay(race)))
    elif entry.has_replay and rules.by_level:
        note = "Practise with the same party and the same dice."
        items.append(Item("Play this seed", with_replay(practise), note=note))
    return items


def play_endless(shell: HostedShell, rules: BoardRules[Any], seed: int, daily: bool) -> None:
    """Start an endless run on a seed, or today's daily run, unless one is saved under way."""
    kit, frontend = rules.kit, load_frontend(rules.kit.name)
    assert isinstance(frontend, RealTimeFrontend)
    setup = Setup(kit.name, kit.generated_ids[0], seed)
    setup = kit.endless_setup(setup, None, "" if daily else None)
    open_endless_run(shell, frontend, setup, chosen_seed=not daily)

"""Playing a submitted run again, on the server's own levels and tables. The worker does this."""

from collections.abc import Callable
from typing import NamedTuple

from textquest.core.errors import BadRequest, IllegalAction, match_name
from textquest.core.game import Content
from textquest.core.pack import PackFiles, parse_pack
from textquest.core.replay import NEXT_LEVEL, SEEDS, TO_TOWN
from textquest.play.board_rules import Outcome, RunFacts
from textquest.play.run_log import RunLog
from textquest.playthrough import Playthrough
from textquest.remote.boards.records import StoredReplay, rules_of
from textquest.store.leaderboard import Submission

DEPARTS = "it plays out differently on this server's levels, which may have changed since it began"


class DailyTry(NamedTuple):
    """A player's one scored try on a day, and the state in which it was last entered, if ever."""

    day: str = ""
    steps: int = 0
    digest: str = ""


class VerifiedRun(NamedTuple):
    outcome: Outcome
    seed: str
    steps: int
    replay: StoredReplay


def verify(
    on_step: Callable[[], None], run: Submission, pack_files: dict[str, str], tried: DailyTry
) -> VerifiedRun:
    """Return what a run's inputs come to, or raise the reason that it can't be entered."""
    rules = rules_of(run.game)
    kit, pack = rules.kit, parse_pack(PackFiles("its pack", pack_files)) if pack_files else None
    claimed = RunLog.unpack(run.log, kit.name, Content.of(pack))
    setup = claimed.setup._replace(
        level=match_name("level", claimed.setup.level, pack.levels if pack else kit.built_in_ids()),
        difficulty=match_name("difficulty", claimed.setup.difficulty, kit.difficulties),
    )
    if not SEEDS[0] <= setup.seed <= SEEDS[1]:
        raise BadRequest("its seed is out of range")
    if rules.by_level and {NEXT_LEVEL, TO_TOWN}.intersection(claimed.entries):
        raise BadRequest("it goes beyond one level")
    first = kit.begin(setup)
    played, log = Playthrough(kit, first.clone()), RunLog(first.setup)
    # A try that was entered at a win may be entered again, but only by playing on from there.
    continues_try = not tried.digest
    for steps, entry in enumerate(claimed.entries, 1):
        on_step()
        try:
            played.play(entry)
        except IllegalAction:
            raise BadRequest(DEPARTS) from None
        log.add(entry, played.game)
        continues_try |= steps == tried.steps and played.game.digest() == tried.digest
    if played.game.digest() != run.digest:
        raise BadRequest(DEPARTS)
    outcome = rules.outcome(
        first, played.game, RunFacts(run.chosen_seed, tried.day * continues_try)
    )
    if outcome.board:
        outcome = outcome._replace(board=outcome.board._replace(assisted=run.assisted))
    replay = StoredReplay.of(log.replay(kit, played.game))
    return VerifiedRun(outcome, str(setup.seed), len(log.entries), replay)

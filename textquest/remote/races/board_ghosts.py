"""The race of a player who is alone, against the best runs on the boards."""

from textquest.core import replay
from textquest.core.replay import Replay
from textquest.core.rng import fresh_seed
from textquest.play.race.recorded_rivals import race_replays
from textquest.remote.boards.records import Entry, Page, StoredReplay, rules_of
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.races.live_race import race_start
from textquest.remote.races.records import Course
from textquest.store.built_in_content import built_in_path, read_built_in
from textquest.store.replay_files import SUFFIX

BEST_GHOSTS = 3  # The player's own best run races too.
BOT = "the bot"


def race_board_ghosts(shell: HostedShell, course: Course) -> None:
    """Race the board's best, or the bot if it has none. Endless ghosts must share one seed."""
    entries = _entries(shell, course)
    seed = int(course.seed or (entries[0].seed if entries and course.depths else fresh_seed()))
    entries = [entry for entry in entries if not course.depths or entry.seed == str(seed)]
    chosen = [entry for at, entry in enumerate(entries) if at < BEST_GHOSTS or entry.own]
    ghosts = [
        (entry.ghost_name, shell.server.ask(StoredReplay, "boards.replay", entry.id).whole())
        for entry in chosen
    ]
    race_replays(shell, race_start(course, seed), ghosts or _bot_ghosts(course))


def _entries(shell: HostedShell, course: Course) -> list[Entry]:
    rules, entries = rules_of(course.game), dict[int, Entry]()
    if course.depths:
        boards = [rules.usual_boards(None, mode)[0] for mode in rules.seeded_modes]
    else:
        boards = [rules.board_of(rules.kit.begin(course.setup(0)), course.difficulty)]
    for board in boards:
        page = shell.server.ask(Page, "boards.page", board, 0)
        entries |= {entry.id: entry for entry in (*page.entries, page.own) if entry}
    return [entry for entry in entries.values() if entry.has_replay and not entry.withheld]


def _bot_ghosts(course: Course) -> list[tuple[str, Replay]]:
    for name in (f"{course.level}.{course.difficulty}", course.level):
        if built_in_path(*(route := (course.game, "solutions", name + SUFFIX))).is_file():
            return [(BOT, replay.loads(*read_built_in(*route)).on_installed_content())]
    return []

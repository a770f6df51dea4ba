"""Fuzzes the SQLite files. Each trial returns the message that refused one, or None."""

import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

from click.testing import CliRunner

from textquest import cli
from textquest.chargen.roster import Roster
from textquest.core.errors import BadFile
from textquest.store.scores import Score, add_score, best_scores

from .damaged_files import ROOT
from .file_guard import guarded_folder
from .mutations import damaged
from .trial_server import require_plain_text
from .trials import require

SAMPLES = ROOT / "saves/formats"
SCORE = Score("dungeon", "Endless", "1", 10**9, 1, 30, "fell", "2026-01-31", "0")
ADMIN_COMMANDS = ("players", "bans", "reports", "scores", "shelf")


def scores(rng: Random) -> str | None:
    with guarded_folder() as saves:
        _damage(saves / "scores.sqlite", _sample("scores.sqlite", rng), rng)
        refusal = _refusal(saves, "check", str(saves / "scores.sqlite"))
        try:
            add_score(saves, SCORE)
        except BadFile as error:  # The damage may look like a later version, or a locked file.
            return str(error)
        require(SCORE in best_scores(saves), "a score was lost")
    return refusal


def roster(rng: Random) -> str | None:
    with guarded_folder() as saves:
        shutil.copytree(SAMPLES / "v1/player/chargen/characters", Roster(saves).folder)
        files, index = (
            {each.path for each in Roster(saves).search()},
            saves / "chargen/roster.sqlite",
        )
        _damage(index, index, rng)
        refusal = _refusal(saves, "check", str(index))
        found = {each.path for each in Roster(saves).search()}
        require(found == files, "a character is missing from the roster", files, found)
        require(not _refusal(saves, "chargen", "roster", "S>1"), "a search failed")
    return refusal


def server(rng: Random) -> str | None:
    with guarded_folder() as saves:
        (saves / "server").mkdir()
        (saves / "server/host_key").touch()
        _damage(path := saves / "server/server.sqlite", _sample("server.sqlite", rng), rng)
        refusal = _refusal(saves, "check", str(path))
        return _refusal(saves, "admin", rng.choice(ADMIN_COMMANDS)) or refusal


def _sample(name: str, rng: Random) -> Path:
    return rng.choice(sorted(SAMPLES.rglob(name)))


def _damage(path: Path, original: Path, rng: Random) -> None:
    """Write a copy with a few bytes changed. Most bytes are zeros that nothing reads."""
    data = bytearray(original.read_bytes())
    for at in rng.sample([at for at, byte in enumerate(data) if byte], rng.choice((1, 1, 3, 20))):
        data[at] = rng.randrange(256)
    path.write_bytes(damaged(bytes(data), rng) if rng.random() < 0.1 else data)


def _refusal(saves: Path, *words: str) -> str | None:
    env = {"TEXTQUEST_SAVES": str(saves)}
    result = CliRunner().invoke(cli.textquest, words, env=env, catch_exceptions=False)
    require_plain_text(result.output, words[0])
    return result.stderr if result.exit_code else None


TRIALS: dict[str, Callable[[Random], str | None]] = {
    f"{trial.__name__} database": trial for trial in (scores, roster, server)
}

"""Fuzzes the command line, by changing one word of a command that works."""

import os
import shlex
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from random import Random
from unittest.mock import patch

from click.testing import CliRunner

from textquest import cli
from textquest.remote.accounts.key_text import fingerprint

from .damaged_files import ROOT
from .file_guard import guarded_folder
from .mutations import damaged, mutated_text
from .trial_server import require_plain_text
from .trials import require

TRIES = 3  # Each trial runs this many commands, in one folder.
LONGEST_QUOTED = 50  # An error may quote an argument whole, so a longer one may make it long.
ODD_WORDS = ("", "-", "0", "-1", "nan", "inf", "1e400", "9" * 30, "\udcff")
SCORES = "St=12 D=11 A=10 I=9 W=8 E=7 Em=6 C=15 Ap=14"
# These are only parsed, because they would listen, connect or start processes.
NEVER_RUN = ("serve", "bot")
SAMPLES = {
    "admin": (
        *("ban bob --reason Rude", "ban 10.0.0.0/8", "ban fe80::1%eth0", "ban 49915e0d"),
        *(f"ban {fingerprint('ab' * 32)}", "unban bob", "bans", "players --on"),
        *("remove-name bob --forbid", "reports --clear", "scores ann --most 5", "remove-score 1"),
        *("shelf corridors ann", "remove-entry m63kw"),
    ),
    "serve": ("--max-window 200x60", "--idle-minutes 1.5 --max-megabytes 20 --max-players 9"),
    "bot": ("dungeon --timeout 2.5 --runs 2 --depth 3 --seed 7",),
    "chargen": (
        f"factors S=13 {SCORES} --experience 40 --race elf",
        f"enter Ann S=17x4/31 {SCORES.replace(' ', 'x2 ')}x2 --event 'Luck: rich' --item Rope",
        "advance Ann --points 9 --raise S+2 --expertise 99 --buy Sword",
        *("sheet Ann", "roster 'S>9'"),
        *("npc --role thief --level 2 --seed 7", "tables --copy skills"),
    ),
    "pipe": (
        "crystal --level 1-2 --difficulty easy --seed 7 --fields status,tick --keys latch",
        *("dungeon --level endless --hero Knight", "tactics --party Duo_EQ --record run.replay"),
    ),
    "password": ("JJFH-KBMP --json", "JJFH-KBMP --pack wild-honey"),
    "levels": ("crystal --pack wild-honey", "tactics --own --saves saves"),
    "check": ("level.toml",),
    "replay": ("won.replay --to-script won.script",),
    "install": ("wild-honey.tqpack",),
    "uninstall": ("wild-honey --game crystal",),
    "help": ("admin",),
}
FILES = {
    "server/server.sqlite": "saves/formats/server-v2/server.sqlite",
    "wild-honey.tqpack": "saves/formats/v6/wild-honey.tqpack",
    "level.toml": "levels/crystal/maps/1-1.toml",
    "won.replay": "levels/crystal/solutions/1-1.replay",
}


def _changed(word: str, rng: Random) -> str:
    """Return a word as a shell might pass it: in any encoding, but with no null character."""
    garbled = os.fsdecode(damaged(word.encode(), rng))
    return rng.choice((mutated_text(word, rng), garbled, rng.choice(ODD_WORDS))).replace("\0", "")


def _trial(command: str, rng: Random) -> str | None:
    """Return the longest of the messages that refused the commands."""
    refusals = [""]
    with guarded_folder() as saves:
        (saves / "server").mkdir()
        (saves / "server/host_key").touch()
        for name, sample in FILES.items():
            shutil.copyfile(ROOT / sample, saves / name)
        for _ in range(TRIES):
            words = shlex.split(rng.choice(SAMPLES[command]))
            at = rng.choice([at for at, word in enumerate(words) if not word.startswith("--")])
            words[at] = _changed(words[at], rng) if rng.random() < 0.8 else words[at]
            try:
                refusal = _run(command, words, str(saves))
            except Exception as error:
                error.add_note(f"the arguments were {[word[:100] for word in words]!a}")
                raise
            if len(words[at]) <= LONGEST_QUOTED:
                refusals.append(refusal)
    return max(refusals, key=len) or None


def _run(name: str, words: list[str], saves: str) -> str:
    """Return the message that refused a command, or ""."""

    def require_numbers(**options: object) -> None:
        require(all(each == each for each in options.values()), "an option is not a number")

    command = import_module(f"textquest.cli.{name}").command
    with patch.object(command, "callback", require_numbers) if name in NEVER_RUN else nullcontext():
        env = {"TEXTQUEST_SAVES": saves}
        result = CliRunner().invoke(cli.textquest, [name, *words], env=env, catch_exceptions=False)
    require_plain_text(result.output.replace("\f", ""), name)  # A form feed separates sheets.
    return result.stderr.rpartition("Error: ")[2] if result.exit_code else ""


TRIALS: dict[str, Callable[[Random], str | None]] = {
    f"{name} command": partial(_trial, name) for name in SAMPLES
}

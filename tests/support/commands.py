"""Running the command line, and Python, without a terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from textquest.cli import textquest

ROOT = Path(__file__).parents[2]
TEXTQUEST = (sys.executable, "-m", "textquest")


def run(*arguments, env=None, stdin=None):
    """Run a textquest command in this process, which is quick. An exception fails the test."""
    ours = dict.fromkeys(name for name in os.environ if name.startswith("TEXTQUEST_"))
    return CliRunner().invoke(
        textquest, list(map(str, arguments)), stdin, env=ours | (env or {}), catch_exceptions=False
    )


def json_output(*arguments, status=0):
    """Run a command with `--json`, check its exit status, and return what it printed."""
    result = run(*arguments, "--json")
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout)


def verified(replay, status=0):
    """Return what `replay --verify` reports of a file."""
    return json_output("replay", replay, "--verify", status=status)


def python(*arguments, env=None, stdout=subprocess.PIPE):
    """Run Python with these arguments in a new process."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        timeout=60,
    )

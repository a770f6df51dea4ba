"""Fuzzes scripts. Each trial returns the message that refused or stopped a script, or None."""

from itertools import islice
from pathlib import Path
from random import Random

from textquest import Recorder
from textquest.bots.scripts.export import script_text
from textquest.bots.scripts.name_checks import check_names
from textquest.bots.scripts.runner import play_steps
from textquest.bots.scripts.script_file import read_script
from textquest.core.errors import BadFile
from textquest.core.replay import RETRY
from textquest.games import LISTINGS, load_kit
from textquest.replays import make_replay

from .file_guard import guarded_folder
from .fuzz_rules import along_solution, random_actions
from .mutations import mutated_toml
from .trials import require

MOST_ACTIONS = 3000  # A longer script is read, and not played.
SCRIPTS = (
    """\
game = "crystal"
level = "1-1"
difficulty = "hard"
seed = 3
[[steps]]
actions = "right*20, right+jump*4  # A comment.\\nwait*10"
expect = { status = "playing", hero.hearts = 10, hero.x = { min = 10, max = 90 } }
[[steps]]
retry = true
expect = { "actors.0.kind" = "x", actors.count = 0, hero.facing = [1, 0] }
""",
    """\
game = "dungeon"
level = "endless"
hero = "Sapper"
[[steps]]
actions = "bomb, left*9, attack, next"
expect = { depth = 1, inventory.0 = "dagger", password = false }
[[steps]]
bot = "expert"
ticks = 60
""",
    """\
game = "tactics"
level = "garth01"
party = "Duo_UN"
[[steps]]
town = true
[[steps]]
actions = "buy 0 dagger, hire arn, sell 0 dagger"
[[steps]]
outfit = true
[[steps]]
next = true
[[steps]]
actions = "end*2"
expect = { heroes.0.hp = { min = 1 }, level = "garth01" }
""",
    'password = "WBJ9-KMM3-1QEF"\n[[steps]]\nexpect = { tick = 0 }\n',
    'game = "dungeon"\npack = "low-tide"\nlevel = 2\n[[steps]]\nactions = "up*30"\n',
)


def scripts(rng: Random) -> str | None:
    text = rng.choice(SCRIPTS) if rng.random() < 0.85 else _exported(rng)[0]
    with guarded_folder() as folder:
        (path := folder / "run.toml").write_bytes(mutated_toml(text.encode(), rng))
        try:
            game, steps = script = read_script(path)
            if rng.random() < 0.3:  # The rest are played although a name is wrong.
                check_names(script)
        except BadFile as error:
            require(Path(error.file) == path, "a refusal doesn't name the script", error)
            return str(error)
        if sum(count for step in steps for *_, count in step.actions) > MOST_ACTIONS:
            return None
        # A bot would need a process of its own.
        failure = play_steps(Recorder(game), [step for step in steps if step.verb != "bot"], 1)
    require(not failure or failure.line, "a failure doesn't name its line", failure)
    return str(failure) if failure else None


def exported_scripts(rng: Random) -> str | None:
    """Check that the script made from a random run plays that run."""
    text, digest = _exported(rng)
    with guarded_folder() as folder:
        (path := folder / "run.toml").write_text(text, encoding="utf-8")
        game, steps = script = read_script(path)
        check_names(script)
        failure = play_steps(recorder := Recorder(game), steps, 1)
    require(not failure and recorder.game.digest() == digest, "a script strayed", failure, text)
    return None


def _exported(rng: Random) -> tuple[str, str]:
    """Return the script of some random play, and the digest at its end."""
    kit = load_kit(rng.choice([*LISTINGS]))
    game = along_solution(kit.name, rng.choice(kit.level_ids()[::5]), "normal", rng)
    recorder = Recorder(game := kit.begin(game.setup) if rng.random() < 0.5 else game)
    for action in islice(random_actions(game, rng), 8 if kit.has_town else 80):
        recorder.step(action)
    if not kit.has_town and rng.random() < 0.3:
        recorder.play(RETRY)
    return script_text(Path("run.replay"), make_replay(recorder)), recorder.game.digest()

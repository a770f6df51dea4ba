"""A field that is declared once is copied, digested and saved, in every game."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import Factory, define

import textquest
from textquest.core.state import Derived, Shared, State, Transient, added_values, as_plain_data

LEVELS = {"crystal": "1-2", "dungeon": "2", "tactics": "farina01"}

# This runs on a copy of the source in which every class of state has gained the field `probe`.
CHECK = """
import json, sys
import textquest
from textquest.core.state import added_fields
from textquest.games import load_kit

digests, changed = {}, set()
for name, level in json.loads(sys.argv[1]).items():
    kit, game = load_kit(name), textquest.new_game(name, level)
    digests[name] = game.digest()
    for path, record, _ in list(added_fields(game)):
        if (name, type(record).__name__) in changed:
            continue
        changed.add((name, type(record).__name__))
        digest = game.digest()
        record.probe = [7]
        assert game.digest() != digest, path
        assert game.clone().digest() == game.digest(), path
        saved = json.loads(json.dumps(kit.snapshot(game)))
        assert kit.restore("a save", saved).digest() == game.digest(), path
print(json.dumps([digests, sorted(changed)]))
"""


def add_probes(file):
    """Declare `probe` after the last field of each class of state in a source file."""
    lines = file.read_text().splitlines()
    for node in reversed(ast.parse(file.read_text()).body):
        if isinstance(node, ast.ClassDef) and "LAST_ORIGINAL_FIELD =" in ast.unparse(node):
            last = [line for line in node.body if isinstance(line, ast.AnnAssign)][-1]
            field = "__import__('attrs').field(factory=list, kw_only=True)"
            lines.insert(last.end_lineno, f"    probe: list[int] = {field}")
    file.write_text("\n".join(lines))


def test_a_new_field_is_copied_digested_and_saved_with_no_other_edit(tmp_path):
    package = tmp_path / "textquest"
    shutil.copytree(Path(textquest.__file__).parent, package)
    for file in package.glob("games/*/rules/*.py"):
        if "LAST_ORIGINAL_FIELD" in file.read_text():
            add_probes(file)
    command = [sys.executable, "-c", CHECK, json.dumps(LEVELS)]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    digests, changed = json.loads(run.stdout)
    assert digests == {game: textquest.new_game(game, LEVELS[game]).digest() for game in LEVELS}
    for game, record in [("crystal", "Hero"), ("crystal", "World"), ("dungeon", "World")]:
        assert [game, record] in changed
    assert len(changed) == 15


@define
class Part(State):
    size: int = 0


@define
class Whole(State):
    LAST_ORIGINAL_FIELD = "parts"

    parts: list[Part]
    spare: Part | None = None
    by_name: dict[str, Part] = Factory(dict)
    rows: tuple[list[int], ...] = ()
    table: Shared[list[int]] = Factory(list)
    cache: Derived[list[int]] = Factory(list)
    events: Transient[list[int]] = Factory(list)


@pytest.fixture
def whole():
    return Whole([Part(), Part(1)], Part(2), {"a": Part(3)}, ([4],), [5], [6], [7])


def test_a_copy_shares_only_what_is_marked(whole):
    copy = whole.copy()
    assert copy.table is whole.table and copy.cache is whole.cache and copy.events == []
    copy.parts[0].size = copy.spare.size = copy.by_name["a"].size = copy.rows[0][0] = 9
    assert whole == Whole([Part(), Part(1)], Part(2), {"a": Part(3)}, ([4],), [5], [6], [7])


def test_added_fields_count_only_when_they_are_stored_and_set(whole):
    assert list(added_values(whole)) == ["spare", "by_name", "rows", "table", "parts.1.size"]
    assert added_values(Whole([Part()], cache=[1], events=[1])) == {}


def test_digests_hold_no_class_names(whole):
    assert "Part" not in ascii(as_plain_data(added_values(whole)))


@pytest.mark.parametrize("added", [5, {"world.unknown": 1}])
@pytest.mark.parametrize("name", LEVELS)
def test_a_save_with_an_unknown_added_field_is_refused(name, added):
    kit = textquest.games.load_kit(name)
    saved = kit.snapshot(textquest.new_game(name, LEVELS[name]))
    saved.get("field", saved)["added"] = added
    with pytest.raises(textquest.TextquestError, match="damaged: a field is missing or wrong"):
        kit.restore("a save", saved)

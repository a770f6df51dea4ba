"""What a replay says about its content, and what happens when that is wrong."""

import random

import pytest

import textquest
from tests.support.commands import run
from tests.support.samples import STROLL, mash, start
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core import replay as replay_format
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Content, Setup
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.replays import make_replay
from textquest.store import releases

BAD_CELLS = ("", "0", "1", "-1", "1000", "99999999", "yes", "x", "Spike", "Dagger", "arrow")
BUSY_LEVELS = {"crystal": ("1-4", "5-4"), "dungeon": ("12", "endless"), "tactics": ("strang08",)}


def edited(game, name, old, new):
    """The first release's content, with one piece of one file replaced."""
    text = releases.files_of(game, Content(1))[name]
    assert old in text
    return Content(1, ((name, text.replace(old, new)),))


def written(tmp_path, game="crystal", **changes):
    replay = make_replay(mash(textquest.new_game(game), 5))
    replay = replay._replace(rules=changes.pop("rules", replay.rules))
    path = tmp_path / "run.replay"
    path.write_text(replay_format.dumps(replay._replace(setup=replay.setup._replace(**changes))))
    return path


@pytest.mark.parametrize("game", LISTINGS)
def test_a_replay_carries_only_the_files_that_it_needs_and_that_were_never_released(game):
    kit = load_kit(game)
    release, files, _ = make_replay(mash(kit.new_game(None, 0, "normal"), 5)).setup.content
    released = releases.files_of(game, Content(release))
    needed = {*releases.table_names(game, None), kit.level_file(kit.level_ids()[0])}
    changed = {n for n in needed if releases.read_content(game, n, None)[1] != released.get(n)}
    assert release == releases.latest_release(game) > 0
    assert {name for name, text in files if text} == changed


@pytest.mark.parametrize(
    ("changes", "line", "problem"),
    [
        ({"content": Content(999)}, 15, "a later version of Textquest; update"),
        (
            {"content": edited("crystal", "tables/monsters.csv", "patrol", "phase"), "rules": 999},
            3,
            "a later version of Textquest; update",
        ),
        (
            {"content": edited("crystal", "tables/monsters.csv", "patrol", "partol")},
            16,
            "tables/monsters.csv:6: unknown moves 'partol'",
        ),
        (
            {"content": Content(1, (("tables/spells.csv", ""),))},
            16,
            "spells.csv: this file is miss",
        ),
        (
            {"content": edited("crystal", "maps/1-1.toml", "@", " ")},
            16,
            "its level can't be loaded",
        ),
    ],
)
def test_content_that_cannot_be_used_is_refused_with_the_reason(tmp_path, changes, line, problem):
    result = run("replay", written(tmp_path, **changes), "--verify")
    assert result.exit_code == 1
    assert f"run.replay:{line}: " in result.output and problem in result.output


def test_a_run_is_drawn_and_ends_with_a_weapon_that_only_its_own_tables_have():
    content = edited("dungeon", "tables/weapons.csv", "Storm Rod", "Falchion")
    kit = load_kit("dungeon")
    game = kit.begin(Setup("dungeon", "1", content=content))
    hero = game.world.hero
    game.world.here.things[hero.x + 1, hero.y] = "Falchion"
    view = load_frontend(game).view(game)
    for _ in range(8):
        view.draw(Canvas(80, 24), game, Appearance())
        view.update(game, game.step("right"))
    assert "Falchion" in hero.gear
    game.status = "won"
    assert kit.password(kit.next_setup(game)) is None


@pytest.mark.parametrize(
    ("game", "level", "name", "old", "new"),
    [
        ("crystal", "1-4", "tables/tuning.csv", "boss_guard_ticks,30", "boss_guard_ticks,31"),
        ("dungeon", "endless", "tables/endless.toml", "base = 96", "base = 97"),
        ("tactics", "farina01", "quests/farina01.qst", '"Slime"', '"Serpent"'),
    ],
)
def test_the_content_id_follows_the_content_and_not_the_play(game, level, name, old, new):
    kit = load_kit(game)
    begun = kit.begin(Setup(game, level, 1, content=Content(1)))
    played = mash(kit.begin(Setup(game, level, 2, content=Content(1))), 20).game
    restored = kit.restore("a save", kit.snapshot(played), Content(1))
    other = kit.begin(Setup(game, level, 1, content=edited(game, name, old, new)))
    for campaign in (False, True):
        ids = [kit.content_id(each, campaign) for each in (begun, played, restored, other)]
        assert ids[0] == ids[1] == ids[2] != ids[3]


def test_the_content_id_of_a_players_level_changes_with_it(tmp_path):
    kit = load_kit("crystal")
    first = kit.content_id(start(tmp_path, STROLL))
    assert first != kit.content_id(start(tmp_path, STROLL.replace("@ ", " @")))


@pytest.mark.parametrize("game", LISTINGS)
def test_an_edited_table_is_checked_against_the_others(game):
    kit = load_kit(game)
    for name in kit.table_files():
        _, text = releases.read_content(game, f"tables/{name}", None)
        kit.check_table(name, "mine", text)
        with pytest.raises(BadFile, match=r"^mine:"):
            kit.check_table(name, "mine", "")


def damaged_table(game, rng):
    """The first release's content, with one value of one table replaced."""
    files = releases.files_of(game, Content(1))
    name = rng.choice(releases.table_names(game, Content(1)))
    lines = files[name].split("\n")
    row = rng.randrange(1, len(lines))
    separator = "," if name.endswith(".csv") else rng.choice((" ", '"'))
    cells = lines[row].split(separator)
    cells[rng.randrange(len(cells))] = rng.choice(BAD_CELLS)
    lines[row] = separator.join(cells) if rng.random() < 0.9 else ""
    return Content(1, ((name, "\n".join(lines)),))


@pytest.mark.parametrize("game", LISTINGS)
def test_damaged_tables_are_refused_or_play_without_a_crash(game):
    kit, rng, outcomes = load_kit(game), random.Random(1), set()
    for _ in range(12):
        setup = Setup(game, rng.choice(BUSY_LEVELS[game]), content=damaged_table(game, rng))
        try:
            started = kit.begin(setup)
        except TextquestError:
            outcomes.add("refused")
        else:
            textquest.render(mash(started, 10).game)
            outcomes.add("played")
    assert outcomes == {"refused", "played"}

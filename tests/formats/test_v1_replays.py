"""Replays that the first release wrote still play, step for step. See saves/formats/README.md."""

import hashlib
import json

import pytest

from tests.support.commands import ROOT
from textquest.app.replay.verification import verify
from textquest.core.game import Content
from textquest.games import LISTINGS, load_kit
from textquest.games.dungeon.endless.level_generator import generate_level
from textquest.games.tactics.places import read_place
from textquest.store.releases import files_of
from textquest.store.replay_files import read_replay

FROZEN = ROOT / "saves/formats/v1/replays"
REPLAYS = sorted(path.relative_to(FROZEN).as_posix() for path in FROZEN.rglob("*.replay"))
GENERATED = [*map(json.loads, (FROZEN / "endless/levels.jsonl").read_text().splitlines())]
PLACES = (
    "barren-forest castle-exterior castle-interior castle-prison cave dark-forest desert "
    "fire-dungeon forest graveyard hedge ice-cavern jungle mountain snow stone-wall-labyrinth "
    "tower-interior town volcano-interior water"
)


def short_hash(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def test_all_the_winning_runs_are_there():
    assert sum(name.startswith(tuple(LISTINGS)) for name in REPLAYS) == 104


@pytest.mark.parametrize("name", REPLAYS)
def test_it_verifies_with_the_digests_that_it_was_written_with(name):
    replay = read_replay(FROZEN / name)
    run, fault = verify(FROZEN / name, replay)
    game = run.game
    assert fault is None, "rules change only by addition; see docs/architecture.md"
    assert (game.digest(), game.setup.content) == (replay.digest, Content(1))
    assert game.status == "won" or not name.startswith(tuple(LISTINGS))


@pytest.mark.parametrize("wanted", GENERATED, ids=lambda wanted: wanted["depth"])
def test_the_generator_draws_the_same_caverns(wanted):
    """Digests leave out the terrain, so a replay notices only the walls that it touches."""
    level = generate_level(wanted["seed"], wanted["depth"], Content(1))
    caverns = [[cavern.name, cavern.torch, cavern.terrain.rows] for cavern in level.caverns]
    assert (level.title, short_hash(caverns)) == (wanted["title"], wanted["caverns"])


def test_the_backgrounds_under_players_quests_are_unchanged():
    """A quest with no rows of its own stands on these."""
    backgrounds = [[place, read_place(place).backgrounds] for place in PLACES.split()]
    assert short_hash(backgrounds) == "402da68bb6769ad4"


def test_every_level_of_the_first_release_has_a_frozen_replay():
    for game in LISTINGS:
        kit = load_kit(game)
        played = {read_replay(path).setup.level for path in (FROZEN / game).glob("*.replay")}
        released = {name for name in files_of(game, Content(1)) if not name.startswith("tables/")}
        assert {*map(kit.level_file, played)} == released

"""Writing a generated level's `RunFeatures` into its text, and reading them back."""

import json
from collections.abc import Iterator

import cattrs

from textquest.core.toml_document import TomlTable
from textquest.games.dungeon.rules.actors import GROUNDS
from textquest.games.dungeon.rules.level import OFFERS, Level, RunFeatures
from textquest.games.dungeon.rules.offers import ABOUT
from textquest.games.dungeon.rules.terrain import FLY


def run_text(features: RunFeatures) -> str:
    """Return the value of a level's key `run`. It is JSON, which is far quicker to write."""
    return json.dumps(features._asdict(), separators=(",", ":"))


def with_run_features(level: Level, table: TomlTable) -> Level:
    try:
        stored = {**RunFeatures()._asdict(), **json.loads(table.get("run", str))}
        run = cattrs.structure(list(stored.values()), RunFeatures)
        is_valid = all(_checks(level, run))
    except (ValueError, TypeError, IndexError, cattrs.BaseValidationError):
        is_valid = False
    if not is_valid:
        raise table.error("run", "'run' is garbled, or names something that the tables lack")
    caverns = list(level.caverns)
    for offer in run.offers:
        cavern = caverns[offer.place.cavern]
        things = {**cavern.things, offer.place[1:]: offer.kind}
        caverns[offer.place.cavern] = cavern._replace(things=things)
    return level._replace(run=run, caverns=tuple(caverns))


def _checks(level: Level, run: RunFeatures) -> Iterator[bool]:
    tables = level.tables
    options = [option for offer in run.offers for option in offer.options]
    ambushers = [pair for option in options for pair in option.ambush]
    items = {*ABOUT, *tables.weapons, *tables.relics, *tables.consumables}
    yield {run.hunter, *(name for name, _ in ambushers)} <= tables.creatures.keys()
    yield {elite for _, elite in (*run.elites, *ambushers)} <= tables.elites.keys()
    yield {*run.looks, *run.looks.values()} <= tables.consumables.keys()
    yield all(option.item in items for option in options)
    yield all(offer.kind in OFFERS for offer in run.offers)
    yield all(ground in GROUNDS for _, ground in run.ground)
    yield run.element_percent > 0
    yield len(run.routes) == 1 + bool(run.other_stairs)
    places = [*(o.place for o in run.offers), *(place for place, _ in run.ground), run.other_stairs]
    for number, x, y in filter(None, places):
        yield level.caverns[number].terrain.allows(x, y, FLY)

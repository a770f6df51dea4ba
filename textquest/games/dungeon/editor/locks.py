"""The editor's pairing of slabs with switches, and its checks of keys, gates and reachability."""

from collections.abc import Iterator
from itertools import count

from textquest.core.grid import connected_groups
from textquest.core.text import counted
from textquest.editor.levels.level_document import LevelDocument
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.dungeon.editor.brushes import KEY
from textquest.games.dungeon.rules import reachability
from textquest.games.dungeon.rules.level import KEG, Level
from textquest.games.dungeon.rules.terrain import GATE, SLAB, SWITCH

MOST_TILES_WALKED = 500_000  # This is a total, since the search starts again after each gate.
LARGEST_CHECKED_LEVEL = 50_000  # With more tiles than this, checking each edit would be slow.
MOST_LISTED = 20
PARTNER = {SLAB: SWITCH, SWITCH: SLAB}


def name_at(document: LevelDocument, spot: MapSpot) -> str:
    """Return the name that links a slab to its switches. Players never need to see it."""
    return (document.label(spot) or "").strip().casefold()


def find_all(document: LevelDocument, mark: str) -> list[MapSpot]:
    """Return the spot of every switch, or the first tile of every slab or gate."""
    if mark == SWITCH:
        return document.find(mark)
    groups = (connected_groups(cavern.find(mark)) for cavern in document.maps)
    return [MapSpot(number, *group[0]) for number, some in enumerate(groups) for group in some]


def partners(document: LevelDocument, spot: MapSpot) -> list[MapSpot]:
    others = find_all(document, PARTNER[document.at(spot)])
    return [other for other in others if name_at(document, other) == name_at(document, spot)]


def choose_name(document: LevelDocument, mark: str) -> str:
    """Return a name for a new slab or switch: that of an unpaired partner, or else a new one."""
    own, others = (
        [name_at(document, spot) for spot in document.find(kind)] for kind in (mark, PARTNER[mark])
    )
    waiting = (name for name in others if name not in own)
    fresh = (f"slab {n}" for n in count(1) if f"slab {n}" not in own + others)
    return next(filter(None, waiting), None) or next(fresh)


def with_name(document: LevelDocument, spot: MapSpot, name: str) -> LevelDocument:
    cavern, mark = document.maps[spot.map_index], document.at(spot)
    whole = connected_groups(cavern.find(SLAB)) if mark == SLAB else [[spot.cell]]
    cells = next(group for group in whole if spot.cell in group)
    return document.with_map(spot.map_index, cavern.put(cells, mark, name))


def with_slabs_named(document: LevelDocument, number: int) -> LevelDocument:
    """Return the level with one name on all the tiles of each slab in a cavern."""
    for group in connected_groups(document.maps[number].find(SLAB)):
        cavern = document.maps[number]
        names = [cavern.labels.get(cell) for cell in group]
        if not all(names) or len(set(names)) > 1:
            name = next(filter(None, names), None) or choose_name(document, SLAB)
            document = document.with_map(number, cavern.put(group, SLAB, name))
    return document


def find_errors(document: LevelDocument) -> Iterator[EditorWarning]:
    spots = {mark: find_all(document, mark) for mark in (SLAB, SWITCH)}
    for mark, text in (
        (SLAB, "No switch lifts this slab. Place one, or edit the slab to choose one."),
        (SWITCH, "This switch lifts no slab. Draw one, or edit the switch to choose one."),
    ):
        names = {name_at(document, spot) for spot in spots[PARTNER[mark]]}
        unpaired = [spot for spot in spots[mark] if name_at(document, spot) not in names]
        yield from (EditorWarning(text, spot, True) for spot in unpaired[:MOST_LISTED])
    keys, gates = document.find(KEY), find_all(document, GATE)
    if len(keys) != len(gates):
        advice = "Place a key" if len(keys) < len(gates) else "Erase a key"
        counts = f"{counted(len(gates), 'gate')} and {counted(len(keys), 'key')}"
        text = f"{advice}. Each gate needs one: the level has {counts}."
        yield EditorWarning(text, max(keys, gates, key=len)[-1], True)


def reachability_warnings(level: Level) -> Iterator[EditorWarning]:
    """Yield warnings of what the hero can't reach if he opens each gate that he has a key for."""
    size = sum(cavern.terrain.width * cavern.terrain.height for cavern in level.caverns)
    if size > LARGEST_CHECKED_LEVEL:
        return
    opened, walked = reachability.Gates(), 0
    while (found := reachability.reach(level, opened)).locked and found.keys > len(opened):
        opened |= set(sorted(found.locked)[: found.keys - len(opened)])
        walked += len(found.places)
        if walked > MOST_TILES_WALKED:
            text = "There are too many gates in a row to check what the hero can get to."
            yield EditorWarning(text)
            return
    if level.stairs not in found.places:
        yield EditorWarning("The hero can't get to the staircase.", MapSpot(*level.stairs))
    entered = {place.cavern for place in found.places}
    for number, cavern in enumerate(level.caverns):
        if number not in entered:
            middle = MapSpot(number, cavern.terrain.width // 2, cavern.terrain.height // 2)
            text = f"The hero can't get into {cavern.name}. Join it by a door."
            yield EditorWarning(text, middle)
    lost = [
        EditorWarning(f"The hero can't get to this: {thing}.", MapSpot(*place))
        for place, thing in reachability.things(level)
        if thing != KEG and place.cavern in entered and place not in found.places
    ]
    yield from lost[:MOST_LISTED]

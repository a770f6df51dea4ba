"""The editor's brushes: everything that can be put on a map of Crystal."""

from functools import lru_cache

from textquest.core.game import Content
from textquest.editor.brush_palette import Brush
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.level_loader import CRYSTAL, PERCH, PORTALS, SIGN, START
from textquest.games.crystal.rules import terrain
from textquest.games.crystal.table_loader import kinds

PORTAL, SWITCH = PORTALS[0], "S"
SOLID = "Solid: a floor, a wall or a roof."
TERRAIN = {
    "#": SOLID,
    "%": SOLID,
    "&": f"{SOLID} It alone stops Dracon-gon's Ice Blast.",
    terrain.SKY: "Open air.",
    "H": "To climb. Make it three wide, so that it is easy to catch.",
    "=": "To stand on, jump up through and drop down through.",
    "~": "To swim in, for as long as breath lasts.",
    terrain.FALSE_WALL: "Looks almost solid, and isn't. Hide something behind it.",
    terrain.GRATE: "Solid to all but a sword.",
    terrain.GATE: "Solid until a switch lifts it.",
    terrain.RUBBLE: "Solid until a bomb clears it. The hero has bombs from act 4.",
}
CURRENT = "Water that carries the hero along. He can swim across it, but not against it."
BELT = "Solid. It carries the hero and monsters to its end, and bombs through bars and beyond."
MECHANICS = {
    terrain.SPRING: "It throws the hero 12 rows up, or 15 with Crystal Jump.",
    **dict.fromkeys(terrain.CURRENTS, CURRENT),
    **dict.fromkeys(terrain.BELTS, BELT),
    terrain.CRUMBLING: "It falls about a second after it is stood on, and soon grows back.",
}
PLATFORMS = (
    (terrain.PLATFORM, "Moving platform", "Draw a row of about nine, and then a stop or a hub."),
    (terrain.BALLOON, "Balloon", "A moving platform that hangs from a balloon."),
    (terrain.STOP, "Stop for a platform", "A platform in its row or column goes there and back."),
    (
        terrain.HUB,
        "Hub of a wheel",
        "A platform in its row or column becomes four that go round it.",
    ),
)
NAMES = {terrain.SKY: "Sky", terrain.FALSE_WALL: "False wall"}
THINGS = (
    (START, "Start", "Where the hero begins. Placing it again moves it."),
    (CRYSTAL, "Crystal", "Touching it wins. A boss on its map must be beaten first."),
    ("$", "Shard", "Worth 50 points. A trail of them shows the way."),
    ("+", "Heart", "Heals three hearts."),
    (SIGN, "Sign", "Shows its words as the hero passes."),
    (PORTAL, "Portal", "Place one end and then the other, on this map or another."),
    (SWITCH, "Switch", "Struck with the sword, it lifts the nearest gate."),
    (PERCH, "Boss's perch", "A place that a boss may fly or teleport to. It is unseen in play."),
)


@lru_cache(maxsize=16)
def brushes(act: int, content: Content | None) -> list[Brush]:
    tiles, looks = read_act(act).tiles, "Only for looks: everything passes in front of it."

    def ground(group: str, mark: str, note: str) -> Brush:
        name = NAMES.get(mark) or tiles[mark].name.capitalize()
        return Brush(group, name, (mark, None), note, terrain=True)

    return [
        *(ground("Terrain", mark, note) for mark, note in TERRAIN.items()),
        *(
            Brush(
                "Mechanics",
                name,
                (mark, None),
                note,
                terrain=mark in (terrain.PLATFORM, terrain.BALLOON),
            )
            for mark, name, note in PLATFORMS
        ),
        *(ground("Mechanics", mark, note) for mark, note in MECHANICS.items()),
        *(Brush("Things", name, (mark, None), note) for mark, name, note in THINGS),
        *(
            Brush("Bosses" if kind.boss else "Monsters", kind.name, (kind.mark, None), kind.about)
            for kind in sorted(kinds(content).values(), key=lambda kind: kind.boss)
        ),
        *(ground("Scenery", mark, looks) for mark in terrain.BACKGROUNDS + terrain.SCENERY),
    ]

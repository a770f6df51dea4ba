"""What copying, moving or mirroring a rectangle does to Crystal's tiles, bosses and links."""

from collections.abc import Iterator

from textquest.core.game import Content
from textquest.core.geometry import Point
from textquest.editor.levels.level_document import LevelMap
from textquest.editor.levels.level_transfer import LevelTransfer
from textquest.games.crystal import level_loader
from textquest.games.crystal.editor.brushes import SWITCH
from textquest.games.crystal.editor.linked_objects import gates_of
from textquest.games.crystal.editor.map_drawing import portal_letter
from textquest.games.crystal.platform_loader import drawn_platforms
from textquest.games.crystal.rules import terrain
from textquest.games.crystal.table_loader import kinds

LEFT_RIGHT, TOP_BOTTOM = str.maketrans("<>{}", "><}{"), str.maketrans("nv", "vn")
FLOORS = {tile for tile, flags in terrain.TILES.items() if flags & (terrain.SOLID | terrain.LEDGE)}
NEVER_DROPPED = (SWITCH, *terrain.PLATFORM_MARKS)  # Their places decide what they are linked to.


class CrystalTransfer(LevelTransfer):
    grounds, walls = terrain.SKY + terrain.BACKGROUNDS + "~", terrain.SOLIDS

    def unique_name(self, mark: str) -> str | None:
        if mark in level_loader.PORTALS:
            return f"portal {portal_letter(mark)}"
        return _bosses(self.editor.content).get(mark) or super().unique_name(mark)

    def prepared(self, source: LevelMap) -> LevelMap:
        """Return the map with its currents and belts turned as the rectangle is."""
        turns = LEFT_RIGHT if self.transfer.left_right else {}
        turns = turns | TOP_BOTTOM if self.transfer.top_bottom else turns
        return source._replace(rows=tuple(row.translate(turns) for row in source.rows))

    def repair(self) -> None:
        if self.transfer.top_bottom:
            self._drop_to_floors()
        bosses = "".join(_bosses(self.editor.content))
        earlier = self.before.maps[self.transfer.target_map].find(bosses)
        if len(self.target.find(bosses)) > max(len(earlier), 1):
            self.problems.append("It can't go here, since a map may have only one boss.")
        self.notes += sorted(set(self._changed_links()))[:1]

    def _drop_to_floors(self) -> None:
        """Let what stood on a floor drop to the next one, if that is within the rectangle."""
        source, transfer = self.source, self.transfer
        for cell in self.carried:
            mark, (x, top) = source.at(*cell), transfer.destination(cell)
            if mark in NEVER_DROPPED or source.at(cell[0], cell[1] + 1) not in FLOORS:
                continue
            target, y = self.target, top
            while y + 1 < transfer.target.bottom and self._is_open(target.at(x, y + 1)):
                y += 1
            if y > top and target.at(x, y + 1) in FLOORS:
                target = target.put([(x, top)], self.ground_under(cell))
                self.set_target(target.put([(x, y)], mark, source.labels.get(cell)))

    def _is_open(self, mark: str) -> bool:
        return mark in terrain.TILES and mark not in FLOORS

    def _changed_links(self) -> Iterator[str]:
        """Yield a note of each switch or platform that is no longer nearest to its partner."""
        transfer = self.transfer
        numbers = {transfer.source_map, transfer.target_map}
        now = {number: _links(self.document.maps[number].rows) for number in numbers}
        wanted = [(n, *link) for n in numbers for link in _links(self.before.maps[n].rows)]
        for link in _links(self.source.rows):
            inside = [transfer.source.contains(*cell) for cell in link]
            if any(inside) and not transfer.copies:
                wanted.remove((transfer.source_map, *link))
            if all(inside) or (any(inside) and not transfer.copies and len(numbers) == 1):
                one, other = (
                    transfer.destination(c) if transfer.source.contains(*c) else c for c in link
                )
                wanted.append((transfer.target_map, one, other))
        for number, (x, y), other in wanted:
            level_map = self.document.maps[number]
            if ((x, y), other) in now[number]:
                continue
            if (level_map.at(x, y), level_map.at(*other)) == (SWITCH, terrain.GATE):
                yield f"The switch at {x},{y} is now nearer to another gate."
            elif level_map.at(x, y) in (terrain.STOP, terrain.HUB):
                yield f"The stop or hub at {x},{y} is parted from its platform."


def _bosses(content: Content | None) -> dict[str, str]:
    return {kind.mark: kind.name for kind in kinds(content).values() if kind.boss}


def _links(rows: tuple[str, ...]) -> set[tuple[Point, Point]]:
    """Return each switch with each cell of its gate, and each stop or hub with its platform's."""
    links = {(at, cell) for gate in gates_of(rows) for at in gate.switches for cell in gate.cells}
    platforms = drawn_platforms(rows)
    return links | {(end, (x, y)) for columns, y, end in platforms if end for x in columns}

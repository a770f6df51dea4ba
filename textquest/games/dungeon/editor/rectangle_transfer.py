"""What copying, moving or mirroring a rectangle does to the dungeon's doors, locks and walls."""

import contextlib
from itertools import count

from textquest.core.geometry import Point
from textquest.editor.editor_scene import EditRefused
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.levels.level_transfer import LevelTransfer
from textquest.editor.undo_history import MapSpot
from textquest.games.dungeon.editor import doors, locks
from textquest.games.dungeon.editor.map_drawing import door_letter
from textquest.games.dungeon.editor.tidying import tidied_cavern
from textquest.games.dungeon.level_loader import DOORS
from textquest.games.dungeon.rules.terrain import FLOORS, GULFS, ROCK, SHALLOWS, SLAB, SWITCH, WALL

DOOR_SEARCH = sorted(range(-9, 10), key=abs)  # A door that must move tries the rows this far off.


class DungeonTransfer(LevelTransfer):
    grounds, walls = FLOORS + SHALLOWS, ROCK + WALL + GULFS

    def unique_name(self, mark: str) -> str | None:
        return f"door {door_letter(mark)}" if mark in DOORS else super().unique_name(mark)

    def stays_behind(self, cell: Point) -> bool:
        """Return whether an object stays, as a door does unless all of it is in the rectangle."""
        if self.source.at(*cell) in DOORS:
            end, _ = doors.both_ends(self.before, MapSpot(self.transfer.source_map, *cell))
            if not all(self.transfer.source.contains(*part) for part in end.cells):
                return True
        return super().stays_behind(cell)

    def ground_under(self, cell: Point) -> str:
        return ROCK if self.source.at(*cell) in DOORS else super().ground_under(cell)

    def can_stay_on(self, mark: str, tile: str) -> bool:
        return mark in DOORS or super().can_stay_on(mark, tile)

    def prepared(self, source: LevelMap) -> LevelMap:
        """Return the map with a new name for each slab that is copied together with a switch."""
        transfer, before = self.transfer, self.before
        if not transfer.copies or transfer.is_in_place:
            return source
        names = {
            cell: locks.name_at(before, MapSpot(transfer.source_map, *cell))
            for cell in self.carried
            if source.at(*cell) in (SLAB, SWITCH)
        }
        slabs, switches = (
            {name for cell, name in names.items() if source.at(*cell) == mark}
            for mark in (SLAB, SWITCH)
        )
        used = {locks.name_at(before, spot) for spot in before.find(SLAB + SWITCH)}
        unused = (f"slab {n}" for n in count(1) if f"slab {n}" not in used)
        renamed = dict(zip(sorted(slabs & switches), unused, strict=False))
        labels = {cell: renamed[name] for cell, name in names.items() if name in renamed}
        return source._replace(labels={**source.labels, **labels})

    def repair(self) -> None:
        transfer, pasted = self.transfer, self.target
        for number in sorted({transfer.source_map, transfer.target_map}):
            self.document = tidied_cavern(self.document, number)
        for cell in map(transfer.destination, self.carried):
            if self.target.at(*cell) != pasted.at(*cell):
                name = self.name_at(pasted, cell)
                self.problems.append(f"It can't go here, with {name} in the cavern's outer wall.")
        for digit in DOORS:
            if not self.problems and not self._misplaced_ends(self.before, digit):
                self._mend_door(digit)

    def _misplaced_ends(self, document: LevelDocument, digit: str) -> list[doors.DoorEnd]:
        """Return a door's ends that are in no side wall, are walled up, or face the wrong way."""
        ends, transfer = doors.ends_of(document, digit), self.transfer

        def opens(end: doors.DoorEnd) -> bool:
            cavern = document.maps[end.map_index]
            inside = (cavern.at(x - end.side, y) for x, y in end.cells)
            return bool(end.side) and any(mark not in doors.WALLS for mark in inside)

        def is_pasted(end: doors.DoorEnd) -> bool:
            return end.map_index == transfer.target_map and transfer.target.contains(*end.cells[0])

        if closed := [end for end in ends if not opens(end)]:
            return closed
        return [max(ends, key=is_pasted)] if len({end.side for end in ends}) < len(ends) else []

    def _mend_door(self, digit: str) -> None:
        """Put each misplaced end of a door into the nearest wall that faces the other end."""
        misplaced, letter = self._misplaced_ends(self.document, digit), door_letter(digit)
        for end in misplaced:
            self.document = doors.without_door(self.document, end.spot)
        for number, x, y in (end.spot for end in misplaced):
            for dy in DOOR_SEARCH:
                with contextlib.suppress(EditRefused):
                    self.document = doors.with_door(
                        self.document, MapSpot(number, x, y + dy), digit
                    )
                    self.notes.append(f"Door {letter} shifts to a wall that faces its other end.")
                    break
            else:
                self.problems.append(f"It can't go here, since door {letter} would have no wall.")

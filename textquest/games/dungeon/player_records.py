"""What a player has learnt in all their games: the creatures met, and what was tried on each."""

from textquest.core.game import Json
from textquest.games.dungeon.rules.world import World
from textquest.store.progress_file import ProgressFile

MET = "met"

Learning = frozenset[tuple[str, str]]  # A creature's name, and `MET` or a type of damage.


def lessons(world: World) -> Learning:
    """What the last tick had to teach."""
    met = {(c.kind.name, MET) for c in world.room.creatures if c.awake and world.sees(c.x, c.y)}
    return frozenset(met.union((b.kind, fact) for b in world.blows for fact in (MET, *b.types)))


class DungeonLedger(ProgressFile[Learning]):
    game = "dungeon"
    contents = "bestiary's notes"

    def empty(self) -> Learning:
        return frozenset()

    def merge(self, old: Learning, new: Learning) -> Learning:
        return old | new

    def from_data(self, data: Json) -> Learning:
        learnt = data["learnt"].items()
        return frozenset((str(name), str(fact)) for name, facts in learnt for fact in facts)

    def to_data(self, records: Learning) -> tuple[str, Json]:
        learnt: dict[str, list[str]] = {}
        for name, fact in sorted(records):
            learnt.setdefault(name, []).append(fact)
        return f"creatures met: {len(learnt)}", {"learnt": learnt}


LEDGER = DungeonLedger()

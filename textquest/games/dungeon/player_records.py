"""What a player has learnt in all their games: the creatures met, and what was tried on each."""

from textquest.core.game import Json
from textquest.games.dungeon.rules.world import World
from textquest.store.progress_file import ProgressFile

MET = "met"

BestiaryFacts = frozenset[tuple[str, str]]  # A creature's name, and `MET` or a type of damage.


def new_facts(world: World) -> BestiaryFacts:
    """What the last tick had to teach."""
    met = {(c.kind.name, MET) for c in world.room.creatures if c.awake and world.sees(c.x, c.y)}
    return frozenset(met.union((b.kind, fact) for b in world.blows for fact in (MET, *b.types)))


class BestiaryFile(ProgressFile[BestiaryFacts]):
    game = "dungeon"
    contents = "bestiary's notes"

    def empty(self) -> BestiaryFacts:
        return frozenset()

    def merge(self, old: BestiaryFacts, new: BestiaryFacts) -> BestiaryFacts:
        return old | new

    def from_data(self, data: Json) -> BestiaryFacts:
        learnt = data["learnt"].items()
        return frozenset((str(name), str(fact)) for name, facts in learnt for fact in facts)

    def to_data(self, records: BestiaryFacts) -> tuple[str, Json]:
        learnt: dict[str, list[str]] = {}
        for name, fact in sorted(records):
            learnt.setdefault(name, []).append(fact)
        return f"creatures met: {len(learnt)}", {"learnt": learnt}


BESTIARY_FILE = BestiaryFile()

"""The bestiary's saved facts: the creatures that a player has met, and the damage tried on each."""

from textquest.core.game import Json
from textquest.games.dungeon.rules.world import World
from textquest.store.progress_file import ProgressFile

MET = "met"

# A fact is a creature's name with either `MET` or a type of damage, or one of `run_records.py`'s.
BestiaryFacts = frozenset[tuple[str, str]]


def new_facts(world: World) -> BestiaryFacts:
    """Return the bestiary facts that the last tick revealed."""
    met = {(c.kind.name, MET) for c in world.here.creatures if c.awake and world.sees(c.x, c.y)}
    return frozenset(met.union((b.kind, fact) for b in world.hits for fact in (MET, *b.types)))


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
        met = sum(MET in facts for facts in learnt.values())
        return f"creatures met: {met}", {"learnt": learnt}


BESTIARY_FILE = BestiaryFile()

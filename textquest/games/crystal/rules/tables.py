"""The rows of the tables: monsters, spells, difficulties, and the bosses' numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from textquest.games.crystal.rules.difficulty import Difficulty
from textquest.games.crystal.rules.pattern_tables import Attack, Pattern


@frozen(cache_hash=True)
class MonsterKind:
    """A row of the monster table. Every tick reads it, and slots are quicker than a tuple."""

    name: str
    mark: str  # This character places the monster in a level file.
    glyph: str
    shape: str  # This unique glyph is drawn where colour can't tell monsters apart.
    colour: str
    hp: int
    moves: str
    pace: int  # It moves once in this many ticks, on Normal.
    shoots: str
    reload: int  # It shoots once in this many ticks, on Normal.
    aura: int  # It wounds from this many columns off, and half as many rows.
    swims: bool  # It may enter water, on the difficulties that let flyers swim.
    when_hit: str
    when_hero_hurt: str
    spawns: tuple[str, ...]
    summons: str
    summon_every: int  # It summons once in this many ticks, on Normal.
    minions: int  # It may have this many minions at once.
    hp_per_stage: int
    score: int
    boss: bool
    about: str

    def full_hp(self, stage: int) -> int:
        return self.hp + self.hp_per_stage * (stage - 1)


class SpellKind(NamedTuple):
    """A row of the table of Dracon-gon's spells."""

    name: str
    stage: int  # Dracon-gon casts it from this level of act 5 on.
    weight: int  # This is its relative chance among the spells that he may cast.
    hero: str  # The hero must be "anywhere", or "within" or "beyond" these columns and rows of him.
    columns: int
    rows: int
    caster_hp: int  # He casts it only with this much health or less. 0 is no limit.
    warning: int  # The warning lasts this many ticks, at every difficulty.
    lasts: int  # Fire and lightning last this many ticks.
    width: int
    height: int
    damage: int


class Tuning(NamedTuple):
    """The numbers in `tables/tuning.csv`, which explains each.

    A new one needs a default that plays as the game did without it, since old replays lack its row.
    """

    boss_guard_ticks: int
    boss_waking_columns: int
    boss_waking_rows: int
    roam_columns: int
    roam_rows: int
    teleport_clearance: int
    minion_clearance: int
    drop_nearest: int
    drop_furthest: int
    drop_height: int
    rain_odds: int
    rain_columns: int
    rain_height: int
    imp_summon_moves: int
    imp_chant_moves: int
    imp_perch_moves: int
    imp_aim_moves: int
    imp_dazed_moves: int
    imp_dive_rows: int
    imp_dive_columns: int
    # Only bosses with patterns use these five.
    boss_waking_ticks: int = 240
    round_pause_ticks: int = 15
    phase_pause_ticks: int = 45
    sheet_columns: int = 36
    shelter_rows: int = 7


class Tables(NamedTuple):
    kinds: Mapping[str, MonsterKind]
    spells: Mapping[str, SpellKind]
    difficulties: Mapping[str, Difficulty]
    tuning: Tuning
    attacks: Mapping[str, Attack]
    patterns: Mapping[tuple[str, int], Pattern]  # The key is a boss's name and a level's stage.

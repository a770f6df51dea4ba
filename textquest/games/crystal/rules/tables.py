"""The rows of the tables: monsters, spells, difficulties, and the bosses' numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.games.crystal.rules.difficulty import Difficulty


class MonsterKind(NamedTuple):
    """A row of the monster table."""

    name: str
    mark: str  # Its character in a level file.
    glyph: str
    shape: str  # A glyph that no other kind has, for when colour can't tell them apart.
    colour: str
    hp: int
    moves: str
    pace: int  # Ticks between moves, on Normal.
    shoots: str
    reload: int  # Ticks between shots, on Normal.
    aura: int  # It wounds from this many columns off, and half as many rows.
    swims: bool  # Where the difficulty lets flyers into water.
    when_hit: str
    when_hero_hurt: str
    spawns: tuple[str, ...]
    summons: str
    summon_every: int  # Ticks, on Normal.
    minions: int  # The most that it may have at once.
    hp_per_stage: int
    score: int
    boss: bool
    about: str

    def full_hp(self, stage: int) -> int:
        return self.hp + self.hp_per_stage * (stage - 1)


class SpellKind(NamedTuple):
    """A row of the table of Dracon-gon's spells."""

    name: str
    stage: int  # The first level of act 5 in which he casts it.
    weight: int  # How often he picks it, among those that he may cast.
    hero: str  # The hero must be "anywhere", or "within" or "beyond" these columns and rows of him.
    columns: int
    rows: int
    caster_hp: int  # He casts it only with this much health or less. 0 is no limit.
    warning: int  # Ticks, at every difficulty.
    lasts: int  # Ticks, for fire and lightning.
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


class Tables(NamedTuple):
    kinds: Mapping[str, MonsterKind]
    spells: Mapping[str, SpellKind]
    difficulties: Mapping[str, Difficulty]
    tuning: Tuning

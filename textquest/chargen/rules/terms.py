"""The fixed terms of Powers & Perils, and the sources that a table's figures can come from."""

SCORES = {
    "S": "Strength",
    "St": "Stamina",
    "D": "Dexterity",
    "A": "Agility",
    "I": "Intelligence",
    "W": "Will",
    "E": "Eloquence",
    "Em": "Empathy",
    "C": "Constitution",
    "Ap": "Appearance",
}
TRAINED = tuple(SCORES)[:8]  # These take modifiers, and share the pool of multipliers.
FIXED = ("C", "Ap")  # Their multipliers are rolled, and they start at their maximum.
BONUSES = {"SB": "S", "StB": "St", "DB": "D", "AB": "A", "CB": "C"}
RACES = ("Human", "Elf", "Faerry", "Dwarf")
SEXES = ("male", "female")
AREAS = ("characteristic", "experience", "expertise", "coins")
GROUPS = ("combat", "other", "language")
FAMILIES = ("human", "racial", "supernatural")
HOUSE = "house"
SOURCES = ("published", "variant", "generator", "inferred", HOUSE)  # From the surest down.
HIGHEST_SCORE = 999
HIGHEST_LEVEL = 20  # Of a non-player character.
NATURAL_MAGICIAN = "natural magician"


def least_reliable(*sources: str) -> str:
    return max(sources, key=SOURCES.index, default=HOUSE)


def house_star(source: str | None) -> str:
    """What follows a figure that is ours and not the book's."""
    return "*" if source == HOUSE else ""

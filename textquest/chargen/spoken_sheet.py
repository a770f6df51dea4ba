"""A character's sheet as sentences for word mode, in which printed columns would mingle."""

from textquest.chargen.rules.character import Character
from textquest.chargen.rules.terms import SCORES, house_star
from textquest.chargen.sheet_fields import equipment_of, fields_of, notes_of, source_notes

# Each line lists some fields of the sheet, by their names in speech.
LINES = {
    "Person": {name: name for name in ("race", "sex", "age", "height", "weight")},
    "Standing": {name: name for name in ("calling", "station", "money")},
    "Combat": {
        "experience": "experience",
        "CEL": "level",
        "HPV": "hit points",
        "damage": "damage taken",
        "OCV": "offense",
        "DCV": "defense",
        "dodge": "dodge",
    },
    "Magic": {
        "ML": "mana level",
        "MDV": "defense",
        "energy": "energy",
        "path": "path",
        "MEL": "level",
        "magic_experience": "experience",
        "casting": "casting ability",
        "mana_regained": "mana regained",
    },
    "Other": {
        "movement": "movement",
        "portage": "portage",
        "healing": "healing chance",
        "poison": "poison resistance",
        "influence": "influence chance",
        "food": "food a day",
    },
}


def spoken_sheet(c: Character) -> str:
    fields = fields_of(c)

    def line(heading: str, names: dict[str, str]) -> str:
        parts = [f"{name} {fields[key]}" for key, name in names.items() if fields.get(key)]
        return f"{heading}: {'; '.join(parts)}."

    lines = [c.name, *(line(heading, names) for heading, names in LINES.items())]
    for key, score in SCORES.items():
        grids = ("current", "maximum", "native", "multiplier", "temporary")
        lines.append(line(score, {f"{grid} {key}": grid for grid in grids} | {f"{key}B": "bonus"}))
    for skill in c.skills:
        level = f"level {skill.level}{house_star(skill.level_source)} of {skill.max_level}"
        lines.append(f"Skill: {skill.name}{house_star(skill.source)}, {level}.")
    lines += (f"Spell: {s.name}{house_star(s.source)}, {s.mana} mana. {s.about}" for s in c.spells)
    lines += (f"{kind}: {text}." for kind, text in equipment_of(c))
    lines += (f"Event: {e.name}{house_star(e.source)}. {e.text}" for e in c.events)
    return "\n".join((*lines, *notes_of(c), *source_notes(c)))

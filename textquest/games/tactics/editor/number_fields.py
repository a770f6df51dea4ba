"""The rows of a form for a stat and for a sum of gold."""

from collections.abc import Callable
from functools import partial

from textquest.games.tactics.editor.party_edits import max_stat
from textquest.games.tactics.rules.party import MAX_GOLD, MAX_STAT, STAT_POINTS, Hero
from textquest.ui import form_fields
from textquest.ui.forms import FormRow, Gauge
from textquest.ui.shell import Shell

STAT_NOTES = {
    "endurance": "Each point gives 3 HP.",
    "strength": "Half of it is Attack Power.",
    "dexterity": "The chance in a hundred that a blow lands.",
    "agility": "Every 10 points are a step of Movement.",
    "intelligence": "The stronger spells need it.",
    "mana": "Each point gives 3 MP. Spells need it too.",
}


def stat_row(
    shell: Shell, stat: str, value: int, put: Callable[[int], object], top: int
) -> FormRow:
    note = f"{STAT_NOTES[stat]} Type a number, or click on the bar."
    row = form_fields.number(shell, stat.capitalize(), value, put, 1, top, note)
    return row._replace(gauge=Gauge(value, top, 5 if top <= MAX_STAT else 10, put))


def hero_stat_rows(shell: Shell, hero: Hero, put: Callable[[str, int], object]) -> list[FormRow]:
    """Return a row for each of a hero's stats, which goes no higher than the points allow."""

    def set_stat(stat: str, value: int) -> None:
        if value > (most := max_stat(hero, stat)):
            shell.notify(f"All {STAT_POINTS} points are spent. Lower another stat first.")
        put(stat, min(value, most))

    stats = hero.stats._asdict()
    return [stat_row(shell, stat, stats[stat], partial(set_stat, stat), MAX_STAT) for stat in stats]


def gold_row(
    shell: Shell, label: str, gold: int, put: Callable[[int], object], note: str, step: int = 50
) -> FormRow:
    """Return a row for gold. Its step grows with the sum, so a mouse can reach large sums."""
    step = max(step, 10 ** (len(str(gold)) - 1) // 10)
    return form_fields.number(shell, label, gold, put, 0, MAX_GOLD, note, step)

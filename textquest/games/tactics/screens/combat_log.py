"""The combat log, which tells a battle's events in sentences."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from textquest.games.tactics import table_loader
from textquest.games.tactics.rules.battlefield import NOBODY, BattleEvent, Battlefield, EnemyUnit
from textquest.games.tactics.rules.goals import fallen_vital_ally
from textquest.games.tactics.rules.triggers import opening_speeches
from textquest.games.tactics.screens.effect_words import WORDS

SHOWN_ENTRIES = 2_000
SAVED_ENTRIES = 100  # A save keeps a few turns of the log, to remind the player.

SENTENCES = {
    "miss": "{who} misses {whom}.",
    "hurt": "{who} hits {whom} for {amount}.",
    "cast": "{who} casts {what}.",
    "use": "{who} drinks the {what}.",
    "equip": "{who} equips {what}.",
    "unequip": "{who} takes off {what}.",
    "discard": "{who} discards {what}.",
    "give": "{who} gives {what} to {whom}.",
    "open": "{who} opens the box.",
    "token": "{who} finds {what}!",
    "portal": "{who} steps into the portal.",
    "expire": "{whom} is no longer {state}.",
    "poison": "{whom} loses {amount} HP to poison.",
    "goal": "The goal is met!",
    "lost": "The whole party has fallen.",
    "failed": "The quest is lost.",
    "arrive": "{who} arrives.",
    "join": "{who} joins you.",
    "change": "{who} turns {what}.",
    "clear": "A way opens.",
}
CONTINUATIONS = {  # These are appended to the previous entry.
    "scorched": "{whom} takes {amount}.",
    "heal": "{whom} regains {amount} HP.",
    "refresh": "{whom} regains {amount} MP.",
    "absorb": "A shield absorbs {amount}.",
    "condition": "{whom} is {state}.",
    "immune": "{whom} can't be {state}.",
    "cure": "{whom} is no longer {state}.",
    "push": "{whom} is pushed back {amount}.",
    "down": "{whom} falls!",
    "gold": "+{amount:,} gold.",
    "sold": "Nobody has room for {what}: +{amount:,} gold.",
    "gain": "{whom} gets {what}.",
    "break": "It breaks.",
    "chase": "{who} gives chase.",
}
COUNTED = ("arrive", "change")  # One entry tells of a whole run of these.
KINDS_WITH_A_CAUSE = {"hurt": "scorched", "gold": "sold"}  # These name a spell or an item.

Side = Literal["party", "enemy", "heading", "speech"]
SIDES: dict[str, Side] = {"enemy": "enemy", "heading": "heading", "speech": "speech"}


class LogEntry(NamedTuple):
    text: str
    side: Side
    alike: int = 0  # This many enemies did the same, of whom the text names the first.
    kind: str = ""  # This is the one of `COUNTED` that began the entry, if any did.


def dump_log(log: list[LogEntry]) -> tuple[str, ...]:
    return tuple(f"{entry.side}: {entry.text}" for entry in log[-SAVED_ENTRIES:])


def load_log(field: Battlefield, saved: Sequence[str] = ()) -> list[LogEntry]:
    """Return the log that continues from saved lines, or a new log if there are none."""
    parts = (line.partition(": ") for line in saved[-SAVED_ENTRIES:])
    log = [LogEntry(text, SIDES.get(side, "party")) for side, _, text in parts]
    opening = (LogEntry(speech.what, "speech") for speech in opening_speeches(field))
    return log or [LogEntry(f"Turn {field.turn}", "heading"), *opening]


def add_to_log(log: list[LogEntry], field: Battlefield, event: BattleEvent) -> None:
    """Add an event to the log, unless it is of a kind that the log leaves out."""
    kind = KINDS_WITH_A_CAUSE.get(event.kind, event.kind) if event.what else event.kind
    who, whom = (None if n == NOBODY else field.unit(n) for n in (event.actor, event.target))
    item = (
        table_loader.items(content=field.quest.content).get(event.what) if kind != "token" else None
    )
    words = {
        "who": who and who.name,
        "whom": whom and whom.name,
        "what": item.name if item else event.what,
        "amount": event.amount,
        "state": WORDS[event.what].state if event.what in WORDS else "",
    }
    if kind == "expire" and event.what in ("steady", "stun"):
        return  # A stun always lasts one turn, so its end is no news.
    if kind == "lost" and fallen_vital_ally(field):
        kind = "failed"
    if kind == "say":
        log.append(LogEntry(event.what, "speech"))
    elif kind in COUNTED and log and log[-1].kind == kind:
        _count_another(log)
    elif kind == "turn" and event.what == "player":
        log.append(LogEntry(f"Turn {event.amount}", "heading"))
    elif kind in SENTENCES:
        side: Side = "enemy" if isinstance(who, EnemyUnit) else "party"
        log.append(LogEntry(SENTENCES[kind].format(**words), side, kind=kind * (kind in COUNTED)))
    elif kind == "chase" and log and log[-1].alike:
        _count_another(log)
    elif kind in CONTINUATIONS and log:
        text = f"{log[-1].text} {CONTINUATIONS[kind].format(**words)}"
        log[-1] = log[-1]._replace(text=text, alike=log[-1].alike + (kind == "chase"))


def _count_another(log: list[LogEntry]) -> None:
    count = max(log[-1].alike, 1)
    text = log[-1].text.removesuffix(_others(count - 1)) + _others(count)
    log[-1] = log[-1]._replace(text=text, alike=count + 1)


def _others(count: int) -> str:
    """Return one sentence for them all, so that whatever caused it stays in view."""
    return {0: "", 1: " So does another."}.get(count, f" So do {count} others.")


def log_text(log: list[LogEntry]) -> str:
    shown = log[-SHOWN_ENTRIES:]
    lines = (f"\n# {text}" if side == "heading" else text for text, side, *_ in shown)
    return "\n".join(lines).strip() or "Nothing has happened yet."

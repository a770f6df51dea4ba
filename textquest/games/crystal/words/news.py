"""The sentences that tell of Crystal's events, and which events call for a decision."""

from textquest.core.game import Event
from textquest.games.crystal.rules.actors import BREATH_TICKS
from textquest.games.crystal.rules.level import SPIKE
from textquest.games.crystal.rules.terrain import GATE
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.words.memory import view_of

NEWS = {
    "hurt": "You are hurt by {what}.",
    "hit": "You hit {what}.",
    "killed": "{what} is slain.",
    "picked_up": "You take a {what}.",
    "entered": "You come to {what}.",
    "died": "You have died. The map begins again.",
    "won": "You take the crystal. You have won the level.",
    "mended": "You regain a heart.",
    "switched": "You strike the switch.",
    "awoke": "{what} wakes.",
    "warning": "An attack is marked: {what}.",
    "warded": "{what} raises its ward.",
    "exposed": "The ward falls. Strike now.",
    "blocked": "Your blow glances off the ward.",
    "enraged": "{what}",
    "boss_defeated": "{what} falls. The crystal is free.",
}
URGENT = ("hurt", "portal", "awoke", "warning", "exposed", "enraged", "boss_defeated")
CAUSES = {"bullet": "a shot", "water": "want of air", SPIKE: "a spike"}
AIR_WARNINGS = (BREATH_TICKS // 2, BREATH_TICKS // 4)


def tell(world: World, events: list[Event]) -> tuple[list[str], bool]:
    hero, told = world.hero, []
    for kind, x, y, what in events:
        is_seen = kind not in ("hit", "killed") or view_of(world).contains(x, y)
        if kind == "opened":
            told.append("A gate lifts." if what == GATE else "The rubble is cleared.")
        elif kind == "portal" and all(event.kind != "entered" for event in events):
            told.append("You come out of another portal on this map.")
        elif kind == "killed" and what == SPIKE:
            told.append("You cut a spike away.")
        elif kind in NEWS and is_seen:
            told.append(NEWS[kind].format(what=CAUSES.get(what, what)))
    is_gasping = hero.breath in AIR_WARNINGS and world.terrain.is_airless(hero.body.x, hero.body.y)
    return told, is_gasping or any(event.kind in URGENT for event in events)

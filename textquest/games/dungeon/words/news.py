"""The sentences that tell of the dungeon's events, and which events call for a decision."""

from textquest.core.game import Event
from textquest.games.dungeon.rules import flasks, terrain
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens.event_messages import event_message, immunity_message
from textquest.games.dungeon.words.description import in_commands, is_threatened
from textquest.play.words.realtime_narrator import CREATURE
from textquest.play.words.things import Numbering, Thing

# The screen shows these as pictures. What it says in words comes from `event_message`.
NEWS = {
    "hit": "You hit {what} for {amount}.",
    "missed": "{what} dodges your blow.",
    "killed": "{what} is slain.",
    "picked_up": "You take: {what}.",
    "chose": "You take: {what}.",
    "used": "You use: {what}.",
    "entered": "You come to {what}.",
    "won": "You take the stairs. You have won the level.",
    "awoke": "{what} wakes.",
    "spawned": "{what} appears.",
    "followed": "{what} follows you in.",
    "vanished": "{what} blinks away.",
    "lit": "A fuse is lit.",
    "burst": "There is a blast.",
    "grew": "Bombs grow back.",
    "blocked": "Your guard stops a hit.",
    "shattered": "{what} shatters.",
    "flared": "Gas explodes.",
    "teleported": "You are whisked away.",
    "robbed": "{what} robs you.",
    "omen": "{what} is coming.",
    "hunted": "{what} is here.",
}
NEED_SIGHT = ("hit", "missed", "killed", "shattered", "lit")
URGENT = {"entered", "poisoned", "terrified", "empty", "shed", "followed", "teleported"}
URGENT |= {"omen", "hunted", "robbed"}


def tell(world: World, events: list[Event], numbering: Numbering) -> tuple[list[str], bool]:
    told = []
    for event in events:
        what, message = _subject(world, event, numbering), in_commands(event_message(world, event))
        if event.kind == "hurt":
            told.append(f"You are hurt by {world.bane}.")
        elif event.kind == "opened" and event.what == terrain.GATE:
            told.append("You unlock the gate.")
        elif event.kind == "picked_up" and message:
            pass  # The message names the thing.
        elif event.kind in NEWS and (event.kind not in NEED_SIGHT or world.sees(event.x, event.y)):
            told.append(NEWS[event.kind].format(what=what, amount=event.amount))
        told.append(message)
    advice = [in_commands(immunity_message(world, hit)) for hit in world.hits]
    kinds = {event.kind for event in events}
    # Poison wounds every second, and its first sign has already stopped a command.
    is_hurt = "hurt" in kinds and world.bane != "poison"
    is_marked = "wound_up" in kinds and is_threatened(world)
    told.append("A new attack is marked where you stand." * is_marked)
    is_urgent = is_hurt or is_marked or any(advice) or world.choosing
    return list(filter(None, told + advice)), is_urgent or not kinds.isdisjoint(URGENT)


def _subject(world: World, event: Event, numbering: Numbering) -> str:
    """Return the name of an event's subject, with its number if it is a creature."""
    if event.kind == "picked_up":
        return flasks.shown_name(world, event.what)
    cell, there = (event.x, event.y), world.creature_at(event.x, event.y)
    ids = [hit.id for hit in world.hits if (hit.x, hit.y) == cell and hit.kind == event.what]
    ids += [there.id] if there and there.kind.name == event.what else []
    return numbering.mention(Thing(ids[0], CREATURE, event.what, cell)) if ids else event.what

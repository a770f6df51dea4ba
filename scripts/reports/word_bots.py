"""Bots that play in word mode. They type its commands, and all but one read only its answers."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from textquest.core.plain_text import bearing
from textquest.games import load_kit
from textquest.games.tactics.rules.commands import parse
from textquest.games.tactics.rules.game import SYNTAX, Battle

THING = re.compile(r"^(\d+)\. ([^,]+), (.*)$", re.MULTILINE)
REFUSALS = re.compile(
    "know no way|nothing more to explore|can't get at|no further|there already|not earned"
    "|is barred|no bombs|Locked\\.|stone slab|are unhurt|no safe way on|can't be attacked"
)
NOT_FETCHED = "Sign|Keg|Door|gate|slab|wall|Stairs|Gem|Golden"


class Listed(NamedTuple):
    number: str
    name: str
    facts: str

    @property
    def distance(self) -> int:
        steps = re.findall(r"(\d+) (?:left|right|up|down)", self.facts.split(",")[0])
        return 999 if self.facts.startswith("in ") else max(map(int, steps), default=0)


def things_in(answer: str) -> list[Listed]:
    return [Listed(*found) for found in THING.findall(answer)]


class WordBot(ABC):
    def __init__(self, send: Callable[[str], str]) -> None:
        self.send = send
        self.tries: Counter[str] = Counter()
        self.answer = ""

    @abstractmethod
    def play_turn(self) -> None:
        """Type the lines of one turn."""


class ReadingBot(WordBot):
    """A bot that decides from the game's answers alone."""

    @abstractmethod
    def commands_to_try(self, look: str) -> Iterator[str]:
        """Yield the commands to try, the most wanted first."""

    def is_refused(self, answer: str) -> bool:
        return bool(REFUSALS.search(answer))

    def play_turn(self) -> None:
        """Type commands until one of them isn't refused."""
        for command in self.commands_to_try(self.send("look")):
            self.answer = self.send(command)
            self.tries[command] += "know no way" not in self.answer
            if not self.is_refused(self.answer):
                return


class CrystalBot(ReadingBot):
    def commands_to_try(self, look: str) -> Iterator[str]:
        if "no safe way" in self.answer:
            yield "again" if self.tries["attack"] % 3 == 2 else "attack"
            self.tries["attack"] += 1
        if "air is running out" in look:
            yield "go air"
        known = things_in(self.send("map"))
        hearts = re.search(r"have (\d+) of", look)
        if hearts and int(hearts[1]) <= 6:
            yield from self._fresh("go", known, "Heart", most=4)
        if re.search("slay \\d+ minion", look):
            foes = (each for each in things_in(look) if "boss" not in each.facts)
            yield from (f"attack {each.number}" for each in foes)
        if "Goal: defeat" in look:
            yield "attack boss"
            yield "explore"
            yield "dodge"
        if (close := re.search(r"number (\d+)\) is close", look)) and self.tries[
            f"attack {close[1]}"
        ] < 3:
            yield f"attack {close[1]}"
        yield from self._fresh("go", known, "Crystal")
        yield from self._fresh("attack", known, "Switch")
        yield from (f"go {each.number}" for each in known if "not yet tried" in each.facts)
        yield from self._fresh("attack", known, "Rubble")
        yield "explore"
        portals = (f"go {each.number}" for each in known if each.name == "Portal")
        yield from sorted(portals, key=self.tries.__getitem__)
        yield "wait"

    def _fresh(self, verb: str, known: list[Listed], name: str, most: int = 99) -> Iterator[str]:
        commands = (f"{verb} {each.number}" for each in known if each.name == name)
        return (command for command in commands if self.tries[command] < most)


class DungeonBot(ReadingBot):
    def commands_to_try(self, look: str) -> Iterator[str]:
        if "Leave for now" in look:
            yield from re.findall(r"^(\d)\. (?=.*: free\.)", look, re.MULTILINE)
            yield "leave"
        known = things_in(self.send("map"))
        foes = [each for each in known if " HP" in each.facts or each.name == "Guard"]
        for foe in foes:
            is_hunting = "asleep" not in foe.facts and "stirring" not in foe.facts
            is_needed = "guards" in foe.facts or "slay " + foe.name in look
            is_near = foe.distance <= 4 or f"number {foe.number}) is in the way" in self.answer
            if (
                (is_hunting and is_near)
                or "is in the way" in self.answer
                or (is_needed and is_hunting)
            ):
                yield from self._fight(foe)
        if "will strike" in look or "blast" in look:
            yield "dodge"
        hearts = re.search(r"have ([\d.]+) of (\d+)", look)
        lack = int(hearts[2]) - float(hearts[1]) if hearts else 0
        others = [each for each in known if each not in foes and "not needed" not in each.facts]
        for thing in others:
            if (
                thing.name in ("Altar", "Shop", "Bargain", "Vault")
                and self.tries[f"go {thing.number}"] > 3
            ):
                continue
            wanted = {"Small heart": lack >= 1 and thing.distance < 25, "Potion": lack >= 3}
            if wanted.get(thing.name, not re.search(NOT_FETCHED, thing.name)):
                yield from self._fetch(thing, foes)
        yield from (
            command
            for each in others
            if each.name == "Stairs"
            for command in self._fetch(each, foes)
        )
        if " key" in look.split("\nGoal")[0]:
            yield from (f"go {each.number}" for each in others if each.name == "Locked gate")
        yield "explore"
        yield from (f"go {each.number}" for each in others if each.name == "Dusty wall")
        yield from (f"bomb {each.number}" for each in others if each.name == "Cracked wall")
        yield from (f"attack {each.number}" for each in known if each.name == "Keg")
        for foe in foes:
            yield from self._fight(foe)
        yield "wait"

    def _fetch(self, thing: Listed, foes: list[Listed]) -> Iterator[str]:
        if "warded" in thing.facts or "stay shut" in self.answer:
            for foe in foes:
                if "guard" in foe.facts + foe.name.lower():
                    yield from self._fight(foe)
        yield f"go {thing.number}"

    def _fight(self, foe: Listed) -> Iterator[str]:
        blows = re.search(r"average blows: (.*)\.", self.send(f"look {foe.number}"))
        damage = {
            n: int(hp)
            for n, hp in re.findall(
                r"(?:^|, | and )([A-Z][^,\d]+) (\d+)", blows[1] if blows else ""
            )
        }
        if not re.search(r"\d+ arrow", look := self.send("look")):
            damage = {name: hp for name, hp in damage.items() if "bow" not in name.lower()}
        best = max(damage, key=damage.__getitem__, default="")
        if best and not damage[best]:
            return
        if best and f"the {best} in hand" not in look:
            self.send(f"wield {best}")
        yield f"attack {foe.number}"


class TacticsBot(ReadingBot):
    def is_refused(self, answer: str) -> bool:
        return not re.search(
            r"Turn \d|^1\. | moves | stays|hits|misses|casts|drinks", answer, re.MULTILINE
        )

    def commands_to_try(self, look: str) -> Iterator[str]:
        turn = re.search(r"Turn (\d+)\. (.+) is to act", look)
        if not turn:
            yield "1"
            return
        name, known = turn[2], things_in(self.send("map"))
        foes = [each for each in known if re.search("hunting|waiting", each.facts)]
        hunters = [each for each in foes if "hunting" in each.facts]
        health = re.search(rf"{re.escape(name)} (\d+) of (\d+) HP", look)
        is_hurt = bool(health and 5 * int(health[1]) < 2 * int(health[2]))
        if is_hurt:
            yield "use heal"
        yield from self._blows(look, foes)
        if is_hurt or re.search(rf"{re.escape(name)} for up to \d+ damage \(deadly", look):
            yield "dodge"
        if f"Goal: Bring {name} " in look and not hunters:
            yield "go goal"
        elif "Goal: Bring" in look or "Goal: Find" in look:
            guard = re.search(
                r"locked until .*number (\d+)\) falls",
                "\n".join(
                    t.facts for t in known if t.name in look.split("Goal: ")[1].split("\n")[0]
                ),
            )
            if not hunters:
                yield f"go {guard[1]}" if guard else "go goal"
        if "Survive" not in look:
            bosses = [each for each in foes if "the boss" in each.facts]
            yield from (f"go {foe.number}" for foe in (hunters or foes[:1] or bosses)[:2])
        yield "stay"

    def _blows(self, look: str, foes: list[Listed]) -> Iterator[str]:
        """Yield the attacks and spells that are in reach, with the most harmful first."""
        worth: dict[str, float] = {}
        for foe in foes:
            if blow := re.search(
                r"(\d+)% to hit, (\d+)(?: to (\d+))? damage, (\d+)% to kill", foe.facts
            ):
                mean = (int(blow[2]) + int(blow[3] or blow[2])) / 2
                worth[f"attack {foe.number}"] = int(blow[1]) / 100 * mean * (1 + int(blow[4]) / 100)
        spells = re.search(r", casts ([^.]+)\.", look)
        for spell in re.split(", | and ", spells[1]) if spells else ():
            for number, forecast in re.findall(r"number (\d+)\), (.*)", self.send(f"cast {spell}")):
                if amount := re.search(r": (?:heals )?(\d+) (?:damage|HP)", forecast):
                    worth[f"cast {spell} {number}"] = int(amount[1]) * (
                        2 if "kills" in forecast else 0.9
                    )
        return iter(sorted(filter(worth.__getitem__, worth), key=worth.__getitem__, reverse=True))


class TypingExpert(WordBot):
    """Quest Creator's expert, which sees the whole field as a player does, and types its orders."""

    def __init__(self, send: Callable[[str], str], battle: Callable[[], Battle]) -> None:
        super().__init__(send)
        self._battle, self._expert = battle, load_kit("tactics").bots()["expert"](0)

    def play_turn(self) -> None:
        field = self._battle().field
        order = parse(self._expert.act(self._battle()), SYNTAX, len(field.heroes))
        hero, unit = field.heroes[order.hero], field.unit_at(order.cell)
        item = next((each.name for each in hero.hero.items if each.id == order.item), "")
        spell = next((each.name for each in hero.spells if each.id == order.item), "")
        lines = {
            "move": f"go {bearing(hero.cell, order.cell)}",
            "attack": f"attack {unit and unit.id}",
            "cast": f"cast {spell} {unit and unit.id}",
            "use": f"use {item}",
            "equip": f"equip {item}",
        }
        if order.verb != "end":
            self.send(f"hero {hero.id}")
        if "portal" in self.send(lines.get(order.verb, order.verb)).split("\n")[0].lower():
            self.send("1")


BOTS: dict[str, type[WordBot]] = {
    "crystal": CrystalBot,
    "dungeon": DungeonBot,
    "tactics": TacticsBot,
}

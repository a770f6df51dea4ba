"""The dungeon in word mode: its commands, and the news of its events."""

from collections.abc import Iterator
from functools import partial

from textquest.core.errors import BadRequest
from textquest.core.game import Event
from textquest.core.geometry import sign
from textquest.core.plain_text import listed
from textquest.core.text import counted
from textquest.games.dungeon.rules import flasks
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS, LEAVE
from textquest.games.dungeon.rules.actors import PIECES_PER_HEART
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.rules.world import HIDDEN
from textquest.games.dungeon.screens.view import heading
from textquest.games.dungeon.words import description, news, offers, plans, routes
from textquest.games.dungeon.words import things as kinds
from textquest.play.words.narrator import Verb
from textquest.play.words.realtime_narrator import CREATURE, Plan, RealTimeNarrator
from textquest.play.words.things import DIRECTIONS, Description, Thing, read_offset
from textquest.ui.typed_names import as_number, matches

INTRODUCTION = """# Caverns of Serpentile
You walk through dark caverns, seen from above and joined by doors. Find the stairs to win.
Type explore until you see something, go to what you want, and attack what is in your way. \
Keys open gates, switches lift slabs, and bombs break cracked walls.
Time passes only during a command, and a command stops early if there is something to decide.
Every attack is marked before it lands. Then type dodge, or attack to step aside and strike back."""
SIGHTS = (CREATURE, kinds.STAIRS, kinds.ITEM, kinds.TREASURE, kinds.FIXTURE, kinds.OFFER)
FAR = 30
NO_WAY = "You know no way there. Type explore to see more, or map for what is in the way."


class DungeonNarrator(RealTimeNarrator[Dungeon]):
    introduction = INTRODUCTION
    raw_help = "The game's own actions work too, with a count of ticks, such as: right+attack 8."

    def begin_level(self) -> None:
        self._looked: object = None
        self._given_up: set[Place] = set()  # Standing on these has shown nothing more.

    def description(self) -> Description:
        return description.describe_level(self.game, self.numbering)

    def known_things(self) -> list[Thing]:
        world = self.game.world
        things = description.things_here(world)
        for number, cavern in enumerate(world.level.caverns):
            if number != world.cavern_index:
                found = kinds.fixed_things(world, number)
                worth_a_walk = (t for t in found if t.kind not in (kinds.SIGN, kinds.KEG))
                far = (t for t in worth_a_walk if not t.state.startswith("leads"))
                things += (thing._replace(place=cavern.name) for thing in far)
        return things

    def look_round(self) -> Iterator[Thing]:
        world = self.game.world
        for creature in world.here.creatures:
            if kinds.is_known(world, creature):
                yield Thing(creature.id, CREATURE, creature.kind.name, (creature.x, creature.y))
        seen = world.cavern_index, world.here.seen, len(world.here.things)
        if seen != self._looked:
            self._looked = seen
            yield from kinds.fixed_things(world, world.cavern_index)

    def tell(self, events: list[Event]) -> tuple[list[str], bool]:
        return news.tell(self.game.world, events)

    def play_raw(self, line: str) -> str | None:
        if self.game.world.choosing and as_number(line) is not None:
            return self._choose(line)
        return super().play_raw(line)

    def run(self, plan: Plan, stops_for: tuple[str, ...] = (CREATURE,)) -> str:
        """Play a plan, having first walked away from any offer, which would hold the clock."""
        if self.game.world.choosing:
            self.scene.step(LEAVE)
        return super().run(plan, stops_for)

    def status(self) -> str:
        world, hero = self.game.world, self.game.world.hero
        tables = world.level.tables
        counts = {"arrow": hero.arrows, "bomb": hero.bombs, "key": hero.keys}
        pieces = f"{hero.pieces} of {PIECES_PER_HEART} pieces"
        lines = [
            f"{heading(self.game)}. Score {self.game.score:,}.",
            f"You have {description.hearts(world)}, and {pieces} of another.",
            f"You carry {listed(counted(count, name) for name, count in counts.items())}.",
        ]
        for name in (*hero.gear, *filter(None, hero.belt)):
            about = tables.item(name).about if flasks.is_known(world, name) else kinds.UNTRIED
            held = ", in hand" * (name == hero.weapon)
            lines.append(f"{flasks.shown_name(world, name)}{held}: {about}")
        return "\n".join(lines)

    def map_heading(self) -> str:
        return f"You are in {self.game.world.cavern.name}. What you know of, nearest first:"

    def verbs(self) -> list[Verb]:
        steps = [
            Verb(way, "", partial(self._step, way), (way[0],) * (way != "left"))
            for way in DIRECTIONS
        ]
        return [
            Verb(
                "explore",
                "Head for what you haven't seen, through doors too.",
                self._explore,
                ("e",),
            ),
            Verb(
                "go NUMBER",
                "Walk to a thing, and take it, open it or pass through. Also: go door.",
                self._go,
                ("g", "walk", "take", "get", "enter"),
            ),
            Verb(
                "attack NUMBER",
                "Close with a creature and strike it. With no number, the nearest.",
                self._attack,
                ("a", "hit", "kill", "fight"),
            ),
            Verb("dodge", "Keep clear until the marked attacks have landed.", self._dodge),
            Verb(
                "use",
                "Go to the nearest switch, gate or stairs, and use it.",
                self._use,
                ("open", "press", "push", "unlock"),
            ),
            Verb(
                "bomb",
                "Set a bomb here or, with a number, beside that thing. Then get clear.",
                self._bomb,
            ),
            Verb(
                "wield NAME",
                "Change weapon. look NUMBER tells what each does to a creature.",
                self._wield,
                ("weapon", "equip"),
            ),
            Verb(
                "left, right, up, down",
                "Walk until something stops you, or as in: left 3.",
                steps[0].run,
            ),
            *steps[1:],
            *self._run_verbs() * self.game.endless,
            *self.common_verbs(),
        ]

    def _run_verbs(self) -> list[Verb]:
        return [
            Verb(
                "flask NAME",
                "Drink a flask from your belt, or throw it at the nearest creature.",
                self._use_flask,
                ("drink", "throw"),
            ),
            Verb(
                "choose NUMBER",
                "Take a thing from an altar, shop, bargain or vault.",
                self._choose,
                ("buy",),
            ),
            Verb("leave", "Take nothing for now.", self._leave),
        ]

    def _choose(self, typed: str) -> str:
        action = offers.choice_action(self.game.world, typed)
        return super().run(self.hold(action, 1))

    def _leave(self, rest: str) -> str:
        if not self.game.world.choosing:
            raise BadRequest("there is no offer to leave. Type quit to save and leave the game")
        self.scene.step(LEAVE)
        return "You take nothing more."

    def _flask_slots(self, typed: str) -> list[int]:
        world = self.game.world
        names = [name and flasks.shown_name(world, name) for name in world.hero.belt]
        return matches(typed, names) if typed else [at for at, name in enumerate(names) if name]

    def _use_flask(self, typed: str) -> str:
        world, slots = self.game.world, self._flask_slots(typed)
        if len({world.hero.belt[slot] for slot in slots}) != 1:
            held = listed(flasks.shown_name(world, name) for name in world.hero.belt if name)
            raise BadRequest(f"name one of your flasks: {held}" if held else "you have no flasks")
        return self.run(plans.act(world, FLASK_COMMANDS[slots[0]]))

    def _step(self, way: str, rest: str) -> str:
        if not read_offset(f"{way} {rest}"):
            raise BadRequest(f"{way} takes a number of tiles, as in: {way} 3")
        return self._go(f"{way} {rest}")

    def _find_preferring_new(self, typed: str) -> Thing:
        things = self.known_things()
        things.sort(
            key=lambda each: (bool(each.place), each.state.startswith(("leads", "not needed")))
        )
        return self.numbering.find(typed, things)

    def _go(self, typed: str) -> str:
        world, hero = self.game.world, self.game.world.hero
        if not typed:
            raise BadRequest("say where, as in: go 3, go door, or go left 4")
        if not (offset := read_offset(typed, FAR)):
            return self._run(self._going(self._find_preferring_new(typed)))
        dx, dy = offset
        if dx and dy and abs(dx) != abs(dy):
            goal = Place(world.cavern_index, hero.x + dx, hero.y + dy)
            return self._run(plans.travel(world, goal.__eq__))
        return self.run(plans.walk(world, (sign(dx), sign(dy)), max(abs(dx), abs(dy))))

    def _places_of(self, thing: Thing) -> list[Place]:
        world = self.game.world
        if not isinstance(thing.key, Place):
            return [Place(world.cavern_index, *thing.cell)]
        number = thing.key.cavern
        group = world.level.caverns[number].tile_groups.get(thing.cell, [thing.cell])
        return [Place(number, *cell) for cell in group]

    def _going(self, thing: Thing) -> Plan:
        world, places = self.game.world, self._places_of(thing)
        if thing.kind == kinds.OFFER and thing.cell == (world.hero.x, world.hero.y):
            yield from plans.approach(world, places)  # An offer opens as it is stepped on.
        if thing.kind in (kinds.FIXTURE, kinds.STAIRS, kinds.KEG, CREATURE):
            ending = yield from plans.approach(world, places)
        else:
            ending = yield from plans.travel(world, places.__contains__)
        if ending != plans.DONE:
            return ending
        if thing.kind == kinds.DOOR:
            yield from plans.push(world, (world.cavern.doors[thing.cell].side, 0))
        elif thing.kind == kinds.STAIRS:
            yield plans.WAIT
            while world.stairs > 0:
                yield plans.WAIT
            if world.stairs == HIDDEN:
                return "The stairs stay shut until their guard is slain."
        elif thing.name == "Cracked wall":
            return "You are beside it. A bomb would break it."
        if thing.kind in (kinds.FIXTURE, kinds.STAIRS):
            yield from plans.push(world, plans.way_to(world, places))
        return ""

    def _explore(self, typed: str) -> str:
        return self._run(self._exploring(), SIGHTS)

    def _exploring(self) -> Plan:
        world, hero = self.game.world, self.game.world.hero

        def is_new(place: Place) -> bool:
            return place not in self._given_up and routes.borders_unseen(world, place)

        def is_new_here(place: Place) -> bool:
            return place.cavern == world.cavern_index and is_new(place)

        def leads_on(place: Place) -> bool:
            return is_new(place) or routes.is_untried_door(world, place)

        while True:
            ending = yield from plans.travel(world, is_new_here)
            if ending == plans.NO_WAY:
                ending = yield from plans.travel(world, leads_on)
            if ending == plans.NO_WAY:
                return self._what_is_left()
            if ending == plans.BLOCKED:
                return ending
            self._given_up.add(here := Place(world.cavern_index, hero.x, hero.y))
            if routes.is_untried_door(world, here):
                yield from plans.push(world, (world.cavern.doors[here[1:]].side, 0))

    def _what_is_left(self) -> str:
        left = (each for each in self.known_things() if each.kind in (kinds.FIXTURE, kinds.STAIRS))
        names = listed(map(self.numbering.mention, left))
        return "There is nothing more to explore." + f" You have not dealt with: {names}." * bool(
            names
        )

    def _attack(self, typed: str) -> str:
        world = self.game.world
        if offset := read_offset(typed):
            return self.run(plans.strike(world, (sign(offset[0]), sign(offset[1]))))
        foes = [each for each in description.things_here(world) if each.kind == CREATURE]
        if not typed and not foes:
            raise BadRequest("there is no creature in sight")
        thing = self.find(typed) if typed else min(foes, key=lambda foe: "asleep" in foe.state)
        if thing.kind == kinds.KEG:
            return self._run(self._lighting(thing))
        if thing.kind != CREATURE:
            raise BadRequest(f"{thing.name} can't be attacked. {thing.about}".rstrip(". "))
        target = next(each for each in world.here.creatures if each.id == thing.key)
        return self._run(self._fighting(plans.fight(world, target), thing))

    def _fighting(self, fight: Plan, thing: Thing) -> Plan:
        ending = yield from fight
        return "" if ending == plans.DONE else f"You can't get at {thing.name} from here."

    def _lighting(self, keg: Thing) -> Plan:
        world, places = self.game.world, self._places_of(keg)
        if (ending := (yield from plans.approach(world, places))) != plans.DONE:
            return ending
        yield from plans.strike(world, plans.way_to(world, places))
        return (yield from plans.dodge(world))

    def _dodge(self, rest: str) -> str:
        return self.run(plans.dodge(self.game.world))

    def _use(self, typed: str) -> str:
        if typed and self._flask_slots(typed):
            return self._use_flask(typed)
        usable = [t for t in self.known_things() if t.kind in (kinds.FIXTURE, kinds.STAIRS)]
        if not typed and not usable:
            raise BadRequest("you have seen no switch, gate or stairs")
        thing = self._find_preferring_new(typed) if typed else usable[0]
        return self._run(
            self._bombing(thing) if thing.name == "Cracked wall" else self._going(thing)
        )

    def _bomb(self, typed: str) -> str:
        return self._run(self._bombing(self.find(typed) if typed else None))

    def _bombing(self, thing: Thing | None) -> Plan:
        world = self.game.world
        if not world.hero.bombs:
            return "You have no bombs."
        if (
            thing
            and (ending := (yield from plans.approach(world, self._places_of(thing)))) != plans.DONE
        ):
            return ending
        yield from plans.act(world, "bomb")
        return (yield from plans.dodge(world))

    def _wield(self, typed: str) -> str:
        world = self.game.world
        owned = weapons_of(world)
        following = (owned.index(world.hero.weapon) + 1) % len(owned)
        if not (found := matches(typed, owned) if typed else [following]):
            raise BadRequest(f"you have {listed(f'the {name}' for name in owned)}")
        return self.run(plans.wield(world, owned[found[0]]))

    def _run(self, plan: Plan, stops_for: tuple[str, ...] = (CREATURE,)) -> str:
        def explained() -> Plan:
            ending = yield from plan
            if ending == plans.BLOCKED:
                return self._explain_block()
            return {plans.DONE: "", plans.NO_WAY: NO_WAY}.get(ending, ending)

        return self.run(explained(), stops_for)

    def _explain_block(self) -> str:
        foes = (each for each in description.things_here(self.game.world) if each.kind == CREATURE)
        foe = next(foes, None)
        return (
            f"{self.numbering.mention(foe)} is in the way." if foe else "You find no safe way on."
        )


NARRATOR = DungeonNarrator

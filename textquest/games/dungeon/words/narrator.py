"""The dungeon in word mode: its commands, and the news of its events."""

from collections.abc import Hashable, Iterator

from textquest.core.errors import BadRequest
from textquest.core.game import Event
from textquest.core.geometry import Point, sign
from textquest.core.plain_text import listed
from textquest.core.text import counted
from textquest.games.dungeon.rules import flasks
from textquest.games.dungeon.rules.actions import FLASK_COMMANDS
from textquest.games.dungeon.rules.actors import PIECES_PER_HEART
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.screens.view import heading
from textquest.games.dungeon.words import description, errands, news, plans
from textquest.games.dungeon.words import things as kinds
from textquest.games.dungeon.words.help import ENDLESS_HELP, FLASK_HELP, HELP
from textquest.play.words.narrator import Commands
from textquest.play.words.realtime_narrator import CREATURE, Plan, RealTimeNarrator
from textquest.play.words.things import DIAGONALS, Description, Thing, read_offset
from textquest.ui.typed_names import matches

CREATURES = (CREATURE, kinds.SLEEPER)
SIGHTS = (*CREATURES, kinds.STAIRS, kinds.ITEM, kinds.TREASURE, kinds.FIXTURE, kinds.OFFER)
FAR = 30
NO_WAY = "You know no way there. It may lie through ground that you have yet to explore."


class DungeonNarrator(RealTimeNarrator[Dungeon]):
    instructions = HELP + ENDLESS_HELP
    ways = (*RealTimeNarrator.ways, *DIAGONALS)

    def begin_level(self) -> None:
        self._looked: object = None
        self._left_undone: set[Hashable] = set()  # Exploring has stopped once for each of these.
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
            if kinds.is_known(world, creature) and kinds.is_drawn(world, creature):
                kind = CREATURE if creature.awake else kinds.SLEEPER
                yield Thing(creature.id, kind, creature.kind.name, (creature.x, creature.y))
        seen = world.cavern_index, world.here.seen, len(world.here.things)
        if seen != self._looked:
            self._looked = seen
            yield from kinds.fixed_things(world, world.cavern_index)

    def tell(self, events: list[Event]) -> tuple[list[str], bool]:
        return news.tell(self.game.world, events, self.numbering)

    def hero_place(self) -> tuple[int, Point]:
        return self.game.world.cavern_index, (self.game.world.hero.x, self.game.world.hero.y)

    def is_worth_repeating(self, thing: Thing) -> bool:
        return thing.kind in (CREATURE, kinds.STAIRS, kinds.ITEM, kinds.OFFER)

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

    def help(self) -> str:
        has_belt = bool(self.game.world.hero.belt)
        return HELP + (ENDLESS_HELP if self.game.endless else FLASK_HELP * has_belt)

    def commands(self) -> Commands:
        commands = super().commands() | {
            "explore": self._explore,
            "attack": self._attack,
            "dodge": self._dodge,
            "use": self._use,
            "bomb": self._bomb,
            "wield": self._wield,
        }
        if self.game.endless or self.game.world.hero.belt:
            commands["flask"] = self._use_flask
        return commands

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

    def _find_preferring_new(self, typed: str) -> Thing:
        things = self.known_things()
        things.sort(
            key=lambda each: (bool(each.place), each.state.startswith(("leads", "not needed")))
        )
        return self.numbering.find(typed, things)

    def go(self, typed: str) -> str:
        world, hero = self.game.world, self.game.world.hero
        if not typed:
            raise BadRequest("say where, as in: go 3, go door, or go left 4")
        if not (offset := read_offset(typed, FAR)):
            return self._run(self._going(self._find_preferring_new(typed)))
        dx, dy = offset
        if dx and dy and abs(dx) != abs(dy):
            goal = Place(world.cavern_index, hero.x + dx, hero.y + dy)
            return self._run(plans.travel(world, goal.__eq__))
        return self.run_plain_move(plans.walk(world, (sign(dx), sign(dy)), max(abs(dx), abs(dy))))

    def _going(self, thing: Thing) -> Plan:
        if thing.place == kinds.HIDING:
            return _out_of_sight(thing)
        ending = yield from errands.go_to(self.game.world, thing)
        if ending == plans.NO_WAY and (bar := errands.obstacle_before(self.game.world, thing)):
            return f"The way is barred by {self.numbering.mention(bar)}: {bar.state}."
        return ending

    def _explore(self, typed: str) -> str:
        return self._run(self._exploring(), SIGHTS)

    def _exploring(self) -> Plan:
        world = self.game.world
        if (ending := (yield from errands.explore(world, self._given_up, False))) != plans.NO_WAY:
            return ending
        fixtures = (each for each in description.things_here(world) if each.kind == kinds.FIXTURE)
        if undone := [each for each in fixtures if each.key not in self._left_undone]:
            self._left_undone.update(each.key for each in undone)
            names = listed(map(self.numbering.mention, undone))
            return f"You have seen all that you can here. Try {names}, or explore to go elsewhere."
        ending = yield from errands.explore(world, self._given_up, True)
        return self._what_is_left() if ending == plans.NO_WAY else ending

    def _what_is_left(self) -> str:
        left = (each for each in self.known_things() if each.kind in (kinds.FIXTURE, kinds.STAIRS))
        names = listed(map(self.numbering.mention, left))
        advice = f" You have not dealt with: {names}." if names else ""
        return f"There is nothing more to explore.{advice}"

    def _attack(self, typed: str) -> str:
        world = self.game.world
        if offset := read_offset(typed):
            return self.run(plans.strike(world, (sign(offset[0]), sign(offset[1]))))
        foes = [each for each in description.things_here(world) if each.kind == CREATURE]
        if not typed and not foes:
            raise BadRequest("there is no creature in sight")
        foes.sort(key=lambda foe: ("asleep" in foe.state, bool(foe.place)))
        thing = self.find(typed) if typed else foes[0]
        if thing.kind == kinds.KEG:
            return self._run(errands.light(world, thing))
        if thing.kind != CREATURE:
            raise BadRequest(f"{thing.name} can't be attacked. {thing.about}".rstrip(". "))
        target = next(each for each in world.here.creatures if each.id == thing.key)
        return self._run(self._fighting(plans.fight(world, target), thing), (CREATURE,))

    def _fighting(self, fight: Plan, thing: Thing) -> Plan:
        ending = yield from fight
        if ending == plans.LOST:
            return _out_of_sight(thing)
        if ending == plans.NO_WAY:
            return f"You can't get at {thing.name}: you know no way to it. Shoot it, or go on."
        return "" if ending == plans.DONE else f"You can't get at {thing.name} from here."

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
            errands.bomb(self.game.world, thing)
            if thing.name == "Cracked wall"
            else self._going(thing)
        )

    def _bomb(self, typed: str) -> str:
        return self._run(errands.bomb(self.game.world, self.find(typed) if typed else None))

    def _wield(self, typed: str) -> str:
        world = self.game.world
        owned = weapons_of(world)
        following = (owned.index(world.hero.weapon) + 1) % len(owned)
        if not (found := matches(typed, owned) if typed else [following]):
            raise BadRequest(f"you have {listed(f'the {name}' for name in owned)}")
        return self.run(plans.wield(world, owned[found[0]]))

    def _run(self, plan: Plan, stops_for: tuple[str, ...] = CREATURES) -> str:
        def explained() -> Plan:
            ending = yield from plan
            if ending == plans.BLOCKED:
                return self._explain_block()
            return {plans.DONE: "", plans.NO_WAY: NO_WAY}.get(ending, ending)

        return self.run(explained(), stops_for)

    def _explain_block(self) -> str:
        foes = (each for each in description.things_here(self.game.world) if each.kind == CREATURE)
        foe = next((each for each in foes if not each.place), None)
        return (
            f"{self.numbering.mention(foe)} is in the way." if foe else "You find no safe way on."
        )


def _out_of_sight(thing: Thing) -> str:
    return f"You can't get at {thing.name}, which is out of sight. Explore, or wait for it."


NARRATOR = DungeonNarrator

"""Crystal in word mode: its commands, and the news of its events."""

from collections.abc import Iterator

from textquest.core.errors import BadRequest
from textquest.core.game import Event
from textquest.core.geometry import Point, sign
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.plain_text import listed
from textquest.core.text import clock_time, counted
from textquest.games.crystal.rules.actors import ASLEEP, HEARTS
from textquest.games.crystal.rules.game import Crystal, portal_at
from textquest.games.crystal.rules.level import HEART, SWITCH, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.screens.campaign import Campaign
from textquest.games.crystal.words import description, errands, news, pilot, single_moves
from textquest.games.crystal.words.description import BARRIER, LANDMARKS, PORTAL, SPIKES
from textquest.games.crystal.words.help import HELP
from textquest.games.crystal.words.memory import Memory, hero_cell, view_of
from textquest.games.crystal.words.pilot import Errand
from textquest.games.crystal.words.routes import Routes
from textquest.play.words.narrator import Commands
from textquest.play.words.realtime_narrator import CREATURE, NEARING, Plan, RealTimeNarrator
from textquest.play.words.things import Description, Thing, read_offset
from textquest.ui.typed_names import as_number, matches

NEAR = 16
FAR = 40  # A walk or a climb with no distance goes this far, unless something stops it.
DODGE_TICKS, MOST_DODGE_TICKS = 20, 4 * TICKS_PER_SECOND
NO_WAY = "You know no way there from here. Type explore to see more, or look for a switch."
NO_LEAD = "The menu can restart this map."
RECKLESS_HEART_COST = 20


class CrystalNarrator(RealTimeNarrator[Crystal]):
    instructions = HELP

    def begin_level(self) -> None:
        self._memory = Memory(self.game.world)
        if isinstance(session := self.scene.session, Campaign):
            self._memory.recall(self.game.world.level, session.places_visited)
        self._routes_by_map: dict[int, Routes] = {}
        self._given_up: set[Place] = set()  # Exploring has failed to reach these.
        self._blocked = -1, False  # The last errand that was given up: its tick, and if it fought.
        self._last_place = self.game.world.map_number, self.game.world.hero.body

    def description(self) -> Description:
        return description.describe_level(self.game, self._memory, self.numbering)

    def known_things(self) -> list[Thing]:
        return description.known_things(self.game.world, self._memory)

    def look_round(self) -> Iterator[Thing]:
        world, version = self.game.world, self._memory.version
        number, body = self._last_place
        self._last_place = world.map_number, world.hero.body
        if body is not world.hero.body and portal_at(world.level.maps[number], body):
            cells = (Place(number, body.x, body.y + dy) for dy in (0, 1))
            self._memory.used_portals.update((*cells, Place(world.map_number, *hero_cell(world))))
        self._memory.look(world)
        for creature in description.creatures(world):
            yield creature
            if description.is_close(world, creature):
                yield creature._replace(key=(NEARING, creature.key), kind=NEARING)
        if version != self._memory.version or self.game.tick == 0 or world.events:
            view = view_of(world)
            yield from (each for each in description.landmarks(world) if view.contains(*each.cell))

    def hero_place(self) -> tuple[int, Point]:
        return self.game.world.map_number, hero_cell(self.game.world)

    def is_worth_repeating(self, thing: Thing) -> bool:
        if thing.kind in (CREATURE, SPIKES):
            is_boss = "the boss" in thing.state
            return is_boss or description.span(self.hero_place()[1], thing.cell) <= NEAR
        return thing.kind in (*LANDMARKS, description.AIR) and not thing.state.startswith("leads")

    def can_stop(self) -> bool:
        return not self.game.world.hero.body.airborne

    def tell(self, events: list[Event]) -> tuple[list[str], bool]:
        return news.tell(self.game.world, events)

    def status(self) -> str:
        world = self.game.world
        powers = listed(power.value for power in Power if power in world.powers) or "none yet"
        figures = f"Score {self.game.score:,}, time {clock_time(self.game.tick)}"
        hearts = f"{world.hero.hearts} of {HEARTS} hearts"
        deaths = counted(self.game.deaths, "death")
        return f"{world.level.title}: {hearts}. {figures}, {deaths}. Powers: {powers}."

    def map_heading(self) -> str:
        return f"What you have seen of {self.game.world.map.name}, nearest first:"

    def commands(self) -> Commands:
        return super().commands() | {
            "explore": self._explore,
            "attack": self._attack,
            "dodge": self._dodge,
            "use": self._use,
            "jump": self._jump,
            "climb": self._climb,
            "bomb": self._bomb,
        }

    @property
    def _routes(self) -> Routes:
        world = self.game.world
        if world.map_number not in self._routes_by_map:
            self._routes_by_map[world.map_number] = Routes(world, self._memory)
        return self._routes_by_map[world.map_number]

    def go(self, typed: str) -> str:
        world, body = self.game.world, self.game.world.hero.body
        if not typed:
            raise BadRequest("say where, as in: go 3, go portal, or go right")
        if not (offset := read_offset(typed, FAR)):
            thing = self._find_preferring_new(typed)
            if thing.kind == HEART and world.hero.hearts == HEARTS:
                raise BadRequest("you are unhurt, so the heart would stay where it is")
            return self._run_errand(errands.go_to(thing, self._routes, world))
        dx, dy = offset
        if dx and dy:
            return self._run_errand(
                errands.go_near((body.x + dx, body.y + dy), (0,), self._routes, world)
            )
        move = single_moves.walk if dx else single_moves.climb
        return self.run_plain_move(move(world, sign(dx + dy), abs(dx + dy)))

    def _climb(self, typed: str) -> str:
        if typed and not read_offset(typed):
            self.find(typed)  # A name that means nothing is refused before time passes.
        return self.go(typed if read_offset(typed) else "up")

    def _find_preferring_new(self, typed: str) -> Thing:
        """Find a thing. Of several portals, take one that can be reached and is untried."""

        def rank(thing: Thing) -> tuple[bool, bool]:
            is_cut_off = thing.kind == PORTAL and not self._can_reach(thing)
            return is_cut_off, thing.state.startswith("leads")

        things = self.known_things()
        if as_number(typed) is None:
            things.sort(key=rank)
        return self.numbering.find(typed, things)

    def _explore(self, typed: str) -> str:
        offset = read_offset(typed) if typed else (0, 0)
        if not offset or offset[1]:
            raise BadRequest("type explore, explore left or explore right")
        return self.run(self._exploring(sign(offset[0])), (CREATURE, NEARING, *LANDMARKS))

    def _exploring(self, side: int) -> Plan:
        """Go to wherever a move leads out of sight. If that shows no way on, try the lookouts."""
        world = self.game.world
        for find_edge in (self._routes.frontier, self._routes.lookouts):
            ending = pilot.DONE
            while ending == pilot.DONE:
                was_blocked, x = self._blocked == (self.game.tick, False), world.hero.body.x
                edge = frozenset(
                    at for at in find_edge(world) - self._given_up if (at.x - x) * side >= 0
                )
                ending = yield from self._steer(
                    errand := errands.explore(self._routes, world, edge)
                )
            if ending == pilot.BLOCKED:
                if was_blocked or not self._harm_nearby():
                    self._give_up_nearest(edge)
                return self._explain_block(errand)
            yield from self._land()
            known = (t for t in self.known_things() if t.kind in LANDMARKS or t.name == "Rubble")
            leads = list(filter(self._can_reach, known))
            if untried := [each for each in leads if not each.state.startswith("leads")]:
                break
        names = listed(map(self.numbering.mention, untried or leads), "and" if untried else "or")
        advice = f"You can {'reach' if untried else 'go back by'} {names}." if leads else NO_LEAD
        return f"There is nothing more to explore {'that way' if side else 'from here'}. {advice}"

    def _can_reach(self, thing: Thing) -> bool:
        make = errands.attack if thing.kind in (SWITCH, BARRIER) else errands.go_to
        distances = make(thing, self._routes, self.game.world).distances
        return bool(distances and distances(self.game.world))

    def _give_up_nearest(self, edge: frozenset[Place]) -> None:
        here = self.hero_place()[1]
        nearest = min(edge, key=lambda at: (description.span(here, at[1:]), at))
        self._given_up |= {at for at in edge if description.span(nearest[1:], at[1:]) < NEAR // 2}

    def _attack(self, typed: str) -> str:
        world = self.game.world
        if (offset := read_offset(typed)) and offset[0]:
            return self.run(single_moves.strike(world, "thrust", sign(offset[0])))
        things = self.known_things()
        boss = world.boss  # Once it is awake, an arrow on the screen shows the way to it.
        if boss and (boss.mood != ASLEEP or view_of(world).contains(boss.x, boss.y)):
            known = next((each for each in things if each.key == boss.id), None)
            thing = known or Thing(boss.id, CREATURE, boss.kind.name, (boss.x, boss.y))
            if not typed or matches(typed, ["boss", boss.kind.name]):
                return self._run_errand(errands.attack(thing, self._routes, world))
        targets = [
            each
            for each in things
            if each.kind in (CREATURE, SPIKES, SWITCH) or each.name == "Rubble"
        ]
        if not typed and not targets:
            raise BadRequest("there is nothing in sight to attack")
        thing = self.find(typed) if typed else targets[0]
        if thing not in targets:
            raise BadRequest(f"{thing.name} can't be attacked. {thing.about}".rstrip(". "))
        if thing.kind == BARRIER:
            self._require(Power.BOMB)
        return self._run_errand(errands.attack(thing, self._routes, world))

    def _use(self, typed: str) -> str:
        usable = [each for each in self.known_things() if each.kind in description.LANDMARKS]
        if not typed and not usable:
            raise BadRequest("you have seen no switch, portal or crystal here")
        thing = self._find_preferring_new(typed or usable[0].kind)
        command = self._attack if thing.kind in (SWITCH, BARRIER) else self.go
        return command(str(self.numbering.of(thing)))

    def _dodge(self, rest: str) -> str:
        return self.run(self._dodging(), (CREATURE,))

    def _dodging(self) -> Plan:
        world = self.game.world
        for tick, action in enumerate(pilot.steer(self.game, errands.keep_safe())):
            is_over = tick >= (MOST_DODGE_TICKS if errands.is_under_attack(world) else DODGE_TICKS)
            if is_over and self.can_stop():
                break
            yield action
        return ""

    def _jump(self, typed: str) -> str:
        words = typed.lower().split()
        offset = read_offset(" ".join(word for word in words if word != "high") or "up")
        if not offset:
            raise BadRequest("type jump, jump left or jump right. To reach a thing, type go")
        if "high" in words:
            self._require(Power.CRYSTAL_JUMP)
        return self.run_plain_move(
            single_moves.jump(self.game.world, sign(offset[0]), "high" in words)
        )

    def _bomb(self, typed: str) -> str:
        self._require(Power.BOMB)
        if (offset := read_offset(typed)) and offset[0]:
            return self.run(single_moves.strike(self.game.world, "bomb", sign(offset[0])))
        return self._attack(typed or "rubble")

    def _require(self, power: Power) -> None:
        if power not in self.game.world.powers:
            raise BadRequest(f"that needs {power.value}, which you have not earned yet")

    def _run_errand(self, errand: Errand) -> str:
        if errand.distances and not errand.distances(self.game.world):
            raise BadRequest(NO_WAY)
        return self.run(
            self._running(errand), (CREATURE,) if errand.fights else (CREATURE, NEARING)
        )

    def _running(self, errand: Errand) -> Plan:
        ending = yield from self._steer(errand)
        yield from self._land()
        if ending == pilot.BLOCKED:
            return self._explain_block(errand)
        if ending == pilot.NO_WAY:
            return "You can't get at it from here."
        return ""

    def _steer(self, errand: Errand) -> Plan:
        """Steer on an errand. One that is repeated just after a block accepts wounds."""
        if self._blocked == (self.game.tick, errand.fights):
            errand = errand._replace(heart_cost=RECKLESS_HEART_COST)
        return pilot.steer(self.game, errand)

    def _land(self) -> Plan:
        return pilot.steer(self.game, errands.land())

    def _harm_nearby(self) -> Thing | None:
        here = hero_cell(self.game.world)
        harmful = (each for each in self.known_things() if each.kind in (CREATURE, SPIKES))
        return next((each for each in harmful if description.span(here, each.cell) <= NEAR), None)

    def _explain_block(self, errand: Errand) -> str:
        self._blocked = self.game.tick, errand.fights
        if errand.fights:
            return "You find no safe opening. Repeat the command to risk a wound."
        if harm := self._harm_nearby():
            name = self.numbering.mention(harm)
            return f"You find no safe way. {name} is near: attack it, or repeat and risk it."
        return "You get no further that way."


NARRATOR = CrystalNarrator

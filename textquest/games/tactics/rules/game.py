"""One battle in progress: its commands, its turns and its ending."""

from functools import lru_cache
from typing import SupportsIndex

from attrs import define, evolve

from textquest.core.errors import IllegalAction
from textquest.core.game import Event, Game, Json, Setup, Status
from textquest.core.rng import Rng
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.actions import ACTIONS, FREE_VERBS, actions_of, collect
from textquest.games.tactics.rules.battlefield import NOBODY, BattleEvent, Battlefield
from textquest.games.tactics.rules.chase import start_chases
from textquest.games.tactics.rules.commands import Command, parse
from textquest.games.tactics.rules.effects import end_turn_of
from textquest.games.tactics.rules.enemy_turn import play_enemy_turn
from textquest.games.tactics.rules.observation import observe
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.triggers import run_events

VERSION = 3  # Raise this when the rules gain something that content can switch on.

DECISIONS = ("leave", "remain")
SYNTAX = {verb: syntax for verb, (syntax, _) in ACTIONS.items()}
SYNTAX |= dict.fromkeys(("end", *DECISIONS), "")


@define(eq=False, repr=False)
class Battle(Game):
    LAST_ORIGINAL_FIELD = "tick"

    setup: Setup
    starting_party: Party
    field: Battlefield
    status: Status = "playing"
    tick: int = 0

    @classmethod
    def begin(cls, quest: Quest, party: Party, setup: Setup) -> "Battle":
        return cls(setup, party, _opening_field(quest, party, setup.seed))

    @property
    def score(self) -> int:  # type: ignore[override]
        return self.field.gathered

    @property
    def party(self) -> Party:
        """The party as it would return to town now. After a defeat, it is the starting party."""
        if self.status == "lost":
            return self.starting_party
        field, quest = self.field, self.field.quest
        heroes = tuple(ally.hero for ally in field.members)
        taken = {quest.treasure_id(box.cell) for box in quest.boxes if box.cell not in field.boxes}
        if field.phase != "seeking":
            taken.add(quest.treasure_id())
        elif quest.guards:  # Picking off a rich enemy by the portal pays only once.
            beaten = (foe for foe in field.enemies if not foe.hp and not foe.absent)
            taken |= {quest.treasure_id(foe.post, "enemy") for foe in beaten}
        before = self.starting_party
        party = evolve(before, gold=field.gold, heroes=heroes, taken=before.taken | taken)
        if pack := self.setup.pack:
            return quest.record_winnings(party, pack.number)
        is_own_file = self.setup.level.startswith("./")
        return quest.record_winnings(party, 0) if is_own_file else party

    @property
    def irreversible(self) -> bool:
        """True if the last command rolled dice or ended the turn, and so can't be undone."""
        return any(event.kind in ("attack", "turn") for event in self.field.events)

    def legal_actions(self) -> list[str]:
        if self.status != "playing":
            return []
        if self.field.phase == "deciding":
            return list(DECISIONS)
        ready = (ally for ally in self.field.heroes if ally.ready)
        return [*(action for ally in ready for action in actions_of(self.field, ally)), "end"]

    def step(self, action: str) -> list[Event]:
        field = self.field
        command = self._parse(action)
        earlier, field.events = field.events, []
        try:
            self._execute(command)
        except IllegalAction:
            field.events = earlier
            raise
        self.tick += 1
        if self.status == "playing":
            self._advance()
        return [*map(self._event, field.events)]

    def refusal(self, action: str) -> str:
        """Return the reason that a command is illegal, or "" if it is legal."""
        trial = self.clone()
        try:
            trial._execute(trial._parse(action))
        except IllegalAction as error:
            return str(error)
        return ""

    def observe(self) -> Json:
        return observe(self.field)

    def clone(self, seed: SupportsIndex | None = None) -> "Battle":
        battle = self.copy()
        if seed is not None:
            battle.field.rng = Rng.seeded(seed)
        return battle

    def retry(self) -> "Battle":
        """Return the quest restarted. The random numbers continue from where they were."""
        field = _opening_field(self.field.quest, self.starting_party, self.field.rng.state)
        return Battle(self.setup, self.starting_party, field, "playing", self.tick)

    def fingerprint(self) -> object:
        field = self.field
        return (
            (self.status, self.tick, field.turn, field.phase),
            (field.rng.state, field.gold, field.gathered, list(field.boxes)),
            [(unit.cell, unit.hp, unit.mp) for unit in (*field.heroes, *field.enemies)],
            [(ally.moved, ally.done, tuple(ally.hero.stats)) for ally in field.heroes],
            [[item.id for item in ally.hero.worn] for ally in field.heroes],
            [[item.id for item in ally.hero.pack] for ally in field.heroes],
        )

    def _parse(self, action: str) -> Command:
        if self.status != "playing":
            raise IllegalAction(f"the game is already {self.status}")
        read = _remembered_command if isinstance(action, str) else _command
        command = read(action, len(self.field.heroes))
        deciding = self.field.phase == "deciding"
        if deciding and command.verb not in DECISIONS:
            raise IllegalAction("the goal is met; expected 'leave' or 'remain'")
        if not deciding and command.verb in DECISIONS:
            raise IllegalAction("that is asked only as the goal is met; the portal leads to town")
        return command

    def _execute(self, command: Command) -> None:
        field = self.field
        if command.verb == "leave":
            self._finish("won")
        elif command.verb == "remain":
            field.phase = "staying"
        elif command.verb == "end":
            for ally in field.heroes:
                ally.done = True
        else:
            ally = field.heroes[command.hero]
            if not ally.ready:
                state = "is stunned" if ally.has("stun") else "has acted"
                away = "has not come yet" if ally.absent else "is down"
                raise IllegalAction(f"{ally.name} {state if ally.alive else away}")
            ACTIONS[command.verb][1](field, ally, command)
            ally.done = command.verb not in FREE_VERBS
            start_chases(field)
            if ally.cell == field.quest.portal:
                field.events.append(BattleEvent("portal", ally.cell, ally.id))
                self._finish("left" if field.phase == "seeking" else "won")

    def _advance(self) -> None:
        field = self.field
        run_events(field)
        if goals.is_lost(field):  # The party's own spell can do this.
            self._finish("lost")
            return
        self._check_goal()
        # A party that is all stunned loses its turn, so the enemy may have two in a row.
        while self._is_turn_over():
            self._end_player_turn()

    def _is_turn_over(self) -> bool:
        waiting = self.field.phase == "deciding" or any(ally.ready for ally in self.field.heroes)
        return self.status == "playing" and not waiting

    def _check_goal(self) -> None:
        field = self.field
        if field.phase == "seeking" and goals.is_met(field):
            self._complete_goal()
        if field.phase != "seeking" and not field.boxes and not field.living_enemies():
            self._finish("won")

    def _complete_goal(self) -> None:
        field, quest = self.field, self.field.quest
        for ally in field.living_heroes():
            if ally.cell == field.token:
                field.events.append(BattleEvent("token", ally.cell, ally.id, what=quest.goal.name))
        field.phase = "deciding"
        field.events.append(BattleEvent("goal", quest.portal))
        if reward := quest.reward_left(self.starting_party):
            collect(field, reward, quest.portal)

    def _end_player_turn(self) -> None:
        field, portal = self.field, self.field.quest.portal
        end_turn_of(field, field.living_heroes(), field.living_enemies())
        if field.living_enemies():
            field.events.append(BattleEvent("turn", portal, amount=field.turn, what="enemy"))
            play_enemy_turn(field)
        end_turn_of(field, field.living_enemies(), field.living_heroes())
        run_events(field)
        if goals.is_lost(field):
            self._finish("lost")
            return
        field.turn += 1
        for ally in field.heroes:
            ally.moved = ally.done = False
        field.events.append(BattleEvent("turn", portal, amount=field.turn, what="player"))
        run_events(field)
        if field.quest.goal.kind in ("survive", "bring"):  # The others are met only by an order.
            self._check_goal()

    def _finish(self, status: Status) -> None:
        self.status = status
        self.field.events.append(BattleEvent(status, self.field.quest.portal))

    def _event(self, event: BattleEvent) -> Event:
        kind, (x, y), actor, target, amount, what, _ = event
        subject = actor if target == NOBODY else target
        if not what and subject != NOBODY:
            what = self.field.unit(subject).name
        public = Event(kind, x, y, what)
        return public.with_amount(amount) if amount else public


def _command(action: str, heroes: int) -> Command:
    return parse(action, SYNTAX, heroes)


_remembered_command = lru_cache(maxsize=4096)(_command)


def _opening_field(quest: Quest, party: Party, seed: int) -> Battlefield:
    """Return a new battlefield, after the events that happen before the first order."""
    field = Battlefield.begin(quest, party, seed)
    run_events(field)
    field.events.clear()
    return field

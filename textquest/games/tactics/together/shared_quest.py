"""A party's adventure as several players share it: who commands whom, and who is waited for."""

from collections.abc import Sequence
from typing import NamedTuple

from textquest.core.errors import IllegalAction, unknown
from textquest.core.game import Json
from textquest.core.shared_game import Move, SharedGame
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress, progress_data, restore
from textquest.games.tactics.rules import game, town
from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, HeroUnit
from textquest.games.tactics.rules.commands import parse
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.combat_log import dump_log
from textquest.games.tactics.screens.undoable_battle import UndoableBattle

TOWN_VERBS = ("shop", "undo", "quest", "ready", "unready", "hand")
BATTLE_VERBS = ("order", "undo", "hand")
ROSTER_COMMANDS = ("hire ", "dismiss ")
NOTHING_TO_UNDO = "you have nothing to take back"
TOO_LATE_TO_UNDO = "that can't be taken back, since another player has built on it"


class TownOrder(NamedTuple):
    """One order in town, and how things stood before it."""

    player: str
    commands: Sequence[str]
    party: Party
    owners: list[str]


class PlayedOrder(NamedTuple):
    """One order in battle, for its animation."""

    before: Battlefield
    events: list[BattleEvent]


class SharedQuest(SharedGame):
    def __init__(self, data: Json) -> None:
        super().__init__(data)
        self._progress = progress = restore("the party's game", data["progress"])
        if progress.content or progress.level not in quests.quest_ids():
            raise IllegalAction("a shared party plays only the built-in adventures")
        self.undoable = UndoableBattle(progress.battle, progress.log) if progress.battle else None
        # This has the player of each hero and then, during a battle, of each ally.
        self.owners: list[str] = list(data.get("owners", ()))
        self.ready: list[str] = list(data.get("ready", ()))  # These players want to set out.
        self.battles: int = data.get("battles", 0)  # The party has set out this many times.
        self.last_order: PlayedOrder | None = None
        self._town_orders: list[TownOrder] = []

    def data(self) -> Json:
        own = {"owners": self.owners, "ready": self.ready, "battles": self.battles}
        return super().data() | own | {"progress": progress_data(self.progress)}

    @property
    def progress(self) -> Progress:
        if not (undoable := self.undoable):
            return self._progress
        return self._progress._replace(battle=undoable.battle, log=dump_log(undoable.log))

    @property
    def party(self) -> Party:
        return self._progress.party

    @property
    def summary(self) -> str:
        return self.progress.summary

    @property
    def stage(self) -> str:
        if self.undoable:
            field = self.undoable.battle.field
            return f"{self.battles} {field.turn} {field.phase}"
        return " ".join([str(self.battles), *(hero.name for hero in self.party.heroes)])

    @property
    def capacity(self) -> int:
        return len(self.party.heroes)

    @property
    def lacks_company(self) -> bool:
        """Whether a new party still has only the player who started it."""
        return not self.battles and len(self.seats) < 2

    def commands(self, player: str, hero: int) -> bool:
        """Return whether a hero is the player's own, or that of somebody who is away."""
        return self.owners[hero] == player or not self.seats[self.owners[hero]].present

    def why_not_commanded(self, player: str, hero: int) -> str:
        if self.commands(player, hero):
            return ""
        name = self.hero_names()[hero] or "That ally"
        return f"{name} is {self.seats[self.owners[hero]].name}'s hero"

    def hero_names(self) -> list[str]:
        """Return the name of each hero and ally, or "" for an ally who has not come yet."""
        if self.undoable:
            return [hero.name * (not hero.absent) for hero in self.undoable.battle.field.heroes]
        return [hero.name for hero in self.party.heroes]

    def ready_heroes(self, player: str) -> list[HeroUnit]:
        """Return those of a player's own heroes who can still act in this turn."""
        heroes = self.undoable.battle.field.heroes if self.undoable else []
        return [hero for hero in heroes if hero.ready and self.owners[hero.id] == player]

    def waited_for(self) -> list[str]:
        if self.undoable:
            return [player for player in self.present if self.ready_heroes(player)]
        return [player for player in self.present if player not in self.ready]

    def undo_point(self, player: str) -> int | None:
        """Return the place, among the orders that can be undone, of the player's last one."""
        if self.undoable:
            mine = [self.commands(player, point.hero) for point in self.undoable.history]
        else:
            mine = [order.player == player for order in self._town_orders]
        return max((at for at, is_mine in enumerate(mine) if is_mine), default=None)

    def dealt(self, owners: Sequence[str], heroes: int) -> list[str]:
        """Return `owners` for this many heroes. One who lacks a player joins the smallest share."""
        dealt = [*owners, *[""] * heroes][:heroes]
        for at, owner in enumerate(dealt):
            if owner not in self.seats:
                dealt[at] = min(self.seats, key=dealt.count)
        return dealt

    def on_seating(self, move: Move) -> None:
        self.owners = owners = self.dealt(self.owners, len(self.hero_names()))
        while move.verb == "join":
            members = owners[: self.capacity]
            giver = max(self.seats, key=members.count)
            if members.count(giver) <= members.count(move.player) + 1:
                break
            owners[len(members) - 1 - members[::-1].index(giver)] = move.player
        self.ready = []  # Nobody is left behind by a link that drops.
        self._forget_undo()  # A newcomer's copy doesn't have the earlier orders.

    def play(self, move: Move) -> None:
        player, verb, arguments, _ = move
        if verb not in (BATTLE_VERBS if self.undoable else TOWN_VERBS):
            raise IllegalAction(f"the party {'has set out' if self.undoable else 'is in town'}")
        match verb, arguments:
            case "order", [_, *_]:
                self._give_order(player, arguments)
            case "shop", [_, *_]:
                self._shop(player, arguments)
                self.ready = [each for each in self.ready if each != player]
            case "undo", []:
                self._undo(player)
            case "quest", [level]:
                self._change_quest(level)
            case "hand", [hero, taker]:
                self._hand_over(player, hero, taker)
            case "ready" | "unready", []:
                others = [each for each in self.ready if each != player]
                self.ready = others + [player] * (verb == "ready")
                if not self.waited_for() and not self.lacks_company:
                    self._set_out(move.seed)
            case _:
                raise IllegalAction(f"the move {verb!r} has the wrong arguments")

    def _require_command(self, player: str, hero: int) -> None:
        if reason := self.why_not_commanded(player, hero):
            raise IllegalAction(reason)

    def _give_order(self, player: str, commands: Sequence[str]) -> None:
        assert self.undoable
        before = self.undoable.battle.field.copy()
        parsed = [parse(command, game.SYNTAX, len(before.heroes)) for command in commands]
        for command in parsed:
            if command.verb == "end":
                raise IllegalAction("each player ends the turn of their own heroes")
            if command.verb not in game.DECISIONS:
                self._require_command(player, command.hero)
        self.last_order = PlayedOrder(before, self.undoable.play(commands, parsed[0].hero))
        if (battle := self.undoable.battle).status != "playing":
            self._progress, self.undoable = self._progress.after(battle), None
            if battle.status == "won":
                self.headline = f"and friends won {battle.field.quest.title}"
            if following := battle.status == "won" and quests.quest_after(battle.setup.level, None):
                self._change_quest(following[0])
            del self.owners[self.capacity :]

    def _shop(self, player: str, commands: Sequence[str]) -> None:
        shops = town.Town(self.party, table_loader.items(), recruits=table_loader.heroes())
        owners = self.owners.copy()
        for text in commands:
            command = parse(text, town.SYNTAX, len(owners))
            owner = self.seats[owners[command.hero]]
            if command.verb != "hire" and owner.present and owners[command.hero] != player:
                raise IllegalAction(
                    f"{shops.party.heroes[command.hero].name} is {owner.name}'s hero"
                )
            if command.verb == "dismiss" and owners.pop(command.hero) not in owners:
                raise IllegalAction(f"{owner.name} would have no hero left")
            shops.step(text)
            owners = self.dealt(owners, len(shops.party.heroes))
        self._town_orders.append(TownOrder(player, commands, self.party, self.owners))
        self._progress, self.owners = self._progress._replace(party=shops.party), owners

    def _undo(self, player: str) -> None:
        """Take back a player's last order, and play the others' later orders again."""
        if (at := self.undo_point(player)) is None:
            raise IllegalAction(NOTHING_TO_UNDO)
        try:
            if self.undoable:
                self.undoable.undo_earlier(at)
            else:
                self._undo_in_town(at)
        except IllegalAction:
            raise IllegalAction(TOO_LATE_TO_UNDO) from None

    def _undo_in_town(self, at: int) -> None:
        kept = self._progress, self.owners, self._town_orders
        undone, *later = self._town_orders[at:]
        if later and any(command.startswith(ROSTER_COMMANDS) for command in undone.commands):
            raise IllegalAction("the later orders would name other heroes")
        self._progress = self._progress._replace(party=undone.party)
        self.owners, self._town_orders = undone.owners, self._town_orders[:at]
        try:
            for order in later:
                self._shop(order.player, order.commands)
        except IllegalAction:
            self._progress, self.owners, self._town_orders = kept
            raise

    def _change_quest(self, level: str) -> None:
        if level not in quests.quest_ids():
            raise IllegalAction(unknown("quest", level, quests.quest_ids()))
        self._progress = self._progress.at_quest(level, quests.campaign_quest(level), None)
        self.ready = []

    def _hand_over(self, player: str, number: str, taker: str) -> None:
        """Give a hero to another player, unless it is the last that its player has."""
        hero = parse(f"hand {number}", {"hand": "HERO"}, len(self.owners)).hero
        self._require_command(player, hero)
        if taker not in self.seats:
            raise IllegalAction("that player has left the party")
        giver, members = self.owners[hero], self.owners[: self.capacity]
        if hero < self.capacity and members.count(giver) == 1:
            raise IllegalAction(f"{self.seats[giver].name} would have no hero left")
        self.owners[hero] = taker
        self._forget_undo()

    def _set_out(self, seed: int) -> None:
        self.undoable = UndoableBattle(battle := self._progress.set_out(seed))
        self.owners = self.dealt(self.owners, len(battle.field.heroes))
        self.is_open = self.is_open and self.battles > 0  # It closes once, as it first sets out.
        self.battles, self.ready, self._town_orders = self.battles + 1, [], []

    def _forget_undo(self) -> None:
        self._town_orders = []
        if self.undoable:
            self.undoable.history = []

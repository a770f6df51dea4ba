"""The control of a shared battle, in which the player orders only some of the heroes."""

from collections import deque
from collections.abc import Sequence

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.shared_game import Move
from textquest.games.tactics.rules.battlefield import Battlefield, HeroUnit
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_panels import BOTTOM_ROWS, PlayerTag
from textquest.games.tactics.screens.hero_orders import HeroOrders
from textquest.games.tactics.screens.order_menus import ORDERS
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.screens.view import BattleOverlay, BattleView
from textquest.games.tactics.together import status
from textquest.games.tactics.together.campaign import SharedCampaign
from textquest.games.tactics.together.shared_quest import PlayedOrder

# Another player's order interrupts this one's aiming only if it has one of these events.
INTERRUPTING = {"turn", "say", "arrive", "join", "clear", "goal", "won", "lost", "left"}
NEED_A_HERO = (*ORDERS, "next_hero", "previous_hero", "next_target", "end_turn")


class SharedBattleView(BattleView):
    spare_rows = 1

    def __init__(self, campaign: SharedCampaign, undoable: UndoableBattle) -> None:
        super().__init__(undoable.battle)
        self._campaign, self._undoable = campaign, undoable
        self._tags = status.player_tags(campaign.game, campaign.me)

    def players(self) -> Sequence[PlayerTag]:
        if self._campaign.game.undoable is self._undoable:  # Once it is over, the allies are gone.
            self._tags = status.player_tags(self._campaign.game, self._campaign.me)
        return self._tags

    def draw_field(
        self, canvas: Canvas, field: Battlefield, appearance: Appearance, overlay: BattleOverlay
    ) -> None:
        super().draw_field(canvas, field, appearance, overlay)
        if (game := self._campaign.game).undoable is self._undoable:
            y = canvas.height - BOTTOM_ROWS - self.spare_rows
            is_this_turn = field.turn == self._undoable.battle.field.turn
            me, can_talk = self._campaign.me, self._campaign.can_talk
            status.draw_status_line(canvas, y, game, me, can_talk, waits=is_this_turn)


class SharedController(BattleController):
    def __init__(self, campaign: SharedCampaign, undoable: UndoableBattle) -> None:
        self._campaign, self._game, self._me = campaign, campaign.game, campaign.me
        self._unseen: deque[tuple[bool, PlayedOrder]] = deque()  # The flag marks the player's own.
        view = SharedBattleView(campaign, undoable)
        super().__init__(campaign.shell, undoable, campaign.on_played, view)
        self._choose_own_hero(0)

    @property
    def is_current(self) -> bool:
        """Whether the party is still in this battle."""
        return self._game.undoable is self.undoable

    @property
    def is_waiting(self) -> bool:
        """Whether the player has no hero left to give an order to in this turn."""
        return not self.can_order(self.orders.hero)

    def can_order(self, hero: HeroUnit) -> bool:
        return self.is_current and hero.ready and self._game.commands(self._me, hero.id)

    def play(self, *commands: str) -> None:
        if refusal := self._campaign.send("order", *commands):
            self.refusal = refusal

    def on_move(self, move: Move) -> None:
        """Show a move that has just been made in this battle, after any that are yet to be seen."""
        if move.verb == "order" and self._game.last_order:
            self._unseen.append((move.player == self._me, self._game.last_order))
        # The orders are renewed at once, since a screen above this one may draw them.
        hero = self.field.heroes[self.orders.hero.id]
        self.orders = HeroOrders(self.field, hero, self.orders.aim if hero.ready else "move")
        if not self.animation:
            self._show_unseen(keeps_aim=True)

    def is_lit(self, name: str) -> bool:
        return super().is_lit(name) and not (name in ORDERS and self.is_waiting)

    def why_unusable(self, name: str) -> str:
        at = self._game.undo_point(self._me) if self.is_current else None
        if name == "undo" and at is None and self.undoable.history:
            return "You have no order of your own to take back."
        if name == "cancel" and self.orders.aim == "move":
            is_moved = at is not None and self.undoable.history[at].hero == self.orders.hero.id
            return "" if is_moved and not self.is_waiting else "Nothing to cancel."
        if name in NEED_A_HERO and self.is_waiting:
            return "Your heroes have all acted in this turn."
        return super().why_unusable(name)

    def do(self, name: str) -> None:
        if name != "end_turn":
            super().do(name)
            return
        # The heroes of a player who is away are left to anyone else who is still choosing.
        own = self._game.ready_heroes(self._me)
        is_last = self._game.waited_for() == [self._me]
        heroes = own if own and not is_last else filter(self.can_order, self.field.heroes)
        self.play(*(f"stay {hero.id}" for hero in heroes))

    def _undo(self) -> None:
        at = self._game.undo_point(self._me)
        hero = 0 if at is None else self.undoable.history[at].hero
        self.refusal = self._campaign.send("undo")
        if not self.refusal:
            self.view.clear_effects()
            self.choose(self.field.heroes[hero])

    def _after_animation(self) -> None:
        self._show_unseen(keeps_aim=False)

    def _show_unseen(self, keeps_aim: bool) -> None:
        while self._unseen:
            is_own, (before, events) = self._unseen.popleft()
            is_idle = not any(map(self.can_order, self.field.heroes))
            if is_own or is_idle or any(event.kind in INTERRUPTING for event in events):
                self.animate(before, events)
                return
            for event in events:
                self.view.show_event(self.field, event)
            self._play_sounds(events[-1:])
        self.view.log = self.undoable.log.copy()
        if not keeps_aim or self.is_waiting:
            same_turn = self._animated_turn == self.field.turn
            self._choose_own_hero(self.orders.hero.id if same_turn else 0)

    def _choose_own_hero(self, start: int) -> None:
        """Choose the next hero from `start`, leaving those of absent players until last."""
        hero, own = self.field.heroes[start], self._game.ready_heroes(self._me)
        if self.is_current and own and not (hero.moved and self.can_order(hero)):
            start = next((each for each in own if each.id >= start), own[0]).id
        self._choose_ready_hero(start)

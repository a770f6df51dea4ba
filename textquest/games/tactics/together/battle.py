"""The battle scene as it differs when several players share the party."""

from collections.abc import Sequence

from textquest.core.shared_game import Move
from textquest.core.text import sentence
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_panels import BOTTOM_ROWS
from textquest.games.tactics.screens.battle_popups import BattlePopup, OrdersPopup
from textquest.games.tactics.screens.game_menu import GameMenu
from textquest.games.tactics.screens.hint_line import describe_cell
from textquest.games.tactics.screens.palette import NO_HIGHLIGHT
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.screens.view import BattleOverlay
from textquest.games.tactics.together import status
from textquest.games.tactics.together.campaign import SharedCampaign
from textquest.games.tactics.together.controller import SharedController
from textquest.games.tactics.together.players_menu import HELP, players_item
from textquest.ui.menu import Item
from textquest.ui.outline import Outline
from textquest.ui.shell import Shell

WARNING = NO_HIGHLIGHT._replace(warning=True)


class SharedBattleScene(BattleScene):
    controller: SharedController
    reserved_bottom_rows = BOTTOM_ROWS + 1  # News must not hide who is waited for.

    def __init__(self, shell: Shell, campaign: SharedCampaign, undoable: UndoableBattle) -> None:
        self._campaign, self._undoable = campaign, undoable
        super().__init__(shell, campaign, undoable.battle)
        self._stage, self._is_over = campaign.game.stage, False
        campaign.listeners.append(self._on_move)

    def close(self) -> None:
        if self._on_move in self._campaign.listeners:
            self._campaign.listeners.remove(self._on_move)

    def help(self) -> str:
        return HELP + super().help()

    def describe_in(self, outline: Outline) -> None:
        super().describe_in(outline)
        game, me = self._campaign.game, self._campaign.me
        outline.say(status.owners_text(game, me), status.waiting_text(game, me))
        outline.say(status.away_text(game))

    def do(self, name: str) -> None:
        if name == "menu":
            self.shell.push(SharedGameMenu(self.shell, self._campaign, self._undoable.battle))
        else:
            super().do(name)

    def _on_move(self, move: Move) -> None:
        if self._is_over:
            return
        game, controller = self._campaign.game, self.controller
        self._is_over = not controller.is_current
        is_stale, self._stage = self._stage != game.stage, game.stage
        if is_stale and isinstance(self.shell.stack[-1], BattlePopup | OrdersPopup):
            self.shell.pop()  # The orders that it offers no longer apply.
        controller.on_move(move)

    def _new_controller(self, battle: Battle, saved_log: Sequence[str]) -> BattleController:
        return SharedController(self._campaign, self._undoable)

    def _overlay(self) -> BattleOverlay:
        controller, overlay = self.controller, super()._overlay()
        if not controller.is_waiting:
            return overlay
        warned = {cell: WARNING for cell, mark in overlay.marks.items() if mark.warning}
        return BattleOverlay(None, overlay.subject, overlay.cursor, warned)

    def _hint(self) -> tuple[str, str]:
        controller, campaign = self.controller, self._campaign
        unit = controller.field.unit_at(controller.cursor)
        if isinstance(unit, HeroUnit) and unit.id != controller.orders.hero.id:
            reason = campaign.game.why_not_commanded(campaign.me, unit.id)
            if reason and controller.cursor not in controller.orders.targets:
                return sentence(reason), ""
        if not controller.is_waiting:
            return super()._hint()
        if unit is controller.orders.hero:
            return "Your heroes are done for this turn. You can look about meanwhile.", ""
        return describe_cell(controller.orders, controller.cursor), ""

    def _confirm(self) -> None:
        if self.controller.is_waiting:
            self.do("orders")
        else:
            super()._confirm()

    def _set_out_again(self, campaign: Campaign) -> None:
        if not self._campaign.game.undoable:
            self._campaign.send_or_notify("ready")


class SharedGameMenu(GameMenu):
    _session: SharedCampaign

    def items(self) -> Sequence[Item]:
        resume, save, *others, leave = super().items()
        save = save._replace(note="Keep a copy, to play alone.")
        leave = leave._replace(note="The others can go on without you.")
        return [resume, players_item(self._session), save, *others, leave]

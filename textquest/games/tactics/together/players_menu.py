"""The menu of a shared party's players, for handing heroes over and for letting others join."""

from collections.abc import Sequence
from functools import partial

from textquest.games.tactics.screens.dialogs import CANCEL, show_popup
from textquest.games.tactics.together import status
from textquest.games.tactics.together.campaign import SharedCampaign
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item

NOTE = "Who commands whom. Hand a hero over, or let others join."
HELP = """
# Playing together
You command the heroes marked "you", and share the party's gold. Everyone gives orders at once, \
and the enemy moves when all the heroes have acted. End turn ends only that of your own heroes.

The party sets out from town when everyone who is here has chosen to. While a player is away, \
anyone may command their heroes. The server saves every order, so you can leave at any time.

Press / to talk to the party. On a pad, press Select under Players or in the menu.

"""


class PlayersMenu(MenuScene):
    title = "Players"
    overlay = True
    may_drop_padding = True

    def __init__(self, campaign: SharedCampaign) -> None:
        super().__init__(campaign.shell)
        self._campaign, self._game = campaign, campaign.game

    def text(self) -> str:
        game = self._game
        return f"{status.waiting_text(game, self._campaign.me)} {status.away_text(game)}".strip()

    def items(self) -> Sequence[Item]:
        game, items = self._game, []
        for number, name in enumerate(game.hero_names()):
            if name:
                items.append(self._hero_item(number, name))
        toggle = partial(self._campaign.send_or_notify, "close" if game.is_open else "open")
        state = "may join" if game.is_open else "may not join"
        note = "One who joins takes a share of the heroes."
        return [*items, Item("New players", toggle, state, note), Item("Back", self.back)]

    def _hero_item(self, number: int, name: str) -> Item:
        game, me = self._game, self._campaign.me
        seat = game.seats[owner := game.owners[number]]
        value = "you" if owner == me else seat.name + " (away)" * (not seat.present)
        if not game.commands(me, number):
            return Item(name, None, value, "Only a hero's own player can hand it over.")
        ask = partial(self._ask_for_taker, number, name)
        return Item(name, ask, value, "Hand this hero to another player.", alarm=not seat.present)

    def _ask_for_taker(self, number: int, name: str) -> None:
        game, send = self._game, self._campaign.send_or_notify
        takers = [
            Item(seat.name, partial(send, "hand", str(number), player))
            for player, seat in game.seats.items()
            if player != game.owners[number]
        ]
        text = "" if takers else "Nobody else has joined yet."
        show_popup(self.shell, f"Who takes {name}?", text, *takers, CANCEL)


def players_item(campaign: SharedCampaign) -> Item:
    note = "Who commands whom."
    return Item("Players", lambda: campaign.shell.replace(PlayersMenu(campaign)), note=note)

"""The screen that lists a player's parties and those that may be joined, and starts a new one."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.text_width import clip
from textquest.core.game import Json
from textquest.games import LISTINGS, load_frontend
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import Refused, handles
from textquest.remote.together.link import open_party
from textquest.remote.together.records import PartyListing
from textquest.ui.dialog import MenuScene, show_dialog, showing_errors
from textquest.ui.menu import Item

ABOUT = (
    "Two to six players share a party, each commanding their own heroes, in town and in battle. "
    "The server keeps the game, so anyone can leave and come back."
)
GUESTS = " As a guest, you keep your place only for this visit."
LABEL_COLUMNS = 30


class SharedPartyList(MenuScene):
    title = "Quest together"
    width = 78
    remove_hint = "leave the party"
    shell: HostedShell

    def __init__(self, shell: HostedShell) -> None:
        super().__init__(shell)
        self._parties: list[PartyListing] = []
        self.on_uncovered()

    def on_uncovered(self) -> None:
        chosen = [party.id for party in self._parties[self.menu.index :][:1]]
        from_end = len(self._parties) - self.menu.index if self._parties else None
        try:
            self._parties = self.shell.server.ask(list[PartyListing], "together.list")
        except Refused as refusal:
            self.shell.notify(str(refusal))
        ids = [party.id for party in self._parties]
        if chosen and chosen[0] in ids:  # The selection stays on its row as others come and go.
            self.menu.index = ids.index(chosen[0])
        elif from_end is not None and not chosen:
            self.menu.index = len(ids) - from_end

    @handles("together.changed")
    def refresh(self) -> None:
        if self.shell.stack[-1] is self:
            self.on_uncovered()

    def close(self) -> None:
        self.shell.server.tell("together.unlist")

    def help_in_words(self) -> str:
        return f"# {self.title}\n{ABOUT}\nsay TEXT\tTalk to your party.\n"

    def text(self) -> str:
        return ABOUT + GUESTS * self.shell.guest

    def items(self) -> Sequence[Item]:
        note = "Pick its heroes and its quest. Others then see it in their lobby."
        start = Item("Start a party", self._ask_for_new, note=note)
        return [*map(self._item, self._parties), start, Item("Back", self.back)]

    def _item(self, party: PartyListing) -> Item:
        names = [name + " (playing)" * (name in party.present) for name in party.names]
        note, enter = clip(", ".join(names), 140), partial(open_party, self.shell, party.id)
        if not party.is_member:
            return Item(party.invitation, enter, party.summary, note)
        others = ", ".join(name for name in party.names if name != self.shell.player.label)
        label = clip(f"Go on with {others}" if others else "Go on with your party", LABEL_COLUMNS)
        return Item(label, enter, party.summary, note, remove=partial(self._ask_to_quit, party))

    def _ask_for_new(self) -> None:
        for game in LISTINGS:
            if mode := load_frontend(game).shared_mode():
                mode.ask_for_new(self.shell, partial(self._create, game))
                return

    def _create(self, game: str, data: Json) -> None:
        with showing_errors(self.shell, "Can't start a party"):
            open_party(self.shell, self.shell.server.ask(int, "together.create", game, data))

    def _ask_to_quit(self, party: PartyListing) -> None:
        def quit_party() -> None:
            self.shell.server.tell("together.quit", party.id)
            if self.shell.left_party and self.shell.left_party.id == party.id:
                self.shell.left_party = None
            self.on_uncovered()

        text = "Your heroes go to the other players, and the game goes on without you."
        if len(party.names) == 1:
            text = "You are its last player, so its game will be deleted."
        answers = Item("Stay in it"), Item("Leave it for good", quit_party)
        show_dialog(self.shell, "Leave the party?", text, *answers)

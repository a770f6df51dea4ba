"""The town as it differs when several players share the party."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect, clamp
from textquest.core.shared_game import SEATING_VERBS, Move
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.rules.commands import parse
from textquest.games.tactics.rules.town import SYNTAX, Town
from textquest.games.tactics.screens.town import NOTES, TownScene
from textquest.games.tactics.screens.town_session import TownSession
from textquest.games.tactics.together import players_menu, status
from textquest.games.tactics.together.battle import SharedBattleScene
from textquest.games.tactics.together.campaign import SharedCampaign
from textquest.ui.buttons import Press
from textquest.ui.list_picker import ListRow
from textquest.ui.outline import Outline
from textquest.ui.shell import Shell

OUTFIT, NOT_READY = "Outfit your heroes", "Wait, I'm not ready"


class SharedTownSession(TownSession):
    _campaign: SharedCampaign

    @property
    def reminder(self) -> str:
        game = self._campaign.game
        is_last = game.ready and game.waited_for() == [self._campaign.me]
        return " The others are ready " if is_last and not game.undoable else ""

    def why_not_commanded(self, hero: int) -> str:
        game = self._campaign.game
        if game.commands(self._campaign.me, hero):
            return ""
        return f"is {game.seats[game.owners[hero]].name}'s hero"

    def outfit(self, town: Town) -> list[str]:
        """Outfit the player's heroes, with the gold that brings them to their share of all."""
        game, me, party = self._campaign.game, self._campaign.me, town.party
        owners = game.dealt(game.owners, len(party.heroes))
        own = [at for at, owner in enumerate(owners) if owner == me or owner not in game.present]
        part = evolve(party, gold=0, heroes=tuple(party.heroes[at] for at in own))
        gold = clamp(party.worth * len(own) // len(owners) - part.worth, 0, party.gold)
        commands = []
        for text in outfit_commands(Town(evolve(part, gold=gold), town.wares)):
            verb, hero, item, _, friend = parse(text, SYNTAX, len(own))
            commands.append(f"{verb} {own[hero]} {item}" + f" {own[friend]}" * (verb == "give"))
        return commands

    def run(self, message: str, *commands: str) -> bool:
        refusal = self._campaign.send("shop", *commands)
        self.message = refusal or message
        return not refusal

    def undo(self) -> None:
        self.message = self._campaign.send("undo") or "Taken back."

    def undo_shortcut(self) -> dict[str, tuple[str, Press]]:
        can_undo = self._campaign.game.undo_point(self._campaign.me) is not None
        return {"undo": ("undo", self.undo)} if can_undo else {}


class SharedTownScene(TownScene):
    _campaign: SharedCampaign
    notes = NOTES | {
        OUTFIT: "Spend your share of the gold in one step. You see the list first.",
        "Hire heroes": "A hero who is hired goes to the player who has the fewest.",
        "Play the quest": "The party sets out once every player has chosen this.",
        NOT_READY: "You are ready. The party sets out once the others are.",
        "Players": players_menu.NOTE,
        "Save game": "The server keeps the party's game. This keeps a copy, to play alone.",
    }

    def __init__(self, shell: Shell, campaign: SharedCampaign) -> None:
        super().__init__(shell, campaign)
        self._town_session = SharedTownSession(campaign)
        self._game = campaign.game
        self._battles_opened = self._game.battles - bool(self._game.undoable)
        self._names = [hero.name for hero in self._game.party.heroes]
        campaign.listeners.append(self._on_move)

    @property
    def needs_ticks(self) -> bool:
        return self._is_battle_due

    def tick(self) -> None:
        """Open the party's battle, if it has set out."""
        if self._is_battle_due and (undoable := self._game.undoable):
            self._battles_opened, self.picker.index = self._game.battles, 0
            self._town_session.message = ""
            self.shell.push(SharedBattleScene(self.shell, self._campaign, undoable))

    def settle(self) -> None:
        self.tick()

    def describe_in(self, outline: Outline) -> None:
        super().describe_in(outline)
        outline.say(status.owners_text(self._game, self._campaign.me))

    def help(self) -> str:
        return players_menu.HELP + super().help()

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return super().shortcuts() | {"outfit": ("outfit your heroes", self._outfit)}

    def rows(self) -> Sequence[ListRow]:
        campaign = self._campaign
        changed = {
            "Outfit the party": ListRow(OUTFIT, self._outfit),
            "Save the party": ListRow(
                "Players", lambda: self.shell.push(players_menu.PlayersMenu(campaign))
            ),
        }
        if campaign.me in self._game.ready:
            unready = partial(campaign.send_or_notify, "unready")
            changed["Play the quest"] = ListRow(NOT_READY, unready)
        return [changed.get(row.label, row) for row in super().rows()]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        super().draw_content(canvas, room)
        status.draw_status_line(canvas, 0, self._game, self._campaign.me, self._campaign.can_talk)

    @property
    def _is_battle_due(self) -> bool:
        return bool(self._game.undoable) and self._battles_opened < self._game.battles

    def _draw_heroes(self, canvas: Canvas, room: Rect) -> list[Rect]:
        places = super()._draw_heroes(canvas, room)
        tags = status.player_tags(self._game, self._campaign.me)
        for place, (name, style, _) in zip(places, tags, strict=False):
            canvas.centre(place, place.y, f" {clip(name, place.width - 2)} ", style)
        return places

    def _set_out(self) -> None:
        self._town_session.message = self._campaign.send("ready")

    def _on_move(self, move: Move) -> None:
        before, self._names = self._names, [hero.name for hero in self._game.party.heroes]
        is_own, stack = move.player == self._campaign.me, self.shell.stack
        above = stack[stack.index(self) + 1 :]
        in_battle = any(isinstance(scene, SharedBattleScene) for scene in above)
        news = "" if is_own else status.news_of(self._game, move)
        has_shrunk = not is_own and self._names[: len(before)] != before
        if has_shrunk:
            news = f"{self._game.seats[move.player].name} has sent a hero away."
        if news and (in_battle or (above and move.verb in SEATING_VERBS)):
            self.shell.notify(news)
        elif news:
            self._town_session.message = news
        sets_out = move.verb == "ready" and self._is_battle_due and not stack[-1].active_text()
        if above and not in_battle and (has_shrunk or sets_out):
            self.shell.leave(above[0])  # Those screens show a town or a hero that is gone.

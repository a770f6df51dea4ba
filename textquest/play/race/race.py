"""One player's part in a race: their own game, with the rivals' ghosts in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip, width
from textquest.kit import G
from textquest.play.board_rules import BoardRules
from textquest.play.ghosts import GHOST_COLOUR, GHOST_GLYPH, Ghost
from textquest.play.race.menus import Countdown, RacePause, RaceResults
from textquest.play.race.rival import Rival
from textquest.play.race.standings import Standing, Trail, state_of
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import RealTimeSession, SavedSession, SessionNotes
from textquest.store.slots import claim_free_slot
from textquest.ui import styles
from textquest.ui.menu import Item, retry_item
from textquest.ui.shell import Shell

YOU = "You"
STRIP = style(GHOST_COLOUR, styles.BAR_BACKGROUND)
NAME_COLUMNS, STRIP_COLUMNS = 10, 57  # The strip of rivals leaves the dungeon's side bar clear.


class RaceStart(NamedTuple, Generic[G]):
    frontend: RealTimeFrontend[G]
    rules: BoardRules[G]
    game: G
    depths: int = 0  # An endless run finishes at the stairs of this depth.
    saved: bool = True  # A game that isn't saved counts for no records.


class Race(Generic[G]):
    """A race, whose game is saved like any other, so that it can go on alone after a lost link."""

    def __init__(
        self,
        shell: Shell,
        start: RaceStart[G],
        rivals: Sequence[Rival],
        again: Callable[[], object],
    ) -> None:
        frontend, self.rules, game, self._depths, saved = start
        self.shell, self.rivals, self._again = shell, rivals, again
        self.own, self.trail = Standing(YOU), Trail()
        self.wants_rematch = False
        if saved:
            slot = claim_free_slot(shell.folder, game.setup.game)
            notes = SessionNotes(single=not self._depths, chosen_seed=bool(self._depths))
            self.session = frontend.campaign(shell, game.clone(), slot, notes)
        else:
            self.session = RealTimeSession(shell, frontend.kit, game.clone())
        self.scene = frontend.play_scene(shell, self.session)
        self.scene.race = self
        self._title = f"Race: {self.rules.level_title(game)}"

    @property
    def is_over(self) -> bool:
        return self.own.state != "racing"

    def open(self, seconds: int) -> None:
        """Show the game, which begins after a countdown."""
        goal = f"the stairs of depth {self._depths}" if self._depths else "the end of the level"
        text = f"Be the quickest to {goal}."
        if self.rivals:
            text += f"\nEach {GHOST_GLYPH} is a rival's ghost, and can't touch you."
        self.shell.push(self.scene)
        self.shell.push(Countdown(self.shell, self._title, text, seconds, self.leave))

    def on_stepped(self) -> None:
        game, kit = self.session.game, self.session.kit
        self.trail.add(self.rules, game)
        ticks, depth = len(self.trail.places), kit.depth(game) or 0
        state = state_of(kit, game, self._depths)
        self.own = Standing(YOU, state, ticks, depth, self.session.notes.assisted)
        for rival in self.rivals:
            rival.advance(ticks)
        own = self.rules.hero_place(game)
        self.scene.view.ghosts = [
            Ghost(rival.standing.name, place)
            for rival in self.rivals
            if (place := rival.place) and (place.depth, place.route) == (own.depth, own.route)
        ]

    def draw(self, canvas: Canvas) -> None:
        """Say where the rivals are, on the row above the hints."""
        if self.rivals and self.shell.stack[-1] is self.scene:
            parts = [self._whereabouts(rival) for rival in self.rivals]
            shown = len(parts)
            while shown > 1 and width(" · ".join(parts[:shown])) > STRIP_COLUMNS - 7:
                shown -= 1
            more = f" +{len(parts) - shown}" * (shown < len(parts))
            strip = f" {GHOST_GLYPH} {' · '.join(parts[:shown])}{more} "
            canvas.text(canvas.width - width(strip), canvas.height - 2, strip, STRIP)

    def open_menu(self) -> None:
        shell, session = self.shell, self.session
        if self.is_over:
            shell.push(RaceResults(shell, self._title, self.standings, self._result_items()))
        elif session.game.status == "won" and (setup := session.next_setup()):
            self.scene.begin(setup)
        else:
            restart = None if self._depths else self.scene.retry
            shell.push(RacePause(shell, session.kit.name, restart, self.leave))

    def on_closed(self) -> None:
        """Take note that the player has left the race, by choice or not."""

    def standings(self) -> list[tuple[Standing, bool]]:
        """Return every racer, the winner first, and whether each is the player."""
        everyone = [(self.own, True), *((rival.standing, False) for rival in self.rivals)]
        return sorted(everyone, key=lambda racer: racer[0].order)

    def leave(self, rematch: bool = False) -> None:
        """Store the game's records, drop its save, and leave it."""

        def close() -> None:
            if isinstance(self.session, SavedSession):
                self.session.discarded = True
            self.wants_rematch = rematch
            self.shell.leave(self.scene)
            self.shell.writer.finish()  # A rematch can then have the same slot.
            if rematch:
                self._again()

        self.session.save_then(close)

    def _result_items(self) -> list[Item]:
        rematch = retry_item(partial(self.leave, rematch=True))._replace(label="Rematch")
        can_go_on = self._depths and self.own.state == "finished"
        alone = [Item("Go on down alone", self._go_on_alone)] if can_go_on else []
        return [rematch, *alone, Item("Leave", self.leave)]

    def _go_on_alone(self) -> None:
        self.on_closed()
        self.scene.race = None
        self.shell.pop()
        self.scene.interrupt()

    def _whereabouts(self, rival: Rival) -> str:
        name = clip(rival.standing.name, NAME_COLUMNS)
        own, place = self.rules.hero_place(self.session.game), rival.place
        if not place:
            return name if rival.standing.state == "racing" else f"{name} {rival.standing.text}"
        if place.depth != own.depth:
            return f"{name} at depth {place.depth}"
        if self._depths or place.map == own.map:
            return name
        return f"{name} {'ahead' if place.map > own.map else 'behind'}"

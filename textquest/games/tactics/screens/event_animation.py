"""The animation, a tick at a time, of battle events that the rules have already played."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from textquest.canvas.contrast import HARM_BACKING
from textquest.core.geometry import Point, spanned
from textquest.games.tactics import table_loader
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import (
    NOBODY,
    BattleEvent,
    Battlefield,
    EnemyUnit,
    HeroUnit,
)
from textquest.games.tactics.rules.conditions import Condition
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.descriptions import describe_defeat
from textquest.games.tactics.screens.dialogue import Reading, pages_of
from textquest.games.tactics.screens.palette import Piece
from textquest.games.tactics.screens.view import BattleOverlay, BattleView
from textquest.ui import styles

# These durations are in ticks.
HERO_STEP, ENEMY_STEP = 1, 2
WIND_UP = 5
BURST = 8
AFTER_ATTACK = 10
AFTER_EFFECT = 4
ALL_WALKERS = 60  # The enemies who only walk share this time, so more of them go faster.
TURN_CHANGE = 18
FINAL_BANNER = 30  # This can't be skipped, so that stray keys don't answer the next question.
ARRIVAL = 4
NEWS = 20  # What an event has done to the field stays in view for this long, and can't be skipped.
NEWS_BANNERS = {"arrive": "More enemies!", "join": "An ally!", "clear": "A way opens"}

Ticks = Iterator[None]


class BattleAnimation:
    def __init__(
        self, view: BattleView, before: Battlefield, events: Sequence[BattleEvent]
    ) -> None:
        self.field = before  # This copy is changed as the events are shown.
        self.overlay = BattleOverlay()
        self.part = "party"  # This becomes "enemy" or "banner", and finally "over".
        self.reading: Reading | None = None  # The animation waits until this page is turned.
        self._answer = ""  # The player turned the last page in this way, if the dialogue goes on.
        self.shown: list[BattleEvent] = []  # The controller plays their sounds and clears them.
        self._view = view
        self._pace = 0.0  # An enemy who only walks takes this many ticks for each step.
        self._owed_ticks = 0.0
        self._ticks = self._animate(events)
        self.tick()

    def tick(self) -> None:
        next(self._ticks, None)

    def skip(self) -> None:
        """Skip to the end of the party's or the enemy's part of the animation."""
        part = self.part
        while self.part == part and part in ("party", "enemy") and not self.reading:
            self.tick()
        del self.shown[:-1]
        if part == "enemy":
            self._view.floating_texts.clear()  # Shown all at once, they would overlap.

    def _animate(self, events: Sequence[BattleEvent]) -> Ticks:
        attackers = {event.actor for event in events if event.kind in ("attack", "cast")}
        walked_steps = sum(len(event.path[1:]) for event in events if event.actor not in attackers)
        self._pace = min(ALL_WALKERS / max(walked_steps, 1), ENEMY_STEP)
        for event, following in zip_longest(events, events[1:]):
            ends_run = following is None or following.kind != event.kind
            if event.actor != NOBODY:
                self.overlay = BattleOverlay(subject=event.actor)
            self._view.show_event(self.field, event)
            self.shown.append(event)
            if event.kind == "move":
                yield from self._animate_move(event, event.actor in attackers)
            elif event.kind in ("attack", "cast"):
                yield from self._animate_attack(event)
            elif event.kind == "turn":
                yield from self._animate_turn_change(event)
            elif event.kind == "say":
                yield from self._animate_speech(event, ends_run)
            elif event.kind in NEWS_BANNERS:
                yield from self._animate_news(event, ends_run)
            elif event.kind in ("goal", "lost"):
                self.part, lost = "banner", event.kind == "lost"
                banner = describe_defeat(self.field) if lost else "The goal is met!"
                self._view.show_banner(banner, hostile=lost)
                yield from _wait(FINAL_BANNER)
            else:
                yield from self._animate_result(event)
        self.part = "over"

    def _animate_speech(self, event: BattleEvent, is_last: bool) -> Ticks:
        speaker = None if event.actor == NOBODY else event.actor
        self.overlay = BattleOverlay(
            subject=speaker, cursor=None if speaker is None else event.cell
        )
        if speaker is not None:
            self._view.board.show(event.cell)
        for page in pages_of(event):
            if self._answer != "skip":
                self.reading = reading = Reading(page, is_first=not self._answer)
                while not reading.answer:
                    yield
                    reading.ticks_left = max(reading.ticks_left - 1, 0)
                self._answer = reading.answer
        self.reading, self._answer = None, "" if is_last else self._answer

    def _animate_news(self, event: BattleEvent, is_last: bool) -> Ticks:
        """Show an arrival, or terrain opening. A run of one kind has one pause at its end."""
        part, self.part, field = self.part, "banner", self.field
        self._view.board.show(event.cell)
        self._view.show_banner(NEWS_BANNERS[event.kind], hostile=event.kind == "arrive")
        flash = Piece("░░", palette.BLACK, palette.WHITE)
        yield from self._flash(dict.fromkeys(event.path or [event.cell], flash), ARRIVAL)
        if event.kind == "clear":
            xs, ys = zip(*event.path, strict=True)
            area = spanned((min(xs), min(ys)), (max(xs), max(ys)))
            field.terrain = field.terrain.cleared(area, event.what)
        else:
            unit = field.unit(event.actor)
            unit.cell, unit.hp, unit.absent = event.cell, unit.combat.hp, False
        yield from _wait(NEWS * is_last)
        self.part = part

    def _animate_move(self, event: BattleEvent, attacks: bool) -> Ticks:
        """Move a unit along its path. Steps that are out of view take no time."""
        unit, board = self.field.unit(event.actor), self._view.board
        pace = HERO_STEP if isinstance(unit, HeroUnit) else ENEMY_STEP if attacks else self._pace
        for cell in event.path[1:]:
            unit.cell = cell
            if attacks:
                board.show(cell, margin=1)
            if board.visible.contains(*cell):
                ticks, self._owed_ticks = divmod(self._owed_ticks + pace, 1)
                yield from _wait(int(ticks))

    def _animate_attack(self, event: BattleEvent) -> Ticks:
        spells = table_loader.spells(content=self.field.quest.content)
        attacker, spell = self.field.unit(event.actor), spells.get(event.what)
        self._view.board.show(attacker.cell, margin=1)
        self._view.board.show(event.cell, margin=2)
        self.overlay = self.overlay._replace(cursor=attacker.cell)
        yield from _wait(WIND_UP)
        fg, glyphs = palette.ELEMENTS[spell.element] if spell else (palette.WHITE, "••")
        missile, blast = Piece(glyphs, fg, styles.BAR_BACKGROUND), Piece(glyphs, palette.BLACK, fg)
        if not isinstance(attacker, HeroUnit) and not (spell and spell.heals):
            missile = Piece("╳╳", fg, HARM_BACKING)
            blast = Piece("╳╳", palette.BLACK, palette.WOUND)
        for cell in _cells_between(attacker.cell, event.cell):
            yield from self._flash({cell: missile}, 1)
        if spell:
            attacker.mp -= event.amount
            cells = combat.area(self.field, spell, event.cell)
            for ring in range(spell.radius + 1):
                reached = (cell for cell in cells if distance(cell, event.cell) <= ring)
                burst = dict.fromkeys(reached, blast)
                yield from self._flash(burst, BURST if ring == spell.radius else 2)

    def _animate_result(self, event: BattleEvent) -> Ticks:
        if event.kind == "gold":
            self.field.gold += event.amount
        elif event.kind == "open":
            self.field.boxes.pop(event.cell, None)
        elif event.kind in ("hurt", "heal", "miss"):
            unit = self.field.unit(event.target)
            unit.hp = max(unit.hp + (event.amount if event.kind == "heal" else -event.amount), 0)
            if event.kind == "hurt" and not event.what:
                yield from self._flash({event.cell: Piece("╳╳", palette.BLACK, palette.WHITE)}, 3)
            yield from _wait(2 if event.what else AFTER_ATTACK)
        elif event.kind == "poison":
            self.field.unit(event.target).hp -= event.amount
            yield from _wait(AFTER_EFFECT)
        elif event.kind == "condition":
            self.field.unit(event.target).set_condition(Condition(event.what, 1, event.amount))
            yield from _wait(AFTER_EFFECT)
        elif event.kind in ("expire", "cure", "break"):
            self.field.unit(event.target).remove_condition(event.what)
        elif event.kind == "push":
            for cell in event.path[1:]:
                self.field.unit(event.target).cell = cell
                yield from _wait(ENEMY_STEP)
        elif event.kind == "chase" and isinstance(foe := self.field.unit(event.actor), EnemyUnit):
            foe.give_chase()
        elif event.kind == "change" and isinstance(foe := self.field.unit(event.actor), EnemyUnit):
            foe.behaviour = event.what
        elif event.kind == "down":
            for glyphs in ("▓▓", "▒▒", "░░"):
                yield from self._flash({event.cell: Piece(glyphs, palette.WOUND, palette.BLACK)}, 3)

    def _animate_turn_change(self, event: BattleEvent) -> Ticks:
        if event.what == "player":
            self._view.show_banner("Your turn")
            self.field.turn = event.amount
            for ally in self.field.heroes:
                ally.done = False
            return
        self.part = "enemy"
        for ally in self.field.heroes:
            ally.done = True
        self._view.show_banner("Enemy turn", hostile=True)
        yield from _wait(TURN_CHANGE)

    def _flash(self, effects: dict[Point, Piece], ticks: int) -> Ticks:
        self.overlay = self.overlay._replace(effects=effects)
        yield from _wait(ticks)
        self.overlay = self.overlay._replace(effects={})


def _wait(ticks: int) -> Ticks:
    return iter([None] * ticks)


def _cells_between(start: Point, end: Point) -> list[Point]:
    """Return the cells on the straight line between two cells, without either end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    shares = (step / steps for step in range(1, steps))
    return [(start[0] + round(dx * share), start[1] + round(dy * share)) for share in shares]

"""The player's control of a battle: the chosen hero, the cursor and the current animation."""

from collections.abc import Callable, Sequence

from textquest.core.errors import IllegalAction
from textquest.core.game import Event
from textquest.core.geometry import Point, clamp
from textquest.core.text import sentence
from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, HeroUnit
from textquest.games.tactics.rules.items import SLOTS
from textquest.games.tactics.rules.triggers import opening_speeches
from textquest.games.tactics.screens.event_animation import BattleAnimation
from textquest.games.tactics.screens.hero_orders import Aim, HeroOrders
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.screens.view import BattleView
from textquest.ui.shell import Shell

SOUNDS = {"goal": "won", "won": "", "lost": "died"}  # The sounds go by these other names.


class BattleController:
    """The state of a battle's controls. A hero who can still act is always the chosen one."""

    def __init__(
        self,
        shell: Shell,
        undoable: UndoableBattle,
        played: Callable[[UndoableBattle], None],
        view: BattleView | None = None,
    ) -> None:
        self.shell, self._on_played = shell, played
        self.undoable = undoable
        self.view = view or BattleView(undoable.battle)
        self.view.log = undoable.log.copy()
        self.animation: BattleAnimation | None = None
        self.shows_danger = False
        self.refusal = ""  # This says why the last order was refused.
        self.orders = HeroOrders(self.field, self.field.heroes[0])
        self.cursor = self.orders.hero.cell
        self._choose_ready_hero(0)
        self.view.show_banner("Your turn")
        self._animated_turn = self.field.turn  # The current animation began in this turn.
        if speeches := opening_speeches(self.field):
            del self.view.log[1:]  # The animation adds each line as it is spoken.
            self.animation = BattleAnimation(self.view, self.field.copy(), speeches)

    @property
    def field(self) -> Battlefield:
        return self.undoable.battle.field

    @property
    def is_halted(self) -> bool:
        """Whether the animation has ended, and the battle is over or waits for an answer."""
        stopped = self.undoable.battle.status != "playing" or self.field.phase == "deciding"
        return stopped and not self.animation

    def tick(self) -> None:
        if self.animation:
            self.animation.tick()
            self._follow_animation()

    def skip_animation(self) -> bool:
        """Skip the animation, and return whether the input that skipped it should also act."""
        if not self.animation:
            return True
        own = self.animation.part == "party"
        self.animation.skip()
        self._follow_animation()
        return own and not self.animation

    def play(self, *commands: str) -> None:
        before = self.field.copy()
        try:
            events = self.undoable.play(commands, self.orders.hero.id)
        except IllegalAction as error:
            self._choose_ready_hero(self.orders.hero.id)
            self.refuse(str(error))
            return
        self._on_played(self.undoable)
        self.animate(before, events)

    def animate(self, before: Battlefield, events: Sequence[BattleEvent]) -> None:
        self._animated_turn = before.turn
        self.view.clear_effects()
        self.animation = BattleAnimation(self.view, before, events)
        self._follow_animation()

    def refuse(self, reason: str) -> None:
        self.refusal = sentence(reason)

    def can_order(self, hero: HeroUnit) -> bool:
        return hero.ready

    def choose(self, hero: HeroUnit) -> None:
        if self.can_order(hero):
            self.aim("move", hero)
        elif hero.alive:
            self.move_cursor_to(hero.cell)

    def aim(self, aim: Aim, hero: HeroUnit | None = None) -> None:
        """Start aiming a move, attack or spell, with the cursor on the hero or nearest target."""
        hero = hero or self.orders.hero
        self.orders = orders = HeroOrders(self.field, hero, aim)
        free = aim == "move" and not hero.moved
        self.view.board.show(hero.cell, margin=hero.combat.movement + 1 if free else 2)
        self.move_cursor_to(orders.targets[0] if orders.targets and not free else hero.cell)

    def point_at(self, cell: Point) -> None:
        if cell != self.cursor:
            self.cursor, self.refusal = cell, ""

    def move_cursor_to(self, cell: Point) -> None:
        self.point_at(cell)
        self.view.board.show(cell, margin=2)

    def point_towards_enemy(self) -> None:
        """Put the cursor where the hero comes nearest to the enemy under it, or to any enemy."""
        hero, cell = self.orders.hero, self.orders.cell_towards(self.cursor)
        if cell == hero.cell:
            self.refusal = f"{hero.name} can get no nearer this turn."
        else:
            self.move_cursor_to(cell)

    def cell_beside_cursor(self, dx: int, dy: int) -> Point:
        (x, y), terrain = self.cursor, self.field.terrain
        return clamp(x + dx, 0, terrain.width - 1), clamp(y + dy, 0, terrain.height - 1)

    def is_lit(self, name: str) -> bool:
        orders = self.orders
        can_aim = orders.aim != "move" or not orders.hero.moved
        mode = "magic" if orders.spell else orders.aim if can_aim else ""
        return name == mode or (name == "danger" and self.shows_danger)

    def why_unusable(self, name: str) -> str:
        """Return the reason that a logical action can't be done now, or "" if it can."""
        orders, ally, past = self.orders, self.orders.hero, self.undoable.history
        items, who = ally.hero.items, ally.name
        match name:
            case "move" if ally.moved:
                return f"{who} has already moved."
            case "magic" if not any(item.spell for item in items):
                return f"{who} carries no scrolls. The magic shop sells them."
            case "equip" if ally.is_ally:
                return f"{who} is an ally, and an ally's things stay as they are."
            case "equip" if not any(item.kind in SLOTS for item in items):
                return f"{who} has nothing to wear or wield."
            case "items" if not items:
                return f"{who} carries nothing."
            case "open" if not orders.boxes:
                return f"There is no unlocked box within {who}'s reach."
            case "next_target" if not (orders.targets or orders.can_advance):
                return f"{who} has no target within reach."
            case "enemies" if not self.field.living_enemies():
                return "No enemy is left."
            case "undo" if not past:
                return "Nothing to take back: a roll of the dice, an event or a new turn is final."
            case "cancel" if orders.aim == "move" and not (past and past[-1].hero == ally.id):
                return "Nothing to cancel."
        return ""

    def do(self, name: str) -> None:
        orders, hero = self.orders, self.orders.hero
        match name:
            case "move" | "attack":
                self.aim("attack" if name == "attack" else "move")
            case "open":
                box = self.cursor if self.cursor in orders.boxes else orders.boxes[0]
                self.play(*HeroOrders(self.field, hero).plan(box).commands)
            case "stay":
                self.play(f"stay {hero.id}")
            case "end_turn":
                self.play("end")
            case "cancel" if orders.aim != "move":
                self.aim("move")
            case "cancel" | "undo":
                self._undo()
            case "danger":
                self.shows_danger = not self.shows_danger
            case "next_target" if orders.targets:
                self._cycle_targets(1)
            case "next_target":
                self.point_towards_enemy()
            case "next_hero" | "previous_hero":
                step = 1 if name == "next_hero" else -1
                if orders.aim != "move" and orders.targets:
                    self._cycle_targets(step)
                else:
                    self._choose_ready_hero(hero.id + step, step)

    def _undo(self) -> None:
        moment = self.undoable.undo()
        self.view.log = self.undoable.log.copy()
        self.view.clear_effects()
        self._on_played(self.undoable)
        self._choose_ready_hero(moment.hero)

    def _cycle_targets(self, step: int) -> None:
        targets = self.orders.targets
        at = targets.index(self.cursor) + step if self.cursor in targets else 0
        self.move_cursor_to(targets[at % len(targets)])

    def _follow_animation(self) -> None:
        if not self.animation:
            return
        shown, self.animation.shown = self.animation.shown, []
        self._play_sounds(shown)
        if self.animation.part == "over":
            self.animation = None
            self._after_animation()

    def _play_sounds(self, events: Sequence[BattleEvent]) -> None:
        self.shell.play_sounds(Event(SOUNDS.get(e.kind, e.kind), *e.cell, e.what) for e in events)

    def _after_animation(self) -> None:
        same_turn = self._animated_turn == self.field.turn
        self._choose_ready_hero(self.orders.hero.id if same_turn else 0)

    def _choose_ready_hero(self, start: int, step: int = 1) -> None:
        """Choose the first hero who is ready, going round the party from index `start`."""
        heroes = self.field.heroes
        in_turn = (heroes[(start + n * step) % len(heroes)] for n in range(len(heroes)))
        if hero := next(filter(self.can_order, in_turn), None):
            self.aim("move", hero)

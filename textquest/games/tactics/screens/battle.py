"""The battle scene, which turns keys and clicks into orders for the battle's controller."""

from collections.abc import Sequence
from functools import cached_property, partial

from textquest.canvas.canvas import Canvas
from textquest.core.replay import Replay
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.battlefield import EnemyUnit
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens import order_menus
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_panels import draw_hint_line
from textquest.games.tactics.screens.combat_log import log_text
from textquest.games.tactics.screens.dialogue import draw_page
from textquest.games.tactics.screens.help import help_text
from textquest.games.tactics.screens.hint_line import hint_for
from textquest.games.tactics.screens.mouse_scrolling import MouseScroller
from textquest.games.tactics.screens.session import Campaign, TacticsSession
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.screens.unit_details import UnitDetails
from textquest.games.tactics.screens.view import BattleOverlay
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.packs.tunes import tune_of
from textquest.replays import make_replay
from textquest.ui.buttons import Button, Hotspots, draw_buttons
from textquest.ui.help_screen import show_help
from textquest.ui.menu_input import is_click, is_press
from textquest.ui.outline import Outline
from textquest.ui.pager import Pager
from textquest.ui.shell import Narrator, Scene, Shell

COMMANDS = {
    "next_hero": "Hero",
    "next_target": "Target",
    "undo": "Undo",
    "danger": "Danger",
    "whole_field": "Map",
    "log": "Log",
    "end_turn": "End turn",
    "menu": "Menu",
}
PAD_COMMANDS = {"orders": "All orders", "inspect": "Inspect"} | {
    name: COMMANDS[name] for name in ("next_hero", "danger", "menu")
}
BUTTON_ROWS, PAD_BUTTON_ROWS = (order_menus.ORDERS, COMMANDS), (order_menus.ORDERS, PAD_COMMANDS)


class BattleScene(Scene):
    follows_pointer = True
    soundtrack = KIT.name

    def __init__(
        self, shell: Shell, session: TacticsSession, battle: Battle, saved_log: Sequence[str] = ()
    ) -> None:
        super().__init__(shell)
        self.session, self.tune = session, tune_of(battle.setup.pack, battle.setup.level)
        self.controller = self._new_controller(battle, saved_log)
        self._view = self.controller.view
        self._scroller = MouseScroller(self._view)
        self._spots = Hotspots()
        self._buttons: list[list[Button]] = []
        self._keymap = shell.keymap(KIT.name)

    @property
    def needs_ticks(self) -> bool:
        animation = self.controller.animation
        waits_for_key = animation and animation.reading and not animation.reading.ticks_left
        busy = (animation and not waits_for_key) or self.controller.is_halted
        return bool(busy) or self._view.is_animating or self._scroller.moving

    def tick(self) -> None:
        self._view.tick()
        self._scroller.tick()
        self.controller.tick()
        if self.controller.is_halted:
            self._view.clear_effects()
            self._show_outcome()

    def on_uncovered(self) -> None:
        self._keymap = self.shell.keymap(KIT.name)
        self._scroller.stop()

    def interrupt(self) -> None:
        self._scroller.stop()

    def close(self) -> None:
        if not isinstance(self.session, Campaign):  # The town's scene closes a campaign.
            self.session.close()

    def help(self) -> str:
        return help_text(self.shell)

    @cached_property
    def narrator(self) -> Narrator:
        return self.shell.find_narrator(KIT.name)(self)

    def describe_in(self, outline: Outline) -> None:
        self.narrator.describe_in(outline)

    def help_in_words(self) -> str:
        return self.narrator.help()

    def go_back(self) -> None:
        self.do("menu")

    def settle(self) -> None:
        self.narrator.catch_up()
        if self.controller.is_halted:
            self.tick()

    def replay(self) -> Replay:
        return make_replay(self.controller.undoable.recorder())

    def acts_once(self, key: Key) -> bool:
        animation = self.controller.animation
        return bool(animation and animation.reading) or self._keymap.acts_once(key.name)

    def handle(self, event: Input) -> None:
        counter = self._view.layout.enemy_count  # Clicking this part of the frame doesn't scroll.
        if isinstance(event, Mouse) and is_click(event) and counter.contains(event.x, event.y):
            self._scroller.stop()
        elif isinstance(event, Mouse) and self._scroller.handle(event):
            return
        if (animation := self.controller.animation) and animation.reading:
            animation.reading.handle(event)
            if animation.reading.answer:
                self.controller.tick()
            return
        if is_press(event):
            self.controller.refusal = ""
            if not self.controller.skip_animation():
                return
        if self.controller.animation or self.controller.is_halted:
            return
        if isinstance(event, Mouse):
            self._handle_mouse(event)
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._handle_key(event)

    def do(self, name: str) -> None:
        """Carry out a logical action, such as `attack` or `undo`, or show why it can't be done."""
        controller, shell = self.controller, self.shell
        if reason := controller.why_unusable(name):
            controller.refusal = reason
        elif name in order_menus.MENUS:
            order_menus.MENUS[name](controller)
        elif name == "orders":
            order_menus.open_orders_menu(controller, self.do)
        elif name == "confirm":
            self._confirm()
        elif name == "inspect":
            unit = controller.field.unit_at(controller.cursor) or controller.orders.hero
            shell.push(UnitDetails(controller, unit))
        elif name == "whole_field":
            from textquest.games.tactics.screens.whole_field import WholeField

            shell.push(WholeField(controller))
        elif name == "log":
            shell.push(log := Pager(shell, "Combat log", log_text(self._view.log)))
            log.handle(Key("end"))
        elif name == "menu":
            from textquest.games.tactics.screens.game_menu import GameMenu

            shell.push(GameMenu(shell, self.session, controller.undoable.battle))
        else:
            controller.do(name)

    def draw(self, canvas: Canvas) -> None:
        controller, appearance = self.controller, self.shell.appearance
        self._spots.clear()
        if animation := controller.animation:
            self._view.draw_field(canvas, animation.field, appearance, animation.overlay)
            skip = ("The enemy is moving.", "Click or any key: skip")
            draw_hint_line(canvas, *(skip if animation.part == "enemy" else ("",)))
        elif controller.is_halted:
            self.draw_behind(canvas)
        else:
            self._view.draw_field(canvas, controller.field, appearance, self._overlay())
            text, verb = self._hint()
            call = verb and f"Click or {self._key_hint('confirm')}: {verb}"
            draw_hint_line(canvas, *((controller.refusal,) if controller.refusal else (text, call)))
        self._view.draw_effects(canvas)
        if animation and (reading := animation.reading):
            keys = "(A): next  (B): skip" if self.shell.on_pad else "Enter: next  Esc: skip"
            draw_page(
                canvas, self._view.layout.frame, reading.page, keys * (not reading.ticks_left)
            )
            return
        self._spots.add(self._view.layout.enemy_count, partial(self.do, "enemies"))
        if not animation or animation.part != "party":  # The buttons mustn't flicker at each order.
            rows = PAD_BUTTON_ROWS if self.shell.on_pad else BUTTON_ROWS
            self._buttons = [[self._button(*entry) for entry in row.items()] for row in rows]
            if not self.shell.on_pad:
                self._buttons[-1].append(Button("?", "Help", partial(show_help, self.shell)))
        for y, row in enumerate(self._buttons, canvas.height - len(BUTTON_ROWS)):
            draw_buttons(canvas, y, row, self._spots, raised=row is self._buttons[0])

    def draw_behind(self, canvas: Canvas) -> None:
        controller = self.controller
        hero = controller.orders.hero.id
        overlay = BattleOverlay(None if controller.is_halted else hero, hero)
        self._view.draw_field(canvas, controller.field, self.shell.appearance, overlay)

    def _new_controller(self, battle: Battle, saved_log: Sequence[str]) -> BattleController:
        undoable = UndoableBattle(battle, saved_log)
        return BattleController(self.shell, undoable, self.session.on_played)

    def _overlay(self) -> BattleOverlay:
        controller = self.controller
        return controller.orders.overlay(controller.cursor, controller.shows_danger)

    def _hint(self) -> tuple[str, str]:
        controller = self.controller
        can_cancel = not controller.why_unusable("cancel")
        key = "" if self.shell.on_pad else self._key_hint("next_target")
        return hint_for(
            controller.orders, controller.cursor, can_cancel, controller.shows_danger, key
        )

    def _set_out_again(self, campaign: Campaign) -> None:
        self.shell.push(BattleScene(self.shell, campaign, campaign.set_out()))

    def _show_outcome(self) -> None:
        """Show the question or the result that the battle has stopped for."""
        from textquest.games.tactics.screens import after_battle

        shell, session, battle = self.shell, self.session, self.controller.undoable.battle
        if battle.status == "playing":
            after_battle.ask_to_stay(self.controller, battle)
        elif isinstance(session, Campaign) and not _ends_recording(session, battle):
            shell.pop()
            after_battle.return_to_town(session, battle, partial(self._set_out_again, session))
        else:
            after_battle.end_practice(
                session, battle, lambda: shell.replace(BattleScene(shell, session, battle.retry()))
            )

    def _key_hint(self, name: str) -> str:
        return "Esc" if name == "cancel" else self._keymap.hint(name, self.shell.appearance.unicode)

    def _button(self, name: str, label: str) -> Button:
        controller = self.controller
        waiting = controller.animation or controller.is_halted
        able = not waiting and not controller.why_unusable(name)
        lit = not waiting and controller.is_lit(name)
        keyless = self.shell.on_pad and not any("pad:" in key for key in self._keymap.keys[name])
        key = "" if keyless else self._key_hint(name)
        return Button(key, label, partial(self.do, name), able, lit)

    def _handle_key(self, key: Key) -> None:
        action = self._keymap.action(key.name)
        if key.name == "esc" and key.phase is Phase.PRESS:
            self.do("menu" if self.controller.why_unusable("cancel") else "cancel")
        elif action and (action.dx or action.dy):
            self.controller.move_cursor_to(self.controller.cell_beside_cursor(action.dx, action.dy))
        elif action and not (action.once and key.phase is Phase.REPEAT):
            self.do(action.name)

    def _handle_mouse(self, mouse: Mouse) -> None:
        controller, roster = self.controller, self._view.layout.roster
        cell = self._view.board.cell_at(mouse.x, mouse.y)
        rows = {roster.y + hero.id: hero for hero in controller.field.heroes if not hero.absent}
        listed = rows.get(mouse.y) if roster.contains(mouse.x, mouse.y) else None
        if mouse.kind == "press" and mouse.button == "right":
            if unit := listed or (cell and controller.field.unit_at(cell)):
                self.shell.push(UnitDetails(controller, unit))
            elif not controller.why_unusable("cancel"):
                controller.do("cancel")
        elif self._spots.handle(mouse):
            pass
        elif is_click(mouse) and listed:
            controller.choose(listed)
        elif is_click(mouse) and cell:
            # No blow is struck before its forecast has been shown.
            forecast_shown, controller.cursor = cell == controller.cursor, cell
            if forecast_shown or controller.orders.plan(cell).verb not in ("attack", "cast"):
                self._confirm()
        elif mouse.kind in ("move", "drag") and cell:
            controller.point_at(cell)

    def _confirm(self) -> None:
        controller = self.controller
        plan = controller.orders.plan(controller.cursor)
        unit = controller.field.unit_at(controller.cursor)
        if plan.verb == "orders":
            self.do("orders")
        elif plan.verb == "choose" and unit:
            controller.choose(controller.field.heroes[unit.id])
        elif plan.stand == controller.field.quest.portal:
            order_menus.ask_about_portal(controller, plan.commands)
        elif plan.commands:
            controller.play(*plan.commands)
        elif isinstance(unit, EnemyUnit) and controller.orders.can_advance:
            controller.point_towards_enemy()
        elif not unit and controller.orders.aim == "move" and not controller.orders.hero.moved:
            controller.refusal = f"{controller.orders.hero.name} can't get there this turn."


def _ends_recording(session: Campaign, battle: Battle) -> bool:
    return bool(session.recording) and battle.status == "won" and not KIT.next_setup(battle)

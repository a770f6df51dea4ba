"""The scene in which a quest is fought: it turns keys and clicks into the commander's orders."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.replay import Replay
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens import after_battle, order_menus
from textquest.games.tactics.screens.battle_controller import Commander
from textquest.games.tactics.screens.battle_panels import draw_advice
from textquest.games.tactics.screens.combat_log import as_page
from textquest.games.tactics.screens.game_menu import GameMenu
from textquest.games.tactics.screens.help import help_text
from textquest.games.tactics.screens.hint_line import advise
from textquest.games.tactics.screens.mouse_scrolling import Scroller
from textquest.games.tactics.screens.session import Campaign, Sitting
from textquest.games.tactics.screens.undoable_battle import Sortie
from textquest.games.tactics.screens.unit_details import Inspection
from textquest.games.tactics.screens.view import Overlay
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.replays import make_replay
from textquest.ui.buttons import Button, Hotspots, draw_buttons
from textquest.ui.help_screen import show_help
from textquest.ui.menu_input import is_click
from textquest.ui.pager import Pager
from textquest.ui.shell import Scene, Shell

COMMANDS = {
    "next_hero": "Next hero",
    "next_target": "Target",
    "undo": "Undo",
    "danger": "Danger",
    "log": "Log",
    "end_turn": "End turn",
    "menu": "Menu",
}
PAD_COMMANDS = {"orders": "All orders", "inspect": "Inspect"} | {
    name: COMMANDS[name] for name in ("next_hero", "danger", "menu")
}
ROWS, PAD_ROWS = (order_menus.ORDERS, COMMANDS), (order_menus.ORDERS, PAD_COMMANDS)


class BattleScene(Scene):
    follows_pointer = True
    soundtrack = KIT.name

    def __init__(
        self, shell: Shell, sitting: Sitting, battle: Battle, saved_log: Sequence[str] = ()
    ) -> None:
        super().__init__(shell)
        self.sitting = sitting
        self.commander = Commander(shell, Sortie(battle, saved_log), sitting.on_played)
        self._view = self.commander.view
        self._scroller = Scroller(self._view)
        self._spots = Hotspots()
        self._buttons: list[list[Button]] = []
        self._keymap = shell.keymap(KIT.name)

    @property
    def needs_ticks(self) -> bool:
        busy = self.commander.playback or self.commander.halted
        return bool(busy) or self._view.lively or self._scroller.moving

    def tick(self) -> None:
        self._view.tick()
        self._scroller.tick()
        self.commander.tick()
        if self.commander.halted:
            self._view.calm()
            self._conclude()

    def on_uncovered(self) -> None:
        self._keymap = self.shell.keymap(KIT.name)
        self._scroller.stop()

    def interrupt(self) -> None:
        self._scroller.stop()

    def close(self) -> None:
        if not self.sitting.slot:  # A campaign goes on in town, whose scene closes it.
            self.sitting.close()

    def help(self) -> str:
        return help_text(self.shell)

    def replay(self) -> Replay:
        return make_replay(KIT, self.commander.sortie.recorder())

    def acts_once(self, key: Key) -> bool:
        return self._keymap.acts_once(key.name)

    def handle(self, event: Input) -> None:
        tally = self._view.layout.tally  # It is a button, though it is on the frame.
        if isinstance(event, Mouse) and is_click(event) and tally.contains(event.x, event.y):
            self._scroller.stop()
        elif isinstance(event, Mouse) and self._scroller.handle(event):
            return
        pressed = isinstance(event, Key) and event.phase is Phase.PRESS
        if pressed or (isinstance(event, Mouse) and event.kind == "press"):
            self.commander.complaint = ""
            if not self.commander.hurry():
                return
        if self.commander.playback or self.commander.halted:
            return
        if isinstance(event, Mouse):
            self._point(event)
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._press(event)

    def do(self, name: str) -> None:
        """Carry out one of the logical actions."""
        commander, shell = self.commander, self.shell
        if name in order_menus.MENUS:
            order_menus.MENUS[name](commander)
        elif name == "orders":
            order_menus.list_orders(commander, self.do)
        elif name == "confirm":
            self._confirm()
        elif name == "inspect":
            unit = commander.field.unit_at(commander.cursor) or commander.orders.hero
            shell.push(Inspection(shell, unit))
        elif name == "log":
            shell.push(log := Pager(shell, "Combat log", as_page(self._view.log)))
            log.handle(Key("end"))
        elif name == "menu":
            shell.push(GameMenu(shell, self.sitting, commander.sortie.battle))
        else:
            commander.do(name)

    def draw(self, canvas: Canvas) -> None:
        commander, appearance = self.commander, self.shell.appearance
        self._spots.clear()
        if playback := commander.playback:
            self._view.draw_field(canvas, playback.field, appearance, playback.overlay)
            skip = ("The enemy is moving.", "Click or any key: skip")
            draw_advice(canvas, *(skip if playback.part == "enemy" else ("",)))
        elif commander.halted:
            self.draw_behind(canvas)
        else:
            overlay = commander.orders.overlay(commander.cursor, commander.shows_danger)
            self._view.draw_field(canvas, commander.field, appearance, overlay)
            text, verb = advise(commander.orders, commander.cursor, not commander.why_not("cancel"))
            call = verb and f"Click or {self._hint('confirm')}: {verb}"
            draw_advice(canvas, *((commander.complaint,) if commander.complaint else (text, call)))
        self._view.draw_passing(canvas)
        self._spots.add(self._view.layout.tally, partial(self.do, "enemies"))
        if not playback or playback.part != "party":  # Or they would flicker at every order.
            rows = PAD_ROWS if self.shell.on_pad else ROWS
            self._buttons = [[self._button(*entry) for entry in row.items()] for row in rows]
            if not self.shell.on_pad:
                self._buttons[-1].append(Button("?", "Help", partial(show_help, self.shell)))
        for y, row in enumerate(self._buttons, canvas.height - len(ROWS)):
            draw_buttons(canvas, y, row, self._spots, raised=row is self._buttons[0])

    def draw_behind(self, canvas: Canvas) -> None:
        commander = self.commander
        hero = commander.orders.hero.id
        overlay = Overlay(None if commander.halted else hero, hero)
        self._view.draw_field(canvas, commander.field, self.shell.appearance, overlay)

    def _conclude(self) -> None:
        """Show the question or the result that the battle has stopped for."""
        shell, sitting, battle = self.shell, self.sitting, self.commander.sortie.battle
        if battle.status == "playing":
            after_battle.ask_to_stay(self.commander, battle)
        elif isinstance(sitting, Campaign):
            shell.pop()
            after_battle.return_to_town(sitting, battle)
        else:
            after_battle.end_practice(
                sitting, battle, lambda: shell.replace(BattleScene(shell, sitting, battle.retry()))
            )

    def _hint(self, name: str) -> str:
        return "Esc" if name == "cancel" else self._keymap.hint(name, self.shell.appearance.unicode)

    def _button(self, name: str, label: str) -> Button:
        commander = self.commander
        waiting = commander.playback or commander.halted
        able = not waiting and not commander.why_not(name)
        lit = not waiting and commander.is_on(name)
        keyless = self.shell.on_pad and not any("pad:" in key for key in self._keymap.keys[name])
        key = "" if keyless else self._hint(name)
        return Button(key, label, partial(self.do, name), able, lit)

    def _press(self, key: Key) -> None:
        action = self._keymap.action(key.name)
        if key.name == "esc" and key.phase is Phase.PRESS:
            self.do("menu" if self.commander.why_not("cancel") else "cancel")
        elif action and (action.dx or action.dy):
            self.commander.nudge(action.dx, action.dy)
        elif action and not (action.once and key.phase is Phase.REPEAT):
            self.do(action.name)

    def _point(self, mouse: Mouse) -> None:
        commander, roster = self.commander, self._view.layout.roster
        cell = self._view.board.cell_at(mouse.x, mouse.y)
        rows = dict(enumerate(commander.field.heroes, roster.y))
        listed = rows.get(mouse.y) if roster.contains(mouse.x, mouse.y) else None
        if mouse.kind == "press" and mouse.button == "right":
            if unit := listed or (cell and commander.field.unit_at(cell)):
                self.shell.push(Inspection(self.shell, unit))
            elif not commander.why_not("cancel"):
                commander.do("cancel")
        elif self._spots.handle(mouse):
            pass
        elif is_click(mouse) and listed:
            commander.choose(listed)
        elif is_click(mouse) and cell:
            # No blow is struck before its forecast has been on show.
            foreseen, commander.cursor = cell == commander.cursor, cell
            if foreseen or commander.orders.plan(cell).verb not in ("attack", "cast"):
                self._confirm()
        elif mouse.kind in ("move", "drag") and cell:
            commander.point_at(cell)

    def _confirm(self) -> None:
        commander = self.commander
        plan, unit = (
            commander.orders.plan(commander.cursor),
            commander.field.unit_at(commander.cursor),
        )
        if plan.verb == "orders":
            self.do("orders")
        elif plan.verb == "choose" and unit:
            commander.choose(commander.field.heroes[unit.id])
        elif plan.stand == commander.field.quest.portal:
            order_menus.ask_about_portal(commander, plan.commands)
        elif plan.commands:
            commander.play(*plan.commands)
        elif not unit and commander.orders.aim == "move" and not commander.orders.hero.moved:
            commander.complaint = f"{commander.orders.hero.name} can't get there this turn."

"""The doctor screen: what the terminal, gamepad and sound can do, and a live test of the keys."""

import time

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import from_256
from textquest.canvas.text_width import wrap
from textquest.input.bindings import label
from textquest.input.events import Focus, Input, Key, Mouse, PadPlugged, Paste, Phase
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.shell import Scene, Shell

REPLY_WAIT_TICKS = 45  # The screen is redrawn this long, to show the terminal's replies.
SHOWN_INPUTS = 5
WIDTH = 78
FACT_LINES = 4
RAINBOW = (196, 202, 208, 214, 220, 190, 118, 46, 48, 51, 45, 39, 33, 63, 99, 135, 171, 207)


class DoctorScene(Scene):
    real_time = True
    takes_all_keys = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._ticks_left = REPLY_WAIT_TICKS
        self._inputs: list[str] = []
        self._last = time.monotonic()
        self._last_pressed = ""

    @property
    def needs_ticks(self) -> bool:
        return self._ticks_left > 0

    def tick(self) -> None:
        self._ticks_left -= 1

    def handle(self, event: Input) -> None:
        if isinstance(event, Key) and event.phase is Phase.PRESS:
            if event.name == "esc" or event.name == self._last_pressed == "pad:b":
                self.shell.pop()
                return
            self._last_pressed = event.name
        now = time.monotonic()
        gap = f"{min(now - self._last, 9.999) * 1000:5.0f} ms later" if self._inputs else ""
        self._inputs = [*self._inputs[1 - SHOWN_INPUTS :], f"{self._describe(event):<44}{gap}"]
        self._last = now

    def draw(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        known = dict(self.shell.terminal_info())
        if self.shell.releases_seen:
            known["Key releases"] = "seen: keys are exact"
        facts = [*known.items(), *self.shell.device_info()]
        room, column = above_hints(canvas), max(len(name) for name, _ in facts) + 2
        facts = [
            ("" if number else name, line)
            for name, fact in facts
            for number, line in enumerate(wrap(fact, WIDTH - 4 - column)[:FACT_LINES])
        ]
        box = room.centred(WIDTH, min(len(facts) + SHOWN_INPUTS + 5, room.height))
        inside = draw_panel(canvas, box, "Doctor")
        for y, (name, fact) in enumerate(facts, inside.y):
            canvas.text(inside.x, y, name, styles.MUTED)
            canvas.text(inside.x + column, y, fact, styles.TEXT)
        y = inside.y + len(facts)
        canvas.text(inside.x, y, "Sample", styles.MUTED)
        for x, index in enumerate(RAINBOW, inside.x + column):
            canvas.text(x, y, "█", style(from_256(index), styles.PANEL_BACKGROUND))
        canvas.text(inside.x + column + len(RAINBOW) + 2, y, "♥ ♦ ☻ π ¿ ▂▅▀ ├─┤", styles.TEXT)
        canvas.text(inside.x, y + 2, "Press or hold keys, click, or paste:", styles.TITLE)
        for row, line in zip(range(y + 3, inside.bottom), reversed(self._inputs), strict=False):
            canvas.text(inside.x, row, line, styles.VALUE)
        draw_hints(canvas, [("(B) (B)" if self.shell.on_pad else "Esc Esc", "leave")])

    def _describe(self, event: Input) -> str:
        match event:
            case Key(name, _, phase):
                verb = {Phase.PRESS: "pressed", Phase.REPEAT: "repeated"}.get(phase, "released")
                return f"{label(name, self.shell.appearance.unicode)} {verb}"
            case Mouse(kind, x, y, button):
                return f"Mouse {button} {kind} at column {x + 1}, row {y + 1}".replace("  ", " ")
            case Paste(text):
                return f"Pasted {len(text):,} characters"
            case Focus(gained):
                return "Focus gained" if gained else "Focus lost"
            case PadPlugged(present):
                return "Pad plugged in" if present else "Pad unplugged"

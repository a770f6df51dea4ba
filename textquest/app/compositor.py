"""Drawing the stack of scenes as one frame."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width, wrap
from textquest.core.limits import SMALLEST_SCREEN
from textquest.ui import styles
from textquest.ui.decorations import draw_hints
from textquest.ui.shell import Shell

PAD_NAMES = {"Enter": "(A)", "Esc": "(B)", "Del": "(X)"}


def too_small(size: tuple[int, int]) -> bool:
    return size[0] < SMALLEST_SCREEN[0] or size[1] < SMALLEST_SCREEN[1]


def compose(shell: Shell, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    if too_small(size):
        _draw_size_notice(canvas)
        return canvas
    stack = shell.stack
    if shell.on_pad:
        canvas.key_names = PAD_NAMES
    lowest = len(stack) - 1
    while lowest and stack[lowest].overlay:
        lowest -= 1
    for scene in stack[lowest:-1]:
        scene.draw_behind(canvas)
    stack[-1].draw(canvas)
    if shell.on_pad and stack[-1].active_text():
        draw_hints(canvas, [("(Y)", "letters"), ("Start", "done"), ("(B)", "back")])
    shell.draw_over(canvas)
    if shell.toast_ticks:
        lines = wrap(shell.toast, canvas.width - 8)[:4]
        room = max(map(width, lines))
        top = canvas.height - stack[lowest].reserved_bottom_rows - len(lines)
        for y, line in enumerate(lines, top):
            canvas.centre(canvas.area, y, f" {line}{' ' * (room - width(line))} ", styles.SELECTED)
    return canvas


def _draw_size_notice(canvas: Canvas) -> None:
    needed = "{}x{}".format(*SMALLEST_SCREEN)
    text = f"Textquest needs a window of {needed}, and this one is {canvas.width}x{canvas.height}."
    lines = wrap(f"{text} Make it larger, or press Esc twice to leave.", canvas.width)
    if len(lines) > canvas.height:
        lines = wrap(f"Needs {needed}", canvas.width)
    canvas.fill(canvas.area, styles.PANEL)
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(canvas.area, y, line, styles.TEXT)

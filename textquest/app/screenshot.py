"""Saving the screen as text and as HTML."""

import html
import time
from itertools import groupby

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import WHITE
from textquest.store.atomic_files import unused_path, write_atomically
from textquest.ui.shell import Shell

PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Textquest</title>
<body style="background:#000">
<pre style="font:15px/1.15 'DejaVu Sans Mono',Menlo,Consolas,monospace">
{}
</pre>
"""


def take_screenshot(shell: Shell, canvas: Canvas) -> None:
    if shell.hosted:
        shell.notify("A screenshot would stay on the server. Take one with your terminal instead.")
        return
    appearance = shell.appearance
    path = unused_path(shell.folder / "screenshots" / time.strftime("%Y-%m-%d-%H%M%S.txt"))

    def write() -> None:
        text = "".join("".join(map(appearance.text, row)) + "\n" for row in canvas.rows)
        write_atomically(path, text.encode())
        write_atomically(path.with_suffix(".html"), as_html(canvas, appearance).encode())

    shell.writer.submit(write)
    shell.notify(f"Screenshot: {path} and .html")


def as_html(canvas: Canvas, appearance: Appearance) -> str:
    lines = []
    for row in canvas.rows:
        spans = []
        for (fg, bg, bold), cells in groupby(row, appearance.themed):
            css = f"color:#{fg & WHITE:06x};background:#{bg & WHITE:06x}"
            css += ";font-weight:bold" if bold else ""
            text = html.escape("".join(map(appearance.text, cells)))
            spans.append(f'<span style="{css}">{text}</span>')
        lines.append("".join(spans))
    return PAGE.format("\n".join(lines))

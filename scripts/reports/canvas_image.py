"""Paints a canvas as an image. It needs the DejaVu Sans Mono font."""

from PIL import Image, ImageDraw, ImageFont

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import Colour, channels, from_256, to_256

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15

# Terminals draw these themselves, to fill the cell exactly. Each is the eighths that it covers.
BLOCKS = {block: (8 - n, 8) for n, block in enumerate("▁▂▃▄▅▆▇█", 1)} | {"▀": (0, 4)}


def paint(canvas: Canvas, appearance: Appearance) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", FONT_SIZE) for face in ("", "-Bold")]
    image = Image.new("RGB", (canvas.width * CELL_WIDTH, canvas.height * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)

    def rgb(colour: Colour) -> tuple[int, int, int]:
        return channels(from_256(to_256(colour)) if appearance.colours == 256 else colour)

    for y, row in enumerate(canvas.rows):
        for x, cell in enumerate(row):
            left, top = x * CELL_WIDTH, y * CELL_HEIGHT
            right = left + CELL_WIDTH - 1
            (fg, bg, bold), text = appearance.themed(cell), appearance.text(cell)
            draw.rectangle((left, top, right, top + CELL_HEIGHT - 1), rgb(bg))
            if text in BLOCKS:
                start, end = (top + eighths * CELL_HEIGHT // 8 for eighths in BLOCKS[text])
                draw.rectangle((left, start, right, end - 1), rgb(fg))
            elif text.strip():
                draw.text((left, top), text, rgb(fg), fonts[bold])
    return image

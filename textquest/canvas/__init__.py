"""The grid of cells that scenes draw on, with its colours, themes and drawing helpers."""

"""The dungeon's kinds of file, other than levels and tables, for `textquest check`."""

from textquest.games.dungeon import regions
from textquest.store.content_format import ContentFormat

FORMATS = (
    ContentFormat(
        "region",
        "regions/*.toml",
        regions.KEYS,
        lambda path, text: regions.parse_region(str(path), text).name,
    ),
)

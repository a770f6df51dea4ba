"""Crystal's kinds of file, other than levels and tables, for `textquest check`."""

from textquest.games.crystal import acts
from textquest.store.content_format import ContentFormat

FORMATS = (
    ContentFormat(
        "act", "acts/*.toml", acts.KEYS, lambda path, text: acts.parse_act(str(path), text).name
    ),
)

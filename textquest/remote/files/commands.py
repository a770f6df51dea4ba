"""Reading the command that a client sent. No shell ever sees it."""

from typing import NamedTuple

from textquest.core.limits import PACK_BYTES
from textquest.remote.messages import ServerLimits
from textquest.remote.protocol import Refused

USAGE = """\
This server runs no commands but these. Connect without one, to play.
  list              Name your levels, packs, replays, morgues and sheets.
  get NAME > FILE   Fetch one.
  put NAME < FILE   Send one."""
LONGEST_COMMAND = 400


class FileCommand(NamedTuple):
    verb: str
    name: str = ""


def parse_command(text: str) -> FileCommand:
    verb, _, rest = text.strip().partition(" ")
    name = rest.strip()
    # The client's shell has usually removed any quotes, so a name may have spaces and apostrophes.
    if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"":
        name = name[1:-1]
    takes_name = {"list": False, "get": True, "put": True}.get(verb.lower())
    if takes_name != bool(name) or len(text) > LONGEST_COMMAND:
        raise Refused(USAGE)
    return FileCommand(verb.lower(), name)


def largest_upload(limits: ServerLimits) -> int:
    return min(round(limits.max_megabytes * 1e6), PACK_BYTES)

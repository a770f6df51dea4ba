"""Finding whether a win in an editor's playtest would prove a level of a pack."""

import contextlib
from typing import Any

from textquest.core.errors import BadFile
from textquest.core.game import Content, Setup
from textquest.editor.open_document import OpenDocument
from textquest.store.pack_library import pack_holding


def proof_setup(opened: OpenDocument[Any], seed: int) -> Setup | None:
    """Return the setup of the pack's level that is being edited, if its file is just as shown."""
    doc_type = opened.doc_type
    with contextlib.suppress(BadFile):
        if opened.path and (held := pack_holding(opened.path, unfinished=True)):
            pack, level = held[0], held[0].level_in(held[1])
            if level and pack.game == doc_type.game and not opened.unsaved:
                content = Content.of(pack)
                doc_type.kit.load_tables(content)
                if doc_type.read(*pack.read_level(level)) == opened.history.now:
                    return Setup(doc_type.game, level, seed, content=content)
    return None

"""The generator's explanations and help. The user's texts replace the built-in ones key by key."""

from textquest.chargen.tables.table_files import TEXTS, TableFiles
from textquest.core import limits
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import normalise_key

FORMAT = 1


class Texts:
    def __init__(self, files: TableFiles) -> None:
        ours = TomlTable.parse(*TableFiles().text(TEXTS))
        theirs = TomlTable.parse(*files.text(TEXTS)) if TEXTS in files.own else ours
        if "format" in theirs:
            theirs.check_format(FORMAT)
        theirs.allow(*ours.names())
        self._texts: dict[tuple[str, str], str] = {}
        for name in filter(lambda name: name != "format", ours.names()):
            usual, own = ours.table(name), theirs.table(name)
            own.allow(*usual.names())
            for key in usual.names():
                self._texts[name, key] = own.text(key, limits.STORY_LENGTH, usual.get(key, str))

    def __call__(self, section: str, key: str) -> str:
        return self._texts[section, normalise_key(key)]

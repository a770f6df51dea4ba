"""The manual agrees with the in-game help, the keys and the loaders."""

import re

from tests.support.commands import ROOT
from textquest.games.tactics.editor.help import PARTY_HELP, QUEST_HELP
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.parties import parse_party
from textquest.games.tactics.key_bindings import SCHEME
from textquest.games.tactics.screens.help import MANUAL
from textquest.input.bindings import Keymap

DOCS = ROOT / "docs"


def words(text):
    """Return text without its Markdown or its line breaks."""
    return " ".join(re.sub(r"[#|`*]", " ", text).split())


def test_the_manual_holds_the_help_and_the_keys():
    manual = words((DOCS / "tactics.md").read_text())
    for line in filter(None, MANUAL.split("\n")):
        assert words(line) in manual
    keymap = Keymap(SCHEME)
    for action in SCHEME.actions:
        assert f"{keymap.hint(action.name)} {action.label}" in manual


def test_the_examples_of_files_load():
    text = (DOCS / "tactics-files.md").read_text()
    party, quest, _ = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert len(parse_party("party", party).heroes) == 2
    assert quests.parse_quest("quest", quest).goal_text == "Find the Mill Key"


def test_the_manual_holds_the_editors_help():
    manual = words((DOCS / "tactics-editors.md").read_text())
    for line in (PARTY_HELP + QUEST_HELP).splitlines():
        assert words(line) in manual

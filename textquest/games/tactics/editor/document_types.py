"""How the editors read, write and create quest files and party files."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.core.game import Json, Setup
from textquest.editor.document_type import BuiltInDocument, DocumentType
from textquest.editor.undo_history import D
from textquest.games.tactics.editor.party_editor import PartyEditor
from textquest.games.tactics.editor.party_edits import NEW_HERO
from textquest.games.tactics.editor.preview_lists import ask_background, ask_hero
from textquest.games.tactics.files import file_kinds, parties, quests
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.party import STARTING_GOLD, Hero, Party
from textquest.ui.shell import Shell


class TacticsDocumentType(DocumentType[D]):
    game, kit = KIT.name, KIT

    def decode(self, file: object, data: bytes) -> str:
        return file_kinds.decode_source(file, data, self.noun)


class QuestType(TacticsDocumentType[QuestDocument]):
    noun = "quest"
    folder_name, suffix = "quests", quests.SUFFIX
    title = "Quest Creator quests"
    blurb = "Pick a background, place enemies and treasure, and tell a story."

    def read(self, file: object, source: str) -> QuestDocument:
        return QuestDocument.parse(file, source, self.content)

    def data(self, document: QuestDocument) -> Json:
        return document.data()

    def name_of(self, document: QuestDocument) -> str:
        return document.quest.title

    def create(self, shell: Shell, then: Callable[[QuestDocument], None]) -> None:
        ask_background(shell, lambda quest: then(QuestDocument.blank(quest)))

    def party_source(self, setup: Setup) -> str:
        party = parties.carried_party(setup)
        return file_kinds.document_text(parties.party_data(party, setup.content))

    def built_in_documents(self) -> Sequence[BuiltInDocument]:
        return [
            BuiltInDocument(quests.campaign_quest(id).title, partial(quests.quest_source, id), id)
            for id in quests.quest_ids()
        ]


class PartyType(TacticsDocumentType[Party]):
    noun = "party"
    folder_name, suffix = "parties", parties.SUFFIX
    title = "Quest Creator parties"
    blurb = "Up to six heroes, ready-made or your own."

    def read(self, file: object, source: str) -> Party:
        return parties.parse_party(file, source, self.content)

    def data(self, document: Party) -> Json:
        return parties.party_file_data(document, self.content)

    def name_of(self, document: Party) -> str:
        return document.name

    def create(self, shell: Shell, then: Callable[[Party], None]) -> None:
        def found(hero: Hero | None) -> None:
            then(Party("My Party", STARTING_GOLD, (hero or NEW_HERO,)))
            if hero is None and isinstance(editor := shell.stack[-1], PartyEditor):
                editor.edit(0)

        ask_hero(shell, (), found, self.content)

    def built_in_documents(self) -> Sequence[BuiltInDocument]:
        return [
            BuiltInDocument(
                parties.built_in_party(id).name,
                partial(parties.built_in_source, id),
                "equipped" if id.endswith("_EQ") else "unequipped",
            )
            for id in parties.party_ids()
        ]


QUEST_TYPE, PARTY_TYPE = QuestType(), PartyType()

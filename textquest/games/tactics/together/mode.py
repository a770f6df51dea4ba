"""Starting and opening a shared party's game."""

from collections.abc import Callable
from functools import partial

from textquest.core.game import Content, Json
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.party_list import PartyList
from textquest.games.tactics.screens.quest_list import QuestList
from textquest.games.tactics.together.campaign import SharedCampaign
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.games.tactics.together.town import SharedTownScene
from textquest.play.shared_link import SharedLink, SharedMode
from textquest.ui.shell import Shell


def _ask_for_new(shell: Shell, then: Callable[[Json], None]) -> None:
    def start(party: Party, level: str, quest: Quest, content: Content | None) -> None:
        shell.pop()  # This closes the list of parties.
        then({"progress": progress_data(Progress(level, quest, party))})

    def ask_quest(party: Party) -> None:
        shell.push(QuestList(shell, partial(start, party), party, offers_own=False))

    shell.push(PartyList(shell, ask_quest))


def _open(shell: Shell, link: SharedLink[SharedQuest]) -> None:
    shell.push(town := SharedTownScene(shell, SharedCampaign(shell, link)))
    town.tick()


SHARED_MODE = SharedMode(SharedQuest, _ask_for_new, _open)

"""The data that a shared party starts from."""

from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress, progress_data


def new_data(party="War_UN", level="farina01"):
    progress = Progress(level, quests.campaign_quest(level), parties.built_in_party(party))
    return {"progress": progress_data(progress)}

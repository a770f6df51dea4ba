"""Estimating a quest's difficulty, as the least wealth with which the expert bot wins safely."""

from typing import NamedTuple

from textquest.core.game import Bot
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files.parties import moved_to
from textquest.games.tactics.files.quests import MAX_DIFFICULTY
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.usual_party import usual_party
from textquest.ui.background_jobs import ReportProgress

RUNS = 5
MAX_FALLEN = RUNS  # If more heroes than this fall over all the runs, the wins were too close.
MAX_TURNS = 150
ROUNDS = MAX_DIFFICULTY.bit_length() + 1  # The charger plays the last round.
LEVEL = "./Play-test"


class DifficultyEstimate(NamedTuple):
    difficulty: int  # This is 0 if even the best equipped party never won.
    wins: int  # The expert won this many runs at that difficulty, or else at the highest.
    turns: int  # This is the mean over those runs.
    fallen: int  # This many heroes fell in those runs.
    charger_wins: int


def estimate_difficulty(quest: Quest, report: ReportProgress) -> DifficultyEstimate:
    rounds = 0

    def play(bot: type[Expert | Charger], difficulty: int, to_the_end: bool) -> list[Battle]:
        nonlocal rounds
        party = moved_to(usual_party(difficulty, quest.party_size), quest.content)
        progress = Progress(LEVEL, quest, party, content=quest.content)
        battles: list[Battle] = []
        while len(battles) < RUNS and (to_the_end or _is_safe(battles)):
            seed, name = len(battles), bot.__name__.lower()
            words = f"The {name} plays, equipped for difficulty {difficulty}"
            battles.append(battle := progress.set_out(seed))
            player: Bot = bot(seed)
            while battle.status == "playing" and battle.field.turn <= MAX_TURNS:
                report((rounds + seed / RUNS) / ROUNDS, words)
                battle.step(player.act(battle))
        rounds += 1
        return battles

    low, high, tried = 1, MAX_DIFFICULTY + 1, {}
    while low < high:
        middle = (low + high - 1) // 2
        tried[middle] = play(Expert, middle, to_the_end=middle == MAX_DIFFICULTY)
        low, high = (low, middle) if _is_safe(tried[middle]) else (middle + 1, high)
    battles = tried[min(low, MAX_DIFFICULTY)]
    return DifficultyEstimate(
        difficulty=min(low, MAX_DIFFICULTY) if _count_wins(battles) else 0,
        wins=_count_wins(battles),
        turns=round(sum(battle.field.turn for battle in battles) / RUNS),
        fallen=_count_fallen(battles),
        charger_wins=_count_wins(play(Charger, min(low, MAX_DIFFICULTY), to_the_end=True)),
    )


def _is_safe(battles: list[Battle]) -> bool:
    return _count_wins(battles) == len(battles) and _count_fallen(battles) <= MAX_FALLEN


def _count_fallen(battles: list[Battle]) -> int:
    return sum(not hero.alive for battle in battles for hero in battle.field.members)


def _count_wins(battles: list[Battle]) -> int:
    return sum(battle.status == "won" for battle in battles)

"""How hard a quest is, by what a party must own for the expert bot to win it safely."""

from typing import NamedTuple

from textquest.core.game import Bot
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files.quests import HARDEST
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.usual_party import usual_party
from textquest.ui.background_jobs import ReportProgress

RUNS = 5
MOST_FALLEN = RUNS  # Heroes, over all the runs. With more, the wins were too close.
MOST_TURNS = 150
ROUNDS = HARDEST.bit_length() + 1  # Of halving the difficulties, and then the charger's.
LEVEL = "./Play-test"


class Estimate(NamedTuple):
    difficulty: int  # 0 if not even the best equipped party ever won.
    wins: int  # The expert's, at that difficulty or else the highest.
    turns: int  # On average.
    fallen: int  # Heroes, over all those runs.
    charger_wins: int


def estimate(quest: Quest, report: ReportProgress) -> Estimate:
    rounds = 0

    def play(bot: type[Expert | Charger], difficulty: int, to_the_end: bool) -> list[Battle]:
        nonlocal rounds
        progress = Progress(LEVEL, quest, usual_party(difficulty, quest.party_size))
        battles: list[Battle] = []
        while len(battles) < RUNS and (to_the_end or _is_safe(battles)):
            seed, name = len(battles), bot.__name__.lower()
            words = f"The {name} plays, equipped for difficulty {difficulty}"
            battles.append(battle := progress.set_out(seed))
            player: Bot = bot(seed)
            while battle.status == "playing" and battle.field.turn <= MOST_TURNS:
                report((rounds + seed / RUNS) / ROUNDS, words)
                battle.step(player.act(battle))
        rounds += 1
        return battles

    low, high, tried = 1, HARDEST + 1, {}
    while low < high:
        middle = (low + high - 1) // 2
        tried[middle] = play(Expert, middle, to_the_end=middle == HARDEST)
        low, high = (low, middle) if _is_safe(tried[middle]) else (middle + 1, high)
    battles = tried[min(low, HARDEST)]
    return Estimate(
        difficulty=min(low, HARDEST) if _wins(battles) else 0,
        wins=_wins(battles),
        turns=round(sum(battle.field.turn for battle in battles) / RUNS),
        fallen=_fallen(battles),
        charger_wins=_wins(play(Charger, min(low, HARDEST), to_the_end=True)),
    )


def _is_safe(battles: list[Battle]) -> bool:
    return _wins(battles) == len(battles) and _fallen(battles) <= MOST_FALLEN


def _fallen(battles: list[Battle]) -> int:
    return sum(not hero.up for battle in battles for hero in battle.field.heroes)


def _wins(battles: list[Battle]) -> int:
    return sum(battle.status == "won" for battle in battles)

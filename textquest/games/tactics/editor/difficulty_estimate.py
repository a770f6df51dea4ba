"""How hard a quest is, by what a party must own for the expert bot to win it safely."""

from functools import cache
from typing import NamedTuple

from attrs import evolve

from textquest.core.game import Bot
from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_outfit import outfit
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files.parties import FIRST_PARTY, built_in_party
from textquest.games.tactics.files.quests import HARDEST
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import MOST_HEROES, Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.town import Town
from textquest.ui.background_jobs import ReportProgress

# What a party is worth at each difficulty, as it goes through an included adventure.
WORTHS = (600, 1_500, 2_800, 4_500, 7_500, 12_000, 20_000, 35_000, 55_000, 90_000)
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


@cache
def usual_party(difficulty: int, size: int) -> Party:
    """The first so many of the suggested party, outfitted. Either number may be unset."""
    party = built_in_party(FIRST_PARTY)
    gold, heroes = WORTHS[max(difficulty, 1) - 1], party.heroes[: size or MOST_HEROES]
    town = Town(evolve(party, gold=gold, heroes=heroes), table_loader.things())
    for command in outfit(town):
        town.step(command)
    return town.party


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

"""How Quest Creator's quests play: the expert against the charger, with gold, gear and warnings.

The expert takes War_UN through an adventure on each seed, shopping before each quest. After a
defeat it tries again, so that the later quests can still be measured, but that run is not clean.
"""

from collections import Counter
from pathlib import Path
from statistics import mean

import click
from attrs import evolve
from reports import tactics_evidence
from reports.map_likeness import likeness
from reports.tactics_runs import (
    Run,
    outfitted,
    picture,
    play,
    play_adventure,
    set_out,
    solved_party,
)

from textquest.core.errors import TextquestError
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.quest_checks import warnings
from textquest.games.tactics.rules.party import Party
from textquest.replays import make_replay
from textquest.store.replay_files import SUFFIX, write_replay

SOLUTIONS = Path(__file__).parents[1] / "levels" / "tactics" / "solutions"
MOST_ALIKE = 3
HEADER = "quest     expert charger  turns  HP lost  down  slain  worth in  gold out"


Trials = dict[str, list[Run]]  # The expert's first try at each quest, on each seed.


def party_for(level: str, gold: int | None, solved: bool) -> Party:
    """Return the party that plays a quest when it is reported by itself."""
    if solved:
        return solved_party(level)
    if gold is not None:
        rich = evolve(parties.built_in_party(parties.SUGGESTED_PARTY), gold=gold)
        return outfitted(level, rich).party
    levels = quests.quests_of(level)
    *_, (last, *_) = play_adventure(levels[: levels.index(level) + 1], seed=0)
    if last.game.setup.level != level:
        raise click.ClickException(f"the expert can't get past {last.game.setup.level}")
    return last.game.starting_party


def report(trials: Trials, gear: bool) -> None:
    click.echo(HEADER)
    gaps = []
    for level, runs in trials.items():
        if not runs:
            click.echo(f"{level:<9} never reached")
            continue
        fields, quest = [run.game.field for run in runs], runs[0].game.field.quest
        expert = mean(run.won for run in runs)
        charger = mean(play(run.recorder.first.clone(), Charger()).won for run in runs)
        gaps.append(expert - charger)
        slain = mean(sum(not foe.hp and not foe.absent for foe in f.enemies) for f in fields)
        failures = Counter(run.game.status for run in runs if not run.won)
        click.echo(
            f"{level:<9} {expert:6.0%} {charger:7.0%} {mean(f.turn for f in fields):6.0f}"
            f" {mean(run.hp_lost for run in runs):8.0f}"
            f" {mean(sum(not hero.hp for hero in f.members) for f in fields):5.1f}"
            f" {slain:3.0f}/{len(quest.enemies):<2}"
            f" {mean(run.game.starting_party.worth for run in runs):9,.0f}"
            f" {mean([run.game.score for run in runs if run.won] or [0]):9,.0f}"
            + "".join(f"  {count} {status}" for status, count in failures.items())
        )
        party = runs[0].game.starting_party
        for warning in warnings(quest, party):
            click.echo(f"    warning: {warning}")
        for hero in party.heroes if gear else ():
            stats, items = hero.combat, ", ".join(item.name for item in hero.items)
            click.echo(f"    {hero.name}: HP {stats.hp} AP {stats.ap} DP {stats.defense}; {items}")
    click.echo(f"The expert is {100 * mean(gaps):.0f} points above the charger.")


def report_adventure(adventure: str, seeds: int, gear: bool, record: bool) -> None:
    levels = quests.quests_of(adventure)
    journeys = [[tries[0] for tries in play_adventure(levels, seed)] for seed in range(seeds)]
    trials = {
        level: [runs[number] for runs in journeys if number < len(runs)]
        for number, level in enumerate(levels)
    }
    report(trials, gear)
    clean = [runs for runs in journeys if all(run.won for run in runs)]
    click.echo(f"{len(clean)} of {seeds} runs won all {len(levels)} quests at the first try.")
    if record and not clean:
        raise click.ClickException("there is no clean run to record")
    for run in clean[0] if record else ():
        path = SOLUTIONS / (run.game.setup.level + SUFFIX)
        write_replay(path, make_replay(run.recorder), keep_previous=False)


def report_parties(level: str, seeds: int) -> None:
    """Report how each included party does. Only the unequipped ones shop first."""
    for name in parties.party_ids():
        party = parties.built_in_party(name)
        party = outfitted(level, party).party if name.endswith("_UN") else party
        wins = sum(play(set_out(level, party, seed), Expert()).won for seed in range(seeds))
        click.echo(f"{level} {name:<9} {wins}/{seeds}")


def report_likeness(names: tuple[str, ...]) -> None:
    levels = (level for level in quests.quest_ids() if level.startswith(names))
    maps = {level: quests.campaign_quest(level).terrain.rows for level in levels}
    for share, one, other in likeness(maps)[:MOST_ALIKE]:
        click.echo(f"{one} and {other} share {share:.0%} of their patches")


@click.command(help=__doc__)
@click.argument("names", metavar="ADVENTURE|QUEST...", nargs=-1, required=True)
@click.option("--seeds", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--gear", is_flag=True, help="List what the party carries into each quest.")
@click.option("--record", is_flag=True, help="Write an adventure's first clean run as solutions.")
@click.option("--gold", type=int, help="Play each quest alone, by War_UN outfitted with this.")
@click.option("--solved", is_flag=True, help="Play each quest alone, by its solution's party.")
@click.option("--parties", "all_parties", is_flag=True, help="Try a quest with every party.")
@click.option(
    "--evidence",
    type=click.Choice(list(tactics_evidence.REPORTS)),
    multiple=True,
    help="Try the quests with new parties, the richest charger, bows alone, or every party.",
)
@click.option("--likeness", "alike", is_flag=True, help="Name the maps that are most alike.")
@click.option("--show", type=click.Choice(["expert", "charger"]), help="Print a run of a quest.")
def main(
    names: tuple[str, ...],
    seeds: int,
    gear: bool,
    record: bool,
    gold: int | None,
    solved: bool,
    all_parties: bool,
    evidence: tuple[str, ...],
    alike: bool,
    show: str | None,
) -> None:
    trials: Trials = {}
    named: list[str] = []
    names = tuple(map(str.lower, names))
    for name in names:
        levels = [name] if name in quests.quest_ids() else quests.quests_of(name)
        if not levels:
            raise click.UsageError(f"there is no adventure or quest called {name!r}")
        named += levels
        if alike or evidence:
            continue
        if all_parties:
            report_parties(levels[0], seeds)
        elif show:
            game = set_out(levels[0], party_for(levels[0], gold, solved), seed=0)
            play(game, Expert() if show == "expert" else Charger(), show=True)
            click.echo(f"{picture(game)}\n{game.status}")
        elif name in levels or solved or gold is not None:
            for level in levels:
                party = party_for(level, gold, solved)
                trials[level] = [play(set_out(level, party, n), Expert()) for n in range(seeds)]
        else:
            report_adventure(name, seeds, gear, record)
    for kind in evidence:
        tactics_evidence.REPORTS[kind](named, seeds)
    if alike:
        report_likeness(names)
    if trials:
        report(trials, gear)


if __name__ == "__main__":
    try:
        main()
    except TextquestError as error:
        raise SystemExit(str(error)) from None

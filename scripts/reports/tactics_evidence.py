"""Reports on whether Quest Creator's quests yield to theft, to money, to bows or to any party."""

from collections import Counter
from collections.abc import Callable
from functools import cache

import click
from attrs import evolve

from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.rules.items import Item
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.rules.town import Town

from .tactics_runs import TRIES, play, play_adventure, set_out, solved_party
from .tactics_thief import haul

LATE = 6  # A quest of this difficulty or more is late.
ARCHERS = ("quain", "vallene", "zine", "zolla", "ann", "edward")  # The first four are Shoot's.
BOW_RANGE = 3


@cache
def richest_party() -> Party:
    """Return the War Party with the best gear for a charger, which reads no scrolls."""
    war = parties.built_in_party(parties.SUGGESTED_PARTY)
    return _outfitted_from(war, MAX_GOLD, lambda item: not item.spell)


def _outfitted_from(party: Party, gold: int, on_sale: Callable[[Item], bool]) -> Party:
    wares = {name: item for name, item in table_loader.items().items() if on_sale(item)}
    town = Town(evolve(party, gold=gold), wares)
    for command in outfit_commands(town):
        town.step(command)
    return town.party


def report_theft(levels: list[str], seeds: int) -> None:
    click.echo("quest     treasure  unguarded  won by a new party")
    late = []
    for level in levels:
        found = haul(quest := quests.campaign_quest(level), seeds)
        click.echo(f"{level:<9} {found.whole:8,} {found.unguarded:10,} {found.taken:8,}")
        late += [found] * (quest.difficulty >= LATE)
    taken, whole = sum(f.unguarded + f.taken for f in late), sum(f.whole for f in late)
    click.echo(f"New parties take {taken:,} of the {whole:,} gold in {len(late)} late quests.")


def report_rich_charger(levels: list[str], seeds: int) -> None:
    won: Counter[int] = Counter()
    for level in levels:
        games = [play(set_out(level, richest_party(), n), Charger()).game for n in range(seeds)]
        ends = Counter(game.status.replace("playing", "unfinished") for game in games)
        click.echo(f"{level:<9} {', '.join(f'{count} {end}' for end, count in ends.items())}")
        won.update(seed for seed, game in enumerate(games) if game.status == "won")
    click.echo(
        f"With the best gear the charger wins {won.total() / seeds:.1f} of {len(levels)} quests "
        f"on average, and {max(won.values(), default=0)} on its best seed."
    )


def report_bows(levels: list[str], seeds: int) -> None:
    """Compare the War Party with six archers, each newly outfitted with the same gold."""
    war = parties.built_in_party(parties.SUGGESTED_PARTY)
    archers = evolve(war, heroes=tuple(table_loader.heroes()[name] for name in ARCHERS))
    wins: Counter[str] = Counter()
    fallen: Counter[str] = Counter()
    for level in levels:
        line = f"{level:<9}"
        for name, heroes, on_sale in (("mixed", war, bool), ("bows", archers, _suits_an_archer)):
            party = _outfitted_from(heroes, solved_party(level).worth, on_sale)
            runs = [play(set_out(level, party, n), Expert()) for n in range(seeds)]
            wins[name] += (won := sum(run.won for run in runs))
            fallen[name] += sum(not hero.alive for run in runs for hero in run.game.field.members)
            line += f"  {name} {won}/{seeds}"
        click.echo(line)
    for name, won in wins.items():
        click.echo(f"{name}: {won} wins of {seeds * len(levels)}, and {fallen[name]} heroes down")


def _suits_an_archer(item: Item) -> bool:
    return item.range >= BOW_RANGE if item.kind == "weapon" else not item.spell


def report_every_party(levels: list[str], seeds: int) -> None:
    click.echo(f"Adventures finished, with up to {TRIES} tries at a quest:")
    for adventure in (a for a in quests.adventures() if {*quests.quests_of(a)} & {*levels}):
        ids = quests.quests_of(adventure)
        for name in (name for name in parties.party_ids() if name.endswith("_UN")):
            journeys = [list(play_adventure(ids, seed, name)) for seed in range(seeds)]
            finished = sum(journey[-1][-1].won for journey in journeys)
            runs = (run for journey in journeys for tries in journey for run in tries)
            failed = Counter(run.game.setup.level for run in runs if not run.won)
            setbacks = ", ".join(f"{level} ×{count}" for level, count in sorted(failed.items()))
            flawless = sum(all(tries[0].won for tries in journey) for journey in journeys)
            click.echo(
                f"{adventure:<7} {name:<9} {finished}/{seeds}, {flawless} with no quest repeated;"
                f" failed tries: {setbacks or 'none'}"
            )


REPORTS = {
    "theft": report_theft,
    "charger": report_rich_charger,
    "bows": report_bows,
    "parties": report_every_party,
}

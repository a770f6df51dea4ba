"""Playing Quest Creator's quests and adventures with a bot, for the reports."""

from collections.abc import Iterator
from typing import NamedTuple

import click

from textquest import Recorder
from textquest.core.game import Bot, Setup
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest_event import cells_in
from textquest.games.tactics.scripted_town import ScriptedTown

MOST_TURNS = 150
TRIES = 4


class Run(NamedTuple):
    recorder: Recorder[Battle]
    hp_lost: int

    @property
    def game(self) -> Battle:
        return self.recorder.game

    @property
    def won(self) -> bool:
        return self.game.status == "won"


def play(game: Battle, bot: Bot, show: bool = False) -> Run:
    recorder, hp_lost, shown = Recorder(game), 0, 0
    while game.status == "playing" and game.field.turn <= MOST_TURNS:
        if show and shown != game.field.turn:
            shown = game.field.turn
            click.echo(picture(game))
        before = [hero.hp for hero in game.field.heroes]
        recorder.step(action := bot.act(game))
        hp_lost += sum(max(hp - h.hp, 0) for hp, h in zip(before, game.field.heroes, strict=True))
        if show and not action.startswith(("move", "stay")):
            click.echo(f"  {action}")
    return Run(recorder, hp_lost)


def picture(game: Battle) -> str:
    field = game.field
    marks = {field.quest.portal: "@", **dict.fromkeys(field.boxes, "$")}
    marks |= dict.fromkeys(cells_in(field.destination), "*")
    marks |= {field.token: "*"} if field.token else {}
    marks |= {foe.cell: foe.name[0].upper() for foe in field.living_enemies()}
    marks |= {hero.cell: str(hero.id) for hero in field.living_heroes()}
    rows = (
        "".join(marks.get((x, y), tile) for x, tile in enumerate(row))
        for y, row in enumerate(field.terrain.rows)
    )
    health = ", ".join(f"{hero.id} {hero.name} {hero.hp}" for hero in field.heroes)
    return "\n".join((f"Turn {field.turn}: {health}", *rows))


def outfitted(level: str, party: Party) -> ScriptedTown:
    visit = ScriptedTown(level, quests.campaign_quest(level), party)
    visit.outfit()
    return visit


def set_out(level: str, party: Party, seed: int) -> Battle:
    return ScriptedTown(level, quests.campaign_quest(level), party).set_out(seed)


def solved_party(level: str) -> Party:
    return KIT.begin(Setup(KIT.name, level)).starting_party


def play_adventure(
    levels: list[str], seed: int, party_id: str = parties.SUGGESTED_PARTY
) -> Iterator[list[Run]]:
    """Play the quests in order and yield the tries at each, until `TRIES` all fail."""
    party = parties.built_in_party(party_id)
    for level in levels:
        tries: list[Run] = []
        while len(tries) < TRIES and not (tries and tries[-1].won):
            tries.append(play(outfitted(level, party).set_out(seed + 1000 * len(tries)), Expert()))
            party = tries[-1].game.party
        yield tries
        if not tries[-1].won:
            return

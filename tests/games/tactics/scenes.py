"""Battles drawn as text."""

import textwrap

from attrs import evolve

from textquest.core.game import Content, Setup
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Box, Goal, Placement, Quest, Treasure
from textquest.games.tactics.rules.terrain import TILES, Terrain

FIRST_RELEASE = Content(1)  # Tests that count rows count these, so new rows need no new tests.
WAR_PARTY = parties.built_in_party("War_UN")


def item(name):
    return table_loader.items()[name]


def hero(name="ann", worn="", pack=""):
    """A preset hero. `worn` and `pack` are the ids of items, with spaces between."""
    worn, pack = (tuple(map(item, names.split())) for names in (worn, pack))
    return evolve(table_loader.heroes()[name], worn=worn, pack=pack)


def enemy(name="orc-soldier", behaviour="offensive", boss=False, **changes):
    return Placement(evolve(table_loader.enemies()[name], **changes), (0, 0), behaviour, boss)


def scene(drawing, *heroes, box=None, reward=None, seed=0, chase=False, **enemies):
    """Digits are heroes, `@` the portal, `*` the token, `$` a box, and letters are `enemies`.

    Unless it is drawn, the portal is walled off below the map.
    """
    rows = textwrap.dedent(drawing).strip("\n").split("\n")
    width = max(map(len, rows))
    if "@" not in drawing:
        rows += ["#" * width, "@".ljust(width, "#")]
    cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    where = {mark: cell for cell, mark in cells.items()}
    placed = [enemies.get(m, enemy())._replace(cell=c) for c, m in cells.items() if is_enemy(m)]
    goal = Goal("boss" if any(each.boss for each in placed) else "all")
    quest = Quest(
        background="forest",
        dense=False,
        terrain=Terrain(["".join(c if c in TILES else "." for c in row) for row in rows]),
        portal=where["@"],
        enemies=tuple(placed),
        boxes=tuple(Box(c, box or Treasure(25)) for c, mark in cells.items() if mark == "$"),
        goal=Goal("find", "the Key", "key", where["*"]) if "*" in where else goal,
        reward=reward,
        chase=chase,
    )
    starts = [where[digit] for digit in "012345" if digit in where]
    heroes = (*heroes, *[hero()] * (len(starts) - len(heroes)))
    party = Party("Test", 100, heroes)
    return Battle.begin(DrawnQuest.of(quest, starts), party, Setup("tactics", "./test.qst", seed))


class DrawnQuest(Quest):
    """A quest whose heroes start where they were drawn."""

    @classmethod
    def of(cls, quest, starts):
        drawn = cls(*(getattr(quest, name) for name in Quest.__match_args__))
        drawn.__dict__["starts"] = starts
        return drawn

    def starting_cells(self):
        return self.starts


def scattered(rng, marks, width, height):
    """Return a drawing of open ground with these marks at random places."""
    cells = [*marks.ljust(width * height, ".")]
    rng.shuffle(cells)
    return "\n".join("".join(cells[at : at + width]) for at in range(0, len(cells), width))


def is_enemy(mark):
    return mark.isalpha() and mark not in TILES


def play(game, *actions):
    for action in actions:
        game.step(action)
    return game


def events(game, kind):
    return [event for event in game.field.events if event.kind == kind]


def foe(game):
    (only,) = game.field.enemies
    return only


def battle_of(level):
    """An included quest, just begun by the unequipped war party."""
    return Progress(level, quests.campaign_quest(level), WAR_PARTY).set_out(seed=0)

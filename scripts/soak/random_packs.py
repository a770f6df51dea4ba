"""A pack of random rows, with one small level that has those rows in it."""

import csv
import io
import json
from collections.abc import Iterable
from random import Random
from typing import Any

from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.core.pack import TABLES, Pack, PackFiles, parse_pack
from textquest.games.crystal.table_loader import kinds
from textquest.games.dungeon.table_loader import load_tables
from textquest.games.tactics import table_loader as tactics
from textquest.games.tactics.rules.items import id_of
from textquest.games.tactics.rules.quest import BEHAVIOURS
from textquest.kit import Kit

from .random_rows import RANDOM_ROWS, Row, Rows
from .trials import TrialCounts, require

PLACE = "0"  # In these maps, a random row's mark or plain ground takes this character's place.
CRYSTAL_MAPS = (
    """\
0       x            0            x    0
    *        0                *
  =====H====      #####      ====H===
  0    H    *          0         H  $
       H  0   @  0   1    x   0  H   C
##########&##########~~~~~~~###}}}######
#####################~~0~x~~############""",
    "0 0@ 0  *C 0\n           0\n1   0       ",
)
CRYSTAL_SIDE_MAP = "[[maps]]\nname = 'Side'\nrows = '''\n   +\n1   \n####\n'''\n"
DUNGEON_MAPS = (
    """\
##################
#0..~~..0...&..0k#
#..i~~.....o.....#
#.0...@i..0...^..1
#..ww..0.....__..1
#>.ww..#..0..__.0#
####+#############
####0.############
##################""",
    "#######\n#0@i0.1\n#i0.>.1\n#######",
)
DUNGEON_SIDE_MAP = "[[caverns]]\nname = 'Side'\nrows = '''\n#####\n1..h#\n1...#\n#####\n'''\n"
TACTICS_MAP = """\
............
.@...a.~..d.
....1..~....
...b...=.&..
.....c.~..2."""


def random_pack(kit: Kit[Any], rng: Random, tally: TrialCounts) -> Pack:
    """Return a pack of the random rows that the game's loaders accept."""
    rows = RANDOM_ROWS[kit.name](rng)
    while True:
        try:
            kit.load_tables(content := Content.of(_pack(kit, rows, {})))
            break
        except BadFile as error:
            table = str(error.file).rpartition(TABLES)[2].removesuffix(".csv")
            is_placed = str(error.file).startswith("fuzz/") and error.line
            require(is_placed, "a refusal doesn't name the pack's file and line", error)
            del rows[table][int(error.line or 0) - 2]
            tally.counts["(refused)"] += 1
    tally.counts["(accepted)"] += sum(map(len, rows.values()))
    return _pack(kit, rows, LEVELS[kit.name](rng, rows, content))


def _pack(kit: Kit[Any], rows: Rows, files: dict[str, str]) -> Pack:
    manifest = _head(kit.name) + f"levels = ['one.{'qst' if kit.has_town else 'toml'}']\n"
    tables = {f"{TABLES}{name}.csv": _csv(each) for name, each in rows.items() if each}
    manifest += "party = 'own.pty'\n" * kit.has_town
    return parse_pack(PackFiles("fuzz", {"pack.toml": manifest, **tables, **files}))


def _csv(rows: list[Row]) -> str:
    writer = csv.DictWriter(text := io.StringIO(), rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _head(game: str) -> str:
    return f"format = 1\ngame = '{game}'\ntitle = 'Random'\n"


def _keys(**values: object) -> str:
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items())


def _own(rows: Iterable[Row]) -> list[str]:
    return [str(row["name"]) for row in rows]


def _filled(rows: str, marks: list[str], ground: str, rng: Random) -> str:
    choices = [*marks, *ground * (1 + len(marks) // 3)]
    return "".join(rng.choice(choices) if cell == PLACE else cell for cell in rows)


def _crystal_level(rng: Random, rows: Rows, content: Content | None) -> dict[str, str]:
    own = [kind for kind in kinds(content).values() if kind.name in _own(rows["monsters"])]
    drawn = _filled(rng.choice(CRYSTAL_MAPS), [k.mark for k in own if not k.boss], " ", rng)
    if rng.random() < 0.7:
        bosses = [kind for kind in own if kind.boss] or [kinds(content)["Dracon-gon"]]
        drawn = drawn.replace("@ ", "@" + rng.choice(bosses).mark)
    text = _keys(act=rng.randint(1, 5), stage=rng.randint(1, 4), boss_patterns=rng.random() < 0.7)
    text += f"[[maps]]\nname = 'Main'\nrows = '''\n{drawn}\n'''\n{CRYSTAL_SIDE_MAP}"
    return {"one.toml": _head("crystal") + text}


def _dungeon_level(rng: Random, rows: Rows, content: Content | None) -> dict[str, str]:
    tables = load_tables(content=content)
    own = [kind for kind in tables.creatures.values() if kind.name in _own(rows["creatures"])]
    drawn, serpents = rng.choice(DUNGEON_MAPS), [kind.mark for kind in own if kind.boss]
    if serpents and rng.random() < 0.7:  # It is alone, since its body would be laid over others.
        drawn = drawn.replace(PLACE, rng.choice(serpents), 1).replace(PLACE, ".")
    drawn = _filled(drawn, [kind.mark for kind in own if not kind.boss], ".", rng)
    weapons = [name for name in tables.weapons if name in (*_own(rows["weapons"]), "Spear", "Bow")]
    relics = [name for name in _own(rows["relics"]) if rng.random() < 0.7]
    flasks = _own(rows["consumables"]) or [*tables.consumables]
    gear = [*rng.sample(weapons, 2), *rng.sample([*tables.charms], 2), *relics]
    text = _keys(hearts=20, gear=gear, menace=rng.choice((50, 100, 100, 1000)))
    text += _keys(bracing=rng.random() < 0.5, sneaking=rng.random() < 0.5)
    text += _keys(elements=rng.random() < 0.7)
    text += "[[caverns]]\n" + _keys(
        name="Main", items=[rng.choice(flasks), rng.choice((*weapons, *flasks))]
    )
    text += f"rows = '''\n{drawn}\n'''\n"
    return {"one.toml": _head("dungeon") + text + DUNGEON_SIDE_MAP}


def _tactics_level(rng: Random, rows: Rows, content: Content | None) -> dict[str, str]:
    wares = tactics.items(content=content)
    things = [
        name for table in ("spells", "weapons", "armor", "items") for name in _own(rows[table])
    ]
    party = "format = 1\ngame = 'tactics'\nname = 'Own'\n" + _keys(gold=rng.choice((0, 999_999)))
    for name in (*_own(rows["heroes"])[:2], "Izvail"):
        stats, held = tactics.heroes(content=content)[id_of(name)].stats, rng.sample(things, 6)
        usable = {
            item.kind: item.name
            for item in (wares[id_of(each)] for each in held)
            if item.kind in ("weapon", "helmet", "body", "accessory")
            and not stats.short_of(item.needs)
        }
        party += "[[heroes]]\n" + _keys(preset=name, worn=[*usable.values()], pack=held)
    quest = _head("tactics") + _keys(background="forest", chase=rng.random() < 0.5)
    quest += f"rows = '''\n{TACTICS_MAP}\n'''\n[reward]\n" + _keys(thing=rng.choice(things))
    for mark in "abcd":
        preset, behaviour = rng.choice(_own(rows["enemies"]) or ["Slime"]), rng.choice(BEHAVIOURS)
        quest += "[[enemies]]\n" + _keys(mark=mark, preset=preset, behaviour=behaviour)
    for mark in "12":
        quest += "[[boxes]]\n" + _keys(mark=mark, thing=rng.choice(things))
    return {"one.qst": quest, "own.pty": party}


LEVELS = {"crystal": _crystal_level, "dungeon": _dungeon_level, "tactics": _tactics_level}

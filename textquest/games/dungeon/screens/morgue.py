"""The morgue file, which tells how an endless run ended and what the hero had."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH
from textquest.canvas.text_width import wrap
from textquest.core.text import clock_time, counted
from textquest.games.dungeon.rules import flasks
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.weapons import weapons_of
from textquest.games.dungeon.screens.run_summary import epitaph, hero_title
from textquest.games.dungeon.screens.view import DungeonView
from textquest.store.scores import Score

LABEL_COLUMNS = 11


def morgue_text(game: Dungeon, score: Score) -> str:
    world, hero, tables = game.world, game.world.hero, game.world.level.tables
    canvas = Canvas(WIDTH, HEIGHT)
    DungeonView(game).draw(canvas, game, Appearance("monochrome", colours=0))
    counts = {"arrow": hero.arrows, "bomb": hero.bombs, "key": hero.keys}
    supplies = [counted(count, noun) for noun, count in counts.items()]
    # A winner may go on down, so his file doesn't name the flasks that he has yet to learn.
    belt = [flasks.shown_name(world, name) if game.wins_run else name for name in hero.belt]
    figures = {
        "Hero": hero_title(game),
        "Score": f"{score.score:,}" + " (assisted)" * score.assisted,
        "Time": clock_time(score.ticks),
        "Slain": counted(game.inventory.slain + world.slain, "creature"),
        "Hearts": f"{hero.hearts}, and {counted(hero.pieces, 'piece')}",
        "Wielding": hero.weapon,
        "Weapons": ", ".join(weapons_of(world)),
        "Belt": ", ".join(filter(None, belt)),
        "Supplies": ", ".join(supplies + [f"{hero.gold} gold"] * world.level.roguelike),
    }
    relics = {name: tables.relics[name].about for name in hero.gear if name in tables.relics}
    lines = [
        f"Caverns of Serpentile: {score.mode.lower()} run of {score.day}, seed {score.seed}",
        "",
        *wrap(epitaph(game, score), WIDTH),
        "",
        *_table(figures, LABEL_COLUMNS),
        *([""] * bool(relics)),
        *_table(relics, max(map(len, relics), default=0) + 2),
        "",
        *(line.rstrip() for line in canvas.lines()[:-1]),
    ]
    return "\n".join(lines).rstrip() + "\n"


def _table(rows: dict[str, str], indent: int) -> list[str]:
    return [
        (name * (not number)).ljust(indent) + line
        for name, text in rows.items()
        if text
        for number, line in enumerate(wrap(text, WIDTH - indent))
    ]

"""Fuzzes the small parsers of text that is typed in a box, a table's cell or an option."""

import os
from collections.abc import Callable
from functools import cache, partial
from random import Random
from unittest.mock import patch

from textquest.chargen.rules import typed_entries
from textquest.chargen.rules.rule_book import RuleBook
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import TableFiles
from textquest.core.errors import TextquestError
from textquest.core.replay import parse_runs
from textquest.core.text import UNSAFE
from textquest.games.dungeon import trait_loader
from textquest.games.dungeon.endless.daily import parse_day
from textquest.games.dungeon.screens.run_summary import parse_seed
from textquest.games.tactics import effect_cells
from textquest.games.tactics.rules import commands, game, town
from textquest.input.bindings import read_key
from textquest.play.words.things import read_offset
from textquest.remote.accounts.key_text import fingerprint, key_of_fingerprint
from textquest.remote.accounts.names import clean_name
from textquest.remote.files.commands import parse_command
from textquest.remote.shelf.records import as_code
from textquest.store.csv_table import CsvRow
from textquest.term.link_quality import LINK_RATE, stated_rate

from .mutations import mutated_text
from .random_traits import random_traits
from .trials import require

TRIES = 20  # Each trial tries this many texts, since they cost so little.
Parser = Callable[[str], object]


@cache
def _book() -> RuleBook:
    return load_book(TableFiles())


def _on_a_sheet(enter: Callable[..., object]) -> Parser:
    return lambda text: enter(_book(), typed_entries.blank_character(_book()), text)


def _cell(text: str) -> CsvRow:
    return CsvRow("table.csv", 2, {"name": "Row", "effect": text, "power": "1"})


def _link_rate(text: str) -> None:
    with patch.dict(os.environ, {LINK_RATE: text.replace("\0", "")}):
        stated_rate()


def _player_name(text: str) -> None:
    name = clean_name(text)
    require(name.strip() and not UNSAFE.search(name), "a name can't be shown", ascii(name))
    require(clean_name(name) == name, "a tidied name changes again", ascii(text[:200]))


# Each parser has some texts that it accepts.
PARSERS: dict[str, tuple[Parser, tuple[str, ...]]] = {
    "seeds": (parse_seed, ("Seed: 1,234,567.", "18446744073709551615")),
    "days": (parse_day, ("2026-01-31",)),
    "key names": (read_key, ("ctrl+b", "pad:a", "Shift+Left", "f12", "é")),
    "runs of actions": (lambda text: [*parse_runs(text)], ("right*40, left + jump  # Why.",)),
    "distances": (read_offset, ("left 3", "2 up and 12 right")),
    "orders": (lambda text: commands.parse(text, game.SYNTAX, 2), ("move 0 12 7", "attack 1 3")),
    "town commands": (lambda text: commands.parse(text, town.SYNTAX, 2), ("sell 0 dagger",)),
    "traits": (
        lambda text: trait_loader.read_traits(_cell(text), "effect", ["Cave Bat"]),
        tuple(random_traits(Random(seed), ["Cave Bat"]) for seed in range(20)),
    ),
    "spell effects": (
        lambda text: effect_cells.read_spell_effects(_cell(text)),
        ("harm + slow 2 + push 1", "heal + shield 30 + cure"),
    ),
    "heights": (typed_entries.read_height, ("5'11\"", "6 ft 2 in", "70")),
    "score changes": (typed_entries.read_score_changes, ("S+2 A-1", "Strength = 3; W −2")),
    "scores": (
        _on_a_sheet(lambda _, sheet, text: typed_entries.with_score(sheet, "S", text)),
        ("17 x2.5 31", "17, 2 / 20 / 40"),
    ),
    "money": (
        _on_a_sheet(lambda _, sheet, text: typed_entries.with_money(sheet, text)),
        ("1,200 silver",),
    ),
    "skills": (_on_a_sheet(typed_entries.with_skill), ("Sword 3", "Seaman EL 42/80")),
    "spells": (_on_a_sheet(typed_entries.with_spell), ("Own Spell 3",)),
    "player names": (_player_name, ("Zoë", "ａｎｎ\u200b b", "ﷺ" * 3, "e\u0301\u0323 \u0301")),
    "fingerprints": (key_of_fingerprint, (fingerprint("ab" * 32),)),
    "shelf codes": (as_code, ("cd-fh3",)),
    "link rates": (_link_rate, ("8", "12.5")),
    "file commands": (parse_command, ("put 'my level.toml'", "get a/b.replay", "LIST")),
}


def _trial(name: str, rng: Random) -> str | None:
    """Return the longest of the messages that refused the texts."""
    (parser, samples), refusals = PARSERS[name], []
    for _ in range(TRIES):
        text = mutated_text(rng.choice(samples), rng)
        try:
            parser(text)
        except TextquestError as error:
            refusals.append(str(error))
        except Exception as error:
            error.add_note(f"the text was {text[:200]!a}")
            raise
    return max(refusals, key=len, default=None)


TRIALS: dict[str, Callable[[Random], str | None]] = {
    f"typed {name}": partial(_trial, name) for name in PARSERS
}

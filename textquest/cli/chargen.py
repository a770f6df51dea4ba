"""The `chargen` command, which opens the character generator, and its subcommands."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import click

from textquest.chargen import exports
from textquest.chargen.character_files import character_data, read_sheet
from textquest.chargen.frontend import open_generator
from textquest.chargen.roster import Roster
from textquest.chargen.rules import terms
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.factors import FactorInputs, factor_sources, factors_of, max_level
from textquest.chargen.rules.npc import DEFAULT_LEVEL, NpcSpec, make_npcs
from textquest.chargen.rules.typed_entries import read_score_key
from textquest.chargen.sheet_fields import ROUNDING_NOTE
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import FILES, TABLES, TableFiles, copy_for_editing
from textquest.chargen.text_sheet import TextTemplate
from textquest.cli import options
from textquest.cli.chargen_sheets import RACE, SEX, advance, enter, saves_option
from textquest.cli.output import print_columns, print_error, print_json, print_json_list, print_line
from textquest.core.errors import BadFile, match_name, unknown
from textquest.core.rng import fresh_seed
from textquest.core.text import counted
from textquest.store.atomic_files import remove_stale_temporaries

MAX_NPCS = 100_000
HTML_PIECES_PER_WRITE = 500  # The template yields only a few characters at a time.


class CaseInsensitiveGroup(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name.lower() not in self.commands:
            ctx.fail(unknown("command", cmd_name, self.commands))
        return self.commands[cmd_name.lower()]


@click.group("chargen", cls=CaseInsensitiveGroup, invoke_without_command=True)
@options.words_option
@options.screen_options
def command(screen: options.ScreenOptions) -> None:
    """Make characters for Powers & Perils. With no command, opens the generator."""
    if click.get_current_context().invoked_subcommand is None:
        with options.interactive_shell(screen, or_words=True) as shell:
            open_generator(shell)


command.add_command(enter)
command.add_command(advance)


@command.command()
@click.option("--count", type=click.IntRange(1, MAX_NPCS), default=1, help="How many to make.")
@click.option("--role", metavar="NAME", help="Fighter, thief, scholar, wizard...; by default, any.")
@click.option(
    "--level",
    type=click.IntRange(0, terms.HIGHEST_LEVEL),
    default=DEFAULT_LEVEL,
    show_default=True,
    help="Their CEL or, for magic users, their MEL.",
)
@click.option("--race", type=RACE, help="By default, any.")
@click.option("--sex", type=SEX, help="By default, either.")
@click.option("--seed", type=int, help="The same seed makes the same characters.")
@click.option("--save", is_flag=True, help="Add them to the roster too.")
@click.option("--html", is_flag=True, help="Print their sheets as HTML, a page each.")
@options.json_option
@saves_option
def npc(
    count: int,
    role: str | None,
    level: int,
    race: str | None,
    sex: str | None,
    seed: int | None,
    save: bool,
    html: bool,
    as_json: bool,
    saves: Path,
) -> None:
    """Make non-player characters, and print their sheets."""
    if html and as_json:
        raise click.UsageError("--html can't go with --json")
    files = TableFiles.of(saves)
    book, chosen_seed = load_book(files), fresh_seed() if seed is None else seed
    with options.bad_names_as_usage():
        role = match_name("role", role, book.roles) if role else ""
        wanted = NpcSpec(role, level, race or "", sex or "")
        next(make_npcs(book, wanted, 1, chosen_seed))  # Bad usage is refused before any output.

    def characters(label: str = "") -> Iterator[Character]:
        """Make the characters anew from the seed, so that they needn't be kept in memory."""
        making = make_npcs(book, wanted, count, chosen_seed)
        # A progress bar would get mixed up with sheets on a terminal or in a pager.
        to_file = sys.stdout.seekable() and not sys.stdout.isatty()
        if not (label or to_file):
            return making
        from tqdm import tqdm

        label = label or "Making"
        return iter(tqdm(making, label, count, leave=False, delay=0.5, disable=None, unit=""))

    if save:  # Save them all first, so that a reader that stops early can't interrupt the saving.
        roster = Roster(saves)
        remove_stale_temporaries(roster.folder, ".*.tmp")
        for character in characters("Saving"):
            roster.add(character)
        print_error(f"Saved {counted(count, 'character')} in {roster.folder}")
    if as_json:
        print_json_list(map(character_data, characters()))
    elif html:
        pieces = exports.html_pieces(files, exports.LazySheets(characters, count))
        while batch := list(islice(pieces, HTML_PIECES_PER_WRITE)):
            click.echo("".join(batch).encode(), nl=False)
        click.echo()
    else:
        for at, text in enumerate(map(TextTemplate(files).fill, characters())):
            click.echo(exports.NEXT_PAGE * bool(at) + text, nl=False)


@command.command()
@click.argument("scores", nargs=-1, required=True, metavar="S=13 St=12 ...")
@click.option("--experience", type=click.IntRange(0), default=0, help="Combat experience.")
@click.option("--race", type=RACE, default="Human", help="The race, for movement.")
@options.json_option
@saves_option
def factors(
    scores: tuple[str, ...], experience: int, race: str, as_json: bool, saves: Path
) -> None:
    """Print the factors for ten current scores: S St D A I W E Em C Ap."""
    standing = FactorInputs(_parse_scores(" ".join(scores)), race, experience)
    book = load_book(TableFiles.of(saves))
    figures, sources = factors_of(book, standing), factor_sources(book, standing)
    values = {**standing.scores, **figures}
    limits = {name: max_level(skill, values) for name, skill in sorted(book.skills.items())}
    if as_json:
        print_json({**figures, "max_levels": limits})
        return
    print_columns(lambda: [(key, f"{value:>4}", sources[key]) for key, value in figures.items()])
    click.echo("\nHighest skill levels")
    print_columns(lambda: [(key, f"{limits[key]:>4}", book.skills[key].source) for key in limits])
    click.echo("\nA house figure is not the official rule.")
    if sources["HPV"] == "inferred":
        click.echo(ROUNDING_NOTE)


@command.command()
@click.argument("words", nargs=-1)
@options.json_option
@saves_option
def roster(words: tuple[str, ...], as_json: bool, saves: Path) -> None:
    """List saved characters, or search them: `elf bow 'S>20'`."""
    matches = partial(Roster(saves).matches, " ".join(words))
    with options.bad_names_as_usage():
        anyone = any(matches())
    if as_json:
        print_json_list(
            {"file": str(path), "name": name, "summary": summary, "ok": sound}
            for path, name, summary, sound in matches()
        )
    elif anyone:
        print_columns(lambda: ((one.name, one.summary, one.path.name) for one in matches()))
    else:
        click.echo("Nobody matches." if words else "The roster is empty.", err=True)


@command.command()
@click.argument("character", metavar="NAME|FILE")
@click.option("--html", is_flag=True, help="Print the sheet as an HTML page.")
@options.json_option
@saves_option
def sheet(character: str, html: bool, as_json: bool, saves: Path) -> None:
    """Print a saved character's sheet."""
    if html and as_json:
        raise click.UsageError("--html can't go with --json")
    with options.bad_names_as_usage():
        path = Roster(saves).find(character)
    found, form = read_sheet(path), "html" if html else "json" if as_json else "text"
    if isinstance(found, str) and form != "text":
        raise BadFile(path, f"this sheet is plain text, with no figures to give as {form.upper()}")
    if not isinstance(found, str):
        found = exports.export_sheet(TableFiles.of(saves), found, form)
    click.echo(found if form == "text" else found.encode(), nl=False)


@command.command()
@click.option("--copy", "copies", multiple=True, metavar="FILE", help="Copy this file, to edit it.")
@saves_option
def tables(copies: tuple[str, ...], saves: Path) -> None:
    """List the tables and templates with their sources, or copy one to edit."""
    with options.bad_names_as_usage():
        names = (name if "." in name else f"{name}.csv" for name in copies)
        files = [match_name("table", name, FILES) for name in names]
    for file in files:
        print_line(str(copy_for_editing(saves, file)))
    if not files:
        active = TableFiles.of(saves)
        sources = {f"{table}.csv": ", ".join(active.sources(table)) for table in TABLES}
        print_columns(lambda: [(f, sources.get(f, ""), str(active.own.get(f, ""))) for f in FILES])


def _parse_scores(text: str) -> dict[str, int]:
    scores: dict[str, int] = {}
    for pair in re.sub(r" *= *", "=", text).replace(",", " ").split():
        name, _, number = pair.partition("=")
        with options.bad_names_as_usage():
            key = read_score_key(name)
        if key in scores:
            raise click.UsageError(f"{key} is given twice")
        if not re.fullmatch(r"[0-9]{1,3}", number):
            expected = f"expected a whole number from 0 to {terms.HIGHEST_SCORE}, as in {key}=13"
            raise click.UsageError(f"{key} is {number[:20]!r}; {expected}")
        scores[key] = int(number)
    if missing := [key for key in terms.SCORES if key not in scores]:
        raise click.UsageError(f"no score for {', '.join(missing)}; give all ten, as in S=13")
    return scores

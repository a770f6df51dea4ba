"""The `chargen` subcommands that type in an existing character, and advance a saved one."""

from pathlib import Path
from typing import Any

import click
from attrs import evolve

from textquest.chargen.character_files import character_data, read_character
from textquest.chargen.roster import Roster
from textquest.chargen.rules import terms
from textquest.chargen.rules import typed_entries as typed
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.npc import favored_weights, spend_as
from textquest.chargen.rules.recalculation import recalculated, require_known_path
from textquest.chargen.rules.revision import (
    AWARDS,
    MAX_AWARD,
    MAX_POINTS_AWARD,
    Revision,
    RevisionBuild,
    changes,
)
from textquest.chargen.rules.rule_book import RuleBook, SkillId
from textquest.chargen.rules.skill_shop import ShopOrder
from textquest.chargen.tables.loader import load_book
from textquest.chargen.tables.table_files import TableFiles
from textquest.chargen.text_sheet import TextTemplate
from textquest.cli import options
from textquest.cli.output import print_columns, print_error, print_json
from textquest.core import limits
from textquest.core.errors import TextquestError, match_name
from textquest.core.rng import Rng, fresh_seed
from textquest.core.text import printable
from textquest.store.atomic_files import contents_or_none

AMOUNT, POINTS = click.IntRange(0, MAX_AWARD), click.IntRange(0, MAX_POINTS_AWARD)
RACE, SEX = options.NameChoice("race", terms.RACES), options.NameChoice("sex", terms.SEXES)
MAX_TEXT = 200
saves_option = options.saves_option("Where characters and your own tables are kept.")


@click.command()
@click.argument("name")
@click.argument("scores", nargs=-1, required=True, metavar="S=17x4/31 St=14x4/28 ...")
@click.option("--race", type=RACE, default="Human", show_default=True)
@click.option("--sex", type=SEX, default="male", show_default=True)
@click.option("--calling", default="", help="Such as fighter.")
@click.option("--age", type=click.IntRange(1, terms.MAX_AGE), help="In years.")
@click.option("--station", type=click.IntRange(0, 99), default=0, help="Its number.")
@click.option("--height", default="", help="In inches, or as 5'11.")
@click.option("--weight", type=click.IntRange(1, 9_999), help="In pounds.")
@click.option("--money", default="0", help="Such as '120 silver'.")
@click.option("--experience", type=AMOUNT, default=0, help="Combat experience.")
@click.option("--path", default="", metavar="NAME", help="The path of magic.")
@click.option("--orientation", default="", metavar="NAME", help="The path's orientation.")
@click.option("--magic-experience", type=AMOUNT, default=0, help="Magic experience.")
@click.option("--natural-magician", is_flag=True, help="All of MEL is added to MDV.")
@click.option("--points", type=POINTS, default=0, help="Unspent characteristic points.")
@click.option("--expertise", type=AMOUNT, default=0, help="Unspent expertise.")
@click.option("--skill", multiple=True, help="Such as 'Sword 3', or 'Seaman 42/80'.")
@click.option("--spell", multiple=True, help="From the table, or with its mana: 'Fire Dart 3'.")
@click.option("--item", multiple=True, help="From the table of equipment, or any other.")
@click.option("--event", multiple=True, help="Its name, a colon, and what happened.")
@options.json_option
@saves_option
def enter(name: str, scores: tuple[str, ...], as_json: bool, saves: Path, **given: Any) -> None:
    """Add an existing character to the roster, and print its sheet.

    Give each of the ten scores as NATIVExMULTIPLIER/CURRENT, and add /MAXIMUM if the sheet's is
    not native x multiplier. With no current score, C and Ap are at their maximum and the rest at
    native. --skill, --spell, --item and --event may be repeated.
    """
    files = TableFiles.of(saves)
    book, template = load_book(files), TextTemplate(files)
    with options.as_usage(TextquestError):
        character = _typed_character(book, name, scores, given)
    print_error(f"Saved as {Roster(saves).add(character)}")
    if as_json:
        print_json(character_data(character))
    else:
        click.echo(template.fill(character), nl=False)


@click.command()
@click.argument("character", metavar="NAME|FILE")
@click.option("--experience", type=AMOUNT, default=0, help="Add combat experience.")
@click.option("--magic-experience", type=AMOUNT, default=0, help="Add magic experience.")
@click.option("--points", type=POINTS, default=0, help="Add characteristic points.")
@click.option("--expertise", type=AMOUNT, default=0, help="Add expertise.")
@click.option("--coins", type=click.IntRange(-MAX_AWARD, MAX_AWARD), default=0, help="Add coins.")
@click.option(
    "--no-level-gains", is_flag=True, help="Give nothing from the house table of careers."
)
@click.option("--raise", "raises", multiple=True, metavar="S+2", help="Spend points on a score.")
@click.option(
    "--buy", multiple=True, metavar="NAME", help="Buy a spell, a skill or its next level."
)
@click.option("--spend-as", metavar="ROLE", help="Spend all the rest as this role would.")
@click.option("--damage", type=AMOUNT, help="Set the damage taken.")
@click.option("--temporary", metavar="'S+2 A-1'", help="Set the temporary modifiers.")
@options.json_option
@saves_option
def advance(character: str, as_json: bool, saves: Path, **given: Any) -> None:
    """Give a saved character experience, spend what it has, and print what changed.

    --raise and --buy may be repeated. If anything is refused, nothing is saved.
    """
    roster, book = Roster(saves), load_book(TableFiles.of(saves))
    with options.bad_names_as_usage():
        path = roster.find(character)
    seen, before = contents_or_none(path), read_character(path)
    require_known_path(book, before)
    with options.as_usage(TextquestError):
        build = _advanced(book, before, given)
    if (after := build.finish()) != before:
        roster.replace(path, after, seen or b"")
    if any(gains := build.level_gains()) and build.draft.takes_level_gains:
        amounts = f"{gains.characteristic} points and {gains.expertise} expertise"
        print_error(f"The {book.sources['careers']} table of careers gave {amounts}.")
    if as_json:
        print_json(character_data(after))
    else:
        print_columns(lambda: [(name, change, "") for name, change in changes(before, after)])
    print_error(f"Saved {path}" if after != before else "Nothing has changed.")


def _plain(what: str, text: str, longest: int = MAX_TEXT) -> str:
    if len(text := " ".join(printable(text).split())) > longest:
        raise TextquestError(f"the {what} has {len(text):,} characters; the limit is {longest}")
    return text


def _typed_character(
    book: RuleBook, name: str, scores: tuple[str, ...], given: dict[str, Any]
) -> Character:
    c = blank = typed.blank_character(book)
    untyped = [*terms.SCORES]
    for entry in scores:
        label, _, text = entry.partition("=")
        if (key := typed.read_score_key(label)) not in untyped:
            raise TextquestError(f"{key} is given twice")
        untyped.remove(key)
        c = typed.with_score(c, key, text)
    if untyped:
        raise TextquestError(f"no score for {', '.join(untyped)}; give all ten, as in S=17x4/31")
    if not (name := _plain("name", name, limits.NAME_LENGTH)):
        raise TextquestError("the name is empty")
    if not given["path"] and (given["magic_experience"] or given["orientation"]):
        raise TextquestError("--magic-experience and --orientation need --path")
    c = typed.with_path(book, c, given["path"] and match_name("path", given["path"], book.paths))
    c = typed.with_money(
        typed.with_station(book, c, given["station"]), _plain("money", given["money"])
    )
    c = typed.typed_over(
        *(c, "ages", "heights", "weights"),
        **{
            key: given[key]
            for key in ("race", "sex", "experience", "magic_experience", "natural_magician")
        },
        name=name,
        role=_plain("calling", given["calling"]),
        orientation=_plain("orientation", given["orientation"]),
        age=given["age"] or 0,
        height=typed.read_height(given["height"]),
        weight=given["weight"] or 0,
        unspent_points=given["points"],
        unspent_expertise=given["expertise"],
    )
    c = recalculated(book, blank, c)
    adders = {
        "skill": typed.with_skill,
        "spell": typed.with_spell,
        "item": typed.with_item,
        "event": typed.with_event,
    }
    for option, add in adders.items():
        for text in filter(None, (_plain(option, text) for text in given[option])):
            c = add(book, c, text)
    return c


def _advanced(book: RuleBook, c: Character, given: dict[str, Any]) -> RevisionBuild:
    if given["magic_experience"] and not c.path:
        raise TextquestError(f"{c.name} follows no path of magic")
    if c.coins + given["coins"] < 0:
        raise TextquestError(f"{c.name} has only {c.coins:,} {c.coin}")
    if given["damage"] is not None:
        c = evolve(c, damage=given["damage"])
    if given["temporary"] is not None:
        c = evolve(c, temporary=typed.read_score_changes(given["temporary"]))
    awards = {key: given[key] for key in AWARDS}
    draft = Revision(Rng.seeded(fresh_seed()), c, awards, not given["no_level_gains"])
    build = RevisionBuild(book, draft)
    pool = build.point_pool()
    for key, points in typed.read_score_changes(" ".join(given["raises"])).items():
        if not 0 < points <= pool.max_share(key):
            room = f"its maximum is {c.maximum[key]}, and there are {pool.left} points to spend"
            raise TextquestError(
                f"{key} can't go from {c.current[key]} to {c.current[key] + points}: {room}"
            )
        pool.put(key, points)
    role = (
        book.roles[match_name("role", given["spend_as"], book.roles)] if given["spend_as"] else None
    )
    if role:
        pool.fill(dict.fromkeys(terms.SCORES, 1) | favored_weights(role))
    for text in given["buy"]:
        name, _, kind = map(str.strip, _plain("skill", text).partition(":"))
        name = match_name("skill or spell", name, (*book.skills, *book.spells))
        shop = build.shop()[0]
        if name not in book.skills:
            order = ShopOrder("spell", name)
        else:
            kind = typed.read_kind(book.skills[name], kind)
            order = ShopOrder("raise" if shop.find(SkillId(name, kind)) else "buy", name, kind)
        if reason := shop.refusal(order):
            raise TextquestError(f"can't buy {order.skill_id}: {reason}")
        draft.orders.append(order)
    if role:
        spend_as(build, role)
    return build

"""Advancing a saved character: its awards, and what is bought with them."""

from typing import NamedTuple

from attrs import Factory, define, evolve

from textquest.chargen.rules.character import Character, SkillLine, SpellLine
from textquest.chargen.rules.factors import level_of
from textquest.chargen.rules.point_pool import PointPool
from textquest.chargen.rules.recalculation import known_skill, notes_without_partial, recalculated
from textquest.chargen.rules.rule_book import Career, RuleBook
from textquest.chargen.rules.skill_shop import (
    KnownSkill,
    Refusals,
    ShopOrder,
    SkillShop,
    partial_note,
)
from textquest.chargen.rules.terms import SCORES
from textquest.chargen.rules.typed_entries import temporary_text
from textquest.core.rng import Rng
from textquest.core.text import capitalised

AWARDS = ("experience", "magic_experience", "points", "expertise", "coins")
MAX_AWARD = 999_999
MAX_POINTS_AWARD = 9_999
SHOP_TABLES = ("starting_levels", "skill_notes", "weapons", "links")


@define
class Revision:
    """The unsaved changes to a character who is being advanced, corrected or typed in."""

    rng: Rng
    sheet: Character  # This is the character as it was opened, with whatever has been typed over.
    awards: dict[str, int] = Factory(lambda: dict.fromkeys(AWARDS, 0))
    takes_level_gains: bool = True
    raises: dict[str, int] = Factory(lambda: dict.fromkeys(SCORES, 0))
    orders: list[ShopOrder] = Factory(list)
    untyped: list[str] = Factory(list)  # These scores have still to be typed in.

    @property
    def path(self) -> str:
        return self.sheet.path


class RevisionBuild(NamedTuple):
    book: RuleBook
    draft: Revision

    def fit_choices(self) -> None:
        self.point_pool().trim()

    def retype(self, typed: Character) -> None:
        """Replace the sheet with one that has been typed over."""
        self.draft.sheet = recalculated(self.book, self.draft.sheet, typed)

    def level_gains(self) -> Career:
        """Return what the table of careers gives for the levels that the awards bring."""
        sheet, awards = self.draft.sheet, self.draft.awards
        old = self._career(sheet.experience, sheet.magic_experience)
        new = self._career(
            sheet.experience + awards["experience"],
            sheet.magic_experience + awards["magic_experience"],
        )
        return Career(*(max(now - then, 0) for now, then in zip(new, old, strict=True)))

    def point_pool(self) -> PointPool:
        sheet = self.draft.sheet
        total = sheet.unspent_points + self.draft.awards["points"] + self._gains().characteristic
        most = {key: sheet.maximum[key] - sheet.current[key] for key in SCORES}
        return PointPool(total, self.draft.raises, 0, most)

    def expertise(self) -> int:
        sheet = self.draft.sheet
        return sheet.unspent_expertise + self.draft.awards["expertise"] + self._gains().expertise

    def expertise_sums(self) -> list[tuple[str, int]]:
        partial = sum(line.partial for line in self.draft.sheet.skills)
        return [("Expertise to spend", self.expertise()), ("Partial expertise before", partial)]

    def before_shopping(self) -> Character:
        """Return the character with its awards and its raised scores."""
        sheet, awards, raises = self.draft.sheet, self.draft.awards, self.draft.raises
        careers = {"careers": self.book.sources["careers"]} if any(self._gains()) else {}
        awarded = evolve(
            sheet,
            experience=sheet.experience + awards["experience"],
            magic_experience=sheet.magic_experience + awards["magic_experience"],
            coins=sheet.coins + awards["coins"],
            current={key: sheet.current[key] + raises[key] for key in SCORES},
            unspent_points=self.point_pool().left,
            unspent_expertise=self.expertise(),
            sources=sheet.sources | careers,
        )
        return recalculated(self.book, sheet, awarded)

    def shop(self) -> tuple[SkillShop, Refusals]:
        book, c = self.book, self.before_shopping()
        shop = SkillShop(book, c.current, c.unspent_expertise, c.path, c.factors.get("MEL", 0))
        for line in c.skills:
            if known := known_skill(book, line):
                shop.restore(known)
        shop.spells += (book.spells[line.name] for line in c.spells if line.name in book.spells)
        return shop, shop.place_all(self.draft.orders)

    def finish(self) -> Character:
        c, shop = self.before_shopping(), self.shop()[0]
        skills, sources = {line.name.casefold(): line for line in c.skills}, c.sources
        for known in shop.skills:
            if old := skills.get(name := str(known.skill_id).casefold()):
                skills[name] = _trained(old, known)
            else:
                skills[name] = SkillLine.of(known)
                sources = {table: self.book.sources[table] for table in SHOP_TABLES} | sources
        spells = {spell.name: SpellLine.of(spell) for spell in shop.spells}
        spells |= {line.name: line for line in c.spells}
        return evolve(
            c,
            skills=tuple(skills[name] for name in sorted(skills)),
            spells=tuple(spells[name] for name in sorted(spells)),
            unspent_expertise=shop.left,
            sources=sources,
        )

    def _gains(self) -> Career:
        return self.level_gains() if self.draft.takes_level_gains else Career()

    def _career(self, experience: int, magic_experience: int) -> Career:
        book = self.book
        cel = level_of(book.combat_levels, experience)
        level = max(cel, level_of(book.magic_levels, magic_experience))
        return book.careers[min(level, len(book.careers) - 1)]


def changes(before: Character, after: Character) -> list[tuple[str, str]]:
    """Return the name of each figure that advancing has changed, and how it has changed."""

    def figures(c: Character) -> dict[str, object]:
        return {
            "Combat experience": c.experience,
            "Magic experience": c.magic_experience,
            "Coins": c.coins,
            **{SCORES[key]: score for key, score in c.current.items()},
            **{capitalised(key).replace("_", " "): n for key, n in c.factors.items()},
            **{line.name: line.level for line in c.skills},
            **{f"Spell: {line.name}": "known" for line in c.spells},
            "Unspent points": c.unspent_points,
            "Partial expertise": sum(line.partial for line in c.skills),
            "Unspent expertise": c.unspent_expertise,
            "Damage taken": c.damage,
            "Temporary modifiers": temporary_text(c) or "none",
        }

    old = figures(before)
    return [
        (name, f"{old[name]} to {value}" if name in old else f"{value}, new")
        for name, value in figures(after).items()
        if old.get(name) != value
    ]


def _trained(line: SkillLine, known: KnownSkill) -> SkillLine:
    """Return a sheet's line with what the shop has added to it, and its own notes kept."""
    if (known.level, known.partial) == (line.level, line.partial):
        return line
    kept = notes_without_partial(line)
    notes = "; ".join(
        filter(None, (*kept, *known.bonuses, partial_note(known.partial, known.level)))
    )
    cost = known.next_cost or 0
    return evolve(line, level=known.level, next_cost=cost, partial=known.partial, notes=notes)

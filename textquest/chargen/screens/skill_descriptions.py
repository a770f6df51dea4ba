"""The text that the skill shop shows about skills, spells and refunds."""

from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.rule_book import RuleBook, Skill, SkillId, SkillLink, Spell
from textquest.chargen.rules.skill_shop import SkillShop
from textquest.chargen.rules.terms import HOUSE, house_star
from textquest.core.text import counted, sentence

FOOTNOTE = "\n\n* From a house table, not the official rules."
SOURCE_NAMES = {
    HOUSE: "House table, not the official rule",
    "variant": "Burton Choinski's variation",
    "generator": "Scott Adams' generator",
}
Facts = list[tuple[str, str]]


def skill_facts(shop: SkillShop, skill_id: SkillId) -> Facts:
    book = shop.book
    skill, known = book.skills[skill_id.skill], shop.find(skill_id)
    top = shop.maximum(skill)
    if known:
        cost = known.next_cost
        paid = f", after {known.partial} paid" * bool(known.partial)
        facts = [
            ("Level", "; ".join(filter(None, (str(known.level), known.origin, *known.bonuses)))),
            ("Next", "none: at its maximum" if cost is None else f"{cost} expertise{paid}"),
        ]
    else:
        course = f", and {skill.course_cost} for the {skill.course}" * bool(skill.course)
        facts = [
            ("Cost", f"{skill.cost} expertise{course}"),
            ("Starts", f"at level {min(skill.start, top)}{book.star('starting_levels')}"),
            ("Then", f"{skill.factor} × each new level"),
        ]
    return [*facts, ("Maximum", f"{top}, from {skill.maximum.text}"), *brought_facts(book, skill)]


def spell_facts(spell: Spell) -> Facts:
    return [
        ("Cost", f"{spell.cost} expertise"),
        ("Needs", f"MEL {spell.mel}"),
        ("To cast", f"{spell.mana} mana"),
    ]


def brought_facts(book: RuleBook, skill: Skill) -> Facts:
    weapons, links = book.star("weapons"), book.star("links")
    facts = [
        (f"Weapons{weapons}", ", ".join(skill.weapons)),
        (f"Brings{links}", ", ".join(map(_link_text, skill.links))),
    ]
    return [fact for fact in facts if fact[1]]


def facts_page(facts: Facts) -> str:
    return _add_footnote("\n".join(f"{term}\t{meaning}" for term, meaning in facts))


def brought_page(book: RuleBook, skill: Skill) -> str:
    course = [("Course", f"{skill.course}, {skill.course_cost} expertise")] * bool(skill.course)
    facts = brought_facts(book, skill) + course
    return facts_page(facts) if facts else f"{skill.name} brings nothing else."


def links_page(book: RuleBook) -> str:
    skills = sorted(book.skills.values(), key=lambda skill: skill.name)
    links = [f"{s.name}\t{', '.join(map(_link_text, s.links))}" for s in skills if s.links]
    classes = [f"{s.name}\t{', '.join(s.weapons)}" for s in skills if s.weapons]
    return _add_footnote(
        f"# Skills that bring others, or add to those you know{book.star('links')}\n"
        + "\n".join(links)
        + f"\n\n# Class skills and their weapons{book.star('weapons')}\n"
        + "\n".join(classes)
    )


def my_skills_page(shop: SkillShop) -> str:
    lines = [
        f"{k.skill_id}{house_star(k.skill.source)}\tlevel {k.level} of {k.maximum}"
        + ("" if k.next_cost is None else f", next costs {k.next_cost}")
        for k in shop.skills
    ]
    lines += [f"{s.name}{house_star(s.source)}\tspell, {s.mana} mana" for s in sorted(shop.spells)]
    return _add_footnote("\n".join(lines) + f"\n\nExpertise left: {shop.left} of {shop.expertise}.")


def refunds_page(refunded: list[str]) -> str:
    lines = (line.split("\t") for line in refunded)
    opening = "An earlier step has changed, so these purchases were taken back and refunded.\n\n"
    return opening + "\n".join(f"{name}\t{sentence(reason)}" for name, reason in lines)


def audit_page(build: CharacterBuild) -> str:
    """Return the page that adds up the expertise spent, for a recheck that refunded nothing."""
    shop = build.shop()[0]
    spells, partial = sum(s.cost for s in shop.spells), sum(k.partial for k in shop.skills)
    sums = [
        ("Expertise gained", build.gain("expertise")),
        (f"On the {build.draft.path} path", build.path_cost()),
        ("On skills and levels", shop.expertise - shop.left - spells - partial),
        ("On spells", spells),
        ("Held as partial expertise", partial),
    ]
    facts = [(term, str(points)) for term, points in sums if points] + [("Left", str(shop.left))]
    verdict = f"All is in order: {counted(len(shop.skills), 'skill')}, none above its maximum."
    return f"{verdict}\n\n{facts_page(facts)}"


def _link_text(link: SkillLink) -> str:
    return f"+{link.bonus} to {link.skill}" if link.bonus else link.skill


def _add_footnote(text: str) -> str:
    return text + FOOTNOTE * ("*" in text)

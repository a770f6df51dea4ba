"""Buying skills and spells with expertise."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import Factory, define

from textquest.chargen.rules.factors import max_level, with_bonuses
from textquest.chargen.rules.rule_book import RuleBook, Skill, SkillId, Spell
from textquest.core.errors import IllegalAction


class ShopOrder(NamedTuple):
    verb: Literal["buy", "raise", "partial", "spell"]
    name: str
    kind: str = ""
    points: int = 0  # A "partial" order pays this much expertise.

    @property
    def skill_id(self) -> SkillId:
        return SkillId(self.name, self.kind)


@define
class KnownSkill:
    skill: Skill
    kind: str
    level: int
    maximum: int
    origin: str  # This says how the skill was gained, if it wasn't bought.
    partial: int = 0
    bonuses: list[str] = Factory(list)

    @property
    def skill_id(self) -> SkillId:
        return SkillId(self.skill.name, self.kind)

    @property
    def next_cost(self) -> int | None:
        """The expertise still to pay for the next level, or None at the maximum."""
        if self.level >= self.maximum:
            return None
        return (self.level + 1) * self.skill.factor - self.partial

    @property
    def notes(self) -> str:
        partial = f"{self.partial} paid toward level {self.level + 1}" if self.partial else ""
        parts = ", ".join(self.skill.weapons), self.skill.course, self.origin, *self.bonuses
        return "; ".join(filter(None, (*parts, partial)))


class SkillShop:
    """One character's skills, spells and remaining expertise, after the orders so far."""

    def __init__(
        self,
        book: RuleBook,
        scores: Mapping[str, int],
        expertise: int,
        path: str = "",
        mel: int = 0,
    ) -> None:
        self.book = book
        self.expertise = self.left = expertise
        self.spells: list[Spell] = []
        self.values = with_bonuses(book, scores)
        self._known: dict[tuple[str, str], KnownSkill] = {}
        self._path, self._mel = path, mel

    @property
    def skills(self) -> list[KnownSkill]:
        return sorted(self._known.values(), key=lambda known: str(known.skill_id).casefold())

    def find(self, skill_id: SkillId) -> KnownSkill | None:
        return self._known.get(self._key(skill_id))

    def maximum(self, skill: Skill) -> int:
        return max_level(skill, self.values)

    def learn(self, skill_id: SkillId, origin: str = "") -> None:
        """Add a skill without paying for it, with its linked skills and bonuses."""
        if self.find(skill_id):
            return
        skill = self.book.skills[skill_id.skill]
        others = list(self._known.values())
        top = self.maximum(skill)
        new = KnownSkill(skill, skill_id.kind, min(skill.start, top), top, origin)
        self._known[self._key(skill_id)] = new
        for other in others:
            self._give_bonus(other, new)
            self._give_bonus(new, other)
        for link in skill.links:
            if not link.bonus:
                self.learn(SkillId(link.skill), f"with {skill.name}")

    def refusal(self, order: ShopOrder) -> str:
        """Return the reason why an order can't be placed, or "" if it can."""
        if reason := self._broken_rule(order):
            return reason
        if (price := self._price(order)) > self.left:
            return f"that takes {price} expertise, and you have {self.left}"
        return ""

    def place(self, order: ShopOrder) -> None:
        if reason := self.refusal(order):
            raise IllegalAction(reason)
        self.left -= self._price(order)
        if order.verb == "spell":
            self.spells.append(self.book.spells[order.name])
        elif order.verb == "buy":
            self.learn(order.skill_id)
        elif order.verb == "raise":
            known = self._known[self._key(order.skill_id)]
            known.level, known.partial = known.level + 1, 0
        else:
            self._known[self._key(order.skill_id)].partial += order.points

    def _key(self, skill_id: SkillId) -> tuple[str, str]:
        by_tongue = self.book.skills[skill_id.skill].tongues
        return skill_id.skill, skill_id.kind.casefold() if by_tongue else ""

    def _broken_rule(self, order: ShopOrder) -> str:
        if order.verb == "spell":
            return self._broken_spell_rule(order.name)
        if order.name not in self.book.skills:
            return f"{order.name} is not in the table of skills"
        known = self.find(order.skill_id)
        if order.verb == "buy":
            if self.book.skills[order.name].tongues and not order.kind:
                return f"{order.name} must name its tongue"
            return f"you already have {known.skill_id}" if known else ""
        if not known:
            return f"you don't have {order.skill_id}"
        if known.next_cost is None:
            return f"{known.skill_id} is at your maximum of {known.maximum}"
        if order.verb == "partial" and not 0 < order.points < known.next_cost:
            return f"partial expertise must be less than the next level's {known.next_cost}"
        return ""

    def _broken_spell_rule(self, name: str) -> str:
        spell = self.book.spells.get(name)
        if not spell or self._path not in spell.paths:
            return f"{name} is not a spell of your path"
        if spell in self.spells:
            return f"you already know {name}"
        return f"{name} needs MEL {spell.mel}" if spell.mel > self._mel else ""

    def _price(self, order: ShopOrder) -> int:
        match order.verb:
            case "spell":
                return self.book.spells[order.name].cost
            case "buy":
                return self.book.skills[order.name].price
            case "raise":
                return self._known[self._key(order.skill_id)].next_cost or 0
            case "partial":
                return order.points

    def _give_bonus(self, giver: KnownSkill, taker: KnownSkill) -> None:
        for link in giver.skill.links:
            if link.skill == taker.skill.name and (
                gain := min(link.bonus, taker.maximum - taker.level)
            ):
                taker.level += gain
                taker.bonuses.append(f"+{gain} from {giver.skill.name}")
                if taker.level == taker.maximum:
                    self.left, taker.partial = self.left + taker.partial, 0

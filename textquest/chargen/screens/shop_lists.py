"""The rows in each of the skill shop's lists."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textquest.canvas.text_width import clip
from textquest.chargen.rules.rule_book import RuleBook, Skill, Spell
from textquest.chargen.rules.skill_shop import KnownSkill, ShopOrder, SkillShop
from textquest.chargen.rules.terms import house_star
from textquest.ui.list_picker import ListRow

SKILL_TABS = {"Combat": "combat", "Other": "other", "Languages": "language"}
SPELLS, MINE = "Spells", "Mine"
NAME_WIDTH = 23


class ShopEntry(NamedTuple):
    order: ShopOrder  # Enter places this order.
    row: ListRow
    source: str


class ShopLists(NamedTuple):
    book: RuleBook
    shop: SkillShop
    path: str  # This is the buyer's path of magic, if any.
    in_words: bool
    buy: Callable[[Skill], None]
    place: Callable[[ShopOrder], None]

    def entries(self, tab: str) -> list[ShopEntry]:
        shop, known = self.shop, self.shop.skills
        if tab == MINE:
            skills = (self._raise_entry(one, tab) for one in known)
            return [*skills, *map(self._spell_entry, sorted(shop.spells))]
        if tab == SPELLS:
            spells = [s for s in self.book.spells.values() if self.path in s.paths]
            return [*map(self._spell_entry, sorted(spells, key=lambda s: (s.mel, s.name)))]
        entries = []
        for name, skill in sorted(self.book.skills.items(), key=lambda item: item[0].casefold()):
            if skill.group == SKILL_TABS[tab]:
                held = [one for one in known if one.skill.name == name]
                entries += [self._buy_entry(skill)] if skill.tongues or not held else []
                entries += (self._raise_entry(one, tab) for one in held)
        return entries

    def _buy_entry(self, skill: Skill) -> ShopEntry:
        label, faded = skill.name + house_star(skill.source), skill.price > self.shop.left
        price = "costs " * self.in_words + str(skill.price)
        row = ListRow(label, partial(self.buy, skill), price, faded)
        return ShopEntry(ShopOrder("buy", skill.name), row, skill.source)

    def _raise_entry(self, known: KnownSkill, tab: str) -> ShopEntry:
        order, star = ShopOrder("raise", *known.skill_id), house_star(known.skill.source)
        under_its_skill = known.skill.tongues and tab != MINE
        name = clip(str(known.skill_id).replace(" Language:", ":"), NAME_WIDTH)
        label = f"  {known.kind}" if under_its_skill else name + star
        value = f"{known.level}/{known.maximum}{known.next_cost or 'max':>6}"
        if self.in_words:
            cost = f", and the next costs {known.next_cost}" * bool(known.next_cost)
            label = f"{known.skill_id}{star}"
            value = f"level {known.level} of {known.maximum}{cost}"
        row = ListRow(label, partial(self.place, order), value)
        return ShopEntry(order, row, known.skill.source)

    def _spell_entry(self, spell: Spell) -> ShopEntry:
        order, known = ShopOrder("spell", spell.name), spell in self.shop.spells
        value = "known" if known else f"MEL {spell.mel}{spell.cost:>6}"
        faded = not known and bool(self.shop.refusal(order))
        label = spell.name + house_star(spell.source)
        row = ListRow(label, partial(self.place, order), value, faded)
        return ShopEntry(order, row, spell.source)

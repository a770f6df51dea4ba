"""A finished character, which stores its own figures so that changed tables can't alter it."""

from attrs import frozen

from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.factors import factor_sources, factors_of
from textquest.chargen.rules.rule_book import SpecialEvent
from textquest.chargen.rules.skill_shop import SkillShop
from textquest.chargen.rules.terms import SCORES

# Every character uses these tables, besides those that its factors come from.
ALWAYS_USED = (
    *("modifiers", "multipliers", "ages", "stations", "increases", "weights"),
    *("common_knowledge", "starting_levels", "weapons", "links", "languages"),
)


@frozen
class SkillLine:
    name: str
    level: int
    max_level: int
    next_cost: int  # The cost is 0 at the maximum level.
    notes: str
    source: str


@frozen
class SpellLine:
    name: str
    mana: int
    about: str
    source: str


@frozen
class EventLine:
    name: str
    text: str
    source: str


@frozen
class Character:
    name: str
    race: str
    sex: str
    role: str
    age: int
    station: int
    station_title: str
    height: int  # The height is in inches.
    weight: int  # The weight is in pounds.
    coins: int
    coin: str
    experience: int
    path: str
    orientation: str
    magic_experience: int
    unspent_points: int
    unspent_expertise: int
    notes: str
    native: dict[str, int]
    multipliers: dict[str, float]
    current: dict[str, int]
    maximum: dict[str, int]
    factors: dict[str, int]
    sources: dict[str, str]  # This gives the source of each factor, and of each table used.
    skills: tuple[SkillLine, ...]
    spells: tuple[SpellLine, ...]
    events: tuple[EventLine, ...]

    @property
    def lines(self) -> tuple[SkillLine | SpellLine | EventLine, ...]:
        return *self.skills, *self.spells, *self.events

    @property
    def summary(self) -> str:
        calling = self.role or self.path.lower()
        levels = (f"{key} {self.factors[key]}" for key in ("CEL", "MEL") if key in self.factors)
        return ", ".join((f"{self.sex} {self.race} {calling}".strip(), *levels))


def finish_character(build: CharacterBuild, shop: SkillShop | None = None) -> Character:
    """Return the finished character. Passing `shop` saves replaying the draft's orders."""
    book, draft = build
    shop = shop or build.shop()[0]
    inputs, station = build.factor_inputs(), build.station()
    tables = (*ALWAYS_USED, *["paths"] * bool(draft.path), *["careers"] * bool(draft.role))
    sources = {name: book.sources[name] for name in tables} | factor_sources(book, inputs)
    sources["heights"] = book.heights[draft.race, draft.sex].source
    return Character(
        name=draft.name,
        race=draft.race,
        sex=draft.sex,
        role=draft.role,
        age=build.age(),
        station=station.rank,
        station_title=station.title,
        height=build.height(),
        weight=build.weight(),
        coins=build.gain("coins"),
        coin=station.coin,
        experience=inputs.experience,
        path=draft.path,
        orientation=draft.orientation,
        magic_experience=draft.magic_experience,
        unspent_points=build.point_pool().left,
        unspent_expertise=shop.left,
        notes=draft.notes,
        native=build.native(),
        multipliers={key: halves / 2 for key, halves in build.halves().items()},
        current=dict(inputs.scores),
        maximum=build.maximum(),
        factors=factors_of(book, inputs),
        sources=sources,
        skills=tuple(
            SkillLine(
                str(k.skill_id), k.level, k.maximum, k.next_cost or 0, k.notes, k.skill.source
            )
            for k in shop.skills
        ),
        spells=tuple(SpellLine(s.name, s.mana, s.about, s.source) for s in sorted(shop.spells)),
        events=tuple(_event_line(build, event) for event in build.events()),
    )


def _event_line(build: CharacterBuild, event: SpecialEvent) -> EventLine:
    text = event.text
    if key := build.score_changed_by(event):
        text += f" {SCORES[key]} {event.change:+}, already applied."
    if gift := build.gift_of(event):
        text += f" Gift: {gift}."
    elif event.gift:
        text += f" At {SCORES[key]} {event.gift_from} you gain {event.gift}."
    return EventLine(event.name, text, event.source)

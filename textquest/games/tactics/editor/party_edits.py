"""The changes that the party editor makes to a hero. Each leaves a hero that the game will load."""

from attrs import evolve

from textquest.games.tactics import table_loader
from textquest.games.tactics.pictures import DEFAULT_PICTURE, picture, pictures
from textquest.games.tactics.rules.party import MAX_STAT, STAT_POINTS, Hero
from textquest.games.tactics.rules.stats import Stats

NEW_HERO = Hero("New Hero", "male", "Human", "Warrior", "edward", Stats(*[50] * 6))


def points_left(hero: Hero) -> int:
    return STAT_POINTS - sum(hero.stats)


def max_stat(hero: Hero, stat: str) -> int:
    """Return the highest value that the hero's unspent points would give a stat."""
    return min(hero.stats._asdict()[stat] + points_left(hero), MAX_STAT)


def with_stat(hero: Hero, stat: str, value: int) -> Hero:
    """Return the hero with a stat changed, and with gear that now needs too much unequipped."""
    hero = evolve(hero, stats=hero.stats._replace(**{stat: min(value, max_stat(hero, stat))}))
    for item in hero.worn:
        if hero.stats.short_of(item.needs):
            hero = hero.unequipping(item)
    return hero


def with_gender(hero: Hero, gender: str) -> Hero:
    """Return the hero with a new gender, and with the most similar picture that suits it."""
    suiting = pictures_for(gender, "hero")
    if picture(hero.picture).id in suiting:
        return evolve(hero, gender=gender)
    model = table_loader.heroes().get(hero.picture, hero)
    likest = max(
        (other for other in table_loader.heroes().values() if other.picture in suiting),
        key=lambda other: (other.race == model.race, other.hero_class == model.hero_class),
    )
    return evolve(hero, gender=gender, picture=likest.picture)


def pictures_for(gender: str, *kinds: str) -> list[str]:
    """Return the ids of the pictures of `kinds` that suit a gender. All of them suit ""."""
    found = [drawn for kind in kinds for drawn in pictures().values() if drawn.kind == kind]
    suiting = [drawn.id for drawn in found if not gender or drawn.gender in ("", gender)]
    return sorted(suiting, key=lambda name: name == DEFAULT_PICTURE)

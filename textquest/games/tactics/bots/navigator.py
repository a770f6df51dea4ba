"""Choosing where the expert's party goes next."""

from textquest.core.geometry import Point
from textquest.games.tactics.bots.choke_points import find_choke
from textquest.games.tactics.bots.routes import Choke, Course, Routes, Slope, in_company, skirting
from textquest.games.tactics.bots.unit_values import Appraisal, blow
from textquest.games.tactics.rules.battlefield import NOBODY, Field, Foe
from textquest.games.tactics.rules.enemy_turn import threatened_by
from textquest.games.tactics.rules.terrain import distance

TOO_MUCH = 1.0  # Past this strain, the party would rather go round the enemy than through.
TIME_TO_GO = 0.8  # Past this, a party that stayed on makes for the portal.
CROWD = 3  # So many hunters are better met in a narrow place.
LOYALTY = 8  # How many steps nearer another enemy must be, to turn the party aside.
FAR = 1_000_000
TOLL = 12  # Steps that it is worth to avoid a cell where a hero would lose all HP.


class Navigator:
    def __init__(self, field: Field) -> None:
        self.routes = Routes(field.quest)
        self._skirted: tuple[object, Slope] = (None, {})
        self._choke: Choke | None = None
        self._quarry = NOBODY

    def course(self, field: Field, appraisal: Appraisal, patient: bool) -> Course:
        """A `patient` party lets the enemy come to it."""
        if field.phase == "staying":
            spoils = self.spoils(field) if appraisal.strain < TIME_TO_GO else None
            return spoils or self.home(field)
        outmatched = appraisal.strain > TOO_MUCH
        if outmatched and field.token:
            return self.raid(field, appraisal) or self.home(field)
        foes = field.enemies_up()
        bosses = [foe for foe in foes if foe.boss]
        hunters = [foe for foe in foes if foe.behaviour == "aggressive"]
        course = self._hold(field, hunters) if patient else None
        if not (outmatched and bosses):
            course = course or self._hunt(field, hunters)
        if field.token:
            course = course or self._to_token(field, field.token)
        course = course or self._hunt(field, bosses or foes)
        return course or self._to_boxes(field) or self.home(field)

    def raid(self, field: Field, appraisal: Appraisal) -> Course | None:
        """Straight for the token or the boss, round whatever can be gone round."""
        if not field.token:
            return self._hunt(field, [foe for foe in field.enemies_up() if foe.boss])
        guards = [foe for foe in field.enemies_up() if foe.behaviour != "aggressive"]
        key = [foe.cell for foe in guards], len(field.boxes)
        if key != self._skirted[0]:
            hp = max(hero.sheet.hp for hero in field.heroes)
            tolls: dict[Point, float] = {}
            for foe in guards:
                for cell in threatened_by(field, foe):
                    tolls[cell] = tolls.get(cell, 0) + TOLL * appraisal.menace[foe.id] / hp
            self._skirted = key, skirting(field, [field.token], tolls)
        return _for_all(field, "raid", self._skirted[1])

    def spoils(self, field: Field) -> Course | None:
        """To what is left once the goal is met, if any of it can be had."""
        return self._hunt(field, field.enemies_up()) or self._to_boxes(field)

    def home(self, field: Field) -> Course:
        slope = self.routes.to(field, [field.quest.portal])
        return Course("portal", {hero.id: slope for hero in field.heroes}, False, exit=True)

    def _hold(self, field: Field, hunters: list[Foe]) -> Course | None:
        if len(hunters) < CROWD:
            return None
        if not self._choke or not any(foe.cell in self._choke.beyond for foe in hunters):
            self._choke = find_choke(field, hunters)
        course = self._choke and _for_all(field, "hold", self._choke.slope)
        return course and course._replace(together=False, choke=self._choke)

    def _to_token(self, field: Field, token: Point) -> Course | None:
        slope = self.routes.to(field, [token])
        course = _for_all(field, "token", slope)
        slopes = {hero.id: slope for hero in field.heroes_up()}
        return course and course._replace(slopes=in_company(field, slopes))

    def _to_boxes(self, field: Field) -> Course | None:
        if not any(hero.hero.has_room for hero in field.heroes):
            return None
        slope = self.routes.to(field, list(field.boxes), 1)
        course = _for_all(field, f"{len(field.boxes)} boxes", slope)
        return course and course._replace(together=False)

    def _hunt(self, field: Field, foes: list[Foe]) -> Course | None:
        """At the nearest of `foes` that somebody can get at and hurt."""
        if not foes:
            return None
        heroes = field.heroes_up()
        steps = self.routes.to(field, [hero.cell for hero in heroes])
        here = heroes[0].cell

        def nearness(foe: Foe) -> int:
            away = steps.get(foe.cell, FAR + distance(here, foe.cell))
            return away - LOYALTY * (foe.id == self._quarry)

        for foe in sorted(foes, key=nearness):
            slopes = {
                hero.id: slope
                for hero in heroes
                if blow(hero, foe.sheet)
                and hero.cell in (slope := self.routes.at(field, foe, hero))
            }
            if slopes:  # Those who can do nothing follow those who can.
                self._quarry = foe.id
                leader = next(iter(slopes.values()))
                slopes = {hero.id: slopes.get(hero.id, leader) for hero in heroes}
                return Course(f"enemy {foe.id}", in_company(field, slopes))
        return None


def _for_all(field: Field, aim: str, slope: Slope) -> Course | None:
    heroes = field.heroes_up()
    if any(hero.cell in slope and hero.sheet.movement for hero in heroes):
        return Course(aim, {hero.id: slope for hero in heroes})
    return None

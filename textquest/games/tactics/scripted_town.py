"""The public `Town`, for scripts and bots that shop between the quests of an adventure."""

from typing import SupportsIndex

from textquest.core.game import Content, Json, Setup
from textquest.core.rng import as_seed
from textquest.games.tactics import table_loader
from textquest.games.tactics.auto_hire import hiring_commands, size_wanted
from textquest.games.tactics.auto_outfit import outfit_commands
from textquest.games.tactics.files import file_kinds, quests
from textquest.games.tactics.files.parties import moved_to, party_data
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.town import HIRING_FEE, Town


class ScriptedTown(Town):
    def __init__(
        self, level: str, quest: Quest, party: Party, content: Content | None = None
    ) -> None:
        wares, recruits = table_loader.items(content=content), table_loader.heroes(content=content)
        super().__init__(party, wares, recruits=recruits)
        self.level, self.quest, self._content = level, quest, content

    def __repr__(self) -> str:
        party = self.party
        return f"<town before {self.level!r}: party {party.name!r}, {party.gold:,} gold>"

    @classmethod
    def after_battle(cls, battle: Battle) -> "ScriptedTown | None":
        """Return the town before the next quest after a win, or else before the same quest."""
        content = battle.setup.content
        if battle.status != "won":
            return cls(battle.setup.level, battle.field.quest, battle.party, content)
        if following := quests.quest_after(battle.setup.level, content):
            level, content = following
            quest = quests.campaign_quest(level, content=content)
            return cls(level, quest, moved_to(battle.party, content), content)
        return None

    def observe(self) -> Json:
        heroes = [
            {
                "name": hero.name,
                **hero.stats._asdict(),
                **hero.combat._asdict(),
                "worn": [item.id for item in hero.worn],
                "inventory": [item.id for item in hero.pack],
            }
            for hero in self.party.heroes
        ]
        prices = {item.id: item.price for item in self.wares.values()}
        recruits = {name: hero.stats._asdict() for name, hero in self.for_hire().items()}
        seen = {"level": self.level, "gold": self.party.gold, "heroes": heroes, "prices": prices}
        return seen | {"recruits": recruits, "hiring_fee": HIRING_FEE}

    def clone(self) -> "ScriptedTown":
        copy = ScriptedTown(self.level, self.quest, self.party, self._content)
        copy.history = self.history.copy()
        return copy

    def outfit(self) -> None:
        for command in hiring_commands(self, size_wanted(self.level, self.quest, self._content)):
            self.step(command)
        for command in outfit_commands(self):
            self.step(command)

    def set_out(self, seed: SupportsIndex = 0) -> Battle:
        carry = {"party": party_data(self.party, self._content), "shopping": list(self.history)}
        setup = Setup(
            file_kinds.GAME, self.level, as_seed(seed), carry=carry, content=self._content
        )
        return Battle.begin(self.quest, self.party, setup)

"""The form for a quest as a whole: its words, its goal, its reward and its size."""

from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from textquest.core import limits
from textquest.core.errors import IllegalAction
from textquest.core.geometry import Point
from textquest.core.text import sentence
from textquest.games.tactics.editor import brushes, quest_edits
from textquest.games.tactics.editor.object_forms import treasure_rows
from textquest.games.tactics.editor.preview_lists import places
from textquest.games.tactics.files.quests import MAX_DIFFICULTY
from textquest.games.tactics.rules.party import MOST_HEROES
from textquest.games.tactics.rules.quest import Treasure
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow, ask_choice

if TYPE_CHECKING:
    from textquest.games.tactics.editor.quest_editor import QuestEditor

MIN_SIDE = 5
SIZE_NOTE = "The map grows and shrinks at its right and its foot."
TEXTS = {
    "title": ("Title", limits.NAME_LENGTH, "Its name in the list of quests."),
    "story": ("Story", limits.STORY_LENGTH, "Told before the party sets out. Type or paste it."),
    "ending": ("Ending", limits.STORY_LENGTH, "Told when the quest is won. Type or paste it."),
    "idea": ("Hint", limits.STORY_LENGTH, "Shown after a defeat."),
}
NUMBERS = {
    "difficulty": (MAX_DIFFICULTY, "From 1 to 10. Bots, under the map, can estimate it."),
    "party_size": (MOST_HEROES, "How many heroes it is meant for."),
}


class QuestForm(Form):
    def __init__(self, editor: "QuestEditor") -> None:
        super().__init__(editor.shell, "The quest", self._build_rows, width=64)
        self._editor = editor
        self._uncut_terrain = (
            editor.quest.terrain
        )  # What shrinking cuts off comes back, until this closes.

    def _build_rows(self) -> list[FormRow]:
        shell, quest = self.shell, self._editor.quest
        (width, height), span = self._editor.size(), (MIN_SIDE, limits.MAP_SIDE, SIZE_NOTE)
        rewards = ("Reward gold", "Reward thing")
        return [
            *map(self._text_row, TEXTS),
            FormRow("Goal", self._ask_goal, quest.aim, "What wins the quest."),
            *treasure_rows(shell, rewards, quest.reward or Treasure(), self._set_reward),
            *map(self._number_row, NUMBERS),
            form_fields.choice(
                shell,
                "Scenery",
                quest.background,
                partial(self._set, "background"),
                {place.id: place.name for place in places()},
                "The same map, drawn as another place.",
            ),
            form_fields.number(shell, "Width", width, lambda w: self._resize((w, height)), *span),
            form_fields.number(shell, "Height", height, lambda h: self._resize((width, h)), *span),
        ]

    def _text_row(self, key: str) -> FormRow:
        (label, longest, note), value = TEXTS[key], getattr(self._editor.quest, key)
        return form_fields.text(self.shell, label, value, partial(self._set, key), longest, note)

    def _resize(self, size: Point) -> None:
        try:
            quest = quest_edits.resize(self._editor.quest, self._uncut_terrain, size)
        except IllegalAction as reason:
            self.shell.notify(sentence(str(reason)))
        else:
            self._editor.set_quest(quest, gesture=(self, "size"))

    def _number_row(self, key: str) -> FormRow:
        value, (top, note) = getattr(self._editor.quest, key), NUMBERS[key]
        label, put = key.replace("_", " ").capitalize(), partial(self._set, key)
        shown = "" if value else "Not set"
        return form_fields.number(self.shell, label, value, put, 0, top, note, shown=shown)

    def _set(self, key: str, value: Any) -> None:
        self._editor.set_quest(evolve(self._editor.quest, **{key: value}), gesture=(self, key))

    def _set_reward(self, reward: Treasure) -> None:
        self._set("reward", reward if any(reward) else None)

    def _ask_goal(self) -> None:
        editor = self._editor

        def seek(kind: str) -> None:
            self.shell.pop()
            if editor.quest.goal.kind == kind:
                editor.edit_goal()
            else:
                editor.select_brush(brushes.BOSS if kind == "boss" else brushes.TOKEN)

        answers = {
            "all": FormRow(
                "Defeat all enemies",
                lambda: editor.set_quest(quest_edits.without_goal(editor.quest)),
                note="Every last one.",
            ),
            "boss": FormRow(
                "Defeat a boss", partial(seek, "boss"), note="You place the boss next."
            ),
            "find": FormRow("Find an item", partial(seek, "find"), note="You place the item next."),
        }
        first = list(answers).index(editor.quest.goal.kind)
        ask_choice(self.shell, "Goal", list(answers.values()), first)

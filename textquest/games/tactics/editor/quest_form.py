"""The form for a quest as a whole: its texts, goal, reward, events, scenery and size."""

from functools import partial
from typing import Any

from attrs import evolve

from textquest.core import limits
from textquest.core.geometry import Point
from textquest.editor.editor_scene import EditRefused
from textquest.editor.map_editor import MapEditor
from textquest.editor.undo_history import MapSpot
from textquest.games.tactics.editor import brushes, quest_edits
from textquest.games.tactics.editor.event_forms import EventList
from textquest.games.tactics.editor.goal_forms import ask_escort, ask_survival
from textquest.games.tactics.editor.object_forms import treasure_rows
from textquest.games.tactics.editor.preview_lists import places
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.quests import MAX_DIFFICULTY
from textquest.games.tactics.rules.party import MAX_HEROES
from textquest.games.tactics.rules.quest import GOALS, Quest, Treasure
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow, ask_choice

MIN_SIDE = 5
SIZE_NOTE = "The map grows and shrinks at its right and its foot."
SCENERY_NOTE = "The same map, drawn as another place."
EVENTS_NOTE = "What happens on a turn, in a place, or when someone falls."
CHASE_NOTE = "A wounded enemy, and those who see it, come after the party."
TEXTS = {
    "title": ("Title", limits.NAME_LENGTH, "Its name in the list of quests."),
    "story": ("Story", limits.STORY_LENGTH, "Told before the party sets out. Type or paste it."),
    "ending": ("Ending", limits.STORY_LENGTH, "Told when the quest is won. Type or paste it."),
    "idea": ("Hint", limits.STORY_LENGTH, "Shown after a defeat."),
}
NUMBERS = {
    "difficulty": (MAX_DIFFICULTY, "From 1 to 10. Bots, under the map, can estimate it."),
    "party_size": (MAX_HEROES, "How many heroes it is meant for."),
}


class QuestForm(Form):
    def __init__(self, editor: MapEditor[QuestDocument]) -> None:
        super().__init__(editor.shell, "The quest", self._build_rows, width=64)
        self._editor = editor
        # Terrain that shrinking cuts off comes back if the map grows before this form closes.
        self._uncut_terrain = self.quest.terrain

    @property
    def quest(self) -> Quest:
        return self._editor.document.quest

    def _set_quest(self, quest: Quest, gesture: object = None) -> None:
        self._editor.change(self._editor.document.with_quest(quest), gesture)

    def _build_rows(self) -> list[FormRow]:
        shell, quest = self.shell, self.quest
        (width, height), span = self._editor.size(), (MIN_SIDE, limits.MAP_SIDE, SIZE_NOTE)
        rewards, events = ("Reward gold", "Reward thing"), str(len(quest.events) or "None")
        put_place, names = partial(self._set, "background"), {p.id: p.name for p in places()}
        return [
            *map(self._text_row, TEXTS),
            FormRow("Goal", self._ask_goal, quest.goal_text, "What wins the quest."),
            *treasure_rows(
                shell, rewards, quest.reward or Treasure(), self._set_reward, quest.content
            ),
            *map(self._number_row, NUMBERS),
            form_fields.toggle("Chase", quest.chase, partial(self._set, "chase"), CHASE_NOTE),
            FormRow("Events", lambda: shell.push(EventList(self._editor)), events, EVENTS_NOTE),
            form_fields.choice(shell, "Scenery", quest.background, put_place, names, SCENERY_NOTE),
            form_fields.number(shell, "Width", width, lambda w: self._resize((w, height)), *span),
            form_fields.number(shell, "Height", height, lambda h: self._resize((width, h)), *span),
        ]

    def _text_row(self, key: str) -> FormRow:
        (label, longest, note), value = TEXTS[key], getattr(self.quest, key)
        return form_fields.text(self.shell, label, value, partial(self._set, key), longest, note)

    def _resize(self, size: Point) -> None:
        try:
            resized = quest_edits.resize(self.quest, self._uncut_terrain, size)
            self._set_quest(resized, gesture=(self, "size"))
        except EditRefused as reason:
            self.shell.notify(str(reason))

    def _number_row(self, key: str) -> FormRow:
        value, (top, note) = getattr(self.quest, key), NUMBERS[key]
        label, put = key.replace("_", " ").capitalize(), partial(self._set, key)
        shown = "" if value else "Not set"
        return form_fields.number(self.shell, label, value, put, 0, top, note, shown=shown)

    def _set(self, key: str, value: Any) -> None:
        self._set_quest(evolve(self.quest, **{key: value}), gesture=(self, key))

    def _set_reward(self, reward: Treasure) -> None:
        self._set("reward", reward if any(reward) else None)

    def _ask_goal(self) -> None:
        defeat_all = partial(self._set_quest, quest_edits.without_goal(self.quest))
        boss, find = partial(self._place_goal, "boss"), partial(self._place_goal, "find")
        answers = [
            FormRow("Defeat all enemies", defeat_all, note="Every last one."),
            FormRow("Defeat a boss", boss, note="You place the boss next."),
            FormRow("Find an item", find, note="You place the item next."),
            FormRow("Survive some turns", partial(ask_survival, self._editor), note="Hold out."),
            FormRow(
                "Bring someone to a place",
                partial(ask_escort, self._editor),
                note="You mark the place next.",
            ),
        ]
        ask_choice(self.shell, "Goal", answers, GOALS.index(self.quest.goal.kind))

    def _place_goal(self, kind: str) -> None:
        """Close the form, so that the player can place a goal of this kind or edit the old one."""
        editor, quest = self._editor, self.quest
        self.shell.pop()
        if quest.goal.turns or quest.goal.area:
            self._set_quest(quest_edits.without_goal(quest))
        if quest.goal.kind != kind:
            editor.select_brush(brushes.BOSS if kind == "boss" else brushes.TOKEN)
            return
        cell = quest.goal.cell or next(placed.cell for placed in quest.enemies if placed.boss)
        editor.go_to(MapSpot(0, *cell))
        editor.edit(cell)

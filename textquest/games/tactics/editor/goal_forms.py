"""The quest editor's forms for the goals of surviving, and of bringing someone to a place."""

from functools import partial
from typing import Any

from attrs import evolve

from textquest.core.geometry import Rect
from textquest.editor.editor_scene import EditRefused
from textquest.games.tactics.editor import quest_edits
from textquest.games.tactics.editor.ally_form import AllyForm
from textquest.games.tactics.editor.area_picker import AreaPicker
from textquest.games.tactics.editor.event_forms import Editor, describe_area
from textquest.games.tactics.files.quest_goal import USUAL_PLACE
from textquest.games.tactics.rules.quest import MAX_TURN, Goal
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow

USUAL_TURNS = 8
TURNS_NOTE = "The goal is met after this many turns, or sooner if no enemy is left or due."


def ask_survival(editor: Editor) -> None:
    if editor.document.quest.goal.kind != "survive":
        _set_goal(editor, Goal("survive", turns=USUAL_TURNS))
    editor.shell.push(GoalForm(editor))


def ask_escort(editor: Editor) -> None:
    """Open the form for the goal, after asking for an ally and a place if the quest lacks them."""
    shell, quest = editor.shell, editor.document.quest

    def place_ally(at: Rect) -> None:
        try:
            placed = quest_edits.place(quest, quest_edits.new_ally(quest), (at.x, at.y))
            editor.change(editor.document.with_quest(placed))
        except EditRefused as reason:
            shell.notify(str(reason))
        ask_escort(editor)

    def take(area: Rect) -> None:
        _set_goal(editor, Goal("bring", USUAL_PLACE, who=quest.allies[0].hero.name, area=area))
        ask_escort(editor)

    if quest.goal.area:
        shell.push(GoalForm(editor))
    elif quest.allies:
        shell.push(AreaPicker(editor, "Mark the place that they must be brought to.", take))
    else:
        question = "Where does the one who must be brought start?"
        shell.push(AreaPicker(editor, question, place_ally, one_cell=True))


class GoalForm(Form):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.shell, "Goal", self._build_rows)
        self._editor = editor

    def _build_rows(self) -> list[FormRow]:
        shell, quest = self.shell, self._editor.document.quest
        goal, note = quest.goal, f"The goal reads: {quest.goal_text}."
        if not goal.area:
            put = partial(self._set, "turns")
            return [form_fields.number(shell, "Turns", goal.turns, put, 1, MAX_TURN, TURNS_NOTE)]

        def rename(name: str) -> None:
            self._set("name", name or goal.name)

        def mark() -> None:
            put = partial(self._set, "area")
            shell.push(AreaPicker(self._editor, f"Mark {goal.name}.", put, goal.area))

        def edit_ally() -> None:
            for ally in quest.allies:
                if ally.is_called(goal.who):
                    shell.push(AllyForm(self._editor, ally.cell))

        names = {ally.hero.name: ally.hero.name for ally in quest.allies}
        return [
            form_fields.choice(shell, "Who", goal.who, partial(self._set, "who"), names, note),
            form_fields.text(shell, "Place", goal.name, rename, note=note),
            FormRow("Area", mark, describe_area(goal.area), "The ally must end a move in it."),
            FormRow("Edit the ally…", edit_ally, note="If this ally falls, the quest is lost."),
        ]

    def _set(self, key: str, value: Any) -> None:
        goal = self._editor.document.quest.goal
        _set_goal(self._editor, goal._replace(**{key: value}), gesture=self)


def _set_goal(editor: Editor, goal: Goal, gesture: object = None) -> None:
    editor.change(editor.document.with_quest(evolve(editor.document.quest, goal=goal)), gesture)

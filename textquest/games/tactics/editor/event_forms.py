"""The quest editor's list of events, and its form for one event."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.editor.map_editor import MapEditor
from textquest.games.tactics.editor import brushes, quest_edits
from textquest.games.tactics.editor.area_picker import AreaPicker
from textquest.games.tactics.editor.event_edits import with_event
from textquest.games.tactics.files.event_problems import names_of, problems
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.quest_events import DIALOGUE_LENGTH
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.quest import MAX_TURN, Ally, Box, Placement, Quest
from textquest.games.tactics.rules.quest_event import MAX_EVENTS, WHENS, QuestEvent, When
from textquest.games.tactics.rules.terrain import GROUND
from textquest.games.tactics.screens.descriptions import BEHAVIOURS
from textquest.ui import form_fields
from textquest.ui.forms import Form, FormRow, ask_choice

Editor = MapEditor[QuestDocument]

WIDTH = 68
SAY_NOTE = "One speech to a line, as in Wicket: Here they come. A line with no name is narration."
ARRIVE_NOTE = "These enemies are off the field until then. Give a group a tag, in an enemy's form."
JOIN_NOTE = "This ally is off the field until then. Add puts an ally on the map."
CLEAR_NOTE = "Walls, water and fences in an area become ground, as when a gate opens."


def describe_area(area: Rect) -> str:
    return f"{area.width} × {area.height} at {area.x},{area.y}"


def describe_when(when: When) -> str:
    if when.area:
        return f"A hero enters {describe_area(when.area)}"
    if when.turn:
        return f"Turn {when.turn} begins"
    return f"{when.name} falls" if when.kind == "fallen" else f"{when.name} is opened"


def describe_then(event: QuestEvent) -> str:
    parts = {
        f"{event.arrive} arrives": event.arrive,
        f"{event.join} joins": event.join,
        f"{event.change} turns {event.behaviour}": event.change,
        "a way opens": event.clear,
        "".join(event.speeches[:1]): event.speeches,
    }
    return "; ".join(words for words, part in parts.items() if part) or "Nothing happens yet"


class EventList(Form):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.shell, "Events", self._build_rows, WIDTH)
        self._editor = editor

    def _build_rows(self) -> list[FormRow]:
        editor, quest = self._editor, self._editor.document.quest
        faults = {found.event: sentence(found.words) for found in problems(quest)}
        rows = [
            FormRow(
                f"{number + 1}. {describe_when(event.when)}",
                partial(open_event, editor, number),
                describe_then(event),
                faults.get(number, describe_then(event)),
                alarm=number in faults,
            )
            for number, event in enumerate(quest.events)
        ]
        note = "Dialogue, reinforcements, an ally, a change of behaviour, or a way opening."
        return [*rows, FormRow("Add an event…", partial(add_event, editor), note=note)]


def open_event(editor: Editor, number: int) -> None:
    editor.shell.push(EventForm(editor, number))


def add_event(editor: Editor) -> None:
    number = len(editor.document.quest.events)

    def add(when: When) -> None:
        editor.shell.push(form := EventForm(editor, number))
        form.put(QuestEvent(when))

    if number < MAX_EVENTS:
        ask_when(editor, When(), add)
    else:
        editor.shell.notify(f"A quest has at most {MAX_EVENTS} events.")


def ask_when(editor: Editor, old: When, take: Callable[[When], object]) -> None:
    shell, quest = editor.shell, editor.document.quest

    def ask_area() -> None:
        question = "Mark the area that sets the event off."
        shell.push(AreaPicker(editor, question, lambda a: take(When("entered", area=a)), old.area))

    def ask_unit() -> None:
        names = _counted_names([*quest.allies, *quest.enemies])
        rows = [FormRow(shown, partial(take, When("fallen", name=n))) for n, shown in names.items()]
        _ask_among(editor, "Who falls?", rows, "There is nobody yet. Add an enemy first.")

    def take_box(box: Box) -> None:
        if not box.tag:
            tags = {other.tag.casefold() for other in quest.boxes}
            box = box._replace(tag=next(f"box {n}" for n in count(1) if f"box {n}" not in tags))
            editor.change(editor.document.with_quest(quest_edits.replace(quest, box.cell, box)))
        take(When("opened", name=box.tag))

    def ask_box() -> None:
        rows = [
            FormRow(f"{b.cell[0]},{b.cell[1]}", partial(take_box, b), brushes.describe_object(b))
            for b in quest.boxes
        ]
        _ask_among(editor, "Which box?", rows, "There is no box yet. Add one first.")

    turn = When(turn=old.turn or 1)
    answers = [
        FormRow("A turn begins", partial(take, turn), note="Turn 1 is before the first order."),
        FormRow("A hero enters an area", ask_area, note="Running through it counts too."),
        FormRow("Someone falls", ask_unit, note="Of several, the last must fall."),
        FormRow("A box is opened", ask_box, note="It may be bait, or a lever."),
    ]
    ask_choice(shell, "When does it happen?", answers, WHENS.index(old.kind))


class EventForm(Form):
    """A form for one event. All changes made while it is open are one undo step."""

    def __init__(self, editor: Editor, number: int) -> None:
        super().__init__(editor.shell, f"Event {number + 1}", self._build_rows, WIDTH)
        self._editor, self._number = editor, number

    @property
    def quest(self) -> Quest:
        return self._editor.document.quest

    @property
    def event(self) -> QuestEvent:
        return self.quest.events[self._number]

    def put(self, event: QuestEvent | None) -> None:
        quest = with_event(self.quest, self._number, event)
        self._editor.change(self._editor.document.with_quest(quest), gesture=self)

    def back(self) -> None:
        if self.event.does_nothing:
            self.shell.notify("Nothing happened in that event, so it was left out.")
            self._remove()
        else:
            super().back()

    def _build_rows(self) -> list[FormRow]:
        shell, quest, event = self.shell, self.quest, self.event
        ask = partial(ask_when, self._editor, event.when, partial(self._set, "when"))
        rows = [FormRow("When", ask, describe_when(event.when), "An event happens once.")]
        if turn := event.when.turn:
            rows.append(form_fields.number(shell, "Turn", turn, self._set_turn, 1, MAX_TURN))
        say = partial(self._set, "say")
        rows += [
            form_fields.text(shell, "Dialogue", event.say, say, DIALOGUE_LENGTH, SAY_NOTE),
            self._name_row("Reinforcements", "arrive", quest.enemies, ARRIVE_NOTE),
            self._name_row("Ally joins", "join", quest.allies, JOIN_NOTE),
            self._name_row("Enemies change", "change", quest.enemies, "They behave another way."),
        ]
        if event.change:
            names = {name: name.capitalize() for name in BEHAVIOURS}
            put = partial(self._set, "behaviour")
            note = BEHAVIOURS[event.behaviour]
            rows.append(
                form_fields.choice(shell, "  and become", event.behaviour, put, names, note)
            )
        opens = describe_area(event.clear) if event.clear else form_fields.UNSET
        rows.append(FormRow("Terrain opens", self._ask_clear, opens, CLEAR_NOTE))
        if event.clear:
            tiles, put = read_place(quest.background).tiles, partial(self._set, "ground")
            names = {mark: tiles[mark].name.capitalize() for mark in GROUND}
            rows.append(form_fields.choice(shell, "  and becomes", event.ground, put, names))
        return [*rows, FormRow("Remove this event", self._remove, note="Undo brings it back.")]

    def _name_row(
        self, label: str, key: str, units: Sequence[Placement | Ally], note: str
    ) -> FormRow:
        names, value = {"": form_fields.UNSET, **_counted_names(units)}, getattr(self.event, key)
        return form_fields.choice(self.shell, label, value, partial(self._set, key), names, note)

    def _set(self, key: str, value: Any) -> None:
        event, usual = self.event._replace(**{key: value}), QuestEvent(self.event.when)
        # The file has no place for a detail of a part that isn't there.
        behaviour = event.behaviour if event.change else usual.behaviour
        self.put(
            event._replace(
                behaviour=behaviour, ground=event.ground if event.clear else usual.ground
            )
        )

    def _set_turn(self, turn: int) -> None:
        self._set("when", When(turn=turn))

    def _ask_clear(self) -> None:
        def ask() -> None:
            put, question = partial(self._set, "clear"), "Mark the terrain that opens."
            self.shell.push(AreaPicker(self._editor, question, put, self.event.clear))

        if self.event.clear:
            nothing = FormRow("Open nothing", partial(self._set, "clear", None))
            ask_choice(self.shell, "Terrain opens", [FormRow("Mark another area", ask), nothing])
        else:
            ask()

    def _remove(self) -> None:
        self.shell.pop()
        self.put(None)


def _counted_names(units: Sequence[Placement | Ally]) -> dict[str, str]:
    """Return each name and tag of some units, shown with how many units it stands for."""
    counts = Counter(name for name in names_of(units) for unit in units if unit.is_called(name))
    return {name: name + f" ×{number}" * (number > 1) for name, number in counts.items()}


def _ask_among(editor: Editor, title: str, rows: Sequence[FormRow], if_none: str) -> None:
    if rows:
        ask_choice(editor.shell, title, rows)
    else:
        editor.shell.notify(if_none)

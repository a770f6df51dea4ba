"""The quest editor's ways to check a quest: warnings, a play-test, and a difficulty estimate."""

import contextlib
from functools import partial

from attrs import evolve

from textquest.core.errors import BadFile
from textquest.core.game import Setup
from textquest.core.rng import fresh_seed
from textquest.core.text import counted, sentence
from textquest.editor.editor_scene import EditorScene
from textquest.editor.proof_setup import proof_setup
from textquest.editor.publishing import keep_win
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.tactics.editor.difficulty_estimate import (
    LEVEL,
    RUNS,
    DifficultyEstimate,
    estimate_difficulty,
)
from textquest.games.tactics.files.event_problems import Problem, problems
from textquest.games.tactics.files.parties import moved_to, pack_party
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.quests import MAX_DIFFICULTY, campaign_quest, parse_quest
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.quest_checks import warnings_with_cells
from textquest.games.tactics.rules.party import MAX_HEROES, Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.descriptions import briefing, quest_title
from textquest.games.tactics.screens.party_list import PartyList
from textquest.games.tactics.screens.session import TacticsSession
from textquest.games.tactics.screens.story import StoryDialog
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.usual_party import GOLD_BY_DIFFICULTY, usual_party
from textquest.packs.proofs import proof_path, proof_writer
from textquest.ui.background_jobs import ProgressPopup
from textquest.ui.dialog import show_dialog
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

NOTHING_TO_DO = "There is nothing to do yet. Add an enemy, or a thing to find."


def editor_warnings(quest: Quest) -> list[EditorWarning]:
    found = warnings_with_cells(quest, usual_party(quest.difficulty, quest.party_size))
    empty = (box.cell for box in quest.boxes if not any(box.treasure) and not box.tag)
    found += (((x, y), f"the box at [{x}, {y}] is empty") for x, y in empty)
    party = f"a party for difficulty {quest.difficulty or 1}"
    listed = [
        EditorWarning(sentence(words.replace("this party", party)), MapSpot(0, *cell))
        for cell, words in found
    ]
    idle = EditorWarning(NOTHING_TO_DO, MapSpot(0, *quest.portal), fatal=True)
    faults = [EditorWarning(describe_problem(each), fatal=True) for each in problems(quest)]
    return [idle] * quest.lacks_enemies + faults + listed


def describe_problem(problem: Problem) -> str:
    owner = "The goal" if problem.event is None else f"Event {problem.event + 1}"
    return sentence(f"{owner}: {problem.words}")


class PlaytestSession(TacticsSession):
    """A session that stores nothing but the proof of a pack's quest, if it is playing one."""

    def __init__(self, shell: Shell, editor: EditorScene[QuestDocument] | None) -> None:
        super().__init__(shell)
        self._editor = editor

    def on_played(self, undoable: UndoableBattle) -> None:
        if undoable.battle.status != "won":
            return
        if self._editor:
            keep_win(self._editor, undoable.recorder())
        if proof_path(undoable.battle.setup) and (write := proof_writer(undoable.recorder())):
            self.shell.notify(write())


def start_playtest(editor: EditorScene[QuestDocument]) -> None:
    if not editor.is_playable():
        return
    if setup := proof_setup(editor.opened, seed=0):
        play_level(editor.shell, setup, editor)
    else:
        _ask_party(editor.shell, LEVEL, _as_saved(editor), editor)


def play_level(
    shell: Shell, setup: Setup, editor: EditorScene[QuestDocument] | None = None
) -> None:
    _ask_party(shell, setup.level, campaign_quest(setup.level, content=setup.content), editor)


def _ask_party(
    shell: Shell, level: str, quest: Quest, editor: EditorScene[QuestDocument] | None
) -> None:
    """Ask who is to play a quest, and begin it."""
    content = quest.content

    def fight(party: Party) -> None:
        battle = Progress(level, quest, party, content=content).set_out(fresh_seed())
        shell.push(BattleScene(shell, PlaytestSession(shell, editor), battle))

    def begin(party: Party) -> None:
        if isinstance(shell.stack[-1], PartyList):
            shell.pop()
        party = moved_to(party, content) if content else party
        if quest.story:
            go = Item("Set out", partial(fight, party))
            shell.push(StoryDialog(shell, quest_title(level, quest), briefing(quest), party, go))
        else:
            fight(party)

    usual = usual_party(quest.difficulty, quest.party_size)
    usual_note = f"{_describe_party(quest, quest.difficulty or 1)}. Esc leads back to the editor."
    other_note = "One of yours, or an included one, just as it is."
    answers = [
        FormRow(usual.name, partial(begin, usual), note=usual_note),
        FormRow("Another party…", lambda: shell.push(PartyList(shell, begin)), note=other_note),
    ]
    with contextlib.suppress(BadFile):  # The pack's own check reports a party that doesn't load.
        if own := pack_party(content):
            note = "The pack's party, as it is before any shopping."
            answers.insert(1, FormRow(own.name, partial(begin, own), note=note))
    ask_choice(shell, "Test it with", answers)


def start_estimate(editor: EditorScene[QuestDocument]) -> None:
    if editor.is_playable():
        quest = _as_saved(editor)
        task, then = partial(estimate_difficulty, quest), partial(_show_estimate, editor)
        cells = quest.terrain.width * quest.terrain.height
        editor.shell.push(ProgressPopup(editor.shell, "How hard is it?", task, then, cells))


def _as_saved(editor: EditorScene[QuestDocument]) -> Quest:
    """Return the quest as the game would load it from the saved file."""
    return parse_quest(LEVEL, editor.opened.doc_type.source_of(editor.document), editor.content)


def _show_estimate(editor: EditorScene[QuestDocument], found: DifficultyEstimate) -> None:
    quest, level = editor.document.quest, found.difficulty
    fallen = f"{found.fallen} {'hero' if found.fallen == 1 else 'heroes'} down in all"
    text = (
        f"{_describe_party(quest, level or MAX_DIFFICULTY)}, played it {RUNS} times.\n\n"
        f"The expert bot won {found.wins}, in about {counted(found.turns, 'turn')}, with {fallen}. "
        f"A bot that only charges won {found.charger_wins}.\n\n"
    )
    if not level:
        text += "Weaken the enemies or spread them out, and see whether there are warnings."
    elif level == MAX_DIFFICULTY:
        text += "It is for the best equipped of parties."
    elif level > 1:
        text += "A party one step poorer could not win it so safely."
    else:
        text += "A new party can take it on."
    rated = editor.document.with_quest(evolve(quest, difficulty=level))
    keep = Item(f"Set its difficulty to {level}", partial(editor.change, rated))
    answers = [keep, Item("Leave it as it is")] if level and level != quest.difficulty else []
    title = f"Difficulty {level} of {MAX_DIFFICULTY}" if level else "Too hard for the bots"
    show_dialog(editor.shell, title, text, *answers)


def _describe_party(quest: Quest, difficulty: int) -> str:
    size, worth = quest.party_size or MAX_HEROES, GOLD_BY_DIFFICULTY[difficulty - 1]
    return f"A party of {size}, equipped with {worth:,} gold"

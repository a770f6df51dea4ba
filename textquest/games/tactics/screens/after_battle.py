"""The dialogs that follow a battle: staying on, returning to town, and ending an adventure."""

from collections.abc import Callable
from functools import partial

from textquest.core.errors import BadFile
from textquest.core.text import counted
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.goals import fallen_vital_ally
from textquest.games.tactics.screens.adventure_progress import BEHIND, weak_party_advice
from textquest.games.tactics.screens.battle_controller import BattleController
from textquest.games.tactics.screens.battle_popups import RequiredChoice
from textquest.games.tactics.screens.descriptions import (
    describe_box_count,
    describe_enemy_count,
    describe_treasure,
    quest_title,
)
from textquest.games.tactics.screens.quest_list import change_quest
from textquest.games.tactics.screens.session import Campaign, TacticsSession, next_quest
from textquest.games.tactics.screens.story import StoryDialog
from textquest.ui.menu import Item, retry_item

TITLES = {"won": "Victory", "lost": "Defeat", "left": "Back to town"}
WIPED_OUT = (
    "The last hero falls. Some days later the party wakes in town, sore but whole, "
    "without what it had gathered."
)
ALLY_LOST = (
    "{} falls, and the quest is lost. The party comes back to town without what it had gathered."
)


def ask_to_stay(controller: BattleController, battle: Battle) -> None:
    shell, field = controller.shell, battle.field
    foes, boxes = len(field.living_enemies()), len(field.boxes)
    remains = {describe_enemy_count(foes): foes, describe_box_count(boxes): boxes}
    left = " and ".join(filter(remains.get, remains))
    text = f"{_describe_reward(battle)}\nStill out there: {left}."
    later = "The portal leads home later." + " If all fall, the win is lost." * bool(foes)
    answers = (
        Item("Go to town", partial(controller.play, "leave")),
        Item("Stay on", partial(controller.play, "remain"), note=later),
    )
    shell.push(RequiredChoice(controller, "The goal is met", text.strip(), *answers))


def return_to_town(campaign: Campaign, battle: Battle, retry: Callable[[], None]) -> None:
    shell, won = campaign.shell, battle.status == "won"
    title, text = TITLES[battle.status], _describe_result(battle)
    try:
        campaign.end_battle(battle)
    except BadFile as error:
        text += f"\n\nThe next quest can't be opened. {error}"
        shell.push(StoryDialog(shell, title, text, battle.party, Item("Go to town")))
        return

    another = Item("Choose another quest", partial(change_quest, campaign))
    if not won:
        answers = [Item("Go to town", note="Everyone is healed, and the quest can be tried again.")]
        if battle.status == "lost":  # After any other end, a retry would pay the gold again.
            answers.append(retry_item(retry, "Set out again at once, with the party as it was."))
    elif next_quest(battle):
        label = f"Next quest: {quest_title(campaign.progress.level, campaign.progress.quest)}"
        if password := KIT.password(campaign.progress.setup):
            text += f"\n\nNext password: {password}"
        answers = [Item(label, note="By way of the town and its shops.")]
        answers += [] if campaign.recording else [another]
    elif adventure := KIT.campaign_of(battle.setup):
        closing = adventure.ending or f"Here ends {adventure.title}."
        title, text = "The End", f"{text}\n\n{closing}"
        leave = Item("Main menu", campaign.leave, note="Each adventure is made for a new party.")
        answers = [leave, another, Item("Go to town")]
    else:
        answers = [another, Item("Go to town")]
    shell.push(StoryDialog(shell, title, text, battle.party, *answers))


def end_practice(practice: TacticsSession, battle: Battle, play_again: Callable[[], None]) -> None:
    shell, answers = practice.shell, [Item("Leave", practice.leave)]
    if not practice.recording:  # A recording has ended with its last quest.
        answers.insert(1 if battle.status == "won" else 0, retry_item(play_again))
    title, text = TITLES[battle.status], _describe_result(battle)
    shell.push(StoryDialog(shell, title, text, battle.party, *answers, back=practice.leave))


def _describe_reward(battle: Battle) -> str:
    quest = battle.field.quest
    if quest.reward and not quest.reward_left(battle.starting_party):
        return "The reward was paid before. "
    reward = describe_treasure(quest.reward)
    return f"The reward is {reward}. " if reward else ""


def _describe_result(battle: Battle) -> str:
    field = battle.field
    if battle.status == "lost":
        hint = field.quest.idea and f"Hint: {field.quest.idea}"
        advice = hint, weak_party_advice(battle.setup, battle.starting_party, BEHIND)
        ally = fallen_vital_ally(field)
        cause = ALLY_LOST.format(ally.name) if ally else WIPED_OUT
        return "\n\n".join(filter(None, (cause, *advice)))
    gathered = f"In {counted(field.turn, 'turn')} the party gathered {field.gathered:,} gold"
    if battle.status == "left":
        return f"The portal closes on unfinished business.\n\n{gathered}."
    ending = field.quest.ending or "The quest is won, and the town will talk of it for days."
    return f"{ending}\n\n{_describe_reward(battle)}{gathered} in all."

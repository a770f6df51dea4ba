"""The words that say whose heroes are whose, who is waited for, and what others have done."""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.core.plain_text import listed
from textquest.core.shared_game import Move
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.battle_panels import PlayerTag
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.ui import styles

NAME_COLUMNS = 12
TALK_HINT = "/ talk"
OWN_TAG = PlayerTag("you", style(palette.BLACK, palette.READY, bold=True), is_others=False)
AWAY_TAG = PlayerTag("away", palette.BAD, is_others=False)
OTHERS = style(palette.OTHERS, styles.PANEL_BACKGROUND)
WAITED_FOR = style(styles.GOLD, styles.BAR_BACKGROUND, bold=True)
AWAY = style(palette.WOUND, styles.BAR_BACKGROUND)


def player_tags(game: SharedQuest, me: str) -> list[PlayerTag]:
    """Return a short label for the player of each hero."""
    tags = {
        player: PlayerTag(seat.name, OTHERS, True) if seat.present else AWAY_TAG
        for player, seat in game.seats.items()
    }
    return [OWN_TAG if owner == me else tags[owner] for owner in game.owners]


def waiting_text(game: SharedQuest, me: str, columns: int = NAME_COLUMNS) -> str:
    if not game.seats[me].present:
        return "You count as away. Press a key to come back."
    if game.lacks_company:
        return "Waiting for a second player, who joins under Quest together."
    if game.undoable and game.undoable.battle.field.phase == "deciding":
        return "Any player may choose for the party."
    # If only absent players' heroes are left to act, anyone who is here can move them.
    waited = sorted(game.waited_for() or game.present, key=lambda player: player != me)
    names = ["you" if each == me else clip(game.seats[each].name, columns) for each in waited]
    if not game.undoable:
        return f"Not ready to set out: {listed(names)}."
    return f"Waiting for {listed(names, 'and' if game.waited_for() else 'or')}."


def away_text(game: SharedQuest, columns: int = NAME_COLUMNS) -> str:
    away = [clip(seat.name, columns) for seat in game.seats.values() if not seat.present]
    if not away:
        return ""
    verb = "are" if len(away) > 1 else "is"
    return f"{listed(away)} {verb} away: you may command their heroes."


def owners_text(game: SharedQuest, me: str) -> str:
    """Say whose heroes are whose, for word mode."""
    heroes = list(zip(game.hero_names(), game.owners, strict=True))
    return " ".join(
        f"{'You command' if player == me else f'{seat.name} commands'} "
        f"{listed(name for name, owner in heroes if name and owner == player)}."
        for player, seat in game.seats.items()
    )


def draw_status_line(
    canvas: Canvas, y: int, game: SharedQuest, me: str, can_talk: bool, waits: bool = True
) -> None:
    """Draw who is waited for and who is away, with the names as long as there is room for."""
    for columns in range(2 * NAME_COLUMNS, 4, -1):
        waiting = waiting_text(game, me, columns) * waits
        away = away_text(game, columns) * game.seats[me].present
        if columns < NAME_COLUMNS and away:
            away = away.partition(": you")[0] + "."
        if width(waiting + away) + 3 <= canvas.width:
            break
    canvas.fill(Rect(0, y, canvas.width, 1), styles.BAR)
    x = canvas.text(1, y, waiting, WAITED_FOR)
    end = canvas.text(x + waits, y, clip(away, canvas.width - x - 2), AWAY)
    if can_talk and (left := canvas.width - len(TALK_HINT) - 1) > end + 1:
        canvas.text(left, y, TALK_HINT, styles.BAR_TEXT)


def news_of(game: SharedQuest, move: Move) -> str:
    """Describe another player's move, if it is one that the screen wouldn't make plain."""
    if move.verb == "quit":
        return "A player has left the party, whose heroes are shared out again."
    who = game.seats[move.player].name
    match move.verb, move.arguments:
        case "join", _:
            return f"{who} joins the party, and takes a share of its heroes."
        case "arrive", _:
            return f"{who} is back."
        case "away", _:
            return f"{who} has gone, for now."
        case "hand", [_, taker]:
            return f"{who} hands a hero to {game.seats[taker].name}."
        case "quest", _:
            return f"{who} chooses the quest {game.progress.quest.title}."
        case "order", ["leave"]:
            return f"{who} takes the party to town."
        case "order", ["remain"]:
            return f"{who} chooses to stay on."
    return ""

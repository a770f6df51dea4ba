"""Wins Crystal 1-1: textquest bot crystal --bot scripts/examples/search_bot.py"""

from textquest import Game

MOVES = ("right", "left", "jump", "right+jump", "left+jump", "down")
plan: list[str] = []


def act(game: Game) -> str:
    """Search moves on clones until a sequence wins, and then play that sequence."""
    queue, seen = [(game, plan)], set()
    while not plan:
        before, path = queue.pop(0)
        for move in MOVES:
            trial, longer = before.clone(), path + [move] * 6  # Each is held for six ticks.
            while trial.status == "playing" and trial.tick < len(longer):
                trial.step(move)
            view = trial.observe()
            place = view["map"], view["hero"]["x"], view["hero"]["y"]
            if trial.status == "won":
                plan[:] = longer
            elif trial.status == "playing" and place not in seen:
                seen.add(place)
                queue.append((trial, longer))
    return plan.pop(0)

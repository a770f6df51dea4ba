"""Wins Crystal 1-1: textquest bot crystal --bot scripts/example_bot.py"""

from heapq import heappop, heappush

from textquest import Game

MOVES = ("right", "left", "jump", "right+jump", "left+jump", "down")
HOLD = 6  # Ticks for which each move is held.


class Explorer:
    def __init__(self) -> None:
        self.plan: list[str] = []

    def act(self, game: Game) -> str:
        self.plan = self.plan or explore(game) or ["wait"]
        return self.plan.pop(0)


def explore(game: Game) -> list[str]:
    """Try moves on clones, going on from each new place, the healthiest first, until one wins."""
    queue: list[tuple[int, int, list[str], Game]] = [(0, 0, [], game)]
    seen = set()
    while queue:
        *_, plan, before = heappop(queue)
        for move in MOVES:
            trial = before.clone()
            for _ in range(HOLD):
                if trial.status == "playing":
                    trial.step(move)
            if trial.status == "won":
                return plan + [move] * HOLD
            view = trial.observe()
            place = view["map"], view["hero"]["x"], view["hero"]["y"]
            if trial.status == "playing" and place not in seen:
                seen.add(place)
                heappush(queue, (-view["hero"]["hearts"], len(seen), plan + [move] * HOLD, trial))
    return []

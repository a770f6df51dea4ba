"""Random play through every level, from its start and from points along its solution."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from textquest.canvas.appearance import THEMES, TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas
from textquest.core import replay
from textquest.core.errors import IllegalAction
from textquest.core.game import Game, Setup
from textquest.core.text import UNSAFE
from textquest.games import describe_game, load_frontend, load_kit
from textquest.games.dungeon.rules.actions import CHOICES, FLASK_COMMANDS, LEAVE
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.table_loader import load_tables
from textquest.kit import Kit
from textquest.play.view import View
from textquest.replays import start_replay
from textquest.store.built_in_content import read_built_in

from .invariants import CHECKED_STEPS, town_step
from .trials import Case, Fuzzer, TrialCounts, format_counts, require

# These are the steps in one trial. A step costs 20 times more in tactics, and 300 in town.
STEPS = {"crystal": 5000, "dungeon": 14_000, "tactics": 200, "town": 8}
MOST_STEPS_PER_BRANCH = 1500  # Play then restarts somewhere else.
AUDITS = 2  # The slow checks run this often in a trial, and at some endings.
COMPARED_STEPS = 30  # Copies must match the game for this long after each audit.
BRANCHES = 40  # Random play may start at this many points along each solution.
DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 30, 50, 100, 1000, 999_999)
SIZES = ((80, 24), (80, 24), (81, 25), (133, 41))
NONSENSE: tuple[Any, ...] = ("", "fly", "left+right", "move 0 -1 -1", "move 9 1 1", "漢", None, 7)


def cases() -> dict[str, Case]:
    found: dict[str, Case] = {}
    for name in CHECKED_STEPS:
        kit = load_kit(name)
        for level in kit.level_ids():
            for difficulty in kit.difficulties:
                start = partial(along_solution, name, level, difficulty)
                found[f"{name} {level} {difficulty}"] = partial(_play, kit, start)
            if kit.has_town:
                found[f"town {level}"] = partial(_shop, kit, level)
    for depth in DEPTHS:
        start = partial(_endless_level, depth)
        found[f"dungeon {ENDLESS} {depth}"] = partial(_play, load_kit("dungeon"), start)
    return found


def random_actions(game: Game, rng: Random) -> Iterator[str]:
    """Yield random legal actions until the game ends. In real time, each is held a while."""
    while actions := game.legal_actions():
        if game.setup.game == "tactics":
            yield any_verb(actions, rng)
            continue
        action = rng.choice(actions)
        for _ in range(rng.choice((1, 1, 2, 4, 8, 16, 30))):
            if game.status == "playing":
                yield action
            if action in (*CHOICES, LEAVE) or action.endswith(FLASK_COMMANDS):
                break  # It may be illegal a second time.


def any_look(rng: Random) -> Appearance:
    colours = rng.choice((TRUE_COLOUR, TRUE_COLOUR, 256, 16, 8, 0))
    return Appearance(rng.choice(THEMES), colours, unicode=rng.random() < 0.7)


def check_picture(canvas: Canvas) -> None:
    require(all(len(row) == canvas.width for row in canvas.rows), "a row has the wrong length")
    text = "".join(canvas.lines())
    require(not UNSAFE.search(text), "a control character reached a cell", UNSAFE.findall(text))


def restored(kit: Kit[Any], game: Game) -> Game:
    copy: Game = kit.restore("the snapshot", json.loads(json.dumps(kit.snapshot(game))))
    return copy


def any_verb(actions: list[str], rng: Random) -> str:
    verb = rng.choice(sorted({action.split()[0] for action in actions}))
    return rng.choice([action for action in actions if action.split()[0] == verb])


@cache
def _branches(name: str, level: str, suffix: str) -> list[Game]:
    solution = replay.loads(*read_built_in(name, "solutions", f"{level}{suffix}.replay"))
    game = start_replay(load_kit(name), level, solution.on_installed_content())
    gap, branches = solution.steps // BRANCHES + 1, []
    for step, action in enumerate(solution.actions()):
        if (solution.steps - step) % gap == 1 or step == 0:
            branches.append(game.clone())
        game.step(action)
    return branches


def along_solution(name: str, level: str, difficulty: str, rng: Random) -> Game:
    suffix = ".nightmare" if difficulty == "nightmare" else ""
    game: Any = rng.choice(_branches(name, level, suffix)).clone(rng.getrandbits(32))
    if name == "crystal" and rng.random() < 0.1:  # New Game+
        game = load_kit(name).begin(Setup(name, level, 0, difficulty, {"plus": 1}))
    elif game.setup.difficulty != difficulty:  # Normal's solution stands in for a missing one.
        game.setup = game.setup._replace(difficulty=difficulty)
        game.world.difficulty = game.world.level.tables.difficulties[difficulty]
    elif name == "dungeon" and rng.random() < 0.3:  # Solutions pass some caverns by.
        place_hero_at_random(game, rng)
    started: Game = game
    return started


def _endless_level(depth: int, rng: Random) -> Game:
    items = [*load_tables().weapons, *load_tables().charms]
    gear = rng.sample(items, rng.randrange(len(items)))
    carry = {"depth": depth, "gear": gear, "hearts": 20, "arrows": 99, "bombs": rng.randrange(128)}
    game: Dungeon = load_kit("dungeon").begin(
        Setup("dungeon", ENDLESS, rng.getrandbits(32), carry=carry)
    )
    place_hero_at_random(game, rng)
    return game


def place_hero_at_random(game: Dungeon, rng: Random) -> None:
    world = game.world
    number = rng.randrange(len(world.cavern_states))
    room = world.cavern_states[number]
    taken = {cell for c in room.creatures for cell in ((c.x, c.y), *c.body)} | {*room.things}
    if floor := [cell for cell in room.terrain.find(".") if cell not in taken]:
        place_hero(game, Place(number, *rng.choice(floor)))


def place_hero(game: Dungeon, place: Place) -> None:
    game.world.hero.lower_weapon()
    game.world.pursuers, game.world.choosing = (), False
    game.world.enter(place)


def _play(kit: Kit[Any], start: Callable[[Random], Game], rng: Random, tally: TrialCounts) -> None:
    law, left = CHECKED_STEPS[kit.name], STEPS[kit.name]
    audit_every, game = left // AUDITS, start(rng)
    while left:
        view, twins = load_frontend(game).view(game), list[Game]()
        for action in islice(random_actions(game, rng), min(left, MOST_STEPS_PER_BRANCH)):
            if left % audit_every == COMPARED_STEPS:
                twins = audit(kit, game, view, rng)
            events = law(game, action)
            view.update(game, events)
            for twin in twins:
                require(twin.step(action) == events, "a copy saw other events", action, events)
            left -= 1
            tally.done += 1
            tally.counts[kit.name] += 1
            if twins and (left % audit_every == 0 or game.status != "playing"):
                require({twin.digest() for twin in twins} == {game.digest()}, "a copy strayed")
                twins = []
            if events:
                tally.seen.update((kit.name, event.kind) for event in events)
        if game.status != "playing":
            tally.counts[f"({game.status})"] += 1
            if rng.random() < 0.25:
                audit(kit, game, view, rng)
        if game.status == "won" and (following := kit.next_setup(game)):
            kit.begin(following)
        can_retry = game.status == "lost" and game.setup.level != ENDLESS
        game = game.retry() if can_retry and rng.random() < 0.3 else start(rng)


def audit(kit: Kit[Any], game: Game, view: View[Any], rng: Random) -> list[Game]:
    """Run the checks that are too slow for every step, and return copies to compare later."""
    digest, seen, legal = game.digest(), game.observe(), game.legal_actions()
    require(json.loads(json.dumps(seen, allow_nan=False)) == seen, "observe() isn't plain JSON")
    require(bool(legal) == (game.status == "playing"), "the status and the actions disagree")
    view.draw(canvas := Canvas(*rng.choice(SIZES)), game, any_look(rng))
    check_picture(canvas)
    require(describe_game(game), "word mode has nothing to say")
    _try_illegal(game.step, legal, rng)
    stray = game.clone(seed=1)
    for action in islice(random_actions(stray, rng), 5):
        stray.step(action)
    require(game.digest() == digest, "a drawing, an illegal action or a clone changed the game")
    twins = [game.clone(), restored(kit, game)]
    for twin in twins:
        require(twin.digest() == digest, "a copy has another digest")
        require(twin.observe() == seen, "a copy looks different")
    return twins


def _try_illegal(step: Callable[[str], object], legal: list[str], rng: Random) -> None:
    """Check that nonsense, and a mixture of two legal actions, is refused."""
    first, second = (rng.choice(legal or ["wait"]).split() for _ in range(2))
    cut = rng.randint(1, len(first))
    for action in (rng.choice(NONSENSE), " ".join(first[:cut] + second[cut:])):
        if action not in legal:
            try:
                step(action)
            except IllegalAction:
                continue
            require(False, "an illegal action was played", action)


def _shop(kit: Kit[Any], level: str, rng: Random, tally: TrialCounts) -> None:
    ended = rng.choice(_branches(kit.name, level, ""))
    town: Any = rng.choice((kit.town_before, kit.town_after))(ended)
    untouched, seen = town.clone(), town.observe()
    for _ in range(STEPS["town"]):
        legal, party = town.legal_actions(), town.party
        _try_illegal(town.step, legal, rng)
        require(town.party == party, "an illegal action changed the party")
        if legal:
            town_step(town, any_verb(legal, rng))
        tally.done += 1
        tally.counts["town"] += 1
    require(untouched.observe() == seen == json.loads(json.dumps(seen)), "a clone was changed")
    game = town.set_out(rng.getrandbits(32))
    audit(kit, game, load_frontend(game).view(game), rng)


def summary(tally: TrialCounts) -> list[str]:
    endings = Counter({name[1:-1]: n for name, n in tally.counts.items() if name[0] == "("})
    steps = Counter({name: n for name, n in tally.counts.items() if name in STEPS})
    return [
        format_counts(steps),
        f"games {format_counts(endings)}; {len(tally.seen)} kinds of event",
    ]


FUZZER = Fuzzer("rules", "steps", 60, cases, summary)

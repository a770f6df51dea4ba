"""Random rows in a pack's tables, which are played, drawn, saved and encoded for Gymnasium."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from textquest.bots.gym.observations import RawObserver
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.game import Content, Event, Game, Setup
from textquest.core.pack import TABLES
from textquest.games import describe_game, load_frontend, load_kit, load_scheme
from textquest.games.crystal.screens import bestiary as crystal_bestiary
from textquest.games.dungeon.player_records import MET
from textquest.games.dungeon.rules.damage_dice import TYPES
from textquest.games.dungeon.screens import bestiary as dungeon_bestiary
from textquest.games.tactics.screens import bestiary as tactics_bestiary
from textquest.input.events import Key
from textquest.kit import Kit
from textquest.ui.shell import Scene, Shell

from .fuzz_rules import check_picture, random_actions
from .invariants import CHECKED_STEPS, town_step
from .random_packs import random_pack
from .trials import Case, Fuzzer, TrialCounts, format_counts, require

# These are the steps of random play, and then of the expert's, in one trial.
STEPS = {"crystal": (600, 24), "dungeon": (900, 300), "tactics": (60, 30)}
AUDITS = 4  # The slow checks run this often in each of the two plays.
LOOKS = (
    Appearance(colours=256),
    Appearance(colours=16, unicode=False),
    Appearance("monochrome", 0),
)
MOST_ACTORS = 400  # More monsters, creatures and bullets than this are taken for runaway growth.
OWN_ROWS = 7  # The bestiary is drawn for this many entries at its end.


def cases() -> dict[str, Case]:
    return {name: partial(_try_pack, load_kit(name)) for name in STEPS}


def _try_pack(kit: Kit[Any], rng: Random, tally: TrialCounts) -> None:
    pack = random_pack(kit, rng, tally)
    tally.done += 1
    setup = Setup(kit.name, "one", rng.getrandbits(32), rng.choice(kit.difficulties))
    try:
        first = kit.begin(setup._replace(content=Content.of(pack)))
        json.dumps(kit.legend(first.setup.content))
        kit.warnings(first)
        kit.password(first.setup)
        _draw_bestiary(first, rng)
        if kit.has_town:
            _shop(kit, first)
        at_random, by_expert = STEPS[kit.name]
        game = first.clone()
        _play(kit, game, random_actions(game, rng), at_random, tally)
        game = first.clone()
        _play(kit, game, _expert_actions(kit, game), by_expert, tally)
    except BaseException as error:
        names = [name for name in pack.files if name.startswith((TABLES, "one"))]
        error.add_note("\n".join(f"{name}:\n{pack.files.read(name)[1]}" for name in names))
        raise


def _expert_actions(kit: Kit[Any], game: Game) -> Iterator[str]:
    bot = kit.bots()["expert"](0)
    while game.status == "playing":
        yield bot.act(game)


def _play(
    kit: Kit[Any], game: Game, actions: Iterator[str], steps: int, tally: TrialCounts
) -> None:
    view, encoder = load_frontend(game).view(game), kit.array_encoder(game.setup.content)
    observer = RawObserver(encoder, None)
    for step, action in enumerate(islice(actions, steps)):
        events = CHECKED_STEPS[kit.name](game, action)
        view.update(game, events)
        tally.counts[kit.name] += 1
        if step % max(steps // AUDITS, 1) == 0 or game.status != "playing":
            for look in LOOKS:
                view.draw(canvas := Canvas(80, 24), game, look)
                check_picture(canvas)
            check_arrays(observer, game, events)
            numbered = set(encoder.numbered_actions(game).values())
            require(game.status != "playing" or numbered, "Gymnasium has no legal action")
            _check_save(kit, game)
            require(describe_game(game), "word mode has nothing to say")
    if game.status == "lost":
        game.retry()


def check_arrays(observer: RawObserver, game: Game, events: list[Event]) -> None:
    for name, array in observer.observe(game, events).items():
        box = observer.boxes[name]
        require(array in box, f"the array {name} is out of bounds", array, box.high)


def _check_save(kit: Kit[Any], game: Game) -> None:
    seen = game.observe()
    require(len(seen["actors"]) <= MOST_ACTORS and _crowd(game) <= MOST_ACTORS, "a crowd grew")
    saved = json.loads(json.dumps(kit.snapshot(game)))
    copy = kit.restore("the save", saved, game.setup.content)
    require(copy.digest() == game.digest() and copy.observe() == seen, "a save came back changed")


def _crowd(game: Any) -> int:
    return len(game.world.here.creatures) if game.setup.game == "dungeon" else 0


def _shop(kit: Kit[Any], game: Game) -> None:
    town: Any = kit.town_before(game)
    town.outfit()
    if legal := town.legal_actions():
        town_step(town, legal[-1])
    town.set_out(0)


def _draw_bestiary(game: Any, rng: Random) -> None:
    with TemporaryDirectory() as folder:
        shell = Shell(Path(folder), load_scheme)
        scene = _bestiary(shell, game)
        scene.handle(Key("end"))
        for _ in range(OWN_ROWS):
            shell.terminal_appearance = rng.choice(LOOKS)
            scene.draw(canvas := Canvas(80, 24))
            check_picture(canvas)
            scene.handle(Key("up"))


def _bestiary(shell: Shell, game: Any) -> Scene:
    if game.setup.game == "tactics":
        return tactics_bestiary.Bestiary(shell, game.field.quest, game.party)
    tables, content = game.world.level.tables, game.setup.content
    if game.setup.game == "crystal":
        return crystal_bestiary.BestiaryScene(shell, frozenset(tables.kinds), content)
    facts = frozenset((name, fact) for name in tables.creatures for fact in (MET, *TYPES))
    return dungeon_bestiary.BestiaryScene(shell, facts, content)


def summary(tally: TrialCounts) -> list[str]:
    rows = Counter({name[1:-1]: n for name, n in tally.counts.items() if name[0] == "("})
    steps = Counter({name: n for name, n in tally.counts.items() if name in STEPS})
    return [f"rows {format_counts(rows)}", f"steps in {format_counts(steps)}"]


FUZZER = Fuzzer("tables", "packs", 20, cases, summary)

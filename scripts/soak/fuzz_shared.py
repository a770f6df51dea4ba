"""Fuzzes what players share on a server: runs for the boards, shelf entries and a party's moves."""

import base64
import json
import zlib
from importlib import import_module
from random import Random
from typing import Any

import textquest
from textquest.core import replay
from textquest.core.errors import IllegalAction
from textquest.core.game import Json
from textquest.core.shared_game import Move
from textquest.games import LISTINGS, kit_of_pack, load_kit
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.rules.town import Town
from textquest.games.tactics.together.shared_quest import SharedQuest
from textquest.packs.checks import check_pack
from textquest.playback import play_to_end
from textquest.remote.boards.records import StoredReplay
from textquest.remote.protocol import Refused
from textquest.remote.server.hub import FAILED
from textquest.remote.shelf.client import install_entry
from textquest.remote.shelf.records import ShelfEntry
from textquest.replays import make_replay, start_run
from textquest.store.built_in_content import read_built_in

from .fuzz_rules import any_verb
from .mutations import mutated, mutated_csv, mutated_text, mutated_toml
from .trial_server import require_plain_text, running_server
from .trials import TrialCounts, require

RUNS, ENTRIES, MOVES = 10, 6, 150  # Each trial tries this many.
PLAYERS = ("ann", "bob", "cat")


def runs(rng: Random, tally: TrialCounts) -> None:
    """Submit damaged wins. Each is refused with its reason, or has a replay that plays."""
    support, game = import_module("tests.remote.runs"), rng.choice([*LISTINGS])
    level = load_kit(game).level_ids()[0]
    win = replay.loads(*read_built_in(game, "solutions", f"{level}.replay")).on_installed_content()
    sound = support.played(win.setup, win.actions())
    fields = json.loads(zlib.decompress(base64.b64decode(sound.log)))
    with running_server() as server:
        link = server.link("ann")
        for _ in range(RUNS):
            changed = mutated(fields, rng)
            log = base64.b64encode(zlib.compress(json.dumps(changed).encode())).decode()
            link.do("boards.submit", sound._replace(log=log))
            support.all_checked(server)
            link.do("ping")
            for _, values in link.take_pushed():
                require_plain_text(values, "a run")
                require(
                    "could not be checked" not in str(values), "a run crashed the check", changed
                )
            tally.done += 1
        for (entry,) in server.run(server.hub.database.execute("SELECT entry FROM replays")):
            stored = link.ask(StoredReplay, "boards.replay", entry).whole()
            play_to_end(start_run(load_kit(game), "the replay", stored), stored)
            tally.counts["runs entered"] += 1


def shelf_entries(rng: Random, tally: TrialCounts) -> None:
    """Publish damaged packs. Each is refused with its reason, or another player can install it."""
    packs, game = import_module("tests.packs.small_packs"), rng.choice([*LISTINGS])
    wait = import_module("tests.remote.loopback_server").eventually
    with running_server() as server:
        folder = packs.make_pack(server.folder / "pack", game, ["one"], own=True)
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        sound = {str(path.relative_to(folder)): path.read_text() for path in files}
        win = make_replay(packs.win(textquest.new_game(pack=folder))).on_installed_content()
        sound["solutions/one.replay"] = replay.dumps(win)
        author, other = server.link("ann"), server.player("bob")

        def outcomes() -> list[Any]:
            author.do("ping")
            return [values for name, values in author.take_pushed() if name == "shelf.checked"]

        for _ in range(ENTRIES):
            texts, name = dict(sound), rng.choice([*sound])
            mutate = mutated_csv if name.endswith(".csv") else mutated_toml
            texts[name] = mutate(texts[name].encode(), rng).decode(errors="replace")
            if rng.random() < 0.2:
                texts[mutated_text(name, rng)] = texts.pop(name)
            tally.done += 1
            try:
                author.do("shelf.publish", game, "pack", texts)
                entry, refusal = wait(outcomes, "checked")[0]
            except Refused as error:
                entry, refusal = None, str(error)
            require(refusal != FAILED, "a pack crashed the check", *server.tracebacks)
            require_plain_text([entry, refusal], "the shelf")
            tally.counts["entries published" if entry else "entries refused"] += 1
            if entry:
                pack = install_entry(other.shell, ShelfEntry(*entry))
                check_pack(kit_of_pack(pack), pack)


def shared_party(rng: Random, tally: TrialCounts) -> None:
    """Make random moves. A refused one changes nothing, and a stored game plays on alike."""
    level, party = (
        rng.choice(quests.quest_ids()),
        parties.built_in_party(rng.choice(parties.party_ids())),
    )
    game = SharedQuest(
        {"progress": progress_data(Progress(level, quests.campaign_quest(level), party))}
    )
    for player in PLAYERS[:2]:
        game.apply(Move(player, "join", [player]))
    data = _stored(game)
    for _ in range(MOVES):
        move = _random_move(game, rng)
        tally.done += 1
        try:
            game.apply(move)
        except IllegalAction:
            tally.counts["moves refused"] += 1
            require(_stored(game) == data, "a refused move changed the game", move)
            continue
        tally.counts["moves made"] += 1
        if not game.seats:
            return
        before, data = data, _stored(game)
        require({*game.owners} <= {*game.seats}, "a hero has no player", move)
        require(len(game.owners) == len(game.hero_names()), "a player has a missing hero", move)
        if move.verb != "undo" and rng.random() < 0.3:  # A stored game has no history to undo.
            (copy := SharedQuest(before)).apply(move)
            require(_stored(copy) == data, "a stored game played on differently", move)


def _stored(game: SharedQuest) -> Json:
    data: Json = json.loads(json.dumps(game.data()))
    return data


def _random_move(game: SharedQuest, rng: Random) -> Move:
    if game.undoable:
        verb, legal = "order", game.undoable.battle.legal_actions()
    else:
        town = Town(game.party, table_loader.items(), recruits=table_loader.heroes())
        verb, legal = "shop", town.legal_actions()
    player = rng.choice(PLAYERS)
    seating = rng.choice(("join", "arrive", "arrive", "rename", "away", "quit", "open"))
    commands = [any_verb(legal or ["end"], rng) for _ in range(rng.choice((1, 1, 1, 2)))]
    moves = {
        (verb, *commands): 20,
        (verb, mutated_text(commands[0], rng)): 2,
        ("undo",): 4,
        (rng.choice(("ready", "ready", "ready", "unready")),): 6,
        ("quest", rng.choice(quests.quest_ids())): 1,
        ("hand", str(rng.randrange(7)), rng.choice(PLAYERS)): 2,
        (seating, player): 3,
    }
    name, *arguments = rng.choices([*moves], [*moves.values()])[0]
    return Move(player, name, arguments, rng.getrandbits(32))

"""The boards: what is entered on them, what is kept off, and what an entry opens."""

import shutil

import pytest
from attrs import evolve

from tests.games.dungeon.player import TITLE
from tests.games.dungeon.scenes import solution as dungeon_solution
from tests.remote.admin_commands import admin, admin_error
from tests.remote.runs import WIN, all_checked, play, played, quick_server, submit
from tests.support.commands import ROOT
from tests.support.player import write_level
from textquest.core.errors import BadRequest
from textquest.core.game import Content, Setup
from textquest.core.pack import PackFiles, parse_pack
from textquest.core.text import exact_time
from textquest.games import load_frontend, load_kit
from textquest.games.tactics.files.parties import party_data
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.files.solutions import solution as quest_solution
from textquest.games.tactics.screens.town import open_progress
from textquest.play.board_rules import Board
from textquest.play.realtime_session import SessionNotes
from textquest.play.run_log import RunLog
from textquest.remote.boards import tables
from textquest.remote.boards.records import Page, StoredReplay
from textquest.remote.boards.screens import open_pack_boards
from textquest.remote.boards.service import BoardsService, today
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused
from textquest.remote.races.records import Course
from textquest.store.slots import claim_free_slot

CRYSTAL, DUNGEON, TACTICS = map(load_kit, ("crystal", "dungeon", "tactics"))
TIME = exact_time(WIN.steps)
ENDLESS = Setup("dungeon", "endless", 7)
UNSEEN, SEEDED = (Board("dungeon", "", mode) for mode in ("Endless", "Seeded"))
OLD_BOARD = ROOT / "saves" / "formats" / "v1" / "server" / "scores.sqlite"


@pytest.fixture
def hub(tmp_path):
    with quick_server(tmp_path) as running:
        yield running


def ranking(link, board):
    return [(x.name, *x.figures) for x in link.ask(Page, "boards.page", board, 0).entries]


def corridor_pack(folder, length):
    manifest = 'format = 1\ngame = "crystal"\ntitle = "Hall"\nid = "shelf a"\nlevels = ["a.toml"]'
    files = {"pack.toml": manifest, "a.toml": write_level(folder, length).read_text()}
    return files, parse_pack(PackFiles("", files))


def walk(pack, pause=0):
    """Return the submission of a walk to the end of a corridor."""
    game, entries = CRYSTAL.begin(setup := Setup("crystal", "a", content=Content.of(pack))), []
    while game.status == "playing":
        entries.append("wait" if len(entries) < pause else "right")
        game.step(entries[-1])
    return played(setup, entries)


def on_the_shelf(server, files):
    async def find_pack(game, pack):
        return files if pack == "shelf a" else None

    server.hub.service(BoardsService).find_pack = find_pack


def test_a_level_won_across_two_visits_is_entered_and_opens_as_a_replay_and_a_ghost(hub):
    ann, actions = hub.player("ann"), list(WIN.actions())
    slot = claim_free_slot(ann.shell.folder, "crystal")
    load_frontend("crystal").open_in_slot(ann.shell, CRYSTAL.begin(WIN.setup), slot, SessionNotes())
    play(ann, actions[:100])
    ann.drop()
    (ann := hub.player("ann")).choose("Continue")
    ann.shell.pop()  # A key would let a tick pass.
    play(ann, actions[100:])
    ann.sees("You are 1st of 1 on the board")

    (bob := hub.player("bob")).choose("Scores", "Crystal")
    assert bob.sees(f"{TIME}  ann")
    bob.press("enter")
    assert bob.selected()[0].split() == ["1", "ann", TIME, "0", f"{ann.game.score:,}"]
    bob.press("right")
    assert bob.sees("Hard (2 of 4)") and bob.sees("Nobody is on this board")
    bob.press("left", "enter", "enter", "end")
    assert bob.sees(f"tick {WIN.steps}")
    bob.press("esc", "enter")
    bob.choose("Race this ghost")
    bob.sees("Starts in 3")
    bob.skip(3.5)
    bob.skip(1)
    assert bob.text.count("♙") == 2 and "♙ ann" in bob.text  # One is in the list of rivals.


@pytest.mark.parametrize(
    ("setup", "entries", "claims", "reason"),
    [
        (WIN.setup, ["right"], {}, "was not won"),
        (WIN.setup, ["right"], {"digest": WIN.digest}, "plays out differently"),
        (WIN.setup, [], {"log": "nonsense"}, "garbled"),
        (WIN.setup, [], {"log": RunLog(WIN.setup, ["fly"]).pack()}, "plays out differently"),
        (WIN.setup, [], {"log": RunLog(WIN.setup, ["next_level"]).pack()}, "beyond one level"),
        (WIN.setup, [], {"log": RunLog(Setup("", "../x.toml")).pack()}, "unknown level"),
        (WIN.setup, [], {"game": "chess"}, "unknown game"),
        (ENDLESS._replace(carry={"score": 10**6}), ["wait"], {}, "did not begin as a new game"),
        (Setup("dungeon", "1"), ["wait"], {}, "not finished"),
    ],
)
def test_a_run_that_its_inputs_do_not_bear_out_is_kept_off(hub, setup, entries, claims, reason):
    assert reason in submit(hub, hub.link("eve"), played(setup, entries, **claims))
    assert not hub.run(hub.hub.database.execute("SELECT 1 FROM entries"))


def test_only_the_first_daily_run_that_is_begun_is_scored_and_its_seed_can_be_played(hub):
    ann, daily = hub.player("ann"), Board("dungeon", "", "Daily", today())
    for notice, ticks in (("your one scored try", 40), ("had today's scored try", 90)):
        ann.choose("Scores", "The daily run")
        ann.press("enter")
        ann.sees(notice)
        play(ann, ["wait"] * (ticks - ann.game.tick))
        (session := ann.shell.stack[-1].session).end_endless_run()
        ann.sees("You are 1st")
        ann.drop()
        ann = hub.player("ann")
    assert [row[3] for row in ranking(ann.link, daily) + ranking(ann.link, SEEDED)] == [40, 90]

    ann.choose("Scores", "Chosen seeds")
    ann.press("enter")
    ann.choose("Play this seed")
    assert ann.game.setup.seed == session.game.setup.seed and not ann.game.inventory.daily


def test_a_daily_try_can_be_played_on_but_not_played_again_and_past_days_are_not_scored(hub):
    eve, daily = hub.link("eve"), Board("dungeon", "", "Daily", today())
    setup = DUNGEON.endless_setup(ENDLESS, None, "")
    eve.do("boards.begin daily", today(), "a")
    eve.do("boards.begin daily", "2026-01-31", "b")
    submit(hub, eve, played(setup, ["wait"] * 5, run_id="a"))
    assert "earlier run stays" in submit(hub, eve, played(setup, ["wait"] * 9, run_id="a"))
    assert not ranking(eve, SEEDED)
    submit(hub, eve, played(setup, ["wait"] * 3, run_id="a"))
    submit(hub, eve, played(DUNGEON.endless_setup(ENDLESS, None, "2026-01-31"), [], run_id="b"))
    assert eve.ask(list[Board], "boards.list", "dungeon", "", "Daily") == [daily]
    assert [row[3] for row in ranking(eve, daily) + ranking(eve, SEEDED)] == [5, 0]


def test_todays_caverns_are_withheld_until_ones_own_try_is_over_and_a_guest_has_no_try(hub):
    setup, daily = DUNGEON.endless_setup(ENDLESS, None, ""), Board("dungeon", "", "Daily", today())
    guest, bob = hub.link("gus", guest=True), hub.player("bob")
    guest.do("boards.begin daily", today(), "a")
    submit(hub, guest, played(setup, ["wait"], run_id="a"))
    assert not ranking(guest, daily)
    [entry] = guest.ask(Page, "boards.page", SEEDED, 0).entries
    bob.choose("Scores", "Chosen seeds")
    bob.press("enter")
    assert bob.sees("once your own scored try") and bob.sees("Play today's run")
    assert "Watch the replay" not in bob.text
    with pytest.raises(BadRequest, match="today's seed"):
        Course("dungeon", "endless", depths=1, seed=entry.seed).checked()
    bob.link.do("boards.begin daily", today(), "b")
    with pytest.raises(Refused, match="scored try is over"):
        bob.link.ask(StoredReplay, "boards.replay", entry.id)
    submit(hub, bob.link, played(setup, ["wait"], run_id="b"))
    assert bob.link.ask(StoredReplay, "boards.replay", entry.id).whole().steps == 1


def test_a_campaign_that_is_finished_from_a_password_is_ranked_by_its_score(hub):
    last, ann = dungeon_solution("12.replay"), hub.link("ann")
    submit(hub, ann, played(last.setup, last.actions()))
    [(_, score, depth, ticks)] = ranking(ann, Board("dungeon", "", "Campaign"))
    assert (depth, ticks) == (12, last.steps)
    assert hub.hub.presence.feed[0].text == f"slew Serpentile, with {score:,} points"


def test_a_quest_is_ranked_by_turns_even_if_it_was_saved_half_way(hub):
    win = quest_solution(level := TACTICS.level_ids()[0])
    commands, ann = list(win.actions()), hub.player("ann")
    slot = claim_free_slot(ann.shell.folder, "tactics")
    open_progress(ann.shell, Progress.of(TACTICS.begin(win.setup)), slot)
    for number, order in enumerate(commands):
        if number == 3:
            ann.drop()
            (ann := hub.player("ann")).choose("Continue")
        scene = ann.shell.stack[-1]
        scene.controller.play(order)
    scene.session.end_battle(battle := scene.controller.undoable.battle)
    ann.sees("You are 1st")
    [board] = ann.link.ask(list[Board], "boards.list", "tactics", "", level)
    party = battle.starting_party
    assert ranking(ann.link, board) == [("ann", battle.field.turn, party.worth, len(commands))]

    rich = win.setup._replace(carry={"party": party_data(evolve(party, gold=99_999))})
    assert "1st of 1" in submit(hub, bob := hub.link("bob"), played(rich, commands))
    assert bob.ask(list[Board], "boards.list", "tactics", "", level)[0].division == "rich parties"


def test_a_shelf_pack_keeps_each_players_best_and_starts_afresh_when_it_changes(hub, tmp_path):
    files, pack = corridor_pack(tmp_path, 5)
    on_the_shelf(hub, files)
    ann, guest = hub.player("ann"), hub.link("ann", guest=True)
    assert "1st of 1" in submit(hub, guest, walk(pack, pause=3))
    assert "2nd of 2" in submit(hub, ann.link, walk(pack, pause=5))
    assert "earlier run stays 2nd" in submit(hub, ann.link, walk(pack, pause=9))
    assert "1st of 1" in submit(hub, ann.link, walk(pack)._replace(assisted=True))
    assert "You are 1st of 2" in submit(hub, ann.link, walk(pack, pause=1))
    news = [line.text for line in hub.hub.presence.feed]
    assert [text.endswith("a record!") for text in news] == [True, False, False, False, False]
    assert all(text.startswith("won “Test” (A) in ") for text in news)
    assert "differently" in submit(hub, ann.link, walk(corridor_pack(tmp_path, 2)[1]))
    ann.link.do("boards.submit", walk(pack)._replace(pack="not on the shelf"))
    all_checked(hub)

    open_pack_boards(ann.shell, corridor_pack(tmp_path, 6)[1])
    ann.press("left")
    assert ann.sees("an earlier version") and ann.sees("ann (you)") and ann.sees("ann (guest)")
    ann.press("enter")
    ann.choose("Race this ghost")
    ann.sees("Starts in")
    assert CRYSTAL.level_text(ann.game) == files["a.toml"]

    hub.run(hub.hub.database.run(tables.remove_pack, pack.id))
    for table in ("boards", "entries", "replays", "replay_files"):
        assert not hub.run(hub.hub.database.execute(f"SELECT 1 FROM {table}"))


def test_a_run_that_waits_as_the_server_stops_is_entered_at_the_next_start(tmp_path):
    with quick_server(tmp_path) as server:
        server.hub.worker.run = lambda *_: server._loop.create_future()
        ann = server.link("ann")
        for ticks in range(8):
            ann.do("boards.submit", played(ENDLESS, ["wait"] * (9 - ticks)))
        with pytest.raises(Refused, match="too many runs"):
            ann.do("boards.submit", played(ENDLESS, []))
    with quick_server(tmp_path) as server:
        all_checked(server)
        assert ranking(server.link("bob"), UNSEEN) == [("ann", 0, 1, 2)]


def test_old_rows_stay_beside_new_ones_until_the_host_removes_them(tmp_path):
    (tmp_path / "server").mkdir()
    shutil.copy(OLD_BOARD, tmp_path / "server")
    for _ in range(2):
        with quick_server(tmp_path) as server:
            submit(server, server.link("ann"), played(ENDLESS, ["wait"]))
    with quick_server(tmp_path) as server:
        (bob := server.player("bob")).choose("Scores", "The endless caverns")
        old, new = bob.link.ask(Page, "boards.page", UNSEEN, 0).entries
        assert (old.figures[0], old.has_replay, new.has_replay) == (4250, False, True)
        bob.press("enter")
        assert bob.sees("no replay") and "Watch" not in bob.text and bob.sees("Play this seed")
        listed = admin(tmp_path, "scores", "ANN")
        assert f"{old.id}  {old.day}  ann: dungeon Endless, score 4,250" in listed
        admin(tmp_path, "remove-score", new.id)
        assert admin_error(tmp_path, "remove-score", new.id)
        with pytest.raises(Refused, match="removed"):
            bob.link.ask(StoredReplay, "boards.replay", new.id)


def test_a_damaged_old_leaderboard_is_left_alone_until_it_is_mended(tmp_path, caplog):
    (tmp_path / "server").mkdir()
    for data, rows in ((OLD_BOARD.read_bytes()[:5000], 0), (OLD_BOARD.read_bytes(), 1)):
        (path := tmp_path / "server" / OLD_BOARD.name).write_bytes(data)
        with quick_server(tmp_path) as server:
            assert len(ranking(server.link("ann"), UNSEEN)) == rows
        assert path.read_bytes() == data
    assert caplog.text.count("the score table is damaged") == 1


def test_boards_are_bounded_lose_their_oldest_days_and_show_every_row(hub, monkeypatch):
    monkeypatch.setattr(tables, "BOARD_ROWS", 130)
    monkeypatch.setattr(tables, "DAILY_ROWS", 132)
    ann = hub.player("ann")

    def fill(database):
        for day, count in (("2026-01-30", 5), ("2026-01-31", 140)):
            for score in range(count):
                player = ann.shell.player if score == 20 else Player(str(score), f"p{score}")
                board = Board("dungeon", "", "Daily", day)
                tables.enter(
                    database, tables.NewEntry(board, player, (score, 1, 1), "7", day, ""), None
                )

    hub.run(hub.hub.database.run(fill))
    ann.choose("Scores", "The daily run")
    ann.press("right", "end")
    assert ann.selected()[0].split()[:4] == ["120", "ann", "(you)", "20"]
    ann.press("up", "enter", "end")
    assert ann.selected()[0].split()[:2] == ["130", "p10"]
    ann.press("right")
    assert ann.sees("2026-01-30") and ann.sees("p3") and "p2" not in ann.text


def test_a_players_own_scores_lead_to_everyones(hub):
    (ann := hub.player("ann")).choose(TITLE, "Endless caverns", "Scores", "Everyone's boards")
    assert ann.sees("The daily run")

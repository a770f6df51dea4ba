"""Publishing to the shelf from the editors, and the check of what is sent."""

import re
import shutil

import pytest

from tests.games.tactics.screen_driver import SKIRMISH, quest_text, write_user_file
from tests.remote.runs import play
from tests.remote.shelf_packs import CRYSTAL, corridors
from tests.support.player import KEYS, pasted, write_level
from textquest.core import replay
from textquest.core.pack import MANIFEST, PackFiles, parse_pack
from textquest.games import load_frontend, load_kit
from textquest.input.events import Key
from textquest.play.realtime_session import SessionNotes
from textquest.recorder import RunRecorder
from textquest.remote.protocol import Refused
from textquest.remote.shelf.checking import check_upload
from textquest.store.pack_library import example_packs, open_pack
from textquest.store.slots import claim_free_slot, used_slots


def confirm_publishing(author, answer="Publish it"):
    author.click("Publish to the shelf")
    author.wait_until(lambda: answer in author.text, "the question")
    author.choose(answer)
    author.wait_until(lambda: "Checking" not in author.text, "the check end")
    code = re.search(r"its code is (\w+)", re.sub(r"[\s│]+", " ", author.text))
    return code and code[1]


def test_each_games_editors_publish_what_their_author_has_won(hub):
    ann, bob = hub.player("ann"), hub.player("bob")
    codes = {}

    (folder := ann.shell.folder / "crystal" / "levels").mkdir(parents=True)
    load_frontend("crystal").editors()[0].open_file(ann.shell, write_level(folder, 8))
    ann.press("o")
    ann.click("Publish to the shelf")
    ann.choose("Play it now")
    ann.hold(KEYS["right"], 1)
    ann.skip(3)
    ann.press("o")
    codes["Test"] = confirm_publishing(ann)
    ann.press("enter")
    editor = ann.shell.stack[-1]
    wall = editor.document.maps[0]
    rows = tuple(row[:7] + "#" + row[8:] for row in wall.rows)
    editor.change(editor.document._replace(maps=(wall._replace(rows=rows),)))
    ann.press("o")
    assert not confirm_publishing(ann, "Update it") and ann.sees("no win of it as it now is")
    ann.press("enter", "u", "o")
    assert confirm_publishing(ann, "Update it") == codes["Test"]
    ann.press("enter", "esc")

    load_frontend("dungeon").editors()[0].open_new(ann.shell)
    ann.press("o")
    ann.click("Play from the start")
    session, bot = ann.shell.stack[-1].session, load_kit("dungeon").bots()["expert"](0)
    while session.game.status == "playing":
        session.recorder.step(bot.act(session.game))
    ann.press("esc", "o")
    ann.click("Publish to the shelf")
    ann.send(pasted("cellar"))
    ann.press("enter")
    ann.choose("Publish it")
    ann.sees("is on the shelf")
    ann.press("enter", "esc")

    quest = write_user_file(ann.shell.folder, "quests", "glade.qst", quest_text(SKIRMISH))
    load_frontend("tactics").editors()[0].open_file(ann.shell, quest)
    ann.press("t", "enter")
    battle = ann.shell.stack[-1].controller.undoable.battle
    while battle.status == "playing":
        ann.press("n", "enter")
        ann.skip(5)
    ann.choose("Leave")
    ann.press("o")
    codes["The Glade"] = confirm_publishing(ann)
    ann.press("enter", "esc")

    example = next(iter(example_packs("tactics")))
    shutil.copytree(example, own := ann.shell.folder / "tactics" / "packs" / "post")
    load_frontend("tactics").pack_editor().open_file(ann.shell, own)
    ann.watch(0.1)
    codes["The Winter Post"] = confirm_publishing(ann)

    assert all(codes.values())
    bob.choose("The shelf")
    assert bob.sees("4 in all") and bob.sees("Caverns of Serpentile")
    for title, code in codes.items():
        bob.sees(f"{code}  {title}")
    bob.select(codes["The Glade"])
    for _ in range(2):  # This opens the entry, and plays it.
        bob.tell(Key("pad:a"))
        bob.rest()
    bob.sees("Set out")
    bob.press("esc")
    assert bob.sees("Next: The Glade") and bob.sees(battle.starting_party.name)
    bob.press("esc", "esc", "down", "down")
    bob.press("enter")
    bob.choose("Play")
    bob.hold(KEYS["right"], 1)
    bob.skip(3)
    bob.sees("You are 1st of 1")
    bob.press("esc")
    bob.sees("played by 1")
    bob.choose("Scores")
    assert bob.sees("Test") and bob.sees(" bob ")
    bob.shell.leave(bob.shell.stack[1])
    bob.sees(f"bob won “Test” ({codes['Test']})")
    assert not used_slots(bob.shell.folder, "crystal")
    bob.choose("Continue")
    bob.sees("Next: The Glade")


def test_a_copy_brings_its_win_into_a_pack_and_publishing_asks_for_the_other_wins(hub, tmp_path):
    ann, frontend = hub.player("ann"), load_frontend("crystal")
    (levels := ann.shell.folder / "crystal" / "levels").mkdir(parents=True)
    frontend.editors()[0].open_file(ann.shell, write_level(levels, 8))
    ann.press("o")
    ann.click("Play from the start")
    ann.hold(KEYS["right"], 1)
    ann.skip(3)
    ann.press("esc")

    (folder := ann.shell.folder / "crystal" / "packs" / "halls").mkdir(parents=True)
    for name in (MANIFEST, "l0.toml"):
        (folder / name).write_text(corridors(tmp_path, 5)[name])
    frontend.pack_editor().open_file(ann.shell, folder)
    ann.watch(0.1)
    ann.click("Add a level")
    ann.click("A copy of one of yours…")
    ann.press("enter")
    ann.sees("2 levels, 1 proved")
    ann.click("Publish to the shelf")
    ann.sees("1 level left to win")
    ann.choose("Play it now")
    ann.hold(KEYS["right"], 1)
    ann.skip(3)
    ann.sees("2 levels, 2 proved")
    assert confirm_publishing(ann)


def test_the_check_refuses_what_is_not_won_from_the_start_or_is_past_the_limits(tmp_path):
    def refusal(texts):
        with pytest.raises(Refused) as raised:
            check_upload(lambda: None, texts)
        return str(raised.value)

    good = corridors(tmp_path, 30, 5)
    assert check_upload(lambda: None, good).levels == 2
    assert "no win of l1.toml" in refusal(good | {"l1.toml": good["l0.toml"]})

    pack = parse_pack(PackFiles("", good))
    game = CRYSTAL.new_game("l0", 0, "normal", pack=pack)
    while game.tick < 20:
        game.step("right")
    recorder = RunRecorder(CRYSTAL, game.clone())
    while recorder.game.status == "playing":
        recorder.step("right")
    late = recorder.replay(CRYSTAL.snapshot(game)).on_installed_content()
    assert "no win of l0.toml" in refusal(good | {"solutions/l0.replay": replay.dumps(late)})

    assert "limit is 1 MB" in refusal(good | {"README": "x" * 1_000_000})
    assert "leads outside" in refusal(good | {"../l0.toml": ""})
    assert "control character" in refusal(good | {"a\x1b[2J": ""})
    assert refusal(good | {"l1.toml": "format = 1\nnonsense"}).startswith("l1.toml:2:")


def test_a_win_that_was_resumed_from_a_save_is_proof_enough_for_the_shelf(hub, tmp_path):
    ann = hub.player("ann")
    (folder := ann.shell.folder / "corridors").mkdir()
    for name in (texts := corridors(tmp_path, 8)):
        if name.endswith(".toml"):
            (folder / name).write_text(texts[name])
    game = CRYSTAL.new_game("l0", 0, "normal", pack=open_pack(folder))
    slot = claim_free_slot(ann.shell.folder, "crystal")
    load_frontend("crystal").open_in_slot(ann.shell, game, slot, SessionNotes())
    play(ann, ["right"] * 5)
    ann.drop()
    (ann := hub.player("ann")).choose("Continue", "Resume")
    ann.hold(KEYS["right"], 1)
    ann.drop()
    proof = (folder / "solutions" / "l0.win.replay").read_text()
    assert check_upload(lambda: None, texts | {"solutions/l0.replay": proof}).levels == 1
    assert not replay.loads("", proof).snapshot

"""Party, quest and game files: what they hold, and what is said of bad ones."""

import json
import random
import re

import pytest
from attrs import evolve

from tests.games.tactics.sample_files import PARTY, QUEST
from tests.games.tactics.scenes import hero, item
from tests.support.commands import ROOT, run
from tests.support.samples import SAVED_AS, write
from textquest.core.errors import BadFile, NewerFile, UnknownName
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import file_kinds, parties, quests, saved_games
from textquest.games.tactics.files.snapshot import Progress, progress_data, restore
from textquest.games.tactics.places import read_place
from textquest.games.tactics.quest_checks import warnings
from textquest.games.tactics.rules.party import Party
from textquest.store.save_file import DamagedFile

READERS = {".pty": parties.read_party, ".qst": quests.read_quest, ".gam": saved_games.read_game}


def in_town():
    return Progress("./raid.qst", quests.parse_quest("q", QUEST), parties.parse_party("p", PARTY))


def on_the_field():
    battle = in_town().set_out(seed=(1 << 64) - 1)
    for action in ("unequip 0 oak-band", "end", "move 1 3 0"):
        battle.step(action)
    return Progress.of(battle)


def samples():
    return {".pty": PARTY, ".qst": QUEST, ".gam": saved_games.game_text(in_town())}


def test_a_party_has_presets_and_custom_heroes():
    party = parties.parse_party("p", PARTY)
    arn, zoe = party.heroes
    assert (party.gold, arn) == (600, hero("arn", "wood-spear oak-band", "mjollnir-hammer"))
    assert (zoe.name, zoe.hero_class, zoe.combat.mp) == ("Zoë", "Cook", 300)


def test_a_quest_has_its_marks_lifted_off_the_ground():
    quest = quests.parse_quest("q", QUEST)
    assert quest.terrain.rows == ("..........#", "...,,,....#", "...,,,....#", "~~~~...####")
    assert (quest.portal, quest.goal.cell, quest.goal_text) == ((1, 1), (8, 1), "Find the Urn")
    assert quest.boxes == (((9, 2), (0, item("odins-spear")), ""),)
    slime, _, grub, blob = quest.enemies
    assert slime == (table_loader.enemies()["slime"], (4, 1), "offensive", *[False] * 3, "")
    assert (grub.enemy.combat.hp, grub.enemy.picture, grub.enemy.gold) == (270, "orc-shaman", 100)
    assert (blob.enemy.spell.name, blob.enemy.gold) == ("Shock", blob.enemy.suggested_gold)


def test_a_quest_without_rows_is_played_on_its_background():
    rows = read_place("cave").backgrounds["dense"]
    cells = [
        [x, y] for y, row in enumerate(rows) for x in range(len(row)) if row[x:][:8] == "." * 8
    ]
    text = f'format = 1\nbackground = "Cave"\ndense = true\nportal = {cells[0]}\n'
    quest = quests.parse_quest("q", f'{text}[[enemies]]\npreset = "slime"\nat = {cells[-1]}')
    assert (quest.terrain.rows, quest.goal.kind, quest.reward) == (rows, "all", None)


@pytest.mark.parametrize("text", ['a "b" \\ c\nd', "龍 🐉\n\n'''\ttab", "bell\x07\ndel\x7f\nend"])
def test_what_is_written_reads_back_the_same(tmp_path, text):
    _, quest, party, *_ = in_town()
    quest, party = evolve(quest, story=text), evolve(party, name=text)
    parties.write_party(tmp_path / "a.pty", party)
    (tmp_path / "a.qst").write_text(file_kinds.document_text(quests.quest_data(quest)), "utf-8")
    (tmp_path / "a.gam").write_text(
        saved_games.game_text(Progress("./a.qst", quest, party)), encoding="utf-8"
    )
    assert parties.read_party(tmp_path / "a.pty") == party
    assert quests.read_quest(tmp_path / "a.qst") == quest
    assert saved_games.read_game(tmp_path / "a.gam") == Progress("./a.qst", quest, party)


def test_a_game_on_the_field_goes_on_where_it_was(tmp_path):
    saved = on_the_field()
    (tmp_path / "a.gam").write_text(saved_games.game_text(saved), encoding="utf-8")
    loaded = saved_games.read_game(tmp_path / "a.gam")
    assert (loaded.battle.digest(), loaded.party) == (saved.battle.digest(), saved.party)
    assert loaded.summary == "Zoë's Own: Café Raid, turn 2"


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, suffix, way):
    text, read = samples()[suffix], READERS[suffix]
    (other := tmp_path / f"other{suffix}").write_bytes(SAVED_AS[way](text))
    assert read(other) == read(write(tmp_path / f"plain{suffix}", text))


@pytest.mark.parametrize(
    ("source", "old", "new", "line", "problem"),
    [
        (PARTY, '"Arn"', '"Arnn"', 4, "did you mean 'Arn'"),
        (PARTY, "Oak Band", "Buckler", 5, "no hand free"),
        (PARTY, "Oak Band", "Club", 5, "can't be worn along with Wood Spear"),
        (PARTY, "Oak Band", "Wizard Hat", 5, "needs Mana 80"),
        (PARTY, "Oak Band", "Mend", 5, "belongs in 'pack'"),
        (PARTY, "Oak Band", "Oak Bnad", 5, "did you mean 'Oak Band'"),
        (PARTY, "Oak Band", "", 5, "unknown thing ''"),
        (PARTY, "pack = [", "pack = [" + '"Hood", ' * 10, 6, "13 things; the limit is 12"),
        (PARTY, "mana = 100", "mana = 101", 18, "expected 1 to 100"),
        (PARTY, "agility = 50", "agility = 51", 13, "add up to 401"),
        (PARTY, "format = 1", "format = 1\ngold = 1000000", 2, "0 to 999,999"),
        (PARTY, "mana = 100", "mana = 100" + '\n[[heroes]]\npreset = "Ir"' * 5, 3, "1 to 6"),
        (QUEST, "forest", "forrest", 3, "did you mean 'forest'"),
        (QUEST, ".@.", "...", 4, "the portal is missing"),
        (QUEST, "~~~~s", "~~@~s", 8, "placed twice"),
        (QUEST, "~~~~s", "~~~~S", 8, "did you mean 's'"),
        (QUEST, "~~~~s", "\ts", 8, "a tab"),
        (QUEST, "[6, 3]", "[0, 3]", 24, "on '~'"),
        (QUEST, "[6, 3]", "[60, 3]", 24, "off the map"),
        (QUEST, "[6, 3]", "[1, 1]", 24, "where the portal already is"),
        (QUEST, "[6, 3]", '["6", 3]', 24, "not a cell"),
        (QUEST, 'mark = "b"', 'mark = "s"', 18, "already in use"),
        (QUEST, 'mark = "b"', 'mark = "o"', 18, "not o"),
        (QUEST, ".b.", "...", 18, "not drawn"),
        (QUEST, "endurance = 90", "endurance = 251", 21, "1 to 250"),
        (QUEST, '"defensive"', '"defensiv"', 22, "did you mean 'defensive'"),
        (QUEST, '"Shock"', '"Mendd"', 32, "unknown spell"),
        (QUEST, 'preset = "Slime"', 'preset = "Slime"\nboss = true', 17, "a second boss"),
        (QUEST, "[goal]", '[goal]\nkind = "boss"', 11, "no enemy has boss"),
        (QUEST, "[goal]", '[goal]\nkind = "all"', 11, "there is a thing to find"),
        (QUEST, "gold = 200", "", 12, "holds nothing"),
        (QUEST, "~~~~s..", "s" * 60, 14, "limit of 50 enemies"),
        (QUEST, "~~~~s..", "~~~~s.." + "1" * 50, 33, "limit of 50 boxes"),
        (QUEST, "..........#\n.@.,s,..*.#\n...", "###.......#\n.@#,s,..*.#\n###", 4, "room for 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(source, old, new, line, problem):
    parse = parties.parse_party if source is PARTY else quests.parse_quest
    with pytest.raises(BadFile, match=problem) as caught:
        parse("file", source.replace(old, new))
    assert caught.value.line == line


@pytest.mark.parametrize("suffix", READERS)
def test_a_file_from_elsewhere_is_called_what_it_is(tmp_path, suffix):
    path, read = tmp_path / f"a{suffix}", READERS[suffix]
    noise = random.Random(1).randbytes(900)
    for data in (
        noise,
        noise.replace(b"\0", b"x"),
        b"\x06\0\0\0A\0r\0n\0" * 40,
        b"\xff\xfe" + noise,
    ):
        path.write_bytes(data)
        with pytest.raises(BadFile, match="from another program"):
            read(path)
    with pytest.raises(BadFile, match="empty"):
        read(write(path, ""))
    with pytest.raises(NewerFile):
        read(write(path, re.sub(r"format = \d", "format = 3", samples()[suffix])))
    for other in set(READERS) - {suffix}:
        with pytest.raises(BadFile, match=r"this is a (party|quest|saved game); expected a"):
            read(write(path, samples()[other]))


def test_a_saved_game_that_is_changed_or_cut_short_is_damaged(tmp_path):
    text = saved_games.game_text(on_the_field())
    cuts = (text[:length] for length in range(25, len(text) - 3, 97))
    for damaged in (text.replace("gold = 600", "gold = 900"), *cuts):
        with pytest.raises(DamagedFile, match="damaged"):
            saved_games.read_game(write(tmp_path / "a.gam", damaged))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("units", []),
        ("units", [[0, 0, 1, 0]] * 6),
        ("units", [[n, 0, -1, 0] for n in range(6)]),
        ("units", [[n, 99, 1, 0] for n in range(6)]),
        ("dice", "loaded"),
        ("phase", "dancing"),
        ("party", {"name": "Fewer", "heroes": [{"preset": "Ir"}]}),
        ("turn", None),
    ],
)
def test_an_impossible_snapshot_is_refused(key, value):
    data = progress_data(on_the_field())
    data["field"][key] = value
    with pytest.raises(BadFile, match="the stored game is damaged"):
        restore("a save", data)


def test_a_saved_game_of_nothing_but_blank_lines_is_refused(tmp_path):
    """With this many, a search for the checksum in quadratic time would never end."""
    with pytest.raises(BadFile, match="'checksum' is missing"):
        saved_games.read_game(write(tmp_path / "a.gam", "format = 1" + "\n" * 200_000))


def test_included_files_are_never_overwritten():
    with pytest.raises(BadFile, match="never overwritten"):
        parties.write_party(ROOT / "saves/parties/War_UN.pty", parties.built_in_party("War_UN"))


def test_a_party_is_found_by_name_or_file(tmp_path):
    assert parties.find_party("war_un") == parties.find_party("WAR_UN.PTY")
    assert parties.find_party(str(write(tmp_path / "mine", PARTY))).name == "Zoë's Own"
    with pytest.raises(UnknownName, match="did you mean 'War_UN'"):
        parties.find_party("war_um")
    with pytest.raises(BadFile, match="could not be read"):
        parties.find_party("nowhere.pty")


def test_check_knows_each_kind_by_suffix_or_contents(tmp_path):
    paths = [write(tmp_path / f"A{suffix.upper()}", text) for suffix, text in samples().items()]
    paths.append(write(tmp_path / "party.toml", 'game = "tactics"\n' + PARTY))
    (foreign := tmp_path / "old.qst").write_bytes(bytes(range(256)))
    result = run("check", "--json", *paths, foreign)
    *good, bad = json.loads(result.stdout)
    assert [each["kind"] for each in good] == ["party", "quest", "saved game", "party"]
    assert "from another program" in bad["error"]
    assert result.exit_code == 1


def test_warnings_name_what_cannot_be_reached_hurt_moved_or_cast():
    walled = QUEST.replace("..*.#", ".#*##").replace("......#\n", "....###\n").replace(".1", "#1")
    changes = 'preset = "Slime"\ndefense = 200\nagility = 5\nspell = "Void"'
    quest = quests.parse_quest("q", walled.replace('preset = "Slime"', changes))
    assert warnings(quest, Party("Ann", 0, (hero(),)))[:5] == [
        "the Urn at [8, 1] can't be reached",
        "the box at [9, 2] can't be reached",
        "Slime at [4, 1] can't be hurt by this party",
        "Slime at [4, 1] can't move",
        "Slime at [4, 1] lacks the Intelligence or Mana for Void",
    ]
    assert warnings(*in_town()[1:3]) == []


def test_a_new_adventure_does_not_come_before_the_first_ones():
    assert list(quests.adventures())[:4] == ["farina", "garth", "pro", "strang"]


def test_a_saved_game_outlives_weaker_enemies_and_heroes_in_the_tables(monkeypatch):
    data = progress_data(Progress.of(in_town().set_out(seed=1)))
    for table, name in ((table_loader.enemies(), "slime"), (table_loader.heroes(), "arn")):
        frail = evolve(table[name], stats=table[name].stats._replace(endurance=1))
        monkeypatch.setitem(table, name, frail)
    field, then = restore("save", data).battle.field, data["field"]["units"]
    assert field.heroes[0].hp == field.heroes[0].combat.hp < then[0][2]
    assert field.enemies[0].hp == then[2][2] > 3

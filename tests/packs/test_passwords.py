"""The passwords of packs."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textquest
from tests.packs.small_packs import GAMES, NAMES, in_saves, install, level_text, make_pack, win
from textquest.core import password as codec
from textquest.core.errors import BadPassword
from textquest.core.game import Content, Setup
from textquest.games import find_pack, load_kit, read_password
from textquest.games.tactics.files import parties
from textquest.games.tactics.rules.party import MAX_GOLD

OWN_WEAPONS = [f"Ladle {number}" for number in range(30)]
CARRIES = {
    "crystal": st.sampled_from([{}, {"plus": 1}]),
    "dungeon": st.fixed_dictionaries(
        {
            "hearts": st.integers(1, 20),
            "pieces": st.integers(0, 3),
            "gear": st.sets(st.sampled_from(["Shield", *OWN_WEAPONS])).map(
                lambda x: ["Dagger", *x]
            ),
        }
    ),
    "tactics": st.builds(
        lambda name, gold: {
            "party": parties.party_data(parties.built_in_party(name)) | {"gold": gold}
        },
        st.sampled_from([name for name in parties.party_ids() if name.endswith("_UN")]),
        st.integers(0, MAX_GOLD),
    ),
}


@pytest.fixture(scope="module")
def long_packs(tmp_path_factory):
    names, packs = [f"n{number}" for number in range(100)], {}
    for game in GAMES:
        folder = make_pack(tmp_path_factory.mktemp(game), game, names)
        if game == "dungeon":
            rows = "".join(f"{name},Longsword,{name}\n" for name in OWN_WEAPONS)
            (folder / "tables" / "weapons.csv").write_text(f"name,like,family\n{rows}")
        packs[game] = find_pack(folder)
    return packs


def draw_setup(data, packs, game):
    pack = replace(packs[game], id=data.draw(st.text(max_size=12)))
    level = data.draw(st.sampled_from(list(pack.levels)))
    difficulty = data.draw(st.sampled_from(load_kit(game).difficulties))
    return Setup(game, level, 0, difficulty, data.draw(CARRIES[game]), Content.of(pack))


def decodes(text):
    try:
        codec.decode(text)
    except BadPassword:
        return False
    return True


def typos(text):
    for at, character in enumerate(text):
        yield from (text[:at] + x + text[at + 1 :] for x in codec.ALPHABET if x != character)
        if text[at + 1 : at + 2] not in ("", character):
            yield text[:at] + text[at + 1] + character + text[at + 2 :]
        yield text[:at] + text[at + 1 :]
        yield text[:at] + character + text[at:]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_a_password_round_trips_and_every_single_typo_and_swap_is_refused(long_packs, game, data):
    setup = draw_setup(data, long_packs, game)
    text = load_kit(game).password(setup)
    read = read_password(f"Next password: {text.lower()} (level 2)", setup.pack)
    assert read._replace(carry={}) == setup._replace(carry={})
    assert load_kit(game).password(read) == text
    assert {*read.carry.get("gear", ())} == {*setup.carry.get("gear", ())}
    assert list(filter(decodes, typos(codec.normalise(text)))) == [] and decodes(text)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(data=st.data())
def test_a_password_never_opens_another_pack(long_packs, game, data):
    setup, kit = draw_setup(data, long_packs, game), load_kit(game)
    fields, own = codec.decode(kit.password(setup)), setup.pack
    ids = [own.id + "s", own.id[:-1], own.id[::-1], *(f"{own.id} {n}" for n in range(50))]
    others = [replace(own, id=each) for each in ids if each != own.id]
    others += [replace(long_packs[name], id=own.id) for name in GAMES if name != game]
    assert kit.read_password(fields, lambda: others) is None
    assert kit.read_password(fields, lambda: [*others, own]).pack is own


def test_two_packs_with_one_number_are_never_both_installed(tmp_path, saves):
    pack, seen = find_pack(make_pack(tmp_path / "first")), {}
    ids = (f"{number * 0x9E3779B97F4A7C15 % 2**64:x}" for number in range(10**6))
    second = next(
        each for each in ids if seen.setdefault(replace(pack, id=each).number, each) != each
    )
    install(
        saves, make_pack(tmp_path / "first", more=f'id = "{seen[replace(pack, id=second).number]}"')
    )
    result = in_saves(saves, "install", make_pack(tmp_path / "second", more=f'id = "{second}"'))
    assert result.exit_code == 1 and "give it another 'id'" in result.stderr
    in_saves(saves, "uninstall", "first")
    (tmp_path / "first").rename(saves / "dungeon/packs/first")  # It is now the player's own.
    assert "give it another 'id'" in in_saves(saves, "install", tmp_path / "second").stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_password_works_in_another_folder_and_survives_an_update(tmp_path, saves, game):
    folder = make_pack(tmp_path / "cellars", game, own=True)
    won = win(textquest.new_game(pack=folder)).game
    text = load_kit(game).password(load_kit(game).next_setup(won))
    missing = in_saves(saves, "password", text)
    assert missing.exit_code == 1
    assert "a pack for" in missing.stderr and "isn't installed" in missing.stderr
    make_pack(folder, game, [*NAMES, "four"], own=True)
    next(folder.glob("two.*")).write_text(level_text(game, "mended", own=True))
    install(saves, folder)
    facts = json.loads(in_saves(saves, "password", text, "--json").stdout)
    assert (facts["pack"], facts["level"], facts["title"]) == (
        "Three Cellars",
        "two",
        "Cellar Mended",
    )
    assert game != "dungeon" or "Ladle" in textquest.new_game(password=text).observe()["inventory"]
    install(saves, make_pack(folder, game, ["one"], own=True))
    assert "level 2 of “Three Cellars”; install a newer" in in_saves(saves, "password", text).stderr


def test_a_password_given_with_another_pack_is_refused(tmp_path, saves):
    install(saves, make_pack(tmp_path / "cellars"))
    text = load_kit("dungeon").password(textquest.new_game(pack="cellars").setup)
    with pytest.raises(BadPassword, match="is for “Three Cellars”, and not for “Attics”"):
        textquest.new_game(password=text, pack=make_pack(tmp_path / "attics", title="Attics"))


def test_a_players_own_party_has_no_password_but_a_packs_own_has(tmp_path):
    folder = make_pack(tmp_path / "cellars", "tactics", own=True, more='party = "Own.pty"')
    text = 'format = 1\nname = "Cooks"\ngold = 5\n[[heroes]]\npreset = "Arn"\nworn = ["{}"]'
    (folder / "own.pty").write_text(text.format("Ladle"))
    (tmp_path / "own.pty").write_text(text.format("Dagger"))
    kit = load_kit("tactics")
    assert kit.password(textquest.new_game("tactics", party=tmp_path / "own.pty").setup) is None
    password = kit.password(textquest.new_game(pack=folder).setup)
    party = textquest.new_town("tactics", password=password, pack=folder).party
    assert (party.name, party.gold) == ("Cooks", 75)

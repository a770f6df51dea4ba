"""Passwords as people paste them, and the correction that a refusal offers."""

import json
from itertools import pairwise

import pytest

import textquest
from tests.support.commands import ROOT, run
from textquest.bots.pipe import Pipe
from textquest.core.password import ALPHABET

SHORT, LONG = "TSNR-BV9T", "93AD-T5KQ-PZN7"
FORMS = [
    "{}",
    "Password: {}",
    "PASSWORD:{}",
    "Next password    {}",
    "Guests have no saves: your password is {}\r\n",
    "crystal 1-1 on normal: won after 0:31, with 2,350 points; the next password is {}",
    '{{"status": "won", "password": "{}"}}',
    "textquest play --password {} --no-sound",
    "##  │   Password: {}   │ ~~ 12",
    "| Paused |\n| Password: {} |\n| Resume |",
    "Password: {}\nResume",
    "My password is {}, have fun",
    *('"{}"', "'{}'", "“{}”", "‘{}’", "«{}»", "„{}“", "`{}`", "**{}**", "_{}_", "({})"),
    *("{}.", "{} .", "{}!", "{},", "{}…", "{}。", '"{}".', "Password: “{}.”"),
]


def unlocked(text):
    return textquest.new_game(password=text).setup


def refusal(text):
    with pytest.raises(textquest.TextquestError) as caught:
        unlocked(text)
    return str(caught.value)


@pytest.mark.parametrize("form", FORMS)
def test_the_words_and_marks_around_a_password_do_not_matter(form):
    for password in (SHORT, LONG):
        assert unlocked(form.format(password)) == unlocked(password)


@pytest.mark.parametrize("typed", ["93ad t5kq pzn7", "93AD-T5KQ PZN7", "93adt5kqpzn7."])
def test_a_label_may_come_before_any_spacing(typed):
    assert unlocked(f"Password: {typed}") == unlocked(LONG)


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("ТЅNR-ВV9Т", SHORT),
        ("тѕnr-вv9т", SHORT),
        ("ΤSΝR−ΒV9Τ", SHORT),
        ("9ЗАD-Т5КQ-РZN7", LONG),
        ("Раѕѕwоrd: 93ΑD-Τ5ΚQ-ΡΖΝ7", LONG),
    ],
)
def test_cyrillic_and_greek_look_alikes_read_as_latin(typed, password):
    assert unlocked(typed) == unlocked(password)


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_the_commands_and_the_pipe_take_what_a_command_prints(options):
    solution = ROOT / "levels/crystal/solutions/1-1.replay"
    printed = run("replay", solution, "--verify", *options).stdout
    for words in ([printed], printed.split()):
        assert json.loads(run("password", "--json", "--", *words).stdout)["level"] == "1-2"
    answer = Pipe("crystal", {}).answer(json.dumps({"reset": {"password": printed}}).encode())
    assert answer["observation"]["level"] == "1-2"


@pytest.mark.parametrize("typed", ["93ad tskq pzn7", "93adt5kqp2n7", "Password: 93A0-TSKO-P2N7."])
def test_a_misreading_is_refused_with_the_one_valid_reading(typed):
    assert refusal(typed) == f"that password has a typo; did you mean {LONG}?"
    assert f"did you mean {LONG}?" in run("password", typed).stderr


def test_a_letter_that_no_password_has_may_be_a_misreading_too():
    assert refusal("TSNR-8U9T").endswith(f"did you mean {SHORT}?")


@pytest.mark.parametrize("typed", ["93AD-T5KQ-PZN8", "0000-0000-0000", "Password:", "TSNR-BV9"])
def test_nothing_is_offered_where_no_reading_is_valid(typed):
    assert "did you mean" not in refusal(typed)


def test_nothing_is_offered_where_two_readings_are_valid(monkeypatch):
    monkeypatch.setattr("textquest.core.password.look_alike_readings", lambda _: [SHORT, LONG])
    assert "did you mean" not in refusal("TSNR-BV9X")


@pytest.mark.parametrize("password", [SHORT, LONG])
def test_every_wrong_character_and_swap_is_still_refused_in_a_sentence(password):
    places = [at for at, character in enumerate(password) if character != "-"]
    typos = {password[:at] + c + password[at + 1 :] for at in places for c in ALPHABET + 'U."_ Ж'}
    for first, second in pairwise(places):
        swapped = list(password)
        swapped[first], swapped[second] = password[second], password[first]
        typos.add("".join(swapped))
    for typo in typos - {password}:
        refusal(f'Your password is "{typo}".')


@pytest.mark.parametrize("rest", ["-ABCD", " ABCD", "ABCD", "-.BCD", "-AB D"])
def test_a_long_password_is_never_read_as_the_short_one_that_it_starts_with(rest):
    refusal(f"Password: {SHORT}{rest}")


@pytest.mark.parametrize("wrapping", ["\x1b[200~{}\x1b[201~", "{}"], ids=["pasted", "typed"])
def test_the_box_takes_a_whole_sentence_and_offers_a_reading(player, wrapping):
    player.choose("Enter a password")
    player.send(wrapping.format("Guests have no saves: your password is 93AD-TSKQ-PZN7."))
    player.press("enter")
    assert f"did you mean {LONG}?" in player.text
    player.send("\x15" + wrapping.format("Guests have no saves: your password is ТЅNR-ВV9Т."))
    player.press("enter")
    assert player.game.setup.level == unlocked(SHORT).level

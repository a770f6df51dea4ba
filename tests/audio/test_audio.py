"""The notation, the mixer, and the games' own sounds."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.pitch_detection import pitch_at
from textquest.audio.mixer import EASING, Mixer
from textquest.audio.notation import (
    EFFECT_PEAK,
    MOST_EFFECTS,
    TUNE_PEAK,
    effect_for,
    read_effects,
    read_tune,
)
from textquest.audio.synth import RATE, samples_of
from textquest.core.errors import BadFile
from textquest.games import LISTINGS, load_kit
from textquest.store.built_in_content import read_built_in

GAMES = Path(__file__).parents[2] / "textquest" / "games"
TUNE = """\
format = 1
tempo = 300
beats = 2
form = "a b"
[voices]
lead = { wave = "flute", volume = 60 }
bass = { wave = "horn", volume = 40 }
[parts.a]
lead = '''
A4 - C#5 .
Bb5 - - E6
'''
bass = "A2 - - -"
[parts.b]
lead = "A4>A6 - - -"
"""


def effects_of(game):
    return read_effects(*read_built_in(game, "sound", "effects.toml"))


def tune_of(game):
    return read_tune(*read_built_in(game, "sound", "tune.toml"))


def playing(tune):
    mixer = Mixer(tune)
    mixer.music = True
    return mixer


def test_notes_sound_as_they_are_written():
    samples = playing(read_tune("t", TUNE)).take(2 * RATE)
    heard = [pitch_at(samples, step / 10 + 0.03) for step in (0, 1, 2, 4, 5, 6, 7)]
    assert heard == ["A4", "A4", "C#5", "A#5", "A#5", "A#5", "E6"]
    assert pitch_at(samples, 0.4, "E2", "G3", span=0.3) == "A2", "the short voice repeats"
    assert pitch_at(samples, 0.99, span=0.02) == "A5", "half way up the slide"


def test_a_tune_loops_without_a_seam_whatever_the_size_of_the_blocks():
    tune = read_tune("t", TUNE)
    once, mixer = playing(tune).take(tune.length).tolist(), playing(tune)
    twice = [sample for _ in range(110) for sample in mixer.take(509)]
    assert twice[: 2 * tune.length] == once * 2


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Bb5", "H5", "t:11: 'H5' is not a step; expected a note such as"),
        ("Bb5 - - E6", "Bb5 - E6", "t:11: the bar 'Bb5 - E6' has 3 steps; expected 4"),
        ("A2 - - -", "A2 - - - | . . . . | . . . .", "t:9: 2 bars can't repeat to fill 3"),
        ("A2 - - -", "", "t:13: 'parts.a.bass' is empty"),
        ('"a b"', '"a c"', "t:4: unknown part 'c'"),
        ('"a b"', '""', "t:4: there are no notes"),
        ("volume = 40", "volume = 41", "t:5: the volumes would clip"),
        ('"horn"', '"hron"', "t:7: unknown wave 'hron'; did you mean 'horn'?"),
        ('bass = "', 'base = "', "t:13: unknown key 'base'; did you mean 'bass'?"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, complaint):
    with pytest.raises(BadFile, match=re.escape(complaint)):
        read_tune("t", TUNE.replace(old, new))


@pytest.mark.parametrize("game", LISTINGS)
def test_each_tune_is_long_and_has_several_voices(game):
    tune = tune_of(game)
    assert tune.length > 30 * RATE
    pitched = {note.instrument for note in tune.notes if note.instrument.wave != "noise"}
    assert len(pitched) >= 3
    for voice in pitched:  # A voice that overlapped itself could pass its share of the volume.
        notes = [note for note in tune.notes if note.instrument == voice]
        assert all(one.start + one.length <= after.start for one, after in pairwise(notes))


@pytest.mark.parametrize("game", LISTINGS)
def test_each_effect_is_short_audible_and_free_of_clicks_at_its_ends(game):
    for name, effect in effects_of(game).items():
        assert effect.length < (2.5 if effect.solo else 1) * RATE, name
        for samples in map(samples_of, effect.notes):
            assert 500 < max(map(abs, samples)) <= EFFECT_PEAK, name
            assert samples[0] == samples[-1] == 0, name


@pytest.mark.parametrize("game", LISTINGS)
def test_effects_and_events_match(game):
    rules = "".join(path.read_text() for path in (GAMES / game / "rules").glob("*.py"))
    emitted = set(re.findall(r'(?:emit|BattleEvent)\(\s*"(\w+)"', rules))
    sounded = {name.split()[0] for name in effects_of(game)}
    assert len(emitted) > 15 and emitted - sounded <= {"entered", "goal"}
    assert [kind for kind in sounded - {"died"} if f'"{kind}"' not in rules] == []


@pytest.mark.parametrize("game", LISTINGS)
def test_the_thing_that_an_effect_is_for_is_named_by_the_game(game):
    rules = "".join(path.read_text() for path in (GAMES / game / "rules").glob("*.py"))
    named = (rules + json.dumps(load_kit(game).legend())).lower()
    things = {name.partition(" ")[2] for name in effects_of(game)} - {""}
    assert things and [thing for thing in things if f'"{thing}"' not in named] == []


def test_an_effect_for_the_very_thing_comes_before_the_general_one():
    effects = effects_of("crystal")
    assert effect_for(effects, "picked_up", "Heart") is effects["picked_up heart"]
    assert effect_for(effects, "picked_up", "shard") is effects["picked_up"]
    assert effect_for(effects, "sneezed", "") is None


def test_everything_at_once_does_not_clip():
    assert TUNE_PEAK + MOST_EFFECTS * EFFECT_PEAK < 32_767
    mixer = playing(tune_of("dungeon"))
    for effect in [effect for effect in effects_of("dungeon").values() if not effect.solo] * 2:
        mixer.play(effect)
    assert TUNE_PEAK < max(map(abs, mixer.take(RATE))) <= TUNE_PEAK + MOST_EFFECTS * EFFECT_PEAK


def test_the_tune_keeps_its_place_while_it_is_off_or_a_fanfare_plays():
    tune, fanfare = read_tune("t", TUNE), effects_of("crystal")["won"]
    whole, mixer = playing(tune).take(3000), playing(tune)
    assert mixer.take(1000) == whole[:1000]
    mixer.music = False
    assert not any(mixer.take(1000)[EASING:]) and not mixer.busy
    mixer.music = True
    assert mixer.take(1000)[EASING:] == whole[1000 + EASING : 2000]
    mixer.play(fanfare)
    mixer.take(fanfare.length)
    assert mixer.take(1000)[EASING:] == whole[2000 + EASING :]


def test_nothing_clicks_when_it_is_cut_off_or_taken_up_again():
    tune = read_tune("t", TUNE)
    hum = tune._replace(notes=tuple(note for note in tune.notes if note.instrument.wave == "horn"))
    steepest = steepest_step(playing(hum).take(8000))
    switched, restarted = playing(hum), Mixer(hum)
    switching, restarting = [], []
    for _ in range(20):
        switching += switched.take(333)
        switched.music = not switched.music
        restarted.play(hum)
        restarting += restarted.take(333)
    assert steepest_step(switching) < 1.5 * steepest
    assert steepest_step(restarting) < 1.5 * steepest


def steepest_step(samples):
    return max(abs(after - before) for before, after in pairwise(samples))

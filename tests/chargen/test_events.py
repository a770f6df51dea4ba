"""Special events: what they do, and that they can't be undone once they are seen."""

import re

from tests.chargen.sample_characters import book, go_to, open_step, sample_build
from tests.support.in_process import InProcessPlayer
from textquest.chargen.rules.character import finish_character


def with_event(name, will):
    build = sample_build(takes_events=True)
    roll = next(band.low for band in book().events.bands if band.value.name == name)
    build.draft.dice |= {"events": 1, "event 1": roll}
    build.draft.raises["W"] = will - 12
    return finish_character(build)


def test_supernatural_will_gives_the_evil_eye_from_25():
    short, enough = (with_event("Supernatural Will Power", will) for will in (19, 20))
    assert (short.current["W"], enough.current["W"]) == (24, 25)
    assert "Gift: the evil eye" in enough.events[0].text
    assert "Gift" not in short.events[0].text


def test_an_event_changes_a_score_but_only_notes_wealth():
    plain = finish_character(sample_build())
    assert with_event("A limp", 20).current["A"] == plain.current["A"] - 3
    assert with_event("Extra wealth", 20).coins == plain.coins


def at_events(player):
    build = sample_build()
    build.draft.dice |= {"events": 1, "event 1": 1}  # A limp takes 3 from an Agility of 22.
    open_step(player, "Special events", build)
    return build


def agility(player):
    return int(re.search(r"│ A +(\d+) ", player.text)[1])


def test_yes_shows_nothing_and_can_be_taken_back_until_the_events_are_taken(player):
    build = at_events(player)
    player.press("right", "down", "down", "enter")
    assert player.shell.stack[-1].field.text == ""
    player.press("esc", "n")
    player.choose("Not yet")
    assert agility(player) == 22
    player.press("home", "left", "n")
    assert player.sees("Step 8 of 11") and not build.events()


def test_an_undecided_yes_cant_be_skipped(player):
    open_step(player, "Save")
    player.click(" 7 ")
    player.press("right")
    player.click(" 11 ")
    player.sees("Step 7 of 11")


def test_events_that_were_seen_survive_going_back_rolling_again_and_a_crash(player):
    build = at_events(player)
    player.press("right", "n", "enter")
    assert agility(player) == 19
    resumed = InProcessPlayer(player.shell.folder)  # The first program has had no time to leave.
    resumed.choose("Finish character")
    for each in (player, resumed):
        each.press("home", "left", "right", "r", "down", "5", "left")
        assert agility(each) == 19
    player.click(" 2 ")
    player.press("r")
    assert [event.name for event in build.events()] == ["A limp"]


def test_events_stay_hidden_unless_they_ask(player):
    build = sample_build()
    build.draft.dice |= {"events": 2, "event 1": 3, "event 2": 59}
    open_step(player, "Special events", build)
    player.press("right", "n", "enter")
    assert "A hard master" in player.text and "Criminal record" not in player.text
    before = build.current()["St"]
    go_to(player, "  Choose")
    player.press("right")
    assert build.current()["St"] == before + 3

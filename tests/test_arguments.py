"""What the public API takes for an integer, what it refuses, and how its objects print."""

import numpy as np
import pytest

import textquest
from tests.bots.environments import make
from textquest import TextquestError, new_game, new_town, render
from textquest.bots import RandomBot, make_bot, play
from textquest.games import LISTINGS, load_kit


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


def env(game="dungeon", **options):
    return make(game, **options)


def after_one_step(made, action=1):
    made.reset(seed=0)
    made.step(action)
    return made.unwrapped.game.digest()


def after_reset(**options):
    (made := env()).reset(**options)
    return made.unwrapped.game.setup


TAKES_AN_INTEGER = {
    **{f"{g} seed": lambda n, g=g: new_game(g, seed=n).digest() for g in LISTINGS},
    **{f"{g} clone": lambda n, g=g: new_game(g).clone(n).digest() for g in LISTINGS},
    "password": lambda n: repr(new_game(password="TSNR-BV9T", seed=n).setup),
    "level": lambda n: new_game("dungeon", n).digest(),
    "set_out": lambda n: new_town("tactics").set_out(n).digest(),
    "make_bot": lambda n: play(new_game("dungeon"), make_bot("dungeon", "clumsy", n), 3).game.tick,
    "expert": lambda n: repr(make_bot("crystal", "expert", n)),
    "RandomBot": lambda n: RandomBot(n).act(new_game("dungeon")),
    "width": lambda n: render(new_game("crystal"), n),
    "height": lambda n: render(new_game("crystal"), height=n),
    "max_steps": lambda n: play(new_game("crystal"), RandomBot(), n).game.tick,
    "frame_skip": lambda n: after_one_step(env(frame_skip=n)),
    "gym level": lambda n: after_one_step(env(level=n)),
    "gym levels": lambda n: after_one_step(env(level=[n])),
    "gym action": lambda n: after_one_step(env(), n),
    "gym seed": lambda n: repr(after_reset(seed=n)),
    "gym option": lambda n: after_reset(options={"level": n}).level,
}


@pytest.mark.parametrize("use", TAKES_AN_INTEGER)
def test_anything_with_index_is_an_integer_and_nothing_else_is(use):
    call = TAKES_AN_INTEGER[use]
    expected = call(3)
    for three in (np.int64(3), np.uint8(3), np.array(3), Index(3)):
        assert call(three) == expected
    for other in ("three", 3.0, np.float64(3), b"\3", object()):
        with pytest.raises(TextquestError):
            call(other)


def test_a_negative_seed_is_the_same_game_in_gymnasium():
    assert after_reset(seed=np.int8(-1)) == new_game("dungeon", seed=-1).setup


def finished():
    game = new_game("tactics")
    game.step("move 0 {} {}".format(*game.observe()["portal"]))
    return game


MISUSES = [
    'new_game("crystal", seed="1")',
    'new_game("crystal", seed=None)',
    'new_game("crystal", difficulty=0)',
    'new_game("crystal", "a\\0.toml")',
    'new_game("tactics", party=5)',
    "new_game(5)",
    "new_game(game)",
    "new_game(password=12345678)",
    'new_game(password=b"TSNR-BV9T")',
    'new_town("tactics", party=["War_UN"])',
    'new_town("tactics").step(None)',
    'textquest.next_game("crystal")',
    "textquest.next_town(None)",
    "textquest.legend(None)",
    'render("crystal")',
    'render(new_town("tactics"))',
    "render(game, -1)",
    "render(game, 10**30)",
    'textquest.save_replay(game, "a.replay")',
    "textquest.save_replay(textquest.Recorder(game), None)",
    'textquest.save_replay(textquest.Recorder(game), "")',
    'textquest.save_replay(textquest.Recorder(game), "a\\0")',
    'game.step(["right"])',
    'textquest.Recorder("crystal")',
    'setattr(textquest.Recorder(game), "game", None)',
    'make_bot("crystal", None)',
    'make_bot("dungeon", "expert").act(game)',
    'make_bot("crystal", "expert").act(game.observe())',
    'make_bot("tactics", "expert").act(finished())',
    "RandomBot().act(None)",
    "RandomBot().act(finished())",
    'play("crystal", RandomBot())',
    'play(game, "expert")',
    "play(game, RandomBot)",
    "play(game, lambda game: 'wait')",
    "play(game, RandomBot(), None)",
    "env(difficulty=0)",
    "env().reset(options=5)",
    'env().reset(options={"level": 0})',
]


@pytest.mark.parametrize("call", MISUSES)
def test_a_wrong_argument_is_a_textquest_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TextquestError):
        eval(call, globals(), {"game": new_game("crystal")})


def test_the_refusal_names_the_argument():
    with pytest.raises(TextquestError, match="seed is '1'; expected an integer"):
        new_game("crystal", seed="1")


def test_towns_bots_and_environments_print_as_one_short_line():
    things = [new_town("tactics"), RandomBot(), textquest.Recorder(new_game("crystal"))]
    for game in LISTINGS:
        things += [make_bot(game, name) for name in load_kit(game).bots()]
        things += [env(game), env(game).unwrapped]
    for thing in things:
        for text in (str(thing), repr(thing)):
            assert len(text) <= 120 and "\n" not in text
    assert str(things[0]).startswith("<town before 'farina01'")

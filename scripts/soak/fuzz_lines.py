"""Fuzzes the parsers of keys, passwords, lines, music and lists of SSH keys.

Each trial returns the message that refused it, or None.
"""

import json
from collections.abc import Callable
from random import Random
from typing import Any

import asyncssh

import textquest
from textquest.audio.mixer import Mixer
from textquest.audio.notation import read_effects, read_tune
from textquest.bots.pipe import Pipe
from textquest.chargen.roster import Roster
from textquest.chargen.rules.formula import parse_formula
from textquest.core import password
from textquest.core.errors import TextquestError
from textquest.core.pack import NUMBER_BITS
from textquest.games import LISTINGS, load_kit
from textquest.input.decoder import Decoder
from textquest.input.events import Key
from textquest.remote.ssh.ssh_keys import AuthorizedKeys
from textquest.store.built_in_content import read_built_in

from .damaged_files import EXAMPLES
from .file_guard import guarded_folder
from .fuzz_scripts import exported_scripts, scripts
from .mutations import damaged, mutated, mutated_text, mutated_toml
from .random_player import ARROWS, NAMED, TEXTS
from .trials import require

SEQUENCES = (
    *(*ARROWS, *NAMED, *TEXTS, "\x1b", "\x1b[200~", "\x1b[201~", "\x1b[I", "\x1b[O", "\x1bOj"),
    *("\x1b[<0;12;7M", "\x1b[<35;300;9m", "\x1b[M !!", "\x1b[97;5:2u", "\x1b[1092::97;2;1060u"),
    *("\x1b[27;5;13~", "\x1b[?62;4c", "\x1b[?1u", "\x1b[?2026;2$y", "\x1b[24;80R", "\x1b[0n"),
    *("\x1bP>|tmux 3.4\x1b\\", "\x1b]11;rgb:00/00/00\x07", "\x1b[65;30;97;1;0;1_", "\x1b[[A"),
    *("\x1bP1$r0;38:2::1:2:3m\x1b\\", "\x1bP1+r524742=38\x1b\\", "\x1b[=5;1g", "\x1b[=0;3g"),
)
TERMS = ("xterm-256color", "linux", "rxvt", "tmux-256color", "vt100", "unheard-of")
FORMULAS = ("(D+A)/10+SB", "S*2-(A+D)/4", "=-S × 3 ÷ 2", "((S))+1", "S squared x 2 or 80")
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKkHJYomokdwtcFA9wSCxIW0TqF6/dhm/B7JWQ/6XbjS"
KEY_OPTIONS = ("", 'from="127.0.0.0/8,!10.*"', 'expiry-time="20990131",no-pty,command="x"')
REQUESTS: tuple[Any, ...] = (
    *({verb: True} for verb in ("reset", "next", "retry", "outfit")),
    *({verb: "a"} for verb in ("snapshot", "restore", "forget")),
    *({"ask": question} for question in ("legend", "digest", "picture")),
    {"reset": {"level": "2", "seed": 7, "difficulty": "normal"}},
    {"reset": {"party": "Duo_EQ", "town": True}},
    {"reset": {"password": "ABCD-EFGH"}},
)


def keys(rng: Random) -> str | None:
    pieces = [text.encode() for text in rng.choices(SEQUENCES, k=40)]
    data = b"".join(damaged(piece, rng) if rng.random() < 0.5 else piece for piece in pieces)
    term, cuts = rng.choice(TERMS), sorted(rng.choices(range(len(data)), k=20))
    parts = [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]
    whole, split = Decoder(term), Decoder(term)
    events = [event for part in parts for event in split.feed(part, 0)] + split.flush(100)
    require(whole.feed(data, 0) + whole.flush(100) == events, "splitting changed the keys", data)
    whole.flush(200)
    after = whole.feed(b"q", 300) + whole.flush(400)
    require(after == [Key("q", "q")], "the keyboard is dead afterwards", data, after)
    return None


def passwords(rng: Random) -> str | None:
    """Try a mistyped password, or one with a valid checksum and random contents."""
    kit = load_kit(rng.choice([*LISTINGS]))
    pack = rng.choice((None, textquest.api.open_pack(EXAMPLES[kit.name], kit.name)))
    level = rng.choice([*pack.levels] if pack else kit.level_ids())
    fields = password.decode(kit.password(kit.new_game(level, 0, "normal", pack=pack).setup) or "")
    text = mutated_text(password.encode(fields), rng)
    if rng.random() < 0.6:
        wild = fields[-1] ^ rng.getrandbits(rng.randint(1, max(fields[-1].bit_length(), 8)))
        wild ^= (wild ^ fields.payload) % (1 << NUMBER_BITS) if pack else 0  # It names the pack.
        text = password.encode(password.Password(rng.randint(1, 3), fields.version, wild))
    try:
        game = textquest.new_game(password=text)
    except TextquestError as error:
        return str(error)
    game.step(game.legal_actions()[-1])
    textquest.render(game)
    return None


def formulas(rng: Random) -> str | None:
    values = {"S": 12, "D": 0, "A": -3, "SB": 1}
    try:
        formula = parse_formula(mutated_text(rng.choice(FORMULAS), rng), values)
    except TextquestError as error:
        return str(error)
    require(type(formula.value(values)) is int, "a formula gave no whole number", formula.text)
    return None


def pipe_lines(rng: Random) -> str | None:
    pipe, refusal = Pipe(rng.choice([*LISTINGS]), {}, recording=True), None
    with guarded_folder():  # A line may name a file.
        for _ in range(8):
            before = pipe.state()
            action = rng.choice(before["legal_actions"] or ["wait"])
            request = rng.choice((rng.choice(REQUESTS), {"action": action, "repeat": 4}))
            sound = rng.choice((json.dumps(request), action)).encode()
            line = rng.choice((sound, damaged(sound, rng), json.dumps(mutated(request, rng))))
            answer = pipe.answer(line if isinstance(line, bytes) else line.encode())
            json.dumps(answer, allow_nan=False)
            if "error" in answer:
                refusal = max(refusal or "", answer["error"], key=len)
                require(pipe.state() == before, "a bad line changed the game", line)
    return refusal


def music(rng: Random) -> str | None:
    game, kind = rng.choice([*LISTINGS]), rng.choice(("tune", "effects"))
    file, source = read_built_in(game, "sound", f"{kind}.toml")
    text = mutated_toml(source.encode(), rng).decode(errors="replace")
    try:
        pieces = [read_tune(file, text)] if kind == "tune" else [*read_effects(file, text).values()]
    except TextquestError as error:
        return str(error)
    for piece in rng.sample(pieces, min(len(pieces), 2)):
        mixer = Mixer(piece)
        mixer.music = True
        require(len(mixer.take(2000)) == 2000, "the mixer ran dry")
    return None


def roster_searches(rng: Random) -> str | None:
    with guarded_folder() as saves:
        try:
            Roster(saves).search(mutated_text("wizard age>=28 S<20", rng))
        except TextquestError as error:
            return str(error)
    return None


def key_lists(rng: Random) -> str | None:
    text = mutated_text(f"# Ann\n{rng.choice(KEY_OPTIONS)} {PUBLIC_KEY} ann@home\n", rng)
    with guarded_folder() as folder:
        (path := folder / "keys").write_text(text, encoding="utf-8")
        try:
            AuthorizedKeys(path).allows(asyncssh.import_public_key(PUBLIC_KEY), "127.0.0.1")
        except TextquestError as error:
            return str(error)
    return None


TRIALS: dict[str, Callable[[Random], str | None]] = {
    trial.__name__.replace("_", " "): trial
    for trial in (
        keys,
        passwords,
        formulas,
        pipe_lines,
        music,
        scripts,
        exported_scripts,
        roster_searches,
        key_lists,
    )
}

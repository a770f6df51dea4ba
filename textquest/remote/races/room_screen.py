"""The room in which racers gather, choose a course and start."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits

from textquest.core.game import Json
from textquest.core.plain_text import listed
from textquest.games import LISTINGS
from textquest.play.ghosts import GHOST_GLYPH
from textquest.remote.boards.records import rules_of
from textquest.remote.chat.screens import Chat
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import handles
from textquest.remote.races.board_ghosts import race_board_ghosts
from textquest.remote.races.live_race import LiveRace
from textquest.remote.races.records import (
    ANY_ROOM,
    MAX_DEPTHS,
    NEW_ROOM,
    Course,
    Room,
    StartOrder,
    first_courses,
    levels_to_race,
)
from textquest.ui.dialog import MenuScene, showing_errors
from textquest.ui.menu import Item, cycled
from textquest.ui.prompts import Prompt

ALONE = "Waiting for a rival. Everyone's lobby now shows your invitation, and up to seven can join."
RULES = """\
The quickest by the game's own clock wins, so a slow link or a pause costs nothing. In Crystal, \
dying sends you back to the map's start. In the caverns it puts you out.
If your link drops, the others race on, and your own game is saved for you to finish alone.
"""
HELP = f"""
# Races
Everyone plays their own game, and sees the others as ghosts, drawn {GHOST_GLYPH}, which can't \
touch them. Anyone in the room may change the course or start the countdown, and / talks \
to the others.
{RULES}"""
WORDS_HELP = f"""
# Races
Everyone plays their own game. Anyone in the room may change the course or start the race.
say TEXT\tTalk to the others.
{RULES}"""


def join_race(shell: HostedShell, target: str = ANY_ROOM) -> None:
    _open_room(shell, "races.join", target)


def _open_room(shell: HostedShell, *request: str) -> None:
    with showing_errors(shell, "Can't race"):
        shell.push(RoomScene(shell, shell.server.ask(Room, *request)))


class RoomScene(MenuScene):
    title = "Race"
    width = 66
    back_hint = "leave"

    def __init__(self, shell: HostedShell, room: Room) -> None:
        super().__init__(shell)
        self._shell, self._room, self._started = shell, room, False
        self._levels: dict[str, Json] = {}

    @handles("races.room")
    def on_changed(self, room: Room) -> None:
        if room.id == self._room.id:
            self._room = room

    @handles("races.start")
    def on_start(self, order: StartOrder) -> None:
        if order.id == self._room.id:
            shell, self._started = self._shell, True
            shell.leave(self)
            LiveRace(shell, order, partial(_open_room, shell, "races.rematch")).open(order.seconds)

    def close(self) -> None:
        if not self._started:
            self._shell.server.tell("races.leave", self._room.id)

    def help(self) -> str:
        return HELP

    def help_in_words(self) -> str:
        return WORDS_HELP

    def text(self) -> str:
        names, awaited = self._room.names, self._room.awaited
        if awaited:
            return f"Ready: {listed(names)}.\nThe rematch waits for {listed(awaited)}."
        ready = f"This is {names[0]}'s race, and anyone here can start it.\nReady: {listed(names)}."
        return ready if names[1:] else ALONE

    def items(self) -> Sequence[Item]:
        course, has_rivals = self._room.course, len(self._room.names) > 1
        if has_rivals:
            start = partial(self._shell.server.tell, "races.start")
            first = Item("Start the race", start, note="The countdown begins for everyone here.")
        else:
            note = "Don't wait: race the best runs on the board."
            first = Item("Race the ghosts", self._race_ghosts, note=note)
        chat = self._shell.listener(Chat)
        talk = Item("Say something", chat.open, note="The key / does this too, even in the race.")
        return [
            first,
            Item("Game", value=LISTINGS[course.game].title, adjust=self._change_game),
            *(self._endless_items(course) if course.depths else self._level_items(course)),
            *([talk] if has_rivals and chat.is_on else []),
            *([Item("Open a separate race", self._open_separate)] if has_rivals else []),
            Item("Leave", self.back),
        ]

    def _level_items(self, course: Course) -> list[Item]:
        kit = rules_of(course.game).kit
        if course.level not in self._levels:
            self._levels[course.level] = kit.describe_level(course.level)
        title, maps = (self._levels[course.level][key] for key in ("title", "maps"))
        note = f"It begins at {maps[0]['name']}, and ends at the crystal."
        level = self._stepper("level", levels_to_race(course.game))
        difficulty = self._stepper("difficulty", kit.difficulties)
        return [
            Item("Level", value=f"{course.level}  {title}", note=note, adjust=level),
            Item("Difficulty", value=course.difficulty.capitalize(), adjust=difficulty),
        ]

    def _endless_items(self, course: Course) -> list[Item]:
        depths = self._stepper("depths", range(1, MAX_DEPTHS + 1))
        finish, note = f"The stairs of depth {course.depths}", "You have one life."
        return [
            Item("Finish", value=finish, note=note, adjust=depths),
            Item("Seed", self._ask_for_seed, course.seed or "A new one for each race"),
        ]

    def _stepper(self, field: str, choices: Sequence[object]) -> Callable[[int], None]:
        def step(way: int) -> None:
            fields = self._room.course._asdict()
            fields[field] = cycled(choices, fields[field], way)
            self._choose(Course(**fields))

        return step

    def _change_game(self, way: int) -> None:
        courses = {course.game: course for course in first_courses()}
        self._choose(courses[cycled(courses, self._room.course.game, way)])

    def _ask_for_seed(self) -> None:
        course = self._room.course

        def choose(text: str) -> None:
            self._choose(course._replace(seed=text.strip()).checked())

        advice = "Leave this empty for a new seed."
        self.shell.push(prompt := Prompt(self.shell, "Seed", course.seed, choose, 40, advice))
        prompt.keyboard_characters = digits

    def _choose(self, course: Course) -> None:
        self._room = self._room._replace(course=course)
        self._shell.server.tell("races.choose", course)

    def _race_ghosts(self) -> None:
        self.back()
        with showing_errors(self.shell, "Can't race"):
            race_board_ghosts(self._shell, self._room.course)

    def _open_separate(self) -> None:
        self.back()
        join_race(self._shell, NEW_ROOM)

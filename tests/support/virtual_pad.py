"""A pad that exists only in SDL, controlled by a test through a named pipe.

Run as a file, this is Textquest with that pad. Textquest then runs it as its pad reader.
"""

import os
import select
import sys

PROGRAM = (sys.executable, __file__)
# A virtual pad has no maker, so these leave out every real one.
ONLY_VIRTUAL = {
    "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT": "0x0000/0x0000",
    "SDL_JOYSTICK_HIDAPI": "0",
}
# By place, and in SDL's order.
BUTTONS = (
    *("south", "east", "west", "north", "back", "guide", "start", "left-stick", "right-stick"),
    *("left-shoulder", "right-shoulder", "up", "down", "left", "right"),
)
AXES = ("x", "y", "right-x", "right-y", "left-trigger", "right-trigger")


class VirtualPad:
    """The test's side of the virtual pad. Pass its `env` to the program."""

    def __init__(self, folder):
        pipe = folder / "pad"
        os.mkfifo(pipe)
        self._pipe = os.open(pipe, os.O_RDWR)
        self.env = {**ONLY_VIRTUAL, "VIRTUAL_PAD": str(pipe)}

    def do(self, *commands):
        """Send commands: `plug`, `plug-unknown`, `unplug`, or a button or axis and its value."""
        os.write(self._pipe, "".join(f"{command}\n" for command in commands).encode())

    def tap(self, *buttons):
        self.do(*(f"{button} {state}" for button in buttons for state in (1, 0)))

    def is_done(self):
        return not select.select([self._pipe], [], [], 0)[0]

    def close(self):
        os.close(self._pipe)


def read_the_virtual_pad():
    from textquest.term import gamepad_process

    pipe = os.fdopen(os.open(os.environ["VIRTUAL_PAD"], os.O_RDWR), "rb", buffering=0)

    def next_command():
        return pipe.readline().decode().split() if select.select([pipe], [], [], 0)[0] else []

    class CommandedPads(gamepad_process.ConnectedPads):
        def poll(self, now):
            sdl = self._sdl
            match next_command():
                case ["plug"]:
                    kind = sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER
                    self.index = sdl.SDL_JoystickAttachVirtual(kind, len(AXES), len(BUTTONS), 0)
                    self.stick = sdl.SDL_JoystickOpen(self.index)
                case ["plug-unknown"]:
                    kind = sdl.SDL_JOYSTICK_TYPE_UNKNOWN
                    self.index = sdl.SDL_JoystickAttachVirtual(kind, 2, 10, 0)
                case ["unplug"]:
                    sdl.SDL_JoystickDetachVirtual(self.index)
                case [axis, share] if axis in AXES:
                    travel = int(float(share) * 32_767)
                    sdl.SDL_JoystickSetVirtualAxis(self.stick, AXES.index(axis), travel)
                case [button, state]:
                    sdl.SDL_JoystickSetVirtualButton(self.stick, BUTTONS.index(button), int(state))
            return super().poll(now)

    gamepad_process.NO_PAD = 0.05
    gamepad_process.relay_pad_events(CommandedPads())


if __name__ == "__main__":
    if __spec__:
        read_the_virtual_pad()
    else:
        from textquest.term import device_process

        device_process.PAD_READER = "tests.support.virtual_pad"
        from textquest.cli import main

        main()

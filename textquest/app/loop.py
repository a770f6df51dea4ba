"""The main loop, which reads input, runs the ticks that are due, and draws any changes."""

import math
import time
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path

from textquest.app.clock import TickClock
from textquest.app.compositor import compose, too_small
from textquest.app.local_devices import LocalDevices
from textquest.audio.speaker import Speaker
from textquest.canvas.appearance import Appearance
from textquest.core.limits import PASTE_BYTES
from textquest.input.bindings import RESERVED
from textquest.input.events import PAD_BUTTONS, Focus, Input, Key, Mouse, PadPlugged, Paste, Phase
from textquest.input.modifier_taps import ModifierTapFilter
from textquest.input.repeat_timing import RepeatMeter
from textquest.store.settings import COLOURS
from textquest.term.capabilities import Capabilities
from textquest.term.multiplexer import DetachWatcher
from textquest.term.terminal import Terminal
from textquest.term.terminal_events import TerminalEvent
from textquest.ui.help_screen import show_help
from textquest.ui.menu_input import is_click
from textquest.ui.onscreen_keyboard import open_keyboard
from textquest.ui.shell import Shell

SAVE_POLL_SECONDS = 0.05  # A still screen checks this often whether a background save has ended.
AUTOSAVE_SECONDS = 5  # Work is saved this long after the input that changed it.
TIMING_TOLERANCE = 20  # Milliseconds by which the keyboard's timing may vary and not be saved.
SLOW_LINK = "The link is slow, so the picture is plainer."
ESC_AGAIN = "Press Esc again to quit."
ESC_AGAIN_SECONDS = 4.0  # This is a little longer than the message is shown.
PAD_FOUND = "A pad is ready. (A) is its right button, and (B) the lower one."


class MainLoop:
    def __init__(
        self,
        shell: Shell,
        terminal: Terminal,
        now: Callable[[], float] = time.monotonic,
        devices: LocalDevices | None = None,
    ) -> None:
        self.shell = shell
        self.terminal = terminal
        self._now = now
        self._clock = TickClock()
        self._tap_filter = ModifierTapFilter()
        self._repeat_meter = RepeatMeter()
        self._dirty = True  # The screen may not show the latest state.
        self._devices = devices if devices and devices.enabled else None
        self._autosave_at: float | None = None
        self._drawn = False
        self._focused = True
        self._esc_quits_until = -math.inf
        self._detach_watch = DetachWatcher()
        shell.speaker = Speaker(terminal.bell, devices.play if devices else None)
        shell.terminal_info, shell.watch_replay = terminal.describe, self._watch_replay
        if devices:
            shell.device_info = devices.statuses
        if self._devices:
            terminal.also_wake_for = self._devices.descriptors

    def run(self) -> None:
        self._pause_if_too_small()
        while self.shell.stack:
            self.run_once()

    def run_once(self) -> None:
        """Draw a frame, sleep until there is input or a tick is due, and handle both."""
        shell, terminal = self.shell, self.terminal
        if self._dirty and terminal.ready:
            self._draw()
        top = shell.stack[-1]
        terminal.report_releases(top.real_time and shell.settings.keys == "auto")
        shell.releases_offered = terminal.has_kitty_keys
        terminal.report_motion(top.follows_pointer)
        if self._devices and self._drawn:  # The first frame waits for no device.
            self._devices.update(self._focused)
        events = terminal.wait(self._timeout())
        if self._devices:
            from_pad, news = self._devices.poll()
            events, self._dirty = [*events, *from_pad], self._dirty or news
        for event in self._filter_taps(events) if events else ():
            if shell.stack:
                self._take_event(event)
        if shell.stack and shell.receive():  # A scene that ticks is redrawn by its next tick.
            self._dirty |= not (shell.stack and shell.stack[-1].needs_ticks)
        if self._detach_watch.active and self._playing() and self._detach_watch.just_detached():
            self._dirty = True
            shell.stack[-1].interrupt()
        self._run_ticks()
        self._autosave_if_due()
        if shell.stack:  # After the last scene closes, `run_scenes` reports failures instead.
            for failure in shell.writer.failures():
                shell.notify(f"Not saved: {failure}")
                self._dirty = True

    def _take_event(self, event: Input | TerminalEvent) -> None:
        shell = self.shell
        scene, dirty = shell.stack[-1], self._dirty
        pressed = isinstance(event, Key) and event.phase is Phase.PRESS and event
        once = pressed and scene.acts_once(pressed)
        if dirty and isinstance(event, Mouse) and is_click(event):
            compose(shell, self.terminal.size)  # Earlier input may have taken some buttons away.
        self._dispatch(event)
        if changed := shell.stack[-1:] != [scene]:
            shell.hide_toast_if_read()
        if pressed:
            name = pressed.name if once or changed else ""
            self.terminal.set_single_shot_key(name, None if changed else shell.measured_timing)
        if self._autosave_at is None and any(each.autosaves for each in shell.stack):
            self._autosave_at = self._now() + AUTOSAVE_SECONDS
        if isinstance(event, Key) and scene.real_time and not changed:
            self._dirty = dirty or not scene.needs_ticks  # A tick will redraw anyway.

    def _filter_taps(self, events: list[Input | TerminalEvent]) -> Iterator[Input | TerminalEvent]:
        """Yield the events, without the presses of Ctrl and Shift that only begin a chord."""
        for event in events:
            if self._playing() and not isinstance(event, TerminalEvent):
                yield from self._tap_filter.filter(event)
            else:
                self._tap_filter.cancel()
                yield event

    def _playing(self) -> bool:
        """Return whether a real-time game is on top. The doctor screen doesn't count as one."""
        stack = self.shell.stack
        return bool(stack) and stack[-1].real_time and not stack[-1].takes_all_keys

    def _draw(self) -> None:
        shell, terminal = self.shell, self.terminal
        terminal.chosen_colours = COLOURS[shell.settings.colours]
        shell.terminal_appearance = _appearance_on(terminal.capabilities)
        terminal.appearance = shell.appearance
        terminal.present(compose(shell, terminal.size))
        self._drawn = True
        # The first frame is drawn on a guess at the terminal's colours.
        self._dirty = shell.terminal_appearance != _appearance_on(terminal.capabilities)

    def _needs_ticks(self) -> bool:
        shell = self.shell
        if not shell.stack or too_small(self.terminal.size):
            return False
        return shell.stack[-1].needs_ticks or shell.toast_ticks > 0

    def _timeout(self) -> float | None:
        if self._dirty and self.terminal.ready:
            return 0
        if self._needs_ticks():
            return self._clock.seconds_to_tick(self._now())
        if self.shell.writer.busy:
            return SAVE_POLL_SECONDS
        return None if self._autosave_at is None else max(self._autosave_at - self._now(), 0)

    def _autosave_if_due(self) -> None:
        if self._autosave_at is not None and self._now() >= self._autosave_at:
            self._autosave_at = None
            for scene in self.shell.stack:
                scene.autosave()

    def _run_ticks(self) -> None:
        shell = self.shell
        if not self._needs_ticks():
            self._clock.stop()
            return
        speed = shell.settings.speed if shell.stack[-1].real_time else 100
        for _ in range(self._clock.ticks_due(self._now(), speed)):
            self._dirty |= shell.toast_ticks == 1
            shell.toast_ticks = max(shell.toast_ticks - 1, 0)
            if shell.stack and shell.stack[-1].needs_ticks:
                shell.stack[-1].tick()
                self._dirty = True

    def _dispatch(self, event: Input | TerminalEvent) -> None:
        self._dirty = True
        if not self._track_device(event):
            return
        if isinstance(event, Key) and event.name == "esc" and event.phase is Phase.PRESS:
            self._handle_escape(event)
        elif isinstance(event, (Key, Mouse, Paste)):
            if not too_small(self.terminal.size):
                self._handle(event)
        elif event is TerminalEvent.QUIT:
            self.shell.quit()
        elif event is TerminalEvent.RESIZED:
            self._pause_if_too_small()
        elif event is TerminalEvent.RESUMED:
            self.shell.stack[-1].interrupt()
        elif event is TerminalEvent.PLAINER:
            self.shell.notify(SLOW_LINK)
        elif event is TerminalEvent.RICHER:
            self._hide_toast(SLOW_LINK)
        elif isinstance(event, PadPlugged):
            self.shell.notify(PAD_FOUND if event.present else "The pad was unplugged.")
            self.shell.on_pad &= event.present
            if not event.present:
                self.shell.stack[-1].interrupt()
        elif isinstance(event, Focus):
            self._focused = event.gained
            self.shell.stack[-1].handle(event)
            if not event.gained:
                self.shell.stack[-1].interrupt()

    def _handle_escape(self, key: Key) -> None:
        """Handle Esc. Quitting takes two, since a slow link can split an Esc off another key."""
        shell = self.shell
        act = shell.quit if too_small(self.terminal.size) else partial(shell.stack[-1].handle, key)
        if self._now() < self._esc_quits_until:
            act()
        elif shell.without_quitting(act):
            self._esc_quits_until = self._now() + ESC_AGAIN_SECONDS
            shell.notify(ESC_AGAIN)

    def _handle(self, event: Input) -> None:
        if is_click(event) or (isinstance(event, Key) and event.phase is Phase.PRESS):
            self._esc_quits_until = -math.inf
            self._hide_toast(ESC_AGAIN)
        if isinstance(event, Key) and self._playing():
            self._learn_repeat_timing(event)
        if not self._handle_global_key(event):
            if isinstance(event, Paste) and event.cut_short:
                self.shell.notify(f"That paste was cut to the limit of {PASTE_BYTES // 1000} KB.")
            self.shell.handle(event)

    def _learn_repeat_timing(self, key: Key) -> None:
        if timing := self._repeat_meter.feed(key, self._now()):
            delay, interval = self.shell.measured_timing = timing
            saved = self.shell.settings
            change = max(abs(delay - saved.repeat_delay), abs(interval - saved.repeat_interval))
            if change > TIMING_TOLERANCE:
                self.shell.change_settings(repeat_delay=delay, repeat_interval=interval)

    def _hide_toast(self, message: str) -> None:
        if self.shell.toast == message:
            self.shell.toast_ticks = 0

    def _track_device(self, event: Input | TerminalEvent) -> bool:
        """Note which device is in use. Return False for a pad button meant for another window."""
        if isinstance(event, Key) and event.name in PAD_BUTTONS:
            self.shell.on_pad |= self._focused and event.phase is Phase.PRESS
            return self._focused
        if isinstance(event, (Key, Paste)) or (isinstance(event, Mouse) and event.kind != "move"):
            self.shell.on_pad, self._focused = False, True
        return True

    def _watch_replay(self, path: Path) -> None:
        from textquest.app.replay.opening import open_replay

        open_replay(self.shell, path)

    def _pause_if_too_small(self) -> None:
        if too_small(self.terminal.size):
            self.shell.stack[-1].interrupt()

    def _handle_global_key(self, event: Input) -> bool:
        """Handle the keys that mean the same on every screen. Return False for other input."""
        shell = self.shell
        if not isinstance(event, Key):
            return False
        if event.name in PAD_BUTTONS:
            return open_keyboard(shell, event)
        if event.phase is Phase.RELEASE:
            shell.releases_seen = True
            return False
        meaning = RESERVED.get(event.name)
        takes_all_keys = shell.stack[-1].takes_all_keys
        if meaning == "redraw":
            self.terminal.redraw()
            return True
        if meaning == "screenshot" and event.phase is Phase.PRESS:
            from textquest.app.screenshot import take_screenshot

            take_screenshot(shell, compose(shell, self.terminal.size))
        elif meaning == "help" and event.phase is Phase.PRESS and not takes_all_keys:
            shell.stack[-1].interrupt()
            show_help(shell)
        return meaning in ("help", "screenshot") and not takes_all_keys


@lru_cache(maxsize=1)
def _appearance_on(terminal: Capabilities) -> Appearance:
    # Most characters in pictures have an ambiguous width, so use ASCII where those are wide.
    keeps_text = terminal.unicode and terminal.wide_ambiguous
    unicode = terminal.unicode and not keeps_text
    return Appearance(colours=terminal.colours, unicode=unicode, keeps_text=keeps_text)

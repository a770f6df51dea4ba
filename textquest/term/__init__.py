"""The only code that touches a tty or a device: modes, signals, displays, pacing and SDL."""

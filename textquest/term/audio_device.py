"""The sound device, as a queue of 16-bit mono samples."""

from array import array

from textquest.term.sdl import sdl_error, start_sdl


class AudioDevice:
    def __init__(self, rate: int, block: int) -> None:
        self._sdl = sdl = start_sdl("AUDIO")
        wanted = sdl.SDL_AudioSpec(rate, sdl.AUDIO_S16SYS, 1, block)
        self._device = sdl.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if not self._device:
            raise sdl_error(sdl)
        self.driver: str = sdl.SDL_GetCurrentAudioDriver().decode()
        sdl.SDL_PauseAudioDevice(self._device, 0)

    @property
    def waiting(self) -> int:
        """Return how many queued samples have yet to be played."""
        return int(self._sdl.SDL_GetQueuedAudioSize(self._device)) // 2

    def queue(self, samples: "array[int]") -> None:
        data = samples.tobytes()
        self._sdl.SDL_QueueAudio(self._device, data, len(data))
